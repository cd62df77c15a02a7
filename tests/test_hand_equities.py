import numpy as np
import pytest
from support import HANDS, SHOWDOWN_GAMES, all_but, card_sets, hands_of, some_game, vector

import dramaha_fast as df

DECK = "As Ah 2s 2d 3c 4s 5s 6h 7d 8s 9h Ts Jh Qc Kh Kc"
BOARDS = ["", "9s 6s 3h", "9s 6s 3h 3d", "9s 6s 3h 3d Qs"]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", SHOWDOWN_GAMES)
def test_against_exact_equity(name, board, backend, rng):
    game, dead, live = some_game(name), all_but(DECK, board), hands_of(DECK)
    weights = vector({live[i]: rng.random() for i in rng.choice(len(live), 300)})
    result = df.hand_equities(weights, board, game, dead, samples=30_000, seed=1)
    assert result.exact == (board == BOARDS[-1])
    rivals, rows, sets = df.Range(weights), df.hand_index(np.array(live)), card_sets(live)
    for i in rng.choice(len(live), 8):
        row = rows[i]
        exact = df.equity([live[i], rivals], board, game, dead, 0, "exact")
        assert abs(result.equity[row] - exact.equity[0]) <= 4.5 * result.stderr[row] + 1e-12
        assert result.equity[row] == (result.draw[row] + result.omaha[row]) / 2
        if name != "bust-omaha" or result.exact:
            assert result.draw[row] == pytest.approx(exact.draw[0])
        assert result.faced[row] == pytest.approx(weights[rows[sets & sets[i] == 0]].sum())


@pytest.mark.parametrize("name", ["high", "bust-omaha"])
def test_error_bars_have_the_width_they_claim(name):
    game, board = some_game(name), BOARDS[1]
    dead, live = all_but(DECK, board), hands_of(DECK)[::300]
    weights, rows = np.ones(HANDS), df.hand_index(live)
    exact = [df.equity([hand, ""], board, game, dead, 0, "exact").equity[0] for hand in live]
    scores = []
    for seed in range(25):
        result = df.hand_equities(weights, board, game, dead, samples=3000, seed=seed)
        scores.append((result.equity[rows] - exact) / result.stderr[rows])
    assert 0.8 < np.std(scores) < 1.2


def test_a_full_deck_against_a_narrow_range():
    aces, board = df.Range("AA"), "Kd 8c 3h"
    result = df.hand_equities(aces.weights, board, "2-7", seed=1)
    hand = "Ks Kh 7d 5c 4c"
    row = df.hand_index(hand)
    sampled = df.equity([hand, aces], board, "2-7", draws_left=0, samples=2_000_000, seed=1)
    assert abs(result.equity[row] - sampled.equity[0]) < 4 * result.stderr[row]
    blocked = df.Range("AAA, Kd").weights > 0
    for values in (result.equity, result.draw, result.omaha, result.faced, result.stderr):
        assert not values[blocked].any()
    assert (result.stderr[~blocked & (df.omaha_table(board) > 0)] > 0).all()


def test_a_hand_with_no_samples_claims_nothing():
    weights = vector({"As Ah Ad Ac Ks": 1, "2s 2h 2d 2c 3s": 1e-9})
    result = df.hand_equities(weights, "7c 8d 9h", "high", samples=100, seed=1)
    assert result.stderr[df.hand_index("As Qh Jd 5c 4s")] == 0.25


@pytest.mark.parametrize("floor", [1e-7, 1e-12, 1e-200])
def test_a_hand_that_blocks_all_but_a_sliver(floor, rng):
    board, rest = "Kd 8c 3h 2s 7d", df.Range("*!As").weights * rng.random(HANDS)
    result = df.hand_equities(df.Range("As").weights + floor * rest, board, "high")
    expected, rows = df.hand_equities(rest, board, "high"), rest == 0
    assert np.allclose(result.equity[rows], expected.equity[rows], rtol=0, atol=1e-6)
    assert np.allclose(result.faced[rows], floor * expected.faced[rows], rtol=1e-6, atol=0)


def test_a_range_with_no_live_hand_is_an_error():
    for weights in (np.zeros(HANDS), df.Range("Kd").weights):
        with pytest.raises(df.RangeError, match="no weight"):
            df.hand_equities(weights, "Kd 8c 3h", "high")
