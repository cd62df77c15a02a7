"""Models of a turn or a river whose entries are buckets, counted from real hands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._native.models import (
    Bytes,
    Fields,
    Floats32,
    Moves,
    Street,
    fit_buckets,
    level_endings,
    matrix_endings,
)
from ..cards import DECK, Cards
from ..games import Game
from .abstraction import Boxes, Detail, histogram, nearest_boxes
from .cfr import Model
from .holdings import Hands, as_sets, cards_of, rivers_after
from .seeds import Stream
from .trees import Tree

LOCK_KINDS = 4
FEWEST_IN_A_BUCKET = 32  # hands of a sample, if it has so many


class Bucketed(NamedTuple):
    """A seat's hands and their buckets, with each bucket's box, weight and any locks."""

    hands: Hands
    buckets: NDArray[Any]
    boxes: NDArray[Any]
    start: Floats
    locks: Floats | None = None

    def sample(self, count: int, stream: Stream) -> "Bucketed":
        """About so many hands, and some of every bucket."""
        weights = self.hands.weights
        rates = np.maximum(count, FEWEST_IN_A_BUCKET / self.start)
        chances = np.minimum(weights * rates[self.buckets], 1)
        rows = np.flatnonzero(stream.fractions(len(weights)) < chances)
        hands = self.hands.take(rows).times(1 / chances[rows])
        return self._replace(hands=hands, buckets=self.buckets[rows])


def into_buckets(
    hands: Hands, boxes: NDArray[np.intp], locks: Floats | None = None, splits: bool = False
) -> Bucketed:
    """Each box that has some weight becomes a bucket, whose locks are the mean of its hands'. With
    `splits`, hands that are locked to play differently get different buckets."""
    kinds = (
        boxes
        if locks is None or not splits
        else boxes * LOCK_KINDS + _lock_kinds(locks, hands.weights)
    )
    by_kind = add_up(kinds, hands.weights)
    buckets = np.maximum(np.cumsum(by_kind > 0) - 1, 0).astype(np.uint16)[kinds]
    start = by_kind[by_kind > 0]
    if locks is not None:
        locks = np.array([add_up(buckets, hands.weights * row) / start for row in locks])
    return Bucketed(hands, buckets, np.flatnonzero(by_kind), start, locks)


def in_every_box(hands: Hands, boxes: NDArray[Any], count: int) -> Bucketed:
    """Each box is a bucket, even if it is empty, so that any hand has one."""
    return Bucketed(hands, boxes, np.arange(count), add_up(boxes, hands.weights, count))


def _lock_kinds(locks: Floats, weights: Floats) -> NDArray[np.intp]:
    """By which actions are locked to over a half. The rarer kinds share the last number."""
    kinds = np.zeros(len(weights), np.intp)
    for row in locks:
        kinds = np.unique(2 * kinds + (row > 0.5), return_inverse=True)[1]
    heaviest_first = np.argsort(-add_up(kinds, weights), kind="stable")
    return np.asarray(np.minimum(np.argsort(heaviest_first), LOCK_KINDS - 1)[kinds])


def _card_chances(cards: Bytes, weights: Floats, buckets: NDArray[Any], count: int) -> Floats32:
    """(cards, buckets): the chance that a bucket's hand holds each card."""
    held = histogram(buckets[:, None], weights[:, None], count, cards, DECK)
    return (held / np.maximum(add_up(buckets, weights, count), 1e-300)).astype(np.float32)


def _endings(
    game: Game, detail: Detail, boxes: Sequence[NDArray[Any]], holdings: Sequence[Floats32]
) -> Fields:
    """For each seat's river buckets: their boxes, and their chances of holding each card."""
    draws, omahas = zip(
        *(np.divmod(each.astype(np.int16) // detail.blocking, detail.omaha) for each in boxes),
        strict=True,
    )
    draw, omaha = np.sign(np.subtract.outer(*draws)), np.sign(np.subtract.outer(*omahas))
    if game._busts_play_omaha:
        draw = np.where(np.add.outer(*draws) == 0, omaha, draw)
    fits = fit_buckets(*holdings)
    return matrix_endings(fits, fits * (draw + omaha) * np.float32(0.25))


def _model(
    tree: Tree, seats: Sequence[Bucketed], endings: Fields | None, rivers: Sequence[Street] = ()
) -> Model:
    entries, locks = [len(each.start) for each in seats], [each.locks for each in seats]
    return Model(
        tree, Street(entries, endings, rivers, locks=locks), [each.start for each in seats]
    )


def river_model(tree: Tree, game: Game, detail: Detail, seats: Sequence[Bucketed]) -> Model:
    holdings = [
        _card_chances(
            cards_of(each.hands.indexes), each.hands.weights, each.buckets, len(each.start)
        )
        for each in seats
    ]
    return _model(tree, seats, _endings(game, detail, [each.boxes for each in seats], holdings))


def river_classes(board: Cards) -> NDArray[np.intp]:
    """Rivers of one rank are alike, but for those of a suit that can make a flush."""
    suits = np.bincount(np.array(board) % 4, minlength=4)
    rivers = np.array(rivers_after(board))[:, 4]
    return np.unique(
        np.where(suits[rivers % 4] >= 2, rivers, DECK + rivers // 4), return_inverse=True
    )[1]


def turn_model(
    tree: Tree,
    game: Game,
    board: Cards,
    sorter: Boxes,
    seats: Sequence[Bucketed],
    removes_cards: bool = True,
) -> Model:
    """Every box is a bucket on the river. With card removal, folds on the turn go on to the river,
    to meet the same removal as calls do. Without, it is quicker, and like rivers are joined too."""
    detail, rivers = sorter.levels, np.array(rivers_after(board), np.uint8)
    width = detail.draw * detail.omaha * detail.blocking
    classes = np.arange(len(rivers)) if removes_cards else river_classes(board)
    # Each seat's moves add up the rivers of a class, so between them they count its size twice.
    chances = len(rivers) / np.bincount(classes)
    moves, holdings = [], []
    for hands, buckets, _, start, _ in seats:
        cards, boxes = cards_of(hands.indexes), sorter.river_boxes(game, board, hands.indexes)
        is_live = hands.sets & as_sets(rivers[:, 4:])[:, None] == 0
        weights = hands.weights / is_live.sum(axis=0) * is_live
        masses, height = add_up(buckets, hands.weights, len(start)), len(start)
        sums = histogram(
            boxes,
            weights / masses[buckets],
            width,
            classes[:, None] * height + buckets,
            len(chances) * height,
        )
        counts = sums.astype(np.float32).reshape(-1, height, width)
        if not masses.all():
            counts = counts[:, nearest_boxes(detail.turn_shape, masses > 0)]
        moves.append(
            [Moves({0: each}, chance=chance) for each, chance in zip(counts, chances, strict=True)]
        )
        if removes_cards:
            holdings.append(
                [_card_chances(cards, *each, width) for each in zip(weights, boxes, strict=True)]
            )
    if removes_cards:
        endings = [
            _endings(game, detail, [np.arange(width)] * 2, each)
            for each in zip(*holdings, strict=True)
        ]
    else:
        endings = [level_endings(detail.omaha, game._busts_play_omaha)] * len(chances)
    streets = [
        Street((width, width), each, moves=by_seat)
        for each, *by_seat in zip(endings, *moves, strict=True)
    ]
    return _model(tree, seats, None if removes_cards else level_endings(), streets)
