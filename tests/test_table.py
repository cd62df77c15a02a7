"""Whole hands on PokerKit."""

import copy
import hashlib
import inspect
import pickle
import random

import pytest
from support import BUST_OMAHA, BUST_SPLIT, NAMES, red_game

import dramaha_fast as df

pokerkit = pytest.importorskip("pokerkit")
from dramaha_fast.pokerkit import (  # noqa: E402 (only once PokerKit is known to be there)
    DramahaState,
    OmahaHand,
    create_state,
    draw_hand_type,
    from_pokerkit,
    view,
)

BY_HAND = set(pokerkit.Automation) - {
    pokerkit.Automation.HOLE_DEALING,
    pokerkit.Automation.BOARD_DEALING,
}


def games():
    return [
        *map(df.game, NAMES),
        BUST_OMAHA,
        BUST_SPLIT,
        red_game(),
        df.game("49", odd_chip="omaha", turn_first=True),
        df.game("zero", draws=3, open_card=True, max_draw=5),
        df.game("high", max_draw=0),
    ]


def random_state(rng, game):
    stacks = [rng.choice([1, 3, 7, 20, 45, 200]) for _ in range(rng.choice([2, 3, 6, 7, 8, 9]))]
    betting = rng.choice(["limit", "pot-limit", "no-limit"])
    return create_state(game, stacks, (1, 2), betting, rng.choice([0, 1]), rng.getrandbits(60))


def act(state, rng, greedy=False):
    if state.open_card:
        rng.choice([state.keep_open_card, state.refuse_open_card])()
    elif (seat := state.stand_patter_or_discarder_index) is not None:
        cap = state.game.max_draw
        count = cap if greedy else min(cap, rng.choice([0, 1, 1, 2, 3, 5]))
        state.stand_pat_or_discard(rng.sample(state.hole_cards[seat], count))
    elif rng.random() < 0.1 and state.can_fold():
        state.fold()
    elif rng.random() < 0.2 and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        state.complete_bet_or_raise_to(rng.randint(least, most))
    else:
        state.check_or_call()


def call_down(state):
    while state.actor_index is not None:
        state.check_or_call()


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
    for hand in range(140):
        state = random_state(rng, game)
        while state.status:
            act(state, rng, greedy=hand % 3 == 0)
            everywhere = [*state.cards_in_play, *state.cards_not_in_play]
            assert len(everywhere) == len(set(everywhere)) == 52
            assert sum(state.stacks) + state.total_pot_amount == sum(state.starting_stacks)
        holes, stakes = replayed(state)
        payouts = df.settle(holes, from_pokerkit(state.get_board_cards(0)), game, stakes).payouts
        assert state.payoffs == [won - paid for won, paid in zip(payouts, stakes, strict=True)]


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


def test_the_private_parts_of_pokerkit_that_we_replace_are_unchanged():
    """If this fails, read PokerKit's new code against dramaha_fast/pokerkit/, then update it."""
    ours = {name for cls in DramahaState.__mro__[:2] for name in vars(cls)}
    private = sorted(n for n in ours & set(vars(pokerkit.State)) if n[0] == "_" and n[1] != "_")
    source = "".join(inspect.getsource(getattr(pokerkit.State, name)) for name in private)
    assert len(private) == 9
    assert hashlib.sha256(source.encode()).hexdigest()[:16] == "02042b66474ea9cb"
