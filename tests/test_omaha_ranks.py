import functools
from itertools import combinations

import numpy as np
import pytest
from support import all_but, card_sets, cards

import dramaha_fast as df

# Small decks, in which the hard cases are the usual ones.
DECKS = {
    "whole": range(52),
    "two suits": [card for card in range(52) if card % 4 < 2],
    "straight flushes": cards("As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s 2s Ah 9h 5h 5d 6c"),
    "wheels": cards("Ah 2h 3h 4h 5h 6h Kh Qh Ac 2c 3d 4d 5s 6s"),
    "full houses and quads": [card for card in range(52) if card // 4 in (0, 5, 6, 12)],
    "paired flushes": cards("9c 9d 9h 9s Tc Td Th Jc Qc Kc Ac 8c 7c 2c 2d"),
}


@functools.cache
def judged(deck, board_size):
    deals = df.deal(400, 5 + board_size, dead=all_but(list(DECKS[deck])), seed=board_size)
    return deals, [df.reference.omaha_rank(deal[:5], deal[5:]) for deal in deals]


def by_brute_force(holes, boards):
    """The rule itself, over the high table that test_draw_ranks.py checks in full."""
    boards = np.broadcast_to(boards, (len(holes), np.shape(boards)[-1]))
    fives = (
        np.hstack([holes[:, two], boards[:, three]])
        for two in combinations(range(5), 2)
        for three in combinations(range(boards.shape[1]), 3)
    )
    return functools.reduce(np.maximum, (df.draw_rank(five, "high") for five in fives))


@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("deck", DECKS)
def test_deals_match_the_reference(deck, board_size, backend):
    deals, expected = judged(deck, board_size)
    assert df.omaha_rank(deals[:, :5], deals[:, 5:]).tolist() == expected
    assert [df.omaha_rank(deal[:5], deal[5:]) for deal in deals.tolist()] == expected


@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("deck", DECKS)
def test_many_more_deals_match_brute_force(deck, board_size, backend):
    deals = df.deal(50_000, 5 + board_size, dead=all_but(list(DECKS[deck])), seed=1)
    holes, boards = deals[:, :5], deals[:, 5:]
    assert np.array_equal(df.omaha_rank(holes, boards), by_brute_force(holes, boards))


@pytest.mark.parametrize(
    ("hole", "board", "text"),
    [
        ("As 2h 3d 7c 8c", "Ks Qs Js Ts 9d", "straight, jack high"),  # one spade is no flush
        ("As Ks Qs Js Ts", "9s 8s 2d 2h 3c", "pair of deuces"),  # nor are five, with two out
        ("9s 8s 7s Ad Kd", "6s 5s 2s Qd 2h", "flush, nine high"),  # three would make 5 to 9
        ("9s 2s Ad Kd Qh", "8s 7s 6s 5s Jh", "flush, nine high"),  # and so would one
        ("As Ks 3s 4s Qh", "5s 6s 7s Qs Qd", "straight flush, seven high"),
        ("Ah 2h Kh Qh 9c", "3h 4h 5h 9d 9s", "straight flush, five high"),
        ("Ac Kd 7h 4s 2c", "9c 9d 9h 9s Ad", "three of a kind, nines"),
        ("9c 9d 9h Ks 2c", "9s Kd 4h 5h Jc", "three of a kind, nines"),
        ("Ac Kd 7h 4s 4c", "9c 9d 9h Ks Ad", "full house, nines full of fours"),
    ],
)
def test_exactly_two_hole_cards_play(hole, board, text):
    omaha = df.describe(hole, board, "high").omaha
    assert omaha.text == text
    assert omaha.rank == df.omaha_rank(hole, board) == df.reference.omaha_rank(hole, board)


@pytest.mark.parametrize(
    "board",
    ["Kd 8c 3h", "5s 4s 3s", "Th Jh Qh Qd", "2c 3c 4c 5c Ac", "9d 9c 9h 9s 2d", "7d 8d 9d 9s 9h"],
)
def test_one_board_for_all_hands(board, backend, hands):
    live = card_sets(hands) & card_sets(cards(board)) == 0
    table, holes = df.omaha_table(board), hands[live]
    assert not table[~live].any()
    assert np.array_equal(table[live][::23], by_brute_force(holes[::23], cards(board)))
    assert np.array_equal(table[live], df.omaha_rank(holes, board))
    assert np.array_equal(table[live], df.omaha_rank(holes, np.tile(cards(board), (len(holes), 1))))
