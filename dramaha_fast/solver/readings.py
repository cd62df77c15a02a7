"""Readings: the few numbers of a hand that its cell is chosen by.

Solving, attacking and playing all read hands here, so a hand's cell is the same in each.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native.duels import READING_STEPS, Bytes, Words, read_discards
from ..games import Game
from ..strengths import discard_strengths, strength
from .pars import par_of

_TOP_STEP = np.float32(READING_STEPS - 1)


class Reading(NamedTuple):
    """Two strengths, in steps up to READING_STEPS, and whatever else matters on the street.
    Once there is a board, the Omaha strength is measured against its par."""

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
    pars = par_of(flops, game)  # first, since a new flop's field leaves it prepared for the rest
    found = discard_strengths(holes, flops, game)
    masks, expected, best = read_discards(found.draw, found.omaha, game.max_draw, styles)
    return Discards(
        Reading(best[0], best[2], _against_par(best[1] / _TOP_STEP, pars)),
        masks,
        Reading(expected[0], 0, _against_par(expected[1] / _TOP_STEP, pars[..., None])),
    )


def read_after_draw(hands: Bytes, boards: Bytes, game: Game) -> Reading:
    """On the turn, the trait tells a drawing hand from a made one of the same mean strength. It is
    the variance over the rivers, as a part of the most that this mean allows."""
    found = strength(hands, boards, game)
    omaha = np.ascontiguousarray(found.omaha)
    trait: Words | int = 0
    if boards.shape[-1] == 4:
        most = np.maximum(omaha * (1 - omaha), np.float32(1e-6))
        trait = _in_steps(np.minimum(found.spread * found.spread / most, 1))
    return Reading(_in_steps(found.draw), trait, _against_par(omaha, par_of(boards, game)))


def _against_par(omaha: NDArray[Any], pars: NDArray[np.float32]) -> Words:
    """Divides a strength's odds by par's, which takes par to a half and leaves 0 and 1 alone."""
    above = omaha * (1 - pars)
    return _in_steps(above / (above + (1 - omaha) * pars))


def _in_steps(fractions: NDArray[Any]) -> Words:
    return np.asarray(fractions * _TOP_STEP + 0.5, np.uint16)
