"""Betting, stepping and the limits of `Tables`. test_agreement.py holds it to the reference."""

import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from betting_cases import BETTING_CASES, FOLDED_CASES
from play_support import (
    CALL,
    FOLD,
    HEADS_UP,
    RAISE,
    arrays_of,
    assert_same,
    limit,
    loose,
    passive,
    play,
    play_out,
)
from support import NAMES, SHOWDOWN_GAMES, some_game

import dramaha_fast as df
from dramaha_fast._native import tables as native_tables
from dramaha_fast.play import Action


def after(betting, actions):
    tables = df.Tables(1, "high", betting, seed=1, auto_reset=False)
    for action in actions:
        if action.isdigit():
            tables.step(RAISE, int(action))
        else:
            tables.step({"f": FOLD, "c": CALL}[action])
        while tables.legal[0, 0]:
            tables.step(0)
    return tables


def test_action_numbers_never_change():
    numbers = {action.name: action.value for action in Action}
    assert numbers == {"KEEP": 32, "REFUSE": 33, "FOLD": 34, "CALL": 35, "RAISE": 36}
    for structure, count in (("limit", 37), ("pot-limit", 38), ("no-limit", 39)):
        assert df.Tables(3, "high", df.Betting(structure, sizes=(0.5, 1))).legal.shape == (3, count)


@pytest.mark.parametrize("name", BETTING_CASES)
def test_worked_examples(name):
    structure, options, actions, (player, to_call, raises) = BETTING_CASES[name]
    seen = after(df.Betting(structure, **options), actions).seen()
    assert (seen.seat[0], seen.to_call[0]) == (player, to_call)
    assert (seen.least_raise_to[0], seen.most_raise_to[0]) == (raises or (0, 0))
    assert seen.legal[0, FOLD : RAISE + 1].tolist() == [to_call > 0, True, bool(raises)]


@pytest.mark.parametrize("name", FOLDED_CASES)
def test_hands_that_end_in_folds(name):
    structure, options, actions, expected = FOLDED_CASES[name]
    tables = after(df.Betting(structure, blinds=(5, 10), **options), actions.split())
    assert tables.done[0]
    assert tables.rewards[0].tolist() == expected


@pytest.mark.parametrize(
    ("structure", "stack", "sizes", "totals"),
    [
        ("no-limit", 200, (0.5, 1, 2), [25, 40, 70, 200]),  # a call makes a pot of 30
        ("no-limit", 200, (0.35, 1 / 3, 0.1, 0.4), [20, 0, 0, 22, 200]),
        ("no-limit", 40, (0.5, 1, 2), [25, 40, 0, 0]),
        ("no-limit", 200, (), [200]),
        ("pot-limit", 200, (2, 0.5, 1), [40, 25, 0]),
        ("limit", 200, (2, 3), [20]),
    ],
)
def test_sizes(structure, stack, sizes, totals):
    betting = df.Betting(structure, [stack] * 3, (10, 10), sizes=sizes)
    tables = df.Tables(1, "high", betting)
    assert tables.seen().raise_to[0].tolist() == totals
    assert tables.legal[0, RAISE:].tolist() == [total > 0 for total in totals]
    for size in np.flatnonzero(totals):
        assert play(tables.take(0), RAISE + size).committed[0, 2] == totals[size]


def test_a_size_is_rounded_down_exactly():
    assert int(0.7 * 90) == 62
    betting = df.Betting("no-limit", [999] * 2, antes=45, sizes=(0.7,), bomb_pot=True)
    assert df.Tables(1, "high", betting).seen().raise_to[0, 0] == 63


@pytest.mark.parametrize("cap", range(6))
def test_everyone_declares_even_all_in_or_with_no_draw(cap):
    tables = df.Tables(1, df.game("high", max_draw=cap), df.Betting("limit", [1, 1]))
    for seat in (0, 1):
        assert (tables.player[0], tables.done[0]) == (seat, False)
        masks = [mask for mask in range(32) if mask.bit_count() <= cap]
        assert np.flatnonzero(tables.legal[0]).tolist() == masks
        tables.step(0)
    assert tables.done[0]


