"""All that a strategy is made of, as plain data and as a file."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._array_files import (
    MAX_DEFLATED_BYTES,
    ArrayFile,
    Arrays,
    load_game,
    open_arrays,
    store_game,
    write_arrays,
)
from .._files import PathLike
from .._native.duels import FLOP_TRAITS, READING_STEPS
from .._native.passes import ByteTables
from .._native.play import Setup
from .._native.trees import FLOP, PREFLOP, RIVER, STREETS
from ..errors import DramahaError, GameError, whole_number
from ..games import Game
from ..play.stakes import Betting, refuse_posts_and_rake, stored_betting
from .flops import TEXTURES
from .grids import MOST_LEVELS, Grid
from .regrets import grow_tree
from .trees import Tree

# A file holds no tree, strengths or re-solved rivers: its version stands for how they are found.
KIND, VERSION = "strategy", 1


class Solution(NamedTuple):
    """For each street, `dealt` counts the hands in each (texture, box of the grid), and `weights`
    has one for each (row of the tree, cell). An action's chance is its part of its decision's."""

    game: Game
    betting: Betting
    iterations: int
    seed: int
    gap: float
    grid: Grid
    dealt: Sequence[NDArray[np.int64]]
    weights: ByteTables
    resolves_rivers: bool


def check_solvable(game: Game, betting: Betting) -> None:
    if game.draws != 1:
        raise GameError(
            f"solve takes games with one draw, and {game} has three: each draw makes the tree "
            "up to 36 times as large"
        )
    if betting.seats != 2:
        raise DramahaError(
            f"solve is for heads-up play, and this betting has {betting.seats} stacks: give it two"
        )
    refuse_posts_and_rake(betting, "solve")


def tree_for(game: Game, betting: Betting, grid: Grid) -> Tree:
    return grow_tree(Setup(game, betting), grid.cell_counts, bytes_each=1, textures=len(TEXTURES))


def _pieces(street: int, table: NDArray[np.uint8]) -> Arrays:
    """Views of a table, each small enough to be compressed."""
    step = MAX_DEFLATED_BYTES // table.shape[1]
    return {
        f"weights_{street}_{row}": table[row : row + step] for row in range(0, len(table), step)
    }


def save_solution(solution: Solution, path: PathLike, replace: bool = True) -> None:
    assert solution.grid.flop_cells is not None
    arrays: Arrays = {"flop_cells": solution.grid.flop_cells}
    for street in STREETS:
        arrays[f"dealt_{street}"] = solution.dealt[street]
        arrays |= _pieces(street, solution.weights[street])
    fields = {
        "game": store_game(solution.game, arrays),
        "betting": vars(solution.betting),
        "iterations": solution.iterations,
        "seed": solution.seed,
        "gap": solution.gap,
        "resolves_rivers": solution.resolves_rivers,
        "edges": [[edges.tolist() for edges in by_axis] for by_axis in solution.grid.edges],
    }
    write_arrays(path, KIND, VERSION, fields, arrays, replace)


def load_solution(path: PathLike) -> tuple[Solution, Tree]:
    with open_arrays(path, KIND, VERSION) as file:
        fields = file.fields
        game, betting = load_game(fields["game"], file), stored_betting(**fields["betting"])
        check_solvable(game, betting)
        grid = _load_grid(file)
        tree = tree_for(game, betting, grid)
        solution = Solution(
            game,
            betting,
            whole_number(fields["iterations"], "iterations", 1),
            whole_number(fields["seed"], "seed", 0),
            float(fields["gap"]),
            grid,
            [_load_dealt(file, grid, street) for street in STREETS],
            [_load_weights(file, tree, street, grid.cell_counts[street]) for street in STREETS],
            bool(fields["resolves_rivers"]),
        )
    return solution, tree


def _load_dealt(file: ArrayFile, grid: Grid, street: int) -> NDArray[np.int64]:
    return file.array(f"dealt_{street}", np.int64, (len(TEXTURES), math.prod(grid.shape(street))))


def _load_grid(file: ArrayFile) -> Grid:
    stored = file.fields["edges"]
    if [len(by_axis) for by_axis in stored] != [3] * len(STREETS):
        raise ValueError("its grid lacks a street or an axis")
    grid = Grid([[np.array(edges, np.uint16) for edges in by_axis] for by_axis in stored])
    for street in STREETS:
        draws, traits, omahas = grid.shape(street)
        most_traits = 1 if street in (PREFLOP, RIVER) else FLOP_TRAITS
        if not (draws == omahas == grid.levels <= MOST_LEVELS and traits <= most_traits):
            raise ValueError("its grid has the wrong number of levels")
        for edges in grid.edges[street]:
            if edges.ndim != 1 or (edges[1:] < edges[:-1]).any() or (edges > READING_STEPS).any():
                raise ValueError("its levels are out of order")
    return Grid(grid.edges, file.array("flop_cells", np.uint16, (math.prod(grid.shape(FLOP)),)))


def _load_weights(file: ArrayFile, tree: Tree, street: int, cells: int) -> NDArray[np.uint8]:
    table = np.empty((tree.size.rows[street], cells), np.uint8)
    for name, piece in _pieces(street, table).items():
        piece[...] = file.array(name, np.uint8, piece.shape)
    if len(table) and not np.bitwise_or.reduceat(table, tree.first_rows(street)).all():
        raise ValueError("one of its decisions has no action")
    return table
