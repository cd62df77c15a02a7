"""Suit classes: deals that differ only in the names of their suits."""

import itertools
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native.indexes import MAX_GROUPS, SuitClasses
from .._rows import COPIED_BLOCK, card_rows, leading_shape, run_rows
from ..cards import DECK, CardsLike, OneRow, Rows
from ..errors import CardError, DramahaError, whole_number
from ._indexes import index_array, run_indexes

BLOCK = 8 * COPIED_BLOCK  # rows between chances for Ctrl-C


class Indexer:
    """Numbers the suit classes of groups of cards, such as a hole and a flop.

    Deals that differ only in the names of their suits are one class, and get one index. Order
    matters between groups, and not within one. Classes are wrong for a house ranking that tells
    suits apart.

    Args:
        *groups: How many cards each group has, for up to 16 groups.

    Attributes:
        groups: Those sizes, as a tuple.
        size: The number of classes. Indexes are int64, from 0 to `size` - 1.

    Raises:
        CardError: The groups need more than 52 cards.
        DramahaError: There are no groups or too many, a size is out of range, or the classes would
            not fit in an int64.

    Example:
        >>> df.Indexer(5).size, df.Indexer(5, 3).size
        (134459, 1800975787)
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
        """How many cards each group has."""
        return self._groups

    @property
    def size(self) -> int:
        """The number of classes."""
        return self._classes.count

    @overload
    def index(self, first: Rows, /, *groups: CardsLike) -> NDArray[np.int64]: ...
    @overload
    def index(self, first: CardsLike, second: Rows, /, *groups: CardsLike) -> NDArray[np.int64]: ...
    @overload
    def index(self, *groups: OneRow) -> int: ...
    @overload
    def index(self, *groups: CardsLike) -> int | NDArray[np.int64]: ...
    def index(self, *groups: CardsLike) -> int | NDArray[np.int64]:
        """Finds the class of one deal, or of many.

        Args:
            *groups: The cards of each group, or rows of them. Their leading axes broadcast.

        Returns:
            An int for one deal, and otherwise an int64 array with the shape of the leading axes.

        Raises:
            CardError: A card is bad or repeated, or the groups are not of this indexer's sizes.

        Example:
            >>> indexer = df.Indexer(2, 3)
            >>> indexer.index("As Ks", "7s 8h 9h") == indexer.index("Kc Ac", "9d 8d 7c")
            True
        """
        named, shape = self._read(groups)
        indexes = np.empty(shape, np.int64)
        run_rows(self._classes.indexes, shape, named, indexes, BLOCK)
        return indexes if shape else int(indexes)

    def canonical(
        self, *groups: CardsLike
    ) -> tuple[tuple[NDArray[np.uint8], ...], NDArray[np.uint8]]:
        """Renames the suits of a deal as its class does.

        Args:
            *groups: The cards of each group, or rows of them. Their leading axes broadcast.

        Returns:
            The class's own deal, as one uint8 array of sorted cards for each group, and `perm`, of
            shape (..., 4), with `perm[old_suit] = new_suit`. Use it to translate a discard.

        Raises:
            CardError: A card is bad or repeated, or the groups are not of this indexer's sizes.

        Example:
            >>> (hole, flop), perm = df.Indexer(5, 3).canonical("As Ks Qd Jd 2c", "7h 8h 9s")
            >>> df.format_cards(hole), df.format_cards(flop), perm.tolist()
            ('2h Jd Qd Kc Ac', '7s 8s 9c', [2, 1, 3, 0])
        """
        named, shape = self._read(groups)
        perm = np.empty((*shape, 4), np.uint8)
        run_rows(self._classes.permutations, shape, named, perm, BLOCK)

        def renamed(group: NDArray[Any]) -> NDArray[np.uint8]:
            cards = np.broadcast_to(group, (*shape, group.shape[-1])).astype(np.uint8)
            return np.sort(cards - cards % 4 + np.take_along_axis(perm, cards % 4, -1))

        return tuple(map(renamed, named.values())), perm

    def cards(self, index: ArrayLike) -> tuple[NDArray[np.uint8], ...]:
        """Finds the deal that stands for a class: the inverse of `index`.

        Args:
            index: An integer from 0 to `size` - 1, or an array of them.

        Returns:
            One uint8 array of sorted cards for each group, with the leading axes of `index`.

        Raises:
            DramahaError: An index is out of range.
            TypeError: An index is not an integer.

        Example:
            >>> indexer = df.Indexer(5, 3)
            >>> indexer.index(*indexer.cards(12345))
            12345
        """
        indexes = index_array(index, self.size, "class index")
        cards = np.empty((*indexes.shape, sum(self._groups)), np.uint8)
        run_indexes(self._classes.cards_at, indexes, cards)
        return tuple(np.split(cards, list(itertools.accumulate(self._groups[:-1])), axis=-1))

    @overload
    def multiplicity(self, index: int | np.integer[Any]) -> int: ...
    @overload
    def multiplicity(
        self, index: Sequence[int] | NDArray[np.integer[Any]]
    ) -> NDArray[np.int64]: ...
    @overload
    def multiplicity(self, index: ArrayLike) -> int | NDArray[np.int64]: ...
    def multiplicity(self, index: ArrayLike) -> int | NDArray[np.int64]:
        """Counts the deals that a class stands for.

        Args:
            index: An integer from 0 to `size` - 1, or an array of them.

        Returns:
            A count from 1 to 24: an int for one index, and otherwise an int64 array.

        Raises:
            DramahaError: An index is out of range.
            TypeError: An index is not an integer.

        Example:
            >>> indexer = df.Indexer(2)
            >>> indexer.multiplicity(indexer.index(["As Ks", "As Ah", "As Kh"]))
            array([ 4,  6, 12])
        """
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
