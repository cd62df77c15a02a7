"""Suit classes: deals that differ only in the names of their suits."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import ffi, lib
from .._rows import COPIED_BLOCK, card_rows, leading_shape, run_rows
from ..cards import DECK, CardsLike
from ..errors import CardError, DramahaError, whole_number
from ._indexes import index_array, run_indexes


class Indexer:
    """A dense index of the suit classes of groups of cards, such as `Indexer(5, 3)`.

    Order matters between groups, and not within one. Indexes are int64, from 0 to `size` - 1.
    """

    def __init__(self, *groups: int) -> None:
        whole_number(len(groups), "the number of groups", 1, lib.DRAMAHA_MAX_GROUPS)
        self._groups = tuple(whole_number(size, "a group's size", 0, DECK) for size in groups)
        if sum(self._groups) > DECK:
            raise CardError(f"groups of {sum(self._groups)} cards in all do not fit in the deck")
        native = lib.dramaha_indexer_new(self._groups, len(groups))
        if native == ffi.NULL:
            raise DramahaError(f"groups {self._groups} have too many classes: int64 would overflow")
        self._native = ffi.gc(native, lib.dramaha_indexer_free)

    @property
    def groups(self) -> tuple[int, ...]:
        return self._groups

    @property
    def size(self) -> int:
        """The number of classes."""
        return int(lib.dramaha_class_count(self._native))

    def index(self, *groups: CardsLike) -> Any:
        """The class of one deal as an int, or of many as an array. Leading axes broadcast."""
        named, shape = self._read(groups)
        indexes = np.empty(shape, np.int64)
        self._classify(named, shape, indexes)
        return indexes if shape else int(indexes)

    def canonical(
        self, *groups: CardsLike
    ) -> tuple[tuple[NDArray[np.uint8], ...], NDArray[np.uint8]]:
        """The class's own sorted groups, and `perm` (..., 4) with `perm[old_suit] = new_suit`."""
        named, shape = self._read(groups)
        perm = np.empty((*shape, 4), np.uint8)
        self._classify(named, shape, perm)

        def renamed(group: NDArray[Any]) -> NDArray[np.uint8]:
            cards = np.broadcast_to(group, (*shape, group.shape[-1])).astype(np.uint8)
            return np.sort(cards - cards % 4 + np.take_along_axis(perm, cards % 4, -1))

        return tuple(map(renamed, named.values())), perm

    def cards(self, index: ArrayLike) -> tuple[NDArray[np.uint8], ...]:
        """Each class's own deal: one array of sorted cards for each group."""
        indexes = index_array(index, self.size, "class index")
        cards = np.empty((*indexes.shape, sum(self._groups)), np.uint8)
        run_indexes(
            lambda *args: lib.dramaha_classes_at(self._native, *args, ffi.NULL), indexes, cards
        )
        return tuple(np.split(cards, list(itertools.accumulate(self._groups[:-1])), axis=-1))

    def multiplicity(self, index: ArrayLike) -> Any:
        """How many deals each class stands for, from 1 to 24."""
        indexes = index_array(index, self.size, "class index")
        counts = np.empty(indexes.shape, np.int64)
        run_indexes(
            lambda block, rows, out: lib.dramaha_classes_at(
                self._native, block, rows, ffi.NULL, out
            ),
            indexes,
            counts,
        )
        return counts if counts.ndim else int(counts)

    def _read(
        self, groups: tuple[CardsLike, ...]
    ) -> tuple[dict[str, NDArray[Any]], tuple[int, ...]]:
        if len(groups) != len(self._groups):
            raise CardError(f"{self} takes {len(self._groups)} groups of cards, not {len(groups)}")
        named = {
            f"group {i}": card_rows(group, f"group {i}", (size,))
            for i, (group, size) in enumerate(zip(groups, self._groups, strict=True))
        }
        return named, leading_shape(*(cards.shape[:-1] for cards in named.values()))

    def _classify(
        self, groups: dict[str, NDArray[Any]], shape: tuple[int, ...], out: NDArray[Any]
    ) -> None:
        """Fills `out` with class indexes or, if it holds bytes, with suit permutations."""

        def kernel(*args: Any) -> int:
            *cards, rows, target = args
            outputs = (ffi.NULL, target) if out.dtype == np.uint8 else (target, ffi.NULL)
            return int(lib.dramaha_class_indexes(self._native, cards, rows, *outputs))

        run_rows(kernel, shape, groups, out, block=8 * COPIED_BLOCK)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Indexer) and self._groups == other._groups

    def __hash__(self) -> int:
        return hash(self._groups)

    def __reduce__(self) -> tuple[Any, ...]:
        return Indexer, self._groups

    def __repr__(self) -> str:
        return f"Indexer({', '.join(map(str, self._groups))})"
