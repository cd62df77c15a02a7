"""Passes over a tree, which learn regrets or find a best reply: csrc/solver/passes.h."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .library import expect_success, ffi, lib, pointer
from .trees import STAGES, STREETS, TURN, NativeTree

ONE_REFUSED: int = lib.DRAMAHA_ONE_REFUSED
_BLOCK: int = lib.DRAMAHA_BLOCK

Floats32: TypeAlias = NDArray[np.float32]
ByteTables: TypeAlias = Sequence[NDArray[np.uint8]]  # one for each street


class Moves(NamedTuple):
    """How a player moves between cells on one texture of flop, which comes with this `chance`.

    Each matrix is (cells before, cells after). `declare` is by style and count. `draw` is by count,
    and then ONE_REFUSED: with the open card, a row of that and of one card add up to 1 together.
    """

    chance: float
    flop: NDArray[Any]
    declare: Sequence[Sequence[NDArray[Any]]]
    draw: Mapping[int, NDArray[Any]]
    river: NDArray[Any]


class Chain(NamedTuple):
    """One player's cards in the model: how many cells each stage has, the weight of each at the
    root, and the moves for each of the tree's textures. A tree of one river needs no moves, nor
    does a texture that is taken never to come."""

    cells: Mapping[int, int]
    start: NDArray[Any]
    moves: Sequence[Moves | None] = ()


class Shares(NamedTuple):
    """The hero's share of each half, with shape (the rival's river levels, the hero's). A river
    cell is its draw level times the levels, plus its Omaha level. With `busts_play_omaha`, two
    hands of the lowest draw level play for the whole pot in Omaha."""

    draw: NDArray[Any]
    omaha: NDArray[Any]
    busts_play_omaha: bool = False


def new_tables(rows: Sequence[int], cells: Mapping[int, int], dtype: DTypeLike) -> list[Any]:
    """Zeros for each street, with a column for each cell."""
    return [np.zeros((rows[street], cells.get(street, 0)), dtype) for street in STREETS]


class Learnt:
    """All that learning keeps from one pass to the next, for both seats."""

    def __init__(self, tree: NativeTree, cells: Mapping[int, int]) -> None:
        self.regrets = new_tables(tree.size.rows, cells, np.float32)
        self.averages = new_tables(tree.size.rows, cells, np.float32)
        deals = tree.struct.late_deals
        self.visits = [ffi.new("dramaha_visit[]", deals) for _ in range(2)]
        self.visit_values = np.zeros((2, deals, cells.get(TURN, 0)), np.float32)


class LearningStep(NamedTuple):
    """The numbers of one iteration, which count from 1. See dramaha_learning_step."""

    iteration: int
    positive_discount: float
    negative_discount: float
    average_weight: float
    common_reach: float


class Pass:
    """One seat's view of a model. It has the buffers for one pass at a time.

    A pass is `descend`, then `walk_branches` for all of the tree's, and then `ascend`.
    """

    def __init__(
        self, tree: NativeTree, seat: int, hero: Chain, rival: Chain, shares: Shares
    ) -> None:
        self.tree, self._hero_cells = tree, len(hero.start)
        self._held: list[Any] = []
        most_cells = max(*hero.cells.values(), *rival.cells.values())
        self._vector_size = -(-most_cells // _BLOCK) * _BLOCK
        branch_shape = len(tree.branches), self._vector_size
        rival_levels, hero_levels = shares.draw.shape
        fields = {
            "tree": tree.struct,
            "hero_seat": seat,
            "hero": self._chain(hero, hero_levels, is_backward=True),
            "rival": self._chain(rival, rival_levels, is_backward=False),
            "rival_start": self._floats(rival.start),
            "draw_shares": self._floats(shares.draw),
            "omaha_shares": self._floats(shares.omaha),
            "busts_play_omaha": shares.busts_play_omaha,
            "branch_reaches": self._floats(np.zeros(branch_shape, np.float32)),
            "branch_values": self._floats(np.zeros(branch_shape, np.float32)),
            "vector_size": self._vector_size,
        }
        self._struct = ffi.new("dramaha_pass *", fields)

    def _floats(self, array: NDArray[Any]) -> Any:
        self._held.append(pointer(np.ascontiguousarray(array, np.float32)))
        return self._held[-1]

    def _chain(self, chain: Chain, levels: int, is_backward: bool) -> dict[str, Any]:
        return {
            "cells": [chain.cells.get(stage, 0) for stage in STAGES],
            "levels": levels,
            "styles": max((len(moves.declare) for moves in chain.moves if moves), default=1),
            "moves": [self._moves(moves, is_backward) if moves else {} for moves in chain.moves],
        }

    def _moves(self, moves: Moves, is_backward: bool) -> dict[str, Any]:
        def matrix(chances: NDArray[Any] | None) -> dict[str, Any]:
            return {} if chances is None else self._matrix(chances.T if is_backward else chances)

        return {
            "chance": moves.chance,
            "flop": matrix(moves.flop),
            "declare": [list(map(matrix, by_count)) for by_count in moves.declare],
            "draw": [matrix(moves.draw.get(outcome)) for outcome in range(ONE_REFUSED + 1)],
            "river": matrix(moves.river),
        }

    def _matrix(self, dense: NDArray[Any]) -> dict[str, Any]:
        padded = np.pad(dense.astype(np.float32), ((0, 0), (0, -dense.shape[1] % _BLOCK)))
        spans, weights = [], []
        for block in np.hsplit(padded, padded.shape[1] // _BLOCK):
            used = np.flatnonzero(block.any(axis=1))
            first, end = (used[0], used[-1] + 1) if len(used) else (0, 0)
            spans.append((first, end))
            weights.append(block[first:end])
        self._held.append(span_pointer := pointer(np.array(spans, np.int32)))
        weight_pointer = self._floats(np.concatenate(weights))
        return {"blocks": len(spans), "spans": span_pointer, "weights": weight_pointer}

    def _use_tables(self, **tables: Sequence[NDArray[Any]] | None) -> None:
        self._tables = tables
        for name in ("regrets", "averages", "strategy", "choices"):
            by_street = list(map(pointer, tables.get(name) or ()))
            setattr(self._struct, name, by_street or [ffi.NULL] * len(STREETS))

    def set_to_learn(self, learnt: Learnt, step: LearningStep) -> None:
        self._use_tables(regrets=learnt.regrets, averages=learnt.averages)
        self._learnt, seat = learnt, self._struct.hero_seat
        self._struct.visits, self._struct.rival_visits = (
            learnt.visits[seat],
            learnt.visits[1 - seat],
        )
        self._struct.visit_values = pointer(learnt.visit_values[seat])
        self._struct.step = step._asdict()

    def set_to_reply(self, strategy: ByteTables, choices: ByteTables | None) -> None:
        self._use_tables(strategy=strategy, choices=choices)

    def descend(self) -> None:
        expect_success(lib.dramaha_descend_trunk(self._struct))

    def walk_branches(self, nodes: NDArray[np.int32]) -> None:
        expect_success(lib.dramaha_walk_branches(self._struct, pointer(nodes), len(nodes)))

    def ascend(self) -> Floats32:
        """The value of each of the hero's cells at the root, against all the rival's weight."""
        values = np.empty(self._vector_size, np.float32)
        expect_success(lib.dramaha_ascend_trunk(self._struct, pointer(values)))
        return values[: self._hero_cells]

    def round_strategy(self, total_weight: float, street: int, out: NDArray[np.uint8]) -> None:
        """For a pass that is set to learn."""
        expect_success(lib.dramaha_round_strategy(self._struct, total_weight, street, pointer(out)))


class RiverModel:
    """Solves single rivers of a tree again. `blueprint` is its table of all rivers, and `shares`
    are those of either half, as in `Shares`."""

    def __init__(
        self,
        blueprint: NDArray[np.uint8],
        shares: NDArray[Any],
        busts_play_omaha: bool,
        steps: Sequence[LearningStep],
    ) -> None:
        self._fields = {
            "levels": len(shares),
            "busts_play_omaha": busts_play_omaha,
            "shares": pointer(np.ascontiguousarray(shares, np.float32)),
            "blueprint": pointer(blueprint),
            "iterations": len(steps),
            "steps": ffi.new("dramaha_learning_step[]", [step._asdict() for step in steps]),
        }
        self._struct = ffi.new("dramaha_river_model *", self._fields)

    def solve(
        self, tree: NativeTree, node: int, expected: Floats32, most_intruders: Floats32
    ) -> NDArray[np.uint8]:
        """Weights (the river's rows, cells), from its first node and two arrays (seats, cells)."""
        rows = tree.rows_below(node)
        weights = np.empty((rows.stop - rows.start, expected.shape[1]), np.uint8)
        fields = [pointer(expected), pointer(most_intruders)]
        given = self._struct, ffi.new("dramaha_river_ranges *", fields), pointer(weights)
        expect_success(lib.dramaha_resolve_river(tree.struct, node, *given))
        return weights


def chosen_options(choices: NDArray[np.uint8], otherwise: int) -> NDArray[np.uint8]:
    """The options that a best reply chose, from its table of choices."""
    return np.where(choices > 0, choices - 1, otherwise).astype(np.uint8)
