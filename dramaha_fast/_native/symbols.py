"""C functions for callers that bypass Python."""

from .library import ffi, lib


def function_address(name: str) -> int:
    return int(ffi.cast("uintptr_t", ffi.addressof(lib, name)))
