"""Weighted lists of hands, and their set operations at a cost that follows their lengths."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, frozen
from .._cache import cached, size_of
from .._lazy import lazy
from ..rankings import HANDS
from ..vectors.hand_sets import hand_sets

_LONG_LIST = HANDS // 16  # from here a hand vector is quicker than searching or sorting


@dataclass(frozen=True, eq=False)
class HandList:
    """Rising hand indexes, each with a positive weight. Neither array is ever changed."""

    indexes: NDArray[np.int32]
    weights: Floats

    @classmethod
    def of(cls, indexes: NDArray[np.int32]) -> "HandList":
        """These hands, each with a weight of 1."""
        return cls(indexes, np.broadcast_to(1.0, len(indexes)))

    @classmethod
    def from_vector(cls, weights: Floats) -> "HandList":
        listed = weights != 0
        if listed.all():
            return cls(every_hand().indexes, weights.copy())
        indexes = np.flatnonzero(listed)
        return cls(indexes.astype(np.int32), weights[indexes])

    def packed(self) -> tuple[NDArray[Any] | None, Floats]:
        """For pickles: a long list is a bit for each hand, and equal weights appear once."""
        indexes: NDArray[Any] | None = self.indexes
        if len(self.indexes) == HANDS:
            indexes = None
        elif self.indexes.nbytes > HANDS // 8:
            listed = np.zeros(HANDS, bool)
            listed[self.indexes] = True
            indexes = np.packbits(listed)
        return indexes, self.weights[:1].copy() if self.uneven_weights is None else self.weights

    @classmethod
    def unpacked(cls, indexes: NDArray[Any] | None, weights: Floats) -> "HandList":
        if indexes is None:
            indexes = every_hand().indexes
        elif indexes.dtype == np.uint8:
            indexes = np.flatnonzero(np.unpackbits(indexes)).astype(np.int32)
        return cls(indexes, np.broadcast_to(weights, len(indexes)))

    def __reduce__(self) -> tuple[Any, ...]:
        return HandList.unpacked, self.packed()

    @property
    def nbytes(self) -> int:
        return size_of([self.indexes, self.weights])

    @lazy
    def chances(self) -> Floats:
        """The hand vector, scaled so that the largest weight is 1."""
        chances = self.vector()
        chances /= chances.max()
        return frozen(chances)

    @lazy
    def sets(self) -> NDArray[np.uint64]:
        """The hands as card sets."""
        return hand_sets() if len(self.indexes) == HANDS else frozen(hand_sets()[self.indexes])

    @lazy
    def extreme_weights(self) -> tuple[float, float]:
        distinct = self.weights if self.weights.strides[0] else self.weights[:1]  # as `of` makes
        return (float(distinct.min()), float(distinct.max())) if len(distinct) else (0, 0)

    @property
    def uneven_weights(self) -> Floats | None:
        """None if they are all the same."""
        least, most = self.extreme_weights
        return None if least == most else self.weights

    def vector(self) -> Floats:
        weights = np.zeros(HANDS)
        weights[self.indexes] = self.weights
        return weights

    def scaled(self, factor: float) -> "HandList":
        weights = self.weights * factor
        return HandList(self.indexes[weights > 0], weights[weights > 0])

    def weights_of(self, indexes: NDArray[np.int32]) -> Floats:
        """This list's weight on each of some hands, or 0."""
        if not len(self.indexes):
            return np.zeros(len(indexes))
        if len(indexes) > _LONG_LIST:
            return self.vector()[indexes]
        places = np.minimum(np.searchsorted(self.indexes, indexes), len(self.indexes) - 1)
        return np.where(self.indexes[places] == indexes, self.weights[places], 0.0)


class StoredHandList:
    """Pickles from 0.1.0 make a HandList as they would a named tuple."""

    def __new__(cls, indexes: NDArray[np.int32], weights: Floats) -> Any:
        return HandList(indexes, weights)


@cached
def every_hand() -> HandList:
    return HandList.of(frozen(np.arange(HANDS, dtype=np.int32)))


def union(lists: Iterable[HandList]) -> HandList:
    """Takes the larger weight. It holds at most one hand vector, however many lists there are."""
    unmerged, size, vector = [HandList.of(np.empty(0, np.int32))], 0, None
    for hands in lists:
        unmerged.append(hands)
        size += len(hands.indexes)
        del hands  # nested lists are made while this one waits, so it should hold little
        if vector is None and size > _LONG_LIST and len(unmerged) > 2:
            vector = np.zeros(HANDS)
        while vector is not None and unmerged:
            last = unmerged.pop()
            np.maximum.at(vector, last.indexes, last.weights)
            del last
    if vector is not None:
        return HandList.from_vector(vector)
    if len(unmerged) <= 2:
        return unmerged[-1]
    indexes, places = np.unique(
        np.concatenate([hands.indexes for hands in unmerged]), return_inverse=True
    )
    weights = np.zeros(len(indexes))
    np.maximum.at(weights, places, np.concatenate([hands.weights for hands in unmerged]))
    return HandList(indexes, weights)


def intersection(first: HandList, second: HandList) -> HandList:
    """Takes the smaller weight."""
    short, long = sorted((first, second), key=lambda hands: len(hands.indexes))
    weights = np.minimum(short.weights, long.weights_of(short.indexes))
    return HandList(short.indexes[weights > 0], weights[weights > 0])


def difference(first: HandList, second: HandList) -> HandList:
    """Removes the second list's hands outright."""
    kept = second.weights_of(first.indexes) == 0
    return HandList(first.indexes[kept], first.weights[kept])
