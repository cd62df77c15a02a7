"""Copies and pickles of the PokerKit table, including those that release 0.1.0 wrote."""

import copy
import gzip
import json
import pickle
import random

import pytest
from support import HERE
from table_games import games
from table_support import act, call_down

from dramaha_fast.pokerkit import (
    DramahaState,
    DrawHand,
    OmahaHand,
    OpenCardDecision,
    View,
    create_state,
    draw_hand_type,
    from_pokerkit,
    to_pokerkit,
    view,
)

# How 0.1.0 itself finished each stored state, when played as `finish` plays it.
ENDS = json.loads((HERE / "pickles" / "pokerkit-v1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]
)
@pytest.mark.parametrize("number", [0, 9, 11, 13])
def test_copies_play_on_alike(duplicate, number):
    state = create_state(games()[number], [50] * 8, seed=number)
    call_down(state)
    twin, log = duplicate(state), state.operations.copy()
    for each in (twin, state):
        assert state.operations == log
        rng = random.Random(0)
        while each.status:
            act(each, rng)
    assert twin == state


@pytest.fixture
def stored():
    return pickle.loads(gzip.decompress((HERE / "pickles" / "pokerkit-v1.pickle.gz").read_bytes()))


def finish(state, thrown):
    while state.status:
        if state.open_card:
            state.refuse_open_card()
        elif (seat := state.stand_patter_or_discarder_index) is not None:
            state.stand_pat_or_discard(state.hole_cards[seat][:thrown])
        elif state.can_push_chips():
            state.push_chips()
        else:
            state.check_or_call()


@pytest.mark.parametrize("name", ENDS)
def test_a_stored_state_plays_on_to_the_same_end(stored, name):
    loaded, end = stored["states"][name], ENDS[name]
    for state in (copy.deepcopy(loaded), pickle.loads(pickle.dumps(loaded)), loaded):
        assert isinstance(state, DramahaState)
        finish(state, end["thrown"])
        assert str(from_pokerkit(state.get_board_cards(0))) == end["board"]
        assert state.stacks == end["stacks"]


def test_everything_else_that_was_stored_loads(stored):
    assert isinstance(stored["view"], View)
    assert stored["view"] == view(stored["states"]["open card"], 2)
    assert stored["decision"] == OpenCardDecision(0, to_pokerkit("Qc")[0], kept=False)
    assert stored["draw hand"] == DrawHand("7c7d4h4sKc")
    assert stored["low type"] is draw_hand_type("2-7")
    assert stored["low hand"].rank == 7462
    assert stored["omaha hand"] == stored["five cards"] == OmahaHand("AcKcQdJdTd")
    assert str(stored["omaha hand"]).startswith("straight")
    assert stored["functions"] == (create_state, draw_hand_type, from_pokerkit, to_pokerkit, view)
