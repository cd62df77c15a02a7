import functools

import numpy as np

from .._chunks import Runner
from ..cards import FULL_DECK
from ..games import Game
from ..rankings import HANDS
from ..solver import draw_policy
from ..solver.draws import has_open_card
from ..solver.final_weights import open_card_worth
from ..solver.hand_sets import sorted_hands
from ..solver.range_equity import exact_halves
from ..solver.showdown import heads_up_draw_ranks
from ..solver.worth import TOLERANCE, HandWorth


@functools.lru_cache(maxsize=3)
def blind_worth(game: Game, draw: int) -> HandWorth:
    if has_open_card(game):
        return open_card_worth(draw_policy(game), draw, FULL_DECK)
    if draw + 1 < game.draws:
        expected = draw_policy(game).expected
        assert expected is not None
        return HandWorth.of(expected[draw + 1], None, FULL_DECK, TOLERANCE)
    ranks = heads_up_draw_ranks(sorted_hands(), game, np.ones(HANDS, bool), None)
    _, (share,) = exact_halves([ranks], np.ones(HANDS), Runner(1))
    return HandWorth.of(share, None, FULL_DECK, TOLERANCE)
