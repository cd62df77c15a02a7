"""Ranks and indexes, against phevaluator's C, eval7 and a plain copy."""

import subprocess
import sys
import timeit

import cffi
import eval7
import numba
import numpy as np
import pytest
from phevaluator import _pheval

import dramaha_fast as df
from dramaha_fast._native import usable_backends, use_backend

ROWS = 4_000_000
LIVE = 1_533_939
BOARD = df.parse_cards("Ks 9s 8d 4s 2c")  # a flush is possible, which is the slower case
DEALS = df.deal(ROWS, 10, seed=1)
HOLES, BOARDS = DEALS[:, :5].copy(), DEALS[:, 5:].copy()
OUT = np.empty(ROWS, np.uint16)

PEER_LOOPS = """
void ph5(void *f, uint8_t *h, size_t rows, uint16_t *out) {
    int (*rank)(int, int, int, int, int) = f;
    for (size_t i = 0; i < rows; i++, h += 5) out[i] = rank(h[0], h[1], h[2], h[3], h[4]);
}
void ph4(void *f, uint8_t *h, uint8_t *b, size_t rows, uint16_t *out) {
    int (*rank)(int, int, int, int, int, int, int, int, int) = f;
    for (size_t i = 0; i < rows; i++, h += 5, b += 5)
        out[i] = rank(b[0], b[1], b[2], b[3], b[4], h[0], h[1], h[2], h[3]);
}
"""


@pytest.fixture(scope="module")
def compiled_peer(tmp_path_factory):
    """Calls one of phevaluator's exported C functions from a compiled loop."""
    ffi = cffi.FFI()
    ffi.cdef(
        "void ph5(void *, void *, size_t, void *);"
        "void ph4(void *, void *, void *, size_t, void *);"
        "int evaluate_5cards(void); int evaluate_plo4_cards(void);"
    )
    folder = tmp_path_factory.mktemp("peer")
    (folder / "loops.c").write_text(f"#include <stddef.h>\n#include <stdint.h>\n{PEER_LOOPS}")
    subprocess.run(
        ["cc", "-O3", "-shared", "-fPIC", "loops.c", "-o", "loops.so"], cwd=folder, check=True
    )
    loops, peer = ffi.dlopen(str(folder / "loops.so")), ffi.dlopen(_pheval.__file__)

    def call(loop, symbol, *cards):
        arrays = map(ffi.from_buffer, cards)
        getattr(loops, loop)(getattr(peer, symbol), *arrays, ROWS, ffi.from_buffer(OUT))

    return call


def test_ph5(measure, compiled_peer):
    measure("PH5", lambda: compiled_peer("ph5", "evaluate_5cards", HOLES), ROWS)
    assert np.array_equal(7463 - OUT, df.draw_rank(HOLES, "high"))


def test_ph4(measure, compiled_peer):
    measure(
        "PH4", lambda: compiled_peer("ph4", "evaluate_plo4_cards", HOLES, BOARDS), ROWS, rounds=12
    )
    assert (df.omaha_rank(HOLES, BOARDS) >= 7463 - OUT).all()


@pytest.mark.parametrize(("name", "source"), [("copy of 5", HOLES), ("copy of 10", DEALS)])
def test_copy(measure, name, source):
    target = np.empty_like(source)
    measure(name, lambda: np.copyto(target, source), ROWS, rounds=25)


def test_copy_of_a_table(measure):
    source, target = df.draw_table("high"), df.draw_table("49")
    measure("copy of a table", lambda: np.copyto(target, source), LIVE, rounds=50)


@pytest.mark.parametrize("game", ["high", "2-7", "a-5", "badugi", "49", "zero", "21"])
def test_draw_rank(measure, game):
    against = {"PH5": 8 if game == "badugi" else 15, "copy of 5": None}
    shown = game in ("high", "badugi")
    measure(f"draw_rank, {game}", lambda: df.draw_rank(HOLES, game), ROWS, against, 25, shown)


def test_draw_rank_house(measure):
    game = df.game(df.Ranking.from_keys("red", (df.all_hands() % 4 % 3 > 0).sum(axis=1)))
    against = {"PH5": None, "copy of 5": None}
    measure("draw_rank, a house ranking", lambda: df.draw_rank(HOLES, game), ROWS, against)


@pytest.mark.parametrize("form", ["strided", "int64"])
def test_draw_rank_converted(measure, form):
    holes = DEALS[:, :5] if form == "strided" else HOLES.astype(np.int64)
    measure(f"draw_rank, {form} rows", lambda: df.draw_rank(holes, "high"), ROWS, {"PH5": None})


