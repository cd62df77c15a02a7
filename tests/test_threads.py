"""Many threads, a changing array and fork. These run on free-threaded Python too."""

import contextlib
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import HERE, red_game, run_python

import dramaha_fast as df

DEALS = df.deal(20_000, 10, "Ks 9s 8d 4s 2c", seed=1)


def mixed_work(river=None):
    holes, boards = DEALS[:, :5], DEALS[:, 5:]
    river = river or df.RangeShowdown("Ks 9s 8d 4s 2c", "49", holes, holes)
    return (
        [
            df.omaha_rank(row[:5], row[5:]) + df.draw_rank(row[:5], "Dugi")
            for row in DEALS[:3000].tolist()
        ],
        df.omaha_rank(holes, boards).tobytes(),
        river.values(np.arange(len(holes))),
        df.equity(
            ["As Ah", df.Range("KK")], "", "21", draws_left=0, samples=99_999, seed=1, threads=2
        ),
    )


def test_first_use_from_many_threads():
    code = """
import threading, dramaha_fast as df
from concurrent.futures import ThreadPoolExecutor
start = threading.Barrier(8)
def first_use(_):
    start.wait()
    ranks = df.omaha_rank((0, 5, 10, 15, 20), (1, 2, 3)), df.draw_rank((0, 5, 10, 15, 20), "badugi")
    return ranks, len(df.Range("AA")), df.hand_index("2c 2d 2h 2s 3d")
print(*set(ThreadPoolExecutor(8).map(first_use, range(8))))
"""
    hole = (0, 5, 10, 15, 20)
    ranks = df.reference.omaha_rank(hole, (1, 2, 3)), df.reference.draw_rank(hole, "badugi")
    assert run_python(code, cwd=HERE) == str((ranks, 108_336, 1))


def test_many_threads_get_the_same_answers():
    expected = mixed_work()
    shared = df.RangeShowdown("Ks 9s 8d 4s 2c", "49", DEALS[:, :5], DEALS[:, :5])
    with ThreadPoolExecutor(8) as pool:
        assert all(result == expected for result in pool.map(mixed_work, [shared] * 24))


def test_cards_that_change_during_a_call_give_a_rank_or_an_error(backend):
    holes, boards = DEALS[:, :5].copy(), DEALS[:, 5:].copy()
    listed, stop, indexer = [0, 1, 2, 3, 4], threading.Event(), df.Indexer(5, 5)

    def spoil():
        while not stop.is_set():
            holes[-999::7, 2], listed[2:] = 255, [300]
            holes[-999::7, 2], listed[2:] = DEALS[-999::7, 2], [2, 3, 4]

    calls = [
        lambda: df.omaha_rank(holes, boards),
        lambda: df.omaha_rank(holes, "Ks 9s 4s"),
        lambda: df.draw_rank(holes, red_game()),
        lambda: df.draw_rank(listed, "badugi"),
        lambda: df.shares(np.stack([holes, boards], axis=1), "Ks 9s 8d 4s 2c", "high"),
        lambda: indexer.index(holes, boards) % 7463,
    ]
    spoiler = threading.Thread(target=spoil)
    spoiler.start()
    try:
        for call in calls * 20:
            with contextlib.suppress(df.CardError):
                assert np.max(call()) <= 7462
    finally:
        stop.set()
        spoiler.join()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_in_the_middle_of_work():
    code = """
import os, signal, threading, dramaha_fast as df
from test_threads import mixed_work
expected = mixed_work()
building = [threading.Thread(target=df.draw_rank, args=(range(5), g)) for g in ("a-5", "zero")]
for thread in building:
    thread.start()
if not (child := os.fork()):
    signal.alarm(60)
    same = mixed_work() == expected and df.draw_rank("5c 4c 3c 2c Ac", "a-5") == 6175
    os._exit(0 if same else 1)
print(os.waitpid(child, 0)[1])
"""
    assert run_python(code, cwd=HERE) == "0"
