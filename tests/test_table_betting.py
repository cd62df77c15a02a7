"""The PokerKit table's set-up and betting."""

from decimal import Decimal

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state


def test_limit_bets_and_the_cap():
    state, sizes = create_state("high", [500] * 3, seed=1), []
    while state.status:
        if state.stand_patter_or_discarder_index is not None:
            state.stand_pat_or_discard()
        elif state.can_complete_bet_or_raise_to():
            sizes.append(state.complete_bet_or_raise_to().amount)
        else:
            state.check_or_call()
    assert sizes == [4, 6, 8, 2, 4, 6, 8, 4, 8, 12, 16, 4, 8, 12, 16]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stacks": [9] * 10}, "2 to 9"),
        ({"stacks": [9, 0]}, "a stack"),
        ({"betting": "spread"}, "pot-limit"),
        ({"blinds": ()}, "blinds or antes"),
    ],
)
def test_bad_tables(options, message):
    with pytest.raises(df.DramahaError, match=message):
        create_state("high", **options)


@pytest.mark.parametrize("name", ["stacks", "blinds", "bets"])
@pytest.mark.parametrize(
    "amounts", [{1: 50, 2: 100}, {5, 10}, frozenset({5, 10}), {5: 0, 9: 0}.keys()]
)
def test_amounts_without_an_order_are_refused(name, amounts):
    with pytest.raises(TypeError, match=name):
        create_state("high", **{name: amounts})


@pytest.mark.parametrize(
    "options", [{"blinds": (0.25, 0.5)}, {"stacks": [9.5, 9]}, {"antes": 0.1}, {"bets": (0.5, 1)}]
)
def test_fractions_of_a_chip_point_to_cents(options):
    with pytest.raises((TypeError, df.DramahaError), match="cents"):
        create_state("high", **options)


@pytest.mark.parametrize("amount", [6.0, np.float32(6), np.uint8(6), Decimal("6.00")])
def test_a_whole_amount_of_any_type_is_a_bet(amount):
    state = create_state("high", [300, 300], betting="no-limit", seed=1)
    assert type(state.complete_bet_or_raise_to(amount).amount) is int
    while state.status:
        state.check_or_call() if state.actor_indices else state.stand_pat_or_discard()
    assert state.settlement.pots[0].amount == 12


@pytest.mark.parametrize("amount", [6.5, Decimal("6.01"), float("nan"), float("inf")])
def test_any_other_amount_is_refused_at_the_bet(amount):
    state = create_state("high", [300, 300], betting="no-limit", seed=1)
    assert not state.can_complete_bet_or_raise_to(amount)
    with pytest.raises(df.DramahaError, match="whole number of chips"):
        state.complete_bet_or_raise_to(amount)
    assert state.bets == [2, 1]
