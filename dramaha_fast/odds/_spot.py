"""A spot is a question about equity as plain, checked data: the known cards, and each seat's plan.

_reading.py makes one from a caller's arguments. Nothing after that reads or checks input.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._lazy import lazy
from .._native.equity import keep_live_hands
from ..cards import FULL_DECK, Cards, card_set, cards_in, cards_in_mask
from ..errors import RangeError
from ..games import Game
from ..ranges.hand_lists import HandList
from ..vectors import Policy
from ._default_opponent import DefaultPolicy

CANNOT_DEAL = (
    "these seats cannot be dealt together, or hardly ever: their ranges clash, or a seat's policy "
    "does not make the draw in drew"
)
SURVEYED = 2_048  # hands


class SeatRange:
    """A seat's range, in a spot where only the `stub` is left for it.

    `count` is how many of its hands are live, and `weight` is their total over the largest. For a
    wide range they are estimated from a few hands, evenly spaced, to save a pass over all.
    """

    def __init__(self, listed: HandList, stub: int, name: str) -> None:
        self.listed, self.stub = listed, stub
        step = len(listed.indexes) // SURVEYED | 1  # odd, since suits repeat every four cards
        weights = listed.weights[::step][listed.sets[::step] & np.uint64(FULL_DECK & ~stub) == 0]
        if step > 1 and len(weights) < SURVEYED // 16:
            step, (_, weights) = 1, self.live_hands()
        if not len(weights):
            cause = "every hand in it holds a known card" if len(listed.indexes) else "it is empty"
            raise RangeError(f"{name}'s range is wholly blocked: {cause}")
        self.count = step * len(weights)
        self.weight = step * float(weights.sum()) / listed.extreme_weights[1]

    def live_hands(self) -> tuple[NDArray[np.uint64], Floats]:
        """The hands that can be dealt, as card sets, and their weights."""
        sets, weights = keep_live_hands(self.listed.sets, self.listed.uneven_weights, self.stub)
        if weights is None:
            return sets, np.broadcast_to(self.listed.extreme_weights[1], len(sets))
        return sets, weights


class Move(NamedTuple):
    """What a seat does at one draw."""

    policy: Policy | DefaultPolicy  # picks a discard that is not named, and judges an open card
    discards: int | None = None
    drawn: int | None = None  # how many cards, where that is known
    shown: int = 0  # its open card, where that is known
    kept: bool | None = None  # what it was seen to do with that card

    @property
    def is_evidence(self) -> bool:
        """Does it say something of the hand? Named discards don't."""
        return self.discards is None and self.drawn is not None

    @property
    def needs_each_flop(self) -> bool:
        """Is it the quick draw, which turns on cards that are not dealt yet?"""
        policy = self.policy
        return self.discards is None and isinstance(policy, DefaultPolicy) and not policy.board

    def named_for(self, hand: int) -> "Move":
        """The same move with its discards named, if the default has just one for this hand."""
        if self.discards is not None or self.is_evidence or isinstance(self.policy, Policy):
            return self
        if self.needs_each_flop:
            return self
        masks = self.policy.masks(hand)
        if len(masks) > 1:
            return self
        thrown = cards_in_mask(cards_in(hand), masks[0])
        return self._replace(discards=card_set(thrown), drawn=len(thrown))


Moves = tuple[Move, ...]


class Plan(NamedTuple):
    held: int
    unknown: int  # cards dealt to it before any draw, from `hands` or else at random
    hands: SeatRange | None
    moves: Moves  # for the game's last draws
    assumed: str

    def hand_count(self, stub_size: int) -> int:
        """About how many hands it may have been dealt."""
        return math.comb(stub_size, self.unknown) if self.hands is None else self.hands.count

    @property
    def must_draw_as_seen(self) -> bool:
        """Does it leave out the deals where its policy would have drawn otherwise?"""
        return any(isinstance(move.policy, Policy) and move.is_evidence for move in self.moves)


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

    @lazy
    def stub_lasts(self) -> bool:
        """Is the stub sure to last?"""
        needed = self.board_missing
        for plan in self.plans:
            needed += plan.unknown
            for move in plan.moves:
                needed += self.game._most_cards_taken(move.drawn)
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
