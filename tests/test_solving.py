"""solve and Strategy, at few levels and on small trees."""

import concurrent.futures
import functools
import json
import pickle
import time
import zipfile

import numpy as np
import pytest
from strategy_support import play_out
from support import BACKENDS

import dramaha_fast as df
from dramaha_fast._native import use_backend
from dramaha_fast._native.trees import FLOP
from dramaha_fast.play import Action
from dramaha_fast.solver.blueprints import whole_tree
from dramaha_fast.solver.grids import Grid

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
ONE_BET = df.Betting("limit", raise_cap=1)
NO_LIMIT = df.Betting("no-limit", stacks=[60, 60], sizes=(1.0,), raise_cap=2)
BOMB_POT = df.Betting("pot-limit", stacks=[100, 70], antes=10, bomb_pot=True)
BOARD = "Ks 8d 3c 6h Jd"


@functools.cache
def solved(game, betting, levels=2):
    return df.solve(game, betting, levels, iterations=60, seed=1, threads=1)


def on_one_board(game, betting, count=400):
    """Random holes. A new flop is slow to prepare, so these tables share one."""
    board = df.parse_cards(BOARD)
    holes = df.deal(count, 10, dead=board, seed=1).reshape(count, 2, 5)
    return df.Tables.from_cards(holes, np.tile(board, (count, 1)), game, betting, seed=1)


def same_tables(first, second):
    pairs = zip(first._blueprint.weights, second._blueprint.weights, strict=True)
    return first.gap == second.gap and all(np.array_equal(*pair) for pair in pairs)


def test_the_tree_has_the_rules_own_size():
    """With a cap of four, a round has 26 actions and 9 ways on, or 21 and 7 with blinds. The draw
    has 7 decisions of 6 counts, and a flop has 3 textures."""
    tree, flops = whole_tree(df.game("2-7"), df.Betting("limit"), [0] * 4), 7 * 3
    turns = flops * 9 * 36
    assert tree.size.rows == (21, flops * (26 + 9 * 7 * 6), turns * 26, turns * 9 * 26)


def test_the_ends_of_the_tree_pay_dead_antes_and_rake_and_return_uncalled_bets():
    """Payoffs count from each seat having paid half of the dead 3."""
    betting = df.Betting("no-limit", stacks=[23, 50], antes=(0, 3), sizes=(), rake=0.1)
    tree = whole_tree(df.game("high"), betting, [0] * 4)
    fold, showdown = (tree.follow_actions(line)[1] for line in ([36, 34], [36, 35, 0, 0]))
    assert fold.payoffs == (-2 - 1.5, 2 + 1.5)
    assert showdown.payoffs == ((43 - 4) / 2 - 20 - 1.5,) * 2


def test_the_path_to_a_node_is_the_way_that_led_there(rng):
    tree = whole_tree(df.game("sviten"), df.Betting("limit", raise_cap=2), [0] * 4)
    for _ in range(300):
        number, path = 0, []
        while (node := tree.node(number)).children:
            child = int(rng.integers(len(node.children)))
            path += [(node, child)] if node.kind != "deal" else []
            number = node.children[child]
        assert tree.path_to(number) == path


@pytest.mark.parametrize(
    ("game", "betting"),
    [
        ("2-7", ONE_BET),
        ("2-7", NO_LIMIT),
        (df.game("sviten", turn_first=True, max_draw=2), BOMB_POT),
        (df.game("21", over_21="bust", all_bust="omaha", max_draw=0), ONE_BET),
    ],
)
def test_it_plays_legally_and_beats_a_random_player(game, betting):
    strategy = solved(game, betting)
    assert df.match([strategy, df.bots.random], game, betting, 8, seed=1).hands == 8
    strategy = strategy.resolving("river")

    def checked(seen):
        chances = strategy.probabilities(seen)
        assert not chances[~seen.legal].any()
        assert np.allclose(chances.sum(axis=1), seen.seat >= 0)
        return strategy(seen)

    first = play_out(on_one_board(game, betting), [checked, df.bots.random])
    second = play_out(on_one_board(game, betting), [df.bots.random, checked])
    won = first - second
    assert won.mean() > 3 * won.std() / np.sqrt(len(won))


def test_it_solves_a_hand_with_no_betting_and_a_house_ranking(tmp_path):
    reds = df.Ranking.from_keys("reds", np.isin(df.all_hands() % 4, (1, 2)).sum(axis=1))
    all_in = df.Betting("limit", stacks=[5, 5], antes=5, bomb_pot=True)
    solved(reds, all_in).save(tmp_path / "reds")
    strategy = df.Strategy.load(tmp_path / "reds")
    first = play_out(on_one_board(reds, all_in), [strategy, df.bots.random])
    second = play_out(on_one_board(reds, all_in), [df.bots.random, strategy])
    assert (first - second).mean() > 1


