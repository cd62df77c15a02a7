"""What a seat at the PokerKit table can see."""

import copy
import random

import pytest
from table_games import games
from table_support import BY_HAND, act, call_down, pokerkit, random_state

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state, from_pokerkit, view

BOARD = ["Ks", "8d", "2h", "Jc", "7s"]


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
def test_views_leak_nothing(number):
    game, rng = games()[number], random.Random(number)
    for _ in range(6):
        state = random_state(rng, game)
        while state.status:
            seat = rng.choice([seat for seat in state.player_indices if state.statuses[seat]])
            seen, disguised = view(state, seat), copy.copy(state)
            vars(disguised).update(hide(state, seat, rng))
            assert view(disguised, seat) == seen
            assert set(seen.dead).isdisjoint(from_pokerkit(state.cards_in_play))
            act(state, rng)


def check_answers(state, seat):
    seen = view(state, seat)
    rivals = [other for other in state.player_indices if other != seat and state.statuses[other]]
    for rival, other in zip(seen.against, rivals, strict=True):
        counts = [1 if isinstance(each, df.OpenCard) else each for each in rival.drew or ()]
        has_shown = len(list(state.get_up_cards(other))) == 5
        assert has_shown or counts == [len(draw.discards) for draw in state.draws[other]]
    spot = {"dead": seen.dead, "draws_left": seen.draws_left, "samples": 32, "seed": 1}
    result = df.equity([seen.hand, *seen.against], seen.board, seen.game, **spot)
    assert sum(result.equity) == pytest.approx(1)
    if seat == state.stand_patter_or_discarder_index:
        assert df.discard_options(seen.hand, seen.board, seen.game, seen.against, **spot)


@pytest.mark.parametrize("number", range(15))
def test_every_legal_draw_is_in_the_view_and_has_an_answer(number):
    game, rng = games()[number], random.Random(number)
    for seats in (2, 5, 8, 9):
        state = create_state(game, [50] * seats, seed=seats, automations=BY_HAND)
        while state.street_index < 3 or not state.actor_indices:
            if state.can_deal_board():  # always the same one, since each takes a while to prepare
                state.deal_board(BOARD[len(state.board_cards)])
            elif state.can_deal_hole():
                cards = [card for card in state.get_dealable_cards() if repr(card) not in BOARD]
                state.deal_hole(cards[0])
            elif state.actor_indices:
                state.check_or_call()
            else:
                if rng.random() < 0.1:
                    check_answers(state, rng.choice([state.turn_index, rng.randrange(seats)]))
                act(state, rng)
        check_answers(state, state.turn_index)


def test_a_pat_queen_nine_fears_an_opponent_who_drew_and_then_stood_pat():
    state = create_state(df.game("2-7", draws=3), [50, 50], seed=1, automations=BY_HAND)
    state.deal_hole("Qd 9h 5c 4d 3c", 0)
    state.deal_hole("??" * 5, 1)
    for cards, drawn in ((BOARD[:3], 1), (BOARD[3], 2), (BOARD[4], 0)):
        call_down(state)
        state.deal_board(cards)
        state.stand_pat_or_discard()
        state.stand_pat_or_discard("??" * drawn)
        for _ in range(drawn):
            state.deal_hole("??")
    seen = view(state, 0)
    assert seen.against == (df.Seat("", drew=(1, 2, 0)),)
    used, dropped = (
        df.equity([seen.hand, rival], seen.board, seen.game, draws_left=0, seed=1).draw[0]
        for rival in (*seen.against, "")
    )
    assert used < dropped - 0.25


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
