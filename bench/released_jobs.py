"""The jobs that against_release.py times. Each uses only what 0.1.0 has, so both versions run it.

A job is set up by a function that returns the call to time. Run as a script, this file serves one
version: for each name that it reads, it times one call and prints the seconds.
"""

import functools
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import dramaha_fast as df

ROWS = 2_000_000
KNOWN = ["AsAhKsQh7c", "9d8d7h6s2c", "KdKcJsTs4h", "QdQc5s5h3c", "JdTc9c8h2s", "Ad6d4c3h2h"]
FLOP, RIVER = "Kh 8c 3s", "Ks 9s 8d 4s 2c"


class Job(NamedTuple):
    set_up: Callable[[], Callable[[], object]]
    floor: float  # the least that 0.1.0's time over ours may be
    baseline: str  # the job that 0.1.0 runs, which is nearly always the same one


JOBS: dict[str, Job] = {}
NO_SLOWER = 0.95  # the same code in two processes differs by a few percent


def job(name, floor=NO_SLOWER, baseline=None, **arguments):
    def register(set_up):
        JOBS[name] = Job(functools.partial(set_up, **arguments), floor, baseline or name)
        return set_up

    return register


@functools.cache
def holes_and_boards():
    deals = df.deal(ROWS, 10, seed=1)
    return deals[:, :5].copy(), deals[:, 5:].copy()


def random_weights():
    return np.random.default_rng(1).random(2_598_960)


@job("draw_rank, badugi", game="badugi")
@job("draw_rank, high", game="high")
def draw_ranks(game):
    holes, _ = holes_and_boards()
    return lambda: df.draw_rank(holes, game)


@job("draw_rank, a house ranking", 1.5)
def house_ranks():
    red_cards = np.isin(df.all_hands() % 4, (1, 2)).sum(axis=1)
    return draw_ranks(df.game(df.Ranking.from_keys("red", red_cards)))


@job("omaha_rank, a flop each", size=3)
@job("omaha_rank, a board each", 1.3, size=5)
def omaha_ranks(size):
    holes, boards = holes_and_boards()
    boards = boards[:, :size].copy()
    return lambda: df.omaha_rank(holes, boards)


@job("omaha_rank, one board")
def omaha_ranks_on_one_board():
    holes = df.deal(ROWS, 5, RIVER, seed=1)
    return lambda: df.omaha_rank(holes, RIVER)


@job("omaha_table")
def omaha_table():
    return lambda: df.omaha_table(RIVER)


