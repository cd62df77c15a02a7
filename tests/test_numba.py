import subprocess
import sys

import numpy as np
import pytest
from support import BUST_OMAHA

import dramaha_fast as df

numba = pytest.importorskip("numba")

DEALS = df.deal(5000, 10, seed=1)


def all_three(deals, table):
    out = np.empty((len(deals), 4), np.int64)
    for i in numba.prange(len(deals)):
        hole = deals[i, :5]
        out[i, 0] = df.omaha_rank(hole, deals[i, 5:])
        out[i, 1] = df.draw_rank(hole, "Badugi")
        out[i, 2] = df.draw_rank(hole, table)
        out[i, 3] = df.hand_index(hole)
    return out


SERIAL, PARALLEL = numba.njit(all_three), numba.njit(all_three, parallel=True)
BOTH = pytest.mark.parametrize("function", [SERIAL, PARALLEL], ids=["serial", "prange"])


@BOTH
def test_the_same_answers(function):
    holes = DEALS[:, :5]
    expected = [df.omaha_rank(holes, DEALS[:, 5:]), df.draw_rank(holes, "badugi")]
    expected += [df.draw_rank(holes, BUST_OMAHA), df.hand_index(holes)]
    assert np.array_equal(function(DEALS.astype(int), df.draw_table(BUST_OMAHA)).T, expected)


@BOTH
@pytest.mark.parametrize("row", [0, 4999])
@pytest.mark.parametrize("value", [52, -1, 256, "repeat"])
def test_bad_cards_are_refused(function, row, value):
    deals = DEALS.astype(int)
    deals[row, 7] = deals[row, 0] if value == "repeat" else value
    with pytest.raises(df.CardError):
        function(deals, df.draw_table("high"))


@numba.njit
def through_a_helper(hole):
    return df.hand_index(hole)


@numba.njit(parallel=True)
def total_index(holes):
    total = 0
    for i in numba.prange(len(holes)):
        total += through_a_helper(holes[i])
    return total


def test_a_refusal_deep_in_a_parallel_loop_is_not_lost():
    for row in (0, 4999):
        holes = DEALS[:, :5].copy()
        holes[row, 0] = 52
        with pytest.raises(df.CardError):
            total_index(holes)
    assert total_index(holes[:-1]) == df.hand_index(holes[:-1]).sum()


def test_tuples_and_wrong_arguments():
    rank = numba.njit(lambda hole, board: df.omaha_rank(hole, board))
    assert rank((0, 5, 10, 15, 20), (1, 2, 51)) == df.omaha_rank((0, 5, 10, 15, 20), (1, 2, 51))
    with pytest.raises(df.CardError):
        rank((0, 5, 10, 15), (1, 2, 51))
    with pytest.raises(numba.TypingError, match="integers"):
        rank(np.arange(5.0), (7, 8, 51))
    with pytest.raises(df.DramahaError, match="draw_table"):
        SERIAL(DEALS.astype(int), np.zeros(10, np.uint16))


def test_a_cached_function_loads_in_a_new_process(tmp_path):
    script = tmp_path / "cached.py"
    script.write_text(
        "import numba, dramaha_fast as df\n"
        "@numba.njit(cache=True, parallel=True)\n"
        "def both(hole):\n"
        "    total = 0\n"
        "    for _ in numba.prange(9): total += df.draw_rank(hole, '2-7')\n"
        "    return total // 9, df.omaha_rank(hole, (40, 45, 50))\n"
        "print(*both((0, 5, 10, 15, 20)), len(both.stats.cache_hits))\n"
    )
    hole = (0, 5, 10, 15, 20)
    ranks = [df.draw_rank(hole, "2-7"), df.omaha_rank(hole, (40, 45, 50))]
    for hits in (0, 1):
        printed = subprocess.check_output([sys.executable, script], text=True)
        assert list(map(int, printed.split())) == [*ranks, hits]
