"""Weighted lists of hands, and their set operations at a cost that follows their lengths."""

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, frozen
from ..rankings import HANDS

_LONG_LIST = HANDS // 16  # from here a hand vector is quicker than searching or sorting


class HandList(NamedTuple):
    """Rising hand indexes, each with a positive weight. Neither array is ever changed.

    Pickled ranges name this class by its module, so it must stay here.
    """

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

    def packed(self) -> tuple[NDArray[Any], Floats]:
        """For pickles: a long list has one bit for each hand, and equal weights appear once."""
        indexes: NDArray[Any] = self.indexes
        if indexes.nbytes > HANDS // 8:
            listed = np.zeros(HANDS, bool)
            listed[indexes] = True
            indexes = np.packbits(listed)
        first = self.weights[:1]
        return indexes, first.copy() if (self.weights == first).all() else self.weights

    @classmethod
    def unpacked(cls, indexes: NDArray[Any], weights: Floats) -> "HandList":
        if indexes.dtype == np.uint8:
            indexes = np.flatnonzero(np.unpackbits(indexes)).astype(np.int32)
        return cls(indexes, np.broadcast_to(weights, len(indexes)))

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


@functools.cache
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
            np.maximum.at(vector, *unmerged.pop())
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
