"""Suit classes: deals that differ only in the names of their suits."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native.indexes import MAX_GROUPS, SuitClasses
from .._rows import COPIED_BLOCK, card_rows, leading_shape, run_rows
from ..cards import DECK, CardsLike
from ..errors import CardError, DramahaError, whole_number
from ._indexes import index_array, run_indexes

BLOCK = 8 * COPIED_BLOCK  # rows between chances for Ctrl-C


class Indexer:
    """A dense index of the suit classes of groups of cards, such as `Indexer(5, 3)`.

    Order matters between groups, and not within one. Indexes are int64, from 0 to `size` - 1.
    """

    def __init__(self, *groups: int) -> None:
        whole_number(len(groups), "the number of groups", 1, MAX_GROUPS)
        self._groups = tuple(whole_number(size, "a group's size", 0, DECK) for size in groups)
        if sum(self._groups) > DECK:
            raise CardError(f"groups of {sum(self._groups)} cards in all do not fit in the deck")
        try:
            self._classes = SuitClasses(self._groups)
        except OverflowError:
            raise DramahaError(
                f"groups {self._groups} have too many classes: int64 would overflow"
            ) from None

    @property
    def groups(self) -> tuple[int, ...]:
        return self._groups

    @property
    def size(self) -> int:
        """The number of classes."""
        return self._classes.count

    def index(self, *groups: CardsLike) -> Any:
        """The class of one deal as an int, or of many as an array. Leading axes broadcast."""
        named, shape = self._read(groups)
        indexes = np.empty(shape, np.int64)
        run_rows(self._classes.indexes, shape, named, indexes, BLOCK)
        return indexes if shape else int(indexes)

    def canonical(
        self, *groups: CardsLike
    ) -> tuple[tuple[NDArray[np.uint8], ...], NDArray[np.uint8]]:
        """The class's own sorted groups, and `perm` (..., 4) with `perm[old_suit] = new_suit`."""
        named, shape = self._read(groups)
        perm = np.empty((*shape, 4), np.uint8)
        run_rows(self._classes.permutations, shape, named, perm, BLOCK)

        def renamed(group: NDArray[Any]) -> NDArray[np.uint8]:
            cards = np.broadcast_to(group, (*shape, group.shape[-1])).astype(np.uint8)
            return np.sort(cards - cards % 4 + np.take_along_axis(perm, cards % 4, -1))

        return tuple(map(renamed, named.values())), perm

    def cards(self, index: ArrayLike) -> tuple[NDArray[np.uint8], ...]:
        """Each class's own deal: one array of sorted cards for each group."""
        indexes = index_array(index, self.size, "class index")
        cards = np.empty((*indexes.shape, sum(self._groups)), np.uint8)
        run_indexes(self._classes.cards_at, indexes, cards)
        return tuple(np.split(cards, list(itertools.accumulate(self._groups[:-1])), axis=-1))

    def multiplicity(self, index: ArrayLike) -> Any:
        """How many deals each class stands for, from 1 to 24."""
        indexes = index_array(index, self.size, "class index")
        counts = np.empty(indexes.shape, np.int64)
        run_indexes(self._classes.multiplicities_at, indexes, counts)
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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Indexer) and self._groups == other._groups

    def __hash__(self) -> int:
        return hash(self._groups)

    def __reduce__(self) -> tuple[Any, ...]:
        return Indexer, self._groups

    def __repr__(self) -> str:
        return f"Indexer({', '.join(map(str, self._groups))})"