@pytest.mark.parametrize("name", [*SHOWDOWN_GAMES, *NAMES[-2:]])
def test_chips_are_conserved_and_paid_as_the_reference_pays(name):
    game = some_game(name)
    betting = df.Betting("no-limit", [9, 30, 17, 3, 30, 55], (1, 2, 4), (0, 3), sizes=(0.5, 1))
    tables = play_out(df.Tables(12, game, betting, seed=3, auto_reset=False), loose)
    assert not tables.payoffs.sum(axis=1).any()
    assert (tables.committed <= betting.stacks).all()
    for row, committed in enumerate(tables.committed):
        holes = [None if tables.folded[row, seat] else tables.holes[row, seat] for seat in range(6)]
        board, stakes = tables.board[row], committed - [0, 3, 0, 0, 0, 0]
        paid = df.reference.settle(holes, board[board < 52], game, stakes, dead_money=3)
        assert (tables.payoffs[row] + committed).tolist() == list(paid.payouts)


def test_auto_reset_shows_the_rewards_and_the_next_hand():
    tables = df.Tables(2, "2-7", HEADS_UP, seed=1)
    first = tables.holes
    tables.step([FOLD, CALL])
    assert (tables.done.tolist(), tables.rewards.tolist()) == ([True, False], [[1, -1], [0, 0]])
    assert (tables.player.tolist(), tables.committed.tolist()) == ([1, 0], [[2, 1], [2, 2]])
    assert (tables.holes == first).all(axis=(1, 2)).tolist() == [False, True]
    assert tables.seen().history[:, 0].tolist() == [-1, CALL]
    tables.step(CALL)
    assert not tables.done.any()
    assert not tables.rewards.any()


def test_a_finished_table_stays_as_it_ended():
    tables = play(df.Tables(2, "2-7", HEADS_UP, seed=1, auto_reset=False), [FOLD, RAISE])
    ended = arrays_of(tables.take(0))
    assert ended.pop("tables.rewards").tolist() == [[1, -1]]
    for actions in ([-7, RAISE], [99, FOLD], [0, 0], [RAISE, RAISE]):
        tables.step(actions)
        assert_same(ended, tables.take(0))
        assert not tables.rewards[0].any()
    assert (tables.done.tolist(), tables.player.tolist()) == ([True] * 2, [-1] * 2)
    assert tables.payoffs.tolist() == [[1, -1], [4, -4]]
    assert not tables.legal.any()
    assert not tables.seen().array().any()


@pytest.mark.parametrize(
    ("actions", "amounts", "error", "message"),
    [
        ([CALL, CALL, 3], None, df.DramahaError, r"table 2: action 3 .* 34 \(fold\) or 35"),
        ([CALL, -1, 99], None, df.DramahaError, "table 1: action -1"),
        (np.array([35, 2**63 + 35, 35], np.uint64), None, df.DramahaError, "table 1"),
        ([CALL, CALL + 256, CALL], None, df.DramahaError, "table 1"),
        (RAISE, [4, 3, 4], df.DramahaError, "table 1: seat 1 cannot raise to 3, .* 4 and 200"),
        (RAISE, [4, 4, 0], df.DramahaError, "table 2: seat 1 cannot raise to 0"),
        (RAISE, 201, df.DramahaError, "table 0"),
        (RAISE, [4, 4.5, 4], TypeError, "table 1: an amount must be a whole number"),
        (RAISE, [4, 4], df.DramahaError, r"amounts must have shape \(3,\)"),
        ([CALL], None, df.DramahaError, r"actions must have shape \(3,\)"),
        ([35.0] * 3, None, TypeError, "actions must be integers"),
        ([True] * 3, None, TypeError, "actions must be integers"),
        ({34, 35, 36}, None, TypeError, "order matters"),
    ],
)
def test_a_bad_step_changes_no_table(actions, amounts, error, message):
    tables, twin = (df.Tables(3, "2-7", df.Betting("no-limit"), seed=1) for _ in range(2))
    kept = tables.seen()
    with pytest.raises(error, match=message):
        tables.step(actions, amounts)
    assert_same(kept, twin.seen())
    assert_same(play(tables, CALL, CALL), play(twin, CALL, CALL))


