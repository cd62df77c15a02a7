"""No hand folds where a call is sure to gain, or calls to a sure loss, on any line."""

import numpy as np
import pytest
from play_support import CALL, FOLD
from spot_support import (
    CATCHER,
    NUTS,
    RIVER,
    TURN,
    BruteForce,
    clashing_ranges,
    decisions,
    play_at_random,
    solve,
)
from support import HANDS, SHOWDOWN_GAMES, some_game

import dramaha_fast as df
from dramaha_fast.solver import endgame_learning, responses
from dramaha_fast.solver.abstraction import Detail

BETTINGS = [
    df.Betting(raise_cap=2),
    df.Betting("pot-limit", stacks=(50, 36), sizes=(0.3,), raise_cap=1),
    df.Betting("no-limit", stacks=(70, 70), sizes=(), rake=0.1, rake_cap=9),
    df.Betting("no-limit", stacks=(100, 80), sizes=(0.25, 1), raise_cap=3),
]


def random_spots(cards, seeds, bettings):
    for seed in seeds:
        random = np.random.default_rng(seed)
        board = random.permutation(52)[:cards].tolist()
        ranges = clashing_ranges(board, random.integers(1, 12, 2), seed, cards=30)
        game, betting = some_game(SHOWDOWN_GAMES[seed % 7]), bettings[seed % len(bettings)]
        solution = solve(board, game, betting, 20, ranges, iterations=[3, 0, 40, 40, 40][seed % 5])
        yield seed, BruteForce(solution, ranges, by_reference=False)


@pytest.mark.parametrize(
    ("cards", "seeds", "bettings"), [(5, range(28), BETTINGS), (4, range(3), BETTINGS[:3])]
)
def test_small_spots(cards, seeds, bettings):
    for seed, brute_force in random_spots(cards, seeds, bettings):
        assert list(brute_force.dominated_actions()) == [], seed


def test_a_sure_winner_never_folds_to_a_bet_that_is_never_made():
    river = solve(RIVER, "high", df.Betting("pot-limit"), 50, [CATCHER, NUTS])
    assert river.probabilities([36], hands=[NUTS])[0] == 0
    ranges, betting = ["AsAhKdQhJs,QsQdTh8h8s", "7c5c4h3s2d"], df.Betting("no-limit", (100, 100))
    river = solve("8c 6c 4c 9d Kh", "2-7", betting, 20, ranges)
    assert river.probabilities([37], hands=ranges[1:])[0] == 0


@pytest.mark.parametrize("board", [RIVER, TURN])
def test_the_best_hands_of_wide_ranges_do_not_fold_with_their_buckets(monkeypatch, board):
    """The best low never loses its half. Nor does the ace-high flush, on an unpaired board."""
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(2, 2, 1, 2, 1))
    monkeypatch.setattr(responses, "HEROES", 10)
    monkeypatch.setattr(responses, "RIVALS", 10)
    play_at_random(monkeypatch)
    low, flush, almost = "7d5h4d3c2d", "As3sQhQdJc", "8h6h4d3c2d"
    weights = np.zeros(HANDS)
    weights[::900] = weights[df.hand_index([low, flush, almost])] = 1
    betting = BETTINGS[0]
    solution = solve(board, "2-7", betting, 20, [weights] * 2, iterations=0)
    folds = {TURN: [], RIVER: []}
    for history in decisions(solution):
        if FOLD in solution.actions(history):
            is_later = any(action == CALL for action in history[1:])
            shown = RIVER if is_later else board
            folds[shown].append(solution.probabilities(history, shown, [low, flush, almost])[0])
    assert np.any(folds[RIVER], axis=0).tolist() == [False, False, True]
    assert board == RIVER or np.any(folds[TURN], axis=0).tolist() == [False, True, True]
