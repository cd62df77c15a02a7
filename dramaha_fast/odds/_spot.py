"""A spot is a question about equity, checked: the known cards, and a plan for each seat."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..cards import FULL_DECK, Cards, CardsLike, card_set, check_distinct, read_cards, read_dead
from ..errors import CardError, GameError, RangeError, check_ordered, whole_number
from ..games import Game
from ..pots import check_seat_count
from ..ranks import ANY_STREET
from ..solver import Policy
from ..solver.hand_sets import hand_sets
from ..solver.policies import check_covers
from ._plans import Plan, plan_seat
from .seats import OpenCard, Seat

CANNOT_DEAL = (
    "these seats cannot be dealt together, or hardly ever: their ranges clash, or a seat's policy "
    "does not make the draw in drew"
)


@dataclass(frozen=True)
class Spot:
    game: Game
    shown: Cards  # the board, flop first
    board: int
    dead: int
    stub: int  # every card that is not known
    draws_left: int
    plans: tuple[Plan, ...]

    @property
    def board_missing(self) -> int:
        return 5 - self.board.bit_count()

    @property
    def stub_lasts(self) -> bool:
        """Is the stub sure to last?"""
        needed = self.board_missing
        for plan in self.plans:
            needed += plan.unknown
            for move in plan.moves:
                needed += move.most_cards(self.game)
        return needed <= self.stub.bit_count()

    def with_plan(self, seat: int, plan: Plan) -> "Spot":
        return replace(self, plans=(*self.plans[:seat], plan, *self.plans[seat + 1 :]))

    def simplified(self) -> "Spot":
        """Turns draws that involve no decision into unknown cards, which are dealt far faster."""
        if not any(plan.moves for plan in self.plans) or not self.stub_lasts:
            return self
        return replace(self, plans=tuple(map(self._simplified, self.plans)))

    def _simplified(self, plan: Plan) -> Plan:
        if plan.hands is not None or len(plan.moves) != 1:
            return plan
        (move,) = plan.moves
        if move.discards is None or (self.game.open_card and move.drawn == 1):
            return plan
        held = plan.held & ~move.discards
        return Plan(held, 5 - held.bit_count(), None, (), plan.assumed)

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


def read_spot(
    seats: list[Seat], board: CardsLike, game: Game, dead: CardsLike | None, draws_left: int | None
) -> Spot:
    check_seat_count(len(seats))
    shown = read_cards(board, "the board", ANY_STREET)
    groups = {"the board": shown, "the dead cards": read_dead(dead)}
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

    draws_left = _read_draws_left(draws_left, len(shown), game)
    plans = tuple(
        plan_seat(seat, f"seat {i}", game, shown, draws_left) for i, seat in enumerate(seats)
    )
    needed = 5 - len(shown) + sum(5 - plan.held.bit_count() for plan in plans)
    if needed > stub.bit_count():
        raise CardError(
            f"the hands and board need {needed} more cards, and {stub.bit_count()} are left"
        )
    for plan in plans:
        if plan.moves and isinstance(plan.moves[0].policy, Policy):
            check_covers(plan.moves[0].policy, stub | plan.held)
    if len(shown) > 3 and any(plan.moves for plan in plans):
        check_ordered(board, "the board, whose first three cards are the flop")
    gone = card_set(groups["the dead cards"])
    return Spot(game, shown, card_set(shown), gone, stub, draws_left, plans)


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
