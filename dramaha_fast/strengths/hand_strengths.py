"""How strong a hand is in each half, as it stands and after each discard."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import ArrayResult
from .._native.strengths import new_mask_strengths, new_strengths
from .._rows import card_rows, leading_shape, run_rows
from ..cards import CardsLike, read_cards
from ..games import GameLike, as_game
from ..ranks import ANY_STREET
from .prepared_boards import ROWS_A_CALL, judge_rows, read_draws_left, strength_game


@dataclass(frozen=True, eq=False)
class Strength(ArrayResult):
    """What `strength` returns: floats from 0 to 1 for one hand, and float32 arrays for more.

    Attributes:
        draw: The share of the draw half against the final hands that `draw_policy(game)` makes.
        omaha: The share of all live hands beaten on the river, ties counting half, as a mean over
            the cards to come.
        spread: The standard deviation of that share over the cards to come. 0 on a river.

    Example:
        >>> nuts = df.strength("As Ks 7c 5d 2h", "Qs Js Ts 3d 3h", "high")
        >>> nuts.omaha > 0.99, nuts.spread
        (True, 0.0)
    """

    draw: Any
    omaha: Any
    spread: Any


@dataclass(frozen=True, eq=False)
class DiscardStrengths(ArrayResult):
    """What `discard_strengths` returns: float32 arrays of shape (..., 32), by discard mask.

    Bit `i` of a mask throws the `i`-th lowest card. Masks past the game's cap have NaN.

    Attributes:
        draw: The mean `Strength.draw` of the hands that the discard leads to.
        omaha: Their mean `Strength.omaha`.

    Example:
        >>> found = df.discard_strengths("2c 3d 4h 7s Kc", "Qs Js 9d", "badugi")
        >>> found.draw.shape, int(np.isnan(found.omaha).sum())
        ((32,), 6)
    """

    draw: NDArray[np.float32]
    omaha: NDArray[np.float32]


def strength(hole: CardsLike, board: CardsLike, game: GameLike) -> Strength:
    """Measures a hand in both halves, on any street. There is no seed.

    From the flop on, every run-out is counted, and results are within 0.003 of their definitions.
    Before it they come from a fixed set of boards, and are out by 0.004 on average. A game's first
    use takes about half a second for each of its draws.

    Args:
        hole: Five cards, or rows of them with shape (..., 5).
        board: Three, four or five cards, or rows of them, or "" for none. The leading axes of
            `hole` and `board` broadcast.
        game: A name, `Game` or `Ranking`.

    Returns:
        A `Strength`, with floats for one hand and otherwise arrays in the leading axes' shape.

    Raises:
        CardError: A row has a bad or repeated card, or the wrong number of cards.
        GameError: The game is unknown.
        TypeError: The cards are not integers or text.

    Example:
        >>> found = df.strength("7c 5d 4h 3s 2c", "Ks Qs 9d", "2-7")
        >>> round(found.draw, 2), found.omaha < 0.2
        (1.0, True)
    """
    game = as_game(game)
    holes, boards = card_rows(hole, "the hole", (5,)), card_rows(board, "the board", ANY_STREET)
    shape = leading_shape(holes.shape[:-1], boards.shape[:-1])
    rows, fields = new_strengths(shape)
    if math.prod(boards.shape[:-1]) == 1:
        common = read_cards(boards.reshape(-1), "the board")
        kernel = functools.partial(strength_game(game).strengths_on, common)
        run_rows(kernel, shape, {"the hole": holes}, rows, ROWS_A_CALL, {"the board": common})
    else:
        kernel = functools.partial(strength_game(game).strengths, boards.shape[-1])
        run_rows(kernel, shape, {"the hole": holes, "the board": boards}, rows, ROWS_A_CALL)
    return Strength(**{name: field if shape else float(field) for name, field in fields.items()})


def discard_strengths(
    hole: CardsLike, board: CardsLike, game: GameLike, draws_left: int | None = None
) -> DiscardStrengths:
    """The mean strengths after each of a hand's 32 discards, over all its replacements.

    An open card is kept or refused, and any later draws are made on this same board, for the best
    sum of the two strengths. A board's first use takes some milliseconds, and a fifth of a
    second more for each later draw. Boards that differ only in their suits' names share that, and
    all games share the Omaha half's part.

    Args:
        hole: Five cards in any order, or rows of them with shape (..., 5).
        board: Three, four or five cards, or rows of them, or "" for none. The leading axes of
            `hole` and `board` broadcast.
        game: A name, `Game` or `Ranking`.
        draws_left: How many draws remain, counting this one. Required with three draws.

    Returns:
        A `DiscardStrengths`, with arrays of shape (..., 32). Bit `i` of a mask throws the `i`-th
        lowest card, so mask 0 stands pat.

    Raises:
        CardError: A row has a bad or repeated card, or the wrong number of cards.
        GameError: The game is unknown, or `draws_left` is missing or does not fit it.
        TypeError: The cards are not integers or text.

    Example:
        >>> found = df.discard_strengths("2c 3d 4h 7s Kc", "Qs Js 9d", "2-7")
        >>> f"{np.nanargmax(found.draw):05b}"  # the highest card goes
        '10000'
    """
    game = as_game(game)
    draws_left = read_draws_left(draws_left, game)
    holes, boards = card_rows(hole, "the hole", (5,)), card_rows(board, "the board", ANY_STREET)
    shape = leading_shape(holes.shape[:-1], boards.shape[:-1])
    rows, fields = new_mask_strengths(shape)
    judge_rows("strengths", game, draws_left, holes, boards, shape, rows)
    return DiscardStrengths(**fields)
