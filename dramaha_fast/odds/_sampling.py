"""Samples a spot, to a count or to a precision."""

import functools
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._arrays import Floats
from .._chunks import Runner
from ..errors import DramahaError, RangeError, quoted, whole_number
from ._plans import Move
from ._spot import CANNOT_DEAL, Spot
from ._tallies import Tally
from ._to_native import to_native

MAX_SAMPLES = 10**13
FINEST_PRECISION = 1e-6
FIRST_ROUND = 8_192
CHUNK_SECONDS = 0.006
TRIES_A_DEAL = 8_192  # before giving up


@dataclass(frozen=True)
class Goal:
    """Sampling stops at `samples` deals or at a standard error of `precision`, if sooner."""

    samples: int | None
    precision: float | None

    @classmethod
    def read(cls, samples: int | None, precision: float | None) -> "Goal":
        if samples is not None:
            samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
        if precision is not None:
            if isinstance(precision, bool) or not isinstance(precision, numbers.Real):
                raise TypeError(f"precision must be a number, not {quoted(precision)}")
            if not FINEST_PRECISION <= precision <= 1:
                raise DramahaError(
                    f"precision is a standard error from {FINEST_PRECISION} to 1, not {precision}"
                )
        return cls(samples, precision)

    def most_deals(self) -> float | None:
        """A share's variance is at most a quarter."""
        limits = [self.samples, self.precision and 0.25 / self.precision**2]
        return min(filter(None, limits), default=None)


class SampleJob:
    """One chunk of deals for each call. `options` are seat 0's moves to compare, if any."""

    def __init__(self, spot: Spot, seed: int, options: Sequence[Move] = ()) -> None:
        self.spot, self.seed, self.options = spot, seed, options
        self.native = to_native(spot, sampled=True, options=options)

    def __reduce__(self) -> tuple[Any, ...]:
        return SampleJob, (self.spot, self.seed, self.options)

    def run(
        self,
        stream: int,
        deals: int,
        by_open_card: Floats | None = None,
        tries_a_deal: int = TRIES_A_DEAL,
    ) -> Tally:
        dealt, outcomes, moments = self.native.sample(
            self.seed, stream, deals, tries_a_deal, by_open_card
        )
        if dealt < deals:
            raise RangeError(CANNOT_DEAL)
        return Tally(outcomes, deals, moments)

    def chunk(self, size: int, end: int, start: int) -> Tally:
        return self.run(start, min(size, end - start))


def is_easily_dealt(spot: Spot) -> bool:
    """Does a short trial succeed, with far fewer tries than real sampling has?"""
    try:
        SampleJob(spot, 0).run(0, 128, tries_a_deal=TRIES_A_DEAL // 64)
    except RangeError:
        return False
    return True


def seconds_a_deal(spot: Spot, options: int = 0) -> float:
    """Rough, and the same on every machine, since it decides how work is done and cut up."""
    seconds = 20e-9 * options * (1 if spot.stub_lasts else len(spot.plans))
    for plan in spot.plans:
        steps = (plan.hands is not None) + len(plan.moves)
        seen = sum(move.policy is not None and move.drawn is not None for move in plan.moves)
        seconds += 5e-9 + 50e-9 * steps + 500e-9 * seen
    ranges = sum(plan.hands is not None for plan in spot.plans)
    return seconds * max(ranges, 1) ** 2


def sample(job: SampleJob, goal: Goal, runner: Runner) -> Tally:
    """Each round's size follows from the rounds before it, and never from timing."""
    seconds = seconds_a_deal(job.spot, len(job.options))
    size = 1 << max(int(CHUNK_SECONDS / seconds).bit_length() - 1, 9)
    most = goal.samples or MAX_SAMPLES
    total, end = None, most if goal.precision is None else min(most, FIRST_ROUND)
    while True:
        starts = range(total.deals if total else 0, end, size)
        for tally in runner.map(functools.partial(job.chunk, size, end), starts):
            total = total.add(tally) if total else tally
        assert total is not None
        if goal.precision is None or end == most:
            return total
        shortfall = float(total.stderr().max() / goal.precision) ** 2
        if shortfall <= 1:
            return total
        end = min(most, int(end * shortfall * 1.05) + 1)
