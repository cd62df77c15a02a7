"""Calls the kernels that take rows of cards."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .library import expect_success, ffi, lib, pointer

# Takes a pointer to each array of cards, the number of rows and a pointer to the output. Returns a
# dramaha_status.
RowKernel: TypeAlias = Callable[..., int]


def first_faulty_row(
    kernel: RowKernel, inputs: Iterable[NDArray[Any]], rows: int, out: NDArray[Any]
) -> int | None:
    """Runs a kernel into a dense output. None means that all went well."""
    status = kernel(*[pointer(dense_bytes(cards)) for cards in inputs], rows, pointer(out))
    if status >= 0:
        return status
    expect_success(status)
    return None


def dense_bytes(cards: NDArray[Any]) -> NDArray[np.uint8]:
    """The same cards as dense bytes, where any value that is not a card stays not a card."""
    if cards.itemsize == 1 and cards.flags.c_contiguous:
        return cards.view(np.uint8)
    dense = np.empty(cards.shape, np.uint8)
    if cards.size:
        rows = cards.astype(cards.dtype.newbyteorder("="), copy=False).reshape(-1, cards.shape[-1])
        source = ffi.cast("char *", rows.ctypes.data)
        lib.dramaha_narrow(source, rows.itemsize, *rows.strides, *rows.shape, pointer(dense))
    return dense
