"""The PokerKit table gives a bot the same row as `Tables`."""

import random

import numpy as np
import pytest
from play_support import CALL, FOLD, KEEP, RAISE, REFUSE, TRIPLE_OPEN, arrays_of, assert_same, loose
from pokerkit import Automation

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state, seen, to_pokerkit

BY_HAND = [each for each in Automation if each.name not in ("HOLE_DEALING", "BOARD_DEALING")]
SIZES = (0.5, 1)


def move(state, row, action, amount):
    if action < KEEP:
        state.stand_pat_or_discard(
            [c for i, c in enumerate(row.hand[0].tolist()) if action >> i & 1]
        )
    elif action == RAISE:
        state.complete_bet_or_raise_to(amount)
    else:
        {
            KEEP: state.keep_open_card,
            REFUSE: state.refuse_open_card,
            FOLD: state.fold,
            CALL: state.check_or_call,
        }[action]()


def play_randomly(state, chance):
    """Each decision's row and move."""
    played = []
    while state.status:
        row = seen(state, SIZES, chance.getrandbits(32))
        action = min(int(loose(row)[0]), RAISE)
        played.append((row, action, chance.randint(row.least_raise_to[0], row.most_raise_to[0])))
        move(state, *played[-1])
    return played


@pytest.mark.parametrize(
    ("game", "seats", "structure"),
    [
        ("2-7", 2, "limit"),
        ("sviten", 4, "pot-limit"),
        (df.game("sviten", turn_first=True), 3, "no-limit"),
        (TRIPLE_OPEN, 2, "pot-limit"),
    ],
    ids=str,
)
def test_the_same_row_as_tables(game, seats, structure):
    chance, stacks = random.Random(1), [301, 45, 120, 9][:seats]
    for seed in range(8):
        state = create_state(game, stacks, betting=structure, antes=(0, seed % 2), seed=seed)
        holes, played = [list(hole) for hole in state.hole_cards], play_randomly(state, chance)
        dealt = [each for each in state.operations if type(each).__name__ == "HoleDealing"]
        stub = [card for each in dealt for card in each.cards][5 * seats :]
        betting = df.Betting(structure, stacks, antes=(0, seed % 2), sizes=SIZES)
        table = df.Tables.from_cards(holes, list(state.get_board_cards(0)), game, betting, stub)
        for row, action, amount in played:
            assert_same(arrays_of(row), arrays_of(table.seen()) | {"random": row.random})
            table.step(action, amount)
        assert table.payoffs[0].tolist() == state.payoffs


def test_full_tables_that_reshuffle():
    shuffles = 0
    for seed in range(3):
        state = create_state(TRIPLE_OPEN, [200] * 9, seed=seed)
        while state.status:
            row = seen(state, seed=seed)
            assert set(to_pokerkit(row.hand[0])) == set(state.hole_cards[state.turn_index])
            move(state, row, int(loose(row)[0]), None)
        shuffles += state.shuffle_count - 1
    assert shuffles


def test_only_the_seats_own_cards_are_needed():
    state = create_state("2-7", [200, 200], automations=BY_HAND)
    with pytest.raises(df.DramahaError, match="dealer's work"):
        seen(state)
    state.deal_hole("??????????", 0)
    state.deal_hole("7c5d4h3sKc", 1)
    assert df.format_cards(seen(state).hand[0]) == "3s 4h 5d 7c Kc"
    state.check_or_call()
    with pytest.raises(df.DramahaError, match="seat 0 has unknown cards"):
        seen(state)
    state.complete_bet_or_raise_to(4)
    state.fold()
    with pytest.raises(df.DramahaError, match="it is over"):
        seen(state)


def test_posts_and_a_free_fold():
    state = create_state("2-7", [200] * 4, posts=(0, 0, 2), seed=1)
    state.fold()
    row = seen(state)
    assert (row.seat[0], row.pot[0], row.betting.posts[2]) == (3, 5, 2)
    assert row.folded.tolist() == [[False, False, True, False]]


def test_a_seed_gives_each_decision_its_own_number():
    state = create_state("2-7", [200, 200], seed=1)
    first, again = seen(state, seed=5).random, seen(state, seed=5).random
    state.check_or_call()
    assert np.array_equal(first, again)
    assert not np.array_equal(first, seen(state, seed=5).random)


def test_bad_arguments():
    with pytest.raises(TypeError, match="create_state"):
        seen("state")
    with pytest.raises(df.DramahaError, match="parts of the pot"):
        seen(create_state("2-7", [200, 200], betting="no-limit"), sizes=(50,))
