"""Keeps a hand from a fold where a call is sure to gain, and from a call that is sure to lose.

Trembles teach this only in the limit, and only to a hand that has a column of its own. So the
chance of such an action moves to the other one, which can only lower what a best response wins.

A hand's *outlook* is the least and the most quarters of the pot that it can take at a showdown, as
the one number `5 * least + most`.
"""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._cache import cached
from .._native.features import sure_halves
from .._native.models import Bytes, Words
from .._native.play import CALL, FOLD
from .._native.trees import RIVER, STREETS, Node
from ..cards import DECK, Cards, card_set
from ..games import Game
from ..rankings import HANDS
from ..ranks import draw_rank
from ..vectors.showdown import heads_up_draw_ranks
from .holdings import CardSets, Indexes, as_sets, cards_of, omaha_ranks, rivers_after
from .sure_calls import best_hands
from .trees import Tree

LEAST, MOST = np.divmod(np.arange(25), 5)  # by outlook
OPEN = 4  # the outlook of a hand that may take nothing, or all

# Ranges are compared pair by pair up to these sizes. A turn ranks each hand on every river.
MOST_PAIRS, MOST_ON_A_TURN = HANDS, 4000

Mend = Callable[[Node, NDArray[Any]], None]  # changes the weights (actions, hands) of a decision


