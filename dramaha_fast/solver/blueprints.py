"""All that a strategy is made of, as plain data and as a file."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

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
from .._native.features import FEATURE_STEPS, FLOP_TRAITS
from .._native.models import Bytes, Floats32
from .._native.multiway import Keys
from .._native.play import Play, Setup
from .._native.trees import FLOP, PREFLOP, RIVER, STREETS, Root, TreeSize
from ..errors import DramahaError, GameError, whole_number
from ..games import Game
from ..play.stakes import Betting, refuse_posts, stored_betting
from .deflated import Deflated
from .flops import TEXTURES
from .grids import DECLARED, MOST_LEVELS, Grid
from .merged_trees import MOST_MERGED_NODES, MergedTree
from .trees import Tree, grow_tree

# A file holds no tree, strengths or solved turns: its version stands for how they are found.
KIND, VERSION = "strategy", 2
MOST_SEATS, MOST_SIZES = 7, 4

WholeTree: TypeAlias = Tree | MergedTree


class Blueprint(NamedTuple):
    """For each street, `dealt` counts the hands in each (texture, box of the grid), and `weights`
    has one for each (row of the tree, bucket). An action's chance is its part of its decision's.

    `values` has tables of payoffs: before the flop, on it, and for each row of the flop that is a
    draw, by what the discard expects. A file of format 1 has none.

    With three seats or more, `keys` are those of its merged tree. Its values count from each
    decision on, in pots, and tables for the turn and the river follow the other three.
    """

    game: Game
    betting: Betting
    iterations: int
    seed: int
    gap: float
    grid: Grid
    dealt: Sequence[NDArray[np.int64]]
    weights: Sequence[Bytes]
    resolves_rivers: bool
    resolves_turns: bool = False
    values: Sequence[Floats32] = ()
    keys: Keys | None = None

    def values_on(self, street: int) -> Floats32 | None:
        place = street + (street > FLOP)
        return self.values[place] if place < len(self.values) else None

    @property
    def margin(self) -> float:
        """By how much a discard's value may fall short of a hand's best."""
        return 0.1 * self.betting.unit if self.keys is None else 0.02


def check_solvable(game: Game, betting: Betting) -> None:
    if game.draws != 1:
        raise GameError(
            f"solve takes games with one draw, and {game} has three: each draw makes the tree "
            "up to 36 times as large"
        )
    if betting.seats > MOST_SEATS:
        raise DramahaError(f"solve takes two to seven seats, and this betting has {betting.seats}")
    if betting.seats > 2 and len(betting.sizes) > MOST_SIZES:
        raise DramahaError(
            f"with three seats or more, solve takes at most {MOST_SIZES} sizes, "
            f"and this betting has {len(betting.sizes)}"
        )
    refuse_posts(betting, "solve")


def whole_tree(
    game: Game, betting: Betting, buckets: Sequence[int], bytes_each: int = 1, more: int = 0
) -> Tree:
    """With room for some bytes for each action of each street's buckets, and `more`."""

    def other_bytes(size: TreeSize) -> int:
        return more + bytes_each * sum(map(math.prod, zip(size.rows, buckets, strict=True)))

    root = Root(Play(Setup(game, betting)), PREFLOP, textures=len(TEXTURES))
    return grow_tree(root, other_bytes, ", or fewer levels")


def tree_for(game: Game, betting: Betting, grid: Grid, keys: Keys | None) -> WholeTree:
    if keys is not None:
        return MergedTree(game, betting, keys)
    return whole_tree(game, betting, [grid.count(street) for street in STREETS])


def save_blueprint(
    blueprint: Blueprint, tree: WholeTree, path: PathLike, replace: bool = True
) -> None:
    packed = Deflated.of(blueprint.weights).packed
    arrays: Arrays = {f"joins_{street}": joins for street, joins in blueprint.grid.joins.items()}
    arrays |= {f"values_{number}": table for number, table in enumerate(blueprint.values)}
    for street in STREETS:
        arrays |= {f"dealt_{street}": blueprint.dealt[street], f"deflated_{street}": packed[street]}
    fields = {
        name: getattr(blueprint, name)
        for name in ("iterations", "seed", "gap", "resolves_rivers", "resolves_turns")
    }
    fields |= {
        "game": store_game(blueprint.game, arrays),
        "betting": vars(blueprint.betting),
        "edges": [[edges.tolist() for edges in by_axis] for by_axis in blueprint.grid.edges],
        "tree": tree.fingerprint(),
        "shapes": [(tree.size.rows[street], blueprint.grid.count(street)) for street in STREETS],
        "deflated": list(map(len, packed)),
    }
    if blueprint.keys is not None:
        arrays["keys"], fields["nodes"] = blueprint.keys, len(blueprint.keys)
    write_arrays(path, KIND, VERSION, fields, arrays, replace)


