"""A spot is a question about equity, checked: the known cards, and a plan for each seat."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._caching import cached
from .._native.equity import keep_live_hands
from ..cards import (
    DECK,
    FULL_DECK,
    Cards,
    CardsLike,
    card_set,
    check_distinct,
    read_cards,
    read_dead,
)
from ..errors import CardError, GameError, RangeError, check_ordered, whole_number
from ..games import Game
from ..pots import check_seat_count
from ..ranks import ANY_STREET
from ..solver import Policy
from ..solver.policies import check_covers
from ._plans import Plan, plan_seat
from .ranges import Range
from .seats import OpenCard, Seat

CANNOT_DEAL = (
    "these seats cannot be dealt together, or hardly ever: their ranges clash, or a seat's policy "
    "does not make the draw in drew"
)


SURVEYED = 2_048  # hands


class Survey(NamedTuple):
    """Of a range's live hands: how many there are, and their total weight over the largest."""

    hands: int
    weight: float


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

    @cached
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
        if not plan.unknown:
            move = move.named_for(plan.held)
            plan = plan._replace(moves=(move,))
        if move.discards is None or (self.game.open_card and move.drawn == 1):
            return plan
        held = plan.held & ~move.discards
        return Plan(held, 5 - held.bit_count(), None, (), plan.assumed)

    def range_of(self, seat: int) -> Range:
        hands = self.plans[seat].hands
        assert hands is not None
        return hands

    def live_hands(self, seat: int) -> tuple[NDArray[np.uint64], Floats]:
        """The hands of a seat's range that can be dealt, and their weights."""
        hands = self.range_of(seat)
        sets, weights = keep_live_hands(hands._sets, hands._uneven_weights, self.stub)
        if not len(sets):
            cause = "every hand in it holds a known card" if len(hands) else "it is empty"
            raise RangeError(f"seat {seat}'s range is wholly blocked: {cause}")
        if weights is None:
            return sets, np.broadcast_to(hands._extreme_weights[1], len(sets))
        return sets, weights

    def survey(self, seat: int) -> Survey:
        """Estimates from a few of a wide range's hands, evenly spaced, to save a pass over all."""
        hands = self.range_of(seat)
        step = len(hands) // SURVEYED | 1  # odd, since suits repeat every four cards
        live = hands._sets[::step] & np.uint64(FULL_DECK & ~self.stub) == 0
        weights = hands._hands.weights[::step][live]
        if len(weights) < SURVEYED // 16:
            step, (_, weights) = 1, self.live_hands(seat)
        return Survey(step * len(weights), step * float(weights.sum()) / hands._extreme_weights[1])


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
    if len(known) + stub.bit_count() > DECK:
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
