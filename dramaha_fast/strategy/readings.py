"""Readings: the few numbers of a hand that its cell is chosen by.

Solving, attacking and playing all read hands here, so a hand's cell is the same in each.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native.duels import READING_STEPS, Bytes, Words, read_discards
from ..games import Game
from ..solver import discard_strengths, strength


class Reading(NamedTuple):
    """Two strengths, in steps up to READING_STEPS, and whatever else matters on the street."""

    draw: Words
    trait: Words | int
    omaha: Words


class Discards(NamedTuple):
    """Hands on a flop. A *way* to draw is a style times the number of counts, plus a count.

    `best` is what the best discard expects, and its trait is that discard's count and whether
    another comes close. `masks` and what they have `declared` are (rows, ways).
    """

    best: Reading
    masks: Bytes
    declared: Reading


def read_before_flop(holes: Bytes, game: Game) -> Reading:
    """The draw half as it will be after the draw, and the Omaha half with all five cards, since
    nothing need be thrown before the flop is seen."""
    found = discard_strengths(holes, "", game)
    _, expected, best = read_discards(found.draw, found.omaha, game.max_draw, 1)
    return Reading(best[0], 0, expected[1, :, 0])


def read_on_flop(holes: Bytes, flops: Bytes, game: Game, styles: int = 1) -> Discards:
    found = discard_strengths(holes, flops, game)
    masks, expected, best = read_discards(found.draw, found.omaha, game.max_draw, styles)
    return Discards(Reading(best[0], best[2], best[1]), masks, Reading(expected[0], 0, expected[1]))


def read_after_draw(hands: Bytes, boards: Bytes, game: Game) -> Reading:
    """On the turn, the trait tells a drawing hand from a made one of the same mean strength. It is
    the variance over the rivers, as a part of the most that this mean allows."""
    found = strength(hands, boards, game)
    trait: Words | int = 0
    if boards.shape[-1] == 4:
        most = np.maximum(found.omaha * (1 - found.omaha), np.float32(1e-6))
        trait = _in_steps(np.minimum(found.spread * found.spread / most, 1))
    return Reading(_in_steps(found.draw), trait, _in_steps(found.omaha))


def _in_steps(fractions: NDArray[Any]) -> Words:
    return np.asarray(fractions * (READING_STEPS - 1) + 0.5, np.uint16)
