"""The one cache: its limit, and that nothing depends on it."""

import gc
import os
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import HERE, run_python

import dramaha_fast as df
from dramaha_fast import _cache

HERO, FLOP = "As Ah Ks Qh 7c", "Kd 8c 3h"


@pytest.fixture(autouse=True)
def usual_limit():
    usual = df.cache_limit()
    df.clear_caches()
    yield
    df.cache_limit(usual)


def answers():
    strategy = df.Strategy.load(HERE / "files" / "strategy-1.zip")
    return (
        df.equity([HERO, df.Seat(df.Range("$ds"), drew=2)], FLOP, "2-7", samples=60_000, seed=1),
        df.discard_strengths(HERO, f"{FLOP} 2c", "2-7"),
        df.draw_policy("2-7", FLOP).discards.tobytes(),
        df.RangeShowdown(f"{FLOP} 2c 2d", "high", HERO, "9d 8d 7h 6s 2s").values([1]),
        strategy.chart([35, 35, 0, 0, 35, 35], f"{FLOP} 2c 2d"),
    )


def test_no_result_depends_on_it():
    expected = answers()
    assert answers() == expected
    for limit in (0, 40_000_000):
        assert df.cache_limit(limit) == df.cache_limit() == limit
        assert answers() == expected


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="reads Linux's memory figures")
def test_the_limit_bounds_real_memory_and_clearing_frees_it():
    code = """
import psutil, dramaha_fast as df
def megabytes():
    return psutil.Process().memory_info().rss / 1e6
df.draw_policy("2-7", "2c 3c 4c"), df.clear_caches(), df.cache_limit(150e6)
before = megabytes()
for flop in df.deal(10, 3, seed=1):
    df.draw_policy("2-7", flop)  # 44 MB each, with its board
full = megabytes()
df.clear_caches()
print(80 < full - before < 200, full - megabytes() > 60)
"""
    assert run_python(code) == "True True"


def test_the_default_is_a_quarter_of_a_small_process():
    code = """
import resource, dramaha_fast as df
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
print(df.cache_limit())
"""
    assert run_python(code) == "500000000"


@pytest.mark.parametrize(("keys", "least", "most"), [(95, 0, 0), (110, 0.1, 0.4), (200, 0.5, 0.97)])
def test_a_loop_past_the_limit_misses_gradually_more(keys, least, most):
    made = []
    block = _cache.cached(lambda key: made.append(key) or np.empty(100_000, np.uint8))
    df.cache_limit(100 * 101_000)
    for key in list(range(keys)) * 21:
        block(key), block("in constant use")
    assert least <= (len(made) - keys - 1) / (20 * keys) <= most
    assert made.count("in constant use") == 1


def test_threads_that_fill_clear_and_resize_it():
    square = _cache.cached(lambda number: np.full(1000, number**2))

    def work(seed):
        rng = random.Random(seed)
        for _ in range(3000):
            number = rng.randrange(100)
            assert square(number)[0] == number**2
            if number == 0:
                rng.choice([df.clear_caches, lambda: df.cache_limit(rng.randrange(10**6))])()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    assert sum(entry.size for entry in _cache._entries.values()) <= df.cache_limit()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_another_thread_writes():
    code = """
import itertools, os, signal, threading
from dramaha_fast._cache import cache_limit, cached
cache_limit(10**5)
same, statuses = cached(lambda number: number), []
threading.Thread(target=lambda: all(map(same, itertools.count(1))), daemon=True).start()
for _ in range(30):
    if not (child := os.fork()):
        signal.alarm(10)
        os._exit(sum(map(same, range(-999, 1000))))
    statuses.append(os.waitpid(child, 0)[1])
print(any(statuses))
"""
    assert run_python(code) == "False"


def test_it_keeps_no_strategy_alive():
    strategy = df.Strategy.load(HERE / "files" / "strategy-1.zip")
    strategy.chart([35, 35, 0, 0, 35, 35], f"{FLOP} 2c 2d")
    table = weakref.ref(strategy._blueprint.weights[3])
    del strategy
    gc.collect()
    assert table() is None


@pytest.mark.parametrize("size", [-1, 0.5, "2 GB", True])
def test_bad_limits(size):
    with pytest.raises((df.DramahaError, TypeError), match="the cache's size"):
        df.cache_limit(size)
