"""Unknown hands look at the board, and their seen draws are evidence."""

from random import Random

import numpy as np
import pytest
from support import HANDS, NAMES, all_but, cards, shares_at, some_game

import dramaha_fast as df
from dramaha_fast.reference import Table

HERO, FLOP = "As Ah Ks Qh 7c", "Kd 8c 3h"
SMALL = all_but("2d 3d 4s 5s 5h 6h 8d 9c Td Js Qc Kh Ac Ad", HERO, FLOP)
SOME = "2d 3d 4s 5s 5h 6h 8d 9c Td Js Qc Kh Ac Ad 2s 9s 9h 4c Tc 6c"
SIZES = np.bitwise_count(np.arange(32))


def odds(cost):
    """The formula in docs/equity.md."""
    return (1 + cost / 0.04) ** -4.0


def worths(hands, board, game, draws_left=1):
    strengths = df.discard_strengths(np.array(hands), board, game, draws_left)
    return np.nan_to_num(strengths.draw.astype(float) + strengths.omaha, nan=-np.inf)


def weigh(by_mask, count):
    """Each hand's chance of taking so many cards, and the mask that it then plays."""
    best = np.stack([by_mask[:, size == SIZES].max(axis=1) for size in range(6)], axis=1)
    by_count = odds(best.max(axis=1, keepdims=True) - best)
    masks = np.where(count == SIZES, by_mask, -np.inf).argmax(axis=1)
    return by_count[:, count] / by_count.sum(axis=1), masks


def thrown(hand, mask):
    return [card for place, card in enumerate(sorted(hand)) if mask >> place & 1]


def deal_tables(board, game, count, dead=()):
    random, board, dead = Random(1), df.Cards(cards(board)), df.Cards(dead)
    return [Table([HERO, ""], board, game, random, dead) for _ in range(count)]


def assert_confirmed(result, tables, weights):
    shares = shares_at(tables)[:, 0].mean(1)
    weights = weights / weights.sum()
    mean = weights @ shares
    error = np.hypot((weights**2 @ (shares - mean) ** 2) ** 0.5, result.stderr[0])
    assert error < 0.012
    assert abs(result.equity[0] - mean) < 3.5 * error


@pytest.mark.parametrize(("name", "count"), [("high", 2), ("2-7", 1), ("badugi", 0), ("red", 3)])
def test_the_reference_confirms_a_seen_count(name, count):
    game, board = some_game(name), f"{FLOP} 6d"
    tables = deal_tables(board, game, 12_000)
    weights, masks = weigh(worths([t.hands[1] for t in tables], FLOP, game), count)
    for table, mask in zip(tables, masks, strict=True):
        table.draw([[], thrown(table.hands[1], mask)])
    result = df.equity([HERO, df.Seat("", drew=count)], board, game, samples=40_000, seed=1)
    assert_confirmed(result, tables, weights)


def test_the_reference_confirms_three_seen_counts():
    game, board, drew = df.game("2-7", draws=3), cards(f"{FLOP} 6d 9s"), (2, 1, 0)
    tables, weights = deal_tables(board, game, 15_000), 1
    for draw, count in enumerate(drew):
        hands = [table.hands[1] for table in tables]
        chances, masks = weigh(worths(hands, board[: 3 + draw], game, 3 - draw), count)
        weights = weights * chances
        for table, mask in zip(tables, masks, strict=True):
            table.draw([[], thrown(table.hands[1], mask)])
    seats = [HERO, df.Seat("", drew=drew)]
    result = df.equity(seats, board, game, draws_left=0, samples=40_000, seed=1)
    assert_confirmed(result, tables, weights)


@pytest.mark.parametrize("kept", [True, False])
def test_the_reference_confirms_a_seen_open_card(kept):
    game, shown = df.game("sviten"), cards("9d")[0]
    tables = deal_tables(FLOP, game, 8000, dead=[shown])
    hands = [table.hands[1] for table in tables]
    weights, masks = weigh(worths(hands, FLOP, game), 1)
    fours = [thrown(hand, 31 - mask) for hand, mask in zip(hands, masks.tolist(), strict=True)]
    others = all_but(FLOP, [shown])
    stubs = np.array([[shown, *(card for card in others if card not in hand)] for hand in hands])
    beside_each = np.broadcast_to(np.array(fours)[:, None], (*stubs.shape, 4))
    made = df.strength(np.dstack([beside_each, stubs]), FLOP, game)
    worth = made.draw + made.omaha
    margin = worth[:, 0] - worth[:, 1:].mean(axis=1)
    weights *= odds(np.maximum(-margin if kept else margin, 0)) / (1 + odds(abs(margin)))
    for table, four in zip(tables, fours, strict=True):
        table.hands[1] = [*four, shown if kept else table.stub.pop()]
    seats = [HERO, df.Seat("", drew=df.OpenCard(shown, kept))]
    assert_confirmed(df.equity(seats, FLOP, game, samples=40_000, seed=1), tables, weights)


