"""Two names that machine code in numba's caches still refers to, if release 0.1.0 compiled it.

numba renews a cache only when the user's own file changes, and crashes on a symbol that is gone.
Such code raises `_Refused`, and its parallel loops fail if the count of refusals has moved.
"""

import ctypes
import sys

import llvmlite.binding

from ..errors import CardError

_refusals = ctypes.c_int64()


class _Refused(CardError):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        _refusals.value += 1


llvmlite.binding.add_symbol("dramaha_refusals", ctypes.addressof(_refusals))
vars(sys.modules["dramaha_fast._numba"])["_Refused"] = _Refused