def load_blueprint(path: PathLike) -> tuple[Blueprint, WholeTree]:
    with open_arrays(path, KIND, VERSION) as file:
        fields = file.fields
        game, betting = load_game(fields["game"], file), stored_betting(**fields["betting"])
        check_solvable(game, betting)
        grid = _load_grid(file)
        keys = None
        if betting.seats > 2:
            nodes = whole_number(fields["nodes"], "nodes", 1, 2 * MOST_MERGED_NODES)
            keys = file.array("keys", np.uint64, (nodes,))
        tree = tree_for(game, betting, grid, keys)
        shapes = [(tree.size.rows[street], grid.count(street)) for street in STREETS]
        value_shapes = *shapes[:2], (shapes[FLOP][0], *grid.shape(DECLARED)[::2]), *shapes[2:]
        blueprint = Blueprint(
            game,
            betting,
            whole_number(fields["iterations"], "iterations", 1),
            whole_number(fields["seed"], "seed", 0),
            float(fields["gap"]),
            grid,
            [
                file.array(f"dealt_{each}", np.int64, (len(TEXTURES), math.prod(grid.shape(each))))
                for each in STREETS
            ],
            (_load_format_1 if fields["version"] == 1 else _load_deflated)(file, tree, shapes),
            bool(fields["resolves_rivers"]),
            bool(fields.get("resolves_turns")),
            [
                file.array(f"values_{i}", np.float32, each)
                for i, each in enumerate(value_shapes[: 3 if keys is None else None])
                if "values_0" in file
            ],
            keys,
        )
    return blueprint, tree


def _load_grid(file: ArrayFile) -> Grid:
    stored = file.fields["edges"]
    if [len(by_axis) for by_axis in stored] != [3] * len(STREETS):
        raise ValueError("its grid lacks a street or an axis")
    grid = Grid([[np.array(edges, np.uint16) for edges in by_axis] for by_axis in stored])
    for street in STREETS:
        draws, traits, omahas = grid.shape(street)
        if not (
            2 <= draws == omahas == grid.levels.draw <= MOST_LEVELS
            and traits <= (1 if street == RIVER else FLOP_TRAITS)
        ):
            raise ValueError("its grid has the wrong number of levels")
        for edges in grid.edges[street]:
            if edges.ndim != 1 or (edges[1:] < edges[:-1]).any() or (edges > FEATURE_STEPS).any():
                raise ValueError("its levels are out of order")
    names = {"flop_cells": FLOP, f"joins_{PREFLOP}": PREFLOP, f"joins_{FLOP}": FLOP}
    joins = {
        street: file.array(name, np.uint16, (math.prod(grid.shape(street)),))
        for name, street in names.items()
        if name in file
    }
    return Grid(grid.edges, joins)


def _load_deflated(
    file: ArrayFile, tree: WholeTree, shapes: Sequence[tuple[int, int]]
) -> Sequence[Bytes]:
    """The river's table takes a second to unpack, and a chart may never need it."""
    if (tree.fingerprint(), list(map(list, shapes))) != (
        file.fields["tree"],
        file.fields["shapes"],
    ):
        raise ValueError("it is for another tree")
    sizes = [
        min(size, 2 * math.prod(shape) + 100)
        for size, shape in zip(file.fields["deflated"], shapes, strict=True)
    ]
    return Deflated(
        [file.array(f"deflated_{street}", np.uint8, (sizes[street],)) for street in STREETS], shapes
    )


def _load_format_1(
    file: ArrayFile, tree: WholeTree, shapes: Sequence[tuple[int, int]]
) -> Sequence[Bytes]:
    """Each table is in pieces."""
    tables = [np.empty(shape, np.uint8) for shape in shapes]
    for street, table in enumerate(tables):
        step = MAX_DEFLATED_BYTES // table.shape[1]
        for row in range(0, len(table), step):
            piece = table[row : row + step]
            piece[...] = file.array(f"weights_{street}_{row}", np.uint8, piece.shape)
        if len(table) and not np.bitwise_or.reduceat(table, tree.first_rows(street)).all():
            raise ValueError("one of its decisions has no action")
    return tables
