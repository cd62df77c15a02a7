"""All that a solved spot is made of, as plain data and as a file.

A file holds no tree, and a flop's holds none of its turns. Its version stands for how they are
found.
"""

import io
import json
import math
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from .._array_files import ArrayFile, Arrays, load_game, open_arrays, store_game, write_archive
from .._files import PathLike
from .._machine import require_memory
from .._native.trees import FLOP, RIVER, TURN, Sizes
from ..cards import read_cards
from ..play.stakes import stored_betting
from ..rankings import HANDS
from .abstraction import Abstraction
from .endgames import Endgame, Listed
from .flop_draws import SHAPE, DrawnBuckets
from .flop_play import FlopPlay
from .holdings import avoid
from .responses import Bounds
from .spots import Spot, read_spot
from .trees import Tree

KIND, VERSION = "solution", 1


class Solved(NamedTuple):
    """`locked` has the nodes that are locked. The figures are in chips."""

    spot: Spot
    play: Endgame | FlopPlay
    locked: Sequence[int]
    values: tuple[float, ...]
    best_responses: tuple[float, ...]
    bounds: Bounds


def _named(prefix: str, parts: Any) -> Arrays:
    return {f"{prefix}.{name}": part for name, part in parts._asdict().items() if part is not None}


def _parts(prefix: str, arrays: Arrays) -> Arrays:
    return {
        name.removeprefix(f"{prefix}."): part
        for name, part in arrays.items()
        if name.startswith(f"{prefix}.")
    }


def _checksum(fields: Mapping[str, Any], arrays: Arrays) -> int:
    """The zip checks each member, and this that they all belong together."""
    checksum = zlib.crc32(json.dumps(fields, sort_keys=True).encode())
    for array in arrays.values():
        checksum = zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, checksum)
    return checksum


def save_solved(solved: Solved, file: BinaryIO) -> None:
    spot, play = solved.spot, solved.play
    arrays = _named("seat0", play.listed[0]) | _named("seat1", play.listed[1])
    if isinstance(play, FlopPlay):
        arrays |= {
            "tables": play.table,
            "values": play.flop_values,
            "drawn_values": play.drawn_values,
        }
        arrays |= _named("drawn", play.drawn)
    else:
        arrays["tables"] = play.tables[0]
        if play.turn_values is not None:
            arrays |= {"values": play.turn_values, "river_tables": np.array(play.tables[1:])}
        if play.abstraction is not None:
            arrays |= _named("abstraction", play.abstraction)
    fields = {
        "board": str(spot.board),
        "game": store_game(spot.game, arrays),
        "betting": vars(spot.betting),
        "pot": spot.pot,
        "sizes": spot.sizes,
        "tree": play.tree.fingerprint(),
        "locked": solved.locked,
        "seed": play.seed if isinstance(play, FlopPlay) else None,
        "is_guarded": isinstance(play, FlopPlay) or play.is_guarded,
        "values": solved.values,
        "best_responses": solved.best_responses,
        "bounds": [each if math.isfinite(each) else None for each in solved.bounds],
        "layout": [(name, array.dtype.name, array.shape) for name, array in arrays.items()],
    }
    write_archive(
        file, KIND, VERSION, {"solved": fields, "checksum": _checksum(fields, arrays)}, arrays
    )


def _read_arrays(file: ArrayFile) -> Arrays:
    layout = file.fields["solved"]["layout"]
    size = sum(np.dtype(dtype).itemsize * math.prod(shape) for _, dtype, shape in layout)
    require_memory(size, "this solution", "Open it with more memory")
    arrays = {name: file.array(name, dtype, tuple(shape)) for name, dtype, shape in layout}
    if _checksum(file.fields["solved"], arrays) != file.fields["checksum"]:
        raise ValueError("its parts do not belong together")
    return arrays


def _require(holds: Any, part: str) -> None:
    if not holds:
        raise ValueError(f"its {part} do not fit its spot")


def _check_tables(tree: Tree, arrays: Arrays) -> None:
    """C trusts the shapes of these and of the seats, and anybody can make a checksum."""
    street = tree.root.street
    shapes = {"tables": (tree.size.rows[street],), "river_tables": (48, tree.size.rows[RIVER])}
    for name in list(shapes)[: 1 + (street == TURN)]:
        table = arrays[name]
        _require(table.dtype == np.float32 and table.shape[:-1] == shapes[name], "tables")
        _require(table.min(initial=0) >= 0 and table.max(initial=0) < np.inf, "tables")
    if street < RIVER:
        _require(len(arrays["values"]) == tree.size.rows[street], "values")
    if street == FLOP:
        shape = 2, 2, tree.size.deals[FLOP], math.prod(SHAPE)
        _require(arrays["drawn_values"].shape == shape, "values")
        levels = zip(DrawnBuckets._fields, SHAPE, strict=True)
        _require(all(arrays[f"drawn.{name}"].max() < count for name, count in levels), "buckets")


