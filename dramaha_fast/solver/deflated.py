"""Tables of bytes that are kept compressed, and unpacked when they are first read."""

import math
import zlib
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from .._native.models import Bytes


class Deflated(Sequence[Bytes]):
    def __init__(self, packed: Sequence[Bytes], shapes: Sequence[tuple[int, ...]]) -> None:
        self.packed, self._shapes = packed, shapes
        self._tables: dict[int, Bytes] = {}
        self.nbytes = sum({id(each): len(each) for each in packed}.values())

    @classmethod
    def of(cls, tables: Sequence[Bytes]) -> Self:
        """A table that is listed twice is packed once."""
        if isinstance(tables, cls):
            return tables
        distinct = {id(each): each for each in tables}
        packed = {
            key: np.frombuffer(zlib.compress(each.ravel().data, 1), np.uint8)
            for key, each in distinct.items()
        }
        return cls([packed[id(each)] for each in tables], [each.shape for each in tables])

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, number: Any) -> Any:
        if number not in self._tables:
            packed, shape = self.packed[number], self._shapes[number]
            table = zlib.decompressobj().decompress(packed.data, math.prod(shape) + 1)
            self._tables[number] = np.frombuffer(table, np.uint8).reshape(shape)
        return self._tables[number]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
