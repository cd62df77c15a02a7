from itertools import groupby
from math import comb

import numpy as np
import pytest
from support import BUST_SPLIT, RANKINGS, red_game

import dramaha_fast as df


def counts(game):
    labels, hands = df.categories(game), np.bincount(df.draw_table(game))
    return {label: hands[labels == label].sum() for label in set(labels.tolist())}


def test_poker_hands_have_their_published_counts():
    assert counts("high") == {
        "": 0,
        "high card": 1_302_540,
        "one pair": 1_098_240,
        "two pair": 123_552,
        "three of a kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full house": 3_744,
        "four of a kind": 624,
        "straight flush": 40,
    }


def test_lows_have_the_counts_that_the_rules_give():
    deuce_to_seven, ace_to_five = counts("2-7"), counts("a-5")
    for below, top in enumerate("789TJQKA", 5):  # four lower ranks, with no straight and no flush
        assert deuce_to_seven[f"{top}-low"] == (comb(below, 4) - 1) * (4**5 - 4)
    for below, top in enumerate("56789TJQK", 4):
        assert ace_to_five[f"{top}-low"] == comb(below, 4) * 4**5


@pytest.mark.parametrize(
    ("game", "hand", "label"),
    [
        ("2-7", "As5h4d3c2c", "A-low"),
        ("2-7", "6s5h4d3c2c", "straight"),
        ("a-5", "As5s4s3s2s", "5-low"),
        ("a-5", "AsAh4d3c2c", "one pair"),
        ("badugi", "As2h3d7cKc", "7-badugi"),
        ("badugi", "As2h9d9hKh", "three-card 9"),
        ("badugi", "AsAh5s9sKs", "two-card 5"),
        ("badugi", "As2s5s9sKs", "one-card A"),
        ("49", "TsTh3dKcKd", "23 points"),
        (df.game("zero", face_points=1), "JsQhKdKc2d", "6 points"),
        ("zero", "AsQhKdKcJd", "1 point"),
        ("21", "AsKhQdTcTd", "five-card 21"),
        ("21", "KsTsTh8d6c", "three-card 20"),
        (df.game("21", count_zero_cards=False), "AsKhQdTcTd", "three-card 21"),
        (BUST_SPLIT, "KsTsTh8d6c", "bust"),
        ("sviten", "7s7h4d4cKc", "two pair"),
    ],
)
def test_labels_of_hands(game, hand, label):
    assert df.categories(game)[df.draw_rank(hand, game)] == label


@pytest.mark.parametrize("game", RANKINGS, ids=repr)
def test_every_rank_has_a_label_and_each_label_one_run_of_ranks(game):
    labels = df.categories(game).tolist()
    assert len(labels) == df.draw_table(game).max() + 1
    assert labels[0] == ("bust" if game.over_21 == "bust" else "")
    assert all(labels[1:])
    assert len(list(groupby(labels))) == len(set(labels))


def test_a_house_ranking_is_labelled_by_rank():
    labels = df.categories(red_game())
    assert labels[df.draw_rank("2c3c4c5s6s", red_game())] == "rank 1"
    assert len(labels) == 1 + comb(7, 2)  # the ways to hold up to five hearts and diamonds


def test_changing_the_result_changes_no_later_one():
    df.categories("49")[1] = "oops"
    assert df.categories("49")[1] == "0 points"
