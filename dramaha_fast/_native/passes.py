"""Passes over a tree and its model: csrc/solver/walk.h, streets.h and resolve.c."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .library import expect_success, ffi, lib, pointer
from .models import Floats32, Street
from .trees import Decisions, NativeTree

Job: TypeAlias = Literal["learn", "play", "count", "respond", "repeat"]
Vectors: TypeAlias = NDArray[Any]  # of floats for buckets, and of doubles for real hands


class LearningStep(NamedTuple):
    """The numbers of one iteration. See dramaha_learning_step."""

    iteration: int = 0
    positive_discount: float = 0
    negative_discount: float = 0
    average_weight: float = 0
    common_reach: float = 0
    tremble: float = 0


class Pass:
    """Finds the counterfactual values (vectors, entries) of one seat, the hero, from a street on.

    There is one vector, but for "respond" and "repeat", which add a best response's.
    """

    def __init__(
        self,
        tree: NativeTree,
        street: Street,
        hero: int,
        job: Job,
        step: LearningStep | None = None,
    ) -> None:
        self.tree, self.street, self.hero, self.job = tree, street, hero, job
        self.shape = 2 if job in ("respond", "repeat") else 1, street.entries[hero]
        self.dtype = np.dtype(np.float64 if street.by_hand else np.float32)
        self._kernels = lib.dramaha_walk_kernels(street.by_hand)
        fields: list[Any] = [tree.struct, hero, getattr(lib, f"DRAMAHA_{job.upper()}"), step or {}]
        self._given = ffi.new("dramaha_pass *", fields), street.struct

    def _reach(self, reach: Vectors) -> Any:
        assert reach.shape[-1] == self.street.entries[1 - self.hero]
        return pointer(np.ascontiguousarray(reach, self.dtype))

    def walk(self, node: int, reach: Vectors) -> Vectors:
        """A whole pass in one call."""
        values = np.empty(self.shape, self.dtype)
        expect_success(self._kernels.walk(*self._given, node, self._reach(reach), pointer(values)))
        return values

    def descend(self, node: int, is_shallow: bool, reach: Vectors, leaves: int) -> Vectors:
        reaches = np.empty((leaves, len(reach)), self.dtype)
        given = node, is_shallow, self._reach(reach), pointer(reaches)
        expect_success(self._kernels.descend(*self._given, *given))
        return reaches

    def value(self, leaves: NDArray[np.int32], reaches: Vectors, outcome: int | None) -> Vectors:
        """(leaves, vectors, entries): of the endings among them, or else of one outcome of the
        deal. The other leaves have 0."""
        values = np.zeros((len(leaves), *self.shape), self.dtype)
        given = pointer(leaves), len(leaves), self._reach(reaches), pointer(values)
        if outcome is None:
            expect_success(self._kernels.value_endings(*self._given, *given))
        else:
            expect_success(self._kernels.value_deals(*self._given, outcome, *given))
        return values

    def ascend(self, node: int, is_shallow: bool, leaf_values: Vectors) -> Vectors:
        assert leaf_values.shape[1:] == self.shape
        assert leaf_values.dtype == self.dtype
        values = np.empty(self.shape, self.dtype)
        given = node, is_shallow, pointer(leaf_values), pointer(values)
        expect_success(self._kernels.ascend(*self._given, *given))
        return values


def finish_strategy(
    tree: Decisions,
    number: int,
    street: Street,
    total_weight: float,
    table: NDArray[Any],
) -> None:
    """Writes the average strategy of the street of this `number`."""
    assert table.shape == street.regrets.shape
    outputs = (ffi.NULL, pointer(table)) if table.dtype == np.uint8 else (pointer(table), ffi.NULL)
    given = number, ffi.addressof(street.struct, "tables"), total_weight
    expect_success(lib.dramaha_finish_strategy(tree.struct, *given, *outputs))


class Gadget(NamedTuple):
    """See dramaha_gadget."""

    own_range: Floats32
    rival_range: Floats32
    most_intruders: Floats32
    bounds: Floats32
    rate: float


def resolve(
    tree: NativeTree, street: Street, seat: int, gadget: Gadget, steps: Sequence[LearningStep]
) -> None:
    vectors = [pointer(np.ascontiguousarray(each, np.float32)) for each in gadget[:-1]]
    given = ffi.new("dramaha_gadget *", [*vectors, gadget.rate]), list(steps), len(steps)
    expect_success(lib.dramaha_resolve(tree.struct, street.struct, seat, *given))