def test_a_joined_flop_bucket_that_no_hand_was_in_borrows_from_its_neighbour():
    one_axis = [np.array([100, 200, 300, 400]), np.array([]), np.array([])]
    grid = Grid([one_axis] * 4, {FLOP: np.array([0, 1, 1, 1, 2], np.uint16)})
    assert grid.nearest(FLOP, np.array([True, True, False])).tolist() == [0, 1, 1]


def test_actions_are_drawn_by_the_probabilities():
    strategy, tables = solved("2-7", NO_LIMIT), on_one_board("2-7", NO_LIMIT, 5000)
    seen = tables.seen()
    drawn = np.bincount(strategy(seen), minlength=seen.legal.shape[1]) / len(seen)
    assert np.allclose(drawn, strategy.probabilities(seen).mean(axis=0), atol=0.025)


@pytest.mark.parametrize("street", [1, 2])
def test_a_bet_off_the_tree_is_read_by_the_pseudo_harmonic_mapping(street):
    strategy = solved("2-7", NO_LIMIT, 4)

    def answer(total):
        tables = on_one_board("2-7", NO_LIMIT, 200)
        for action in [CALL, CALL, CALL, CALL, 0, 0][: 4 * street - 2]:
            tables.step(action)
        tables.step(RAISE, total)
        return strategy.probabilities(tables.seen())[:, FOLD]

    def chance_of_smaller(size, smaller, larger):
        return (larger - size) * (1 + smaller) / (larger - smaller) / (1 + size)

    pot_sized, all_in = answer(4), answer(58)
    assert 0 < pot_sized.mean() < all_in.mean()
    mix, as_check = chance_of_smaller(3, 1, 14.5), chance_of_smaller(0.5, 0, 1)
    assert answer(12) == pytest.approx(mix * pot_sized + (1 - mix) * all_in, abs=1e-6)
    assert answer(2) == pytest.approx((1 - as_check) * pot_sized, abs=1e-6)


def test_it_keeps_betting_and_folding_after_a_raise_that_is_nearer_to_all_in():
    betting = df.Betting("no-limit", raise_cap=2)
    strategy, tables = solved("2-7", betting), on_one_board("2-7", betting, 200)
    tables.step(RAISE, 14), tables.step(CALL)
    for _street in ("flop", "turn", "river"):
        assert strategy.probabilities(tables.seen())[:, RAISE:].sum(axis=1).mean() > 0.02
        shoved = tables.take(np.arange(200))
        shoved.step(CALL), shoved.step(RAISE + 1)
        assert strategy.probabilities(shoved.seen())[:, FOLD].mean() > 0.2
        tables.step(CALL), tables.step(CALL)
        while tables.legal[0, 0]:
            tables.step(0)


def test_a_rake_makes_it_fold_more_before_the_flop():
    plain, raked = (solved("2-7", df.Betting(raise_cap=1, rake=rake)) for rake in (0, 0.4))
    assert raked.chart([]).frequencies[0] > plain.chart([]).frequencies[0] + 0.2


@pytest.mark.parametrize("resolving", [False, True])
def test_it_always_has_a_legal_move_at_each_tables_own_stacks_and_other_sizes(resolving, rng):
    strategy = solved("2-7", NO_LIMIT) if resolving else solved("2-7", NO_LIMIT).blueprint()
    stacks = rng.choice([1, 2, 9, 60, 400, 10**12], (60 if resolving else 1000, 2))
    betting = df.Betting("no-limit", sizes=(0.3, 2))
    boards = np.tile(df.parse_cards(BOARD), (len(stacks), 1))
    tables = df.Tables.from_cards(["", ""], boards, "2-7", betting, seed=1, stacks=stacks)
    while not tables.done.all():
        seen = tables.seen()
        own, wild = strategy(seen), df.bots.raiser(seen)
        is_wild = rng.random(len(seen)) < 0.6
        spread = (seen.most_raise_to - seen.least_raise_to) * rng.random(len(seen)) ** 6
        amounts = np.where(is_wild, seen.least_raise_to + spread.astype(int), seen.raise_to[:, 0])
        assert seen.legal[np.arange(len(seen)), own][seen.seat >= 0].all()
        tables.step(np.where(is_wild, wild, own), amounts)


