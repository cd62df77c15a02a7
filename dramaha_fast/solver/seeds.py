"""Random numbers for the choices that are made in Python."""

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats


class Stream:
    """NumPy keeps PCG64's raw bits the same from version to version, but not a Generator's."""

    def __init__(self, *seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def seed(self) -> int:
        return int(self._bits.random_raw()) >> 1

    def fractions(self, count: int) -> Floats:
        return np.asarray((self._bits.random_raw(count) >> 11) / 2**53)

    def pick(self, weights: Floats, count: int) -> NDArray[np.intp]:
        """Rising rows in proportion to their weights, at even steps from a random start."""
        running = np.cumsum(weights)
        points = (np.arange(count) + self.fractions(1)) / count * running[-1]
        last = np.searchsorted(running, running[-1])  # which rounding could pass
        return np.asarray(np.searchsorted(running[:last], points, "right"))
