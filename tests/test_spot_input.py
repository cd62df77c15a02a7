"""What the three solvers refuse or warn of, and how they run."""

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE
from spot_support import (
    AIR,
    CATCHER,
    FLOP,
    NUTS,
    ONE_BET,
    RIVER,
    SOLVERS,
    TURN,
    clashing_ranges,
    solve,
)
from support import BACKENDS, HANDS

import dramaha_fast as df
from dramaha_fast import _machine
from dramaha_fast._native import use_backend
from dramaha_fast.solver import cfr, endgame_learning, responses
from dramaha_fast.solver.abstraction import Detail

SPOT = {"game": "high", "betting": ONE_BET, "pot": 20, "ranges": [NUTS, AIR]}


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"board": "Ks 9s"}, df.CardError, "[345] cards"),
        ({"board": None}, TypeError, "the board"),
        ({"game": "hold'em"}, df.GameError, "hold'em"),
        ({"betting": "limit"}, TypeError, "must be a Betting"),
        ({"betting": df.Betting(stacks=[9, 9, 9])}, df.DramahaError, "two seats"),
        ({"pot": 0}, df.DramahaError, "the pot"),
        ({"pot": 10**19}, df.DramahaError, "the pot"),
        ({"pot": 2.5}, TypeError, "the pot"),
        ({"ranges": "AA"}, TypeError, "a pair"),
        ({"ranges": None}, TypeError, "a pair"),
        ({"ranges": {NUTS, AIR}}, TypeError, "order matters"),
        ({"ranges": {0: NUTS, 1: AIR}}, TypeError, "ranges"),
        ({"ranges": [NUTS]}, df.RangeError, "a pair"),
        ({"ranges": [NUTS, "Ks9s8dAA"]}, df.RangeError, "seat 1's range has no hand"),
        ({"ranges": [NUTS, "AsJJJJ"]}, df.RangeError, "cannot be dealt together"),
        ({"target": -1}, df.DramahaError, "target"),
        ({"target": np.nan}, df.DramahaError, "target"),
        ({"target": "1%"}, TypeError, "target"),
        ({"iterations": -1}, df.DramahaError, "iterations"),
        ({"iterations": 2.5}, TypeError, "iterations"),
        ({"seed": -1}, df.DramahaError, "seed"),
        ({"threads": 0}, df.DramahaError, "threads"),
        ({"progress": True}, TypeError, "progress"),
        ({"sizes": [1]}, TypeError, "must be a dict"),
        ({"sizes": {"raise": [1]}}, df.DramahaError, "flop, turn, river, raises"),
        ({"sizes": {"river": [1], "River": [1]}}, df.DramahaError, "at most once"),
        ({"sizes": {"river": [0.5]}}, df.DramahaError, "not one of this betting's sizes"),
        ({"sizes": {"river": [10**400]}}, df.DramahaError, "not one of this betting's sizes"),
        ({"sizes": {"river": ["all-in"]}}, df.DramahaError, "not one of this betting's sizes"),
        ({"sizes": {"river": None}}, TypeError, "a part of the pot"),
        ({"locks": [0.5, 0.5]}, TypeError, "must be a dict"),
        ({"locks": {RAISE: [0, 1]}}, TypeError, "action numbers"),
        ({"locks": {(FOLD,): [0, 1]}}, df.DramahaError, "34 is not legal"),
        ({"locks": {(CALL, CALL): [0, 1]}}, df.DramahaError, "leads past it"),
        ({"locks": {(): [0, 0, 1]}}, df.DramahaError, r"actions \[35, 36\]"),
        ({"locks": {(): [[0], [0, 1]]}}, df.DramahaError, "the lock after"),
        ({"locks": {(): [50, 50]}}, df.DramahaError, "add up to 1"),
        ({"locks": {(): [2, -1]}}, df.DramahaError, "add up to 1"),
        ({"locks": {(): [np.inf, 0]}}, df.DramahaError, "add up to 1"),
        ({"locks": {(): np.broadcast_to(0.0, (2, HANDS))}}, df.DramahaError, "for Qs Ac Ad Ah As"),
        ({"locks": {(): ["check", "bet"]}}, TypeError, "must be numbers"),
    ],
)
def test_bad_input(change, error, message):
    for board in (FLOP, TURN, RIVER) if change.keys() & {"board", "locks"} else [TURN]:
        with pytest.raises(error, match=message):
            SOLVERS[len(board.split())](**SPOT | {"board": board} | change)


@pytest.mark.parametrize("board", [FLOP, TURN])
def test_three_draws_leave_only_the_river(board):
    with pytest.raises(df.GameError, match="only its river"):
        solve(board, **SPOT | {"game": "triple-draw"})


@pytest.fixture(scope="module")
def turn():
    return solve(TURN, **SPOT, iterations=1)


