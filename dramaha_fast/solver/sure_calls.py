"""Finds the hands for which a call is sure to gain. A bucket may fold on a line that its tables
never met, but none of these does."""

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._native.features import sure_halves
from .._native.models import Bytes, Words
from .._native.play import NO_CARD
from .._native.trees import STREETS, TURN
from ..games import Game
from ..play import Seen
from ..ranks import draw_rank
from ..vectors import draw_table
from .holdings import CardSets, as_sets, cards_of

BEST_HANDS = 100_000  # so many that a hand and a board cannot block them all


@cached
def _best_hands(game: Game) -> tuple[CardSets, Words]:
    ranks = draw_table(game)
    best_first = np.argsort(~ranks, kind="stable")[:BEST_HANDS].astype(np.int32)
    return as_sets(cards_of(best_first)), ranks[best_first]


def _sets(cards: Bytes) -> CardSets:
    """Of padded rows."""
    return as_sets(np.where(cards == NO_CARD, np.uint8(63), cards)) & np.uint64(2**52 - 1)


def is_sure_to_gain(seen: Seen) -> NDArray[np.bool]:
    """For players who face a bet: whether standing pat and calling down beats a fold, whatever the
    others hold and bet. Each half is judged by itself."""
    game, betting, rows = seen.game, seen.betting, np.arange(len(seen))
    live = betting.seats - seen.folded.sum(axis=1)
    # Only heads-up is it certain that no discard comes back.
    gone = _sets(seen.discards[:, 0]) * np.uint64(betting.seats == 2)
    ranks = draw_rank(seen.hand, game)
    halves = sure_halves(*_best_hands(game), as_sets(seen.hand), ranks, _sets(seen.board), gone)
    share = np.where(halves == 2, 0.5, halves / (2 * live[:, None])).sum(axis=1) * (
        1 - betting.rake
    )

    # The worst that one rival can do is to bet the most on every street to come.
    cost, behind = seen.to_call.astype(np.float64), seen.stacks[rows, seen.seat]
    called = seen.committed[rows, seen.seat] + seen.to_call
    pot = np.minimum(seen.committed, called[:, None]).sum(axis=1) + cost
    is_sure = share * pot > cost
    for street in STREETS:
        raises = np.where(
            live > 2, (betting.cap or np.inf) * (seen.street <= street), seen.street < street
        )
        most = {"limit": betting.bet_sizes[street >= TURN], "pot-limit": pot}.get(
            betting.structure, behind
        )
        if betting.structure != "limit":
            raises = np.where(raises > 1, np.inf, raises)
        bet = np.minimum(np.where(raises > 0, np.maximum(raises, 1) * most, 0), behind - cost)
        cost, pot = cost + bet, pot + 2 * bet
    return np.asarray(is_sure & (share * pot > cost))
