"""Buckets for final hands on one turn or river, measured against the two ranges themselves.

A hand's *box* is a level on each of a few axes. On a river those are its rank in each half, and how
much of the best Omaha hands it blocks. On the turn, Omaha has two: the mean of its percentile over
the rivers, and the spread.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._native.models import (
    Bytes,
    Words,
    cut_levels,
)
from ..cards import DECK, Cards
from ..games import Game
from ..ranks import draw_rank
from .holdings import Hands, Indexes, cards_of, omaha_ranks, river_number

OMAHA_RANKS = 7463
STEPS = 256  # of a percentile or its spread
CARD_SCORE = 50  # the most that one card adds to a hand's blocking, so that five fit in STEPS
HANDS_A_CHUNK = 1 << 15


class Detail(NamedTuple):
    """How many levels each axis has."""

    draw: int
    omaha: int
    blocking: int = 1
    turn_omaha: int = 1
    spread: int = 1
    turn_blocking: int = 1

    @property
    def turn_shape(self) -> tuple[int, ...]:
        return self.draw, self.turn_omaha, self.spread, self.turn_blocking


def histogram(
    steps: NDArray[Any], weights: Any, width: int, groups: Any = 0, height: int = 1
) -> Floats:
    """(height, width): the weight at each step of each group."""
    places = np.asarray(groups, np.intp) * width + steps
    weights = np.broadcast_to(weights, places.shape)
    return add_up(places.ravel(), weights.ravel(), height * width).reshape(height, width)


def strength_levels(weights: Floats, levels: int, lowest_alone: bool = False) -> Bytes:
    """Most chips go in with the best hands, so the levels get finer towards the top."""
    above = np.cumsum(weights[..., ::-1], axis=-1)[..., ::-1]
    above /= np.maximum(above[..., :1], 1e-300)
    root = np.sqrt(above)
    places = above + root + np.sqrt(root) / 2
    widths = -np.diff(places, append=0)
    if lowest_alone:
        widths[..., :2] = np.maximum(widths[..., :2], [places.max(), 1e-9])
    return cut_levels(widths, levels)


def trait_levels(weights: Floats, levels: int) -> Bytes:
    """The root gives rare and extreme traits levels of their own."""
    return cut_levels(np.sqrt(weights), levels)


def draw_levels(game: Game, cards: Bytes, weights: Floats, levels: int) -> Bytes:
    """By rank. Where busts play for the Omaha half alone, level 0 is theirs."""
    by_rank = histogram(draw_rank(cards, game), weights, 1 << 16)[0]
    return strength_levels(
        by_rank[: np.flatnonzero(by_rank)[-1] + 2], levels, game._busts_play_omaha
    )


def nearest_boxes(
    shape: Sequence[int], is_filled: NDArray[np.bool], steps: Any = 1
) -> NDArray[np.intp]:
    """For each box of a grid, the nearest that is filled, which may be itself. `steps` is how
    far apart the levels of each axis are."""
    places, nearest = np.indices(shape, np.int16).reshape(len(shape), -1), np.arange(len(is_filled))
    places = (places.T * np.int16(steps)).T
    distances = sum(np.abs(np.subtract.outer(axis[~is_filled], axis[is_filled])) for axis in places)
    nearest[~is_filled] = nearest[is_filled][np.argmin(distances, axis=1)]
    return nearest


def percent_tables(ranks: Words, weights: Floats) -> tuple[Floats, Bytes]:
    """By river and Omaha rank: its weight, and its percentile from 1 up. Ties count half."""
    by_rank = histogram(ranks, weights, OMAHA_RANKS, np.arange(len(ranks))[:, None], len(ranks))
    by_rank[:, 0] = 0
    up_to = np.cumsum(by_rank, axis=1)
    percents = 1 + (STEPS - 2) * (up_to - by_rank / 2) / np.maximum(up_to[:, -1:], 1e-300)
    percents[:, 0] = 0
    return by_rank, percents.astype(np.uint8)


def by_river(table: NDArray[Any], steps: NDArray[Any]) -> NDArray[Any]:
    """Looks each river's row of `steps` up in its own row of a table."""
    return np.stack([row.take(each) for row, each in zip(table, steps, strict=True)])


def mean_and_spread(percents: Bytes, is_live: NDArray[np.bool]) -> tuple[Words, Bytes]:
    """Of percentiles (rivers, hands) that are 0 where blocked. The mean has four times the
    steps."""
    rivers = np.maximum(is_live.sum(axis=0), 1)
    mean = percents.sum(axis=0, dtype=np.int32) / rivers
    variance = np.square(percents, dtype=np.uint16).sum(axis=0, dtype=np.int32) / rivers - mean**2
    return (4 * mean).astype(np.uint16), np.sqrt(np.maximum(variance, 0)).astype(np.uint8)


def _blocking(scores: Bytes, cards: Bytes) -> Bytes:
    """(rows of scores, hands)"""
    return np.asarray(sum(scores.take(column, axis=1) for column in cards.T))


def _card_scores(cards: Bytes, weights: Floats, percents: Bytes) -> Floats:
    """(rivers, cards): how much more often the best hands hold each card than the others do."""
    top = (np.arange(STEPS) / STEPS) ** 2
    for _ in range(3):
        top *= top
    rivers = np.arange(len(percents))[:, None]

    def holding(weighted: Floats) -> Floats:
        held = sum(histogram(column, weighted, DECK, rivers, len(rivers)) for column in cards.T)
        return np.asarray(held / np.maximum(np.cumsum(held, axis=1)[:, -1:], 1e-300))

    return np.maximum(holding(weights * top[percents]) - holding(weights * (percents > 0)), 0)


