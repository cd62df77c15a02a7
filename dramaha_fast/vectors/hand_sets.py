"""Lists of all hands, in hand-index order, and parts of them."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from .._arrays import frozen
from .._cache import cached
from ..cards import DECK, Cards

TOPS = range(DECK - 1, 3, -1)  # a hand's highest card. The largest chunks go first


@cached
def sorted_hands() -> NDArray[np.uint8]:
    hands = np.arange(DECK, dtype=np.uint8)[:, None]
    for size in range(2, 6):
        smaller, hands = hands, np.empty((comb(DECK, size), size), np.uint8)
        for top in range(size - 1, DECK):
            with_top = hands[comb(top, size) : comb(top + 1, size)]
            # As one item a row, the copy is several times quicker.
            lower = with_top[:, :-1].view(f"V{size - 1}")
            lower[:] = smaller[: len(with_top)].view(lower.dtype)
            with_top[:, -1] = top
    return frozen(hands)


def sets_of(deck: Cards, size: int) -> NDArray[np.uint64]:
    """Every `size` cards of a sorted deck, as card sets in index order."""
    sets = np.zeros(1, np.uint64)
    for count in range(1, size + 1):
        parts = [
            sets[: comb(place, count - 1)] | np.uint64(1 << card) for place, card in enumerate(deck)
        ]
        sets = np.concatenate(parts)
    return sets


@cached
def hand_sets() -> NDArray[np.uint64]:
    return frozen(sets_of(Cards(range(DECK)), 5))


def live_hands(live: int) -> NDArray[np.bool_]:
    """A hand vector: is the hand made of `live` cards?"""
    mask = np.ones(1, bool)
    for size in range(1, 6):
        parts = [mask[: comb(card, size - 1)] & bool(live >> card & 1) for card in range(DECK)]
        mask = np.concatenate(parts)
    return mask


def hands_with_top(top: int) -> slice:
    return slice(comb(top, 5), comb(top + 1, 5))
