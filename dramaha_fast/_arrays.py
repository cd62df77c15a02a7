"""Small things that arrays and the results that hold them need."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=np.generic)


def frozen(array: NDArray[Item]) -> NDArray[Item]:
    array.flags.writeable = False
    return array


def add_up(places: NDArray[Any], weights: NDArray[Any], length: int = 0) -> Floats:
    """The total weight at each place. It is added in order, so the bits are the same on any CPU."""
    return np.asarray(np.bincount(places, weights, length), np.float64)


class ArrayResult:
    """Compares by value, which a dataclass's own `==` cannot do with arrays. NaN equals NaN."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, getattr(other, name), np.asarray(value).dtype.kind == "f")
            for name, value in vars(self).items()
            if name in vars(other)  # which an older release may have pickled with fewer fields
        )