class Guard:
    """Small `ranges` are judged against each other. Otherwise, the rival may hold anything."""

    def __init__(self, tree: Tree, game: Game, ranges: Sequence[Indexes] = ()) -> None:
        sizes = [len(each) for each in ranges]
        is_small = math.prod(sizes) <= MOST_PAIRS and (
            tree.root.street == RIVER or sum(sizes) <= MOST_ON_A_TURN
        )
        self._game, self._ranges = game, ranges if is_small else ()
        # By street and a fold's row: for each outlook, 1 if it must not fold and -1 if not call.
        self._verdicts: list[dict[int, NDArray[np.int8]]] = [{} for _ in STREETS]
        self._judge(tree, tree.node(0))

    def _judge(self, tree: Tree, node: Node) -> tuple[Floats, Floats]:
        """By seat and quarters: the least that calling down wins, and the most at any ending."""
        if not node.children:
            payoffs = np.add.outer(node.payoffs, node.contested * np.linspace(-0.5, 0.5, 5))
            return payoffs, payoffs
        if node.kind == "declare":  # every draw leads to the same betting
            return self._judge(tree, tree.node(node.children[0]))
        below = [self._judge(tree, tree.node(child)) for child in node.children]
        least, most = np.array(below).swapaxes(0, 1)
        sure, seat = least.min(axis=0), node.player
        if node.kind == "bet":
            sure[seat] = least[node.actions.index(CALL), seat]
        if FOLD in node.actions:
            forgone = least[0, seat, 0]
            gains, loses = least[1, seat][LEAST] > forgone, most[1, seat][MOST] < forgone
            self._verdicts[node.street][node.rows.start] = gains.astype(np.int8) - loses
        return sure, most.max(axis=0)

    def _outlooks(self, seat: int, indexes: Indexes, board: Cards) -> Bytes:
        """On a flop a hand may stand pat, and only its draw half is counted on."""
        cards = cards_of(indexes)
        if len(board) == 3:
            ranks = draw_rank(cards, self._game)
            return 5 * _against(best_hands(self._game), as_sets(cards), ranks, board) + np.uint8(4)
        least, most = np.full(len(indexes), 4, np.uint8), np.zeros(len(indexes), np.uint8)
        rows = np.arange(len(indexes))
        for river in rivers_after(board):
            if len(rows):
                low, high = self._on_river(seat, indexes[rows], river)
                least[rows], most[rows] = np.minimum(least[rows], low), np.maximum(most[rows], high)
                rows = rows[(least[rows] > 0) | (most[rows] < 4)]
        return np.where(least > most, np.uint8(OPEN), 5 * least + most)

    def _on_river(self, seat: int, indexes: Indexes, board: Cards) -> tuple[Any, Any]:
        """The least and the most quarters. They are 4 and 0 for a hand that meets nobody."""
        sets, draw, omaha = self._ranked(indexes, board)
        if not self._ranges:
            plain = draw_rank(cards_of(indexes), self._game)
            least = _against(best_hands(self._game), sets, plain, board)
            least += _against(_best_pairs(board), sets, omaha, board)
            return np.where(omaha > 0, least, 4), np.where(omaha > 0, 4, 0)
        rival_sets, *rival_ranks = self._ranked(self._ranges[1 - seat], board)
        meets = (sets[:, None] & rival_sets == 0) & (omaha[:, None] > 0) & (rival_ranks[1] > 0)
        quarters = np.zeros(meets.shape, np.uint8)
        for own, other in zip((draw, omaha), rival_ranks, strict=True):
            quarters += own[:, None] > other
            quarters += own[:, None] >= other
        return 4 - ((4 - quarters) * meets).max(axis=1), (quarters * meets).max(axis=1)

    def _ranked(self, indexes: Indexes, board: Cards) -> tuple[CardSets, Words, Words]:
        cards, omaha = cards_of(indexes), omaha_ranks(board, indexes)[0]
        return as_sets(cards), heads_up_draw_ranks(cards, self._game, omaha > 0, omaha), omaha

    def mender(self, seat: int, indexes: Indexes, board: Cards) -> Mend:
        """For these hands, at any decision on this board that has a fold."""
        outlooks = functools.cache(lambda: self._outlooks(seat, indexes, board))

        def mend(node: Node, weights: NDArray[Any]) -> None:
            _mend(weights[0], weights[1], self._verdicts[node.street][node.rows.start][outlooks()])

        return mend

    def mend_table(
        self, table: NDArray[Any], columns: Sequence[Any], hands: Sequence[Indexes], board: Cards
    ) -> tuple[NDArray[Any], list[NDArray[Any]]]:
        """A street's table and each seat's columns in it, with new ones for the sure hands."""
        outlook = np.concatenate([self._outlooks(seat, hands[seat], board) for seat in (0, 1)])
        joined, is_sure = np.concatenate(columns).astype(np.intp), outlook != OPEN
        kinds, places = np.unique(25 * joined[is_sure] + outlook[is_sure], return_inverse=True)
        joined[is_sure], added = table.shape[1] + places, table[:, kinds // 25]
        if verdicts := self._verdicts[len(board) - 2]:
            rows = np.array(list(verdicts))
            folds, calls = added[rows], added[rows + 1]
            _mend(folds, calls, np.array(list(verdicts.values()))[:, kinds % 25])
            added[rows], added[rows + 1] = folds, calls
        return np.ascontiguousarray(np.hstack([table, added])), np.split(joined, [len(columns[0])])


def _mend(folds: NDArray[Any], calls: NDArray[Any], verdicts: NDArray[np.int8]) -> None:
    both = folds + calls
    np.copyto(folds, both * (verdicts < 0), where=verdicts != 0)
    np.copyto(calls, both * (verdicts > 0), where=verdicts != 0)


def _against(best: tuple[CardSets, Words], sets: CardSets, ranks: Words, board: Cards) -> Bytes:
    """The quarters that each hand takes in one half, from the first of the best that it leaves."""
    gone = np.full(len(sets), card_set(board), np.uint64)
    return sure_halves(*best, sets, ranks, np.zeros_like(gone), gone)[:, 0]


@cached
def _best_pairs(board: Cards) -> tuple[CardSets, Words]:
    """Any two cards with their Omaha rank on a river, the best first."""
    cards = np.array([card for card in range(DECK) if card not in board], np.uint8)
    pairs = cards[np.column_stack(np.triu_indices(len(cards), 1))]
    hands = np.empty((10, len(pairs), 5), np.uint8)
    hands[..., :2], hands[..., 2:] = (
        pairs,
        np.array(list(itertools.combinations(board, 3)))[:, None],
    )
    ranks = np.max(draw_rank(hands, "high"), axis=0)
    best_first = np.argsort(~ranks, kind="stable")
    return as_sets(pairs[best_first]), ranks[best_first]
