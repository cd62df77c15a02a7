"""A spot: a whole table, checked and ready for the C samplers and enumerators."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import ffi, omaha_tables, pointer
from ..cards import FULL_DECK, Cards, CardsLike, card_set, check_distinct, read_cards
from ..errors import CardError, GameError, RangeError, quoted, whole_number
from ..games import Game
from ..pots import MAX_SEATS, check_seat_count
from ..ranks import ANY_STREET
from ..solver._vectors import hand_sets, print_tickets
from ..solver.draws import draw_policy, open_card_outlook
from ._plans import Move, Plan, plan_seat
from .ranges import Range
from .seats import OpenCard, Seat, SeatLike

CANNOT_DEAL = (
    "these seats cannot be dealt together, or hardly ever: their ranges clash, or a seat's policy "
    "does not draw the number of cards in drew"
)


@dataclass(frozen=True)
class Spot:
    game: Game
    board: int
    stub: int  # every card that is not known
    draws_left: int
    plans: tuple[Plan, ...]

    @property
    def board_missing(self) -> int:
        return 5 - self.board.bit_count()

    @property
    def roomy(self) -> bool:
        """Is the stub sure to last?"""
        needed = self.board_missing
        for plan in self.plans:
            needed += plan.unknown
            for move in plan.moves:
                needed += move.most_cards(self.game)
        return needed <= self.stub.bit_count()

    def with_plan(self, seat: int, plan: Plan, without: int = 0) -> "Spot":
        plans = (*self.plans[:seat], plan, *self.plans[seat + 1 :])
        return Spot(self.game, self.board, self.stub & ~without, self.draws_left, plans)

    def simplified(self) -> "Spot":
        """Turns draws that involve no decision into unknown cards, which are dealt far faster."""
        if not any(plan.moves for plan in self.plans):
            return self
        roomy, plans = self.roomy, []
        for plan in self.plans:
            if len(plan.moves) == 1 and plan.moves[0].policy is None:
                count, held = plan.moves[0].drawn, plan.held & ~plan.moves[0].discards
                simple = roomy and plan.hands is None and not (self.game.open_card and count == 1)
                if simple:
                    plan = Plan(held, 5 - held.bit_count(), plan.hands, (), plan.assumed)
            plans.append(plan)
        return Spot(self.game, self.board, self.stub, self.draws_left, tuple(plans))

    def live(self, seat: int) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
        """The hands of a seat's range, and which of them hold no known card."""
        hands = self.plans[seat].hands
        assert hands is not None
        sets = hand_sets()[hands._hands.indexes]
        live = sets & np.uint64(FULL_DECK & ~self.stub) == 0
        if not live.any():
            cause = "every hand in it holds a known card" if len(hands) else "it is empty"
            raise RangeError(f"seat {seat}'s range is wholly blocked: {cause}")
        return sets, live


def read_seats(seats: Sequence[SeatLike], name: str) -> list[Seat]:
    if isinstance(seats, str | bytes) or not isinstance(seats, Sequence | np.ndarray):
        raise TypeError(f"{name} must be a list of seats, not {quoted(seats)}")
    if len(seats) > MAX_SEATS:  # before reading them all
        check_seat_count(len(seats))
    return [seat if isinstance(seat, Seat) else Seat(seat) for seat in seats]


def read_spot(
    seats: list[Seat], board: CardsLike, game: Game, dead: CardsLike, draws_left: int | None
) -> Spot:
    check_seat_count(len(seats))
    table = read_cards(board, "the board", ANY_STREET)
    groups = {"the board": table, "the dead cards": read_cards(dead, "the dead cards")}
    for i, seat in enumerate(seats):
        if isinstance(seat.hand, Cards):
            groups[f"seat {i}"] = seat.hand
        if seat.drew:
            opened = [drawn for drawn in seat.drew if isinstance(drawn, OpenCard)]
            refused = {drawn.card for drawn in opened if drawn.kept is False}
            groups["the dead cards"] = Cards(set(groups["the dead cards"]) - refused)
            groups[f"seat {i}'s open cards"] = Cards(drawn.card for drawn in opened)
    known = sum(groups.values(), start=())
    stub = FULL_DECK & ~card_set(known)
    if len(known) + stub.bit_count() > 52:
        check_distinct(groups)

    draws_left = _read_draws_left(draws_left, len(table), game)
    plans = tuple(plan_seat(seat, f"seat {i}", game, draws_left) for i, seat in enumerate(seats))
    needed = 5 - len(table) + sum(5 - plan.held.bit_count() for plan in plans)
    if needed > stub.bit_count():
        raise CardError(
            f"the hands and board need {needed} more cards, and {stub.bit_count()} are left"
        )
    for plan in plans:
        if plan.moves and plan.moves[0].policy is not None:
            plan.moves[0].policy._check_covers(stub | plan.held)
    return Spot(game, card_set(table), stub, draws_left, plans)


