"""Merged trees, and the walks that learn in them: csrc/solver/multiway.h."""

import zlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .library import expect_success, ffi, lib, pointer
from .models import Floats32, Street
from .play import FOLD, KEEP, REFUSE, Play
from .structs import StructType
from .trees import FLOP, NODE, ONE_REFUSED, Decisions, Node, Root, TreeSize

Keys: TypeAlias = NDArray[np.uint64]

FACTS: int = lib.DRAMAHA_FACTS
FIXING_FACTS: int = lib.DRAMAHA_FIXING_FACTS

_SAMPLE = StructType("dramaha_sample")


def first_facts(keys: Keys, count: int) -> Keys:
    return keys & np.uint64(2**64 - 16 ** (FACTS - count))


class NativeMergedTree(Decisions):
    """It has a node for each of the `keys`, and for each root."""

    def __init__(self, root: Root, keys: Keys) -> None:
        setup, roots = root.play._setup.struct, np.empty(16**FIXING_FACTS, np.uint64)
        roots = roots[: lib.dramaha_list_root_keys(setup, pointer(roots))]
        if not np.isin(first_facts(keys, FIXING_FACTS), roots).all():
            raise ValueError("one of its decisions is of another betting")
        self.root, self.keys = root, np.union1d(keys, roots)
        nodes = NODE.empty(len(self.keys))
        fields = {"nodes": NODE.pointer(nodes), "node_count": len(nodes), **root.sizes._asdict()}
        self.struct = ffi.new(
            "dramaha_tree *", fields | {"keys": pointer(self.keys), "setup": setup}
        )
        lib.dramaha_number_keys(self.struct)
        self._fields, self.nbytes = NODE.fields(nodes), nodes.nbytes
        self.size = TreeSize(len(nodes), tuple(self.struct.rows), (), nodes.nbytes)

    def fingerprint(self) -> int:
        return zlib.crc32(self.keys.astype("<u8").tobytes())

    def nodes_for(self, keys: Keys) -> NDArray[np.int32]:
        """The keys must be those of a tree for the same betting."""
        nodes = np.empty(len(keys), np.int32)
        lib.dramaha_find_nodes(self.struct, pointer(keys), len(keys), pointer(nodes))
        return nodes

    def nodes_of_rows(self, street: int) -> NDArray[np.int32]:
        nodes = np.flatnonzero(self._fields["street"] == street).astype(np.int32)
        return nodes.repeat(self._fields["children"][nodes])

    def calling_rows(self, street: int) -> NDArray[np.int32]:
        bets = self._decisions(street)
        bets = bets[bets["kind"] == lib.DRAMAHA_BET_NODE]
        return np.asarray(bets["number"] + (bets["action"] == FOLD))

    def node_at(self, play: Play, texture: int) -> Node:
        """For a play with the tree's sizes. Tables of values count from here on, in pots."""
        setup, state, number, rows = play._setup, play._struct, -1, slice(0, 0)
        actions: tuple[int, ...] = (KEEP, REFUSE) if play.phase == "replacements" else ()
        kind = "open card" if actions else "fold" if len(play.live) == 1 else "showdown"
        if play.phase in ("betting", "declarations"):
            found = lib.dramaha_find_decision(self.struct, setup.struct, state, texture)
            number, node = found.node, self.struct.nodes[found.node]
            actions = tuple(each for each in range(setup.actions) if found.actions >> each & 1)
            kind = "bet" if play.phase == "betting" else "declare"
            rows = slice(node.number, node.number + node.children)
        drew = tuple(
            ONE_REFUSED if state.refused[0] >> seat & 1 else max(state.drew[seat][0], 0)
            for seat in range(setup.seats)
        )
        return Node(
            number=number,
            kind=kind,
            player=state.player,
            street=FLOP if kind == "open card" else play.street,
            children=range(len(actions)),
            actions=actions,
            rows=rows,
            leaves=0,
            drew=drew,
            payoffs=(0.0,) * setup.seats,
            contested=0,
            unit=play.pot,
        )

    def in_chips(self, values: NDArray[Any], nodes: Any, seats: Any, pots: NDArray[Any]) -> Any:
        """As in a `NativeTree`."""
        return values * pots[:, None]


class Samples:
    """Room for what the walks of one hand meet."""

    def __init__(self, most_numbers: int) -> None:
        self._samples = _SAMPLE.empty(most_numbers // 256)
        self._numbers = np.empty(most_numbers, np.float32)
        arrays = _SAMPLE.pointer(self._samples), pointer(self._numbers)
        self.struct = ffi.new(
            "dramaha_samples *", [*arrays, 0, len(self._samples), 0, most_numbers]
        )

    def met(self) -> tuple[Keys, Floats32]:
        """The key and the weight of each."""
        fields = _SAMPLE.fields(self._samples[: self.struct.sample_count])
        return fields["key"].copy(), fields["weight"].copy()


class Sampler:
    """The hero learns in its street's tables, and so do its rivals, unless they have their own."""

    def __init__(
        self,
        hero: tuple[NativeMergedTree, Street],
        rivals: tuple[NativeMergedTree, Street] | None,
        start: NDArray[Any],
        noises: Floats32,
        pots: Floats32,
        values: Sequence[Floats32],
    ) -> None:
        sides = hero, rivals or hero
        jobs = lib.DRAMAHA_LEARN, lib.DRAMAHA_PLAY if rivals else lib.DRAMAHA_LEARN
        self._held = sides, pointer(start.astype(np.float32)), noises, pots, values
        fields = {
            "passes": [[tree.struct, 0, job] for (tree, _), job in zip(sides, jobs, strict=True)],
            "streets": [street.struct for _, street in sides],
            "start": self._held[1],
            "widest": max(table.shape[1] for table in values),
            "noises": pointer(noises),
            "pots": pointer(pots),
            "values": list(map(pointer, values)),
        }
        self._struct = ffi.new("dramaha_sampler *", fields)

    def walk(self, seed: int, hand: int, texture: int, samples: Samples) -> None:
        given = seed, hand, texture, samples.struct
        expect_success(lib.dramaha_sampling_kernels().walk(self._struct, *given))

    def learn(self, samples: Samples, part: int, parts: int) -> None:
        expect_success(
            lib.dramaha_sampling_kernels().learn(self._struct, samples.struct, part, parts)
        )
