"""Loads the C library, and passes memory to it."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

PACKAGE = Path(__file__).parents[1]

try:
    from .._binding import ffi as ffi
    from .._binding import lib as lib
except ModuleNotFoundError as missing:
    raise ImportError(
        f"dramaha_fast was imported from {PACKAGE}, where its C code is not built. "
        "In a checkout, install with `pip install -e .`, or start Python in another folder."
    ) from missing

Floats = NDArray[np.float64]

_C_ARRAYS = {
    np.dtype(name): ffi.typeof(f"{name}_t[]")
    for name in ("uint8", "uint16", "uint32", "uint64", "int8", "int16", "int32", "int64")
} | {np.dtype(np.float32): ffi.typeof("float[]"), np.dtype(np.float64): ffi.typeof("double[]")}


def pointer(array: NDArray[Any] | None) -> Any:
    """A dense array for C. It is typed by its dtype, so that cffi refuses the wrong one."""
    return ffi.NULL if array is None else ffi.from_buffer(_C_ARRAYS[array.dtype], array)


def new_structs(name: str, count: int) -> Any:
    """An array of C structs, not cleared. NumPy asks for huge pages, which random reads need."""
    words = np.empty(-(-count * ffi.sizeof(name) // 8), np.uint64)
    return ffi.from_buffer(f"{name}[]", words.view(np.uint8)[: count * ffi.sizeof(name)])


def allocated(address: Any) -> Any:
    if address == ffi.NULL:
        raise MemoryError("no memory for a lookup table")
    return address


def expect_success(status: int) -> None:
    """For calls whose arguments are already checked, which leaves only memory to fail."""
    if status != lib.DRAMAHA_OK:
        raise MemoryError("no memory for a lookup table")


def omaha_tables() -> Any:
    return allocated(lib.dramaha_omaha_tables())