def test_only_a_raise_reads_its_amount():
    tables = df.Tables(4, "2-7", df.Betting("no-limit"), seed=1, auto_reset=False)
    tables.step(np.array([FOLD, CALL, RAISE, RAISE + 1], np.uint8), [np.nan, -0.5, 9.0, 9])
    assert tables.committed[:, 1].tolist() == [1, 2, 9, 200]


def test_what_a_caller_keeps_never_changes():
    tables, twin = (df.Tables(50, "sviten", limit(3), seed=2) for _ in range(2))
    read_early, read_late, copies = [], [], []
    for _ in range(40):
        read_early.append(arrays_of(twin))
        copies.append({name: array.copy() for name, array in read_early[-1].items()})
        read_late.append(tables.seen())
        actions = loose(twin.seen())
        tables.step(actions)
        twin.step(actions)
    for early, late, copy in zip(read_early, read_late, copies, strict=True):
        assert_same(early, copy)
        assert_same(arrays_of(late), copy)
        assert [name for name, array in early.items() if array.flags.writeable] == ["array"]


@pytest.mark.parametrize("is_played", [False, True])
def test_ctrl_c_leaves_a_step_whole_or_undone(monkeypatch, is_played):
    class Interrupting:
        def __getattr__(self, name):
            return getattr(lib, name)

        def dramaha_step_tables(self, *arguments):
            if is_played:
                lib.dramaha_step_tables(*arguments)
            raise KeyboardInterrupt

    lib = native_tables.lib
    tables, twin = (play(df.Tables(9, "2-7", HEADS_UP, seed=1), CALL) for _ in range(2))
    kept, before = tables.seen(), arrays_of(twin.seen())
    with monkeypatch.context() as patch:
        patch.setattr(native_tables, "lib", Interrupting())
        with pytest.raises(KeyboardInterrupt):
            tables.step(RAISE)
    if is_played:
        twin.step(RAISE)
    assert_same(play(tables, CALL), play(twin, CALL))
    assert_same(before, kept)


def test_threads_that_share_tables_take_turns():
    betting = df.Betting("limit", [10**6] * 2, raise_cap=10**6)
    tables = df.Tables(2000, "2-7", betting, seed=1)

    def raise_and_look(_):
        tables.step(RAISE)
        seen = tables.seen()
        return (seen.pot == seen.pot[0]).all()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(raise_and_look, range(100)))
    assert (tables.committed == [202, 200]).all()


def test_the_largest_stacks_do_not_overflow():
    most = 10**17
    betting = df.Betting("pot-limit", [most] * 9, (1, 2), sizes=(10**6,), _is_stored=True)
    tables = df.Tables(5, "high", betting, seed=1, auto_reset=False)
    play_out(tables, lambda seen: np.where(seen.legal[:, RAISE], RAISE, passive(seen)))
    assert (tables.committed == most).all()
    for holes, board, payoffs in zip(tables.holes, tables.board, tables.payoffs, strict=True):
        paid = df.reference.settle(holes, board, "high", [most] * 9).payouts
        assert (payoffs + most).tolist() == list(paid)


def test_a_history_has_no_limit():
    tables = df.Tables(2, "high", df.Betting("no-limit", [5000] * 2), seed=1)
    for total in range(4, 2004, 2):
        tables.step([RAISE, FOLD], total)
    seen = pickle.loads(pickle.dumps(tables)).seen()
    assert seen.history.shape == (2, 1600)
    assert seen.history_amounts[0, :1000].tolist() == list(range(4, 2004, 2))
    assert (seen.history != -1).sum(axis=1).tolist() == [1000, 0]


