"""What a pass runs over besides the tree: the `dramaha_street` of csrc/solver/solver.h.

Matrices and endings are dicts of a struct's fields. Their pointers keep their arrays alive.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .library import Floats, ffi, lib, pointer
from .sweeps import sort_by_rank
from .trees import ONE_REFUSED

Floats32: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.uint16]
Fields: TypeAlias = dict[str, Any]

_BLOCK: int = lib.DRAMAHA_BLOCK


def cut_levels(weights: Floats, levels: int) -> Bytes:
    """A level for each step along the last axis, so that the levels weigh about the same."""
    weights, steps = np.ascontiguousarray(weights, np.float64), weights.shape[-1]
    level_of = np.empty(weights.shape, np.uint8)
    lib.dramaha_cut_levels(
        pointer(weights), weights.size // steps, steps, levels, pointer(level_of)
    )
    return level_of


def fit_buckets(first: Floats32, second: Floats32) -> Floats32:
    """From each seat's chances (cards, buckets) of holding a card: that two hands share none."""
    fits = np.empty((first.shape[1], second.shape[1]), np.float32)
    lib.dramaha_fit_buckets(
        pointer(first), len(fits), pointer(second), fits.shape[1], pointer(fits)
    )
    return fits


def _matrix(dense: Floats32) -> Fields:
    (inputs, outputs), (input_step, output_step) = dense.shape, np.array(dense.strides) // 4
    blocks = -(-outputs // _BLOCK)
    spans, weights = np.empty((blocks, 2), np.int32), np.empty(blocks * inputs * _BLOCK, np.float32)
    start = ffi.cast("float *", dense.ctypes.data)
    lib.dramaha_pack_matrix(
        start, inputs, input_step, outputs, output_step, pointer(spans), pointer(weights)
    )
    used = weights[: _BLOCK * int((spans[:, 1] - spans[:, 0]).sum())]
    return {"outputs": outputs, "spans": pointer(spans), "weights": pointer(used.copy())}


class Moves:
    """How a seat's buckets come to a street, by matrices of chances (buckets before, after).

    Both are by the outcome of the draw. Where there is none, `deal` has only 0.
    """

    def __init__(
        self,
        deal: Mapping[int, NDArray[Any]],
        draw: Mapping[int, NDArray[Any]] | None = None,
        chance: float = 1,
    ) -> None:
        """`chance` is that of the deal's outcome. The seats share it, so only reach counts it."""
        self._fields = {"draw": self._pack(draw or {}, 1), "deal": self._pack(deal, chance)}
        self.struct = ffi.new("dramaha_moves *", self._fields)

    @staticmethod
    def _pack(by_outcome: Mapping[int, NDArray[Any]], chance: float) -> list[Fields]:
        packed: dict[int, Fields] = {}
        for given in by_outcome.values():
            if id(given) not in packed:
                dense = given.astype(np.float32, copy=False)
                forward = dense if chance == 1 else dense * np.float32(chance)
                packed[id(given)] = {"forward": _matrix(forward), "back": _matrix(dense.T)}
        return [packed.get(id(by_outcome.get(each)), {}) for each in range(ONE_REFUSED + 1)]


def level_endings(omaha_levels: int = 1, busts_play_omaha: bool = False) -> Fields:
    """Before the river there are only folds, which need no levels."""
    kind = lib.DRAMAHA_BY_LEVELS
    return {"kind": kind, "omaha_levels": omaha_levels, "busts_play_omaha": busts_play_omaha}


def matrix_endings(fits: Floats32, edges: Floats32) -> Fields:
    """Both are (seat 0's buckets, seat 1's), and `edges` is seat 0's."""
    return {
        "kind": lib.DRAMAHA_BY_MATRIX,
        "fits": [_matrix(fits.T), _matrix(fits)],
        "edges": [_matrix(edges.T), _matrix(-edges)],
    }


class Ranks(NamedTuple):
    """A seat's hands on one river. Both are 0 for a hand that it blocks, and only then."""

    draw: Words
    omaha: Words


class Sweep:
    """Two seats' different hands of sorted cards, with each one's place among the other's or -1."""

    def __init__(self, cards: Sequence[Bytes], same_hands: Sequence[NDArray[np.int32]]) -> None:
        self._cards, self._same_hands = cards, same_hands
        self._places = pointer(np.empty(lib.DRAMAHA_SUBSETS, np.int32))
        lists = [each for hands in cards for each in (pointer(hands), len(hands))]
        self._count = lib.dramaha_place_subsets(*lists, self._places)

    def endings(self, ranks: Sequence[Ranks]) -> Fields:
        hands = []
        for cards, same, halves in zip(self._cards, self._same_hands, ranks, strict=True):
            by_omaha = sort_by_rank(cards, -halves.omaha)  # which wraps round, and keeps 0
            by_draw = sort_by_rank(cards, halves.draw)
            lists = {"by_draw": by_draw, "by_omaha": by_omaha, "same_hands": pointer(same)}
            hands.append({"live": len(by_draw), **lists})
        subsets = {"subset_places": self._places, "subset_count": self._count}
        return {"kind": lib.DRAMAHA_BY_SWEEP, "hands": hands, **subsets}


def pair_endings(held: Sequence[NDArray[np.uint64]], ranks: Sequence[Ranks]) -> Fields:
    """`held` has the sets of all the cards that each hand has had."""
    hands = [
        {"held": pointer(cards), "draw_ranks": pointer(draw), "omaha_ranks": pointer(omaha)}
        for cards, (draw, omaha) in zip(held, ranks, strict=True)
    ]
    return {"kind": lib.DRAMAHA_BY_PAIRS, "hands": hands}


class Street:
    """One street on one board, and through `following` all that comes after it. Pairs are by seat.

    With no `endings`, folds go on to the next street. `columns` has each entry's in the tables.
    On a model's first street, `add_to_leaves` may give more values from the leaves and their
    reaches.
    """

    add_to_leaves: Callable[[Any, Any], Floats] | None = None

    def __init__(
        self,
        entries: Sequence[int],
        endings: Fields | None = None,
        following: Sequence["Street"] = (),
        moves: Sequence[Moves] = (),
        columns: Sequence[NDArray[Any] | None] = (None, None),
        locks: Sequence[Floats | None] = (None, None),
    ) -> None:
        self.entries, self.following = entries, following
        self.columns = [None if each is None else each.astype(np.int32) for each in columns]
        self.by_hand: bool = (
            following[0].by_hand if endings is None else endings["kind"] >= lib.DRAMAHA_BY_SWEEP
        )
        assert all(each is None or each.shape[1] == entries[i] for i, each in enumerate(locks))
        self._held: Fields = {"endings": endings or {}}
        self.struct = ffi.new("dramaha_street *", self._held)
        self._set(
            entries=list(entries),
            columns=list(map(pointer, self.columns)),
            locks=list(map(pointer, locks)),
            outcomes=len(following),
            next=ffi.new("dramaha_street *[]", [each.struct for each in following]),
        )
        self.move_by(moves)

    def move_by(self, moves: Sequence[Moves]) -> None:
        self.moves = moves
        self._set(moves=[each.struct for each in moves])

    def _set(self, **fields: Any) -> None:
        self._held.update(fields)
        for name, value in fields.items():
            setattr(self.struct, name, value)

    def play_by(self, table: Floats32 | Bytes) -> None:
        """A table is (rows, columns). An action's chance is its part of its decision's weights."""
        for count, columns in zip(self.entries, self.columns, strict=True):
            if (count - 1 if columns is None else columns.max(initial=0)) >= table.shape[1]:
                raise ValueError("a bucket has no column in its table")
        self.table = table
        given = {"bytes" if table.dtype == np.uint8 else "weights": pointer(table)}
        fields = {"weights": ffi.NULL, "width": table.shape[1], **given}
        self._set(tables=self._held.get("tables", {}) | fields)

    def learn_in(self, regrets: Floats32, averages: Floats32) -> None:
        assert regrets.shape == averages.shape
        assert regrets.shape[1] >= max(self.entries)
        self.regrets = regrets
        sums = {"regrets": pointer(regrets), "averages": pointer(averages)}
        self._set(tables={"width": regrets.shape[1], **sums})

    def keep_choices(self, choices: Bytes) -> None:
        """(rows, the hero's entries), for a best response to write or to repeat."""
        self._set(choices=pointer(choices))

    def skip_rare_deals(self, deals: int, entries_before: Sequence[int]) -> None:
        self._set(
            visits=[ffi.new("dramaha_visit[]", deals) for _ in entries_before],
            visit_values=[pointer(np.zeros((deals, each), np.float32)) for each in entries_before],
        )
