"""The PokerKit table's dealing and drawing."""

import random

import pytest
from play_support import CALL, REFUSE
from table_support import BY_HAND, act, call_down, pokerkit

import dramaha_fast as df
from dramaha_fast.pokerkit import OpenCardDecision, create_state, from_pokerkit, view


def events(state):
    letters = {"HoleDealing": "h", "BoardDealing": "B", "StandingPatOrDiscarding": "d"}
    letters |= {"CheckingOrCalling": "c", "OpenCardDecision": "o"}
    return "".join(letters.get(type(operation).__name__, "") for operation in state.operations)[10:]


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("high", "cc Bcc ddhhBcc Bcc"),
        (df.game("high", turn_first=True), "cc Bcc ddBhhcc Bcc"),
        ("triple-draw", "cc Bddhhcc Bddhhcc Bddhhcc"),
        ("sviten", "cc Bcc ddhohhohBcc Bcc"),
    ],
)
def test_the_order_of_events(game, order):
    state = create_state(game, [50, 50], seed=1)
    while state.status:
        if state.open_card:
            state.refuse_open_card()
        elif (seat := state.stand_patter_or_discarder_index) is not None:
            state.stand_pat_or_discard(state.hole_cards[seat][:1])
        else:
            state.check_or_call()
    assert events(state) == order.replace(" ", "")


def test_all_in_players_draw_before_they_show():
    state = create_state("badugi", [2, 2], seed=1)
    call_down(state)
    assert (state.stand_patter_or_discarder_index, len(state.board_cards)) == (0, 3)
    assert not any(state.hole_card_statuses[1])
    hand = state.hole_cards[0].copy()
    for illegal in (hand[:4], hand[:1] * 2, state.hole_cards[1][:1]):
        assert not state.can_stand_pat_or_discard(illegal)
        with pytest.raises(ValueError, match=r"at most 3|twice|hole cards"):
            state.stand_pat_or_discard(illegal)
    assert state.hole_cards[0] == hand


@pytest.mark.parametrize(("seats", "thrown"), [(7, 3), (7, 5), (9, 5)])
def test_the_reshuffle(seats, thrown):
    for seed in range(20):
        state = create_state("high", [50] * seats, seed=seed)
        call_down(state)
        fresh, discards = set(state.deck_cards), [hole[:thrown] for hole in state.hole_cards]
        for cards in discards:
            state.stand_pat_or_discard(cards)
        call_down(state)
        dealt = [op for op in state.operations if isinstance(op, pokerkit.HoleDealing)][5 * seats :]
        assert [op.player_index for op in dealt] == sorted(list(range(seats)) * thrown)
        assert {
            *(op.cards[0] for op in dealt[: len(fresh) - 2]),
            *list(state.get_board_cards(0))[3:],
        } == fresh
        for op in dealt:
            waiting = discards[op.player_index : seats if seats == 7 else op.player_index + 1]
            assert not any(op.cards[0] in cards for cards in waiting)


def test_replaying_a_real_deal():
    state = create_state("sviten", [15, 15, 15], betting="no-limit", automations=BY_HAND)
    for seat, hole in enumerate(["Qs Jh 8d 4c 2h", "Qh Jd 8c 4s 3h", "Ah As 7c 5d 10d"]):
        state.deal_hole(hole, seat)
    state.complete_bet_or_raise_to(15)
    call_down(state)
    with pytest.raises(df.CardError, match="Qs cannot be dealt"):
        state.deal_board("Ac Kd Qs")
    state.deal_board("Ac Kd 9h")
    for discard in ("2h", "", ""):
        state.stand_pat_or_discard(discard)
    assert not state.can_deal_board()
    assert not state.can_deal_hole("2h")
    state.deal_hole("Th")
    assert (repr(state.open_card), state.turn_index, state.can_deal_hole()) == ("Th", 0, False)
    state.refuse_open_card()
    assert str(view(state, 1).dead) == "Th"
    state.deal_hole("3s")
    assert (state.open_card, any(state.hole_card_statuses[0])) == (None, False)
    state.deal_board("6s")
    state.deal_board("2c")
    assert state.stacks == [0, 0, 45]


def test_a_seed_replays_and_leaves_global_randomness_alone():
    before, logs = random.getstate(), []
    for seed in (5, 5, 6):
        state, rng = create_state("triple-draw", [50] * 8, seed=seed), random.Random(0)
        while state.status:
            act(state, rng, greedy=True)
        logs.append(state.operations)
    assert logs[0] == logs[1] != logs[2]
    assert random.getstate() == before