def test_it_refuses_tables_of_another_kind():
    strategy = solved("2-7", ONE_BET)
    for game, betting, error in [
        ("a-5", ONE_BET, "plays game"),
        ("2-7", NO_LIMIT, "structure='limit'"),
        ("2-7", df.Betting("limit", [9] * 3), "seats=2"),
        ("2-7", df.Betting("limit", blinds=(), antes=1), "the other seat acts first"),
    ]:
        with pytest.raises(df.DramahaError, match=error):
            strategy(df.Tables(1, game, betting).seen())


def test_a_seed_gives_the_same_bits_on_any_threads_executor_and_backend():
    solve = functools.partial(df.solve, "2-7", ONE_BET, 2, iterations=60)
    with concurrent.futures.ThreadPoolExecutor(2) as executor:
        assert same_tables(solve(seed=1, threads=3, executor=executor), solved("2-7", ONE_BET))
    try:
        use_backend(BACKENDS[-1])
        assert same_tables(solve(seed=1, threads=1), solved("2-7", ONE_BET))
    finally:
        use_backend(BACKENDS[0])
    assert not same_tables(solve(seed=2), solved("2-7", ONE_BET))


def test_progress_counts_up_with_a_falling_gap_and_can_stop_the_work():
    calls = []
    strategy = df.solve(
        "2-7",
        ONE_BET,
        2,
        60,
        seed=1,
        progress=lambda done, total, gap: calls.append((done, total, gap)),
    )
    done, totals, gaps = zip(*calls, strict=True)
    assert done == tuple(range(1, totals[0] + 1))
    gaps = [gap for gap in gaps if gap is not None]
    assert gaps[0] > gaps[-1] == strategy.gap >= 0
    assert same_tables(strategy, solved("2-7", ONE_BET))

    def interrupt(done, total):
        if done == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        df.solve("2-7", ONE_BET, 2, iterations=10**6, seed=1, progress=interrupt)


@pytest.mark.parametrize(
    ("game", "betting", "levels", "reason"),
    [
        ("triple-draw", ONE_BET, 2, "one draw"),
        ("high", df.Betting("limit", [200] * 8), 2, "two to seven seats"),
        ("high", df.Betting("pot-limit", [9] * 3, sizes=(0.2, 0.4, 0.6, 0.8, 1)), 2, "at most 4"),
        ("high", df.Betting("no-limit", [10**4] * 2, sizes=(0.3, 0.6, 1)), 2, "fewer sizes"),
        ("high", df.Betting("limit", [10**9] * 2, raise_cap=10**6), 2, "too large"),
        ("high", ONE_BET, 1, "levels must be from 2"),
    ],
)
def test_what_cannot_be_solved_is_refused_at_once(game, betting, levels, reason):
    started = time.process_time()
    with pytest.raises(df.DramahaError, match=reason):
        df.solve(game, betting, levels)
    assert time.process_time() - started < 5


def test_a_tree_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("dramaha_fast._machine._memory_limits", lambda: [(10**9, 0)])
    with pytest.raises(df.DramahaError, match=r"needs \d\.\d GB .* fewer levels"):
        df.solve("high", df.Betting("limit"))


def test_a_chart_is_what_hands_at_those_levels_do():
    strategy, tables = solved("2-7", ONE_BET), on_one_board("2-7", ONE_BET, 1000)
    history = [CALL, CALL, CALL, CALL, 0, 0, CALL, CALL]
    for action in history:
        tables.step(action)
    chart, seen = strategy.chart(history, BOARD), tables.seen()
    assert (chart.seat, chart.street, chart.actions) == (0, 3, (CALL, RAISE))
    assert chart.dealt.sum() == pytest.approx(1)
    found, bets = df.strength(seen.hand, BOARD, "2-7"), strategy.probabilities(seen)[:, RAISE]
    is_omaha_best = (found.draw < chart.draw_edges[1] - 0.01) & (found.omaha > 0.9)
    is_worst = (found.draw < chart.draw_edges[1] - 0.01) & (found.omaha < 0.1)
    assert np.unique(bets[is_omaha_best]) == pytest.approx([chart.probabilities[1, 0, 1]])
    assert np.unique(bets[is_worst]) == pytest.approx([chart.probabilities[1, 0, 0]])
    assert strategy.chart([CALL] * 4 + [16]) == strategy.chart([CALL] * 4 + [1])
    for wrong, reason in [([RAISE], "actions are"), ([FOLD], "is over")]:
        with pytest.raises(df.DramahaError, match=reason):
            strategy.chart(wrong)


