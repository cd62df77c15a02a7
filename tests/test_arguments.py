"""Arguments as other libraries hand them over give the same results as plain ones."""

import copy
import dataclasses

import numpy as np
import pytest

import dramaha_fast as df

HERO, RIVAL, FLOP = "As Ah Ks Qh 7c", "7s 5h 4d 3c 2s", "Kd 8c 3h"
RIVER = f"{FLOP} Jd 9s"

TAKING_CARDS = {
    "parse_cards": lambda cards: df.parse_cards(cards(HERO)).tolist(),
    "format_cards": lambda cards: df.format_cards([cards(HERO), cards(RIVAL)]),
    "omaha_rank": lambda cards: df.omaha_rank(cards(HERO), cards(FLOP)),
    "draw_rank": lambda cards: df.draw_rank([cards(HERO), cards(RIVAL)], "2-7").tolist(),
    "describe": lambda cards: df.describe(cards(HERO), cards(FLOP), "high"),
    "settle": lambda cards: df.settle([cards(HERO), cards(RIVAL)], cards(RIVER), "2-7", [5, 5]),
    "deal": lambda cards: df.deal(2, 5, cards(HERO), seed=1).tolist(),
    "hand_index": lambda cards: df.hand_index(cards(HERO)),
    "Seat": lambda cards: df.Seat(cards(HERO), discard=cards("7c")),
    "equity": lambda cards: df.equity(
        [cards(HERO), cards(RIVAL)], cards(FLOP), "2-7", cards("2c"), draws_left=0, seed=1
    ),
}


@pytest.mark.parametrize("name", TAKING_CARDS)
def test_pokerkit_cards(name):
    pokerkit = pytest.importorskip("pokerkit")
    call = TAKING_CARDS[name]
    assert call(lambda text: list(pokerkit.Card.parse(text.replace(" ", "")))) == call(str)


def test_pokerkit_cards_alone_unknown_or_from_a_generator():
    pokerkit = pytest.importorskip("pokerkit")
    ace, unknown = pokerkit.Card.parse("As??")
    assert df.OpenCard(ace, True) == df.OpenCard("As", True)
    with pytest.raises(df.CardError, match=r"cannot read '\?\?'"):
        df.parse_cards([ace, unknown])
    with pytest.raises(TypeError, match=r"through list\(\)"):
        df.parse_cards(pokerkit.Card.parse("AsKs"))


def test_whole_floats_are_counts():
    spot = [HERO, ""], FLOP, "high", (), 0
    assert df.equity(*spot, samples=1e5, seed=1) == df.equity(*spot, samples=100_000, seed=1)
    assert np.array_equal(df.deal(1e3, 5.0, seed=1.0, threads=2.0), df.deal(1000, 5, seed=1))
    assert df.game("high", max_draw=np.float64(3)) == df.game("high", max_draw=3)
    payouts = df.settle([HERO, RIVAL], RIVER, "2-7", np.array([5.0, 5.0])).payouts
    assert [repr(chips) for chips in payouts] == ["5", "5"]


@pytest.mark.parametrize("count", [2.5, float("nan"), float("inf"), True, np.True_, "3"])
def test_other_counts_are_refused(count):
    with pytest.raises(TypeError, match="count must be a whole number"):
        df.deal(count, 5)


def test_a_float_that_may_have_been_rounded_is_refused():
    with pytest.raises(TypeError, match="seed must be an int"):
        df.deal(1, 5, seed=float(2**53 + 1))


def test_no_dead_cards_as_none():
    assert np.array_equal(df.deal(3, 52, None, seed=1), df.deal(3, 52, seed=1))


@pytest.mark.parametrize(
    "call",
    [
        lambda: df.draw_rank({HERO, RIVAL}, "high"),
        lambda: df.omaha_rank(HERO, frozenset({(0, 1, 2), (3, 4, 5)})),
        lambda: df.shares([{HERO, RIVAL}], RIVER, "high"),
        lambda: df.format_cards({(0, 1), (2, 3)}),
        lambda: df.hand_index({HERO, RIVAL}),
        lambda: df.hand_at({1, 2}),
        lambda: df.Indexer(5).multiplicity({1, 2}),
        lambda: df.RangeShowdown(RIVER, "high", {HERO, RIVAL}),
        lambda: df.RangeShowdown(RIVER, "high", [HERO, RIVAL], [HERO, RIVAL]).values({1, 2}),
        lambda: df.settle([HERO, RIVAL], RIVER, "high", [5, 5], {0: False}),
    ],
)
def test_a_set_or_dict_is_refused_where_order_matters(call):
    with pytest.raises(TypeError):
        call()


def test_a_set_of_cards_is_a_hand():
    hands = [set(HERO.split()), frozenset(df.parse_cards(RIVAL).tolist())]
    assert np.array_equal(df.draw_rank(hands, "2-7"), df.draw_rank([HERO, RIVAL], "2-7"))
    assert df.draw_rank(dict.fromkeys([RIVAL]).keys(), "2-7").tolist() == [7462]


@pytest.mark.parametrize("structure", ["pot-limit", "no-limit"])
def test_sizes_that_look_like_percentages_are_refused(structure):
    with pytest.raises(df.DramahaError, match=r"write \(0\.33, 0\.75\)"):
        df.Betting(structure, sizes=(33, 75))
    with pytest.raises(df.DramahaError, match=r"write \(0\.5, 0\.1\)"):
        df.Betting(structure, sizes=(0.5, 10))
    assert df.Betting(structure, sizes=(9.5,)).sizes == (9.5,)


@pytest.mark.parametrize("number", [3, np.uint8(3), np.array(3)], ids=repr)
def test_a_bare_number_is_no_discard(number):
    with pytest.raises(df.CardError, match="a count, a mask or a card"):
        df.Seat("2s 5h 4d 7c Kh", discard=number)
    assert str(df.Seat("2s 5h 4d 7c Kh", discard=[number]).discard) == "2s"


def test_results_that_hold_nan_equal_their_copies():
    chart = df.Chart(0, 0, (35,), np.array([[[np.nan, 1]]]), *np.zeros((3, 2)))
    strengths = df.discard_strengths("2c 3d 4h 7s Kc", "Qs Js 9d", "badugi")
    for result in (chart, strengths):
        assert result == copy.deepcopy(result)
    assert chart != dataclasses.replace(chart, probabilities=np.ones((1, 1, 2)))
