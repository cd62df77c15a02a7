"""The model of a whole game: how hands move from bucket to bucket, as counted over real deals."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._chunks import Runner
from .._native.models import Floats32, Moves, Street, Words, level_endings
from .._native.trees import FLOP, ONE_REFUSED, PREFLOP, RIVER, STREETS, TURN
from ..games import Game
from .cfr import VALUING_TREMBLE, Model
from .deals import deal_hands
from .flop_draws import value_drawn_buckets
from .flops import TEXTURES, DealtFlop, texture_chances
from .grids import DECLARED, Grid, Histograms
from .trees import Tree

BYTES_TO_START = 500_000_000  # a game's tables, the boards in hand and the threads' stacks
BYTES_A_FLOP = 1_700_000  # its counted deals and its tables, as measured
BOARDS_SURVEYED, BOARDS_COUNTED = 16, 64  # on each flop
LEAST_DEALT = 400  # hands in a bucket, before the flop and on it


@dataclass(frozen=True)
class _Survey:
    game: Game

    def __call__(self, flop: DealtFlop) -> Histograms:
        return deal_hands(flop, self.game, BOARDS_SURVEYED).histograms()


def survey(game: Game, flops: Sequence[DealtFlop], runner: Runner) -> Histograms:
    """A small sample of features, to fit a grid to."""
    histograms: Histograms = np.sum(list(runner.map(_Survey(game), flops)), axis=0)
    return histograms


class Paths(NamedTuple):
    """Hands as the boxes that they pass through, and whether each would refuse its open card.
    `blocking` adds up that of the `Deals` in each box before the flop."""

    texture: int
    boxes: dict[int, Words]
    refused: NDArray[np.bool]
    blocking: Floats


@dataclass(frozen=True)
class PathFinder:
    game: Game
    grid: Grid

    def __call__(self, flop: DealtFlop) -> Paths:
        features, refused, blocking = deal_hands(flop, self.game, BOARDS_COUNTED)
        boxes = {stage: self.grid.box(stage, each) for stage, each in features.items()}
        return Paths(
            flop.texture,
            boxes,
            refused,
            add_up(boxes[PREFLOP], blocking, math.prod(self.grid.shape(PREFLOP))),
        )


def count_boxes(grid: Grid, paths: Sequence[Paths], street: int) -> NDArray[np.int64]:
    """(textures, boxes)"""
    counts = np.zeros((len(TEXTURES), np.prod(grid.shape(street))), np.int64)
    for each in paths:
        counts[each.texture] += np.bincount(each.boxes[street].ravel(), minlength=counts.shape[1])
    return counts


class Transitions(NamedTuple):
    """Matrices of chances (buckets before, after) on one texture of flop. `declare` and `draw` are
    by the draw's outcome. With the open card, a row of `draw` for keeping and for refusing add up
    to 1."""

    flop: Floats32
    declare: Mapping[int, Floats32]
    draw: Mapping[int, Floats32]
    river: Floats32


class _Counter:
    """Counts the moves in some paths, and turns the counts into chances."""

    # With a broader model to lean on, each bucket counts as having made this many of its moves.
    BORROWED_MOVES = 20

    def __init__(self, grid: Grid, paths: Sequence[Paths]) -> None:
        self.grid = grid
        # With the rows last, so that each count's buckets lie together.
        self.buckets = {
            stage: grid.join(
                stage, np.concatenate([each.boxes[stage].T for each in paths], axis=-1)
            )
            for stage in paths[0].boxes
        }
        self.refused = np.concatenate([each.refused for each in paths])

    def chances(
        self, stage: int, before: Words, after: NDArray[Any], width: int, broader: Any
    ) -> Floats32:
        """A bucket that few hands were in moves as the broader model says, or as its nearest
        does."""
        height = self.grid.count(stage)
        moves = before.astype(np.intp).ravel() * width + after.ravel()
        counts = np.bincount(moves, minlength=height * width).reshape(height, width)
        totals = counts.sum(axis=1, keepdims=True)
        if broader is not None:
            counts, totals = counts + self.BORROWED_MOVES * broader, totals + self.BORROWED_MOVES
        else:
            nearest = self.grid.nearest(
                stage, totals[:, 0] >= min(self.BORROWED_MOVES, totals.max())
            )
            counts, totals = counts[nearest], totals[nearest]
        return np.asarray(counts / totals, np.float32)

    def between(self, first: int, second: int, broader: Any, count: Any = ...) -> Floats32:
        before, after = self.buckets[first], self.buckets[second][count]
        before = before[count] if before.ndim > 1 else before
        return self.chances(first, before, after, self.grid.count(second), broader)

    def with_open_card(self, broader: Any) -> list[Floats32]:
        """The moves of a one-card draw that keeps its card, and of one that refuses it."""
        width = self.grid.count(TURN)
        after = self.buckets[TURN][1] + np.where(self.refused, width, 0)
        both = None if broader is None else np.hstack([broader[1], broader[ONE_REFUSED]])
        return np.hsplit(
            self.chances(DECLARED, self.buckets[DECLARED][1], after, 2 * width, both), 2
        )


def _count_moves(
    game: Game, grid: Grid, paths: Sequence[Paths], broader: Transitions | None
) -> Transitions:
    """Where the paths are few, it leans on `broader` moves in the same grid."""
    counter, counts = _Counter(grid, paths), range(game.max_draw + 1)
    declare = {
        k: counter.between(FLOP, DECLARED, broader and broader.declare[k], k) for k in counts
    }
    draw = {k: counter.between(DECLARED, TURN, broader and broader.draw[k], k) for k in counts}
    if game._is_face_up():
        declare[ONE_REFUSED] = declare[1]
        draw[1], draw[ONE_REFUSED] = counter.with_open_card(broader and broader.draw)
    flop = counter.between(PREFLOP, FLOP, broader and broader.flop)
    return Transitions(flop, declare, draw, counter.between(TURN, RIVER, broader and broader.river))


class Chain(NamedTuple):
    """A seat's cards in the model: each preflop bucket's weight and mean blocking, and the moves on
    each texture."""

    start: Floats
    blocking: Floats
    by_texture: Sequence[Transitions]


def count_chain(game: Game, grid: Grid, paths: Sequence[Paths]) -> Chain:
    on_any_flop = _count_moves(game, grid, paths[::3], None)  # only to lean on, so a part will do
    by_texture = [
        _count_moves(game, grid, [each for each in paths if each.texture == texture], on_any_flop)
        for texture in range(len(TEXTURES))
    ]
    by_box = count_boxes(grid, paths, PREFLOP).sum(axis=0)
    buckets = grid.join(PREFLOP, np.arange(len(by_box), dtype=np.uint16))
    dealt, blocking = (
        add_up(buckets, by_box),
        add_up(buckets, np.cumsum([each.blocking for each in paths], axis=0)[-1]),
    )
    return Chain(dealt / by_box.sum(), blocking / np.maximum(dealt, 1), by_texture)


def count_model(
    game: Game, grid: Grid, flops: Sequence[DealtFlop], runner: Runner
) -> tuple[Grid, list[NDArray[np.int64]], Chain]:
    """The grid with its rare boxes joined, each street's `count_boxes`, and the moves."""
    paths = list(runner.map(PathFinder(game, grid), flops))
    dealt = [count_boxes(grid, paths, street) for street in STREETS]
    early = {street: dealt[street].sum(axis=0) for street in (PREFLOP, FLOP)}
    grid = grid.joining(early, LEAST_DEALT)
    return grid, dealt, count_chain(game, grid, paths)


