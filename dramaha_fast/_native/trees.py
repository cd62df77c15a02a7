"""The public tree of a heads-up game: csrc/solver/tree.c and follow.c."""

import zlib
from collections.abc import Sequence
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
STREETS = (PREFLOP, FLOP, TURN, RIVER)

ONE_REFUSED: int = lib.DRAMAHA_ONE_REFUSED  # a draw's other outcomes are its counts
MOST_CHILDREN: int = lib.DRAMAHA_MOST_CHILDREN
MOST_NODES = 20_000_000  # which take about half a second to count
EVERY_SIZE = 2**32 - 1

_KINDS = {
    lib.DRAMAHA_BET_NODE: "bet",
    lib.DRAMAHA_DECLARE_NODE: "declare",
    lib.DRAMAHA_OPEN_CARD_NODE: "open card",
    lib.DRAMAHA_DEAL_NODE: "deal",
    lib.DRAMAHA_FOLD_NODE: "fold",
    lib.DRAMAHA_SHOWDOWN_NODE: "showdown",
}
NODE, _READING = StructType("dramaha_node"), StructType("dramaha_reading")


class Sizes(NamedTuple):
    """Bit i allows the action RAISE + i: as each street's first bet, and as any raise."""

    bets: Sequence[int] = (EVERY_SIZE,) * len(STREETS)
    raises: int = EVERY_SIZE


class Root(NamedTuple):
    """Where a tree starts. `street` is as far as the board has been dealt, and `textures` is how
    many subtrees a flop has."""

    play: Play
    street: int
    sizes: Sizes = Sizes()
    textures: int = 1


class TreeSize(NamedTuple):
    """`rows` counts the actions of each street's decisions, and `bytes` is for the nodes."""

    nodes: int
    rows: tuple[int, ...]
    deals: tuple[int, ...]
    bytes: int


class Node(NamedTuple):
    """A decision's `rows` are those of its actions in its street's tables. `leaves` counts the
    deals and endings of its street at or below it. `payoffs` are in csrc/solver/solver.h."""

    number: int
    kind: str
    player: int
    street: int
    children: range
    actions: tuple[int, ...]
    rows: slice
    leaves: int
    drew: tuple[int, ...]
    payoffs: tuple[float, ...]
    contested: float
    unit: float = 1  # the chips that 1 stands for in a table of values

    def in_chips(self, values: NDArray[Any]) -> NDArray[Any]:
        """The player's from here on, for some of a table's."""
        return np.asarray((values - self.payoffs[self.player]) * self.unit)


class Histories(NamedTuple):
    """Real hands: see dramaha_real_histories."""

    actions: NDArray[np.int8]
    amounts: NDArray[np.int64]
    seats: NDArray[np.uint8]
    textures: NDArray[np.uint8]


def _grow(root: Root, nodes: Any) -> Any:
    fields = {"nodes": nodes, "textures": root.textures, **root.sizes._asdict()}
    tree, play = ffi.new("dramaha_tree *", fields), root.play
    fits = lib.dramaha_grow_tree(play._setup.struct, play._struct, root.street, MOST_NODES, tree)
    return tree if fits else None


def measure_tree(root: Root) -> TreeSize | None:
    """Without using any memory. None if it has over MOST_NODES nodes, or a hand too long."""
    if (tree := _grow(root, ffi.NULL)) is None:
        return None
    node_bytes = tree.node_count * ffi.sizeof("dramaha_node")
    return TreeSize(tree.node_count, tuple(tree.rows), tuple(tree.deals), node_bytes)


