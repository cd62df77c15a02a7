"""Posts, the rake, and tables with their own stacks."""

import copy
import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE, arrays_of, assert_same, loose, passive, play, play_out

import dramaha_fast as df

SCOOPER, LOSER, WORST = "Ah Ad Ac 9h 9d", "7c 5d 4h 3s 2c", "7d 5h 4s 3c 2d"
BOARD = "As Kd Qc 8h 8s"


def one_table(betting):
    holes = [SCOOPER, LOSER, WORST, ""][: betting.seats]
    return df.Tables.from_cards(holes, BOARD, "high", betting, seed=1)


def test_a_post_is_live_and_changes_neither_the_price_nor_the_order():
    tables = one_table(df.Betting("pot-limit", [100] * 4, posts=(0, 0, 0, 2)))
    seen = tables.seen()
    assert (seen.seat[0], seen.to_call[0], seen.pot[0], seen.most_raise_to[0]) == (2, 2, 5, 9)
    seen = play(tables, CALL).seen()
    assert (seen.seat[0], np.flatnonzero(seen.legal[0]).tolist()) == (3, [CALL, RAISE])
    tables = play(one_table(df.Betting("limit", [100] * 4, posts=(0, 0, 1, 2))), RAISE)
    assert (tables.seen().to_call[0], tables.committed[0].tolist()) == (2, [1, 2, 4, 2])


@pytest.mark.parametrize(
    ("rake", "cap", "chips"),
    [(0.29, None, 29), (0.29, 7, 7), (0.29, 0, 0), (0.0199, 9, 1), (0.2899996, None, 29)],
)
def test_the_rake_is_exact_rounded_down_and_capped(rake, cap, chips):
    betting = df.Betting("limit", blinds=(25, 50), rake=rake, rake_cap=cap)
    assert play_out(one_table(betting), passive).payoffs.tolist() == [[50 - chips, -50]]


def test_neither_an_uncalled_bet_nor_a_hand_without_a_flop_is_raked():
    betting = df.Betting("limit", blinds=(25, 50), rake=0.1)
    assert play(one_table(betting), RAISE, FOLD).payoffs.tolist() == [[-50, 50]]
    assert play(one_table(betting), CALL, CALL, RAISE, FOLD).payoffs.tolist() == [[40, -50]]


def test_the_largest_pot_is_raked_exactly():
    betting = df.Betting("no-limit", [10**17] * 9, (10**17 - 1, 10**17), rake=0.999999)
    payoffs = play_out(df.Tables(1, "high", betting, 1, auto_reset=False), passive).payoffs
    assert -sum(payoffs[0].tolist()) == 9 * 10**11 * 999_999


@pytest.mark.parametrize("settle", [df.settle, df.reference.settle])
def test_the_rake_comes_from_the_main_pot_first(settle):
    showdown = [SCOOPER, LOSER, WORST], BOARD, "high", [2, 10, 30]
    paid = settle(*showdown, rake_chips=1)
    assert ([pot.amount for pot in paid.pots], paid.payouts, paid.rake) == ([5, 16], (5, 8, 28), 1)
    paid = settle(*showdown, rake_chips=10)
    assert ([pot.amount for pot in paid.pots], paid.payouts) == ([0, 12], (0, 6, 26))
    assert settle(*showdown, dead_money=1, rake_chips=23).payouts == (0, 0, 20)
    with pytest.raises(df.DramahaError, match="the pots hold 22 chips"):
        settle(*showdown, rake_chips=23)
    with pytest.raises(TypeError, match="rake_chips must be a whole number"):
        settle(*showdown, rake_chips=0.05)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rake": 5}, df.DramahaError, "write 0.05 for 5%"),
        ({"rake": -0.1}, df.DramahaError, "from 0 to below 1"),
        ({"rake": 0.9999999}, df.DramahaError, "from 0 to below 1"),
        ({"rake": float("nan")}, df.DramahaError, "from 0 to below 1"),
        ({"rake": 10**400}, df.DramahaError, "from 0 to below 1"),
        ({"rake": "5%"}, TypeError, "such as 0.05"),
        ({"rake": True}, TypeError, "such as 0.05"),
        ({"rake_cap": 2.5}, TypeError, "cents"),
        ({"posts": (0, 0, 3)}, df.DramahaError, "at most the big blind, 2"),
        ({"posts": (2,)}, df.DramahaError, r"posts nothing more.*\(0, 0, 2\)"),
        ({"posts": (0, 0, 0, 2)}, df.DramahaError, "4 posts but only 3 seats"),
        ({"posts": (0, 0, 2), "antes": 2, "bomb_pot": True}, df.DramahaError, "no blinds"),
        ({"posts": {2: 2}}, TypeError, "order matters"),
    ],
)
def test_bad_posts_and_rakes(options, error, message):
    with pytest.raises(error, match=message):
        df.Betting("limit", [50] * 3, **options)


@pytest.mark.parametrize("rake", [np.float32(0.05), Decimal("0.05"), Fraction(1, 20)])
def test_a_rake_may_be_any_kind_of_number(rake):
    assert df.Betting(rake=rake) == df.Betting(rake=0.05)


