"""Hand ranks for both halves, for one hand or for millions."""

import inspect
import math
import sys
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._native import ranks as kernels
from ._rows import card_rows, leading_shape, output, run_rows
from .cards import CardsLike, OneRow, Rows, read_cards
from .games import Game, GameLike, as_game

Ranks: TypeAlias = NDArray[np.uint16]

BOARD_SIZES = (3, 4, 5)
ANY_STREET = (0, *BOARD_SIZES)

# For the one-hand path in C, which reads it without a lock: entries are only ever added.
_rankings_by_name: dict[str, int] = {}


@overload
def omaha_rank(hole: Rows, board: CardsLike, out: None = None) -> Ranks: ...
@overload
def omaha_rank(hole: CardsLike, board: Rows, out: None = None) -> Ranks: ...
@overload
def omaha_rank(hole: OneRow, board: OneRow, out: None = None) -> int: ...
@overload
def omaha_rank(hole: CardsLike, board: CardsLike, out: Ranks) -> Ranks: ...
@overload
def omaha_rank(hole: CardsLike, board: CardsLike, out: Ranks | None = None) -> int | Ranks: ...
def omaha_rank(hole: CardsLike, board: CardsLike, out: Ranks | None = None) -> int | Ranks:
    """Ranks the best high hand made of exactly two hole cards and three board cards.

    Args:
        hole: Five cards, or rows of them with shape (..., 5).
        board: Three, four or five cards, or rows of them. The leading axes of `hole` and `board`
            broadcast, so one board can serve many hands.
        out: A uint16 array of the result's shape, to fill and return.

    Returns:
        A rank from 1 to 7,462, where higher wins: an int for one hand, and otherwise a uint16
        array with the shape of the leading axes.

    Raises:
        CardError: A row has a bad or repeated card, or the wrong number of cards.
        DramahaError: `out` has the wrong shape, is read-only or overlaps the cards.
        TypeError: The cards are not integers or text, or `out` is not a uint16 array.

    Example:
        >>> df.omaha_rank("As Ks 7c 5d 2h", "Qs Js Ts")
        7462
        >>> df.omaha_rank(["Ah Th Ts Kh 8d", "7c 5d 4h 3s 2c"], "As Kd Qc Jh 9s")
        array([5863, 1247], dtype=uint16)
    """
    holes, boards = card_rows(hole, "the hole", (5,)), card_rows(board, "the board", BOARD_SIZES)
    shape, size = leading_shape(holes.shape[:-1], boards.shape[:-1]), boards.shape[-1]
    ranks = output(out, shape, np.uint16, holes, boards)
    if math.prod(boards.shape[:-1]) == 1:
        common = read_cards(boards.reshape(-1), "the board")
        run_rows(
            kernels.omaha_ranks_on(common),
            shape,
            {"the hole": holes},
            ranks,
            common={"the board": common},
        )
    else:
        run_rows(kernels.omaha_ranks(size), shape, {"the hole": holes, "the board": boards}, ranks)
    return ranks if shape or out is not None else int(ranks)


@overload
def draw_rank(hole: Rows, game: GameLike, out: None = None) -> Ranks: ...
@overload
def draw_rank(hole: OneRow, game: GameLike, out: None = None) -> int: ...
@overload
def draw_rank(hole: CardsLike, game: GameLike, out: Ranks) -> Ranks: ...
@overload
def draw_rank(hole: CardsLike, game: GameLike, out: Ranks | None = None) -> int | Ranks: ...
def draw_rank(hole: CardsLike, game: GameLike, out: Ranks | None = None) -> int | Ranks:
    """Ranks the five hole cards for the game's draw half.

    Args:
        hole: Five cards, or rows of them with shape (..., 5).
        game: A name such as "2-7", a `Game` or a `Ranking`.
        out: A uint16 array of the result's shape, to fill and return.

    Returns:
        A rank from 1 up, where higher wins even in lowball, or 0 for a bust in 21: an int for one
        hand, and otherwise a uint16 array with the shape of the leading axes.

    Raises:
        CardError: A row has a bad or repeated card, or does not have five cards.
        GameError: The game is unknown.
        DramahaError: `out` has the wrong shape, is read-only or overlaps the cards.
        TypeError: The cards are not integers or text, or `out` is not a uint16 array.

    Example:
        >>> df.draw_rank("7c 5d 4h 3s 2c", "2-7")
        7462
        >>> df.draw_rank(["As Ks Qs Js Ts", "7c 5d 4h 3s 2c"], "high")
        array([7462,    1], dtype=uint16)
    """
    known = as_game(game)
    if type(game) is str and len(_rankings_by_name) < 256:
        _rankings_by_name.setdefault(game, known._address)
    holes = card_rows(hole, "the hole", (5,))
    shape = holes.shape[:-1]
    ranks = output(out, shape, np.uint16, holes)
    run_rows(kernels.draw_ranks(known._native), shape, {"the hole": holes}, ranks)
    return ranks if shape or out is not None else int(ranks)


def _with_one_hand_paths(*functions: Any) -> Any:
    """Wraps the two functions above in the built-ins of csrc/python/builtins.c."""
    docs = [
        f"{f.__name__}(hole, {f.__code__.co_varnames[1]}, out=None)\n--\n\n{inspect.getdoc(f)}"
        for f in functions
    ]
    return kernels.load_builtins().wrap(
        *functions, *docs, Game, sys.intern("_address"), _rankings_by_name
    )


if not TYPE_CHECKING:
    omaha_rank, draw_rank = _with_one_hand_paths(omaha_rank, draw_rank)
