"""The quick draw against the exact one, and preflop equity against tables that make it."""

import numpy as np
import pytest
from play_support import (
    HEADS_UP,
    KEEP,
    REFUSE,
    TRIPLE_OPEN,
    limit,
    loose,
    passive,
    play,
    play_out,
)
from support import BUST_OMAHA, NAMES, cards, some_game

import dramaha_fast as df

HERO = "As Ah Ks Qh 7c"
SIZES = np.bitwise_count(np.arange(32))
BOARDS = df.deal(4, 5, seed=20).tolist()  # the weights were fitted to others


def to_the_draw(tables, draw=0):
    """Everybody stands pat until then, so the hands are still as they were dealt."""
    while not (tables.legal[0, 0] and tables.seen().draws_left[0] == tables.game.draws - draw):
        tables.step(passive(tables.seen()))
    return tables


def at_the_draw(board, game, draw=0, hole=""):
    count = 1 if hole else 300
    tables = df.Tables.from_cards([hole, ""], board, game, HEADS_UP, count=count, seed=1)
    return to_the_draw(tables, draw)


def mean_loss(game, boards, draw=0):
    losses = []
    for board in boards:
        seen = at_the_draw(board, game, draw).seen()
        exact = df.discard_strengths(seen.hand, board[: 3 + draw], game, game.draws - draw)
        values = exact.draw + exact.omaha
        losses += [np.nanmax(values, axis=1) - values[np.arange(len(seen)), seen.quick_draw()]]
    return np.mean(losses)


@pytest.mark.parametrize("name", [*(name for name in NAMES if name != "triple-draw"), "red"])
def test_one_draw_gives_up_little(name):
    assert 0 < mean_loss(some_game(name), BOARDS) < 0.01


def test_it_keeps_to_a_cap_and_knows_a_bust():
    assert mean_loss(df.game(BUST_OMAHA, max_draw=2), BOARDS) < 0.01


@pytest.mark.parametrize("draw", range(3))
def test_three_draws_give_up_little(draw):
    assert mean_loss(df.game("triple-draw"), BOARDS[:3], draw) < 0.02


@pytest.mark.parametrize("draw", range(3))
def test_with_three_draws_a_table_has_estimates(draw):
    seen = at_the_draw(BOARDS[0], "triple-draw", draw).seen()
    found = seen.discard_strengths()
    exact = df.discard_strengths(seen.hand, BOARDS[0][: 3 + draw], "triple-draw", 3 - draw)
    assert np.array_equal(np.isnan(found.draw), np.isnan(exact.draw))
    assert np.nanmean(abs(found.draw - exact.draw)) < 0.06
    assert np.nanmean(abs(found.omaha - exact.omaha)) < 0.06
    assert np.array_equal(np.nanargmax(found.draw + found.omaha, axis=1), seen.quick_draw())


def test_an_open_card_mostly_gets_the_exact_answer():
    agree = []
    for board in BOARDS:
        tables = at_the_draw(board, "sviten")
        thrown = tables.seen().hand[:, 0]
        seen = play(tables, 1, 0).seen()
        card = seen.open_cards[:, 0, 0]
        kept = seen.hand[seen.hand != card[:, None]].reshape(-1, 4)
        keeps = df.solver.default_keeps(kept, thrown, card, board, "sviten")
        agree += [seen.quick_draw() == np.where(keeps, KEEP, REFUSE)]
    assert np.mean(agree) > 0.88


@pytest.mark.parametrize(
    ("game", "hand", "flop", "thrown"),
    [
        ("2-7", "7c 5d 4h 3s 2c", "Ks Qd 9c", ""),
        ("2-7", "7c 5d 4h 3s Kc", "As Qd 9c", "Kc"),
        ("high", "Ad Ah Ac 9s 2d", "As 7d 3h", "2d 9s"),
        ("badugi", "Ac 2d 3h 4s Kc", "Kh Kd Ks", ""),
    ],
)
def test_plain_hands(game, hand, flop, thrown):
    seen = at_the_draw(flop, game, hole=hand).seen()
    mask = seen.quick_draw()[0]
    assert df.format_cards([c for i, c in enumerate(seen.hand[0]) if mask >> i & 1]) == thrown


def test_rivers_that_share_a_table_get_the_same_estimates(backend):
    first = at_the_draw("Kc 7c 5c 4h 9s", "triple-draw", 2, "Ac 9c 4d 3h 2s").seen()
    second = at_the_draw("Kh 7h 5h 4c 9c", "triple-draw", 2, "Ah 9h 4s 3d 2c").seen()
    no_flush = at_the_draw("Kh 7h 5h 4c 9c", "triple-draw", 2, "Ac 9h 4s 3d 2c").seen()
    assert first.discard_strengths() == second.discard_strengths()
    assert no_flush.discard_strengths().omaha[0, 0] < first.discard_strengths().omaha[0, 0] - 0.3


