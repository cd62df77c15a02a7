"""Solving. Where a floor is a time, `work` is what the peer may do in that time."""

import functools

import numpy as np
import pytest

import dramaha_fast as df

WORK_IS_OWN = False
BOARD, LIMIT, POT = df.Cards("Ks 9s 8d 4s 2c"), df.Betting("limit"), 20
POT_LIMIT = df.Betting("pot-limit", stacks=[100, 100], sizes=(1.0,))
FULL = np.ones((2, 2_598_960))
IN_TIME = {"PE heads-up": 1}


def solve(solver, cards, betting, pot, ranges, most):
    solution = solver(BOARD[:cards], "2-7", betting, pot, ranges, threads=1)
    assert solution.bounds[cards > 3] <= most  # a flop has only a lower bound


def narrow_ranges():
    ranges = np.zeros_like(FULL)
    for seat, hands in enumerate(ranges):
        hands[df.hand_index(df.deal(1000, 5, dead=BOARD[:4], seed=seat))] = 1
    return ranges


SPOTS = {
    "solve_river, limit, full ranges": (4, df.solve_river, 5, LIMIT, POT, FULL, 0.002),
    "solve_river, a pot of one bet": (4, df.solve_river, 5, LIMIT, 4, FULL, 0.002),
    "solve_turn, limit, full ranges": (20, df.solve_turn, 4, LIMIT, POT, FULL, 0.0075),
    "solve_turn, pot-limit, full ranges": (60, df.solve_turn, 4, POT_LIMIT, POT, FULL, 0.02),
    "solve_turn, limit, 2,000 hands": (20, df.solve_turn, 4, LIMIT, POT, narrow_ranges(), 0.001),
    "solve_flop, limit, full ranges": (120, df.solve_flop, 3, LIMIT, POT, FULL, 0.02),
}


@pytest.mark.parametrize("name", SPOTS)
def test_a_spot(measure, name):
    millions, *spot = SPOTS[name]
    work, is_short = millions * 1_000_000, millions < 10
    measure(name, lambda: solve(*spot), work, IN_TIME, rounds=1 + is_short, warmups=int(is_short))


@functools.cache
def strategy():
    """Its levels and its tree set the time of a turn, and its iterations don't."""
    return df.solve("2-7", LIMIT, iterations=20, seed=1)


def test_a_first_turn_decision(measure):
    tables = df.Tables(300, "2-7", LIMIT, seed=1)
    turns = []
    while len(tables):
        tables.step(strategy()(tables.seen()))
        seen = tables.seen()
        turns += [seen[[row]] for row in np.flatnonzero((seen.street == 2) & ~tables.done)]
        tables = tables.take((seen.street < 2) & ~tables.done)

    def decide_ten():
        for _ in range(10):
            strategy()(turns.pop())

    measure("a strategy's first decision on ten turns", decide_ten, 1_500_000, IN_TIME, rounds=5)


def test_six_seats(measure):
    six = df.Betting("limit", stacks=[200] * 6)
    job = functools.partial(df.solve, "2-7", six, seed=1, threads=1)
    measure("solve, six seats, limit", job, 600_000_000, IN_TIME, rounds=1, warmups=0)
