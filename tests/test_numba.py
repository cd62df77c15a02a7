import subprocess
import sys
import threading

import numpy as np
import pytest
from support import BUST_OMAHA, run_python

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


def test_cards_and_typed_lists():
    ranks = numba.njit(lambda hole, board: (df.omaha_rank(hole, board), df.draw_rank(hole, "high")))
    royal = df.describe("As Ks Qs Js Ts", "", "high").draw.cards
    flop = df.parse_cards("2s 3s 4s").tolist()
    expected = df.reference.omaha_rank(royal, flop), 7462
    assert ranks(royal, numba.typed.List(flop)) == expected
    assert ranks(numba.typed.List(royal), df.Cards(flop)) == expected
    assert numba.njit(lambda: df.draw_rank(royal, "high"))() == 7462
    with pytest.raises(df.CardError, match="number of cards"):
        ranks(royal, df.Cards())


@numba.njit("int64(uint8[::1])")
def by_index(hole):
    return df.hand_index(hole)


@numba.njit("int64(uint8[::1])")
def by_index_too(hole):
    return through_a_helper(hole)


@numba.njit(parallel=True)
def through_pointers(holes, functions):
    results = np.zeros(len(holes), np.int64)
    for i in numba.prange(len(holes)):
        results[i] = functions[i % 2](holes[i])
    return results


def by_pointers():
    return lambda holes: through_pointers(holes, (by_index, by_index_too))


def by_constant_pointers():
    @numba.njit(parallel=True)
    def indexes(holes):
        results, functions = np.zeros(len(holes), np.int64), (by_index, by_index_too)
        for i in numba.prange(len(holes)):
            results[i] = functions[i % 2](holes[i])
        return results

    return indexes


def by_guvectorize():
    @numba.guvectorize("uint8[:], int64[:]", "(n)->()", target="parallel")
    def indexes(hole, out):
        out[0] = df.hand_index(hole)

    return indexes


def by_vectorize():
    @numba.vectorize("int64(uint8, uint8, uint8, uint8, uint8)", target="parallel")
    def indexes(a, b, c, d, e):
        return df.hand_index((a, b, c, d, e))

    return lambda holes: indexes(*holes.T)


def by_vectorize_in_compiled_code():
    @numba.vectorize("int64(uint8, uint8, uint8, uint8, uint8)")
    def index(a, b, c, d, e):
        return df.hand_index((a, b, c, d, e))

    return numba.njit(lambda h: index(h[:, 0], h[:, 1], h[:, 2], h[:, 3], h[:, 4]))


def by_second_loop():
    @numba.njit(parallel=True)
    def indexes(holes):
        results = np.zeros(len(holes), np.int64)
        for _ in range(2):
            for i in numba.prange(len(holes)):
                results[i] += df.hand_index(holes[i])
        return results // 2

    return indexes


@pytest.mark.filterwarnings("ignore:First-class function")
@pytest.mark.parametrize(
    "make",
    [
        by_pointers,
        by_constant_pointers,
        by_guvectorize,
        by_vectorize,
        by_vectorize_in_compiled_code,
        by_second_loop,
    ],
)
def test_every_kind_of_loop_raises(make):
    indexes, good = make(), DEALS[:, :5].copy()
    for rows in ([0], [2501], [4999], range(5000)):
        bad = good.copy()
        bad[rows, 0] = bad[rows, 1]
        with pytest.raises(df.CardError, match="a card appears twice"):
            indexes(bad)
        assert np.array_equal(indexes(good), df.hand_index(good))


def test_a_good_loop_runs_while_another_thread_is_refused():
    holes, bad = df.deal(200_000, 5, seed=1), np.zeros(5, np.uint8)
    refusals, stop = [], threading.Event()

    def be_refused():
        while not stop.wait(0.0001):
            with pytest.raises(df.CardError):
                through_a_helper(bad)
            refusals.append(1)

    thread = threading.Thread(target=be_refused)
    thread.start()
    try:
        while len(refusals) < 200 and thread.is_alive():
            assert total_index(holes) == df.hand_index(holes).sum()
    finally:
        stop.set()
        thread.join()


def test_other_loops_compile_as_they_did():
    @numba.njit(parallel=True)
    def total(rows):
        result = 0
        for i in numba.prange(len(rows)):
            result += rows[i].copy()[0]
        return result

    assert total(DEALS) == DEALS[:, 0].sum()
    total_index(DEALS[:, :5])
    guard = "cmpxchg"
    assert guard in next(iter(total_index.inspect_llvm().values()))
    assert guard not in next(iter(total.inspect_llvm().values()))


def test_a_program_without_this_package_gets_none_of_it():
    code = "import sys, numba; numba.njit(lambda: 1)(); print(*sys.modules)"
    assert [name for name in run_python(code).split() if "dramaha_fast." in name] == []


def test_a_program_without_numba_gets_none_of_it():
    code = "import sys, dramaha_fast; print(*sys.modules)"
    assert not {"numba", "llvmlite"} & set(run_python(code).split())


def test_importing_after_numba_has_compiled():
    code = """
import numba
numba.njit(lambda: 1)()
import dramaha_fast as df
print(numba.njit(lambda hole: df.draw_rank(hole, "2-7"))((20, 13, 10, 7, 0)))
"""
    assert run_python(code) == "7462"


CACHED = """
import dramaha_fast as df
import numba, numpy as np

@numba.njit(cache=True, parallel=True)
def total(holes):
    result = 0
    for i in numba.prange(len(holes)):
        result += df.draw_rank(holes[i], "2-7")
    return result

@numba.guvectorize("int64[:], int64[:]", "(n)->()", target="parallel", cache=True)
def each(hole, out):
    out[0] = df.draw_rank(hole, "2-7")

holes = np.array([[20, 13, 10, 7, 0]] * 10)
print(total(holes), each(holes).sum(), len(total.stats.cache_hits))
holes[-1, 0] = 52
for loop in total, each:
    try:
        loop(holes)
    except df.CardError:
        print("refused")
"""


def test_cached_loops_load_and_refuse_in_a_new_process(tmp_path):
    script = tmp_path / "cached.py"
    script.write_text(CACHED)
    for hits in "01":
        printed = subprocess.check_output([sys.executable, script], text=True)
        assert printed.split() == ["74620", "74620", hits, "refused", "refused"]


def test_an_old_numba_is_left_alone():
    code = """
import numba, warnings
from numba.parfors import parfor_lowering
numba.version_info, before = numba.version_info._replace(short=(0, 60)), dict(vars(parfor_lowering))
with warnings.catch_warnings(record=True) as caught:
    import dramaha_fast
print(caught[0].message, vars(parfor_lowering) == before)
"""
    assert run_python(code).endswith("it needs numba 0.61 or later True")