def _in_steps(scores: Floats) -> Bytes:
    return np.asarray(
        CARD_SCORE * scores / np.maximum(scores.max(axis=1, keepdims=True), 1e-9), np.uint8
    )


class Boxes(Protocol):
    """A way to sort final hands. A river's box is its draw level, Omaha level and blocking."""

    @property
    def levels(self) -> Detail: ...

    def boxes(self, game: Game, board: Cards, indexes: Indexes) -> NDArray[Any]:
        """On the street that the board has come to."""

    def river_boxes(self, game: Game, board: Cards, indexes: Indexes) -> Words:
        """(rivers_after(board), hands), from a turn. A blocked hand has any box."""


class Abstraction(NamedTuple):
    """Lookup tables of levels, by what the comments say. `detail` is a `Detail`, as an array."""

    detail: NDArray[np.int64]
    draw: Bytes  # rank
    omaha: Bytes  # river, rank
    percents: Bytes  # river, rank: a percentile, from 1 up
    scores: Bytes  # river, card: its part in a hand's blocking. The last row is the turn's
    blocking: Bytes  # river and Omaha level, blocking
    turn_omaha: Bytes  # mean
    spread: Bytes  # level of the mean, spread
    turn_blocking: Bytes  # levels of those two, blocking

    @classmethod
    def fit(cls, game: Game, board: Cards, seats: Sequence[Hands], detail: Detail) -> Self:
        """To samples whose weights each add up to about 1."""
        indexes, weights, _ = seats[0].joined(seats[1])
        cards, ranks = cards_of(indexes), omaha_ranks(board, indexes)
        rivers = np.arange(len(ranks))[:, None]
        by_rank, percents = percent_tables(ranks, weights)
        omaha, found = strength_levels(by_rank, detail.omaha), by_river(percents, ranks)

        exact = _card_scores(cards, weights, found)
        scores = _in_steps(np.vstack([exact, np.cumsum(exact, axis=0)[-1]]))
        blockings, groups = _blocking(scores, cards), rivers * detail.omaha + by_river(omaha, ranks)
        height = len(ranks) * detail.omaha
        by_blocking = histogram(blockings[:-1], weights * (ranks > 0), STEPS, groups, height)

        means, spreads = mean_and_spread(found, ranks > 0)
        turn_omaha = strength_levels(histogram(means, weights, 4 * STEPS)[0], detail.turn_omaha)
        groups, height = turn_omaha[means].astype(np.intp), detail.turn_omaha
        spread = trait_levels(histogram(spreads, weights, STEPS, groups, height), detail.spread)
        groups, height = groups * detail.spread + spread[groups, spreads], height * detail.spread
        on_turn = histogram(blockings[-1], weights, STEPS, groups, height)
        return cls(
            np.array(detail, np.int64),
            draw_levels(game, cards, weights, detail.draw),
            omaha,
            percents,
            scores,
            trait_levels(by_blocking, detail.blocking),
            turn_omaha,
            spread,
            trait_levels(on_turn, detail.turn_blocking),
        )

    @property
    def levels(self) -> Detail:
        return Detail(*self.detail.tolist())

    def _draw_level(self, game: Game, cards: Bytes) -> Words:
        return self.draw.take(draw_rank(cards, game), mode="clip").astype(np.uint16)

    def _river_boxes(self, game: Game, cards: Bytes, ranks: Words, rivers: Any) -> Words:
        detail = self.levels
        omaha = by_river(self.omaha[rivers], ranks)
        boxes: Words = self._draw_level(game, cards) * np.uint16(detail.omaha) + omaha
        if detail.blocking == 1:
            return boxes
        steps = omaha * np.uint16(STEPS) + _blocking(self.scores[:-1][rivers], cards)
        blocking = by_river(self.blocking.reshape(len(self.omaha), -1)[rivers], steps)
        return np.asarray(boxes * np.uint16(detail.blocking) + blocking)

    def _turn_boxes(self, game: Game, cards: Bytes, ranks: Words) -> NDArray[np.intp]:
        detail = self.levels
        means, spreads = mean_and_spread(by_river(self.percents, ranks), ranks > 0)
        omaha = self.turn_omaha[means].astype(np.intp)
        groups = omaha * detail.spread + self.spread[omaha, spreads]
        blocking = self.turn_blocking[groups, _blocking(self.scores[-1:], cards)[0]]
        draw = self._draw_level(game, cards).astype(np.intp)
        return np.asarray(
            (draw * len(self.turn_blocking) + groups) * detail.turn_blocking + blocking
        )

    def boxes(self, game: Game, board: Cards, indexes: Indexes) -> NDArray[Any]:
        def find(chunk: Indexes) -> NDArray[Any]:
            cards, ranks = cards_of(chunk), omaha_ranks(board, chunk)
            if len(board) == 4:
                return self._turn_boxes(game, cards, ranks)
            river = river_number(board) if len(self.omaha) > 1 else 0
            return self._river_boxes(game, cards, ranks, [river]).ravel()

        chunks = np.array_split(indexes, len(indexes) // HANDS_A_CHUNK + 1)
        return np.concatenate(list(map(find, chunks))).astype(np.intp)

    def river_boxes(self, game: Game, board: Cards, indexes: Indexes) -> Words:
        return self._river_boxes(game, cards_of(indexes), omaha_ranks(board, indexes), slice(None))
