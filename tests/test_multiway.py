"""solve and Strategy for three seats or more, at few levels."""

import concurrent.futures
import functools
import io
import json
import pickle
import re
import zipfile

import numpy as np
import pytest
from strategy_support import shorten_attacks
from support import BACKENDS

import dramaha_fast as df
from dramaha_fast._native import use_backend
from dramaha_fast.cli import main

FOLD, CALL, RAISE = df.Action.FOLD, df.Action.CALL, df.Action.RAISE
SIX = df.Betting("limit", [200] * 6)
THREE = df.Betting("pot-limit", [60, 100, 100], sizes=(1.0,))
BOARD = "Ks 8d 3c 6h Jd"
TO_THE_TURN = [FOLD, FOLD, RAISE, CALL, FOLD, CALL, CALL, CALL, CALL, 3, 1, 3]  # seats 1, 4 and 5


@functools.cache
def solved(game="2-7", betting=SIX):
    levels, iterations = (4, 250) if betting == SIX else (2, 40)
    return df.solve(game, betting, levels, iterations, seed=1, threads=1)


def on_one_board(game, betting, count, history=(), **options):
    """A new flop is slow to prepare, so these tables share one."""
    holes = [""] * betting.seats
    tables = df.Tables.from_cards(holes, BOARD, game, betting, count=count, seed=1, **options)
    for action in history:
        tables.step(action)
    return tables


def play_out(tables, bots):
    """Each seat's chips at each table."""
    while not tables.done.all():
        seen, actions = tables.seen(), np.zeros(len(tables), int)
        for seat, bot in enumerate(bots):
            actions[seen.seat == seat] = bot(seen[seen.seat == seat])
        tables.step(actions)
    return tables.payoffs


def test_it_beats_five_callers():
    won = []
    for seat in range(6):
        bots = [solved() if each == seat else df.bots.caller for each in range(6)]
        won.append(play_out(on_one_board("2-7", SIX, 3000), bots)[:, seat] / 2)
    assert np.mean(won) > 0.3


def test_later_seats_open_more_hands():
    first, button, small_blind = (1 - solved().chart([FOLD] * k).frequencies[0] for k in (0, 3, 4))
    assert 0.05 < first < button < small_blind


@pytest.mark.parametrize(
    ("game", "betting"),
    [
        (
            df.game("sviten", turn_first=True, max_draw=2),
            df.Betting("pot-limit", [30, 100, 70, 100], antes=5, bomb_pot=True),
        ),
        (
            df.game("21", over_21="bust", all_bust="omaha"),
            df.Betting("no-limit", [80] * 7, (1, 2, 4), (0, 2), sizes=(0.5,), rake=0.05),
        ),
    ],
)
def test_it_has_a_legal_move_at_any_stacks_and_after_any_bet(game, betting, rng):
    strategy = df.solve(game, betting, 2, 8, seed=1).resolving("river")
    table = df.Betting(**vars(betting) | {"sizes": (0.3, 0.9)})
    stacks = rng.choice([1, 2, 9, 60, 400, 10**12], (150, betting.seats))
    tables = on_one_board(game, table, len(stacks), stacks=stacks)
    while not tables.done.all():
        seen = tables.seen()
        chances, values = strategy.probabilities(seen), strategy.action_values(seen)
        assert not chances[~seen.legal].any()
        assert np.allclose(chances.sum(axis=1), seen.seat >= 0)
        assert np.isnan(values[~seen.legal]).all()
        is_wild = rng.random(len(seen)) < 0.5
        spread = (seen.most_raise_to - seen.least_raise_to) * rng.random(len(seen)) ** 6
        amounts = np.where(is_wild, seen.least_raise_to + spread.astype(int), seen.raise_to[:, 0])
        tables.step(np.where(is_wild, df.bots.random(seen), strategy(seen)), amounts)


def test_a_small_bet_is_read_as_a_check_or_as_its_own_size():
    strategy = solved("high", THREE)

    def chances(*moves):
        tables = on_one_board("high", THREE, 200, [CALL] * 3)
        for move in moves:
            tables.step(*move)
        return strategy.probabilities(tables.seen())

    as_check = (1 - 1 / 3) * (1 + 0) / (1 - 0) / (1 + 1 / 3)  # pseudo-harmonic, for 2 into 6
    checked, pot_sized = chances([CALL]), chances([RAISE, 6])
    assert pot_sized[:, FOLD].mean() > 0.2
    assert chances([RAISE, 2]) == pytest.approx(
        as_check * checked + (1 - as_check) * pot_sized, abs=1e-6
    )


