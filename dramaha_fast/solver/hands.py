"""Hand indexes, and hand vectors of ranks."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import expect_success, lib, pointer
from .._native.indexes import hand_indexes, hands_at
from .._rows import card_rows, is_dense, output, run_rows
from ..cards import CardsLike, read_cards
from ..games import GameLike
from ..rankings import HANDS
from ..ranks import BOARD_SIZES, draw_rank
from ._indexes import index_array, run_indexes
from .hand_sets import sorted_hands


def all_hands() -> NDArray[np.uint8]:
    """Every hand, sorted, in hand-index order: a new array of shape (2598960, 5)."""
    return sorted_hands().copy()


def hand_index(hole: CardsLike) -> Any:
    """The hand's place in `all_hands()`: an int for one hand, an int32 array for (..., 5)."""
    holes = card_rows(hole, "the hole", (5,))
    indexes = np.empty(holes.shape[:-1], np.int32)
    run_rows(hand_indexes, indexes.shape, {"the hole": holes}, indexes)
    return indexes if indexes.ndim else int(indexes)


def hand_at(index: ArrayLike) -> NDArray[np.uint8]:
    """The sorted cards of each hand index, with shape (..., 5)."""
    indexes = index_array(index, HANDS, "hand index")
    holes = np.empty((*indexes.shape, 5), np.uint8)
    run_indexes(hands_at, indexes, holes)
    return holes


def draw_table(game: GameLike) -> NDArray[np.uint16]:
    """Every hand's rank in the draw half, as a hand vector."""
    ranks: NDArray[np.uint16] = draw_rank(sorted_hands(), game)
    return ranks


def omaha_table(board: CardsLike, out: NDArray[np.uint16] | None = None) -> NDArray[np.uint16]:
    """Every hand's Omaha rank on one board, as a hand vector. A hand with a board card has 0."""
    cards = read_cards(board, "the board", BOARD_SIZES)
    ranks = output(out, (HANDS,), np.uint16)
    dense = ranks if is_dense(ranks) else np.empty(HANDS, np.uint16)
    expect_success(lib.dramaha_omaha_table(cards, len(cards), pointer(dense)))
    if dense is not ranks:
        ranks[:] = dense
    return ranks
