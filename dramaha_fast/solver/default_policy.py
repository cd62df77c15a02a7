"""How unknown hands draw."""

import functools

import numpy as np

from .._chunks import Runner
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .draws import best_discards
from .hand_sets import sorted_hands
from .policies import Policy
from .range_equity import exact_halves
from .showdown import heads_up_draw_ranks
from .worth import HandWorth


def draw_policy(game: GameLike) -> Policy:
    """The baseline: blind to the board, it plays for the draw half against one dealt hand."""
    game = as_game(game)
    return _baseline(game, game.name)


@functools.lru_cache(maxsize=9)
def _baseline(game: Game, name: str) -> Policy:
    """Equal games may have different names, and the policy shows its game's."""
    ranks = heads_up_draw_ranks(sorted_hands(), game, np.ones(HANDS, bool), None)
    _, (share,) = exact_halves([ranks], np.ones(HANDS), Runner(1))
    policy = best_discards(share, "", game, threads=1)  # calls that asked for one thread land here
    policy._remake = draw_policy, (game,)  # quicker to make again than to send
    return policy


def open_card_worth(policy: Policy, draw: int) -> HandWorth:
    """What a policy decides an open card by. One made from masks borrows the baseline's."""
    return (policy._finals or draw_policy(policy.game)._finals)[draw]
