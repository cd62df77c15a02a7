import pickle

import numpy as np
import pytest
from support import HANDS, SHOWDOWN_GAMES, all_but, card_sets, cards, some_game, vector

import dramaha_fast as df

BOARD = cards("Ks 9s 8d 4s 4c")


def direct_sum(hero, villains, weights, game):
    """Faced, draw and Omaha for one hand, by judging it against each villain."""
    apart = card_sets(villains) & card_sets([*hero, *BOARD]) == 0
    holes = np.stack(np.broadcast_arrays(hero, villains[apart]), axis=1)
    return weights[apart].sum(), *(weights[apart] @ df.shares(holes, BOARD, game)[:, 0])


def as_rows(values):
    return np.stack([values.faced, values.draw, values.omaha], axis=1)


@pytest.mark.parametrize("name", SHOWDOWN_GAMES)
def test_whole_small_ranges(name, rng):
    """A short deck gives many clashes, ties, shared hands and repeated hands."""
    game, dead = some_game(name), all_but("As Ah 2s 2d 3c 5s 6h 7d Ts Jh Qc Kh 9h")
    hero, villain = df.deal(150, 5, dead, seed=1), df.deal(400, 5, dead, seed=2)
    river = pickle.loads(pickle.dumps(df.RangeShowdown(BOARD, game, hero, villain)))
    for weights in (rng.random(400), rng.random(400) < 0.1):
        expected = [direct_sum(hand, villain, weights, game) for hand in hero]
        assert as_rows(river.values(weights)) == pytest.approx(np.array(expected), abs=1e-9)
        assert np.array_equal(river.faced(weights), river.values(weights).faced)


@pytest.mark.parametrize("repeats", [0, 5])
def test_the_same_list_on_both_sides(repeats, rng):
    listed = df.deal(60, 5, BOARD, seed=7)
    listed, weights = np.vstack([listed, listed[:repeats]]), rng.random(60 + repeats)
    values = df.RangeShowdown(BOARD, "a-5", listed, listed).values(weights)
    expected = np.array([direct_sum(hand, listed, weights, "a-5") for hand in listed])
    assert as_rows(values) == pytest.approx(expected)
    assert values.won == pytest.approx(expected[:, 1:].mean(axis=1))


@pytest.mark.parametrize("name", ["2-7", "bust-omaha", "red"])
def test_full_ranges(name, rng, hands):
    game, weights = some_game(name), rng.random(HANDS)
    values = df.RangeShowdown(BOARD, game).values(weights)
    for hand in df.deal(3, 5, BOARD, seed=3):
        expected = direct_sum(hand, hands, weights, game)
        assert as_rows(values)[df.hand_index(hand)] == pytest.approx(expected, rel=1e-9)
    assert not as_rows(values)[df.omaha_table(BOARD) == 0].any()
    for half in (values.draw, values.omaha):  # zero-sum
        assert weights @ half == pytest.approx(weights @ values.faced / 2, rel=1e-11)


def test_a_list_against_a_hand_vector(rng):
    listed, weights, full = df.deal(50, 5, BOARD, seed=4), rng.random(50), rng.random(HANDS)
    listed[1] = listed[0]
    mine = df.RangeShowdown(BOARD, "49", hero=listed).values(full)
    theirs = df.RangeShowdown(BOARD, "49", villain=listed).values(weights)
    assert weights @ mine.faced == pytest.approx(full @ theirs.faced)
    assert weights @ mine.draw + full @ theirs.draw == pytest.approx(weights @ mine.faced)
    row = df.hand_index(listed[0])
    assert as_rows(theirs)[row] == pytest.approx(direct_sum(listed[0], listed, weights, "49"))


def test_a_hand_that_blocks_everything_gets_exact_zeros(rng):
    values = df.RangeShowdown(BOARD, "high").values(df.Range("AA").weights * rng.random(HANDS))
    assert not as_rows(values)[df.Range("AAA").weights > 0].any()
    assert as_rows(values).min() == 0


def test_no_hand_wins_more_than_it_faces(rng):
    """The halves are summed in different orders, which matters for a hand that beats all."""
    listed = df.deal(3000, 5, BOARD, seed=8)
    river = df.RangeShowdown(BOARD, "high", listed, listed)
    for spread in (0, 1, 20, 40):
        values = river.values(np.exp(spread * rng.normal(size=3000) / 4) * rng.random(3000))
        assert (np.stack([values.draw, values.omaha, values.won]) <= values.faced).all()


@pytest.mark.parametrize(("board", "dead"), [("", None), ("Ks 9s 8d", "2c 2d"), (BOARD, ())])
def test_faced_on_any_street(board, dead, rng, hands):
    weights, sets = rng.random(HANDS), card_sets(hands)
    gone = cards(board) + cards(dead or "")
    faced = df.faced(weights, board, dead)
    for hand in df.deal(2, 5, gone, seed=9):
        apart = sets & card_sets([*hand, *gone]) == 0
        assert faced[df.hand_index(hand)] == pytest.approx(weights[apart].sum(), rel=1e-11)
    assert np.array_equal(faced > 0, sets & card_sets(gone) == 0)


def test_faced_sees_a_light_hand_behind_a_heavy_one():
    weights = vector({"As Ah Kd 7c 2c": 1e12, "Qs Qh Jd 6c 3c": 1e-9})
    heroes = df.hand_index(["As 9d 9h 5d 4d", "As Qs 9h 5d 4d", "Ts 9d 9h 5d 4d"])
    assert df.faced(weights, "")[heroes] == pytest.approx([1e-9, 0, 1e12], rel=1e-9, abs=0)
    assert not df.faced(weights, "As Qs 8d").any()


def test_empty_ranges():
    listed, none = df.deal(9, 5, BOARD, seed=5), np.empty((0, 5), int)
    assert not as_rows(df.RangeShowdown(BOARD, "high", listed, listed).values(np.zeros(9))).any()
    assert not as_rows(df.RangeShowdown(BOARD, "high", listed, none).values([])).any()
    assert df.RangeShowdown(BOARD, "high", none, listed).values(np.ones(9)).draw.shape == (0,)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1], "entry 1 is -1"),
        ([np.nan, 1], "entry 0 is nan"),
        ([1, np.inf], "finite"),
        ([1], "2 hands"),
    ],
)
def test_bad_weights(weights, message):
    listed = df.deal(2, 5, BOARD, seed=6)
    with pytest.raises(df.RangeError, match=message):
        df.RangeShowdown(BOARD, "high", listed, listed).values(weights)


def test_a_listed_hand_may_not_hold_a_board_card():
    with pytest.raises(df.CardError, match="row 1: Ks is in both"):
        df.RangeShowdown(BOARD, "high", ["2c 3c 5c 6c 7c", "Ks 3c 5c 6c 7c"])
