"""Boards prepared for the draw, and which of them are kept."""

import functools
import itertools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._native.strengths import Bytes, NativeBoard, StrengthGame
from .._rows import dense_bytes, run_rows
from ..cards import Cards, card_set
from ..errors import GameError, whole_number
from ..games import Game
from ..rankings import Ranking

# A compact flop takes about as long over this many rows as preparing the whole board again.
ROWS_WORTH_A_WHOLE_BOARD = 4000
ROWS_A_CALL = 1 << 16  # few enough to let Ctrl-C through


# C's write-once tables are read without the GIL, so they are outside the cache. Those of a house
# ranking last as long as it does, and the others as long as the process.
_BUILT_IN: dict[Any, StrengthGame] = {}
_BY_HOUSE_RANKING: weakref.WeakKeyDictionary[Ranking, dict[Any, StrengthGame]]
_BY_HOUSE_RANKING = weakref.WeakKeyDictionary()


def strength_game(game: Game) -> StrengthGame:
    if isinstance(game.ranking, Ranking):
        known, ranking = _BY_HOUSE_RANKING.setdefault(game.ranking, {}), 0
    else:
        known, ranking = _BUILT_IN, game._address
    draw = game.max_draw, game.draws, game.open_card
    key = ranking, draw
    return known.get(key) or known.setdefault(key, StrengthGame(game._native, *draw))


def prepared_board(game: Game, board: Sequence[int], draws_left: int) -> NativeBoard:
    """Every hand's strengths on one board. `draws_left` counts the coming draw."""
    return _whole_board(game, card_set(board), draws_left)


@cached
def _whole_board(game: Game, board: int, draws_left: int) -> NativeBoard:
    if draws_left == 1:
        return NativeBoard.for_last_draw(strength_game(game), board)
    return _whole_board(game, board, draws_left - 1).for_earlier_draw()


def _board_for_rows(game: Game, board: int, draws_left: int, rows: int) -> NativeBoard:
    """The whole board if it is at hand or worth preparing, and otherwise a compact flop."""
    if board.bit_count() != 3 or draws_left > 1:
        return _whole_board(game, board, draws_left)
    compact = NativeBoard.compact_flop(strength_game(game), board)
    if compact and rows < ROWS_WORTH_A_WHOLE_BOARD and not _whole_board.at_hand(game, board, 1):
        return compact
    whole = _whole_board(game, board, 1)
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
    """Checks every row's cards, and gives the canonical board of its suit class, as a set."""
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
