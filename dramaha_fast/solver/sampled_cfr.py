"""Learns the play of three seats or more. csrc/solver/sampling.h has the walks.

Nobody knows at the start which lines will be common. So learning goes in stages that double in
length. Each ends with a census of the decisions that it met, and the next has a tree to suit them.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import add_up
from .._chunks import Runner
from .._machine import usable_cores
from .._native.models import Floats32, Street
from .._native.multiway import Keys, Sampler, Samples
from .._native.passes import finish_strategy
from .._native.trees import FLOP, STREETS
from ..play.stakes import Betting
from .blueprints import Blueprint
from .cfr import ratio, total
from .flops import TEXTURES, texture_chances
from .grids import DECLARED, STAGES
from .merged_trees import MOST_MERGED_NODES, MergedTree
from .models import Chain, streets_of
from .seeds import Stream

HANDS = 16  # in an iteration. Each is a chunk
NUMBERS_A_HAND = 8_000_000  # limit needs a fiftieth of this room, and the rest is never touched
DOUBLINGS = 5
CENSUS_HANDS = 8000  # the last of a stage
LEAST_WEIGHT = 40  # of the samples that a node may expect in a stage
KEPT_VALUE = np.float32(0.05)  # of the last stage's, which stand in until a node has its own
SCARCE = 1e-3  # for an average strategy's sums, far less than one hand adds

_ROWS_OF_STAGE = (*STREETS, FLOP)


def learning_bytes(betting: Betting, buckets: int) -> int:
    """At most: three tables and a copy of two, with the rows of a mean node, and the samples."""
    rows = MOST_MERGED_NODES * (3 + len(betting.sizes))
    return 4 * (5 * rows * buckets // 2 + HANDS * NUMBERS_A_HAND)


def by_street(preflop: Street) -> Iterator[list[Street]]:
    streets = [preflop]
    while streets:
        yield streets
        streets = [later for each in streets for later in each.following]


class _Sums(NamedTuple):
    """`regrets` are by street, and the rest are as in a `dramaha_sampler`."""

    regrets: Sequence[Floats32]
    noises: Floats32
    pots: Floats32
    values: Sequence[Floats32]


class SampledLearner:
    """For the game, betting and grid of a `blank` blueprint. With `rivals`, it learns a reply to
    the tables that they play by."""

    def __init__(
        self,
        blank: Blueprint,
        chain: Chain,
        stream: Stream,
        threads: int | None,
        rivals: tuple[MergedTree, Street] | None = None,
    ) -> None:
        self._blank, self._start, self._rivals = blank, chain.start, rivals
        self._preflop = streets_of(blank.game, blank.grid, chain, [1] * len(TEXTURES))
        self._stream, self._seed = stream, stream.seed()
        self._threads = min(threads or usable_cores(), HANDS)
        self._samples = [Samples(NUMBERS_A_HAND) for _ in range(HANDS)]
        self._hands, self._textures = 0, texture_chances()
        tree = MergedTree(blank.game, blank.betting)
        regrets = [self._zeros(tree, street) for street in STREETS]
        for street, table in enumerate(regrets):
            table[tree.calling_rows(street)] = 1e-6  # so a node that never learns checks or calls
        self.start_from(tree, regrets)

    def _zeros(self, tree: MergedTree, stage: int) -> Floats32:
        rows = tree.size.rows[_ROWS_OF_STAGE[stage]]
        return np.zeros((rows, self._blank.grid.count(stage)), np.float32)

    def start_from(self, tree: MergedTree, regrets: Sequence[Floats32]) -> None:
        values = [self._zeros(tree, stage) for stage in STAGES]
        noises, pots = np.zeros((2, tree.size.nodes), np.float32)
        self._start_stage(tree, _Sums(regrets, noises, pots, values))

    def _start_stage(self, tree: MergedTree, sums: _Sums) -> None:
        self._tree, self._sums, self._first_hand = tree, sums, self._hands
        self._averages = [self._zeros(tree, street) for street in STREETS]
        for number, streets in enumerate(by_street(self._preflop)):
            for street in streets:
                street.learn_in(sums.regrets[number], self._averages[number])
        self._sampler = Sampler((tree, self._preflop), self._rivals, self._start, *sums[1:])
        self._census: deque[tuple[Keys, Floats32]] = deque(maxlen=CENSUS_HANDS)

    def learn(self, iterations: int, doublings: int = DOUBLINGS) -> Iterator[bool]:
        """After each iteration, yields whether it has ended a stage."""
        done = 0
        for end in sorted({iterations >> halvings for halvings in range(doublings + 1)} - {0}):
            if done:
                self._regrow(end - done)
            while done < end:
                self._iterate()
                done += 1
                yield done == end

    def _iterate(self) -> None:
        """Its walks all read the same tables, and are learnt from in order, so threads change no
        bit."""
        textures = self._stream.pick(self._textures, HANDS)
        textures = textures[np.argsort(self._stream.fractions(HANDS), kind="stable")].tolist()

        def walk(hand: int) -> None:
            self._sampler.walk(self._seed, self._hands + hand, textures[hand], self._samples[hand])

        def learn(part: int) -> None:
            for samples in self._samples:
                self._sampler.learn(samples, part, self._threads)

        Runner(self._threads).run(walk, range(HANDS))
        Runner(self._threads).run(learn, range(self._threads))
        self._hands += HANDS
        self._census.extend(samples.met() for samples in self._samples)

    def _regrow(self, iterations: int) -> None:
        """A new node starts from the old one that had its decisions, with its part of the sums."""
        old, (keys, weights) = self._tree, map(np.concatenate, zip(*self._census, strict=True))
        expected = weights * (iterations * HANDS / len(self._census))
        tree, weights = old.for_census(keys, expected, LEAST_WEIGHT)
        sources, weights = old.nodes_for(tree.keys), weights + 1e-3  # a root may have none
        parts = (weights / add_up(sources, weights)[sources]).astype(np.float32)

        def carried(table: Floats32, street: int, part: Floats32) -> Floats32:
            nodes = tree.nodes_of_rows(street)
            children = np.arange(len(nodes)) - tree.rows_of(nodes)[0]
            rows: Floats32 = table[old.rows_of(sources[nodes])[0] + children]
            rows *= part[nodes, None]
            return rows

        regrets, noises, pots, values = self._sums
        sums = _Sums(
            [carried(regrets[street], street, parts) for street in STREETS],
            noises[sources] * np.sqrt(parts),
            pots[sources] * (parts * KEPT_VALUE),
            [carried(values[each], _ROWS_OF_STAGE[each], parts * KEPT_VALUE) for each in STAGES],
        )
        self._start_stage(tree, sums)

    def _mean_values(self, stage: int) -> Floats32:
        """Each action's pots from there on."""
        pots = self._sums.pots[self._tree.nodes_of_rows(_ROWS_OF_STAGE[stage]), None]
        return ratio(self._sums.values[stage], pots)

    def gap(self) -> float:
        """What each bucket's best action would have won over this stage's play, in big blinds a
        hand. The best is picked from noisy means, so this is too high."""
        gains = []
        for street, averages in enumerate(self._averages):
            values, firsts = np.nan_to_num(self._mean_values(street)), self._tree.first_rows(street)
            best = np.maximum.reduceat(values, firsts).repeat(np.diff([*firsts, len(values)]), 0)
            gains.append(total(averages * (best - values)))
        return total(np.array(gains)) / (self._hands - self._first_hand) / self._blank.betting.unit

    def finish(self) -> Blueprint:
        """With the last stage's average strategy."""
        weights = [np.empty(each.shape, np.uint8) for each in self._averages]
        for number, streets in enumerate(by_street(self._preflop)):
            finish_strategy(self._tree, number, streets[0], SCARCE, weights[number])
        preflop, flop, turn, river, declared = map(self._mean_values, STAGES)
        declared = declared.reshape(-1, *self._blank.grid.shape(DECLARED)[::2])
        values = [preflop, flop, declared, turn, river]
        return self._blank._replace(
            gap=self.gap(), weights=weights, values=values, keys=self._tree.keys
        )
