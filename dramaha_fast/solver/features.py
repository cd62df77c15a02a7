"""Features: the few numbers of a hand that its bucket in the whole game is chosen by.

Solving, attacking and playing all read hands here, so a hand's bucket is the same in each.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native.features import FEATURE_STEPS, read_discards
from .._native.models import Bytes, Words
from .._native.strengths import new_mask_strengths
from ..games import Game
from ..strengths import DiscardStrengths, discard_strengths, strength
from ..strengths.prepared_boards import judge_rows
from .pars import par_of

_TOP_STEP = np.float32(FEATURE_STEPS - 1)


class Features(NamedTuple):
    """Two strengths, in steps up to FEATURE_STEPS, and whatever else matters on the street.
    Once there is a board, the Omaha strength is measured against its par."""

    draw: Words
    trait: Any
    omaha: Words


class Discards(NamedTuple):
    """Hands on a flop. `best` is what the best discard expects, and its trait is that discard's
    count and whether another comes close. `masks` and what they have `declared` are (rows, counts).
    """

    best: Features
    masks: Bytes
    declared: Features
    strengths: DiscardStrengths
    pars: NDArray[np.float32]

    def steps(self) -> Words:
        """(rows, 2, 32): the two features that each discard expects."""
        draw, omaha = np.nan_to_num(self.strengths.draw), np.nan_to_num(self.strengths.omaha)
        return np.stack([_in_steps(draw), _against_par(omaha, self.pars[..., None])], axis=1)


def read_before_flop(holes: Bytes, game: Game) -> Features:
    """The draw half as it will be after the draw, and the Omaha half with all five cards, since
    nothing need be thrown before the flop is seen. The trait is the mean of the two halves after
    the draw, which tells the hands that cannot keep both."""
    found = discard_strengths(holes, "", game)
    _, expected, best = read_discards(found.draw, found.omaha, game.max_draw)
    return Features(best[0], (best[0] + best[1]) // 2, expected[1, :, 0])


def read_on_flop(holes: Bytes, flops: Bytes, game: Game, keeps_board: bool = True) -> Discards:
    """A flop that will not be met again need not keep its prepared board in the cache."""
    rows, fields = new_mask_strengths(holes.shape[:-1])
    judge_rows("strengths", game, 1, holes, flops, holes.shape[:-1], rows, keeps_board)
    found, pars = DiscardStrengths(**fields), par_of(flops, game)
    masks, expected, best = read_discards(found.draw, found.omaha, game.max_draw)
    return Discards(
        Features(best[0], best[2], _against_par(best[1] / _TOP_STEP, pars)),
        masks,
        Features(expected[0], 0, _against_par(expected[1] / _TOP_STEP, pars[..., None])),
        found,
        pars,
    )


def read_after_draw(hands: Bytes, boards: Bytes, game: Game) -> Features:
    """On the turn, the trait tells a drawing hand from a made one of the same mean strength. It is
    the variance over the rivers, as a part of the most that this mean allows."""
    found = strength(hands, boards, game)
    omaha = np.ascontiguousarray(found.omaha)
    trait: Words | int = 0
    if boards.shape[-1] == 4:
        most = np.maximum(omaha * (1 - omaha), np.float32(1e-6))
        trait = _in_steps(np.minimum(found.spread * found.spread / most, 1))
    return Features(_in_steps(found.draw), trait, _against_par(omaha, par_of(boards, game)))


def _against_par(omaha: NDArray[Any], pars: NDArray[np.float32]) -> Words:
    """Divides a strength's odds by par's, which takes par to a half and leaves 0 and 1 alone."""
    above = omaha * (1 - pars)
    return _in_steps(above / (above + (1 - omaha) * pars))


def _in_steps(fractions: NDArray[Any]) -> Words:
    return np.asarray(fractions * _TOP_STEP + 0.5, np.uint16)
