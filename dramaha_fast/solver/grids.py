"""Grids: how readings are cut into levels, and levels make cells."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._lazy import lazy
from .._native.duels import FINE_LEANINGS, FLOP_TRAITS, LEANINGS, READING_STEPS, Words
from .._native.trees import DECLARED, FLOP, PREFLOP, RIVER, STAGES, STREETS, TURN
from ..games import Game
from .deals import DrawnHands, Hands
from .readings import Reading

MOST_LEVELS = 30  # so that an attacker's cells, which are finer, are numbered in 16 bits

# (stage, axis of a Reading, step): how many hands of a sample have each reading.
Histograms = NDArray[np.int64]
DRAW, TRAIT, OMAHA = range(3)


def count_readings(hands: DrawnHands) -> Histograms:
    """Of hands that make their best discard."""
    best_counts = np.asarray(hands.readings[FLOP].trait) // LEANINGS
    histograms = np.zeros((len(STREETS), len(Reading._fields), READING_STEPS), np.int64)
    for street in STREETS:
        for axis, part in enumerate(map(np.atleast_1d, hands.readings[street])):
            steps = part[np.arange(len(part)), best_counts] if part.ndim == 2 else part
            histograms[street, axis] = np.bincount(steps, minlength=READING_STEPS)
    return histograms


def _cut(histogram: NDArray[Any], levels: int, finer_at_top: bool, lowest_alone: bool) -> Words:
    """The first step of each level but the lowest. Each takes its part of the hands that are left,
    so a common reading, such as 21 points, wastes no levels."""
    below = np.concatenate([[0], np.cumsum(histogram)])  # the hands below each step
    edges = [0]
    for left in range(levels, 1, -1):
        rest = (left - 1) / left
        part = 1 - (rest * math.sqrt(rest) if finer_at_top else rest)
        done = below[edges[-1]]
        wanted = 1 if lowest_alone and left == levels else max(part * (below[-1] - done), 1)
        edge = min(int(np.searchsorted(below, done + wanted)), READING_STEPS)
        # Stop short of a common reading, if that comes nearer and leaves the level some hands.
        taken, short = below[edge] - done, below[edge - 1] - done
        edges.append(edge - 1 if short > 0 and wanted - short < taken - wanted else edge)
    return np.array(edges[1:], np.uint16)


@dataclass(frozen=True, eq=False)
class Grid:
    """`edges` has, for each street and each axis of a `Reading`, where each level after the lowest
    starts. A *box* is one level on each axis. Boxes are the cells, except on the flop, where most
    are rare and `flop_cells` joins those to a common one nearby."""

    edges: Sequence[Sequence[Words]]
    flop_cells: Words | None = None

    @classmethod
    def fitted(cls, sample: Histograms, levels: int, game: Game, fine_traits: bool = False) -> Self:
        traits = np.arange(1, FLOP_TRAITS, dtype=np.uint16)
        trait_edges = {
            FLOP: traits if fine_traits else traits[~np.isin(traits % LEANINGS, FINE_LEANINGS)],
            TURN: _cut(sample[TURN, TRAIT], 3 if fine_traits else 2, False, False),
        }
        edges = []
        for street in STREETS:
            # After the flop, most chips go in with the best hands.
            finer_at_top = street != PREFLOP
            busts_alone = street >= TURN and game._busts_play_omaha
            draw = _cut(sample[street, DRAW], levels, finer_at_top, busts_alone)
            omaha = _cut(sample[street, OMAHA], levels, finer_at_top, False)
            edges.append((draw, trait_edges.get(street, traits[:0]), omaha))
        return cls(edges)

    @property
    def levels(self) -> int:
        return len(self.edges[RIVER][DRAW]) + 1

    def _edges_at(self, stage: int) -> Sequence[Words]:
        """What a declared discard expects is cut as the best discard's is."""
        draw, trait, omaha = self.edges[FLOP if stage == DECLARED else stage]
        return draw, trait[:0] if stage == DECLARED else trait, omaha

    def shape(self, stage: int) -> tuple[int, ...]:
        return tuple(len(edges) + 1 for edges in self._edges_at(stage))

    @lazy
    def cell_counts(self) -> dict[int, int]:
        counts = {stage: math.prod(self.shape(stage)) for stage in STAGES}
        if self.flop_cells is not None:
            counts[FLOP] = int(self.flop_cells.max()) + 1
        return counts

    def levels_by_step(self, stage: int, axis: int) -> Words:
        steps = np.arange(READING_STEPS)
        return np.searchsorted(self._edges_at(stage)[axis], steps, "right").astype(np.uint16)

    @lazy
    def _box_terms(self) -> dict[int, list[Words]]:
        """By stage, what each step of each axis adds to the number of a box."""
        return {
            stage: [
                self.levels_by_step(stage, axis)
                * np.uint16(math.prod(self.shape(stage)[axis + 1 :]))
                for axis in (DRAW, TRAIT, OMAHA)
            ]
            for stage in STAGES
        }

    def cells(self, stage: int, reading: Reading) -> Words:
        draw, trait, omaha = map(np.take, self._box_terms[stage], reading)
        boxes: Words = draw + trait + omaha
        return boxes if stage != FLOP or self.flop_cells is None else self.flop_cells[boxes]

    def locate(self, hands: Hands) -> dict[int, Words]:
        """The cells at each stage that the hands have a reading for."""
        return {stage: self.cells(stage, reading) for stage, reading in hands.readings.items()}

    def _nearest_boxes(self, stage: int, is_common: NDArray[np.bool]) -> NDArray[np.intp]:
        """For each box, the place of the nearest among the common ones."""
        places = np.indices(self.shape(stage), np.int16).reshape(3, -1)
        places[TRAIT] *= 3  # a step in the trait is a larger change than one in a strength
        common = places[:, is_common]
        nearest = np.cumsum(is_common) - 1
        for box in np.flatnonzero(~is_common):
            nearest[box] = np.abs(common - places[:, box, None]).sum(axis=0).argmin()
        return nearest

    def nearest_cells(self, stage: int, is_dealt: NDArray[np.bool]) -> NDArray[Any]:
        """For each cell, the nearest one that is dealt, which may be itself."""
        cell_of_box: NDArray[Any] = np.arange(len(is_dealt))
        if stage == FLOP and self.flop_cells is not None:
            cell_of_box = self.flop_cells
        is_common = is_dealt[cell_of_box]
        _, first_boxes = np.unique(cell_of_box, return_index=True)
        nearest = self._nearest_boxes(stage, is_common)[first_boxes]
        return np.asarray(cell_of_box[is_common][nearest])

    def joining_rare_flops(self, box_counts: NDArray[Any], least: int) -> Self:
        """The same grid, in which each flop cell has been dealt at least so many times."""
        is_common = box_counts >= min(least, box_counts.max())
        flop_cells = self._nearest_boxes(FLOP, is_common).astype(np.uint16)
        return dataclasses.replace(self, flop_cells=flop_cells)