@pytest.mark.parametrize(
    ("query", "error", "message"),
    [
        (([CALL, FOLD],), df.DramahaError, r"34 is not legal after \[35\].*\[35, 36\]"),
        (([RAISE, FOLD],), df.DramahaError, "is over"),
        (("35 36",), TypeError, "action numbers"),
        (([35.5],), TypeError, "an action"),
        (({CALL, RAISE},), TypeError, "order matters"),
        (([CALL, CALL],), df.CardError, "must have 5 cards, not 4"),
        (([], RIVER), df.CardError, "must have 4 cards, not 5"),
        (([CALL, CALL], "Ks 9s 8d 2c 4s"), df.CardError, "must start with"),
        (([CALL, CALL], "Ks 9s 8d 4s Ks"), df.CardError, "Ks"),
        (([], None, ["As Ah"]), df.CardError, "5"),
        (([], None, ["As As Ad Ac Qs"]), df.CardError, "As"),
        (([], None, [[NUTS], [AIR]]), df.CardError, "shape"),
    ],
)
def test_bad_questions(turn, query, error, message):
    for ask in (turn.probabilities, turn.action_values):
        with pytest.raises(error, match=message):
            ask(*query)


def test_questions_about_a_draw_that_there_is_not(turn):
    with pytest.raises(df.DramahaError, match="nobody is choosing a discard"):
        turn.discards([])
    with pytest.raises(df.CardError, match="seat 0 has had no open card"):
        turn.frequencies([], open_cards=("2c", None))
    with pytest.raises(TypeError, match="made by"):
        df.Solution(TURN)


def test_hands_in_any_order_and_number(turn):
    found = turn.probabilities([], "4s 8d 9s Ks", [AIR, "AcAdAhQsAs", NUTS, "Ks2c2d2h2s"])
    assert found.sum(axis=0) == pytest.approx([0, 1, 1, 0])
    assert np.array_equal(found[:, 1], turn.probabilities([])[:, df.hand_index(NUTS)])
    assert turn.probabilities([], hands=NUTS).shape == (2, 1)
    assert turn.action_values([], hands=np.empty((0, 5), int)).shape == (2, 0)


def test_a_missed_target_warns_with_its_figure():
    with pytest.warns(UserWarning, match="misses the target of 0.010%") as caught:
        river = df.solve_river(RIVER, "high", ONE_BET, 20, [f"{NUTS},{AIR}", CATCHER], iterations=4)
    assert f"exploitable for {river.exploitability:.3%}" in str(caught[0].message)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("board", [FLOP, TURN, RIVER])
def test_a_spot_that_is_too_large_is_refused_before_any_work(monkeypatch, board):
    monkeypatch.setattr(_machine, "_memory_limits", lambda: [(10**8, 0)])
    raises = {FLOP: 1, TURN: 2, RIVER: 5}[board]
    betting = df.Betting("no-limit", [10**6] * 2, sizes=(0.25, 0.5, 1), raise_cap=raises)
    with pytest.raises(df.DramahaError, match=r"nodes, needs [\d.]+ GB.*fewer sizes"):
        solve(board, "high", betting, 20, ["AAKK", "QQJJ"], progress=pytest.fail)


def test_a_tree_that_is_too_large_to_count_is_refused():
    with pytest.raises(df.DramahaError, match=r"too large to solve.*fewer sizes"):
        solve(RIVER, "high", df.Betting(stacks=[10**6] * 2, raise_cap=200), 20, [NUTS, AIR])


@pytest.fixture(params=["river", "wide river", "turn", "wide turn"])
def small_solve(request, monkeypatch):
    board = RIVER if "river" in request.param else TURN
    monkeypatch.setattr(endgame_learning, "NARROW", 0 if "wide" in request.param else 2000)
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(4, 4, 2, 3, 2, 2))
    monkeypatch.setattr(responses, "HEROES", 10)
    monkeypatch.setattr(cfr, "WORTH_A_THREAD", 0)
    spot = board, "2-7", ONE_BET, 10, clashing_ranges(board, (30, 30), seed=6, cards=30)
    return lambda **options: solve(*spot, iterations=5, **options)


def test_any_threads_and_backend_give_the_same_bits_and_full_progress(small_solve):
    def bits(backend, threads):
        steps = []
        use_backend(backend)
        solution = small_solve(threads=threads, progress=lambda *step: steps.append(step))
        done, totals = zip(*steps, strict=True)
        assert (list(done), set(totals)) == (sorted(done), {done[-1]})
        return solution.__getstate__()

    try:
        assert len({bits(*each) for each in zip(BACKENDS[::-1], (3, 1, 2, 1), strict=False)}) == 1
    finally:
        use_backend(BACKENDS[0])


def test_ctrl_c_stops_it(small_solve):
    def interrupt(done, total):
        calls.append(done)
        raise KeyboardInterrupt

    calls = []
    with pytest.raises(KeyboardInterrupt):
        small_solve(progress=interrupt)
    assert calls == [1]
