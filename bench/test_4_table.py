"""Whole hands to a showdown, against the same game on PokerKit's own evaluators."""

import pokerkit
import pytest

from dramaha_fast.pokerkit import create_state, from_phh, to_phh

HANDS = 20


class OwnDrawHand(pokerkit.StandardHighHand):
    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return super().from_game(hole_cards)


def on_pokerkit_alone(seats):
    ours = create_state("high", [200] * seats, automations=())
    halves = (OwnDrawHand, pokerkit.OmahaHoldemHand)
    rules = tuple(pokerkit.Automation), ours.deck, halves, ours.streets, ours.betting_structure
    return lambda: pokerkit.State(*rules, True, 0, (1, 2), 0, 200, seats)


def play(new_state):
    states = [new_state() for _ in range(HANDS)]
    for state in states:
        while state.status:
            if (seat := state.stand_patter_or_discarder_index) is not None:
                state.stand_pat_or_discard(state.hole_cards[seat][:2])
            else:
                state.check_or_call()
    return states


@pytest.mark.parametrize("seats", [2, 6])
def test_peer(measure, seats):
    new_state = on_pokerkit_alone(seats)
    measure(f"PokerKit, {seats} seats", lambda: play(new_state), 1, rounds=3)


@pytest.mark.parametrize("seats", [2, 6])
def test_hands(measure, seats):
    def job():
        play(lambda: create_state("high", [200] * seats))

    measure(f"{HANDS} hands, {seats} seats", job, 1, {f"PokerKit, {seats} seats": 5})


@pytest.mark.parametrize("seats", [2, 6])
def test_from_phh(measure, seats):
    seeds = iter(range(HANDS))
    texts = list(map(to_phh, play(lambda: create_state("high", [200] * seats, seed=next(seeds)))))
    measure(
        f"from_phh, {HANDS} hands, {seats} seats",
        lambda: list(map(from_phh, texts)),
        1,
        {f"{HANDS} hands, {seats} seats": None},
    )
