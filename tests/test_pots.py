import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BUST_OMAHA, BUST_SPLIT, CASES, SHOWDOWN_GAMES, some_game

import dramaha_fast as df

SETTLES = pytest.mark.parametrize(
    "settle", [df.settle, df.reference.settle], ids=["C", "reference"]
)
BOARD = "As Kd Qc Jh 9s"
LOW, STRAIGHT, MIDDLING = "7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d", "8c 6d 4s 3h 2d"


@pytest.mark.parametrize("case", CASES["showdowns"])
def test_known_showdowns(case):
    halves = df.shares(case["holes"], case["board"], case["game"])
    assert [np.flatnonzero(half).tolist() for half in halves.T] == case["winners"]


@SETTLES
@pytest.mark.parametrize("case", CASES["settlements"])
def test_known_settlements(settle, case):
    result = settle(case["holes"], case["board"], case["game"], case["stakes"])
    assert list(result.payouts) == case["payouts"]


@pytest.mark.parametrize("name", SHOWDOWN_GAMES)
def test_shares_match_the_reference(name, backend):
    game = some_game(name)
    for seats in (2, 3, 9):
        deals = df.deal(40, 5 * seats + 5, seed=seats).reshape(40, -1, 5)
        expected = [df.reference.shares(deal[1:], deal[0], game) for deal in deals]
        assert df.shares(deals[:, 1:], deals[:, 0], game).tolist() == expected


@pytest.mark.parametrize("shares", [df.shares, df.reference.shares])
def test_shares_has_no_folded_seats(shares):
    with pytest.raises(TypeError):
        shares([LOW, None, STRAIGHT], BOARD, "2-7")


def test_shares_of_many_deals(backend):
    deals = df.deal(40_000, 20, seed=1).reshape(200, 200, 4, 5)
    holes, boards = deals[:, :, 1:], deals[:, :, :1]
    ranks = np.stack([df.draw_rank(holes, "zero"), df.omaha_rank(holes, boards)], axis=-1)
    best = ranks == ranks.max(axis=2, keepdims=True)
    expected = best / best.sum(axis=2, keepdims=True)
    assert np.array_equal(df.shares(holes, boards[:, :, 0], "zero"), expected)
    deals[190, 7, 3, 0] = deals[190, 7, 1, 4]
    with pytest.raises(df.CardError, match=r"row \(190, 7\): .. is in both seat 0 and seat 2"):
        df.shares(holes, boards[:, :, 0], "zero")


@SETTLES
def test_the_odd_chip(settle):
    holes, stakes = [LOW, STRAIGHT, None], [15, 15, 15]
    assert settle(holes, BOARD, "2-7", stakes).payouts == (23, 22, 0)
    assert settle(holes, BOARD, df.game("2-7", odd_chip="omaha"), stakes).payouts == (22, 23, 0)


@SETTLES
def test_folded_chips_above_every_live_stake_join_the_last_pot(settle):
    result = settle([LOW, STRAIGHT, None, None], BOARD, "2-7", [10, 20, 50, 80])
    assert [(pot.amount, pot.seats) for pot in result.pots] == [(40, (0, 1)), (90, (1,))]
    assert result.payouts == (20, 110, 0, 30)


@SETTLES
def test_fouled_and_lone_hands(settle):
    assert settle(["7c 5d 4h 3s", STRAIGHT], "", "2-7", [9, 7], fouled=[0]).payouts == (2, 14)
    assert settle([LOW, STRAIGHT, MIDDLING], BOARD, "2-7", [4] * 3, [0]).payouts == (0, 6, 6)


@SETTLES
def test_each_pot_is_judged_by_itself_when_all_bust(settle):
    holes, stakes = [LOW, STRAIGHT, MIDDLING], [10, 30, 30]  # 21, 29 and 23 points
    assert settle(holes, BOARD, BUST_OMAHA, stakes).payouts == (15, 55, 0)
    assert settle(holes, BOARD, BUST_SPLIT, stakes).payouts == (15, 45, 10)


@pytest.mark.parametrize(
    ("holes", "board", "stakes", "error", "message"),
    [
        ([LOW, STRAIGHT], BOARD, [5, -1], df.DramahaError, "seat 1's stake must be at least 0"),
        ([LOW, STRAIGHT], BOARD, [5, 2.5], TypeError, "whole number"),
        ([LOW, STRAIGHT], BOARD, {5, 10}, TypeError, "one entry a seat"),
        ({LOW, STRAIGHT}, BOARD, [5, 10], TypeError, "one entry a seat"),
        ([LOW, STRAIGHT], BOARD, [5], df.DramahaError, "2 seats but 1 stakes"),
        ([LOW, "Ah Th Ts Kh"], BOARD, [5, 5], df.CardError, "seat 1 must have 5 cards"),
        ([LOW, LOW], BOARD, [5, 5], df.CardError, "7c is in both seat 0 and seat 1"),
        ([LOW, STRAIGHT], "As Kd Qc", [5, 5], df.CardError, "board must have 5"),
        ([None, None], BOARD, [5, 5], df.DramahaError, "nobody can be paid"),
        ([None] * 9 + [LOW], BOARD, [5] * 10, df.DramahaError, "2 to 9 seats"),
    ],
)
def test_bad_showdowns(holes, board, stakes, error, message):
    with pytest.raises(error, match=message):
        df.settle(holes, board, "2-7", stakes)


@settings(max_examples=400)
@given(
    st.integers(0, 2**32),
    st.lists(
        st.tuples(st.integers(0, 12) | st.integers(0, 10**17), st.booleans()),
        min_size=2,
        max_size=9,
    ),
    st.sampled_from(["49", "21", "bust-omaha", "bust-split", "badugi"]),
    st.sampled_from(["draw", "omaha"]),
)
def test_payouts_add_up_and_match_the_reference(seed, seats, name, odd_chip):
    board, *holes = df.deal(1, 50, seed=seed).reshape(10, 5)
    stakes = [stake for stake, _ in seats]
    holes = [None if folds and i != seed % 2 else holes[i] for i, (_, folds) in enumerate(seats)]
    game = df.game(some_game(name), odd_chip=odd_chip)
    result = df.settle(holes, board, game, stakes)
    assert sum(result.payouts) == sum(stakes)
    assert result == df.reference.settle(holes, board, game, stakes)


@SETTLES
def test_dead_money_joins_the_main_pot_and_is_never_returned(settle):
    result = settle([LOW, STRAIGHT, MIDDLING], BOARD, "2-7", [10, 30, 45], dead_money=5)
    assert [(pot.amount, pot.seats) for pot in result.pots] == [(35, (0, 1, 2)), (40, (1, 2))]
    assert (result.payouts, result.returned) == ((18, 37, 35), (0, 0, 15))
    all_in_for_its_ante = settle([LOW, STRAIGHT, MIDDLING], BOARD, "2-7", [0, 4, 4], dead_money=6)
    assert all_in_for_its_ante.payouts == (3, 7, 4)


def test_chips_have_a_limit():
    most = 10**17
    assert (
        df.settle([LOW, STRAIGHT], BOARD, "2-7", [most] * 2, (), most).payouts
        == (3 * most // 2,) * 2
    )
    with pytest.raises(df.DramahaError, match=r"seat 1's stake must be at most 10\*\*17"):
        df.settle([LOW, STRAIGHT], BOARD, "2-7", [5, most + 1])
    for dead_money in (-1, most + 1):
        with pytest.raises(df.DramahaError, match="dead_money"):
            df.settle([LOW, STRAIGHT], BOARD, "2-7", [5, 5], dead_money=dead_money)
