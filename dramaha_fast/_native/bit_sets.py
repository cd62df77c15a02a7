"""Arrays of bit sets, of cards, seats, actions or masks, spelled out along a new last axis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import lib, pointer


def list_hands(sets: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """Sets of at most five cards, as sorted rows that are padded with NO_CARD."""
    cards = np.empty((*sets.shape, 5), np.uint8)
    lib.dramaha_list_hands(pointer(np.ascontiguousarray(sets)), sets.size, pointer(cards))
    return cards


def members(sets: NDArray[Any], count: int) -> NDArray[np.bool]:
    """Whether each of the lowest `count` bits is set."""
    as_bytes = np.asarray(sets, sets.dtype.newbyteorder("<"), order="C")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little").view(np.bool)
