"""What the solver kernels share: all hands, the live ones, and checked weights."""

import functools
from math import comb
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import lib, new_structs, pointer
from ..cards import (
    DECK,
    FULL_DECK,
    Cards,
    CardsLike,
    card_set,
    check_distinct,
    read_cards,
    unmasked,
)
from ..errors import CardError, RangeError
from ..rankings import HANDS
from ..ranks import ANY_STREET

Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=np.generic)

MAX_MAGNITUDE = 1e150  # so that no sum or product of two overflows
TOPS = range(DECK - 1, 3, -1)  # a hand's highest card. The largest chunks go first


def frozen(array: NDArray[Item]) -> NDArray[Item]:
    array.flags.writeable = False
    return array


@functools.cache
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


@functools.cache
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


def read_table(board: CardsLike, dead: CardsLike, needed: int) -> tuple[Cards, int]:
    """The board, and the set of cards that are neither on it nor dead."""
    table, gone = read_cards(board, "the board", ANY_STREET), read_cards(dead, "the dead cards")
    check_distinct({"the board": table, "the dead cards": gone})
    live = FULL_DECK & ~card_set(table + gone)
    if live.bit_count() < needed:
        raise CardError(f"only {live.bit_count()} cards are left, and this needs {needed}")
    return table, live


def read_numbers(
    numbers: ArrayLike,
    name: str,
    count: int = HANDS,
    signed: bool = False,
    most: float = MAX_MAGNITUDE,
) -> Floats:
    """One finite number for each hand, as dense doubles."""
    array: NDArray[Any] = unmasked(numbers, name)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    if array.shape != (count,):
        raise RangeError(
            f"{name} must have one entry for each of {count:,} hands, not shape {array.shape}"
        )
    array = np.require(array, np.float64, ["C", "A"])
    lowest = -most if signed else 0
    if count and not (array.min() >= lowest and array.max() <= most):
        first = int(np.argmin((array >= lowest) & (array <= most)))
        kind = "finite" if signed else "finite and not negative"
        raise RangeError(
            f"{name} must be {kind}, up to {most:g}, on blocked hands too, "
            f"but entry {first} is {array[first]}"
        )
    return array


def print_tickets(hands: NDArray[np.uint64], weights: Floats) -> Any:
    """A table for sampling card sets by positive weights: csrc/lottery.h."""
    scaled = weights / weights.max()
    scaled /= scaled.mean()
    tickets = new_structs("dramaha_ticket", len(hands))
    lib.dramaha_print_tickets(pointer(hands), pointer(scaled), len(hands), tickets)
    return tickets