def test_omaha_rank(measure):
    against = {"PH4": 12, "copy of 10": None}
    measure(
        "omaha_rank, a board each", lambda: df.omaha_rank(HOLES, BOARDS), ROWS, against, 25, True
    )


@pytest.mark.skipif("avx512" not in usable_backends(), reason="needs AVX-512")
@pytest.mark.parametrize("backend", ["avx2", "avx512"])
@pytest.mark.parametrize(
    ("name", "job", "floor"),
    [
        ("draw_rank, high", lambda: df.draw_rank(HOLES, "high"), 1.15),
        ("omaha_rank, a board each", lambda: df.omaha_rank(HOLES, BOARDS), 1.1),
    ],
    ids=["draw_rank", "omaha_rank"],
)
def test_avx512(measure, request, name, job, floor, backend):
    default = df.backend()
    request.addfinalizer(lambda: use_backend(default))
    use_backend(backend)
    against = {f"{name}, avx2": floor} if backend == "avx512" else {}
    measure(f"{name}, {backend}", job, ROWS, against, 50)


def test_omaha_rank_one_board(measure):
    holes, against = df.deal(ROWS, 5, BOARD, seed=1), {"PH4": 30, "copy of 5": None}
    measure("omaha_rank, one board", lambda: df.omaha_rank(holes, BOARD), ROWS, against, 25, True)


def test_omaha_table(measure):
    against = {"PH4": 400, "copy of a table": None}
    measure("omaha_table", lambda: df.omaha_table(BOARD), LIVE, against, 50, True)


def test_shares(measure):
    deals = df.deal(ROWS // 4, 15, seed=1).reshape(-1, 3, 5)
    holes, boards = deals[:, 1:].copy(), deals[:, 0].copy()
    measure(
        "shares, heads-up",
        lambda: df.shares(holes, boards, "high"),
        len(deals),
        {"copy of 10": None},
    )


def test_deal(measure):
    measure("deal, 10 cards", lambda: df.deal(ROWS, 10, threads=1), ROWS, {"copy of 10": None})


def test_hand_index(measure):
    measure("hand_index", lambda: df.hand_index(HOLES), ROWS, {"copy of 5": None})


@pytest.mark.parametrize("direction", ["index", "cards"])
def test_indexer(measure, direction):
    indexer, flops = df.Indexer(5, 3), BOARDS[:, :3].copy()
    args = (HOLES, flops) if direction == "index" else (indexer.index(HOLES, flops),)
    measure(
        f"Indexer(5, 3).{direction}",
        lambda: getattr(indexer, direction)(*args),
        ROWS,
        {"copy of 10": None},
        3,
    )


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("eval7", "evaluate(theirs)"),
        ("draw_rank, one hand", "draw_rank(hole, '2-7')"),
        ("omaha_rank, one hand", "omaha_rank(hole, board)"),
    ],
)
def test_one_hand(measure, name, call):
    rows = [
        (tuple(row[:5]), tuple(row[5:]), list(map(eval7.Card, df.format_cards(row[:5]).split())))
        for row in DEALS[:20_000].tolist()
    ]
    names = {"evaluate": eval7.evaluate, "draw_rank": df.draw_rank, "omaha_rank": df.omaha_rank}
    timer = timeit.Timer(f"for hole, board, theirs in rows: {call}", globals=names | {"rows": rows})
    ours = name != "eval7"
    measure(name, lambda: timer.timeit(1), len(rows), {"eval7": 2.5} if ours else {}, 60, ours)


@numba.njit
def draw_ranks_in_numba(holes, boards):
    total = 0
    for i in range(len(holes)):
        total += df.draw_rank(holes[i], "high")
    return total


@numba.njit
def omaha_ranks_in_numba(holes, boards):
    total = 0
    for i in range(len(holes)):
        total += df.omaha_rank(holes[i], boards[i])
    return total


@pytest.mark.parametrize(
    ("name", "loop", "peer"),
    [("draw_rank", draw_ranks_in_numba, "PH5"), ("omaha_rank", omaha_ranks_in_numba, "PH4")],
)
def test_numba(measure, name, loop, peer):
    measure(f"{name} in numba", lambda: loop(HOLES, BOARDS), ROWS, {peer: None}, 3)


@pytest.mark.parametrize("module", ["numpy", "dramaha_fast"])
def test_import(measure, module):
    command = [sys.executable, "-c", f"import {module}"]
    measure(
        f"start Python and import {module}",
        lambda: subprocess.run(command, check=True),
        1,
        rounds=20,
    )
