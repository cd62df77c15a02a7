"""Hand indexes, and hand vectors of ranks."""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native.indexes import fill_omaha_table, hand_indexes, hands_at
from .._rows import card_rows, is_dense, output, run_rows
from ..cards import CardsLike, OneRow, Rows, read_cards
from ..games import GameLike
from ..rankings import HANDS
from ..ranks import BOARD_SIZES, draw_rank
from ._indexes import index_array, run_indexes
from .hand_sets import sorted_hands


def all_hands() -> NDArray[np.uint8]:
    """Lists every five-card hand, in hand-index order.

    A *hand vector* is any array with one entry for each of these 2,598,960 hands, in this order.

    Returns:
        A new uint8 array of shape (2598960, 5), each row sorted with its lowest card first.

    Example:
        >>> df.format_cards(df.all_hands()[[0, 1, -1]])
        ['2c 2d 2h 2s 3c', '2c 2d 2h 2s 3d', 'Ks Ac Ad Ah As']
    """
    return sorted_hands().copy()


@overload
def hand_index(hole: Rows) -> NDArray[np.int32]: ...
@overload
def hand_index(hole: OneRow) -> int: ...
@overload
def hand_index(hole: CardsLike) -> int | NDArray[np.int32]: ...
def hand_index(hole: CardsLike) -> int | NDArray[np.int32]:
    """Finds a hand's place in `all_hands()`, and so in every hand vector.

    Args:
        hole: Five cards in any order, or rows of them with shape (..., 5).

    Returns:
        An index from 0 to 2,598,959: an int for one hand, and otherwise an int32 array with the
        shape of the leading axes.

    Raises:
        CardError: A row has a bad or repeated card, or does not have five cards.
        TypeError: The cards are not integers or text.

    Example:
        >>> df.hand_index("3d 2c 2d 2h 2s")
        1
    """
    indexes = hand_indexes_of(hole)
    return indexes if indexes.ndim else int(indexes)


def hand_indexes_of(hole: CardsLike) -> NDArray[np.int32]:
    """`hand_index`, as an array even for one hand."""
    holes = card_rows(hole, "the hole", (5,))
    indexes = np.empty(holes.shape[:-1], np.int32)
    run_rows(hand_indexes, indexes.shape, {"the hole": holes}, indexes)
    return indexes


def hand_at(index: ArrayLike) -> NDArray[np.uint8]:
    """Finds the hand at an index: the inverse of `hand_index`.

    Args:
        index: An integer from 0 to 2,598,959, or an array of them.

    Returns:
        A uint8 array of shape (..., 5), each hand sorted with its lowest card first.

    Raises:
        DramahaError: An index is out of range.
        TypeError: An index is not an integer.

    Example:
        >>> df.format_cards(df.hand_at(1))
        '2c 2d 2h 2s 3d'
    """
    indexes = index_array(index, HANDS, "hand index")
    holes = np.empty((*indexes.shape, 5), np.uint8)
    run_indexes(hands_at, indexes, holes)
    return holes


def draw_table(game: GameLike) -> NDArray[np.uint16]:
    """Ranks every hand for the game's draw half.

    Args:
        game: A name such as "2-7", a `Game` or a `Ranking`.

    Returns:
        A new uint16 hand vector of what `draw_rank` gives.

    Raises:
        GameError: The game is unknown.

    Example:
        >>> print(df.draw_table("2-7")[df.hand_index("7c 5d 4h 3s 2c")])
        7462
    """
    return draw_rank(sorted_hands(), game)


def omaha_table(board: CardsLike, out: NDArray[np.uint16] | None = None) -> NDArray[np.uint16]:
    """Ranks every hand for the Omaha half, on one board.

    Args:
        board: Three, four or five cards.
        out: A uint16 array of shape (2598960,), to fill and return.

    Returns:
        A uint16 hand vector of what `omaha_rank` gives, with 0 for a hand that holds a board card.

    Raises:
        CardError: The board has a bad or repeated card, or the wrong number of cards.
        DramahaError: `out` has the wrong shape or is read-only.
        TypeError: `out` is not a uint16 array.

    Example:
        >>> ranks = df.omaha_table("Qs Js Ts")
        >>> print(ranks[df.hand_index("As Ks 7c 5d 2h")], np.count_nonzero(ranks))
        7462 1906884
    """
    cards = read_cards(board, "the board", BOARD_SIZES)
    ranks = output(out, (HANDS,), np.uint16)
    dense = ranks if is_dense(ranks) else np.empty(HANDS, np.uint16)
    fill_omaha_table(cards, dense)
    if dense is not ranks:
        ranks[:] = dense
    return ranks