def _check_seats(
    spot: Spot, tree: Tree, listed: Sequence[Listed], locked: Sequence[int], width: int
) -> None:
    bets = (
        {node.number: node for node, _ in tree.decisions(0) if node.kind == "bet"} if locked else {}
    )
    _require(sorted(bets.keys() & locked) == locked, "locks")
    for seat, (indexes, weights, buckets, locks) in enumerate(listed):
        shape = (indexes.size,)
        _require(indexes.dtype == np.int32 and weights.dtype == np.float64, "ranges")
        _require(indexes.size and indexes.shape == weights.shape == shape, "ranges")
        _require((np.diff(indexes, prepend=-1, append=HANDS) > 0).all(), "ranges")
        _require((avoid(indexes, spot.board) & (weights > 0) & (weights < np.inf)).all(), "ranges")
        if buckets is None:
            _require(indexes.size <= width, "ranges")
        else:
            _require(buckets.dtype == np.uint16 and buckets.shape == shape, "buckets")
            _require(buckets.max() < width, "buckets")
        rows = sum(len(bets[each].actions) for each in locked if bets[each].player == seat)
        found = None if locks is None else (locks.dtype, locks.shape)
        _require(found == ((weights.dtype, (rows, *shape)) if rows else None), "locks")


def load_solved(source: PathLike | io.BytesIO) -> Solved:
    with open_arrays(source, KIND, VERSION) as file:
        arrays, fields = _read_arrays(file), file.fields["solved"]
        board = read_cards(fields["board"], "its board", (3, 4, 5))
        rules = load_game(fields["game"], file), stored_betting(**fields["betting"])
        bets, raises = fields["sizes"]
        spot = read_spot(len(board) - 2, board, *rules, fields["pot"], None)._replace(
            sizes=Sizes(tuple(bets), raises)
        )
        tree = spot.tree(lambda _: 0)
        if tree.fingerprint() != fields["tree"]:
            raise ValueError("it is for another tree")
        listed = [Listed(**_parts(f"seat{seat}", arrays)) for seat in (0, 1)]
        _check_tables(tree, arrays)
        _check_seats(spot, tree, listed, fields["locked"], arrays["tables"].shape[1])
        tree.lock(fields["locked"])
        play: Endgame | FlopPlay
        if spot.street == FLOP:
            drawn = DrawnBuckets(**_parts("drawn", arrays))
            play = FlopPlay(
                spot,
                tree,
                listed,
                arrays["tables"],
                arrays["values"],
                drawn,
                arrays["drawn_values"],
                fields["seed"],
            )
        else:
            tables = [arrays["tables"], *(arrays["river_tables"] if spot.street == TURN else ())]
            parts = _parts("abstraction", arrays)
            play = Endgame(
                tree,
                spot.game,
                board,
                tables,
                listed,
                Abstraction(**parts) if parts else None,
                arrays.get("values"),
                fields["is_guarded"],
            )
        bounds = Bounds(*(math.inf if each is None else float(each) for each in fields["bounds"]))
        return Solved(
            spot,
            play,
            fields["locked"],
            tuple(map(float, fields["values"])),
            tuple(map(float, fields["best_responses"])),
            bounds,
        )


class StoredParts(tuple[Any, ...]):
    """Stands for each of the private classes in a `RiverSolution` that 0.2.0 pickled."""

    __slots__ = ()

    def __new__(cls, *parts: Any) -> "StoredParts":
        return super().__new__(cls, parts)


def from_release_2(stored: Mapping[str, Any]) -> Solved:
    """Each seat had a table of its own, of which only its own rows were used."""
    *given, holdings = stored["_spot"]
    spot, (values, best_responses) = Spot(*given), stored["_grade"]
    tree, plays = spot.tree(lambda _: 0), stored["_plays"]
    table = np.ones(
        (tree.size.rows[RIVER], max(weights.shape[1] for weights, _ in plays)), np.float32
    )
    for seat, (weights, _) in enumerate(plays):
        rows = tree.players(RIVER) == seat
        table[rows, : weights.shape[1]] = weights[rows]
    listed = [
        Listed(hands[0], hands[1], buckets)
        for hands, (_, buckets) in zip(holdings, plays, strict=True)
    ]
    gain = max((sum(best_responses) - sum(values)) / 2, 0.0)
    play = Endgame(tree, spot.game, spot.board, [table], listed)
    return Solved(spot, play, (), values, best_responses, Bounds(gain, gain, 0.0))
