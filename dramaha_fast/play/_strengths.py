"""The strengths of the hands that are to act, at tables on any mix of streets."""

from typing import TYPE_CHECKING

import numpy as np

from .._native.strengths import new_mask_strengths, new_strengths
from ..ranks import ANY_STREET
from ..strengths import DiscardStrengths, Strength, discard_strengths, strength
from ..strengths.quick_draw import quick_draw

if TYPE_CHECKING:
    from .seen import Seen


def strength_of(seen: "Seen") -> Strength:
    rows, fields = new_strengths((len(seen),))
    rows.fill(np.nan)
    streets = np.where(seen.seat < 0, -1, seen.street)
    for street, size in enumerate(ANY_STREET):
        at = np.flatnonzero(streets == street)
        if len(at):
            found = strength(seen.hand.take(at, 0), seen.board.take(at, 0)[:, :size], seen.game)
            for name, field in fields.items():
                field[at] = getattr(found, name)
    return Strength(**fields)


def discard_strengths_of(seen: "Seen") -> DiscardStrengths:
    rows, fields = new_mask_strengths((len(seen),))
    rows.fill(np.nan)
    at = np.flatnonzero(seen.legal[:, 0])
    if len(at) and seen.game.draws > 1:
        quick_draw(seen.game).estimate(seen._observations, rows)
    elif len(at):
        found = discard_strengths(seen.hand[at], seen.board[at, :3], seen.game)
        fields["draw"][at], fields["omaha"][at] = found.draw, found.omaha
    return DiscardStrengths(**fields)
