"""solve_river, against a best reply over every pair of hands and against known equilibria."""

import itertools
import pickle

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE

import dramaha_fast as df
from dramaha_fast import reference

BOARD = "Ks 9s 8d 4s 2c"
LIMIT = df.Betting("limit")
NUTS, AIR, CATCHER = "AsQsAhAdAc", "7h6h5d3d3h", "JhJdTcTh5c"


def clashing_ranges(sizes, seed):
    """From a short deck, so that most pairs of hands share a card. Some hands are in both."""
    random = np.random.default_rng(seed)
    deck = random.permutation([card for card in range(52) if card not in df.parse_cards(BOARD)])
    pool = np.unique(np.sort([random.permutation(deck[:18])[:5] for _ in range(40)]), axis=0)
    chosen = (random.permutation(pool)[:size] for size in sizes)
    return [df.Range.from_hands(hands, random.random(len(hands)) + 0.1) for hands in chosen]


def grade_pair_by_pair(river, ranges):
    """Each seat's value and its best reply's, from the reference's payouts."""
    indexes = [np.flatnonzero(each.weights) for each in ranges]
    hands = [df.hand_at(each).tolist() for each in indexes]
    weights = [each.weights[places] for each, places in zip(ranges, indexes, strict=True)]
    fits, shares = np.zeros((2, len(hands[0]), len(hands[1])))
    for (i, first), (j, second) in itertools.product(*map(enumerate, hands)):
        if not set(first) & set(second):
            paid = reference.settle([first, second], df.parse_cards(BOARD), river.game, [2, 2])
            fits[i, j], shares[i, j] = 1, paid.payouts[0] / 4

    def walk(seat, history, stakes, reach):
        """The hero's values as played, and by a best reply."""
        actor, actions = len(history) % 2, river.actions(history)
        if not actions:
            share = shares if history[-1] == CALL else np.full_like(shares, actor == 0)
            first = fits * (share * (river.pot + 2 * min(stakes)) - min(stakes))
            return 2 * [(first if seat == 0 else (fits * river.pot - first).T) @ reach]
        chances, played, best = river.probabilities(history)[:, indexes[actor]], [], []
        assert np.allclose(chances.sum(axis=0), 1)
        for action, amount, chance in zip(actions, river.amounts(history), chances, strict=True):
            after = list(stakes)
            if action != FOLD:
                after[actor] = amount or min(max(stakes), river.betting.stacks[actor])
            below = walk(seat, [*history, action], after, reach * (1 if actor == seat else chance))
            played.append(below[0] * (chance if actor == seat else 1))
            best.append(below[1])
        return sum(played), np.max(best, axis=0) if actor == seat else sum(best)

    by_seat = [
        np.array(walk(seat, [], [0, 0], weights[1 - seat])) @ weights[seat] for seat in (0, 1)
    ]
    return np.transpose(by_seat) / (weights[0] @ fits @ weights[1])


@pytest.mark.parametrize(
    ("game", "betting", "pot", "sizes", "iterations"),
    [
        ("2-7", df.Betting("limit", raise_cap=2), 21, (25, 25), None),
        ("triple-draw", df.Betting("pot-limit", stacks=(30, 17), sizes=(0.5,)), 10, (1, 30), 3),
        ("zero", df.Betting("no-limit", stacks=(9, 40), raise_cap=1), 7, (30, 4), 3),
        (df.game("21", over_21="bust", all_bust="omaha"), df.Betting(raise_cap=1), 8, (20, 20), 3),
        (df.game("21", over_21="bust", all_bust="split"), df.Betting(raise_cap=1), 8, (20, 20), 0),
    ],
)
def test_the_grade_is_that_of_every_pair_of_hands(game, betting, pot, sizes, iterations):
    ranges = clashing_ranges(sizes, seed=pot)
    river = df.solve_river(BOARD, game, betting, pot, ranges, iterations=iterations)
    values, best_replies = grade_pair_by_pair(river, ranges)
    assert river.values == pytest.approx(values, abs=1e-9)
    assert river.best_reply_values == pytest.approx(best_replies, abs=1e-9)
    assert river.exploitability == pytest.approx((sum(best_replies) - pot) / 2 / pot, abs=1e-9)
    assert (river.exploitability <= 0.0001) == (iterations is None)


