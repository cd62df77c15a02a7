"""The model of the deal: how hands move from cell to cell, as counted over real deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._chunks import Runner
from .._native.duels import READING_STEPS, Words
from .._native.passes import ONE_REFUSED, Chain, Moves, Shares
from .._native.trees import DECLARED, FLOP, PREFLOP, RIVER, TURN
from ..games import Game
from .deals import deal_hands
from .flops import DealtFlop, texture_chances
from .grids import DRAW, OMAHA, Grid, Histograms, count_readings

BYTES_TO_START = 500_000_000  # a game's tables, the boards in hand and the threads' stacks

# A hand's cells by stage, with a column for each way from the draw on.
Cells = dict[int, Words]


@dataclass(frozen=True)
class _Survey:
    game: Game

    def __call__(self, flop: DealtFlop) -> Histograms:
        return count_readings(deal_hands(flop, self.game, board_count=16))


def survey(game: Game, flops: Sequence[DealtFlop], runner: Runner) -> Histograms:
    """A small sample of readings, to fit a grid to."""
    histograms: Histograms = np.sum(list(runner.map(_Survey(game), flops)), axis=0)
    return histograms


class Paths(NamedTuple):
    """Hands as the cells that they pass through, and whether each would refuse its open card."""

    flop: DealtFlop
    cells: Cells
    refused: NDArray[np.bool]


@dataclass(frozen=True)
class PathFinder:
    """Deals on a flop, and gives the hands' paths through each grid, with that grid's styles."""

    game: Game
    board_count: int
    grids: Sequence[tuple[Grid, int]]

    def __call__(self, flop: DealtFlop) -> list[Paths]:
        most_styles = max(styles for _, styles in self.grids)
        hands = deal_hands(flop, self.game, self.board_count, most_styles)
        counts, found = self.game.max_draw + 1, []
        for grid, styles in self.grids:
            cells = grid.locate(hands)
            cells[DECLARED] = cells[DECLARED][:, : styles * counts].copy()
            found.append(Paths(flop, cells, hands.refused[:, min(1, self.game.max_draw)].copy()))
        return found


def join_rare_flops(grid: Grid, paths: Sequence[Paths], least: int) -> Grid:
    """Joins the flop's rare boxes, in the grid and in the paths."""
    joined = grid.joining_rare_flops(count_cells(grid, paths, FLOP), least)
    assert joined.flop_cells is not None
    for each in paths:
        each.cells[FLOP] = joined.flop_cells[each.cells[FLOP]]
    return joined


def count_cells(grid: Grid, paths: Sequence[Paths], stage: int) -> NDArray[np.int64]:
    counts = np.zeros(grid.cell_counts[stage], np.int64)
    for each in paths:
        counts += np.bincount(each.cells[stage].ravel(), minlength=len(counts))
    return counts


class _Counter:
    """Counts the moves in some paths, and turns the counts into chances."""

    # With a broader model to lean on, each cell counts as having made this many of its moves.
    BORROWED_MOVES = 20

    def __init__(self, grid: Grid, paths: Sequence[Paths]) -> None:
        self.grid = grid
        # With the rows last, so that each way's cells lie together.
        self.cells = {
            stage: np.concatenate([each.cells[stage].T for each in paths], axis=-1)
            for stage in paths[0].cells
        }
        self.refused = np.concatenate([each.refused for each in paths])

    def chances(
        self, stage: int, before: Words, after: NDArray[Any], width: int, broader: Any
    ) -> NDArray[np.float32]:
        """A cell that no hand was in moves as the broader model says, or as its nearest cell."""
        height = self.grid.cell_counts[stage]
        moves = before.astype(np.intp).ravel() * width + after.ravel()
        counts = np.bincount(moves, minlength=height * width).reshape(height, width)
        totals = counts.sum(axis=1, keepdims=True)
        if broader is not None:
            counts, totals = counts + self.BORROWED_MOVES * broader, totals + self.BORROWED_MOVES
        elif not totals.all():
            nearest = self.grid.nearest_cells(stage, totals[:, 0] > 0)
            counts, totals = counts[nearest], totals[nearest]
        return np.asarray(counts / totals, np.float32)

    def between(self, first: int, second: int, broader: Any, way: Any = ...) -> NDArray[np.float32]:
        before, after = self.cells[first], self.cells[second][way]
        before = before[way] if before.ndim > 1 else before
        return self.chances(first, before, after, self.grid.cell_counts[second], broader)

    def with_open_card(self, broader: Any) -> list[NDArray[np.float32]]:
        """The moves of a one-card draw that keeps its card, and of one that refuses it."""
        width = self.grid.cell_counts[TURN]
        after = self.cells[TURN][1] + np.where(self.refused, width, 0)
        both = None if broader is None else np.hstack([broader[1], broader[ONE_REFUSED]])
        return np.hsplit(self.chances(DECLARED, self.cells[DECLARED][1], after, 2 * width, both), 2)


def count_moves(
    game: Game, grid: Grid, paths: Sequence[Paths], chance: float, broader: Moves | None
) -> Moves:
    """Where the paths are few, it leans on `broader` moves in the same grid."""
    counter, counts = _Counter(grid, paths), range(game.max_draw + 1)
    styles = range(len(counter.cells[DECLARED]) // len(counts))
    draw = {k: counter.between(DECLARED, TURN, broader and broader.draw[k], k) for k in counts}
    if game.open_card and game.max_draw:
        draw[1], draw[ONE_REFUSED] = counter.with_open_card(broader and broader.draw)

    def declare(style: int, count: int) -> NDArray[np.float32]:
        way = style * len(counts) + count
        return counter.between(FLOP, DECLARED, broader and broader.declare[style][count], way)

    return Moves(
        chance=chance,
        flop=counter.between(PREFLOP, FLOP, broader and broader.flop),
        declare=[[declare(style, count) for count in counts] for style in styles],
        draw=draw,
        river=counter.between(TURN, RIVER, broader and broader.river),
    )


def count_chain(game: Game, grid: Grid, paths: Sequence[Paths]) -> Chain:
    on_any_flop = count_moves(game, grid, paths[::3], 1, None)  # only to lean on, so a part will do
    by_texture = [
        count_moves(game, grid, on_texture(paths, texture), chance, on_any_flop)
        for texture, chance in enumerate(texture_chances())
    ]
    dealt = count_cells(grid, paths, PREFLOP)
    return Chain(grid.cell_counts, dealt / dealt.sum(), by_texture)


def on_texture(paths: Sequence[Paths], texture: int) -> list[Paths]:
    return [each for each in paths if each.flop.texture == texture]


def showdown_shares(game: Game, sample: Histograms, hero: Grid, rival: Grid) -> Shares:
    """Where levels of the two grids overlap, the sample tells how often each is the better."""
    steps = np.arange(READING_STEPS)
    halves = 1 + np.sign(steps - steps[:, None])  # won by the hero's step from the rival's

    def shares(axis: int) -> NDArray[np.float64]:
        hero_steps, rival_steps = (
            np.where(
                grid.levels_by_step(RIVER, axis) == np.arange(grid.levels)[:, None],
                100 * sample[RIVER, axis] + 1,  # so that a level with no sample has an order too
                0,
            )
            for grid in (hero, rival)
        )
        pairs = np.outer(rival_steps.sum(axis=1), hero_steps.sum(axis=1))
        return np.asarray(rival_steps @ halves @ hero_steps.T / np.maximum(2 * pairs, 1))

    return Shares(shares(DRAW), shares(OMAHA), game._busts_play_omaha)
