"""solve_turn: its exact grade against brute force, and its sampled one against the exact."""

import numpy as np
import pytest
from play_support import CALL, RAISE
from spot_support import ONE_BET, TURN, BruteForce, clashing_ranges, solve
from support import BUST_OMAHA, some_game

import dramaha_fast as df
from dramaha_fast.solver import endgame_learning, responses
from dramaha_fast.solver.abstraction import Detail


@pytest.mark.parametrize(
    ("game", "betting", "iterations"),
    [
        ("2-7", ONE_BET, None),
        (BUST_OMAHA, df.Betting("pot-limit", stacks=(25, 14), rake=0.1, rake_cap=3), 4),
        ("red", df.Betting("no-limit", stacks=(9, 40), sizes=(0.5,), raise_cap=1), 4),
    ],
)
def test_every_figure_is_that_of_every_pair_of_hands_on_every_river(game, betting, iterations):
    ranges = clashing_ranges(TURN, (4, 3), seed=2, cards=24)
    game = some_game(game) if isinstance(game, str) else game
    turn = solve(TURN, game, betting, 10, ranges, iterations=iterations)
    brute_force = BruteForce(turn, ranges)
    brute_force.check_grade()
    for number, line in enumerate(brute_force.lines()):
        brute_force.check_queries(line, river=5 * number % 48)
    assert (turn.bounds[1] <= 0.001) == (iterations is None)


def test_with_no_bet_to_make_the_values_are_the_equities():
    hands = ["AsQsAhAdAc", "7h6h5d3d2h"]
    turn = solve(TURN, "2-7", ONE_BET, 10, hands, sizes={"turn": [], "river": []})
    assert turn.values == pytest.approx(10 * df.equity(hands, TURN, "2-7").equity)
    assert turn.bounds == (0, 0)


@pytest.mark.parametrize("iterations", [3, 60])
def test_sampled_bounds_hold_the_exact_figure_between_them(monkeypatch, iterations):
    """Three iterations leave a leak, which the lower bound must show."""
    monkeypatch.setattr(endgame_learning, "NARROW", 0)
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(6, 6, 1, 5, 2))
    monkeypatch.setattr(responses, "HEROES", 80)
    monkeypatch.setattr(responses, "RIVALS", 80)
    ranges = clashing_ranges(TURN, (130, 130), seed=3, cards=48)
    turn = solve(TURN, "high", ONE_BET, 10, ranges, iterations=iterations)
    brute_force = BruteForce(turn, ranges, by_reference=False)
    exact, (at_least, at_most), error = (
        brute_force.exploitability(),
        turn.bounds,
        turn.bounds_stderr,
    )
    assert at_least - 3 * error <= exact <= at_most + 3 * error
    assert exact / 2 < at_least <= at_most < 1.5 * exact
    assert 0 < error < exact / 4
    assert turn.values == pytest.approx(brute_force.grade()[0], abs=0.2)
    on_river = next(line for line in brute_force.lines() if line.history == (RAISE, CALL, RAISE))
    brute_force.check_queries(on_river, river=9)


def test_with_samples_that_hold_every_hand_both_bounds_are_exact(monkeypatch):
    monkeypatch.setattr(endgame_learning, "NARROW", 0)
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(4, 4, 2, 3, 2, 2))
    ranges, locks = clashing_ranges(TURN, (20, 20), seed=4), {(RAISE,): [0.5, 0.5]}
    turn = solve(TURN, BUST_OMAHA, ONE_BET, 10, ranges, iterations=10, locks=locks)
    exact = BruteForce(turn, ranges, locks=locks, by_reference=False).exploitability()
    assert np.array([*turn.bounds, turn.bounds_stderr]) == pytest.approx([exact, exact, 0])


def test_samples_leave_out_hands_that_cannot_be_dealt(monkeypatch):
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(4, 4, 1, 3, 2))
    monkeypatch.setattr(responses, "HEROES", 20)
    monkeypatch.setattr(responses, "RIVALS", 20)
    hero, heavy = df.Range("AsQsAhAdAc").weights * 1e-100, "JhAdAc2h2d@1000000000000, 7h7d@1"
    turn = solve(TURN, "high", ONE_BET, 1, [hero, heavy], sizes={"turn": [], "river": []})
    equity = df.equity(["AsQsAhAdAc", df.Range("7h7d")], TURN, "high", seed=1).equity
    assert turn.values == pytest.approx(equity, abs=0.05)
    with pytest.raises(df.RangeError, match="too often to be graded on samples"):
        solve(
            TURN,
            "high",
            ONE_BET,
            1,
            ["AsKK@1, 7h7d7c@0.00001", "AsQQ@1, 6h6d6c@0.00001"],
            iterations=3,
        )