@pytest.mark.parametrize("game", ["2-7", TRIPLE_OPEN, df.game("sviten", turn_first=True)])
def test_it_answers_just_the_rows_that_draw(game):
    tables = df.Tables(300, game, limit(9), seed=1, auto_reset=False)
    while not tables.done.all():
        seen = tables.seen()
        actions, is_drawing = seen.quick_draw(), seen.legal[:, 0] | seen.legal[:, KEEP]
        assert np.array_equal(actions == -1, ~is_drawing)
        assert seen.legal[is_drawing, actions[is_drawing]].all()
        tables.step(loose(seen))


# Before the flop, `equity` has unknown hands make the quick draw on each deal's board.


def assert_confirmed(result, tables, weights=None):
    shares = df.shares(tables.holes, tables.board, tables.game)[:, 0].mean(axis=1)
    weights = np.ones(len(shares)) if weights is None else weights
    weights = weights / weights.sum()
    mean = weights @ shares
    error = np.hypot((weights**2 @ (shares - mean) ** 2) ** 0.5, result.stderr[0])
    assert error < 0.005
    assert abs(result.equity[0] - mean) < 3.5 * error


def hero_stands_pat(seen):
    return np.where(seen.legal[:, 0] & (seen.seat == 0), 0, df.bots.caller(seen))


@pytest.mark.parametrize("name", ["high", "2-7", "sviten", "triple-draw"])
@pytest.mark.parametrize("rivals", [1, 5])
def test_tables_confirm_preflop_equity(name, rivals):
    holes = [HERO] + [""] * rivals
    tables = df.Tables.from_cards(holes, "", name, limit(len(holes)), count=20_000, seed=1)
    result = df.equity([df.Seat(HERO, "best"), *holes[1:]], "", name, samples=20_000, seed=1)
    assert_confirmed(result, play_out(tables, df.bots.caller))


def test_tables_confirm_preflop_ranges_that_draw():
    first, second = df.deal(2, 5, seed=1), df.deal(3, 5, seed=2)
    pairs = [(a, b) for a in first for b in second if not set(a) & set(b)]
    holes = np.tile(pairs, (30_000 // len(pairs), 1, 1))
    tables = play_out(df.Tables.from_cards(holes, "", "2-7", HEADS_UP, seed=1), df.bots.caller)
    seats = [df.Range.from_hands(first), df.Range.from_hands(second)]
    assert_confirmed(df.equity(seats, "", "2-7", samples=30_000, seed=1), tables)


def test_a_preflop_count_is_weighed_by_the_estimates():
    tables = df.Tables.from_cards(["", HERO], "", "triple-draw", HEADS_UP, count=60_000, seed=1)
    found = to_the_draw(tables).seen().discard_strengths()
    values = np.nan_to_num(found.draw + found.omaha, nan=-np.inf)
    best = np.stack([values[:, size == SIZES].max(axis=1) for size in range(6)], axis=1)
    odds = (1 + (best.max(axis=1, keepdims=True) - best) / 0.04) ** -4.0
    tables.step(np.where(SIZES == 1, values, -np.inf).argmax(axis=1))
    seats = [df.Seat("", drew=(1,)), df.Seat(HERO, "best")]
    result = df.equity(seats, "", "triple-draw", samples=30_000, seed=1)
    assert_confirmed(result, play_out(tables, df.bots.caller), odds[:, 1] / odds.sum(axis=1))


def test_preflop_discards_meet_the_same_opponent():
    rows = df.discard_options(HERO, "", "high", samples=20_000, seed=1)
    pat = next(row for row in rows if not row.discard)
    tables = df.Tables.from_cards([HERO, ""], "", "high", HEADS_UP, count=20_000, seed=1)
    result = df.equity([HERO, ""], "", "high", samples=20_000, seed=2)
    assert_confirmed(result, play_out(tables, hero_stands_pat))
    assert abs(pat.equity - result.equity[0]) < 3.5 * np.hypot(pat.stderr, result.stderr[0])


def test_an_opponent_who_sees_the_flop_does_better_than_a_blind_one():
    blind = df.Seat("", df.draw_policy("high"))
    sees, does_not = (df.equity([HERO, s], "", "high", seed=1).equity[1] for s in ("", blind))
    assert sees - does_not > 0.02


def test_with_no_cards_to_draw_the_answer_is_still_exact():
    game, rival = df.game("high", max_draw=0), cards("9d 8d 7h 6s 2c")
    drawing = df.equity([HERO, df.Seat(rival, "best")], "", game, method="exact")
    assert drawing.equity.tolist() == df.equity([HERO, rival], "", game).equity.tolist()
