"""What a strategy that re-solves does on the river, as a mean over boards.

Its blueprint does not show that. An attacker that planned against the blueprint would miss the
hands that re-solving treats too kindly, and so would never bring them to the river.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.duels import Bytes, deal_around
from .._native.passes import ONE_REFUSED, ByteTables, Chain
from .._native.trees import PREFLOP, RIVER, TURN, Node
from .flops import DealtFlop
from .lines import chances_at
from .resolving import RealRiver
from .seeds import Stream
from .strategies import Strategy

LEAST_REACH = 0.002  # for each seat. Rarer lines have too thin a sample to be re-solved
BLUEPRINT_BOARDS = 4  # what the blueprint counts for in a mean, which steadies one of few boards


class _Seat(NamedTuple):
    reach: Floats  # by cell
    outcome: int = 0  # of its draw

    def moved(self, chances: NDArray[Any]) -> "_Seat":
        """Not by `@`, whose rounding depends on the machine."""
        return self._replace(reach=(self.reach[:, None] * chances).sum(axis=0))


class _River(NamedTuple):
    node: int
    texture: int
    chance: float


def _common_rivers(
    strategy: Strategy, chain: Chain, number: int, seats: Sequence[_Seat], texture: int
) -> Iterator[_River]:
    """The rivers below a node that the blueprint often gets to, in the model."""
    node, reaches = strategy._tree.node(number), [math.fsum(seat.reach) for seat in seats]
    if min(reaches) < LEAST_REACH:
        return
    if node.kind == "deal" and node.street == TURN:
        if strategy._tree.node(node.children[0]).children:
            yield _River(node.children[0], texture, math.prod(reaches))
        return
    for child, below in enumerate(node.children):
        texture = child if node.kind == "deal" and node.street == PREFLOP else texture
        after = _after_step(strategy._solution.weights, chain, node, child, seats, texture)
        yield from _common_rivers(strategy, chain, below, after, texture)


def _after_step(
    weights: ByteTables, chain: Chain, node: Node, child: int, seats: Sequence[_Seat], texture: int
) -> list[_Seat]:
    moves = chain.moves[texture]
    assert moves is not None
    if node.kind == "deal":
        is_flop = node.street == PREFLOP
        return [seat.moved(moves.flop if is_flop else moves.draw[seat.outcome]) for seat in seats]
    after, seat = list(seats), seats[node.player]
    if node.kind == "open card":
        seat = seat._replace(outcome=ONE_REFUSED) if child else seat
    else:
        seat = seat._replace(reach=seat.reach * chances_at(weights, node)[child])
    if node.kind == "declare":
        seat = seat.moved(moves.declare[0][child])._replace(outcome=child)
    after[node.player] = seat
    return after


@dataclass(frozen=True)
class _Watcher:
    """Has the strategy solve some rivers on a flop, each with a board of its own."""

    strategy: Strategy
    rivers: Sequence[_River]
    count: int

    def __call__(self, flop: DealtFlop) -> list[tuple[int, Bytes]]:
        rivers = [river for river in self.rivers if river.texture == flop.texture]
        if not rivers:
            return []
        # By the root of its chance, since an attacker can make a rare line common.
        stream = Stream(flop.seed)
        picks = stream.pick(np.sqrt([river.chance for river in rivers]), self.count)
        runouts = deal_around(stream.seed(), np.tile(flop.cards, (self.count, 1)), 2)
        watched = [
            RealRiver(rivers[pick].node, (*flop.cards.tolist(), *runout), (None, None))
            for pick, runout in zip(picks, runouts.tolist(), strict=True)
        ]
        return [(river.node, self.strategy._resolver.weights(river)) for river in watched]


def mean_tables(
    strategy: Strategy, chain: Chain, flops: Sequence[DealtFlop], rivers_a_flop: int, runner: Runner
) -> ByteTables:
    """The strategy's tables, with the mean of its real play on the rivers that were watched."""
    tables = list(strategy._solution.weights)
    rivers = []
    if strategy.resolves_rivers:
        rivers = list(_common_rivers(strategy, chain, 0, [_Seat(chain.start)] * 2, 0))
    totals: dict[int, NDArray[np.int64]] = {}
    boards: Counter[int] = Counter()
    for watched in runner.map(_Watcher(strategy, rivers, rivers_a_flop), flops):
        for node, weights in watched:
            totals[node] = totals.get(node, 0) + weights.astype(np.int64)
            boards[node] += 1

    tables[RIVER] = tables[RIVER].copy()
    for node, total in totals.items():
        weights = tables[RIVER][strategy._tree.rows_below(node)]
        with_blueprint = total + BLUEPRINT_BOARDS * weights.astype(np.int64)
        weights[...] = np.rint(with_blueprint / (boards[node] + BLUEPRINT_BOARDS))
    return tables
