"""The public tree of a heads-up game: csrc/solver/tree.c and follow.c."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .library import ffi, lib, pointer
from .play import Play, Setup
from .structs import StructType

PREFLOP: int = lib.DRAMAHA_PREFLOP
FLOP: int = lib.DRAMAHA_FLOP
TURN: int = lib.DRAMAHA_TURN
RIVER: int = lib.DRAMAHA_RIVER
DECLARED: int = lib.DRAMAHA_DECLARED
STREETS = (PREFLOP, FLOP, TURN, RIVER)
STAGES = (*STREETS, DECLARED)

MOST_CHILDREN: int = lib.DRAMAHA_MOST_CHILDREN
MOST_NODES = 20_000_000  # which take about half a second to count

_KINDS = {
    lib.DRAMAHA_BET_NODE: "bet",
    lib.DRAMAHA_DECLARE_NODE: "declare",
    lib.DRAMAHA_OPEN_CARD_NODE: "open card",
    lib.DRAMAHA_DEAL_NODE: "deal",
    lib.DRAMAHA_FOLD_NODE: "fold",
    lib.DRAMAHA_SHOWDOWN_NODE: "showdown",
}
_NODE = StructType("dramaha_node")


class TreeSize(NamedTuple):
    """The decisions on each street, their actions, and the memory of the nodes."""

    textures: int
    nodes: int
    decisions: tuple[int, ...]
    rows: tuple[int, ...]
    bytes: int


class Node(NamedTuple):
    """One node. A decision's `rows` are those of its actions in its street's table. At an end,
    seat 0 nets from `worst` to `best` units, as it wins from none to all of the pot."""

    kind: str
    player: int
    street: int
    children: range
    actions: tuple[int, ...]
    decision: int
    rows: slice
    best: float
    worst: float


def _grow(setup: Setup, root: Play | None, struct: Any) -> TreeSize | None:
    play = (root or Play(setup))._struct
    if not lib.dramaha_grow_tree(setup.struct, play, MOST_NODES, struct):
        return None
    node_bytes = struct.node_count * ffi.sizeof("dramaha_node")
    by_street = tuple(struct.decisions), tuple(struct.rows)
    return TreeSize(struct.textures, struct.node_count, *by_street, node_bytes)


def measure_tree(setup: Setup, root: Play | None, textures: int) -> TreeSize | None:
    """Without using any memory. None if it has over MOST_NODES nodes, or a hand too long."""
    return _grow(setup, root, ffi.new("dramaha_tree *", {"textures": textures}))


class NativeTree:
    """The tree of a whole hand, or of the rest of one from a turn or river. Node 0 is the root."""

    def __init__(self, setup: Setup, size: TreeSize, root: Play | None = None) -> None:
        nodes = _NODE.empty(size.nodes)
        self.struct = ffi.new(
            "dramaha_tree *", {"nodes": _NODE.pointer(nodes), "textures": size.textures}
        )
        _grow(setup, root, self.struct)
        self.size, self._fields = size, _NODE.fields(nodes)
        self.branches = np.flatnonzero(self._fields["branch"] >= 0).astype(np.int32)

    def node(self, number: int) -> Node:
        node, children = self.struct.nodes[number], self.children(number)
        return Node(
            kind=_KINDS[node.kind],
            player=node.player,
            street=node.stages[max(node.player, 0)],
            children=children,
            actions=tuple(self.struct.nodes[child].action for child in children),
            decision=node.number,
            rows=slice(node.first_row, node.first_row + node.children),
            best=node.best,
            worst=node.worst,
        )

    def children(self, number: int) -> range:
        """As in `node`, for a fraction of its cost."""
        node = self.struct.nodes[number]
        return range(node.first_child, node.first_child + node.children)

    def street(self, number: int) -> int:
        """As seat 0 has reached it."""
        return int(self.struct.nodes[number].stages[0])

    def rows_below(self, number: int) -> slice:
        """The rows of a decision on the river, and of all that follow it."""
        first = self.struct.nodes[number].first_row
        return slice(first, first + lib.dramaha_nodes_below(self.struct, number))

    def first_rows(self, street: int) -> NDArray[np.int32]:
        """The first row of each of a street's decisions, in order."""
        fields = self._fields
        decides = np.isin(fields["kind"], (lib.DRAMAHA_BET_NODE, lib.DRAMAHA_DECLARE_NODE))
        is_on_street = fields["stages"][:, 1] == street  # seat 1 is the last to declare
        return np.sort(fields["first_row"][decides & is_on_street])

    def rows_of(self, nodes: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """The first row of each of some decisions, and how many rows it has."""
        return self._fields["first_row"][nodes], self._fields["children"][nodes]

    def follow(
        self,
        setup: Setup,
        actions: NDArray[np.int8],
        amounts: NDArray[np.int64],
        textures: NDArray[np.uint8],
    ) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """The node of each real history, or -1, and the legal action for each of its children."""
        rows, width = actions.shape
        nodes, moves = np.empty(rows, np.int32), np.zeros((rows, MOST_CHILDREN), np.uint8)
        histories = [pointer(np.ascontiguousarray(each)) for each in (actions, amounts, textures)]
        lib.dramaha_follow_histories(
            self.struct, setup.struct, *histories, rows, width, pointer(nodes), pointer(moves)
        )
        return nodes, moves
