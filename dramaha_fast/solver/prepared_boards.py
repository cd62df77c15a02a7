"""Boards prepared for the draw, and which of them are kept."""

import functools
import itertools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native.strengths import Bytes, NativeBoard, StrengthGame
from .._rows import dense_bytes, run_rows
from ..cards import Cards, card_set, cards_in
from ..errors import GameError, whole_number
from ..games import Game

GAMES_KEPT = 16  # of 5 MB, and 190 KB for each class of flop that it has met
BOARDS_KEPT = 16  # of 13 MB, or 19 MB with the open card

# A compact flop takes about as long over this many rows as preparing the whole board again.
ROWS_WORTH_A_WHOLE_BOARD = 4000
ROWS_A_CALL = 1 << 16  # few enough to let Ctrl-C through


@functools.lru_cache(maxsize=GAMES_KEPT)
def strength_game(game: Game) -> StrengthGame:
    return StrengthGame(game._native, game.max_draw, game.draws, game.open_card)


class PreparedBoard:
    """Every hand's strengths on one board. `pointer` is valid while this object lives."""

    def __init__(self, game: Game, cards: Cards, draws_left: int) -> None:
        self.game, self.cards, self.draws_left = game, cards, draws_left
        if draws_left == 1:
            self.native = NativeBoard.for_last_draw(strength_game(game), card_set(cards))
        else:
            self.native = prepared_board(game, cards, draws_left - 1).native.for_earlier_draw()
        self.pointer = self.native.pointer

    def __reduce__(self) -> tuple[Any, ...]:
        return prepared_board, (self.game, self.cards, self.draws_left)


# Shows what is at hand without preparing it, which an lru_cache cannot do.
_in_memory: weakref.WeakValueDictionary[tuple[Game, int, int], PreparedBoard]
_in_memory = weakref.WeakValueDictionary()


def prepared_board(game: Game, board: Sequence[int], draws_left: int) -> PreparedBoard:
    """For checked arguments. `draws_left` counts the coming draw."""
    return _whole_board(game, card_set(board), draws_left)


@functools.lru_cache(maxsize=BOARDS_KEPT)
def _whole_board(game: Game, board: int, draws_left: int) -> PreparedBoard:
    key = game, board, draws_left
    _in_memory[key] = found = _in_memory.get(key) or PreparedBoard(
        game, cards_in(board), draws_left
    )
    return found


def _board_for_rows(game: Game, board: int, draws_left: int, rows: int) -> NativeBoard:
    """The whole board if it is at hand or worth preparing, and otherwise a compact flop."""
    if board.bit_count() != 3 or draws_left > 1:
        return _whole_board(game, board, draws_left).native
    compact = NativeBoard.compact_flop(strength_game(game), board)
    if compact and rows < ROWS_WORTH_A_WHOLE_BOARD and (game, board, 1) not in _in_memory:
        return compact
    whole = _whole_board(game, board, 1).native
    if not compact:
        whole.keep_compact()
    return whole


def cards_seen_at(draw: int) -> int:
    """How much of the board the default player goes by, at the draw numbered from 0."""
    return 3 + draw


def boards_by_draw(game: Game, board: Sequence[int]) -> list[Cards]:
    """The cards that each draw is decided on, as far as they are given."""
    return [Cards(board[: cards_seen_at(draw)]) for draw in range(game.draws)]


def read_draws_left(draws_left: int | None, game: Game) -> int:
    if draws_left is not None:
        return whole_number(draws_left, "draws_left in this game", 1, game.draws, GameError)
    if game.draws > 1:
        raise GameError(
            "this game has three draws, so pass draws_left: 3 at the first draw, and 1 at the last"
        )
    return 1


def board_classes(
    game: Game, holes: NDArray[Any], boards: NDArray[Any], shape: tuple[int, ...]
) -> NDArray[np.uint64]:
    """Checks every row's cards, and gives the suit twin that stands for its board, as a set."""
    classes = np.empty(shape, np.uint64)
    kernel = functools.partial(strength_game(game).board_classes, holes.shape[-1], boards.shape[-1])
    run_rows(kernel, shape, {"the hole": holes, "the board": boards}, classes)
    return classes


def judge_rows(
    judge: Callable[[NativeBoard, Bytes, Bytes, NDArray[np.int64], NDArray[Any]], None],
    game: Game,
    draws_left: int,
    holes: NDArray[Any],
    boards: NDArray[Any],
    shape: tuple[int, ...],
    out: NDArray[Any],
) -> None:
    """Fills `out` one class of board at a time, so that each is prepared at most once."""
    classes = board_classes(game, holes, boards, shape).reshape(-1)
    if not len(classes):
        return
    holes, boards = (
        dense_bytes(np.broadcast_to(cards, (*shape, cards.shape[-1]))) for cards in (holes, boards)
    )
    order = np.argsort(classes, kind="stable").astype(np.int64, copy=False)
    starts = [0, *(np.flatnonzero(np.diff(classes[order])) + 1).tolist(), len(order)]
    for start, end in itertools.pairwise(starts):
        board = _board_for_rows(game, int(classes[order[start]]), draws_left, end - start)
        for first in range(start, end, ROWS_A_CALL):
            judge(board, holes, boards, order[first : min(first + ROWS_A_CALL, end)], out)
