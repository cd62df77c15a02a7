"""Checks a caller's table of what every hand throws: one mask each, or a chance for each mask."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native.draws import MASKS, Choices, MaskRows, check_chances, choices_of
from ..cards import Cards, unmasked
from ..errors import GameError
from ..games import Game
from ..rankings import HANDS
from .hands import hand_at

BLOCK = 1 << 13  # rows, which are copied and then checked while still in the cache


def read_masks(masks: ArrayLike, game: Game) -> Choices:
    """The choices, with one row for all draws or a row for each."""
    array = unmasked(masks, "masks")
    if array.dtype.kind not in "iu":
        raise TypeError(f"masks must be integers, not {array.dtype}")
    array = np.ascontiguousarray(_by_draw(array, "masks", (HANDS,), game))
    illegal = (array < 0) | (array >= MASKS) | (np.bitwise_count(array) > game.max_draw)
    if illegal.any():
        draw, hand = np.argwhere(illegal)[0]
        raise GameError(
            f"mask {array[draw, hand]} for {_named(hand)} is illegal: "
            f"a mask is from 0 to 31, and this game draws at most {game.max_draw} cards"
        )
    return choices_of(array)


def read_chances(chances: ArrayLike, game: Game) -> tuple[Choices, MaskRows]:
    """The choices and a copy of the chances, with one table for all draws or a table for each."""
    array = unmasked(chances, "chances")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"chances must be numbers, not {array.dtype}")
    array = _by_draw(array, "chances", (HANDS, MASKS), game)
    choices, copy = np.empty(array.shape[:-1], np.uint32), np.empty(array.shape, np.float32)
    for draw in range(len(array)):
        for start in range(0, HANDS, BLOCK):
            block = draw, slice(start, start + BLOCK)
            with np.errstate(over="ignore", under="ignore"):  # a huge number fails the check
                copy[block] = array[block]
            if (row := check_chances(copy[block], game.max_draw, choices[block])) is not None:
                where = f" at draw {draw}" if len(array) > 1 else ""
                fault = _fault_in(array[draw, start + row].astype(np.float64), game)
                raise GameError(f"the chances for {_named(start + row)}{where} {fault}")
    return choices, copy


def _by_draw(array: NDArray[Any], name: str, shape: tuple[int, ...], game: Game) -> NDArray[Any]:
    if array.shape == shape:
        return array[None]
    if array.shape != (game.draws, *shape):
        allowed = str(shape) if game.draws == 1 else f"{(game.draws, *shape)} or {shape}"
        raise GameError(f"{name} must have shape {allowed}, not {array.shape}")
    return array


def _named(hand: int) -> str:
    return f"hand {hand} ({Cards(hand_at(hand))})"


def _fault_in(row: NDArray[np.float64], game: Game) -> str:
    for mask, chance in enumerate(row.tolist()):
        if chance != 0 and mask.bit_count() > game.max_draw:
            return (
                f"give {chance:g} to mask {mask}, but this game draws at most {game.max_draw} "
                "cards: use 0 past the cap"
            )
        if not 0 <= chance < np.inf:
            return f"give {chance:g} to mask {mask}, and a chance is from 0 to 1"
    return (
        f"add up to {sum(row.tolist()):g}, not 1. Divide each row by its sum, and let any hand "
        "that cannot be dealt stand pat, with mask 0"
    )
