"""C functions for callers that bypass Python."""

from collections.abc import Callable
from typing import Any

from .library import ffi, lib

OK: int = lib.DRAMAHA_OK


def address_of(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))


def function_address(name: str) -> int:
    return address_of(ffi.addressof(lib, name))


_callbacks: list[Any] = []  # which must outlive the code that calls them


def callback_address(function: Callable[..., None], argument_count: int) -> int:
    """A C function of word-sized integers. It returns 1, or prints an exception and returns 0."""

    def call(*arguments: int) -> int:
        function(*arguments)
        return 1

    signature = f"intptr_t({', '.join(['intptr_t'] * argument_count)})"
    _callbacks.append(ffi.callback(signature, call, error=0))
    return address_of(_callbacks[-1])