def _read_draws_left(draws_left: int | None, board_size: int, game: Game) -> int:
    street = max(board_size - 3, 0)
    if draws_left is not None:
        # Some rooms deal the turn before the replacements, and that changes no odds.
        most = game.draws - street if game.draws > 1 else int(street < 2)
        name = f"draws_left, on a board of {board_size} cards in {game.name},"
        return whole_number(draws_left, name, 0, most, GameError)
    if game.draws > 1 and board_size:
        raise GameError(
            "with three draws, pass draws_left: the board does not tell whether this street's "
            "draw is over"
        )
    return max(game.draws - street, 0)


class NativeSpot:
    """A dramaha_spot, with all the memory that it points to."""

    def __init__(self, spot: Spot, sampled: bool) -> None:
        game = spot.game
        self._game = game
        self._alive: list[Any] = [spot]
        self.pointer = native = ffi.new("dramaha_spot *")
        native.tables, native.ranking = omaha_tables(), game._native
        native.busts_play_omaha, native.open_card = game.all_bust == "omaha", game.open_card
        native.draws, native.next_draw = game.draws, game.draws - spot.draws_left
        native.board, native.stub, native.roomy = spot.board, spot.stub, spot.roomy
        native.seat_count = len(spot.plans)

        # The hardest seats to fit go first.
        def freedom(seat: int) -> tuple[int, int]:
            plan = spot.plans[seat]
            if plan.hands is not None:
                return 0, len(plan.hands)
            return 1, not (plan.moves and plan.moves[0].policy and plan.moves[0].drawn is not None)

        native.deal_order = order = sorted(range(len(spot.plans)), key=freedom)
        for turn, seat in enumerate(order):
            plan, target = spot.plans[seat], native.seats[seat]
            target.held, target.unknown = plan.held, plan.unknown
            target.first_draw = first = game.draws - len(plan.moves)
            for draw, move in enumerate(plan.moves, first):
                self.fill_move(target.moves[draw], move, draw)
            if plan.hands is not None:
                self._fill_range(target, plan.hands, spot, turn, seat, sampled)

    def _keep(self, memory: Any) -> Any:
        self._alive.append(memory)
        return memory

    def fill_move(self, target: Any, move: Move, draw: int) -> None:
        target.discards, target.shown, target.keeps = move.discards, move.shown, move.keeps or 0
        target.count = -1 if move.policy is None or move.drawn is None else move.drawn
        if move.policy is not None:
            target.choices = self._keep(pointer(move.policy._choices[draw]))
        opens = self._game.open_card and move.drawn in (None, 1) and move.keeps is None
        if opens and (policy := move.policy or draw_policy(self._game)).game.max_draw:
            target.outlook = self._keep(self._keep(open_card_outlook(policy, draw)).native())

    def _fill_range(
        self, target: Any, hands: Range, spot: Spot, turn: int, seat: int, sampled: bool
    ) -> None:
        sets, live = spot.live(seat)
        sets, weights = sets[live], hands._hands.weights[live]
        if not sampled:
            target.listed, target.hands = len(sets), self._keep(pointer(sets))
            target.weights = self._keep(pointer(weights / weights.max()))
        # A later range can be picked from its list, and may clash, or be dealt from the stub, and
        # may miss. These two sides are those chances of success, times the number of live hands.
        elif weights.sum() / hands._hands.weights.max() > comb(spot.stub.bit_count() - 5 * turn, 5):
            target.weights = self._keep(pointer(hands._chances))
        else:
            target.listed, target.tickets = len(sets), self._keep(print_tickets(sets, weights))
