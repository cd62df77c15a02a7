"""A best response with real cards, from a turn or a river on, where there are too many to try all.

It chooses against one sample of the rival's hands. On that sample it also wins what the luck of the
sample offers, so its score there is too high. On a fresh one it is a real player's, and too low.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from .._chunks import Runner
from .._native.models import Bytes
from ..errors import RangeError
from .cfr import total
from .endgames import Endgame, in_seats
from .holdings import Hands
from .seeds import Stream

HEROES, RIVALS = 600, 4000
REPEATS = 2
GRADING_STEPS = 2 * REPEATS  # of progress


class Bounds(NamedTuple):
    """On what a best response gains, in chips, as a mean over the two seats."""

    at_least: float
    at_most: float
    stderr: float


class Response(NamedTuple):
    """Counterfactual values by hero: as the endgame plays it, by the response, and of the reach."""

    played: Floats
    best: Floats
    faced: Floats


def respond(
    endgame: Endgame, seat: int, heroes: Hands, samples: Sequence[Hands], threads: int | None
) -> list[Response]:
    """Chooses against the first sample of the rival's hands, and meets each of them."""
    found: list[Response] = []
    choices: list[Bytes] = []
    for rivals in samples:
        model = endgame.real_model(in_seats(seat, heroes, rivals))
        choices = choices or [
            np.empty((len(street.table), len(heroes.indexes)), np.uint8)
            for _, street in model.streets()
        ]
        for (_, street), chosen in zip(model.streets(), choices, strict=True):
            street.keep_choices(chosen)
        played, best = model.values(seat, "repeat" if found else "respond", threads)
        found.append(Response(played, best, model.faced(seat)))
    return found


def sampled_bounds(endgame: Endgame, stream: Stream, runner: Runner) -> Bounds:
    """For a spot. Samples go by bucket, which takes most of the luck out of them."""

    def sample(seat: int, count: int) -> Hands:
        listed = endgame.listed[seat]
        return listed.hands.sample(count, stream, listed.buckets)

    gains, variance = np.zeros((REPEATS, 2)), 0.0
    for by_sample in gains:
        for seat in (0, 1):
            heroes, rivals = sample(seat, HEROES), [sample(1 - seat, RIVALS) for _ in range(2)]
            for which, found in enumerate(respond(endgame, seat, heroes, rivals, runner.threads)):
                if (dealt := total(heroes.weights * found.faced)) < 1e-9:  # only rounding
                    raise RangeError(
                        "the two ranges share a card too often to be graded on samples: give more "
                        "weight to the hands that fit"
                    )
                gain = total(heroes.weights * (found.best - found.played)) / dealt
                by_sample[which] += gain / 2
                if len(heroes.indexes) < len(endgame.listed[seat].indexes):
                    errors = heroes.weights * (found.best - found.played - gain * found.faced)
                    variance += total((errors / dealt / 2 / REPEATS) ** 2) / 2
            runner.advance()
    # The heroes show their own luck. That of the rivals shows only between the repeats.
    at_most, at_least = means = gains.mean(axis=0)
    between = total((gains - means).ravel() ** 2) / (2 * REPEATS * (REPEATS - 1))
    return Bounds(
        float(min(max(at_least, 0), at_most)), float(at_most), math.sqrt(variance + between)
    )
