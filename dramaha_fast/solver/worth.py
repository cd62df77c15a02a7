"""What final hands are worth, in the form that choosing a discard needs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._arrays import Floats
from .._native.draws import hand_worth, sum_subsets
from ..cards import FULL_DECK
from .hand_sets import live_hands

TOLERANCE = 1e-10  # of the largest value


@dataclass(frozen=True, eq=False)
class HandWorth:
    """Each hand's `worth`, and the `weights` by which it counts as a replacement, if any.

    `sums` and `masses` add up worth * weight and weight, over the `live` hands that hold each
    subset of cards. Policies hold these, so stored pickles depend on the names of the fields.
    """

    worth: Floats
    weights: Floats | None
    sums: Floats
    masses: Floats | None
    live: int
    tolerance: float

    @classmethod
    def of(cls, worth: Floats, weights: Floats | None, live: int, tolerance: float) -> "HandWorth":
        masses = None if weights is None else sum_subsets(weights, None, live)
        return cls(worth, weights, sum_subsets(worth, weights, live), masses, live, tolerance)

    def native(self) -> Any:
        return hand_worth(**vars(self))


def tolerance_for(worth: Floats, live: int) -> float:
    """How near two discards must be to tie. What blocked hands hold must not matter."""
    where = np.True_ if live == FULL_DECK else live_hands(live)
    largest = max(worth.max(where=where, initial=0), -worth.min(where=where, initial=0))
    return TOLERANCE * float(largest)
