"""The sampler against the reference, which plays each draw card by card."""

import functools
from random import Random

import numpy as np
import pytest
from support import all_but, cards, red_game, shares_at

import dramaha_fast as df
from dramaha_fast.reference import Table

FLOP = "Kd 8c 3h"


def simulate(holes, board, game, play, trials=4000):
    """Each seat's mean shares and their errors."""
    holes = [df.Cards(cards(hole)) for hole in holes]  # which each table reads far faster
    random, tables = Random(1), []
    for _ in range(trials):
        tables.append(Table(holes, board, game, random))
        play(tables[-1])
    shares = shares_at(tables)
    return shares.mean(axis=0), shares.std(axis=0) / trials**0.5


def assert_close(result, simulated):
    mean, error = simulated
    assert (abs(np.c_[result.draw, result.omaha] - mean) <= 4.5 * error + 0.003).all()


@pytest.mark.parametrize(("seats", "thrown"), [(7, 3), (7, 5), (8, 5), (9, 4)])
def test_the_reshuffle(seats, thrown):
    """Early seats throw the red cards that the game is won with, so who can get them matters."""
    deck = sorted(all_but(FLOP), key=lambda card: card % 4 not in (1, 2))
    holes = [deck[5 * seat : 5 * seat + 5] for seat in range(seats)]
    discards = [hole[:thrown] for hole in holes]
    result = df.equity(list(map(df.Seat, holes, discards)), FLOP, red_game(), seed=1)
    assert_close(result, simulate(holes, FLOP, red_game(), lambda table: table.draw(discards)))


def test_the_reference_follows_the_reshuffle_rule():
    for seed in range(50):
        table = Table([""] * 7, FLOP, "high", Random(seed))
        stub, discards = set(table.stub), [hand[:3] for hand in table.hands]
        table.draw(discards)
        for seat, hand in enumerate(table.hands):
            served = {card for thrown in discards[:seat] for card in thrown}
            assert set(hand[2:]) <= (stub if seat < 4 else served)


def test_own_discards_come_last():
    holes = df.deal(1, 45, FLOP, seed=1).reshape(9, 5).tolist()
    seats = [df.Seat(holes[0], discard=holes[0]), *holes[1:]]
    game, discards = df.game("49", max_draw=5), [holes[0], *[[]] * 8]
    result = df.equity(seats, FLOP, game, seed=1)
    assert_close(result, simulate(holes, FLOP, game, lambda table: table.draw(discards)))


def keeps_by_strength(seat, kept, discard, card):
    return is_worth_keeping(tuple(kept), discard, card)


@functools.cache
def is_worth_keeping(kept, discard, card):
    others = [other for other in all_but(FLOP, [*kept, discard]) if other != card]
    made = df.strength([[*kept, new] for new in (card, *others)], FLOP, "sviten")
    worth = made.draw + made.omaha
    return worth[0] >= worth[1:].mean()


@pytest.mark.parametrize("seats", [2, 9])
def test_the_open_card(seats):
    holes = [cards("As Ks Qs Js 2d"), cards("7c 7d 4h 4s 9c")]
    holes += (
        df.deal(1, 35, holes[0] + holes[1] + cards(FLOP), 1).reshape(7, 5).tolist()[: seats - 2]
    )
    discards, keeps = [hole[4:] for hole in holes], keeps_by_strength
    result = df.equity(list(map(df.Seat, holes, discards)), FLOP, "sviten", seed=1)
    assert_close(result, simulate(holes, FLOP, "sviten", lambda t: t.draw(discards, keeps), 2000))
    if seats == 2:
        assert (
            result.draw[0]
            > df.equity(list(map(df.Seat, holes, discards)), FLOP, "high").draw[0] + 0.05
        )


@pytest.mark.parametrize("seats", [2, 6])
def test_three_draws(seats):
    game = df.game("2-7", draws=3)
    masks = df.draw_policy(game).discards
    policy = df.Policy.from_masks(masks, game)

    def play(table):
        for draw in range(3):
            thrown = masks[draw, df.hand_index(np.array(table.hands))]
            table.draw(
                [
                    [card for i, card in enumerate(sorted(hand)) if mask >> i & 1]
                    for hand, mask in zip(table.hands, thrown, strict=True)
                ]
            )

    holes = ["Ks Kh 7d 3c 2c", *[""] * (seats - 1)]
    result = df.equity([df.Seat(hole, policy) for hole in holes], FLOP, game, draws_left=3, seed=1)
    assert_close(result, simulate(holes, FLOP, game, play))