@pytest.mark.parametrize("bet", [10, 20, 40])
def test_nuts_or_nothing_against_a_bluff_catcher(bet):
    """The bluffs offer the caller its pot odds, and the calls make a bluff break even."""
    pot, betting = 20, df.Betting("no-limit", stacks=(bet, bet), sizes=())
    river = df.solve_river(BOARD, "high", betting, pot, [f"{NUTS},{AIR}", CATCHER])
    bluffs, calls = bet / (pot + bet), pot / (pot + bet)
    bets = river.probabilities([])[1]
    assert bets[df.hand_index([NUTS, AIR])] == pytest.approx([1, bluffs], abs=0.005)
    assert np.count_nonzero(bets) == 2
    assert river.frequencies([RAISE]) == pytest.approx([1 - calls, calls], abs=0.005)
    assert river.values == pytest.approx([pot * (1 + bluffs) / 2, pot * calls / 2], abs=0.01)
    worth = river.action_values([])[:, df.hand_index([NUTS, AIR, CATCHER])]
    assert worth[1, :2] == pytest.approx([pot + calls * bet, 0], abs=0.2)
    assert np.isnan(worth[:, 2]).all()
    assert river.ranges([RAISE, CALL])[1].weights.sum() == pytest.approx(calls, abs=0.005)
    assert river.amounts([]) == (0, bet)


def test_the_bluffs_are_the_hands_that_block_the_calls():
    """Two bluffs of equal ranks. One holds a card of the rival's nuts, which never fold."""
    blocker, plain, rival_nuts = "7d6h5d3d3h", "7h6h5d3d3h", "AsQs7d7c7s"
    ranges = [f"JsTsQhQdQc@0.5,{blocker}@1,{plain}@1", f"{CATCHER}@1,{rival_nuts}@0.2"]
    river = df.solve_river(BOARD, "high", df.Betting("pot-limit", stacks=(20, 20)), 20, ranges)
    with_blocker, without = river.probabilities([])[1, df.hand_index([blocker, plain])]
    assert with_blocker > 0.1
    assert without < 0.01


def test_ranges_that_the_grid_leaves_short_are_refined():
    spot = BOARD, "high", LIMIT, 20, ["AAQ", "AQJT"]
    steps = []
    river = df.solve_river(*spot, target=0.0005, progress=lambda *step: steps.append(step))
    assert river.exploitability <= 0.0005 < df.solve_river(*spot, iterations=0).exploitability
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1]


def test_wide_ranges_on_the_grid():
    """bench/ has full ranges."""
    ranges = np.zeros((2, 2_598_960))
    ranges[0, ::23] = ranges[1, ::29] = 1
    river = df.solve_river(BOARD, "badugi", df.Betting(raise_cap=2), 20, ranges, iterations=0)
    assert river.exploitability <= 0.002
    is_held = (ranges[1] > 0) & (df.omaha_table(BOARD) > 0)
    assert np.allclose(river.probabilities([CALL]).sum(axis=0), is_held)


def test_scale_and_hands_that_cannot_be_dealt_change_nothing():
    river = df.solve_river(BOARD, "high", LIMIT, 20, [f"{NUTS},{AIR}", CATCHER])
    padded = df.Range(f"{NUTS}@1,{AIR}@1,JhAdAc2h2d@1000000000000,KsAdAc2h2d@5").weights * 1e-100
    other = df.solve_river(BOARD, "high", LIMIT, 20, [padded, CATCHER])
    assert other.values == pytest.approx(river.values, abs=1e-9)


def test_it_pickles():
    river = df.solve_river(BOARD, "2-7", LIMIT, 20, clashing_ranges((9, 9), 1), iterations=5)
    copy = pickle.loads(pickle.dumps(river))
    assert repr(copy) == repr(river)
    assert np.array_equal(copy.frequencies([CALL]), river.frequencies([CALL]))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"board": "Ks 9s 8d 4s"}, df.CardError, "5 cards"),
        ({"betting": "limit"}, TypeError, "must be a Betting"),
        ({"betting": df.Betting(stacks=[9, 9, 9])}, df.DramahaError, "two seats"),
        ({"pot": 0}, df.DramahaError, "the pot"),
        ({"pot": 2.5}, TypeError, "the pot"),
        ({"ranges": "AA"}, TypeError, "a pair"),
        ({"ranges": {NUTS, AIR}}, TypeError, "order matters"),
        ({"ranges": [NUTS]}, df.RangeError, "a pair"),
        ({"ranges": [NUTS, "Ks"]}, df.RangeError, "seat 1's range has no hand"),
        ({"ranges": [NUTS, "AsJJJ"]}, df.RangeError, "cannot be dealt together"),
        ({"target": -1}, df.DramahaError, "target"),
        ({"target": "1%"}, TypeError, "target"),
        ({"iterations": -1}, df.DramahaError, "iterations"),
    ],
)
def test_bad_input(change, error, message):
    spot = {"board": BOARD, "game": "high", "betting": LIMIT, "pot": 20, "ranges": [NUTS, AIR]}
    with pytest.raises(error, match=message):
        df.solve_river(**spot | change)


def test_bad_histories():
    river = df.solve_river(BOARD, "high", LIMIT, 20, [NUTS, AIR])
    with pytest.raises(df.DramahaError, match=r"34 is not legal after \[35\].*\[35, 36\]"):
        river.actions([CALL, FOLD])
    with pytest.raises(df.DramahaError, match="is over"):
        river.probabilities([RAISE, CALL])
