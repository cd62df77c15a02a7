"""The default policy's decisions for rows of hands, each on a board of its own."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._native.strengths import Question
from .._rows import card_rows, dense_bytes, leading_shape
from ..cards import CardsLike, unmasked
from ..errors import GameError
from ..games import Game, GameLike, as_game
from ..ranks import BOARD_SIZES
from .prepared_boards import board_classes, cards_seen_at, judge_rows, read_draws_left


def default_discards(
    hole: CardsLike, board: CardsLike, game: GameLike, draws_left: int | None = None
) -> Any:
    """The masks that `draw_policy(game, board)` throws, without making a policy for each board.

    Args:
        hole: Five cards in any order, or rows of them with shape (..., 5).
        board: The three to five cards that the player has seen, the flop first, or rows of them.
        game: A name, `Game` or `Ranking`.
        draws_left: How many draws remain, counting this one. Required with three draws.

    Returns:
        An int for one hand, and otherwise a uint8 array. Bit `i` throws the `i`-th lowest card. Of
        masks that tie, this is the lowest, as in `Policy.discards`.

    Raises:
        CardError: A row has a bad or repeated card, or the wrong number of cards.
        GameError: The game is unknown, or `draws_left` is missing or does not fit it.

    Example:
        >>> df.solver.default_discards("2s 5s 9d Jh Kc", ["As 8s 7s", "Ks Kd 7c"], "high")
        array([28,  7], dtype=uint8)
    """
    holes = card_rows(hole, "the hole", (5,))
    return _decide("masks", np.uint8, holes, board, as_game(game), draws_left)


def default_keeps(
    kept: CardsLike,
    discard: ArrayLike,
    open_card: ArrayLike,
    board: CardsLike,
    game: GameLike,
    draws_left: int | None = None,
) -> Any:
    """Whether `draw_policy(game, board)` keeps an open card.

    Args:
        kept: The four cards that the player kept, or rows of them with shape (..., 4).
        discard: The number of the card that they threw, or an array with one for each row.
        open_card: The card that they are offered, likewise.
        board: The three to five cards that the player has seen, the flop first, or rows of them.
        game: A name, `Game` or `Ranking`, with the open card.
        draws_left: How many draws remain, counting this one. Required with three draws.

    Returns:
        A bool for one hand, and otherwise an array of them.

    Raises:
        CardError: A row has a bad or repeated card, or the wrong number of cards.
        GameError: The game has no open card, or `draws_left` is missing or does not fit it.
        TypeError: `discard` or `open_card` is not made of card numbers.

    Example:
        >>> king, nine, deuce = df.parse_cards("Kh 9d 2d")
        >>> df.solver.default_keeps("9s 9h 4d 4c", king, [nine, deuce], "Qh Jh 3c", "sviten")
        array([ True, False])
    """
    game = as_game(game)
    if not game._is_face_up():
        raise GameError(f"{game} has no open card")
    parts = [
        card_rows(kept, "the kept cards", (4,)),
        _card_numbers(discard, "discard"),
        _card_numbers(open_card, "open_card"),
    ]
    shape = leading_shape(*(part.shape[:-1] for part in parts))
    holes = np.concatenate(
        [dense_bytes(np.broadcast_to(part, (*shape, part.shape[-1]))) for part in parts], axis=-1
    )
    return _decide("keeps", bool, holes, board, game, draws_left)


def _card_numbers(numbers: ArrayLike, name: str) -> NDArray[Any]:
    array = unmasked(numbers, name)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be card numbers (see parse_cards), not {array.dtype}")
    return array[..., None]


def _decide(
    question: Question,
    dtype: DTypeLike,
    holes: NDArray[Any],
    board: CardsLike,
    game: Game,
    draws_left: int | None,
) -> Any:
    draws_left = read_draws_left(draws_left, game)
    boards = card_rows(board, "the board", BOARD_SIZES)
    shape = leading_shape(holes.shape[:-1], boards.shape[:-1])
    seen = cards_seen_at(game.draws - draws_left)
    if boards.shape[-1] > seen:
        board_classes(game, holes, boards, shape)  # checks the cards that play no part
    decisions = np.empty(shape, dtype)
    judge_rows(question, game, draws_left, holes, boards[..., :seen], shape, decisions)
    return decisions if shape else decisions.item()
