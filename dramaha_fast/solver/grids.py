"""Grids: how features are cut into levels, and levels make the buckets of the whole game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._lazy import lazy
from .._native.features import FEATURE_STEPS, FINE_LEANINGS, FLOP_TRAITS, LEANINGS
from .._native.models import Floats32, Words, cut_levels
from .._native.trees import FLOP, PREFLOP, RIVER, STREETS, TURN
from ..cards import Cards
from ..games import Game
from .abstraction import HANDS_A_CHUNK, Detail, nearest_boxes
from .features import Features, read_after_draw
from .holdings import Indexes, cards_of, on_rivers

MOST_LEVELS = 30

# A hand's bucket is of one of five stages. The last comes between the draw's count and its cards.
DECLARED = len(STREETS)
STAGES = (*STREETS, DECLARED)
DRAW, TRAIT, OMAHA = range(3)


class Focus(NamedTuple):
    """Where the decisions are. `preflop_traits` has the parts of all hands at which that trait's
    levels start. `ends` has, by street, how much finer levels are at the bottom and at the top."""

    preflop_traits: Sequence[float]
    ends: Sequence[tuple[float, float]]


# Heads-up, only the very worst hands fold early. With more seats, most do.
HEADS_UP = Focus(
    (0.001, 0.004, 0.012, 0.03, 0.07, 0.15, 0.3, 0.6), ((1.5, 0.5), (0.8, 1.5), (0, 2), (0, 2))
)
MULTIWAY = Focus(
    (0.1, 0.25, 0.4, 0.5, 0.6, 0.68, 0.75, 0.81, 0.87, 0.93, 0.98),
    ((0, 1), (0, 1.5), (0, 2), (0, 2)),
)

# What any discard may expect is cut evenly in both halves, but for the very best hands.
DECLARED_EDGES = np.array([*range(64, 833, 64), 888, 936, 976, 1004], np.uint16)

Histograms = NDArray[np.int64]  # (street, axis of the features, step): how many hands have each


def _cut(
    histogram: NDArray[Any], levels: int, ends: tuple[float, float], lowest_alone: bool = False
) -> Words:
    """The first step of each level but the lowest. Levels are finer where the decisions are: among
    the worst hands, which fold early, and the best, which put in most of the chips later."""
    above = np.cumsum(histogram[::-1])[::-1] / histogram.sum()
    above = np.append(above, 0)
    at_bottom, at_top = ends
    widths = -np.diff(above + at_top * np.sqrt(above) - at_bottom * np.sqrt(np.sqrt(1 - above)))
    if lowest_alone:
        widths[np.flatnonzero(widths)[0]] = widths.sum()
    return np.searchsorted(cut_levels(widths, levels), np.arange(1, levels)).astype(np.uint16)


def _quantiles(histogram: NDArray[Any], parts: Sequence[float]) -> Words:
    up_to = np.cumsum(histogram)
    return np.asarray(np.searchsorted(up_to, np.multiply(parts, up_to[-1])), np.uint16)


@dataclass(frozen=True, eq=False)
class Grid:
    """`edges` has, for each street and each axis of the features, where each level after the lowest
    starts. A *box* is one level on each axis. Boxes are the buckets, except on a street where many
    are rare, and `joins` has a common one's bucket for each."""

    edges: Sequence[Sequence[Words]]
    joins: Mapping[int, Words] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return {"edges": self.edges, "joins": self.joins}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """In 0.2.0, only the flop had joins."""
        vars(self).update(
            edges=stored["edges"], joins=stored.get("joins") or {FLOP: stored.get("flop_cells")}
        )
        if self.joins.get(FLOP) is None:
            vars(self)["joins"] = {}

    @classmethod
    def fitted(cls, sample: Histograms, levels: int, game: Game, focus: Focus) -> Self:
        traits = np.arange(1, FLOP_TRAITS, dtype=np.uint16)
        trait_edges = {
            PREFLOP: _quantiles(sample[PREFLOP, TRAIT], focus.preflop_traits),
            FLOP: traits[~np.isin(traits % LEANINGS, FINE_LEANINGS)],
            TURN: _quantiles(sample[TURN, TRAIT], [0.5]),
            RIVER: traits[:0],
        }
        edges = []
        for street, ends in enumerate(focus.ends):
            draw = _cut(
                sample[street, DRAW], levels, ends, street >= TURN and game._busts_play_omaha
            )
            edges.append((draw, trait_edges[street], _cut(sample[street, OMAHA], levels, ends)))
        return cls(edges)

    @property
    def levels(self) -> Detail:
        levels, traits, _ = self.shape(TURN)
        return Detail(levels, levels, turn_omaha=traits, spread=levels)  # the turn's axes, in order

    def _edges_at(self, stage: int) -> Sequence[Words]:
        return (
            (DECLARED_EDGES, DECLARED_EDGES[:0], DECLARED_EDGES)
            if stage == DECLARED
            else self.edges[stage]
        )

    def shape(self, stage: int) -> tuple[int, ...]:
        return tuple(len(edges) + 1 for edges in self._edges_at(stage))

    def count(self, stage: int) -> int:
        """Of its buckets."""
        return (
            int(self.joins[stage].max()) + 1
            if stage in self.joins
            else math.prod(self.shape(stage))
        )

    @lazy
    def _box_terms(self) -> dict[int, list[Words]]:
        """By stage, what each step of each axis adds to the number of a box."""
        return {
            stage: [
                (
                    np.searchsorted(edges, np.arange(FEATURE_STEPS), "right")
                    * math.prod(self.shape(stage)[axis + 1 :])
                ).astype(np.uint16)
                for axis, edges in enumerate(self._edges_at(stage))
            ]
            for stage in STAGES
        }

    def box(self, stage: int, features: Features) -> Words:
        draw, trait, omaha = map(np.take, self._box_terms[stage], features)
        boxes: Words = draw + trait + omaha
        return boxes

    def join(self, stage: int, boxes: Words) -> Words:
        return self.joins[stage][boxes] if stage in self.joins else boxes

    def bucket(self, stage: int, features: Features) -> Words:
        return self.join(stage, self.box(stage, features))

    def nearest(self, stage: int, is_dealt: NDArray[np.bool]) -> NDArray[Any]:
        """For each bucket, the nearest one that is dealt, which may be itself."""
        buckets = self.join(stage, np.arange(math.prod(self.shape(stage)), dtype=np.uint16))
        first_boxes = np.unique(buckets, return_index=True)[1]
        return np.asarray(buckets[self._nearest_boxes(stage, is_dealt[buckets])[first_boxes]])

    def _nearest_boxes(self, stage: int, is_filled: NDArray[np.bool]) -> NDArray[np.intp]:
        """A step in the trait is a larger change than one in a strength."""
        return nearest_boxes(self.shape(stage), is_filled, (1, 3, 1))

    def joining(self, counts: Mapping[int, NDArray[Any]], least: int) -> Self:
        """The same grid, in which each bucket of these streets has been dealt so many times."""
        joins = {}
        for street, by_box in counts.items():
            is_common = by_box >= min(least, by_box.max())
            joins[street] = (np.cumsum(is_common) - 1).astype(np.uint16)[
                self._nearest_boxes(street, is_common)
            ]
        return type(self)(self.edges, joins)

    # As a way to sort final hands.

    def boxes(self, game: Game, board: Cards, indexes: Indexes) -> NDArray[Any]:
        stage = DECLARED if len(board) == 3 else len(board) - 2
        chunks = np.array_split(indexes, len(indexes) // HANDS_A_CHUNK + 1)
        found = (
            read_after_draw(cards_of(each), np.array(board, np.uint8), game) for each in chunks
        )
        return np.concatenate([self.box(stage, each) for each in found])

    def river_boxes(self, game: Game, board: Cards, indexes: Indexes) -> Words:
        return self.box(RIVER, read_after_draw(*on_rivers(board, indexes)[:2], game))


@cached
def declared_places() -> Floats32:
    """For each step of a strength, its place between the middles of the declared levels."""
    steps, bounds = np.arange(FEATURE_STEPS), np.array([0, *DECLARED_EDGES, FEATURE_STEPS])
    middles = (bounds[:-1] + bounds[1:] - 1) / 2
    below = np.searchsorted(middles[1:-1], steps)
    return np.asarray(below + (steps - middles[below]) / np.diff(middles)[below], np.float32)