def test_no_tables_at_all():
    tables = pickle.loads(pickle.dumps(df.Tables(0, "2-7", HEADS_UP)))
    tables.step(df.bots.caller(tables.seen()))
    assert {len(array) for array in arrays_of(tables).values()} == {0}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"structure": "spread"}, df.DramahaError, "limit, pot-limit, no-limit"),
        ({"stacks": [5]}, df.DramahaError, "2 to 9 seats"),
        ({"stacks": [5] * 10}, df.DramahaError, "2 to 9 seats"),
        ({"stacks": [5, 0]}, df.DramahaError, "a stack must be at least 1"),
        ({"stacks": [5, 10**17 + 1]}, df.DramahaError, r"at most 10\*\*17"),
        ({"stacks": 200}, TypeError, "stacks must be a list"),
        ({"stacks": {0: 5, 1: 9}}, TypeError, "order matters in stacks"),
        ({"blinds": (0.25, 0.5)}, TypeError, "cents"),
        ({"blinds": (1, 2, 4)}, df.DramahaError, "3 blinds but only 2 seats"),
        ({"blinds": (1, 10**17)}, df.DramahaError, "the big bet must be at most"),
        ({"blinds": ()}, df.DramahaError, "blinds or antes"),
        ({"antes": (1, 2, 3)}, df.DramahaError, "3 antes but only 2 seats"),
        ({"antes": 10**17}, df.DramahaError, "the sum of the antes"),
        ({"antes": (0, 2), "dead_antes": False}, df.DramahaError, "always dead money"),
        ({"antes": -1}, df.DramahaError, "an ante must be at least 0"),
        ({"bomb_pot": True}, df.DramahaError, "a bomb pot needs antes"),
        ({"bomb_pot": "no"}, TypeError, "True or False"),
        ({"bets": (2,)}, df.DramahaError, "the small and the big bet"),
        ({"raise_cap": 0}, df.DramahaError, "raise_cap"),
        ({"sizes": (0,)}, df.DramahaError, "above 0"),
        ({"sizes": (np.nan,)}, df.DramahaError, "above 0"),
        ({"sizes": ("pot",)}, TypeError, "a part of the pot"),
        ({"sizes": [1] * 17}, df.DramahaError, "at most 16 sizes"),
        ({"structure": "pot-limit", "sizes": ()}, df.DramahaError, "at least one size"),
    ],
)
def test_bad_betting(options, error, message):
    with pytest.raises(error, match=message):
        df.Betting(**options)


def test_betting_is_plain_data():
    betting = df.Betting("Pot Limit", np.array([50, 60.0]), [1, 2], [0, 2], sizes=np.float32([0.5]))
    same = df.Betting("pot-limit", (50, 60), (1, 2), (0, 2), sizes=(0.5,))
    assert {betting, pickle.loads(pickle.dumps(betting))} == {same}
    assert dataclasses.replace(betting, blinds=(2, 4)).bet_sizes == (4, 4)
    with pytest.raises(dataclasses.FrozenInstanceError):
        betting.antes = 3


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((-1, "2-7", HEADS_UP), df.DramahaError, "count"),
        ((10**9, "2-7", HEADS_UP), df.DramahaError, "count"),
        ((1, "hold'em", HEADS_UP), df.GameError, "unknown game"),
        ((1, "2-7", "limit"), TypeError, "must be a Betting"),
        ((1, "2-7", HEADS_UP, -1), df.DramahaError, "seed"),
        ((1, "2-7", HEADS_UP, 1, "no"), TypeError, "auto_reset"),
    ],
)
def test_bad_tables(arguments, error, message):
    with pytest.raises(error, match=message):
        df.Tables(*arguments)
