"""The draw on one flop, by what each final hand is worth to a seat.

A final hand's value is that of its *drawn bucket*, in a table for each outcome of the draw. A
discard's is the mean over every hand that it can make.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.draws import MASKS, Valuation
from .._native.models import Bytes, Floats32, Moves, Street, Words, level_endings
from .._native.trees import FLOP, ONE_REFUSED, Node
from ..cards import DECK, FULL_DECK, Cards, card_set
from ..games import Game
from ..rankings import HANDS
from ..ranks import draw_rank
from ..strengths import strength
from ..vectors import omaha_table
from ..vectors.hand_values import HandValues
from ..vectors.hands import hand_indexes_of
from .abstraction import HANDS_A_CHUNK, STEPS, draw_levels, histogram, strength_levels, trait_levels
from .cfr import VALUING_TREMBLE, Model
from .endgames import Moment, in_seats
from .holdings import Hands, Indexes, as_sets, cards_of
from .openings import Draw, best_of_count
from .trees import Tree

SHAPE = DRAW_LEVELS, OMAHA_LEVELS, SPREAD_LEVELS = 16, 14, 3


class DrawnBuckets(NamedTuple):
    """Tables of levels: by draw rank, by Omaha strength, and by that level and its spread."""

    draw: Bytes
    omaha: Bytes
    spread: Bytes

    @classmethod
    def fit(cls, game: Game, flop: Cards, finals: Hands) -> Self:
        cards = cards_of(finals.indexes)
        means, spreads = _omaha_steps(game, flop, cards)
        omaha = strength_levels(histogram(means, finals.weights, 4 * STEPS)[0], OMAHA_LEVELS)
        by_spread = histogram(spreads, finals.weights, STEPS, omaha[means], OMAHA_LEVELS)
        draw = draw_levels(game, cards, finals.weights, DRAW_LEVELS)
        return cls(draw, omaha, trait_levels(by_spread, SPREAD_LEVELS))

    def of(self, game: Game, board: Cards, indexes: Indexes) -> NDArray[np.intp]:
        """The board may have the turn too."""
        cards = cards_of(indexes)
        means, spreads = _omaha_steps(game, board, cards)
        draw, omaha = self.draw.take(draw_rank(cards, game), mode="clip"), self.omaha[means]
        return np.ravel_multi_index((draw, omaha, self.spread[omaha, spreads]), SHAPE)

    def of_all_hands(self, game: Game, board: Cards) -> Words:
        return for_live_hands(board, functools.partial(self.of, game, board))


def for_live_hands(board: Cards, find: Callable[[Indexes], NDArray[Any]]) -> Words:
    """A hand vector of buckets."""
    buckets, live = np.zeros(HANDS, np.uint16), np.flatnonzero(omaha_table(board)).astype(np.int32)
    for indexes in np.array_split(live, len(live) // HANDS_A_CHUNK):
        buckets[indexes] = find(indexes)
    return buckets


def _omaha_steps(game: Game, board: Cards, cards: Bytes) -> tuple[Words, Bytes]:
    found = strength(cards, board, game)
    return (found.omaha * (4 * STEPS - 1)).astype(np.uint16), (found.spread * STEPS).astype(
        np.uint8
    )


def value_drawn_buckets(
    model: Model,
    deals: Sequence[Mapping[int, NDArray[Any]]],
    threads: int | None,
    values: Floats32 | None = None,
) -> Floats32:
    """Fills in (seats, 2, the tree's deals of a turn, drawn buckets): what each bucket wins there,
    and the reach that it meets. The seat is taken to start in those buckets, and move by its
    `deals`."""
    (turn,), numbers = (
        model.street.following,
        model.tree.deal_numbers(model.tree.leaves(model.root)),
    )
    if values is None:
        values = np.zeros((2, 2, model.tree.size.deals[FLOP], len(deals[0][0])), np.float32)
    for seat in (0, 1):
        reaches, moves = model.reaches(1 - seat, VALUING_TREMBLE), turn.moves
        stay = np.eye(values.shape[-1], dtype=np.float32)
        turn.move_by(
            in_seats(seat, Moves(deals[seat], dict.fromkeys(deals[seat], stay)), moves[1 - seat])
        )
        drawn = Street(in_seats(seat, len(stay), reaches.shape[1]), level_endings(), [turn])
        found = model._replace(street=drawn).at_leaves(seat, reaches, threads, VALUING_TREMBLE)
        values[seat][:, numbers[numbers >= 0]] = np.array(found)[:, numbers >= 0, 0]
        turn.move_by(moves)
    return values


def sum_by_outcome(tree: Tree, drawn_values: Floats32, node: Node, seat: int) -> Floats:
    """(2, outcomes of the seat's draw, drawn buckets), over all that may follow a node."""
    leaves = tree.leaves(node.number)
    deals, sums = tree.deal_numbers(leaves), np.zeros((2, ONE_REFUSED + 1, drawn_values.shape[-1]))
    for deal, outcome in zip(
        deals[deals >= 0], tree.outcomes(leaves, seat)[deals >= 0], strict=True
    ):
        sums[:, outcome] += drawn_values[seat, :, deal]
    return sums


def mean_tables(tree: Tree, drawn_values: Floats32, node: Node, seat: int) -> Floats:
    """(outcomes, drawn buckets): the seat's payoffs."""
    won, met = sum_by_outcome(tree, drawn_values, node, seat)
    return np.asarray(won / np.maximum(met, 1e-300))


def table_after(tree: Tree, drawn_values: Floats32, at: Moment, seat: int) -> Floats:
    """The seat's payoffs by drawn bucket, once the draw is over."""
    node, child = at.path[-1]
    return np.asarray(
        mean_tables(tree, drawn_values, tree.node(node.children[child]), seat)[at.node.drew[seat]]
    )


def value_draws(game: Game, flop: Cards, buckets: Words, tables: Floats, indexes: Indexes) -> Draw:
    """`tables` is (outcomes, drawn buckets). An open card is valued as if keeping it told
    nothing."""
    shape = game.max_draw + 1, len(indexes)
    masks, values = np.zeros(shape, np.uint8), np.empty(shape, np.float32)
    values[0] = tables[0][buckets[indexes]]
    for count in range(1, game.max_draw + 1):
        is_open = game._is_face_up(count)
        table = (tables[1] + tables[ONE_REFUSED]) / 2 if is_open else tables[count]
        finals = HandValues.of(table.take(buckets), None, FULL_DECK & ~card_set(flop), 0)
        valuation = Valuation(finals.native(), count, 0)
        for first in range(0, len(indexes), HANDS_A_CHUNK):
            rows = slice(first, first + HANDS_A_CHUNK)
            by_mask = np.empty((len(indexes[rows]), MASKS), np.float32)
            valuation.listed(indexes[rows], is_open, by_mask, slice(None))
            masks[count, rows], values[count, rows] = best_of_count(by_mask, count)
    return Draw(masks, values)


def value_open_card(
    buckets: Words, tables: Floats, kept: Bytes, offered: Bytes, seen: Any
) -> Floats:
    """(2, rows): of keeping the card, and of refusing it for any but those `seen`."""
    gone = as_sets(kept) | as_sets(offered[:, None]) | np.uint64(card_set(seen))

    def buckets_with(rows: Any, cards: Any) -> NDArray[Any]:
        hands = np.empty((len(kept[rows]), 5), np.uint8)
        hands[:, :4], hands[:, 4] = kept[rows], cards
        return np.asarray(buckets[hand_indexes_of(hands)])

    values = np.zeros((2, len(kept)))
    values[0] = tables[1][buckets_with(slice(None), offered)]
    for card in range(DECK):
        rows = np.flatnonzero(gone & np.uint64(1 << card) == 0)
        values[1, rows] += tables[ONE_REFUSED][buckets_with(rows, card)]
    values[1] /= DECK - np.bitwise_count(gone)
    return values
