"""Finds the hands for which a call is sure to gain. A bucket may fold on a line that its tables
never met, but none of these does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._native.features import sure_halves
from .._native.models import Words
from .._native.trees import FLOP, RIVER, TURN
from ..games import Game
from ..play import Seen
from ..ranks import draw_rank
from ..vectors import draw_table
from .holdings import CardSets, as_sets, cards_of

BEST_HANDS = 100_000  # so many that a hand and a board cannot block them all


@cached
def best_hands(game: Game) -> tuple[CardSets, Words]:
    ranks = draw_table(game)
    best_first = np.argsort(~ranks, kind="stable")[:BEST_HANDS].astype(np.int32)
    return as_sets(cards_of(best_first)), ranks[best_first]


def is_sure_to_gain(seen: Seen) -> NDArray[np.bool]:
    """For players who face a bet: whether standing pat and calling down beats a fold,
    whatever the others hold and bet. Each half is judged by itself. At worst one rival stays in,
    and it is the deepest."""
    game, betting, rows = seen.game, seen.betting, np.arange(len(seen))
    cards = (
        as_sets(seen.hand),
        draw_rank(seen.hand, game),
        as_sets(seen.board),
        as_sets(seen.discards[:, 0]),
    )
    share = sure_halves(*best_hands(game), *cards).sum(axis=1) / 4 * (1 - betting.rake)

    cost = seen.to_call.astype(np.float64)
    called = seen.committed[rows, seen.seat] + seen.to_call
    pot = np.minimum(seen.committed, called[:, None]).sum(axis=1) + cost
    is_sure = share * pot > cost
    # The worst may also be that the rival bets the most on every street to come.
    is_rival = ~seen.folded & (np.arange(betting.seats) != seen.seat[:, None])
    behind = np.minimum(seen.stacks[rows, seen.seat] - cost, (seen.stacks * is_rival).max(axis=1))
    for street in (FLOP, TURN, RIVER):
        most: dict[str, Any] = {
            "limit": betting.bet_sizes[street >= TURN],
            "pot-limit": pot,
            "no-limit": behind,
        }
        bet = np.minimum(behind, most[betting.structure]) * (seen.street < street)
        cost, pot, behind = cost + bet, pot + 2 * bet, behind - bet
    return np.asarray(is_sure & (share * pot > cost))
