"""Goes through every deal of a spot, where that can be done and is worth it."""

import functools
import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from .._chunks import Runner
from .._native.draws import times_played
from ..cards import cards_in
from ..errors import DramahaError, RangeError, quoted
from ..solver import hand_index
from ..solver.policies import choices_at
from ._plans import Plan
from ._spot import CANNOT_DEAL, Spot
from ._tallies import Tally
from ._to_native import to_native

Method = Literal["auto", "exact", "sample"]

QUICK, TOO_LONG, CHUNK = 0.5, 1800.0, 0.02  # in estimated seconds on one core
# For each seat and each set of final hands, by the number of board cards to come.
_RUNOUT_SECONDS = (3e-8, 1.5e-7, 1.5e-6, 1e-5, 6e-5, 3e-4)


class Size(NamedTuple):
    deals: float
    seconds: float


def obstacle(spot: Spot) -> str | None:
    if any(len(plan.moves) > 1 for plan in spot.plans):
        return "a seat has more than one draw to play"
    if any(plan.moves for plan in spot.plans) and not spot.stub_lasts:
        return "the stub may run out and be reshuffled"
    return None


def exact_size(spot: Spot) -> Size:
    """An upper estimate."""
    hands, stub = 1.0, spot.stub.bit_count()
    for seat, plan in enumerate(spot.plans):
        hands *= math.comb(stub, plan.unknown) if plan.hands is None else spot.live(seat)[1].sum()
        stub -= plan.unknown
    for plan in spot.plans:
        if plan.moves:
            hands *= _replacements(spot, plan, stub)
            stub -= plan.moves[0].drawn or 0
    seconds = hands * len(spot.plans) * _RUNOUT_SECONDS[spot.board_missing]
    return Size(hands * math.comb(stub, spot.board_missing), seconds)


def _replacements(spot: Spot, plan: Plan, stub: int) -> float:
    """The mean number of ways that a seat's draw can go."""
    move = plan.moves[0]
    ways = [math.comb(stub, count) for count in range(6)]
    if spot.game.open_card:
        ways[1] = stub if move.shown else stub * stub
    if move.policy is None or move.drawn is not None:
        return ways[move.drawn or 0]
    if plan.unknown and (plan.hands is None or len(plan.hands) > 10_000):
        return ways[spot.game.max_draw]
    hands = [hand_index(cards_in(plan.held))] if plan.hands is None else plan.hands._hands.indexes
    played = times_played(choices_at(move.policy, -1)[hands])
    total = sum(times * ways[mask.bit_count()] for mask, times in enumerate(played))
    return total / max(len(hands), 1)


def size_if_exact(
    method: Method, spot: Spot, measure: Callable[[Spot], Size], sampling_seconds: float | None
) -> Size | None:
    """None means sample. Under "auto", nobody waits longer than the sample they asked for."""
    if method not in ("auto", "exact", "sample"):
        raise DramahaError(f'method must be "auto", "exact" or "sample", not {quoted(method)}')
    problem = obstacle(spot)
    if method == "exact" and problem:
        raise DramahaError(f'this spot cannot be exact, as {problem}: use method="sample"')
    if method == "sample" or problem:
        return None
    size = measure(spot)
    if method == "auto":
        allowed = QUICK if sampling_seconds is None else max(sampling_seconds, CHUNK)
        return size if size.seconds <= min(allowed, TOO_LONG) else None
    if size.seconds > TOO_LONG:
        raise DramahaError(
            f"an exact answer needs up to {size.deals:,.0f} deals, or about "
            f'{size.seconds / 3600:,.1f} hours on one core: use method="sample"'
        )
    return size


class ExactJob:
    def __init__(self, spot: Spot, parts: int) -> None:
        self.spot, self.parts, self.native = spot, parts, to_native(spot, sampled=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactJob, (self.spot, self.parts)

    def __call__(self, part: int) -> Tally:
        deals, outcomes = self.native.enumerate(part, self.parts)
        return Tally(outcomes, deals)


def enumerate_deals(spot: Spot, size: Size, runner: Runner) -> Tally:
    parts = 1 + int(size.seconds / CHUNK)
    total = functools.reduce(Tally.add, runner.map(ExactJob(spot, parts), range(parts)))
    if not total.deals:
        raise RangeError(CANNOT_DEAL)
    return total