@job("shares, six-way", seats=6)
@job("shares, heads-up", 1.7, seats=2)
def shares(seats):
    deals = df.deal(ROWS // seats, 5 + 5 * seats, seed=1).reshape(-1, 1 + seats, 5)
    holes, boards = deals[:, 1:].copy(), deals[:, 0].copy()
    return lambda: df.shares(holes, boards, "high")


@job("deal, 10 cards")
def deal():
    return lambda: df.deal(ROWS, 10, threads=1)


@job("hand_index")
def hand_index():
    holes, _ = holes_and_boards()
    return lambda: df.hand_index(holes)


@job("Indexer(5, 3).cards", 3, backwards=True)
@job("Indexer(5, 3).index", backwards=False)
def suit_classes(backwards):
    holes, boards = (cards[: ROWS // 8] for cards in holes_and_boards())
    indexer, flops = df.Indexer(5, 3), boards[:, :3].copy()
    indexes = indexer.index(holes, flops)
    return lambda: indexer.cards(indexes) if backwards else indexer.index(holes, flops)


@job("one hand, df.omaha_rank(...)", 1.2, half="omaha")
@job("one hand, df.draw_rank(...)", 1.2, half="draw")
def one_hand(half):
    holes, boards = (map(tuple, cards[:20_000].tolist()) for cards in holes_and_boards())
    deals = list(zip(holes, boards, strict=True))

    def rank_draw_half():
        for hole, _ in deals:
            df.draw_rank(hole, "2-7")

    def rank_omaha_half():
        for hole, board in deals:
            df.omaha_rank(hole, board)

    return rank_draw_half if half == "draw" else rank_omaha_half


@job("omaha_rank in numba", 2, half="omaha")
@job("draw_rank in numba", half="draw")
def in_numba(half):
    import numba  # slow to import

    @numba.njit
    def rank_draw_half(holes, boards):
        total = 0
        for i in range(len(holes)):
            total += df.draw_rank(holes[i], "high")
        return total

    @numba.njit
    def rank_omaha_half(holes, boards):
        total = 0
        for i in range(len(holes)):
            total += df.omaha_rank(holes[i], boards[i])
        return total

    holes, boards = (cards[: ROWS // 4] for cards in holes_and_boards())
    loop = rank_draw_half if half == "draw" else rank_omaha_half
    return lambda: loop(holes, boards)


@job("equity, sampled, v 5 random", seats=[KNOWN[0], *[""] * 5])
@job("equity, sampled, v random", seats=[KNOWN[0], ""])
@job("equity, sampled, six-way", seats=KNOWN)
@job("equity, sampled, heads-up", seats=KNOWN[:2])
def sampled(seats, board="", draws_left=0, samples=1_000_000):
    options = {"method": "sample", "samples": samples, "seed": 1, "threads": 1}
    return lambda: df.equity(seats, board, "high", draws_left=draws_left, **options)


@job("equity on a prepared flop, v a hand that draws", 2.5)
def against_a_hand_that_draws():
    return sampled([KNOWN[0], ""], FLOP, 1, 500_000)


@job("equity on a prepared flop, v a range that draws", 2.5, draws_left=1)
@job("equity on a prepared flop, v a range", 2.5, draws_left=0)
def against_a_range(draws_left):
    return sampled([KNOWN[0], df.Range("KK, $ds")], FLOP, draws_left, 500_000)


@job("equity on a prepared flop, v a seen draw")
def against_a_seen_draw():
    return sampled([df.Seat(KNOWN[0], discard="7c"), df.Seat("", drew=2)], FLOP, 1, 200_000)


@job("equity, 2,000 deals, v a seen draw", rival=df.Seat("", drew=2))
@job("equity, 2,000 deals, v a hand that draws", rival="")
@job("equity, 2,000 deals, v a known hand", rival=KNOWN[1])
def short_runs(rival):
    flop = "Kd 8c 3h"  # of its own, so that no long run has tabulated it
    call = sampled([df.Seat(KNOWN[0], discard="7c"), rival], flop, 1, 2000)
    return lambda: [call() for _ in range(20)]


@job("equity at 1%, v new weights", 4)
def against_new_weights():
    weights, options = random_weights(), {"precision": 0.01, "seed": 1, "threads": 1}
    return lambda: df.equity([KNOWN[0], df.Range(weights)], FLOP, "high", **options)


@job("equity, exact flop", 2, board=FLOP, calls=100)
@job("equity, exact preflop", board="", calls=10)
def exact(board, calls):
    return lambda: [df.equity(KNOWN[:2], board, "high") for _ in range(calls)]


SORTED = "RangeShowdown.values, a sorted million"


@job("RangeShowdown.values, an unsorted million against a sorted", baseline=SORTED, in_order=False)
@job("RangeShowdown.values, an unsorted million", in_order=False)
@job(SORTED, in_order=True)
def listed_showdown(in_order):
    live = np.flatnonzero(df.omaha_table(RIVER))
    chosen = np.random.default_rng(1).choice(live, 1_000_000, replace=False)
    hands = df.hand_at(np.sort(chosen) if in_order else chosen)
    river, weights = df.RangeShowdown(RIVER, "2-7", hands, hands), random_weights()[: len(hands)]
    return lambda: river.values(weights, threads=1)


@functools.cache
def warmed_up(name):
    call = JOBS[name].set_up()
    call()
    return call


if __name__ == "__main__":
    for line in sys.stdin:
        call = warmed_up(line.strip())
        start = time.perf_counter()
        call()
        print(time.perf_counter() - start, flush=True)
