"""The order of starting hands behind `Range.top` and percentages."""

import itertools

import numpy as np
from numpy.typing import NDArray

from .._arrays import frozen
from .._cache import cached
from ..games import Game
from ..rankings import HANDS, Ranking
from ..strengths import draw_policy
from ..vectors import Indexer, after_draw, best_discards, hand_equities, hand_index
from ..vectors.hand_sets import sorted_hands
from .hand_lists import HandList

SAMPLES, SEED = 49_152, 0


def best_hands(game: Game, start: float, stop: float) -> HandList:
    """The suit classes that are among the best `stop` of all hands, and not the best `start`."""
    better = _better_hands(game)
    within = (better >= start * HANDS) & (better < stop * HANDS)
    return HandList.of(np.flatnonzero(within).astype(np.int32))


@cached
def _better_hands(game: Game) -> NDArray[np.int32]:
    """For each hand, how many hands are in better suit classes.

    A hand is worth its equity against a random hand when both draw without seeing the board, and
    it makes its own best draw. The mean over a class takes out most sampling noise.
    """
    opponent = after_draw(np.ones(HANDS), draw_policy(game), "")
    values = hand_equities(opponent, "", game, samples=SAMPLES, seed=SEED)
    del opponent
    expected = best_discards(values, "", game).expected
    del values
    assert expected is not None
    at_first_draw = np.atleast_2d(expected)[0]
    classes = _suit_classes(game)
    sizes = np.bincount(classes)
    order = np.argsort(-np.bincount(classes, at_first_draw) / np.maximum(sizes, 1), kind="stable")
    better = np.empty(len(sizes), np.int32)
    better[order] = np.cumsum(sizes[order]) - sizes[order]
    return frozen(better[classes])


def _suit_classes(game: Game) -> NDArray[np.int64]:
    """Under a house ranking, only the renamings of suits that leave it unchanged join hands."""
    hands = sorted_hands()
    if not isinstance(game.ranking, Ranking):
        return np.asarray(Indexer(5).index(hands))
    ranks, classes = game.ranking.ranks, np.arange(HANDS)
    for suits in itertools.permutations(range(4)):
        renamed = np.add.outer(np.arange(0, 52, 4), suits).astype(np.uint8).ravel()
        renamed_hands = hand_index(renamed[hands])
        if np.array_equal(ranks[renamed_hands], ranks):
            np.minimum(classes, renamed_hands, out=classes)
    return classes
