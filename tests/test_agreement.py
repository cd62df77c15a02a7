"""`Tables` against the reference, and the PokerKit table against `Tables`, move for move."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from play_support import CALL, FOLD, KEEP, NO_CARD, RAISE
from table_games import games

import dramaha_fast as df
from dramaha_fast import reference

BLINDS = [(5, 10), (5, 10), (1, 2), (2, 2), (0, 3), (4,), (5, 2), ()]
STRADDLES = [(1, 2, 4), (2, 5, 0, 10), (1, 2, 4, 8), (3, 6, 6), (5, 10, 3), (0, 0, 4)]


def random_betting(rng):
    """Stacks near the size of the bets, so that most hands have short blinds or all-ins."""
    seats = rng.choice([2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9])
    depth = rng.choice([15, 40, 40, 100, 1000])
    blinds = rng.choice(BLINDS + STRADDLES)[:seats]
    antes = rng.choice([0, 0, 0, 1, 4, (0, 7), (0, 0, 3)[-seats:], (2, 3)])
    bomb_pot = rng.random() < 0.1
    if bomb_pot or not any(blinds[:2]):
        antes = antes or 2
    big_blind = 0 if bomb_pot or rng.random() < 0.6 else max(blinds[:2], default=0)
    by_seat = reference.betting.by_seat(blinds, seats)
    posts = [0 if blind else rng.choice([0, big_blind, big_blind // 2]) for blind in by_seat]
    return df.Betting(
        rng.choice(["limit", "pot-limit", "no-limit"]),
        [rng.randint(1, depth) for _ in range(seats)],
        blinds,
        antes,
        bets=rng.choice([None, None, None, (3, 7)]),
        raise_cap=rng.choice([None, None, 1, 2, 6]),
        sizes=rng.choice([(1.0,), (0.5, 1.0), (0.1, 1 / 3, 0.7, 2.0)]),
        bomb_pot=bomb_pot,
        dead_antes=rng.choice([None, None, True]),
        posts=posts,
        rake=rng.choice([0, 0, 0.05, 0.29, 0.9]),
        rake_cap=rng.choice([None, None, 0, 3, 20]),
    )


def choose(rng, legal, amounts, fold_rate):
    """An action, and the total if it raises by an amount."""
    if legal[0] < FOLD:
        return rng.choice([1 if 1 in legal else legal[0], legal[-1], rng.choice(legal)]), None
    if amounts and rng.random() < 0.35:
        action = rng.choice(legal[legal.index(RAISE) :])
        return action, rng.choice([amounts[0], rng.choice(amounts)])
    return FOLD if FOLD in legal and rng.random() < fold_rate else CALL, None


def deal_alike(hand, holes, board):
    """Gives the reference the cards that C dealt. It takes only those that its rules allow."""
    while cards := hand.dealable():
        if hand.phase == "board":
            hand.deal(df.Cards([board[len(hand.board)]]))
            continue
        new = [card for card in holes[hand.player] if card in cards]
        assert new, f"seat {hand.player} was dealt {holes[hand.player]}, but may have {cards}"
        hand.deal(df.Cards(new[:1]))


def play_against_the_reference(game, betting, count, rng, own_stacks=False):
    stacks = None
    if own_stacks:
        stacks = [[rng.randint(1, 2 * stack) for stack in betting.stacks] for _ in range(count)]
    tables = df.Tables(count, game, betting, rng.getrandbits(60), False, stacks)
    hands = [
        reference.Hand(game, replace(betting, stacks=own))
        for own in stacks or [betting.stacks] * count
    ]
    playing, fold_rate = list(range(count)), rng.choice([0, 0.2, 0.5])
    while playing:
        seen = tables.seen()
        dealer = tables.holes, tables.board, tables.done, tables.rewards, tables.committed
        holes, boards, done, rewards, committed = (array.tolist() for array in dealer)
        choices = np.c_[tables.player, seen.to_call, seen.least_raise_to, seen.most_raise_to]
        choices, legal, folded = choices.tolist(), tables.legal.tolist(), tables.folded.tolist()
        actions, amounts, by_amount = [CALL] * count, [0] * count, rng.random() < 0.5
        for row in playing.copy():
            hand = hands[row]
            deal_alike(hand, holes[row], boards[row])
            assert boards[row] == hand.board + [NO_CARD] * (5 - len(hand.board))
            assert (done[row], folded[row]) == (hand.phase == "over", hand.chips.folded)
            if done[row]:
                assert rewards[row] == hand.rewards()
                playing.remove(row)
                continue
            allowed, totals = hand.legal_actions(), hand.legal_amounts()
            assert [action for action, on in enumerate(legal[row]) if on] == allowed
            to_call = hand.chips.to_call(hand.player) if hand.phase == "betting" else 0
            raises = [totals[0], totals[-1]] if totals else [0, 0]
            assert choices[row] == [hand.player, to_call, *raises]
            assert committed[row] == [
                a - b for a, b in zip(hand.betting.stacks, hand.chips.stacks, strict=True)
            ]
            assert seen.stacks[row].tolist() == hand.chips.stacks
            actions[row], amounts[row] = action, total = choose(rng, allowed, totals, fold_rate)
            hand.step(action, total if by_amount and action == RAISE else None)
        if playing:
            tables.step(actions, [total or 0 for total in amounts] if by_amount else None)
    return hands


@pytest.fixture
def ranked_in_c(monkeypatch):
    """The reference takes a millisecond to rank a hand, and the ranks have tests of their own."""

    def draw_value(hole, game):
        rank = df.draw_rank(hole, game)
        return (rank,) if rank else ()

    monkeypatch.setattr(reference.pots, "draw_value", draw_value)
    monkeypatch.setattr(reference.pots, "omaha_value", df.omaha_rank)


@pytest.mark.usefixtures("ranked_in_c")
@pytest.mark.parametrize("number", range(15))
def test_tables_agree_with_the_reference(number):
    game, rng, pots = games()[number], Random(number), Counter()
    for batch in range(70):
        hands = play_against_the_reference(game, random_betting(rng), 10, rng, batch % 2)
        pots.update(len(hand.settlement.pots) for hand in hands)
    assert min(pots[1], pots[2], pots[3]) > 25


@pytest.mark.parametrize("number", [0, 7, 8, 12, 13])
def test_full_tables_reshuffle_as_the_reference_does(number):
    """Here the reference ranks the hands too."""
    for seats in (7, 8, 9):
        betting = df.Betting("limit", [4] * seats)
        play_against_the_reference(games()[number], betting, 8, Random(number + seats))


def knowledge(view):
    drew = [rival.drew for rival in view.against]
    return set(view.hand), view.board, set(view.dead), drew, view.draws_left


@pytest.mark.parametrize("number", range(15))
def test_the_pokerkit_table_agrees_with_tables(number):
    from table_support import BY_HAND

    from dramaha_fast.pokerkit import create_state, from_pokerkit, view

    game, rng = games()[number], Random(number)
    for _ in range(30):
        betting, fold_rate = random_betting(rng), rng.choice([0, 0.2, 0.5])
        tables = df.Tables(1, game, betting, seed=rng.getrandbits(60), auto_reset=False)
        names = "bets", "raise_cap", "bomb_pot", "dead_antes", "posts", "rake", "rake_cap"
        options = {name: getattr(betting, name) for name in names}
        stakes = betting.stacks, betting.blinds, betting.structure, betting.antes
        state = create_state(game, *stakes, **options, automations=BY_HAND)
        while True:
            while state.can_deal_hole() or state.can_deal_board():
                if (seat := state.hole_dealee_index) is None:
                    state.deal_board(tables.board[0, len(state.board_cards)])
                else:
                    new = set(tables.holes[0, seat].tolist()) - {NO_CARD}
                    state.deal_hole(new - set(from_pokerkit(state.hole_cards[seat])), seat)
            assert state.status != tables.done[0]
            if not state.status:
                break
            seen, legal = tables.seen(), np.flatnonzero(tables.legal[0]).tolist()
            least = state.min_completion_betting_or_raising_to_amount or 0
            most = state.max_completion_betting_or_raising_to_amount or 0
            assert (state.turn_index, state.can_fold()) == (tables.player[0], FOLD in legal)
            assert (state.checking_or_calling_amount or 0) == seen.to_call[0]
            assert (least, most) == (seen.least_raise_to[0], seen.most_raise_to[0])
            # Only PokerKit shows whether an open card is thrown in a later draw.
            if not (game.open_card and game.draws > 1):
                assert knowledge(view(state, state.turn_index)) == knowledge(seen.view(0))
            if betting.structure == "pot-limit":
                assert (state.pot_completion_betting_or_raising_to_amount or 0) == most

            action, total = choose(rng, legal, least and range(least, most + 1), fold_rate)
            tables.step([min(action, RAISE)], [total or 0])
            if action < KEEP:
                hole = sorted(from_pokerkit(state.hole_cards[state.turn_index]))
                state.stand_pat_or_discard([card for i, card in enumerate(hole) if action >> i & 1])
            elif action < RAISE:
                moves = (
                    state.keep_open_card,
                    state.refuse_open_card,
                    state.fold,
                    state.check_or_call,
                )
                moves[action - KEEP]()
            else:
                state.complete_bet_or_raise_to(total)
        assert state.payoffs == tables.rewards[0].tolist()
        assert state.total_pot_amount == state.rake_chips == -sum(state.payoffs)