@pytest.mark.parametrize(
    "history", [[RAISE], [RAISE, CALL, CALL], [RAISE, CALL, CALL, CALL, 3, 1, RAISE]]
)
def test_a_charts_totals_are_those_of_the_hands_that_get_there(history):
    betting = df.Betting("limit", raise_cap=2)
    strategy, tables = solved("2-7", betting, 3).blueprint(), on_one_board("2-7", betting, 30_000)
    chart = strategy.chart(history, BOARD[:11] if len(history) > 1 else "")
    for action in history:
        seen = tables.seen()
        played = strategy(seen) if seen.seat[0] == chart.seat else np.full(len(seen), action)
        tables.step(played)
        tables = tables.take(
            np.bitwise_count(played) == action.bit_count() if action < 32 else played == action
        )
    real = strategy.probabilities(tables.seen())[:, chart.actions]
    assert chart.frequencies == pytest.approx(real.mean(axis=0), abs=0.04)
    assert chart.reach.sum() == pytest.approx(1)


def test_action_values_are_what_real_play_wins_from_there():
    strategy, tables = solved("2-7", ONE_BET, 6).blueprint(), on_one_board("2-7", ONE_BET, 20_000)
    tables.step(CALL), tables.step(CALL), tables.step(RAISE)
    values = strategy.action_values(tables.seen())
    assert np.array_equal(~np.isnan(values), tables.legal)
    assert not values[:, FOLD].any()
    tables.step(CALL)
    won = 2 - play_out(tables, [strategy] * 2)  # for the button, whose blind was already in
    slope, offset = np.polyfit(values[:, CALL], won, 1)
    assert 0.7 < slope < 1.4
    assert abs(offset) < 1  # the real bettor holds any hand, and this is one board


def test_no_hand_throws_what_its_own_values_call_much_worse():
    strategy, tables = solved("2-7", ONE_BET, 6), on_one_board("2-7", ONE_BET, 5000)
    for action in (CALL, CALL, CALL, CALL, 7):
        tables.step(action)
        if tables.legal[0, 0]:
            values, chances = (
                strategy.action_values(tables.seen()),
                strategy.probabilities(tables.seen()),
            )
            costs = np.nanmax(values, axis=1, keepdims=True) - values
            assert costs[chances > 0].max() < 0.15 * 2


@pytest.mark.parametrize("hand", ["KsKh7d4c2c", "KsKhQcTh5c", "KhKcJdTc4d"])
def test_it_does_not_break_top_set(hand):
    tables = df.Tables.from_cards([hand, ""], "Kd 8c 3s", "2-7", ONE_BET, seed=1)
    for action in (CALL, CALL, CALL, RAISE, CALL):
        tables.step(action)
    masks = np.flatnonzero(solved("2-7", ONE_BET, 6).probabilities(tables.seen())[0])
    assert masks.max() < 0b01000  # the kings are the two highest cards


def test_a_saved_or_pickled_strategy_plays_the_same(tmp_path):
    strategy = solved("2-7", NO_LIMIT)
    strategy.save(tmp_path / "saved")
    for copy in (df.Strategy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(strategy))):
        assert (copy.game, copy.betting, copy.levels) == (df.game("2-7"), NO_LIMIT, 2)
        assert (copy.iterations, copy.seed, copy.gap) == (60, 1, strategy.gap)
        results = [
            play_out(on_one_board("2-7", NO_LIMIT, 10), [bot] * 2) for bot in (copy, strategy)
        ]
        assert np.array_equal(*results)


def test_a_damaged_or_foreign_file_gets_a_clear_error(tmp_path):
    strategy, path = solved("2-7", ONE_BET), tmp_path / "saved"
    strategy.save(path)
    whole = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["header.json"])

    def refused(reason):
        with pytest.raises(df.DramahaError, match=reason):
            df.Strategy.load(path)

    for content in (b"", b"some text", whole[: len(whole) // 2]):
        path.write_bytes(content)
        refused("not a saved strategy")
    for changes, reason in [
        ({"version": 99}, "newer"),
        ({"kind": "dramaha_fast policy"}, "not a saved strategy"),
        ({"betting": header["betting"] | {"raise_cap": 2}}, "damaged"),
        ({"betting": header["betting"] | {"stacks": [9] * 3}}, "damaged"),
        ({"edges": header["edges"][:3]}, "damaged"),
        ({"edges": [[[5000], [], [9]]] * 4}, "damaged"),
        ({"edges": [[5, 5, 5]] * 4}, "damaged"),
        ({"gap": None}, "damaged"),
    ]:
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (members | {"header.json": json.dumps(header | changes)}).items():
                archive.writestr(name, content)
        refused(reason)
    flipped = bytearray(whole)
    flipped[whole.index(b"deflated_3.npy") + 400] ^= 1
    path.write_bytes(flipped)
    refused("damaged")
