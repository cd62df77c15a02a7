import functools
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, HANDS, NAMES, RANKINGS, published

import dramaha_fast as df


@functools.cache
def classes(by_suit):
    """One hand of each class, and each hand's class, found without the package's Indexer."""
    hands = df.all_hands().astype(np.int64)
    if by_suit:
        suits = [((hands % 4 == suit) << (hands // 4)).sum(axis=1) for suit in range(4)]
        keys = np.sort(np.stack(suits, axis=1)) @ (8192 ** np.arange(4))
    else:
        keys = (hands // 4) @ (13 ** np.arange(5))
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return hands[first].tolist(), inverse


@functools.cache
def reference_table(game):
    examples, inverse = classes(by_suit=game.ranking not in ("49", "zero", "21"))
    ranks = df.reference.rankings.ranks_by_value(game)
    return np.array([ranks[df.reference.draw_value(h, game)] for h in examples], np.uint16)[inverse]


@pytest.mark.parametrize("game", RANKINGS, ids=repr)
def test_every_hand_matches_the_reference(game, backend, hands):
    expected = reference_table(game)
    assert np.array_equal(df.draw_rank(hands, game), expected)
    assert np.array_equal(df.draw_rank(hands[:, [3, 0, 4, 2, 1]], game), expected)


@pytest.mark.parametrize(
    ("name", "count"),
    list(zip(NAMES, [7462, 7462, 6175, 1088, 50, 50, 40, 7462, 7462], strict=True)),
)
def test_ranks_are_dense(name, count):
    assert np.unique(df.draw_table(name)).tolist() == list(range(1, count + 1))


@pytest.mark.parametrize("rank", [df.draw_rank, df.reference.draw_rank])
def test_known_orders_and_ties(rank):
    for case in CASES["order"]:
        ranks = [rank(hand, case["game"]) for hand in case["hands"]]
        assert all(better > worse for better, worse in pairwise(ranks)), case
    for case in CASES["ties"]:
        game = df.game(case["game"], **case.get("rules", {}))
        assert len({rank(hand, game) for hand in case["hands"]}) == 1, case


def test_published_high_categories():
    weakest = [1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7463]
    counts, _ = np.histogram(df.draw_table("high"), weakest)
    assert counts[::-1].tolist() == published("high hands")


def test_published_badugi_frequencies():
    table = df.draw_table("badugi")
    worst = ["KcQdJhTsKs", "QcJdTh9sQs", "JcTd9h8sJs", "Tc9d8h7sTs", "9c8d7h6s9s", "8c7d6h5s8s"]
    worst += ["7c6d5h4s7s", "6c5d4h3s6s", "5c4d3h2s5s"]
    counts, _ = np.histogram(table, [*df.draw_rank(worst, "badugi"), 2000])
    assert (100 * counts / HANDS).round(1).tolist() == published("percent dealt")


def test_house_rules_for_points():
    bust = df.game("21", over_21="bust", all_bust="split")
    assert df.draw_rank("Tc Td 2h Js Qs", bust) == 0
    assert df.draw_rank("Kc Kd Qh Js Jc", bust) == 1
    many, few = "Ac 2d 3h 5s Tc", "Ac Kd Qh Ts Tc"
    assert df.draw_rank(many, "21") == df.draw_rank(few, "21")
    haney = df.game("21", count_zero_cards=False)
    assert df.draw_rank(many, haney) > df.draw_rank(few, haney)
    faces = df.game("49", face_points=1)
    assert df.draw_rank("Tc Td 9h 9s Kc", faces) == df.draw_rank("Tc Td 9h 9s Ac", faces)


@given(
    st.permutations(range(52)),
    st.sampled_from(list(permutations(range(4)))),
    st.sampled_from(RANKINGS),
)
def test_card_order_and_suit_names_do_not_matter(deck, suits, game):
    renamed = [card - card % 4 + suits[card % 4] for card in deck]
    assert df.draw_rank(deck[:5], game) == df.draw_rank(sorted(renamed[:5]), game)
    assert df.omaha_rank(deck[:5], deck[5:10]) == df.omaha_rank(
        sorted(renamed[:5]), renamed[9:4:-1]
    )
