"""The policy that is blind to the board, and plays for the draw half against one dealt hand."""

import numpy as np

from .._arrays import Floats
from .._cache import cached
from .._chunks import Runner
from ..cards import FULL_DECK
from ..games import Game
from ..rankings import HANDS
from .card_removal import exact_halves
from .draws import best_discards
from .hand_sets import sorted_hands
from .hand_values import TOLERANCE, HandValues
from .policies import Policy
from .showdown import heads_up_draw_ranks


def blind_policy(game: Game) -> Policy:
    return _blind_policy(game, game.name)


@cached
def _blind_policy(game: Game, name: str) -> Policy:
    """`name` is for the cache: equal games may differ in it, and a policy shows its game's."""
    # Calls that asked for one thread land here too.
    return best_discards(_share_against_a_dealt_hand(game), "", game, threads=1)


def _share_against_a_dealt_hand(game: Game) -> Floats:
    ranks = heads_up_draw_ranks(sorted_hands(), game, np.ones(HANDS, bool), None)
    _, (share,) = exact_halves([ranks], np.ones(HANDS), Runner(1))
    return share


@cached
def blind_values(game: Game, draw: int) -> HandValues:
    """What hands are worth to that policy, just after one of its draws."""
    policy = blind_policy(game)
    if game._is_face_up():
        return policy._finals[draw]
    if draw + 1 == game.draws:
        return HandValues.of(_share_against_a_dealt_hand(game), None, FULL_DECK, TOLERANCE)
    assert policy.expected is not None
    return HandValues.of(policy.expected[draw + 1], None, FULL_DECK, TOLERANCE)
