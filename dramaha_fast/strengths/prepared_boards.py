"""Boards prepared for the draw, and which of them are kept."""

import functools
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._cache import cached, has_paid_for
from .._native.strengths import DrawRows, Listed, NativeBoard, OmahaHalf, Question, StrengthGame
from .._rows import dense_bytes, run_rows
from ..cards import Cards, card_set
from ..errors import GameError, whole_number
from ..games import Game
from ..rankings import Ranking

# A flop with no prepared board takes about as long over this many rows as preparing one would.
ROWS_WORTH_A_WHOLE_BOARD = 2000
# A flop is busy in a call that has this many rows on it. Few busy flops can all stay in the cache.
BUSY_ROWS, FEW_FLOPS = 16, 64
FLOP_ROWS_A_CALL = 1 << 7  # each may be the first of its class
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


_omaha_half = cached(OmahaHalf)


@cached
def _whole_board(game: Game, board: int, draws_left: int) -> NativeBoard:
    if draws_left == 1:
        return NativeBoard.for_last_draw(strength_game(game), _omaha_half(board))
    return _whole_board(game, board, draws_left - 1).for_earlier_draw()


def _has_earned_a_board(game: Game, flop: int, rows: int) -> bool:
    """Whether it has one, or its rows since it last had one would have paid for it."""
    if _whole_board.at_hand(game, flop, 1):
        return True
    return has_paid_for((game, flop), rows, ROWS_WORTH_A_WHOLE_BOARD)


def _flops_to_prepare(game: Game, flops: NDArray[np.uint64], counts: Listed) -> NDArray[np.bool_]:
    chosen = counts >= ROWS_WORTH_A_WHOLE_BOARD
    busy = np.flatnonzero(~chosen & (counts >= BUSY_ROWS)).tolist()
    if len(busy) <= FEW_FLOPS:
        chosen[busy] = [_has_earned_a_board(game, int(flops[i]), int(counts[i])) for i in busy]
    return chosen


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
    question: Question,
    game: Game,
    draws_left: int,
    holes: NDArray[Any],
    boards: NDArray[Any],
    shape: tuple[int, ...],
    out: NDArray[Any],
    keeps_boards: bool = True,
) -> None:
    """Fills `out` one class of board at a time, so that each is prepared at most once."""
    classes = board_classes(game, holes, boards, shape).reshape(-1)
    if not len(classes):
        return
    holes, boards = (
        dense_bytes(np.broadcast_to(cards, (*shape, cards.shape[-1]))) for cards in (holes, boards)
    )
    rows = DrawRows(holes, boards, question, out.reshape(-1))
    order = np.argsort(classes, kind="stable").astype(np.int64, copy=False)
    classes = classes[order]
    edges = np.concatenate([[0], np.flatnonzero(classes[1:] != classes[:-1]) + 1, [len(order)]])
    starts, counts = edges[:-1], edges[1:] - edges[:-1]
    if boards.shape[-1] == 3 and draws_left == 1:
        is_prepared = _flops_to_prepare(game, classes[starts], counts)
        for listed in _pieces(order[np.repeat(~is_prepared, counts)], FLOP_ROWS_A_CALL):
            strength_game(game).judge_on_flops(rows, listed)
        starts, counts = starts[is_prepared], counts[is_prepared]
    for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
        key = game, int(classes[start]), draws_left
        if keeps_boards or draws_left > 1 or _whole_board.at_hand(*key):
            board = _whole_board(*key)
        else:
            board = NativeBoard.for_last_draw(strength_game(game), OmahaHalf(key[1]))
        for listed in _pieces(order[start : start + count], ROWS_A_CALL):
            board.judge(rows, listed)


def _pieces(listed: Listed, size: int) -> list[Listed]:
    return [listed[first : first + size] for first in range(0, len(listed), size)]
