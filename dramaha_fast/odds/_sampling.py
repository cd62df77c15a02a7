"""Samples a spot, to a count or to a precision."""

import functools
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._chunks import Runner
from .._native.equity import Chunk
from ..errors import DramahaError, RangeError, quoted, whole_number
from ._spot import CANNOT_DEAL, Move, Spot
from ._tallies import Tally
from ._to_native import Dealing, can_deal_tiles, to_native

MAX_SAMPLES = 10**13
FINEST_PRECISION = 1e-6
FIRST_ROUND = 8_192
CHUNK_SECONDS = 0.006
TRIES_A_DEAL = 8_192  # before giving up
SPARE_TRIES = 1_024 * TRIES_A_DEAL  # so that bad luck at the start does not end a chunk
TRIAL_DEALS = 128
RARE_FIT = 64  # tries a deal
SECONDS_A_TRY = 20e-9


@dataclass(frozen=True)
class Goal:
    """Sampling stops at `samples` deals or at a standard error of `precision`, if sooner."""

    samples: int | None
    precision: float | None
    is_default: bool = False

    @classmethod
    def read(cls, samples: int | None, precision: float | None, default_precision: float) -> "Goal":
        if samples is None and precision is None:
            return cls(None, default_precision, is_default=True)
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

    def most_deals(self) -> float:
        """A share's variance is at most a quarter."""
        limits = [self.samples, self.precision and 0.25 / self.precision**2]
        return min(filter(None, limits))


class SampleJob:
    """One chunk of deals for each call. `options` are seat 0's moves to compare, if any."""

    def __init__(
        self,
        spot: Spot,
        seed: int,
        options: Sequence[Move] = (),
        is_long: bool = False,
        dealt_together: int = 1,
        threads: int | None = 1,
    ) -> None:
        self.spot, self.seed, self.options, self.is_long = spot, seed, options, is_long
        tabulate = Runner(threads) if is_long else None
        self.by_tiles = not options and can_deal_tiles(spot)
        if self.by_tiles:
            self.native = to_native(spot, Dealing.TILES, options, tabulate)
        # Tiles must find hands that fit a seen draw, where groups can make do with small weights.
        if self.by_tiles and any(move.is_evidence for plan in spot.plans for move in plan.moves):
            most_tries = RARE_FIT * (4 if is_long else 1)  # a table makes tries cheap
            self.by_tiles = self._trial(most_tries, deals=32) < most_tries
        if not self.by_tiles:
            self.native = to_native(spot, Dealing.GROUPS, options, tabulate)
        self._deal_together(dealt_together)
        self.tries_a_deal = 0.0  # where a trial has found that deals rarely fit

    def __reduce__(self) -> tuple[Any, ...]:
        return SampleJob, (self.spot, self.seed, self.options, self.is_long, self.dealt_together)

    def chunk(self, size: int, end: int, start: int) -> Tally:
        deals = min(size, end - start)
        chunk = Chunk(self.seed, start, deals, SPARE_TRIES, TRIES_A_DEAL)
        sampled = self.native.sample(chunk, self.by_tiles)
        if sampled.deals < deals:
            raise RangeError(CANNOT_DEAL)
        return Tally(sampled.outcomes, deals, sampled.moments, sampled.rarest_tries)

    def adapt_to_rare_fits(self) -> None:
        """Finds out whether deals rarely fit. If so, it deals together as many of the ranges as it
        can at little extra cost: csrc/equity/groups.h says why."""
        ranges = sum(plan.hands is not None for plan in self.spot.plans)
        if ranges < 2 and not any(plan.must_draw_as_seen for plan in self.spot.plans):
            return
        tries = self._trial(TRIES_A_DEAL)
        if tries < RARE_FIT:
            return
        self.tries_a_deal = tries
        if self.by_tiles:  # which deal them together anyway
            return
        for together in range(ranges, 1, -1):
            self._deal_together(together)
            if self._trial(2 * tries) < 2 * tries:
                return
        self._deal_together(1)

    def seconds_a_deal(self) -> float:
        return seconds_a_deal(self.spot, len(self.options)) + SECONDS_A_TRY * self.tries_a_deal

    def _deal_together(self, seats: int) -> None:
        self.dealt_together = seats
        self.native.deal_together(seats)

    def _trial(self, most_tries: float, deals: int = TRIAL_DEALS) -> float:
        """The tries that a deal takes, up to a limit. It depends on the spot, not on the seed."""
        sampled = self.native.sample(Chunk(0, 0, deals, deals * most_tries, 0), self.by_tiles)
        return sampled.tries / deals if sampled.deals == deals else most_tries


def seconds_a_deal(spot: Spot, options: int = 0) -> float:
    """Rough, and the same on every machine, since it decides how work is done and cut up."""
    seconds = 20e-9 * options * (1 if spot.stub_lasts else len(spot.plans))
    for plan in spot.plans:
        steps = (plan.hands is not None) + len(plan.moves)
        seen = sum(move.is_evidence for move in plan.moves)
        seconds += 5e-9 + 50e-9 * steps + 500e-9 * seen
    ranges = sum(plan.hands is not None for plan in spot.plans)
    return seconds * max(ranges, 1) ** 2


def sample(job: SampleJob, goal: Goal, runner: Runner) -> Tally:
    """Each round's size follows from the rounds before it, and never from timing."""
    size = 1 << max(int(CHUNK_SECONDS / job.seconds_a_deal()).bit_length() - 1, 9)
    most = goal.samples or MAX_SAMPLES
    total, end = None, most if goal.precision is None else min(most, FIRST_ROUND)
    while True:
        starts = range(total.deals if total else 0, end, size)
        for tally in runner.map(functools.partial(job.chunk, size, end), starts):
            total = total.add(tally) if total else tally
        assert total is not None
        if goal.precision is None or end == most:
            return total
        # The measured error falls with the root of the count of deals, and the least one with it.
        growth = max(
            float(total.measured_error().max() / goal.precision) ** 2,
            total.least_error() / goal.precision,
        )
        if growth <= 1:
            return total
        end = min(most, int(end * growth * 1.05) + 1)
