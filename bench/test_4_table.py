"""Whole hands to a showdown, against the same game on PokerKit's own evaluators."""

import pokerkit
import pytest

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state, from_phh, read_phh, to_phh, write_phh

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


def recorded_match():
    return df.match([df.bots.caller] * 2, "high", df.Betting(), 1000, seed=1, record=True)


def test_record(measure):
    measure("match, 1,000 hands to a showdown, recorded", recorded_match, 1)


def test_write_phh(measure, tmp_path):
    result = recorded_match()
    measure("write_phh, that match", lambda: write_phh(result, tmp_path / "a.phhs"), 1)


def test_read_phh(measure, tmp_path):
    write_phh(recorded_match(), path := tmp_path / "a.phhs")
    measure("read_phh, that match", lambda: sum(1 for _ in read_phh(path)), 1, rounds=2)
