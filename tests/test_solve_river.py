"""solve_river, against a best response over every pair of hands and against known equilibria."""

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE
from spot_support import AIR, CATCHER, NUTS, ONE_BET, BruteForce, clashing_ranges, solve
from spot_support import RIVER as BOARD
from support import BUST_OMAHA, BUST_SPLIT, HANDS, some_game

import dramaha_fast as df

LIMIT = df.Betting("limit")


@pytest.mark.parametrize(
    ("game", "betting", "pot", "hands", "iterations"),
    [
        ("2-7", df.Betting("limit", raise_cap=2), 21, (25, 25), None),
        ("triple-draw", df.Betting("pot-limit", stacks=(30, 17), sizes=(0.5,)), 10, (12, 30), 3),
        ("zero", df.Betting("no-limit", stacks=(9, 40), raise_cap=1), 7, (30, 4), 3),
        ("red", df.Betting(stacks=(5, 50), rake=0.1, rake_cap=2), 15, (20, 20), None),
        ("49", df.Betting("no-limit", stacks=(60, 45), rake=0.29), 10, (15, 15), 4),
        (BUST_OMAHA, ONE_BET, 8, (20, 20), 3),
        (BUST_SPLIT, ONE_BET, 8, (20, 20), 0),
        ("high", df.Betting("no-limit", stacks=(3, 3)), 1, (20, 20), None),
        ("a-5", df.Betting("pot-limit", stacks=[10**17] * 2), 10**17, (20, 20), None),
    ],
)
def test_every_figure_is_that_of_every_pair_of_hands(game, betting, pot, hands, iterations):
    ranges = clashing_ranges(BOARD, hands, seed=pot)
    game = some_game(game) if isinstance(game, str) else game
    river = solve(BOARD, game, betting, pot, ranges, iterations=iterations)
    brute_force = BruteForce(river, ranges)
    brute_force.check_grade()
    for line in brute_force.lines():
        brute_force.check_queries(line)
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


def test_ranges_that_the_buckets_leave_short_are_refined():
    spot = BOARD, "high", df.Betting(raise_cap=2), 20, ["AAQJ,KK99", "AQJT9,8844"]
    in_buckets, refined = (solve(*spot, target=0.00002, iterations=each) for each in (0, None))
    assert refined.exploitability <= 0.00002 < in_buckets.exploitability


def test_wide_ranges_in_buckets():
    """bench/ has full ranges."""
    ranges = np.zeros((2, HANDS))
    ranges[0, ::23] = ranges[1, ::29] = 1
    river = solve(BOARD, "badugi", df.Betting(raise_cap=2), 20, ranges, iterations=0)
    assert river.exploitability <= 0.002
    is_held = (ranges[1] > 0) & (df.omaha_table(BOARD) > 0)
    assert np.allclose(river.probabilities([CALL]).sum(axis=0), is_held)


def test_one_hand_against_every_hand():
    """With no bet to make, its value is its equity."""
    river = solve(BOARD, "high", LIMIT, 20, [CATCHER, "*"], sizes={"river": []})
    rivals = df.all_hands()[~np.isin(df.all_hands(), df.parse_cards(BOARD + CATCHER)).any(axis=1)]
    holes = np.stack(np.broadcast_arrays(np.array(df.parse_cards(CATCHER), np.uint8), rivals), 1)
    assert river.values == pytest.approx(20 * df.shares(holes, BOARD, "high").mean(axis=(0, 2)))


@pytest.mark.parametrize("scale", [1e-100, 1e12])
def test_scale_and_hands_that_cannot_be_dealt_change_nothing(scale):
    river = solve(BOARD, "high", LIMIT, 20, [f"{NUTS},{AIR}", CATCHER])
    padded = df.Range(f"{NUTS}@1,{AIR}@1,JhAdAc2h2d@1000000000000,KsAdAc2h2d@5").weights * scale
    other = solve(BOARD, "high", LIMIT, 20, [padded, df.Range(CATCHER).weights * scale])
    assert other.values == pytest.approx(river.values, abs=1e-9)
    for history, hands in (([], [NUTS, AIR]), ([RAISE], [CATCHER])):
        expected = river.action_values(history, hands=hands)
        assert other.action_values(history, hands=hands) == pytest.approx(expected, abs=1e-6)
        assert other.frequencies(history) == pytest.approx(river.frequencies(history))


def test_a_hand_of_next_to_no_weight_is_played_well_too():
    weights = df.Range(f"{NUTS},{AIR}").weights * 1e12
    weights[df.hand_index("AsQsAhAdQc")] = 1e-100
    river = solve(BOARD, "high", ONE_BET, 20, [weights, CATCHER])
    assert river.probabilities([], hands=["AsQsAhAdQc"])[1] > 0.99


def test_a_report_prints_as_a_table():
    river = solve(BOARD, "high", ONE_BET, 20, [NUTS, CATCHER], locks={(): [0, 1]})
    assert str(river.report([RAISE])).splitlines() == [
        "seat 1       share    fold  call 4  value",
        "all hands   100.0%  100.0%    0.0%   0.00",
        "draw half",
        "  two pair  100.0%  100.0%    0.0%   0.00",
        "Omaha half",
        "  one pair  100.0%  100.0%    0.0%   0.00",
    ]
    assert river.report([RAISE]).actions == (FOLD, CALL)
