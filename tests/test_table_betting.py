"""The PokerKit table's set-up and betting."""

import copy
import pickle
from decimal import Decimal

import numpy as np
import pytest
from betting_cases import BETTING_CASES, FOLDED_CASES
from table_support import pokerkit

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state


def played(structure, options, actions):
    state = create_state("high", betting=structure, seed=1, **options)
    for action in actions:
        if action.isdigit():
            state.complete_bet_or_raise_to(int(action))
        else:
            state.fold() if action == "f" else state.check_or_call()
        while state.can_stand_pat_or_discard():
            state.stand_pat_or_discard()
    return state


@pytest.mark.parametrize("name", BETTING_CASES)
def test_worked_examples(name):
    *hand, (seat, to_call, raises) = BETTING_CASES[name]
    state = played(*hand)
    for each in (state, pickle.loads(pickle.dumps(state)), copy.deepcopy(state)):
        least = each.min_completion_betting_or_raising_to_amount
        most = each.max_completion_betting_or_raising_to_amount
        assert (each.actor_index, each.checking_or_calling_amount) == (seat, to_call)
        assert (least, most) == (raises or (None, None))
        assert each.can_complete_bet_or_raise_to() == bool(raises)


@pytest.mark.parametrize("name", FOLDED_CASES)
def test_hands_that_end_in_folds(name):
    structure, options, actions, expected = FOLDED_CASES[name]
    assert played(structure, options | {"blinds": (5, 10)}, actions.split()).payoffs == expected


def test_forced_bets_can_be_posted_by_hand():
    state = create_state("high", [99, 12, 99], (5, 10), antes=(0, 10), automations=())
    assert state.post_ante() == pokerkit.AntePosting(1, 2)
    state.collect_bets()
    assert [state.post_blind_or_straddle().amount for _ in range(2)] == [5, 10]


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
@pytest.mark.parametrize("amounts", [{1: 50, 2: 100}, {5, 10}, frozenset({5, 10})])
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
