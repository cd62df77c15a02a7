"""`match` and the bots."""

import multiprocessing
import pickle
import signal
import threading
from collections import Counter
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from play_support import CALL, FOLD, HEADS_UP, KEEP, RAISE, REFUSE, limit, passive, play
from support import cards

import dramaha_fast as df

FLOP = "Qh Jh 3c"


def folder(seen):
    return np.where(seen.legal[:, FOLD], FOLD, passive(seen))


def bettor(seen):
    return np.where(seen.legal[:, RAISE], RAISE, passive(seen))


def test_results_that_the_rules_fix():
    result = df.match([folder, bettor], "2-7", HEADS_UP, 100, seed=1)
    assert (result.mean.tolist(), result.stderr.tolist()) == ([-0.75, 0.75], [0, 0])
    assert str(result).splitlines()[0] == "folder  -0.750 +- 0.000"
    assert df.match([folder, bettor, folder], "2-7", limit(3), 99).mean.tolist() == [-0.5, 1, -0.5]
    bomb_pot = df.Betting("pot-limit", antes=5, bomb_pot=True)
    assert df.match([folder, bettor], "2-7", bomb_pot, 10).mean.tolist() == [-1, 1]


@pytest.mark.parametrize(("game", "seats"), [("triple-draw", 2), ("high", 3), ("2-7", 9)])
def test_the_cards_cancel_between_like_bots(game, seats):
    def draws_two(seen):
        return np.where(seen.legal[:, 0], 3, CALL)

    result = df.match([draws_two] * seats, game, limit(seats), 900, seed=1)
    assert not result.mean.any()
    assert not result.stderr.any()


def test_each_bot_gets_every_hand_of_a_deal_once():
    held = [[], [], []]

    def watcher(number):
        def bot(seen):
            held[number] += seen.hand[seen.legal[:, 0]].tolist()
            return passive(seen)

        return bot

    assert df.match([watcher(n) for n in range(3)], "high", limit(3), 29, seed=1).hands == 30
    assert sorted(held[0]) == sorted(held[1]) == sorted(held[2])
    assert len(np.unique(held[0], axis=0)) == len(held[0]) == 30


