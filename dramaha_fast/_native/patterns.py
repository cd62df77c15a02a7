"""The hands that fit a pattern of range text: csrc/vectors/patterns.c."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .library import lib, pointer


class HandFinder:
    """Keeps one buffer for many searches."""

    def __init__(self) -> None:
        self._found = np.empty(lib.DRAMAHA_HANDS, np.int32)
        self._target = pointer(self._found)

    def find(self, slots: Sequence[int]) -> NDArray[np.int32]:
        """The rising indexes of the hands that have a different card from each of five sets."""
        return self._found[: lib.dramaha_match_hands(slots, self._target)].copy()
