"""No strategy folds where a call is sure to gain, however bad its tables and however rare the
line."""

import functools
import itertools

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.play import Action
from dramaha_fast.solver.sure_calls import is_sure_to_gain

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
LIMIT = df.Betting("limit")


@functools.cache
def untrained(game, betting):
    """After one iteration, it folds about a third of any hand's time."""
    return df.solve(game, betting, levels=2, iterations=1, seed=1)


def least_share(hand, board, gone, game):
    """Against every hand that could be out, on a river."""
    rivals = df.all_hands()[~np.isin(df.all_hands(), [*hand, *board, *gone]).any(axis=1)]
    draw = np.sign(int(df.draw_rank(hand, game)) - int(df.draw_rank(rivals, game).max()))
    omaha = np.sign(int(df.omaha_rank(hand, board)) - int(df.omaha_rank(rivals, board).max()))
    return (2 + draw + omaha) / 4


@pytest.mark.parametrize("game", ["2-7", "high", "21"])
def test_on_a_river_it_is_what_every_rival_hand_says(game, rng):
    board = df.parse_cards("Ks 9s 8d 4s 4c")
    live = df.all_hands()[df.omaha_table(board) > 0][::37]
    ranks = df.draw_rank(live, game), df.omaha_rank(live, board)
    hands = np.concatenate([live[np.argsort(each)[[-1, -2, -9, -60, -400, 0]]] for each in ranks])
    betting, verdicts = df.Betting("no-limit", [1000, 1000]), set()
    for hand in hands:
        share = least_share(hand, board, [], game)
        for bet in (1, 2, 3, 900):
            tables = df.Tables.from_cards(
                ["", hand], board, game, df.Betting("no-limit", betting.stacks, bets=(1, 1)), seed=1
            )
            for action in (CALL, CALL, CALL, CALL, 0, 0, CALL, CALL):
                tables.step(action)
            tables.step(RAISE, bet)
            verdicts.add(is_sure := share * (4 + 2 * bet) > bet)
            assert is_sure_to_gain(tables.seen())[0] == is_sure, (df.format_cards(hand), bet)
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    ("hand", "board", "history", "is_sure"),
    [
        # The best low may be tied, for a quarter. It costs 8 to see a showdown, so that takes 32.
        ("7s5h4d3c2d", "Kh Qd 9c Js", [35, 35, 35, 35, 0, 0, 36], False),
        ("7s5h4d3c2d", "Kh Qd 9c Js", [35, 35, 35, 35, 0, 0, 36, 36, 36], True),
        ("7s5h4d3c2d", "Kh Qd 9c Js", [36, 36, 36, 35, 36, 36, 35, 0, 0, 36], True),
        # A royal flush stays the best Omaha hand, and top set does not.
        ("AsKs9h9d9c", "Qs Js Ts", [35, 35, 36], True),
        ("QhQd9h9d9c", "Qs 7d 2c", [35, 35, 36], False),
    ],
)
def test_before_the_river_it_allows_for_the_cards_and_bets_to_come(hand, board, history, is_sure):
    for holes in ([hand, ""], ["", hand]):
        tables = df.Tables.from_cards(holes, board, "2-7", LIMIT, seed=1)
        for action in history:
            tables.step(action)
        if holes[tables.seen().seat[0]]:
            assert is_sure_to_gain(tables.seen())[0] == is_sure


@pytest.mark.parametrize(
    ("seat", "board", "history"),
    [
        (0, "Kh Qd 9c Js 6h", [35, 35, 35, 35, 0, 0, 36, 35, 36, 36, 36, 36]),
        (1, "Ah Td 6c 9s Ks", [36, 35, 35, 35, 7, 0, 36, 36, 35, 35, 36, 36]),
    ],
)
def test_the_best_possible_low_calls_one_more_bet(seat, board, history):
    holes = ["7s5h4d3c2d" if each == seat else "" for each in (0, 1)]
    tables = df.Tables.from_cards(holes, board, "2-7", LIMIT, seed=1)
    for action in history:
        tables.step(action)
    assert is_sure_to_gain(tables.seen())[0]


@pytest.mark.parametrize("betting", [df.Betting(raise_cap=2), df.Betting("pot-limit", [60, 60])])
def test_a_hand_that_cannot_lose_a_half_folds_on_no_line(betting):
    """Random lines are all as likely, so most are ones that no solution would play."""
    strategy, folds = untrained("2-7", betting), np.zeros(2)
    for seat, bot in itertools.product(
        (0, 1), (strategy.blueprint(), strategy.resolving("river"), strategy)
    ):
        holes = ["AsKs9h9d9c" if each == seat else "" for each in (0, 1)]
        count = 4 if bot.resolves_rivers else 40
        tables = df.Tables.from_cards(holes, "Qs Js Ts", "2-7", betting, count=count, seed=seat)
        while not tables.done.all():
            seen = tables.seen()
            chances, is_own = bot.probabilities(seen)[:, FOLD], seen.seat == seat
            folds += chances[is_own & (seen.street > 0)].sum(), chances[~is_own].sum()
            moves = df.bots.random(seen)
            tables.step(
                np.where(is_own & seen.legal[:, 0], 0, np.where(moves == FOLD, CALL, moves))
            )
    assert folds[0] == 0 < folds[1]
