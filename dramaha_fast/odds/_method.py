"""Chooses between an exact answer and a sample. Times are estimates for one core, made from the
spot alone, so that every machine chooses alike."""

from collections.abc import Callable, Sequence
from typing import Literal

from .._chunks import Runner
from ..errors import DramahaError, quoted
from ._default_opponent import DefaultPolicy
from ._exact import Size, exact_size, obstacle, share_that_fits
from ._river import river_seconds
from ._sampling import Goal, SampleJob, seconds_a_deal
from ._spot import Move, Spot

Method = Literal["auto", "exact", "sample"]

INSTANT, QUICK, TOO_LONG = 0.02, 0.5, 1800.0  # seconds
LONG_RUN = 50_000  # deals, from which the default opponent's decisions are worth tabulating


def check_method(method: Method) -> None:
    if method not in ("auto", "exact", "sample"):
        raise DramahaError(f'method must be "auto", "exact" or "sample", not {quoted(method)}')


def choose_method(
    method: Method,
    spot: Spot,
    measure: Callable[[Spot, float], Size],
    goal: Goal,
    seed: int,
    threads: int | None,
    options: Sequence[Move] = (),
    prefers_exact: bool = False,
) -> Size | SampleJob:
    """The size of the exact job, as `measure` finds it, or else the job to sample.

    Under "auto", whoever asks for a certain sample waits no longer than that would take, unless
    the caller `prefers_exact`. Otherwise an exact answer must be quick, or quicker than sampling.
    """
    problem = obstacle(spot)
    if method == "exact":
        if problem:
            raise DramahaError(f'this spot cannot be exact, as {problem}: use method="sample"')
        return _within_reach(spot, measure)

    may_be_exact = method == "auto" and not problem
    if may_be_exact:
        allowed = QUICK if prefers_exact else _seconds_allowed(spot, goal, len(options))
        if (size := measure(spot, 1)).seconds <= allowed:
            return size
    is_long = goal.most_deals() >= LONG_RUN
    for plan in () if is_long else spot.plans:
        for move in plan.moves:
            if plan.unknown and move.is_evidence and isinstance(move.policy, DefaultPolicy):
                move.policy.note_short_run(move.drawn, goal.most_deals(), Runner(threads))
    job = SampleJob(spot, seed, options, is_long, threads=threads)
    job.adapt_to_rare_fits()
    if may_be_exact and job.tries_a_deal:
        size = measure(spot, share_that_fits(spot))
        if size.seconds <= min(goal.most_deals() * job.seconds_a_deal(), TOO_LONG):
            return size
    return job


def should_sweep(method: Method, spot: Spot, goal: Goal) -> bool:
    """Is this a river where the sweep of two ranges is the way to an exact answer?"""
    seconds = river_seconds(spot)
    if method == "sample" or seconds > TOO_LONG or exact_size(spot).seconds < seconds:
        return False
    return method == "exact" or seconds <= _seconds_allowed(spot, goal)


def _seconds_allowed(spot: Spot, goal: Goal, options: int = 0) -> float:
    if goal.is_default:
        return QUICK
    return min(max(goal.most_deals() * seconds_a_deal(spot, options), INSTANT), TOO_LONG)


def _within_reach(spot: Spot, measure: Callable[[Spot, float], Size]) -> Size:
    size = measure(spot, 1)
    if size.seconds > TOO_LONG:
        size = measure(spot, share_that_fits(spot))
    if size.seconds > TOO_LONG:
        raise DramahaError(
            f"an exact answer needs up to {size.deals:.2g} deals, or about "
            f'{size.seconds / 3600:.3g} hours on one core: use method="sample"'
        )
    return size