class Decisions:
    """What a merged tree has too: decisions, with their rows in each street's tables."""

    root: Root
    size: TreeSize
    struct: Any
    _fields: NDArray[Any]

    def _decisions(self, street: int) -> NDArray[Any]:
        fields = self._fields
        decides = fields[
            (fields["kind"] <= lib.DRAMAHA_DECLARE_NODE) & (fields["street"] == street)
        ]
        return np.asarray(decides[np.argsort(decides["number"])])

    def first_rows(self, street: int) -> NDArray[np.int32]:
        """The first row of each of a street's decisions, in order."""
        return np.array(self._decisions(street)["number"])

    def rows_of(self, nodes: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """The first row of each of some decisions, and how many rows it has."""
        return self._fields["number"][nodes], self._fields["children"][nodes]

    def follow(self, setup: Setup, histories: Histories) -> NDArray[Any]:
        """Records with the fields of a dramaha_reading, for each row's readings in order."""
        arrays = [pointer(np.ascontiguousarray(each)) for each in histories]
        given = ffi.new("dramaha_real_histories *", [*histories.actions.shape, *arrays])
        readings = _READING.empty(len(histories.actions) * lib.DRAMAHA_MOST_READINGS)
        count = lib.dramaha_follow_histories(
            self.struct, setup.struct, given, _READING.pointer(readings)
        )
        return _READING.fields(readings[:count])


class NativeTree(Decisions):
    """Node 0 is the root."""

    def __init__(self, root: Root, size: TreeSize) -> None:
        nodes = NODE.empty(size.nodes)
        self.root, self.size, self.nbytes = root, size, size.bytes
        self.struct, self._fields = _grow(root, NODE.pointer(nodes)), NODE.fields(nodes)

    def node(self, number: int) -> Node:
        node, children = self.struct.nodes[number], self.children(number)
        return Node(
            number=number,
            kind=_KINDS[node.kind],
            player=node.player,
            street=node.street,
            children=children,
            actions=tuple(self.struct.nodes[child].action for child in children),
            rows=slice(node.number, node.number + node.children),
            leaves=node.leaves,
            drew=tuple(node.drew),
            payoffs=tuple(node.payoffs),
            contested=node.contested,
        )

    def children(self, number: int) -> range:
        """As in `node`, for a fraction of its cost."""
        node = self.struct.nodes[number]
        return range(node.first_child, node.first_child + node.children)

    def leaves(self, number: int) -> NDArray[np.int32]:
        leaves = np.empty(self.struct.nodes[number].leaves, np.int32)
        lib.dramaha_list_leaves(self.struct, number, pointer(leaves))
        return leaves

    def deal_numbers(self, leaves: NDArray[np.int32]) -> NDArray[np.int32]:
        """Each one's place among its street's deals, or -1 for an ending."""
        is_deal = self._fields["kind"][leaves] == lib.DRAMAHA_DEAL_NODE
        return np.where(is_deal, self._fields["number"][leaves], -1)

    def outcomes(self, leaves: NDArray[np.int32], seat: int) -> NDArray[np.uint8]:
        """Of that seat's draw."""
        drew: NDArray[np.uint8] = self._fields["drew"][leaves, seat]
        return drew

    def _subtree(self, number: int) -> NDArray[Any]:
        first = self.children(number).start
        below = self._fields[first : first + lib.dramaha_nodes_below(self.struct, number)]
        return np.concatenate([self._fields[number : number + 1], below])

    def rows_like(self, number: int, other: "NativeTree") -> dict[int, slice] | None:
        """By street, the rows of a node's subtree, if that has the other tree's decisions."""
        nodes = self._subtree(number)
        if not all(
            np.array_equal(nodes[each], other._fields[each])
            for each in ("kind", "children", "street")
        ):
            return None
        decides, rows = nodes[nodes["kind"] == lib.DRAMAHA_BET_NODE], {}
        for street in STREETS[other.root.street :]:
            first = min(decides["number"][decides["street"] == street].tolist(), default=0)
            rows[street] = slice(first, first + other.size.rows[street])
        return rows

    def fingerprint(self) -> int:
        """Of all that a table's rows stand for."""
        return zlib.crc32(
            self._fields["action"].tobytes(), zlib.crc32(self._fields["children"].tobytes())
        )

    def players(self, street: int) -> NDArray[np.int8]:
        """Whose each row of a street is."""
        decides = self._decisions(street)
        return np.repeat(decides["player"], decides["children"])

    def is_all_in(self, nodes: NDArray[np.int32]) -> NDArray[np.uint8]:
        return np.asarray(self._fields["is_all_in"][nodes])

    def payoffs(self, nodes: NDArray[np.int32]) -> NDArray[np.float64]:
        """(nodes, seats)"""
        return np.asarray(self._fields["payoffs"][nodes])

    def in_chips(self, values: NDArray[Any], nodes: Any, seats: Any, pots: NDArray[Any]) -> Any:
        """Counts each row of payoffs from its node on, and scales it to a real pot."""
        given_up = self.payoffs(nodes)
        own = given_up[np.arange(len(nodes)), seats]
        return (values - own[:, None]) * (pots / -given_up.sum(axis=1))[:, None]

    def lock(self, numbers: Sequence[int]) -> None:
        """Has these decisions read their seats' locks, whose rows are in this order."""
        rows = [0, 0]
        for node in map(self.node, numbers):
            self._fields["lock"][node.number] = rows[node.player]
            rows[node.player] += len(node.actions)

    def lock_rows(self, node: Node) -> slice | None:
        row = int(self._fields["lock"][node.number])
        return None if row < 0 else slice(row, row + len(node.actions))