def test_error_bars_are_honest():
    def bets_pairs(seen):
        has_pair = (np.diff(seen.hand // 4) == 0).any(axis=1)
        return np.where(has_pair, bettor(seen), passive(seen))

    # Here the hands of a deal are far from independent.
    results = [df.match([bets_pairs, passive], "high", HEADS_UP, 400, seed) for seed in range(80)]
    spread = np.std([result.mean[0] for result in results], ddof=1)
    assert np.mean([result.stderr[0] for result in results]) == pytest.approx(spread, rel=0.25)
    long = df.match([bets_pairs, passive], "high", HEADS_UP, 40_000, seed=1)
    assert long.stderr[0] == pytest.approx(spread / 10, rel=0.25)
    assert df.match([bets_pairs, passive], "high", HEADS_UP, 2).stderr.tolist() == [np.inf] * 2


def test_random_bots_have_luck_of_their_own():
    result = df.match([df.bots.random] * 2, "2-7", HEADS_UP, 20_000, seed=1)
    assert 0 < abs(result.mean[0]) < 4 * result.stderr[0]


def test_a_seed_gives_one_result_however_it_is_run():
    def run(**options):
        return df.match([df.bots.random] * 2, "sviten", HEADS_UP, 80_000, seed=9, **options)

    calls = []
    result = run(progress=lambda *call: calls.append(call))
    assert calls == [(done, 10) for done in range(1, 11)]
    assert run(threads=3) == result == pickle.loads(pickle.dumps(result))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert run(executor=pool) == result
    unseeded = df.match([df.bots.random] * 2, "2-7", HEADS_UP, 100)
    assert df.match([df.bots.random] * 2, "2-7", HEADS_UP, 100, unseeded.seed) == unseeded


def test_the_order_of_the_list_does_not_matter():
    """The limper loses a big blind in five of the six seatings. In the other it is the small
    blind, behind a raise from the button, and loses half of one."""

    def limper(seen):
        return np.where(
            seen.to_call + seen.committed[np.arange(len(seen)), seen.seat] > 2, FOLD, CALL
        )

    for others in ([passive, bettor], [bettor, passive]):
        result = df.match([limper, *others], "2-7", limit(3), 600, seed=1)
        assert result.mean[0] == pytest.approx(-11 / 12)


def test_every_order_round_the_table_is_equally_likely():
    held = [{} for _ in range(4)]

    def watcher(number):
        def bot(seen):  # a deal is known by its board, and its first rotation comes first
            for board, seat in zip(seen.board.tolist(), seen.seat.tolist(), strict=True):
                held[number].setdefault(tuple(board), seat)
            return passive(seen)

        return bot

    df.match([watcher(n) for n in range(4)], "high", limit(4), 12_000, seed=1)
    rivers = [board for board in held[0] if 255 not in board]
    orders = Counter(tuple(seats[board] for seats in held) for board in rivers)
    assert list(orders.values()) == pytest.approx([500] * 6, abs=60)


class Learner:
    """Bets more the longer it has played."""

    def __init__(self):
        self.calls = np.zeros(10_000)

    def __call__(self, seen):
        self.calls += 1
        return np.where(seen.random < self.calls[0] / 50, bettor(seen), folder(seen))


@pytest.mark.parametrize("kind", ["threads", "processes"])
def test_an_executor_plays_a_fresh_copy_of_the_bots_in_each_chunk(kind):
    learner, spawn = Learner(), multiprocessing.get_context("spawn")
    match = [lambda seen: learner(seen), df.bots.random], "2-7", HEADS_UP, 40_000, 1
    with ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, spawn) as pool:
        results = [df.match(*match, executor=pool) for _ in range(3)]
        with pytest.raises(TypeError, match="can't be copied"):
            df.match([lambda seen, lock=threading.Lock(): 0] * 2, *match[1:], executor=pool)  # noqa: B008
    assert results[0] == results[1] == results[2]
    assert not learner.calls.any()
    assert df.match(*match) != results[0]
    assert learner.calls.all()


CALLS, STOPPING = [], threading.Event()


def waits_for_the_stop(seen):
    CALLS.append(len(seen))
    STOPPING.wait(10)
    threading.Event().wait(0.2)  # for the match to hear of it
    return passive(seen)


@pytest.mark.parametrize("how", ["Ctrl-C", "Ctrl-C with an executor", "shutdown"])
def test_a_match_stops_as_soon_as_its_bots_return(how):
    def stop():
        STOPPING.set()
        if how == "shutdown":
            pool.shutdown(cancel_futures=True)
        else:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    CALLS.clear(), STOPPING.clear()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with ThreadPoolExecutor(2) as pool:
        options = {"threads": 2} if how == "Ctrl-C" else {"executor": pool}
        threading.Timer(0.5, stop).start()
        with pytest.raises(CancelledError if how == "shutdown" else KeyboardInterrupt):
            df.match([waits_for_the_stop] * 2, "2-7", HEADS_UP, 10**6, **options)
    assert len(CALLS) <= 4  # of the 40 that the two running chunks would make


def test_shutting_down_a_pool_of_processes_ends_the_match():
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    match = [df.bots.random] * 2, "2-7", HEADS_UP, 10**6
    with pool, pytest.raises(CancelledError):
        df.match(*match, executor=pool, progress=lambda *_: pool.shutdown(cancel_futures=True))


def always_calls(seen):
    return np.full(len(seen), CALL)


@pytest.mark.parametrize(
    ("bot", "error", "message"),
    [
        (always_calls, df.DramahaError, r"bot 1 \(always_calls\) made an illegal move: .* discard"),
        (lambda seen: [CALL] * 99, df.DramahaError, r"the actions of bot 1 .* shape"),
        (lambda seen: seen.random, TypeError, r"the actions of bot 1 .* must be integers"),
        (lambda seen: None, TypeError, r"the actions of bot 1 .* must be integers"),
        (lambda seen: 1 / 0, ZeroDivisionError, "raised by bot 1"),
        ("caller", TypeError, "bot 1 must be a function"),
    ],
)
def test_a_faulty_bot_is_named(bot, error, message):
    with pytest.raises(error, match=message):
        df.match([passive, bot, passive], "2-7", limit(3), 30)


def test_a_bot_is_named_in_any_rotation():
    def errs_on_the_button(seen):
        return np.where(seen.seat == 2, 99, passive(seen))

    with pytest.raises(df.DramahaError, match=r"bot 0 .* action 99 is not legal for seat 2"):
        df.match([errs_on_the_button, passive, passive], "2-7", limit(3), 30)


def test_bad_matches():
    with pytest.raises(df.DramahaError, match="3 bots, but the betting has 2 stacks"):
        df.match([passive] * 3, "2-7", HEADS_UP, 10)
    with pytest.raises(df.DramahaError, match="hands"):
        df.match([passive] * 2, "2-7", HEADS_UP, 0)
    with pytest.raises(TypeError, match="one for each seat"):
        df.match(passive, "2-7", HEADS_UP, 10)
    with pytest.raises(TypeError, match=r"tables.seen\(\)"):
        df.bots.random(df.Tables(1, "2-7", HEADS_UP))


def test_the_random_bot_is_uniform_over_the_legal_actions():
    tables = df.Tables(26_000, "badugi", df.Betting("no-limit", sizes=(0.5, 0.5, 1)), seed=1)
    for _ in range(5):
        legal = np.flatnonzero(tables.legal[0])
        actions, counts = np.unique(df.bots.random(tables.seen()), return_counts=True)
        assert actions.tolist() == legal.tolist()
        assert counts == pytest.approx(26_000 / len(legal), rel=0.15)
        tables.step(passive(tables.seen()))


@pytest.mark.parametrize(("bot", "action"), [(df.bots.caller, CALL), (df.bots.raiser, RAISE)])
def test_the_other_bots_make_the_quick_draw(bot, action):
    tables = df.Tables.from_cards(["", ""], FLOP, "sviten", HEADS_UP, count=200, seed=1)
    assert (bot(tables.seen()) == action).all()
    seen = play(tables, *[CALL] * 4).seen()
    assert np.array_equal(bot(seen), seen.quick_draw())

    stubs = np.array(cards("9d 2d"))[:, None]  # one makes a full house, and one does nothing
    tables = df.Tables.from_cards(["9s 9h 4d 4c Kh", ""], FLOP, "sviten", HEADS_UP, stubs)
    assert bot(play(tables, *[CALL] * 4, 16, 0).seen()).tolist() == [KEEP, REFUSE]


def test_the_caller_plays_a_full_table_that_runs_out_of_cards():
    tables = df.Tables.from_cards([""] * 9, FLOP, "sviten", limit(9), count=200, seed=1)
    play(tables, *[CALL] * 18, *[1] * 9)
    for seat in range(9):
        assert np.isin(df.bots.caller(tables.seen()), [KEEP, REFUSE]).all()
        assert (tables.player == seat).all()
        tables.step(REFUSE)