def test_the_solvers_refuse_a_post():
    betting = df.Betting(blinds=(0, 2), posts=(0, 2))
    with pytest.raises(df.DramahaError, match="no posts"):
        df.solve("2-7", betting)
    with pytest.raises(df.DramahaError, match="no posts"):
        df.solve_river(BOARD, "2-7", betting, 10, (df.Range("AA"), df.Range("KK")))


UNEVEN = df.Betting("no-limit", [1] * 4, antes=(0, 3), posts=(0, 0, 2), rake=0.1, sizes=(0.5, 1))
STACKS = np.random.default_rng(1).integers(1, 14, (24, 4))


@pytest.mark.parametrize(("antes", "stacks"), [((0, 3), STACKS), (1, STACKS), (1, STACKS + 3)])
def test_each_table_plays_as_if_its_stacks_were_the_bettings(antes, stacks):
    betting = replace(UNEVEN, antes=antes)
    tables = df.Tables(len(stacks), "sviten", betting, seed=1, stacks=stacks)
    alone = [
        df.Tables(len(stacks), "sviten", replace(betting, stacks=own), seed=1).take(row)
        for row, own in enumerate(stacks)
    ]
    hands = 0
    for _ in range(50):
        rows = [arrays_of(table) for table in alone]
        whole = {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}
        assert_same(tables, whole)
        assert np.array_equal(tables.seen()[::-1].array(), whole["array"][::-1])
        for each in (tables, *alone):
            each.step(loose(each.seen()))
        hands += tables.done.sum()
    assert hands > len(stacks)


def test_own_stacks_go_with_their_tables():
    given = STACKS.copy()
    tables = df.Tables.from_cards([""] * 4, "", "2-7", UNEVEN, count=24, seed=1, stacks=given)
    given[:] = 99
    for _ in range(5):
        tables.step(loose(tables.seen()))
    for original in (tables, tables.seen()):
        assert_same(pickle.loads(pickle.dumps(original)), original)
        assert_same(copy.deepcopy(original), original)
    rows = [5, -1, 5, 0]
    worlds = tables.take(rows, redeal=True)
    assert_same(worlds.seen(), tables.seen()[rows])
    seen = play_out(worlds, loose).seen()
    assert np.array_equal(seen.stacks + seen.committed, STACKS[rows])
    assert (seen.stacks >= 0).all()
    assert len(tables.take([]).seen().stacks) == 0


def test_a_stored_stack_is_checked():
    stored = df.Tables(24, "2-7", UNEVEN, stacks=STACKS).__getstate__()
    stored["hands"]["stacks"] = -STACKS
    with pytest.raises(df.DramahaError, match="a stack is out of range"):
        object.__new__(df.Tables).__setstate__(stored)


@pytest.mark.parametrize(
    "stacks", [[[5.0, 7.0]], np.array([[5, 7]], np.uint8), np.array([[5, 7]], object)]
)
def test_stacks_of_other_types(stacks):
    tables = df.Tables(1, "2-7", df.Betting(), stacks=stacks)
    assert tables.seen().stacks.tolist() == [[3, 6]]


@pytest.mark.parametrize(
    ("stacks", "error", "message"),
    [
        ([5, 5], df.DramahaError, r"shape \(2, 2\)"),
        ([[5, 5], [5]], df.DramahaError, r"shape \(2, 2\)"),
        ([[5, 5], [0, 5]], df.DramahaError, "table 1: seat 0's stack must be at least 1"),
        (
            [[5, 5], [5, 10**30]],
            df.DramahaError,
            r"table 1: seat 1's stack must be at most 10\*\*17",
        ),
        ([[5, 5.5], [5, 5]], TypeError, "table 0: seat 1's stack.*cents"),
        ([[5, np.nan], [5, 5]], TypeError, "whole number"),
        ([["5", "5"]] * 2, TypeError, "whole number"),
        (np.ones((2, 2), bool), TypeError, "whole number"),
    ],
)
def test_bad_stacks(stacks, error, message):
    with pytest.raises(error, match=message):
        df.Tables(2, "2-7", df.Betting(), stacks=stacks)


def test_a_stored_history_may_have_a_fold_where_a_check_was_free():
    tables = play(one_table(df.Betting("limit", [50] * 3)), CALL, CALL, CALL, CALL)
    stored = tables.seen().__getstate__()
    stored["rows"]["history action"][0, 3] = FOLD
    (seen := object.__new__(df.Seen)).__setstate__(stored)
    seen = pickle.loads(pickle.dumps(seen))
    assert (seen.folded[0].tolist(), seen.seat[0]) == ([True, False, False], 1)
    with pytest.raises(df.DramahaError, match="action 34 is not legal"):
        tables.step(FOLD)


def test_pettingzoo_has_posts_and_the_rake():
    pytest.importorskip("pettingzoo")
    from dramaha_fast.pettingzoo import env

    table = env("2-7", df.Betting("limit", [99] * 3, (5, 10), posts=(0, 0, 10), rake=0.1))
    table.reset(seed=1)
    assert not table.observe("player_2")["action_mask"][FOLD]
    for action in (CALL, FOLD, CALL, RAISE, FOLD):
        table.step(action)
    assert list(table.rewards.values()) == [-5, 13, -10]
