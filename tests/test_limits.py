"""Memory, leaks and the stated limits, each in a process of its own under a cap."""

import ctypes
import os
import sys

import pytest
from support import HERE, run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's memory figures")

PRELUDE = """
import re, resource, sys, numpy as np, dramaha_fast as df
resource.setrlimit(resource.RLIMIT_DATA, (1200 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
def megabytes(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
def refused(call):
    try:
        call()
    except df.DramahaError:
        return True
"""


def capped(code):
    return run_python(PRELUDE + code, cwd=HERE, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})


@pytest.mark.parametrize(
    "call",
    [
        'df.RangeShowdown("Ks 9s 8d 4s 2c", bust).values(ones, threads=2)',
        'df.hand_equities(ones, "Ks 9s 8d 4s 2c", bust, threads=2)',
        'df.hand_equities(ones, "", "high", samples=70_000, threads=2)',
        'df.hand_equities(ones, "", bust, threads=2)',
        'df.after_draw(ones, df.best_discards(ones, "", triple), "", threads=2)',
    ],
)
def test_a_full_range_call_stays_under_300_megabytes(call):
    code = f"""
ones, bust = np.ones(2_598_960), df.game("21", over_21="bust", all_bust="omaha")
triple = df.game("sviten", draws=3)
before = megabytes("VmRSS")
{call}
print(megabytes("VmHWM") - before)
"""
    assert 20 < float(capped(code)) < 300


def test_importing_is_light():
    heavy = (
        "numba",
        "lark",
        "rich",
        "pokerkit",
        "psutil",
        "cachetools",
        "dramaha_fast.vectors",
        "concurrent.futures",
    )
    assert capped(f"print([name for name in {heavy} if name in sys.modules])") == "[]"


def test_all_tables_fit_in_four_megabytes():
    code = """
import ctypes
from support import RANKINGS
class Heap(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in "a b c d mapped e f used g h".split()]
info = ctypes.CDLL(None).mallinfo2
info.restype = Heap
before = info()
for game in RANKINGS:
    df.draw_rank((0, 1, 2, 3, 4), game), df.omaha_rank((0, 1, 2, 3, 4), (5, 6, 7))
print(info().mapped + info().used - before.mapped - before.used)
"""
    if not hasattr(ctypes.CDLL(None), "mallinfo2"):
        pytest.skip("needs glibc 2.33")
    assert 3e6 < int(capped(code)) < 4e6


def test_100_million_mapped_rows_need_no_memory(tmp_path):
    code = f"""
import tracemalloc
block = df.deal(1_000_000, 5, seed=1)
holes = np.memmap(r"{tmp_path / "holes"}", np.uint8, "w+", shape=(100, 1_000_000, 5))
ranks = np.memmap(r"{tmp_path / "ranks"}", np.uint16, "w+", shape=(100, 1_000_000))
holes[:] = block
tracemalloc.start()
df.draw_rank(holes.reshape(-1, 5), "badugi", out=ranks.reshape(-1))
df.draw_rank(holes[..., ::-1], "high", out=ranks)
_, peak = tracemalloc.get_traced_memory()
print(peak < 1e6, np.array_equal(ranks[-1], df.draw_rank(block, "high")))
"""
    try:
        assert capped(code) == "True True"
    finally:
        for file in tmp_path.iterdir():
            file.unlink()


def test_ten_million_calls_leak_nothing():
    code = """
game, board = df.game("21"), [9, 20, 31]
def calls(count):
    for i in range(count):
        for _ in range(250):
            df.omaha_rank((0, 1, 2, 3, 51), board), df.draw_rank([0, 1, 2, 3, 4], game)
        refused(lambda: df.draw_rank((0, 1, 2, 3, 1000 + i), game="high"))
        refused(lambda: df.draw_rank((0, 1, 2, 3, 4), f"game {i}"))
def footprint():
    return np.array([sys.getallocatedblocks(), *map(sys.getrefcount, (game, board, game._address))])
calls(1000)
before, resident = footprint(), megabytes("VmRSS")
calls(20_000)
print(abs(footprint() - before).max() < 500, megabytes("VmRSS") - resident < 1)
"""
    assert capped(code) == "True True"


@pytest.mark.parametrize(
    "truth",
    [
        'len(df.parse_cards(" " * 9998 + "As")) == 1',
        'len(df.Range(",".join(df.format_cards(df.hand_at(np.arange(66_000)))))) == 66_000',
        'len(df.Range("(*@0.5,s@0.2,*:" * 20 + "*" + ")" * 20)) == 2_598_960',
        'len(df.Range("As" + " " * 999_000 + "Ks")) == 19_600',
        'len(df.Range("[" + "A," * 499_000 + "K]RON")) > 0',
        'refused(lambda: df.Range("[" * 999_999))',
        'refused(lambda: df.Range("\\n" * 999_999))',
        'refused(lambda: df.Range("[A" + " " * 999_000 + "x]"))',
        'refused(lambda: df.Range("AsKsQsJsTs" + " " * 999_000 + "@" + "1" * 900))',
        'refused(lambda: df.Range(",".join(f"*@{i}" for i in range(1, 999))))',
        'refused(lambda: df.game("-" * 10**8))',
        "df.Indexer(*[1] * 12).size > 10**18",
        "refused(lambda: df.Indexer(*[3] * 16))",
        'refused(lambda: df.equity([df.Range("xxxxx")] * 9, "", "high", draws_left=0))',
        'refused(lambda: df.equity([""] * 9, "", "high", draws_left=0, method="exact"))',
    ],
)
def test_at_and_past_the_limits(truth):
    assert capped(f"print({truth})") == "True"
