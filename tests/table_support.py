"""What the tests of the PokerKit table share. Importing it skips them without PokerKit."""

import pytest

pokerkit = pytest.importorskip("pokerkit")
from dramaha_fast.pokerkit import create_state  # noqa: E402 (once PokerKit is known to be there)

BY_HAND = set(pokerkit.Automation) - {
    pokerkit.Automation.HOLE_DEALING,
    pokerkit.Automation.BOARD_DEALING,
}


def random_state(rng, game):
    stacks = [rng.choice([1, 3, 7, 20, 45, 200]) for _ in range(rng.choice([2, 3, 6, 7, 8, 9]))]
    betting = rng.choice(["limit", "pot-limit", "no-limit"])
    blinds = rng.choice([(1, 2), (1, 2, 4)])[: len(stacks)]
    antes = rng.choice([0, 1, (0, 2)])
    options = rng.choice([{}, {}, {"bomb_pot": bool(antes)}, {"bets": (2, 5), "raise_cap": 3}])
    if rng.random() < 0.3:
        options |= {"rake": rng.choice([0.05, 0.7]), "rake_cap": rng.choice([None, 4])}
    if len(stacks) > 3 and not options.get("bomb_pot") and rng.random() < 0.4:
        options["posts"] = [0, 0, 0, *(rng.choice([0, 1, 2]) for _ in stacks[3:])]
    return create_state(game, stacks, blinds, betting, antes, rng.getrandbits(60), **options)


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
