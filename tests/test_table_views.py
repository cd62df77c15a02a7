"""What a seat at the PokerKit table can see."""

import copy
import random

import pytest
from table_support import act, call_down, games, pokerkit, random_state

import dramaha_fast as df
from dramaha_fast.pokerkit import (
    create_state,
    from_pokerkit,
    view,
)


def hide(state, seat, rng):
    """A copy in which every card that this seat has not seen is swapped for another."""
    seen = {*state.hole_cards[seat], *state.get_board_cards(0)}
    for op in state.operations:
        if isinstance(op, pokerkit.HoleDealing) and (op.player_index == seat or any(op.statuses)):
            seen.update(op.cards)
    hidden = [card for card in pokerkit.Deck.STANDARD if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    return copy.deepcopy(vars(state) | {"deck": None}, {id(old): new for old, new in swap.items()})


@pytest.mark.parametrize("number", [1, 6, 7, 8, 12, 13])
def test_views_leak_nothing_and_always_have_an_answer(number):
    game, rng = games()[number], random.Random(number)
    for _ in range(6):
        state = random_state(rng, game)
        while state.status:
            seat = rng.choice([seat for seat in state.player_indices if state.statuses[seat]])
            seen, disguised = view(state, seat), copy.copy(state)
            vars(disguised).update(hide(state, seat, rng))
            assert view(disguised, seat) == seen
            assert set(seen.dead).isdisjoint(from_pokerkit(state.cards_in_play))
            spot = {"dead": seen.dead, "draws_left": seen.draws_left, "samples": 32, "seed": 1}
            result = df.equity([seen.hand, *seen.against], seen.board, game, **spot)
            assert len(result.equity) == sum(state.statuses)
            if seat == state.stand_patter_or_discarder_index:
                assert df.discard_options(seen.hand, seen.board, game, seen.against, **spot)
            act(state, rng)


def test_a_view_tells_what_was_seen():
    state = create_state("sviten", [50] * 3, seed=3)
    call_down(state)
    assert view(state, 0).against == (df.Seat(""),) * 2
    thrown = state.hole_cards[0][:3]
    state.stand_pat_or_discard(thrown)
    state.stand_pat_or_discard(state.hole_cards[1][:1])
    assert (view(state, 2).draws_left, view(state, 2).against[0]) == (1, df.Seat("", drew=3))
    state.stand_pat_or_discard(state.hole_cards[2][:3])
    shown = from_pokerkit(state.open_card)
    state.keep_open_card()
    seen = view(state, 0)
    assert (seen.dead, seen.draws_left, len(seen.board)) == (from_pokerkit(thrown), 0, 4)
    assert seen.against == (df.Seat("", drew=df.OpenCard(shown)), df.Seat("", drew=3))


def test_a_view_of_a_hand_that_has_thrown_all_five():
    state = create_state("high", [50, 50], seed=1)
    call_down(state)
    hand = from_pokerkit(state.hole_cards[0])
    state.stand_pat_or_discard(hand)
    seen = view(state, 0)
    result = df.equity([seen.hand, *seen.against], seen.board, "high", seen.dead, seed=1)
    assert result == df.equity([df.Seat(hand, discard=hand), ""], seen.board, "high", seed=1)


@pytest.mark.parametrize("thrown_later", [False, True])
def test_a_view_remembers_an_earlier_open_card(thrown_later):
    state = create_state(df.game("2-7", draws=3, open_card=True), [50, 50], seed=1)
    call_down(state)
    state.stand_pat_or_discard(state.hole_cards[0][:1])
    state.stand_pat_or_discard()
    (card,) = from_pokerkit(state.keep_open_card().card)
    call_down(state)
    state.stand_pat_or_discard(state.hole_cards[0][3:] * thrown_later)
    state.stand_pat_or_discard()
    seen = view(state, 1)
    if thrown_later:
        assert seen.dead == (card,)
    else:
        assert seen.against[0].drew == (df.OpenCard(card), 0)
