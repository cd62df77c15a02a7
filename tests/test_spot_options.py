"""Sizes by street, locks and rake."""

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE
from spot_support import (
    AIR,
    CATCHER,
    NUTS,
    ONE_BET,
    RIVER,
    TURN,
    BruteForce,
    clashing_ranges,
    listed,
    solve,
)
from support import HANDS

import dramaha_fast as df

NO_LIMIT = df.Betting("no-limit", stacks=(30, 24), sizes=(0.5, 1, 3), raise_cap=2)
POLAR = [f"{NUTS},{AIR}", CATCHER]


@pytest.mark.parametrize(
    ("board", "sizes", "first"),
    [
        (RIVER, {"river": [1, "all-in"], "raises": []}, {CALL: 0, 37: 10, 38: 30}),
        (RIVER, {"turn": [], "raises": [3]}, {CALL: 0, 36: 5, 37: 10, 38: 30}),
        (RIVER, {"river": []}, {CALL: 0}),
        (TURN, {"turn": [0.5], "river": ["all-in"], "raises": []}, {CALL: 0, 36: 5}),
    ],
)
def test_sizes_keep_their_numbers(board, sizes, first):
    """Three pots is all-in here, so all-in is played under that earlier number."""
    ranges = clashing_ranges(board, (5, 5), seed=1, cards=26)
    solution = solve(board, "high", NO_LIMIT, 10, ranges, sizes=sizes, iterations=5)
    assert dict(zip(solution.actions(), solution.amounts(), strict=True)) == first
    BruteForce(solution, ranges, sizes, by_reference=False).check_grade()


def test_sizes_as_they_are_typed():
    def actions(sizes):
        return solve(RIVER, "high", NO_LIMIT, 4, POLAR, sizes=sizes, iterations=1).actions()

    assert actions({" River": 1}) == actions({"river": np.array([1.0, 1.0])}) == (CALL, 37)
    assert actions({"river": "All In"}) == actions({"river": ("allin",)}) == (CALL, 39)


@pytest.mark.parametrize(("board", "iterations"), [(RIVER, None), (RIVER, 0), (TURN, None)])
def test_only_the_free_decisions_are_graded(board, iterations):
    ranges = clashing_ranges(board, (9, 9), seed=5, cards=30)
    by_hand, held = np.full((2, HANDS), np.nan), df.hand_index(listed(ranges[0])[0])
    by_hand[:, held[:5]] = [[1, 0, 0.25, 1, 0.5], [0, 1, 0.75, 0, np.nan]]
    locks = {(): by_hand, (RAISE,): [0.75, 0.25], (CALL, RAISE): (0, 1)}
    solution = solve(board, "2-7", ONE_BET, 10, ranges, locks=locks, iterations=iterations)
    brute_force = BruteForce(solution, ranges, locks=locks, by_reference=False)
    brute_force.check_grade()
    for line in brute_force.lines():
        if line.street == brute_force.root.street:
            brute_force.check_queries(line)
    assert iterations == 0 or solution.bounds[1] <= 0.001
    assert BruteForce(solution, ranges, by_reference=False).exploitability() > 0.02


@pytest.mark.parametrize(("folds", "bluffs"), [(0.5, 1), (0.1, 0)])
def test_the_reply_to_a_locked_leak(folds, bluffs):
    """A bluff of 4 at 20 needs a fold one time in six."""
    river = solve(RIVER, "high", ONE_BET, 20, POLAR, locks={(RAISE,): [folds, 1 - folds]})
    assert river.probabilities([], hands=[NUTS, AIR])[1] == pytest.approx([1, bluffs], abs=1e-3)
    won = 20 + 4 * (1 - folds), max(20 * folds - 4 * (1 - folds), 0)
    assert river.values[0] == pytest.approx(np.mean(won), abs=0.01)


def test_a_lock_may_fold_a_sure_winner():
    river = solve(RIVER, "high", ONE_BET, 20, [CATCHER, NUTS], locks={(RAISE,): [1, 0]})
    assert river.frequencies([RAISE]).tolist() == [1, 0]
    assert river.values == pytest.approx([20, 0], abs=0.01)


@pytest.mark.parametrize(("cap", "rakes"), [(None, (5, 8)), (6, (5, 6)), (0, (0, 0))])
def test_the_rake_is_on_the_whole_pot_but_for_an_uncalled_bet(cap, rakes):
    betting = df.Betting(raise_cap=1, rake=0.29, rake_cap=cap)
    locks = {(): [0, 1], (RAISE,): [0.5, 0.5]}
    river = solve(RIVER, "high", betting, 20, [NUTS, CATCHER], locks=locks)
    assert river.values == pytest.approx([22 - np.mean(rakes), -2])
    assert river.actions([RAISE]) == (FOLD, CALL)