def test_it_never_folds_a_sure_call():
    blueprint = solved().blueprint()._blueprint
    weights = [np.zeros_like(table) for table in blueprint.weights]
    for street, table in enumerate(weights):
        table[solved()._tree.first_rows(street)] = 1  # a fold, wherever there is a bet
    folder, holes = df.Strategy(blueprint._replace(weights=weights)), [""] * 6
    for hand, action in [("7s 5h 4d 3h 2c", CALL), ("7s 5h 4d 3h 9c", FOLD)]:
        holes[1] = hand
        tables = df.Tables.from_cards(holes, BOARD, "2-7", SIX, seed=1)
        for each in [CALL] * 12 + [0] * 6 + [CALL] * 6 + [RAISE]:
            tables.step(each)
        assert folder.probabilities(tables.seen())[0, action] == 1


@pytest.mark.parametrize(
    ("more", "is_solved"),
    [([], False), ([RAISE, FOLD], False), ([RAISE, FOLD, CALL], True), ([CALL] * 3, False)],
)
def test_it_solves_a_street_again_that_starts_with_two_seats(more, is_solved):
    seen = on_one_board("2-7", SIX, 200, TO_THE_TURN + more).seen()
    by_tables = solved().blueprint().probabilities(seen)
    assert np.array_equal(solved().probabilities(seen), by_tables) != is_solved


def test_a_street_with_too_many_lines_to_solve_is_played_from_the_tables():
    deep = df.Betting("pot-limit", [2000] * 3, sizes=(0.3, 0.6, 1))
    strategy, limped = df.solve("high", deep, 2, 2, seed=1), [FOLD, CALL, CALL, CALL, CALL, 0, 0]
    for more, is_solved in [([], False), ([RAISE + 2] * 5 + [CALL], True)]:
        seen = on_one_board("high", deep, 50, limped + more).seen()
        by_tables = strategy.blueprint().probabilities(seen)
        assert np.array_equal(strategy.probabilities(seen), by_tables) != is_solved
        assert strategy.chart(limped + more, BOARD).frequencies.sum() == pytest.approx(1)


def test_a_turn_that_is_solved_again_is_worth_what_real_play_wins():
    """The seats that are left are 1 and 5, with dead money from three others."""
    history = [CALL, FOLD, RAISE, CALL, FOLD, CALL, FOLD, CALL, CALL, RAISE, CALL, FOLD, 3, 3]
    tables = on_one_board("2-7", SIX, 4000, history)
    seen, before = tables.seen(), tables.committed[:, 1]
    assert (seen.street[0], np.flatnonzero(~seen.folded[0]).tolist()) == (2, [1, 5])
    values = np.nansum(solved().action_values(seen) * solved().probabilities(seen), axis=1)
    won = play_out(tables, [solved()] * 6)[:, 1] + before
    assert 0.7 < np.polyfit(values, won, 1)[0] < 1.4

    chart = solved().chart(history, BOARD[:11])
    assert chart.seat == 1
    bets = solved().probabilities(seen)[:, RAISE]
    assert bets.min() - 1e-6 <= chart.frequencies[1] <= bets.max() + 1e-6
    assert not np.array_equal(bets, solved().blueprint().probabilities(seen)[:, RAISE])


def test_action_values_are_what_real_play_wins_from_there():
    strategy, tables = solved().blueprint(), on_one_board("2-7", SIX, 10_000)
    decisions = []
    while not tables.done.all():
        seen = tables.seen()
        actions, values = strategy(seen), strategy.action_values(seen)
        rows = np.flatnonzero(seen.legal[:, CALL] & (actions != FOLD))
        seats = seen.seat[rows]
        decisions.append(
            (
                rows,
                seats,
                seen.street[rows],
                seen.committed[rows, seats],
                values[rows, actions[rows]],
            )
        )
        tables.step(actions)
    rows, seats, streets, before, values = map(np.concatenate, zip(*decisions, strict=True))
    won = tables.payoffs[rows, seats] + before
    for street in (streets == each for each in range(4)):
        assert 0.7 < np.polyfit(values[street], won[street], 1)[0] < 1.4
        assert values[street].mean() == pytest.approx(won[street].mean(), rel=0.2)  # on one board


