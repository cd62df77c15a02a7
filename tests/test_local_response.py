"""The local best response, against leaks whose worth follows from the rules."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast._chunks import Runner
from dramaha_fast.play.what_if import Moves, answer
from dramaha_fast.solver.holdings import as_sets
from dramaha_fast.solver.local_ranges import Ranges
from dramaha_fast.solver.local_response import local_best_response
from dramaha_fast.solver.local_values import Worlds, luck
from dramaha_fast.solver.seeds import Stream

KEEP, FOLD, CALL, RAISE = 32, 34, 35, 36
LIMIT = df.Betting("limit")
ALL_IN = df.Betting("no-limit", stacks=(1, 1), antes=1, bomb_pot=True)
ACES = as_sets(df.parse_cards("As Ah Ad Ac"))
FIRST = np.array([0])


def attack(bot, betting=LIMIT, hands=64, game="2-7", runner=None, **options):
    return local_best_response(bot, game, betting, hands, 1, runner or Runner(1), **options)


def passive(seen):
    return np.select([seen.legal[:, CALL], seen.legal[:, KEEP]], [CALL, KEEP], 0)


def folder(seen):
    return np.where(seen.legal[:, FOLD], FOLD, passive(seen))


@pytest.mark.parametrize(
    ("betting", "steals"),
    [
        (LIMIT, [1.5, 0]),  # the small blind wins a blind, where it would have lost half
        (df.Betting("no-limit", [200] * 3, rake=0.1), [1.5, 1.5, 0]),
        (df.Betting("pot-limit", [200] * 9), [1.5] * 8 + [0]),
    ],
)
def test_it_steals_the_blinds_from_a_bot_that_always_folds(betting, steals):
    result = attack(folder, betting, hands=18)
    assert result.gain == pytest.approx(np.mean(steals))
    assert result.stderr < 1e-9
    assert result.by_street["preflop"] == result.gain
    assert "(the bot folds)" in result.examples[0]


def test_a_leak_on_the_river_is_booked_there():
    def river_folder(seen):
        return np.where(seen.street == 3, folder(seen), passive(seen))

    # A river bet wins the other's ante every time, where a showdown breaks even.
    betting = df.Betting("limit", antes=100, bets=(1, 1), bomb_pot=True)
    result = attack(river_folder, betting, 200, df.game("high", max_draw=0))
    assert result.gain == pytest.approx(1, abs=0.03)
    assert result.by_street["river"] == pytest.approx(1, abs=0.03)
    assert sum(result.by_street.values()) == result.gain


@pytest.mark.parametrize("game", ["2-7", "sviten", "triple-draw"])
def test_it_outdraws_a_bot_that_stands_pat(game):
    result = attack(passive, ALL_IN, 64 if game == "triple-draw" else 128, game)
    drawing = df.match([df.bots.caller, passive], game, ALL_IN, 10_000, seed=1).mean[0]
    assert result.by_street["draw"] == result.gain > 4 * result.stderr
    assert result.gain == pytest.approx(drawing, abs=3 * result.stderr + 0.05)


def test_it_leaves_alone_a_bot_with_nothing_to_give():
    result = attack(df.bots.caller, ALL_IN, 200)
    assert abs(result.gain) < 0.03


def test_odd_sizes_find_a_bot_that_knows_only_its_own():
    def knows_the_pot(seen):
        """It gives up its small blind, and its big blind to all but a raise to 6 or all-in."""
        return np.where(np.isin(seen.to_call, (4, 6)), CALL, folder(seen))

    betting, game = df.Betting("no-limit", (8, 8)), df.game("high", max_draw=0)
    listed, odd = (attack(knows_the_pot, betting, 256, game, odd_sizes=on) for on in (False, True))
    # The least raise wins 1.5 more than a fold, from one seat of two.
    assert odd.gain > 0.75 - 2 * odd.stderr > listed.gain + 2 * listed.stderr


class AceRaiser:
    """It raises with an ace, and one time in ten without. It throws its lowest card."""

    def __call__(self, seen):
        raises = (as_sets(seen.hand) & ACES != 0) | (seen.random < 0.1)
        actions = np.where(raises & seen.legal[:, RAISE] & (seen.street == 0), RAISE, passive(seen))
        return np.where(seen.legal[:, 0], 1, actions)


class OpenAceRaiser(AceRaiser):
    def probabilities(self, seen):
        chances = np.eye(seen.legal.shape[1])[self(seen)]
        rows = (as_sets(seen.hand) & ACES == 0) & (seen.street == 0)
        chances[rows, CALL:] = 0.9, 0.1
        return chances


def follow(bot, tables, actions):
    ranges = Ranges(tables, 0, Stream(1))
    for action in actions:
        moves, seen = Moves(np.array([action]), np.array([4 * (action == RAISE)])), tables.seen()
        ranges.watch(bot, seen, np.flatnonzero(seen.seat == 1), moves)
        tables.step(*moves)
        ranges.look(tables)
    return ranges


@pytest.mark.parametrize("bot", [AceRaiser(), OpenAceRaiser()])
def test_a_range_follows_bayes_rule_and_the_open_card(bot):
    holes, board = ["Kc Kd Qh 7s 2c", "As 9d 8c 4h 3s"], "Jh 6d 5c Th Ts"
    tables = df.Tables.from_cards(holes, board, "sviten", LIMIT, stub="9s")
    hands = follow(bot, tables.take(0), [RAISE]).sample(FIRST, FIRST + 1, 2000)
    no_ace = np.prod([(43 - i) / (47 - i) for i in range(5)])
    bluffs = 0.1 * no_ace / (0.1 * no_ace + 1 - no_ace)
    assert (hands[:, 0] & ACES == 0).mean() == pytest.approx(bluffs, abs=0.035)

    ranges = follow(bot, tables, [RAISE, CALL, CALL, CALL, 0, 1, KEEP])
    hole, thrown = ranges.sample(FIRST, FIRST + 1, 2000).T
    assert (hole & as_sets(df.parse_cards("9s"))).all()
    assert (np.bitwise_count(thrown) == 1).all()
    assert not ((hole | thrown) & as_sets(df.parse_cards(holes[0] + " Jh 6d 5c Th"))).any()


@pytest.mark.parametrize("actions", [[RAISE], [RAISE, CALL], [RAISE, CALL, CALL, CALL]])
def test_its_values_depend_on_no_hidden_card(actions):
    values, bot = [], AceRaiser()
    for seed, hidden in enumerate(["As Ah Ad 4h 3s", "8d 6c 4d 3h 2d"]):
        holes = ["Kc Kd Qh 7s 2c", hidden]
        tables = df.Tables.from_cards(holes, "Jh 6d 5c", "2-7", LIMIT, seed=seed)
        worlds = Worlds(tables, FIRST, follow(bot, tables, actions), Stream(2))
        values.append(worlds.values(bot, answer(df.bots.raiser, tables.seen())))
    assert (values[0] == values[1]).all()
    assert values[0].std() > 0


def test_luck_is_nothing_on_average_and_most_of_an_all_in():
    tables = df.Tables(1000, "high", df.Betting("no-limit"), seed=1, auto_reset=False)
    tables.step(RAISE + 1)
    lucks = luck(df.bots.caller, tables, np.arange(1000), answer(df.bots.caller, tables.seen()), 1)
    while not tables.done.all():
        tables.step(df.bots.caller(tables.seen()))
    assert abs(lucks.mean()) < 3 * lucks.std() / 1000**0.5
    assert (tables.payoffs[:, 0] - lucks).std() < 0.6 * tables.payoffs[:, 0].std()


@pytest.mark.parametrize(
    ("game", "betting"),
    [
        (df.game("sviten", draws=3), df.Betting("limit", [200] * 6)),
        (df.game("badugi", turn_first=True), df.Betting("no-limit", [9, 30, 200], posts=(0, 0, 2))),
        (df.game("49", open_card=True), df.Betting("pot-limit", sizes=(0.5, 1), rake=0.05)),
    ],
)
def test_the_bot_is_shown_only_hands_that_could_be(game, betting):
    def checker(seen):
        hand = as_sets(seen.hand)
        assert (np.bitwise_count(hand) == 5).all()
        assert not (hand & as_sets(seen.board)).any()
        return np.where(
            seen.random < 0.05, df.bots.raiser(seen), df.bots.caller(seen)
        ), seen.least_raise_to

    assert np.isfinite(attack(checker, betting, 6, game).gain)


def test_a_seed_repeats_on_any_threads_and_reports_progress():
    reports = []
    runner = Runner(2, lambda *report: reports.append(report))
    assert attack(df.bots.random, hands=16, runner=runner) == attack(df.bots.random, hands=16)
    assert reports == [(1, 2), (2, 2)]


def test_a_bot_with_state_keeps_to_one_thread_or_is_copied():
    callers = set()

    def watcher(seen):
        callers.add(threading.get_ident())
        return folder(seen)

    with ThreadPoolExecutor(2) as pool:
        attack(watcher, runner=Runner(executor=pool))
    assert not callers
    attack(watcher, runner=Runner())
    assert callers == {threading.get_ident()}


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda seen: np.full(len(seen), 99), "action 99 is not legal"),
        (lambda seen: (df.bots.raiser(seen), np.full(len(seen), 3)), "cannot raise to 3"),
        (lambda seen: np.where(seen.to_call == 2, 0, folder(seen)), "action 0 is not legal"),
    ],
)
def test_an_illegal_move_is_named(bot, reason):
    with pytest.raises(df.DramahaError, match=f"the bot .* made an illegal move: .*{reason}"):
        attack(bot)
