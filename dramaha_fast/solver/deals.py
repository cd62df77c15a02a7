"""Real deals on a flop, played out for every count that a hand might draw."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._native.bit_sets import members
from .._native.features import FEATURE_STEPS, LEANINGS, deal_around
from .._native.models import Bytes
from .._native.trees import FLOP, PREFLOP, RIVER, STREETS, TURN
from ..cards import DECK, card_set
from ..games import Game
from .cfr import total
from .features import Features, read_after_draw, read_before_flop, read_on_flop
from .flops import DealtFlop
from .grids import DECLARED, Histograms
from .holdings import as_sets
from .openings import SPARES
from .pars import make_draws

HANDS_A_BOARD = 128


class Deals(NamedTuple):
    """Features by stage, with a column for each count from the draw on, and whether each hand would
    refuse its open card. `blocking` is what each hole adds to its share of the pot by keeping its
    cards from a rival."""

    features: dict[int, Features]
    refused: NDArray[np.bool]
    blocking: Floats

    def histograms(self) -> Histograms:
        """Of hands that make their best discard."""
        best_counts = self.features[FLOP].trait // LEANINGS
        histograms = np.zeros((len(STREETS), len(Features._fields), FEATURE_STEPS), np.int64)
        for street in STREETS:
            for axis, part in enumerate(map(np.atleast_1d, self.features[street])):
                steps = part[np.arange(len(part)), best_counts] if part.ndim == 2 else part
                histograms[street, axis] = np.bincount(steps, minlength=FEATURE_STEPS)
        return histograms


def deal_hands(flop: DealtFlop, game: Game, board_count: int) -> Deals:
    """HANDS_A_BOARD hands on each of some boards."""
    runouts = deal_around(
        flop.seed, np.full(board_count, card_set(flop.cards.tolist()), np.uint64), 2
    )
    boards = np.hstack([np.tile(flop.cards, (board_count, 1)), runouts])
    cards = deal_around(flop.seed + 1, np.repeat(as_sets(boards), HANDS_A_BOARD), 5 + SPARES)
    holes, spares = np.sort(cards[:, :5]), cards[:, 5:]
    discards = read_on_flop(holes, flop.cards, game)
    finals, refused = make_draws(holes, discards.masks, spares, flop.cards, game)

    def shaped(part: Any) -> Any:
        return part.reshape(refused.shape) if np.ndim(part) else part

    features = {
        PREFLOP: read_before_flop(holes, game),
        FLOP: discards.best,
        DECLARED: discards.declared,
    }
    for street in (TURN, RIVER):
        found = read_after_draw(
            finals.reshape(board_count, -1, 5), boards[:, None, : street + 2], game
        )
        features[street] = Features(*map(shaped, found))
    best = np.arange(len(holes)), discards.best.trait // LEANINGS
    used = members(as_sets(holes) | as_sets(finals[best]), DECK)
    shares = (features[RIVER].draw[best] + features[RIVER].omaha[best]) / (2 * FEATURE_STEPS)
    return Deals(features, refused[:, min(1, game.max_draw)].copy(), _blocking(holes, used, shares))


def _blocking(holes: Bytes, used: NDArray[np.bool], shares: Floats) -> Floats:
    """From the cards that each hand `used`, and the share that it ended with."""
    rows, cards = np.nonzero(used)
    above_mean = shares - total(shares) / len(shares)
    by_card = add_up(cards, above_mean[rows], DECK) / (len(used) - used.sum(axis=0))
    by_hole = np.cumsum(by_card[holes], axis=1)[:, -1]
    return np.asarray(by_hole - total(by_hole) / len(holes))
