"""Threads, progress, Ctrl-C, backends and executors: none may change a result."""

import functools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from support import BACKENDS, HANDS, red_game

import dramaha_fast as df
from dramaha_fast._native import use_backend

HERO, FLOP = "As Ah Ks Qh 7c", "Kd 8c 3h"
DEAD = "2d 4d 6d 6h 8h 9s Ts Jd Jc Qc"
VALUES = np.sin(np.arange(HANDS))

ON_ANY_EXECUTOR = {
    "random cards": lambda **o: df.equity(
        [HERO, "", "2c"], "", "a-5", (), 0, samples=1_500_001, seed=1, **o
    ),
    "ranges": lambda **o: df.equity(
        [df.Range("AA"), df.Range("KK"), ""], FLOP, "sviten", precision=0.002, seed=1, **o
    ),
    "exact": lambda **o: df.equity([HERO, "2c 3c"], FLOP, red_game(), method="exact", **o),
    "options": lambda **o: df.discard_options(HERO, FLOP, "high", samples=30_000, seed=1, **o),
    "exact options": lambda **o: df.discard_options(
        HERO, FLOP, "21", ["2c 3c 4c 5c"], DEAD, method="exact", **o
    ),
}
LONG_CALLS = ON_ANY_EXECUTOR | {
    "deal": lambda **o: df.deal(200_000, 9, seed=1, **o).tobytes(),
    "hand_equities": lambda **o: df.hand_equities(VALUES**2, FLOP, "49", samples=2000, seed=1, **o),
    "best_discards": lambda **o: df.best_discards(VALUES, FLOP, "sviten", **o).expected.tobytes(),
    "after_draw": lambda **o: df.after_draw(
        VALUES**2, df.draw_policy("sviten"), FLOP, **o
    ).tobytes(),
    "RangeShowdown": lambda **o: df.RangeShowdown(f"{FLOP} 2c 2d", "high").values(VALUES**2, **o),
}


@functools.cache
def on_one_thread(name):
    return LONG_CALLS[name](threads=1)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_the_same_bits_on_any_threads_and_backend(name):
    reports = []

    def progress(done, total):
        assert threading.current_thread() is threading.main_thread()
        reports.append((done, total))

    expected = on_one_thread(name)
    use_backend("portable")
    try:
        assert LONG_CALLS[name](threads=3, progress=progress) == expected
    finally:
        use_backend(BACKENDS[0])
    assert [done for done, _ in reports] == list(range(1, len(reports) + 1))
    assert len(reports) == reports[-1][1] > 1


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_job_of_hours(threads):
    before = threading.active_count()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        df.equity(["", ""], "", "high", draws_left=0, samples=10**12, threads=threads)
    timer.join()
    assert threading.active_count() <= before


@pytest.mark.parametrize("kind", ["threads", "processes"])
def test_the_standard_executors(kind):
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, spawn) as executor:
        for name, call in ON_ANY_EXECUTOR.items():
            assert call(executor=executor) == on_one_thread(name)


class Metered:
    def __init__(self, executor):
        self.executor, self.sizes = executor, []

    def submit(self, function, *args):
        self.sizes.append(len(pickle.dumps(args)))
        return self.executor.submit(function, *args)


def test_a_pool_of_threads_needs_nothing_pickled():
    bots = [lambda seen: df.bots.random(seen), df.bots.random]
    match = bots, "high", df.Betting("limit"), 20
    with ThreadPoolExecutor(2) as executor:
        assert df.match(*match, seed=1, executor=executor) == df.match(*match, seed=1)


def test_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = Metered(client.get_executor())
        hands = df.Range("$ds, KK@0.5")
        spot = [HERO, hands], FLOP, "2-7"
        result = df.equity(*spot, draws_left=0, samples=16_000_000, seed=1, executor=executor)
        assert result == df.equity(*spot, draws_left=0, samples=16_000_000, seed=1)
        assert len(executor.sizes) > 30
        assert 1 <= sum(size > 20_000 for size in executor.sizes) <= 8
        assert max(executor.sizes) < 1_000_000

        executor.sizes.clear()  # the workers have the range now, whatever the flop
        df.equity([HERO, hands], "Qd 7s 2h", "high", draws_left=0, seed=1, executor=executor)
        assert max(executor.sizes) < 20_000

        assert ON_ANY_EXECUTOR["options"](executor=executor) == on_one_thread("options")
        assert ON_ANY_EXECUTOR["exact"](executor=client) == on_one_thread("exact")
        with pytest.raises(df.RangeError, match="cannot be dealt"):
            df.equity([df.Range("AA")] * 3, FLOP, "high", samples=100, executor=executor)
