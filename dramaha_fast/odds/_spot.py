"""A spot is a question about equity, checked: the known cards, and a plan for each seat."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..cards import FULL_DECK, Cards, CardsLike, card_set, check_distinct, read_cards, read_dead
from ..errors import CardError, GameError, RangeError, whole_number
from ..games import Game
from ..pots import check_seat_count
from ..ranks import ANY_STREET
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
    board: int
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

    def with_plan(self, seat: int, plan: Plan, without: int = 0) -> "Spot":
        plans = (*self.plans[:seat], plan, *self.plans[seat + 1 :])
        return Spot(self.game, self.board, self.stub & ~without, self.draws_left, plans)

    def simplified(self) -> "Spot":
        """Turns draws that involve no decision into unknown cards, which are dealt far faster."""
        if not any(plan.moves for plan in self.plans):
            return self
        stub_lasts, plans = self.stub_lasts, []
        for plan in self.plans:
            if len(plan.moves) == 1 and plan.moves[0].policy is None:
                count, held = plan.moves[0].drawn, plan.held & ~plan.moves[0].discards
                simple = (
                    stub_lasts and plan.hands is None and not (self.game.open_card and count == 1)
                )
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
    plans = tuple(plan_seat(seat, f"seat {i}", game, draws_left) for i, seat in enumerate(seats))
    needed = 5 - len(shown) + sum(5 - plan.held.bit_count() for plan in plans)
    if needed > stub.bit_count():
        raise CardError(
            f"the hands and board need {needed} more cards, and {stub.bit_count()} are left"
        )
    for plan in plans:
        if plan.moves and plan.moves[0].policy is not None:
            check_covers(plan.moves[0].policy, stub | plan.held)
    return Spot(game, card_set(shown), stub, draws_left, plans)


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