@pytest.mark.parametrize("count", [0, 2, 5])
def test_the_formula_weighs_a_small_range_exactly(count):
    hands, board = ["9s 9h 4d 4c 2s", "Jd Jc 6s 5d 2h", "Qs 9d 6c 4h 2c"], FLOP
    dead = all_but(HERO, FLOP, *hands, "Ts 7d")
    by_mask = worths(hands, board, "high")
    weights, _ = weigh(by_mask, count)
    each = []
    for hand, row in zip(hands, by_mask, strict=True):
        tied = np.flatnonzero((count == SIZES) & (row >= row[count == SIZES].max() - 1e-7))
        seats = [[HERO, df.Seat(hand, thrown(cards(hand), mask))] for mask in tied]
        each.append(
            np.mean([df.equity(s, board, "high", dead, method="exact").draw[0] for s in seats])
        )
    seat = df.Seat(df.Range.from_hands(hands), drew=count)
    result = df.equity([HERO, seat], board, "high", dead, method="exact")
    assert result.draw[0] == pytest.approx(weights @ each / weights.sum(), rel=1e-4)


@pytest.mark.parametrize("name", ["high", "sviten"])
@pytest.mark.parametrize("drew", [(1,), (3,), (0, 2), (2, None)])
def test_samples_of_seen_draws_agree_with_exact_answers(name, drew, backend):
    """The ranges are uneven and clash, and some of their hands hold a card of the board."""
    hands = np.concatenate([df.deal(12, 5, all_but(SOME), seed=1), [cards("Kd 2d 3d 4s 5s")]])
    uneven = df.Range.from_hands(hands, np.linspace(0.1, 1, len(hands)))
    seats = [HERO, *(df.Seat(uneven, "" if k is None else None, k) for k in drew)]
    spot = seats, f"{FLOP} 7d Jh", name, all_but(HERO, FLOP, "7d Jh", SOME)
    exact = df.equity(*spot, method="exact")
    for samples in (20_000, 60_000):  # which is long enough to make a table
        sampled = df.equity(*spot, method="sample", samples=samples, seed=1)
        assert (abs(sampled.equity - exact.equity) <= 4 * sampled.stderr).all()


def test_short_runs_give_the_same_bits_once_they_have_added_up_to_a_table():
    spot = [HERO, df.Seat("", drew=2)], "Jd 9c 2h", "zero"
    first, *later = (df.equity(*spot, samples=40_000, seed=1) for _ in range(4))
    assert later == [first] * 3


@pytest.mark.parametrize("name", ["2-7", "sviten", "red"])
def test_an_unseen_draw_is_that_of_draw_policy(name, backend):
    game = some_game(name)
    by_policy = df.Seat("", discard=df.draw_policy(game, FLOP))
    for method in ({"method": "exact"}, {"method": "sample", "samples": 3000, "seed": 1}):
        default, passed = (
            df.equity([HERO, s], FLOP, game, SMALL, **method) for s in ("", by_policy)
        )
        assert default.equity.tolist() == passed.equity.tolist()


@pytest.mark.parametrize("drew", [None, 1])
def test_a_table_of_decisions_changes_no_result(drew):
    spot = [HERO, df.Seat("", drew=drew)], "Qd 9c 4h", "49"
    before = df.equity(*spot, samples=3000, seed=1)
    df.equity(*spot, samples=50_000, seed=1)  # long enough to make the table
    assert df.equity(*spot, samples=3000, seed=1) == before


def test_only_the_flop_counts_and_it_comes_first():
    def equity(board):
        return df.equity([HERO, df.Seat("", drew=0)], board, "2-7", samples=5000, seed=1)

    assert equity("Kd 8c 3h 2s 2d") == equity("3h Kd 8c 2d 2s") != equity("2s 2d 3h Kd 8c")
    with pytest.raises(TypeError, match="first three cards are the flop"):
        equity(set(cards("Kd 8c 3h 2s 2d")))


@pytest.mark.parametrize("name", NAMES)
def test_every_legal_count_has_an_answer(name):
    game = df.game(name)
    for count in range(game.max_draw + 1):
        seat = df.Seat("", drew=(count, game.max_draw, 0)[: game.draws])
        result = df.equity([HERO, seat], FLOP, game, draws_left=0, samples=500, seed=1)
        assert 0 < result.stderr[0] < 0.1


