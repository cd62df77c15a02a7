"""Checks what the solver kit's functions are given."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats, Item
from .._rows import is_dense
from ..cards import (
    FULL_DECK,
    Cards,
    CardsLike,
    card_set,
    check_distinct,
    read_cards,
    read_dead,
    unmasked,
)
from ..errors import CardError, RangeError
from ..rankings import HANDS
from ..ranks import ANY_STREET

MAX_MAGNITUDE = 1e150  # so that no sum or product of two overflows


def read_board(board: CardsLike, dead: CardsLike | None, needed: int) -> tuple[Cards, int]:
    """The board, and the set of cards that are neither on it nor dead."""
    shown, gone = read_cards(board, "the board", ANY_STREET), read_dead(dead)
    check_distinct({"the board": shown, "the dead cards": gone})
    live = FULL_DECK & ~card_set(shown + gone)
    if live.bit_count() < needed:
        raise CardError(f"only {live.bit_count()} cards are left, and this needs {needed}")
    return shown, live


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
        advice = ": df.Range makes weights from text" if array.dtype.kind == "U" else ""
        raise TypeError(f"{name} must be numbers, not {array.dtype}{advice}")
    if array.shape != (count,):
        raise RangeError(
            f"{name} must have one entry for each of {count:,} hands, not shape {array.shape}"
        )
    if array.dtype != np.float64 or not is_dense(array):
        array = array.astype(np.float64, order="C")
    lowest = -most if signed else 0
    if count and not (array.min() >= lowest and array.max() <= most):
        first = int(np.argmin((array >= lowest) & (array <= most)))
        kind = "finite" if signed else "finite and not negative"
        raise RangeError(
            f"{name} must be {kind}, up to {most:g}, on blocked hands too, "
            f"but entry {first} is {array[first]}"
        )
    return array


def row_for(rows: NDArray[Item], draw: int) -> NDArray[Item]:
    """A draw's part of an array whose leading axis has one row for all draws, or one for each."""
    row: NDArray[Item] = rows[draw if len(rows) > 1 else 0]
    return row
