"""Feeds arrays of hand or class indexes to C."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import row_label, unmasked
from ..errors import DramahaError, whole_number

BLOCK = 1 << 16


def index_array(index: ArrayLike, size: int, name: str) -> NDArray[Any]:
    """Integers from 0 to `size` - 1, of any shape."""
    if not isinstance(index, np.ndarray) or index.dtype == object:
        # NumPy would turn a True, or a mix of huge and negative numbers, into something else.
        items = np.array(index, object)
        for row, item in np.ndenumerate(items):
            if isinstance(item, float):  # as an array of them would be
                raise TypeError(f"{row_label(row)}a {name} must be an integer, not {item!r}")
            if type(item) is not int or not 0 <= item < size:
                whole_number(item, f"{row_label(row)}a {name}", 0, size - 1)
        return items.astype(np.int64)
    index = unmasked(index, f"the {name}es")
    if index.size and index.dtype.kind not in "iu":
        raise TypeError(f"a {name} must be an integer, not {index.dtype}")
    if index.size and (index.min() < 0 or int(index.max()) >= size):
        row = tuple(np.argwhere((index < 0) | (index >= size))[0].tolist())
        raise DramahaError(
            f"{row_label(row)}a {name} must be from 0 to {size - 1:,}, not {index[row]}"
        )
    return index


def run_indexes(kernel: Callable[..., bool], indexes: NDArray[Any], out: NDArray[Any]) -> None:
    """Calls `kernel(indexes, out)` a block at a time. `out` is dense."""
    flat = indexes.reshape(-1)
    for start in range(0, flat.size, BLOCK):
        block = np.require(flat[start : start + BLOCK], np.int64, ["C", "A"])
        target = out.reshape(flat.size, out.size // flat.size)[start : start + BLOCK]
        if not kernel(block, target):
            raise DramahaError("the indexes changed during the call")
