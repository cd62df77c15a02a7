"""Strengths, games and indexers in compiled code."""

import numpy as np
import pytest
from support import some_game

import dramaha_fast as df

numba = pytest.importorskip("numba")

BOARD = df.parse_cards("8s Ks 4c 4d Js")
HOLES = df.deal(40, 5, dead=BOARD, seed=1)
INDEXER = df.Indexer(5, 3)


@numba.njit(parallel=True)
def measure(holes, board, game, draws_left):
    out = np.empty((len(holes), 68))
    for i in numba.prange(len(holes)):
        now = df.strength(holes[i], board, game)
        after = df.discard_strengths(holes[i], board, game, draws_left)
        out[i, 0], out[i, 1], out[i, 2] = now.draw, now.omaha, now.spread
        out[i, 3] = df.draw_rank(holes[i], game)
        for mask in range(32):
            out[i, 4 + mask], out[i, 36 + mask] = after.draw[mask], after.omaha[mask]
    return out


@pytest.mark.parametrize(
    ("game", "size", "draws_left"),
    [("sviten", 3, 1), ("sviten", 5, 1), ("red", 3, 1), ("2-7", 0, 1), ("triple-draw", 3, 2)],
)
def test_the_same_answers_in_any_game(game, size, draws_left):
    game, board = some_game(game), BOARD[:size]
    found = measure(HOLES, board, game, draws_left)
    now, after = (
        df.strength(HOLES, board, game),
        df.discard_strengths(HOLES, board, game, draws_left),
    )
    parts = [now.draw, now.omaha, now.spread, df.draw_rank(HOLES, game), after.draw, after.omaha]
    assert np.array_equal(found, np.column_stack(parts))


def test_bad_arguments_raise():
    high = df.game("high")
    with pytest.raises(df.CardError, match="both"):
        measure(HOLES, HOLES[-1, :3], high, 1)
    with pytest.raises(df.CardError, match="three to five"):
        measure(HOLES, BOARD[:2], high, 1)
    with pytest.raises(df.GameError, match="draws_left"):
        measure(HOLES, BOARD, high, 2)


def test_names_tuples_and_no_board():
    @numba.njit
    def by_name(hole):
        return df.strength(hole, "", "2-7").omaha, df.discard_strengths(
            hole, (0, 5, 10), "2-7"
        ).draw

    hole = (51, 47, 30, 29, 2)
    omaha, draws = by_name(hole)
    assert omaha == df.strength(hole, "", "2-7").omaha
    assert np.array_equal(draws, df.discard_strengths(hole, (0, 5, 10), "2-7").draw)


def test_an_indexer_as_a_global_and_as_an_argument():
    @numba.njit
    def classes(indexer, hole, flop):
        return INDEXER.index(hole, flop), indexer.index(flop, (hole[0], hole[1])), indexer.size

    other, flop = df.Indexer(3, 2), BOARD[:3]
    for hole in HOLES.astype(int):
        expected = INDEXER.index(hole, flop), other.index(flop, hole[:2]), other.size
        assert classes(other, hole, flop) == expected
    with pytest.raises(df.CardError, match="two groups"):
        classes(other, BOARD.astype(int), flop)
    with pytest.raises(df.CardError, match="wrong number"):
        classes(other, HOLES[0].astype(int), BOARD)
