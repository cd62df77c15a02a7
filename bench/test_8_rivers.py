"""Solving a river. Where a floor is a time, `work` is what the peer may do in that time."""

import numpy as np

import dramaha_fast as df

WORK_IS_OWN = False
RIVER, LIMIT, POT = "Ks 9s 8d 4s 2c", df.Betting("limit"), 20


def solve(game, ranges, pot=POT):
    assert df.solve_river(RIVER, game, LIMIT, pot, ranges).exploitability <= 0.002


def test_full_ranges(measure):
    ranges = np.ones((2, 2_598_960))
    name = "solve_river, limit, full ranges"
    measure(name, lambda: solve("2-7", ranges), 10_000_000, {"PE heads-up": 1}, rounds=1)


def test_a_pot_of_one_bet(measure):
    ranges = np.ones((2, 2_598_960))
    name = "solve_river, limit, full ranges, a pot of one bet"
    measure(name, lambda: solve("2-7", ranges, 4), 10_000_000, {"PE heads-up": 1}, rounds=1)


def test_clashing_ranges(measure):
    ranges = [df.Range("AA")] * 2
    measure("solve_river, limit, AA against AA", lambda: solve("high", ranges), 1, rounds=1)
