"""Goes through every deal of a spot, where that can be done and is worth it."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from .._chunks import Runner
from .._native.draws import times_played
from ..cards import cards_in
from ..errors import RangeError
from ..vectors import Policy, hand_index
from ..vectors.hand_sets import hand_sets
from ..vectors.policies import choices_at
from ._spot import CANNOT_DEAL, Plan, Spot
from ._tallies import Tally
from ._to_native import Dealing, to_native

CHUNK_SECONDS = 0.02
_CLASH_SECONDS = 2e-9  # to pass over a combination of hands that share a card
# For each seat and each set of final hands, by the number of board cards to come.
_RUNOUT_SECONDS = (3e-8, 1.5e-7, 1.5e-6, 1e-5, 6e-5, 3e-4)


class Size(NamedTuple):
    deals: float
    seconds: float


def obstacle(spot: Spot) -> str | None:
    if any(len(plan.moves) > 1 for plan in spot.plans):
        return "a seat has more than one draw to play"
    if any(move.needs_each_flop for plan in spot.plans for move in plan.moves):
        return "a seat's draw depends on the flop, which is still to come"
    if any(plan.moves for plan in spot.plans) and not spot.stub_lasts:
        return "the stub may run out and be reshuffled"
    return None


def exact_size(spot: Spot, fitting: float = 1) -> Size:
    """An upper estimate, if this share of the combinations of its ranges' hands fit together."""
    hands, stub = 1.0, spot.stub.bit_count()
    for plan in spot.plans:
        hands *= plan.hand_count(stub)
        stub -= plan.unknown
    clashes, hands = hands * (1 - fitting), hands * fitting
    for plan in spot.plans:
        if plan.moves:
            hands *= _replacements(spot, plan, stub)
            stub -= plan.moves[0].drawn or 0
    seconds = hands * len(spot.plans) * _RUNOUT_SECONDS[spot.board_missing]
    seconds += clashes * _CLASH_SECONDS
    return Size(hands * math.comb(stub, spot.board_missing), seconds)


def share_that_fits(spot: Spot) -> float:
    """Roughly how many of the combinations of the ranges' hands have no card twice."""
    count, random = 4096, np.random.PCG64(0)  # whose raw bits never change
    taken, fits = np.zeros(count, np.uint64), np.ones(count, bool)
    for plan in spot.plans:
        if plan.hands is not None:
            sets, _ = plan.hands.live_hands()
            hands = sets[random.random_raw(count) % np.uint64(len(sets))]
            fits, taken = fits & (hands & taken == 0), taken | hands
    return min((int(fits.sum()) + 1) / count, 1)


def _replacements(spot: Spot, plan: Plan, stub: int) -> float:
    """The mean number of ways that a seat's draw can go."""
    move = plan.moves[0]
    ways = [math.comb(stub, count) for count in range(6)]
    if spot.game._is_face_up(1):
        ways[1] = stub if move.shown else stub * stub
    if move.drawn is not None:
        return ways[move.drawn]
    if plan.unknown and (plan.hands is None or len(plan.hands.listed.indexes) > 10_000):
        return ways[spot.game.max_draw]
    hands = [hand_index(cards_in(plan.held))] if plan.hands is None else plan.hands.listed.indexes
    if isinstance(move.policy, Policy):
        choices = choices_at(move.policy, -1)[hands]
    else:
        choices = move.policy.choices(hand_sets()[hands])
    total = sum(times * ways[mask.bit_count()] for mask, times in enumerate(times_played(choices)))
    return total / max(len(hands), 1)


class ExactJob:
    def __init__(self, spot: Spot, parts: int) -> None:
        self.spot, self.parts, self.native = spot, parts, to_native(spot, Dealing.EVERY_DEAL)

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactJob, (self.spot, self.parts)

    def __call__(self, part: int) -> Tally:
        deals, outcomes = self.native.enumerate(part, self.parts)
        return Tally(outcomes, deals)


def enumerate_deals(spot: Spot, size: Size, runner: Runner) -> Tally:
    parts = 1 + int(size.seconds / CHUNK_SECONDS)
    total = functools.reduce(Tally.add, runner.map(ExactJob(spot, parts), range(parts)))
    if not total.deals:
        raise RangeError(CANNOT_DEAL)
    return total
