"""Arrays of C structs that NumPy can read by field name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import ffi


def _dtype_of(ctype: Any) -> np.dtype[Any]:
    if ctype.kind == "array":
        item = _dtype_of(ctype.item)
        return np.dtype((item.base, (ctype.length, *item.shape)))
    if ctype.kind != "struct":
        name = ctype.cname.removesuffix("_t")
        scalar: np.dtype[Any] = np.dtype({"float": "float32"}.get(name, name))
        return scalar
    layout: Any = {
        "names": [name for name, _ in ctype.fields],
        "formats": [_dtype_of(field.type) for _, field in ctype.fields],
        "offsets": [field.offset for _, field in ctype.fields],
        "itemsize": ffi.sizeof(ctype),
    }
    struct: np.dtype[Any] = np.dtype(layout)
    return struct


def struct_dtype(name: str) -> np.dtype[Any]:
    """NumPy's view of a C struct, laid out as the compiler did it."""
    return _dtype_of(ffi.typeof(name))


class StructType:
    """Arrays of one struct are held as opaque items, which NumPy makes and copies far faster than
    it does records. `fields` gives the record view."""

    def __init__(self, name: str) -> None:
        self._c_array = ffi.typeof(f"{name}[]")
        self._item = np.dtype((np.void, ffi.sizeof(name)))
        self._record = struct_dtype(name)

    def empty(self, shape: int | tuple[int, ...]) -> NDArray[np.void]:
        return np.empty(shape, self._item)

    def zeros(self, shape: int | tuple[int, ...]) -> NDArray[np.void]:
        return np.zeros(shape, self._item)

    def pointer(self, array: NDArray[np.void]) -> Any:
        return ffi.from_buffer(self._c_array, array)

    def fields(self, array: NDArray[np.void]) -> NDArray[Any]:
        return array.view(self._record)
