"""What final hands are worth, in the form that choosing a discard needs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._arrays import Floats
from .._cache import size_of
from .._native.draws import hand_values, sum_subsets
from ..cards import FULL_DECK
from .hand_sets import live_hands

TOLERANCE = 1e-10  # of the largest value


class StoredValues:
    def __setstate__(self, stored: dict[str, Any]) -> None:
        """Up to 0.2.0, pickles call the field `value` "worth"."""
        vars(self).update({name.replace("worth", "value"): part for name, part in stored.items()})


@dataclass(frozen=True, eq=False)
class HandValues(StoredValues):
    """Each hand's `value`, and the `weights` by which it counts as a replacement, if any.

    `sums` and `masses` add up value * weight and weight, over the `live` hands that hold each
    subset of cards. Policies hold these, so stored pickles depend on the names of the fields.
    """

    value: Floats
    weights: Floats | None
    sums: Floats
    masses: Floats | None
    live: int
    tolerance: float

    @classmethod
    def of(cls, value: Floats, weights: Floats | None, live: int, tolerance: float) -> "HandValues":
        masses = None if weights is None else sum_subsets(weights, None, live)
        return cls(value, weights, sum_subsets(value, weights, live), masses, live, tolerance)

    @property
    def nbytes(self) -> int:
        return size_of([*vars(self).values()])

    def native(self) -> Any:
        return hand_values(**vars(self))


def tolerance_for(value: Floats, live: int) -> float:
    """How near two discards must be to tie. What blocked hands hold must not matter."""
    where = np.True_ if live == FULL_DECK else live_hands(live)
    largest = max(value.max(where=where, initial=0), -value.min(where=where, initial=0))
    return TOLERANCE * float(largest)