@pytest.mark.parametrize("seed", range(10))
def test_folded_hands_are_in_the_first_reshuffle(seed):
    """The stub has two cards to give, so the first seat's other three are from folded hands."""
    state = create_state("high", [50] * 9, seed=seed)
    folded = {*state.hole_cards[2], *state.hole_cards[3]}
    state.fold()
    state.fold()
    call_down(state)
    stub = set(state.deck_cards)
    for _ in range(7):
        state.stand_pat_or_discard(state.hole_cards[state.turn_index].copy())
    assert [card in stub for card in state.hole_cards[0]] == [True, True, False, False, False]
    assert folded.issuperset(state.hole_cards[0][2:] + state.hole_cards[1])


@pytest.mark.parametrize("seed", range(10))
def test_a_refused_open_card_stays_out_while_there_is_any_discard(seed):
    state = create_state("sviten", [50] * 9, seed=seed)
    call_down(state)
    discards = [state.hole_cards[0][:1], state.hole_cards[1][:2], *[[]] * 7]
    for cards in discards:
        state.stand_pat_or_discard(cards)
    refused = state.refuse_open_card().card
    assert state.hole_cards[1][3] == discards[0][0]
    assert state.hole_cards[1][4] in discards[1]
    assert state.burn_cards == [refused]


def test_a_refused_open_card_comes_back_when_there_is_nothing_else():
    state = create_state("sviten", [50] * 9, seed=1)
    call_down(state)
    for seat in range(9):
        state.stand_pat_or_discard(state.hole_cards[seat][: 1 if seat < 3 else 0])
    refused = [state.refuse_open_card().card for _ in range(3)]
    assert state.hole_cards[2][-1] in refused


def repeat(state, operation):
    match operation:
        case pokerkit.HoleDealing(player_index=seat, cards=cards):
            state.deal_hole(cards, seat)
        case pokerkit.BoardDealing(cards=cards):
            state.deal_board(cards)
        case pokerkit.StandingPatOrDiscarding(cards=cards):
            state.stand_pat_or_discard(cards)
        case OpenCardDecision(kept=kept):
            state.keep_open_card() if kept else state.refuse_open_card()
        case pokerkit.CheckingOrCalling():
            state.check_or_call()
        case pokerkit.Folding():
            state.fold()
        case pokerkit.CompletionBettingOrRaisingTo(amount=amount):
            state.complete_bet_or_raise_to(amount)


@pytest.mark.parametrize("game", ["high", "sviten", "triple-draw"])
def test_a_full_table_is_replayed_by_dealing_its_own_cards(game):
    """Another seed keeps back other cards for the board."""
    for seed in range(10, 25):
        state, rng = create_state(game, [50] * 9, seed=seed), random.Random(seed)
        while state.status:
            state.check_or_call() if state.actor_indices else act(state, rng)
        again = create_state(game, [50] * 9, seed=seed + 100, automations=BY_HAND)
        for operation in state.operations:
            repeat(again, operation)
        assert again.operations == state.operations


@pytest.mark.parametrize("draws", [1, 3])
def test_each_card_comes_from_a_pile_that_the_reference_allows(draws):
    """Nine seats and many refused open cards take the reshuffle to its last pile."""
    game = df.game("sviten", draws=draws)
    for seed in range(20):
        state, rng = create_state(game, [2] * 9, seed=seed), random.Random(seed)
        hand = df.reference.Hand(game, state.betting)
        for hole in state.hole_cards:
            hand.deal(from_pokerkit(hole))
        while state.status:
            done = len(state.operations)
            if state.open_card:
                state.refuse_open_card()
                hand.step(REFUSE)
            elif state.actor_indices:
                state.check_or_call()
                hand.step(CALL)
            else:
                count = rng.choice([1, 1, 1, 3, 5])
                state.stand_pat_or_discard(sorted(hand.holes[hand.player])[:count])
                hand.step(2**count - 1)
            dealt = {}  # by seat, with None for the board
            for operation in state.operations[done:]:
                if isinstance(operation, pokerkit.HoleDealing | pokerkit.BoardDealing):
                    seat = getattr(operation, "player_index", None)
                    dealt.setdefault(seat, set()).update(from_pokerkit(operation.cards))
            while allowed := hand.dealable():
                hand.deal(min(dealt[hand.player].intersection(allowed)))
        assert state.payoffs == hand.rewards()


def test_a_bare_number_is_never_taken_for_a_card():
    state = create_state("high", [9, 9], blinds=(), antes=9, automations=BY_HAND)
    state.deal_hole("2s 5h 4d 7c Kh")
    assert len(state.deal_hole(5).cards) == 5
    state.deal_board()
    with pytest.raises(df.CardError, match="a count, a mask or a card"):
        state.stand_pat_or_discard(3)
    assert repr(state.stand_pat_or_discard([3]).cards) == "(2s,)"