def test_eight_unlikely_draws_have_an_answer():
    seats = [HERO, *[df.Seat("", drew=(0, 5, 0))] * 8]
    result = df.equity(seats, FLOP, "triple-draw", draws_left=0, samples=64, seed=1)
    assert result.equity.sum() == pytest.approx(1)


def test_trips_stand_against_a_hand_that_stood_pat():
    options = df.discard_options("8dKc3s3c3h", "8sKs4c", "high", [df.Seat("", drew=0)], seed=1)
    assert not options[0].discard


def test_a_queen_goes_against_a_low_that_stood_pat():
    options = df.discard_options("Qd8h5c4d3c", "Ts3s5d", "2-7", [df.Seat("", drew=0)], seed=1)
    assert str(options[0].discard) == "Qd"


def test_kings_can_stand_pat_in_lowball():
    seats = ["7s 5h 4d 3c 2s", df.Seat(df.Range("KK"), drew=0)]
    assert df.equity(seats, "Qd 8c 3h", "2-7", samples=2000, seed=1).draw.tolist() == [1, 0]
    strict = df.Seat(df.Range("KK"), df.draw_policy("2-7"), drew=0)
    with pytest.raises(df.RangeError, match="does not make the draw"):
        df.equity([seats[0], strict], "Qd 8c 3h", "2-7")


@pytest.mark.parametrize("board", ["Qh Jh 2c", ""])
def test_one_rule_decides_an_open_card(board):
    hand, rival = "9s 9h 4d 4c Kh", "As Ad 8c 7d 3s"
    dead = () if board else all_but(hand, rival, "9d 4h Qh Jh 2c Ks Kd 5s 6s Tc")
    options = df.discard_options(hand, board, "sviten", [rival], dead, method="exact")
    for row in (row for row in options if len(row.discard) == 1):
        alone = df.equity([df.Seat(hand, row.discard), rival], board, "sviten", dead)
        assert alone.exact
        assert row.equity == pytest.approx(alone.equity[0])


def test_a_named_discard_keeps_an_open_card_by_both_strengths():
    hand, rival, flop = cards("9s 9h 4d 4c Kh"), "As Ad 8c 7d 3s", "Qh Jh 2c"
    could_come = all_but(hand, flop)
    made = df.strength([[*hand[:4], card] for card in could_come], flop, "sviten")
    worth = dict(zip(could_come, made.draw + made.omaha, strict=True))

    def equity(four_or_five, *gone):
        return df.equity([four_or_five, rival], flop, "high", [hand[4], *gone]).equity[0]

    mean = np.mean(list(worth.values()))
    results = [
        equity([*hand[:4], card]) if worth[card] >= mean else equity(hand[:4], card)
        for card in all_but(hand, flop, rival)
    ]
    result = df.equity([df.Seat(hand, "Kh"), rival], flop, "sviten")
    assert result.equity[0] == pytest.approx(np.mean(results))


def test_discards_against_a_seen_open_card_agree_with_equity():
    against = [df.Seat("", drew=df.OpenCard("9d", kept=True))]
    spot = {"board": FLOP, "game": "sviten", "samples": 10_000, "seed": 1}
    for row in df.discard_options(HERO, against=against, **spot)[::10]:
        alone = df.equity([df.Seat(HERO, row.discard), *against], **spot)
        assert abs(row.equity - alone.equity[0]) < 4 * np.hypot(row.stderr, alone.stderr[0])
    with pytest.raises(df.GameError, match="before all have declared"):
        df.discard_options(HERO, against=against + [""] * 6, **spot)


@pytest.mark.parametrize("drew", [None, 1])
def test_a_mixed_policy_is_played_by_its_chances(drew, backend):
    hand, chances = "9s 9h 4d 4c 2h", {0b00000: 0.5, 0b00001: 0.125, 0b10000: 0.375}
    rows = np.zeros(32, np.float32)
    rows[list(chances)] = list(chances.values())
    policy = df.Policy.from_probabilities(np.broadcast_to(rows, (HANDS, 32)), "high")
    played = [mask for mask in chances if drew in (None, mask.bit_count())]
    each = [df.equity([HERO, df.Seat(hand, thrown(cards(hand), m))], FLOP, "high") for m in played]
    expected = np.average([r.equity[0] for r in each], weights=[chances[m] for m in played])
    seats = [HERO, df.Seat(hand, policy, drew)]
    assert df.equity(seats, FLOP, "high", method="exact").equity[0] == pytest.approx(expected)
    sampled = df.equity(seats, FLOP, "high", method="sample", seed=1)
    assert abs(sampled.equity[0] - expected) < 4 * sampled.stderr[0]