def same_tables(first, second):
    pairs = zip(first._blueprint.weights, second._blueprint.weights, strict=True)
    return first.gap == second.gap and all(np.array_equal(*pair) for pair in pairs)


def test_a_seed_gives_the_same_bits_on_any_threads_executor_and_backend():
    solve, calls = functools.partial(df.solve, "high", THREE, 2, 40, seed=1), []
    with concurrent.futures.ThreadPoolExecutor(2) as executor:
        shared = solve(
            threads=3, executor=executor, progress=lambda *done, gap: calls.append((*done, gap))
        )
    assert same_tables(shared, solved("high", THREE))
    done, totals, gaps = zip(*calls, strict=True)
    assert (done, gaps[-1]) == (tuple(range(1, totals[0] + 1)), shared.gap)
    try:
        use_backend(BACKENDS[-1])
        assert same_tables(solve(threads=1), shared)
    finally:
        use_backend(BACKENDS[0])


def test_progress_can_stop_the_learning():
    def interrupt(done, total):
        if done == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        df.solve("high", THREE, 2, iterations=10**6, seed=1, progress=interrupt)


def test_a_saved_or_pickled_strategy_plays_the_same_and_a_damaged_one_is_refused(tmp_path):
    strategy, path = solved("high", THREE), tmp_path / "saved"
    strategy.save(path)
    seen = on_one_board("high", THREE, 50, [CALL] * 6 + [1] * 3).seen()
    for copy in (df.Strategy.load(path), pickle.loads(pickle.dumps(strategy))):
        assert same_tables(copy, strategy)
        np.testing.assert_array_equal(copy.action_values(seen), strategy.action_values(seen))

    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    keys = strategy._blueprint.keys
    for wrong in (keys + np.uint64(1), keys >> np.uint64(8), keys[:-1], np.zeros_like(keys)):
        np.save(stored := io.BytesIO(), wrong)
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (members | {"keys.npy": stored.getvalue()}).items():
                archive.writestr(name, content)
        with pytest.raises(df.DramahaError, match="damaged"):
            df.Strategy.load(path)


def test_exploit_finds_a_strategy_that_folds_too_much(monkeypatch):
    shorten_attacks(monkeypatch)
    strategy = solved("high", THREE).blueprint()
    weights = [table.copy() for table in strategy._blueprint.weights]
    weights[0][:] = 0
    weights[0][strategy._tree.first_rows(0)] = 1
    found = df.exploit(df.Strategy(strategy._blueprint._replace(weights=weights)), 1, flops=8)
    assert list(found.attacks) == ["local best response"]
    assert found.gain > 0.5


@pytest.fixture
def command(tmp_path, capsys):
    solved().blueprint().save(tmp_path / "six")

    def command(*words):
        assert main([str(tmp_path / "six") if word == "FILE" else word for word in words]) == 0
        return capsys.readouterr().out

    return command


def test_a_chart_shows_each_positions_opens(command):
    opens = json.loads(command("chart", "FILE", "--json"))["opens"]
    assert [each["position"] for each in opens] == [
        "lojack",
        "hijack",
        "cutoff",
        "button",
        "small blind",
    ]
    assert opens[3]["frequencies"] == solved().chart([FOLD] * 3).frequencies.tolist()
    assert re.search(r"cutoff +fold \(0%\)", command("chart", "FILE", "--hand", "7s5h4d3c2d"))
    assert "the button is to act" in command("chart", "FILE", "f", "f", "f")


def test_play_seats_the_user_against_five(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("c\npat\n" * 200))
    told = command("play", "FILE", "--hands", "6", "--seed", "1")
    for position in ("button", "cutoff", "hijack", "lojack", "big blind", "small blind"):
        assert f"you are the {position}" in told
    assert "after 6 hands" in told


def test_review_values_a_multiway_hand(command, tmp_path):
    pokerkit = pytest.importorskip("dramaha_fast.pokerkit")
    match = df.match([df.bots.caller] * 6, "2-7", SIX, 6, seed=1, record=True)
    pokerkit.write_phh(match, tmp_path / "hands.phhs")
    players = json.loads(command("review", str(tmp_path / "hands.phhs"), "FILE", "--json"))[
        "players"
    ]
    assert all(each["valued"] == each["decisions"] > 0 for each in players.values())
    assert all(each["cost"] > 0 for each in players.values())