def streets_of(game: Game, grid: Grid, chain: Chain, chances: Sequence[float]) -> Street:
    """The first, from which the others follow. Each texture of flop comes with its chance."""
    entries, folds, flops = [[grid.count(street)] * 2 for street in STREETS], level_endings(), []
    showdowns = level_endings(grid.levels.omaha, game._busts_play_omaha)
    for moves, chance in zip(chain.by_texture, chances, strict=True):
        river = Street(entries[RIVER], showdowns, moves=[Moves({0: moves.river})] * 2)
        turn = Street(entries[TURN], folds, [river], [Moves(moves.draw, moves.declare)] * 2)
        flops.append(
            Street(entries[FLOP], folds, [turn], [Moves({0: moves.flop}, chance=chance)] * 2)
        )
    return Street(entries[PREFLOP], folds, flops)


def heads_up_model(tree: Tree, game: Game, grid: Grid, chain: Chain) -> Model:
    preflop = streets_of(game, grid, chain, texture_chances().tolist())
    preflop.add_to_leaves = functools.partial(_value_blockers, tree, chain.blocking)
    return Model(tree, preflop, [chain.start] * 2)


def _value_blockers(
    tree: Tree, blocking: Floats, leaves: NDArray[np.int32], reaches: Floats32
) -> Floats:
    """The model deals the seats apart. But in 2-7, five high cards leave the low ones to the rival,
    which can turn a call into a fold. So each deal of a flop also pays the difference between the
    two hands' blocking, of a pot that is taken to double unless a seat is all-in."""
    growth = np.where(tree.deal_numbers(leaves) < 0, 0, np.where(tree.is_all_in(leaves), 1, 2))
    pots = -growth * tree.payoffs(leaves).sum(axis=1)
    by_bucket: list[Any] = [reaches, reaches * blocking]
    met, blocked = (np.cumsum(each, axis=1)[:, -1:] for each in by_bucket)
    return np.asarray(pots[:, None] * (blocking * met - blocked))


def value_early_play(
    model: Model, chain: Chain, deals: Sequence[Mapping[int, Floats32]], runner: Runner
) -> tuple[list[Floats32], Floats32]:
    """Tables of each action's payoff before the flop and on it, and `value_drawn_buckets` for the
    `deals` of each texture."""
    tree, threads = model.tree, runner.threads
    tables, flop_values, drawn_values = [model.action_values(threads, VALUING_TREMBLE)], None, None
    reaches = [model.reaches(seat, VALUING_TREMBLE) for seat in (0, 1)]
    for leaf, number in enumerate(tree.leaves(0).tolist()):
        for texture, root in enumerate(tree.children(number)):
            # Not by `@`, whose rounding depends on the machine.
            starts = [
                np.cumsum(each[leaf, :, None] * chain.by_texture[texture].flop, axis=0)[-1]
                for each in reaches
            ]
            on_flop = Model(tree, model.street.following[texture], starts, root)
            flop_values = on_flop.action_values(threads, VALUING_TREMBLE, flop_values)
            drawn_values = value_drawn_buckets(on_flop, [deals[texture]] * 2, threads, drawn_values)
    assert flop_values is not None
    assert drawn_values is not None
    runner.advance()
    return [*tables, flop_values], drawn_values
