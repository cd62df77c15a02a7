"""Hand indexes and suit classes: csrc/index/."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import expect_success, ffi, lib, pointer

MAX_GROUPS: int = lib.DRAMAHA_MAX_GROUPS

# A row kernel, for `run_rows`.
hand_indexes: Callable[..., int] = lib.dramaha_hand_indexes


def hands_at(indexes: NDArray[np.int64], holes: NDArray[Any]) -> bool:
    """Like the other functions of indexes here, tells whether all were in range."""
    return bool(
        lib.dramaha_hands_at(pointer(indexes), len(indexes), pointer(holes)) == lib.DRAMAHA_OK
    )


def fill_omaha_table(board: Sequence[int], ranks: NDArray[np.uint16]) -> None:
    """Every hand's Omaha rank on one board, by hand index."""
    expect_success(lib.dramaha_omaha_table(board, len(board), pointer(ranks)))


class SuitClasses:
    """A dramaha_indexer. Raises OverflowError if there are too many classes."""

    def __init__(self, sizes: Sequence[int]) -> None:
        address = lib.dramaha_indexer_new(sizes, len(sizes))
        if address == ffi.NULL:
            raise OverflowError
        self.pointer = ffi.gc(address, lib.dramaha_indexer_free)
        self.count = int(lib.dramaha_class_count(address))

    def indexes(self, *arguments: Any) -> int:
        """A row kernel, as is `permutations`."""
        *groups, rows, out = arguments
        return int(lib.dramaha_class_indexes(self.pointer, groups, rows, out, ffi.NULL))

    def permutations(self, *arguments: Any) -> int:
        *groups, rows, out = arguments
        return int(lib.dramaha_class_indexes(self.pointer, groups, rows, ffi.NULL, out))

    def cards_at(self, indexes: NDArray[np.int64], cards: NDArray[Any]) -> bool:
        return self._classes_at(indexes, pointer(cards), ffi.NULL)

    def multiplicities_at(self, indexes: NDArray[np.int64], counts: NDArray[Any]) -> bool:
        return self._classes_at(indexes, ffi.NULL, pointer(counts))

    def _classes_at(self, indexes: NDArray[np.int64], *outputs: Any) -> bool:
        status = lib.dramaha_classes_at(self.pointer, pointer(indexes), len(indexes), *outputs)
        return bool(status == lib.DRAMAHA_OK)
