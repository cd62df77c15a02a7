"""Whole hands on PokerKit, and their showdowns."""

import dataclasses
import hashlib
import inspect
import pickle
import random

import pytest
from table_games import games
from table_support import BY_HAND, act, call_down, pokerkit, random_state

import dramaha_fast as df
from dramaha_fast.pokerkit import (
    DramahaState,
    OmahaHand,
    create_state,
    draw_hand_type,
    from_pokerkit,
)


def replayed(state):
    """Final holes and stakes, worked out from the log alone."""
    holes, stakes = [[] for _ in state.player_indices], [0] * state.player_count
    street_bets = stakes.copy()
    for operation in state.operations:
        seat = getattr(operation, "player_index", None)
        match type(operation).__name__:
            case "HoleDealing":
                holes[seat] += operation.cards
            case "StandingPatOrDiscarding":
                holes[seat] = [card for card in holes[seat] if card not in operation.cards]
            case "OpenCardDecision" if not operation.kept:
                holes[seat].remove(operation.card)
            case "Folding":
                holes[seat] = None
            case "AntePosting" | "BlindOrStraddlePosting" | "CheckingOrCalling":
                street_bets[seat] += operation.amount
            case "CompletionBettingOrRaisingTo":
                street_bets[seat] = operation.amount
            case "BetCollection":
                stakes = [a + b for a, b in zip(stakes, street_bets, strict=True)]
                street_bets = [0] * state.player_count
    return [hole and from_pokerkit(hole) for hole in holes], stakes


@pytest.mark.parametrize("number", range(15))
def test_random_hands(number):
    game, rng = games()[number], random.Random(number)
    for hand in range(30):
        state = random_state(rng, game)
        while state.status:
            act(state, rng, greedy=hand % 3 == 0)
            everywhere = [*state.cards_in_play, *state.cards_not_in_play]
            assert len(everywhere) == len(set(everywhere)) == 52
            assert sum(state.stacks) + state.total_pot_amount == sum(state.starting_stacks)
        holes, stakes = replayed(state)
        antes = [0] * len(stakes)
        if len(set(state.antes)) > 1:
            antes = list(map(state.get_effective_ante, state.player_indices))
        live = [stake - ante for stake, ante in zip(stakes, antes, strict=True)]
        board = from_pokerkit(state.get_board_cards(0))
        payouts = df.settle(holes, board, game, live, (), sum(antes), state.rake_chips).payouts
        assert state.payoffs == [won - paid for won, paid in zip(payouts, stakes, strict=True)]


def to_the_showdown(stacks, bet):
    by_hand = set(pokerkit.Automation) - {pokerkit.Automation.HOLE_CARDS_SHOWING_OR_MUCKING}
    state = create_state("high", stacks, betting="no-limit", seed=1, automations=by_hand)
    state.check_or_call()
    state.complete_bet_or_raise_to(bet)
    while state.showdown_index is None:
        if state.actor_indices:
            state.check_or_call()
        else:
            state.stand_pat_or_discard()
    return state


def test_mucking_by_hand_leaves_every_pot_a_claimant():
    assert not to_the_showdown([200, 200, 2], 200).can_show_or_muck_hole_cards(False)
    state = to_the_showdown([200, 200, 2], 100)
    state.show_or_muck_hole_cards(False)
    with pytest.raises(df.GameError, match="last hand in a pot"):
        state.show_or_muck_hole_cards(False)
    state.show_or_muck_hole_cards(from_pokerkit(state.hole_cards[1]))
    state.show_or_muck_hole_cards(False)
    assert state.stacks == [100, 302, 0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("starting_board_count", 2), ("rake", lambda pot, state: (1, pot - 1)), ("divmod", divmod)],
)
def test_options_that_the_payout_would_ignore_are_refused(name, value):
    state = create_state("high", [50, 50])
    amounts = {"raw_antes": 0, "raw_blinds_or_straddles": (1, 2), "raw_starting_stacks": 50}
    assert dataclasses.replace(state, **amounts).stacks == [48, 49]
    with pytest.raises(df.GameError, match=name):
        dataclasses.replace(state, **amounts, **{name: value})
    with pytest.raises(df.GameError, match=name):
        setattr(state, name, value)


def test_unknown_cards_wait_at_the_showdown_to_be_named():
    state = create_state("2-7", [50, 50], automations=BY_HAND)
    state.deal_hole("7c 5d 4h ?? ??")
    state.deal_hole("As Ah Kd Kc Qs")
    for cards in ("Ad Ac 9h", "9s", "Jd"):
        while not state.can_deal_board():
            state.check_or_call() if state.actor_indices else state.stand_pat_or_discard()
        state.deal_board(cards)
    call_down(state)
    assert state.showdown_index == 0
    for shown in ("7c 5d 4h 3s As", "7c 5d 6h 3s 2c", "7c 5d 4h 3s", "7c 5d 4h 3s ??"):
        assert not state.can_show_or_muck_hole_cards(shown)
    state.show_or_muck_hole_cards("7c 5d 4h 3s 2c")
    assert (state.status, state.payoffs) == (False, [0, 0])


def test_the_board_is_run_out_once():
    by_hand = set(pokerkit.Automation) - {pokerkit.Automation.RUNOUT_COUNT_SELECTION}
    state = create_state("high", [2, 2], seed=1, automations=by_hand)
    state.mode = pokerkit.Mode.CASH_GAME
    call_down(state)
    state.stand_pat_or_discard()
    state.stand_pat_or_discard()
    assert (state.can_select_runout_count(1), state.can_select_runout_count(2)) == (True, False)
    with pytest.raises(df.GameError, match="run out once"):
        state.select_runout_count(2)
    state.select_runout_count(1)
    state.select_runout_count()
    assert (state.status, sum(state.stacks)) == (False, 4)


def test_the_hand_types():
    high = draw_hand_type("high")
    assert (
        str(high.from_game("7c7d4h4sKc", "7h7sKd")) == "two pair, sevens and fours (7d 7c 4s 4h Kc)"
    )
    low = draw_hand_type("2-7")
    assert low("7c5d4h3s2c") > low("Ac5d4h3s2c") > low("6c5d4h3s2c") == low("6d5c4s3h2d")
    omaha = OmahaHand.from_game("AhThTsKh8d", "AsKdQcJh9s")
    assert (omaha, omaha.entry.label) == (OmahaHand("AcKcQdJdTd"), pokerkit.Label.STRAIGHT)
    assert pickle.loads(pickle.dumps(low("7c5d4h3s2c"))) == low("7c5d4h3s2c")
    assert OmahaHand.from_game_or_none("AhThTsKh8d", "As") is None


def test_the_private_parts_of_pokerkit_that_we_replace_are_unchanged():
    """If this fails, read PokerKit's new code against dramaha_fast/pokerkit/, then update it."""
    ours = {name for cls in DramahaState.__mro__[:3] for name in vars(cls)}
    private = sorted(n for n in ours & set(vars(pokerkit.State)) if n[0] == "_" and n[1] != "_")
    source = "".join(inspect.getsource(getattr(pokerkit.State, name)) for name in private)
    assert len(private) == 13
    assert hashlib.sha256(source.encode()).hexdigest()[:16] == "2a4d60c673288c92"
