"""Hands that a program lists, as text, card numbers or arrays."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import card_array, unmasked
from ..errors import CardError, RangeError, quoted
from ..vectors.hands import hand_index
from ..vectors.inputs import read_numbers
from ._hand_text import cards_of_hands, is_hand_text
from .hand_lists import HandList


def is_hand_vector(hands: Any) -> bool:
    """Is this one row of numbers, and not the five cards of one hand?"""
    if hasattr(hands, "__array__"):
        array = np.asarray(hands)
        return array.ndim <= 1 and array.dtype.kind in "biufc" and array.size not in (0, 5)
    if not isinstance(hands, list | tuple) or len(hands) in (0, 5):
        return False
    return isinstance(hands[0], int | float | np.number | np.bool_)


def listed_hands(hands: Iterable[Any], weights: ArrayLike | None) -> HandList:
    """The arguments are those of `Range.from_hands`."""
    if isinstance(hands, Mapping):
        if weights is not None:
            raise TypeError("give weights in the dict of hands or beside it, not both")
        return listed_hands(list(hands), list(hands.values()))
    if isinstance(hands, Set) and weights is not None:
        raise TypeError("a set of hands has no order to match weights by: give a list or a dict")
    indexes = np.asarray(hand_index(_card_rows(hands)), np.int32)
    if weights is None:
        ordered = np.sort(indexes, axis=None)  # np.unique would hash them, which is far slower
        return HandList.of(ordered[np.diff(ordered, prepend=-1) > 0])

    try:
        given = unmasked(weights, "weights")
    except ValueError as error:  # masked, or rows of different lengths
        raise RangeError(f"weights must be one plain number for each hand: {error}") from None
    if given.shape not in (indexes.shape, ()) and (given.size, indexes.size) != (1, 1):
        raise RangeError(
            f"weights must have one entry for each hand, in shape {indexes.shape}, "
            f"not {given.shape}"
        )
    indexes = indexes.ravel()
    values = read_numbers(np.broadcast_to(given.ravel(), indexes.shape), "weights", len(indexes))
    distinct, firsts, places = np.unique(indexes, return_index=True, return_inverse=True)
    for row in np.flatnonzero(values != values[firsts][places])[:1]:
        raise RangeError(
            f"rows {firsts[places[row]]} and {row} are the same hand with different weights"
        )
    values = values[firsts]
    return HandList(distinct[values > 0], values[values > 0])


def _card_rows(hands: Any) -> NDArray[Any]:
    if hasattr(hands, "__array__"):
        hands = unmasked(hands, "the hands")
        if hands.dtype.kind in "iu" and hands.size:
            return np.asarray(hands)
        hands = hands.tolist()
    if isinstance(hands, bytes | bytearray) or not isinstance(hands, Iterable):
        raise TypeError(
            f"expected a list of hands, not {quoted(hands)}. Range.read takes a file's path"
        )
    rows = hands if isinstance(hands, str) else list(hands)
    if rows != "" and all(map(is_hand_text, rows)):
        return cards_of_hands(rows)  # many times quicker than card_array
    try:
        return card_array(rows, "the hands")
    except CardError as error:
        raise CardError(
            f'{error}. A list holds whole hands, and patterns go in one text: Range("AA,KK")'
        ) from None
