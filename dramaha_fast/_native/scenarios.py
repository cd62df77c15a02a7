"""Counts every hand's Omaha results over many scenarios: csrc/vectors/scenarios.h.

A scenario is a whole board, the cards that are taken, and an Omaha rank to beat. A deck is a list
of the cards that hands are made from, and `top` is a place in it.
"""

from collections.abc import Sequence
from math import comb
from typing import Any, NewType

import numpy as np
from numpy.typing import NDArray

from .library import ffi, lib, omaha_tables, pointer
from .structs import struct_dtype

BATCH: int = lib.DRAMAHA_BATCH  # scenarios

Scenarios = NewType("Scenarios", NDArray[Any])
Marks = NewType("Marks", NDArray[np.uint64])  # each pair of cards' results in one batch

_SCENARIO, _COUNTS = struct_dtype("dramaha_scenario"), struct_dtype("dramaha_scenario_counts")


def listed_scenarios(
    boards: NDArray[np.uint64], taken: NDArray[np.uint64], targets: NDArray[np.uint16]
) -> Scenarios:
    scenarios = np.zeros(len(boards), _SCENARIO)
    scenarios["board"], scenarios["taken"], scenarios["target"] = boards, taken, targets
    return Scenarios(scenarios)


def sampled_scenarios(
    aliases: Any, board: int, live: int, seed: int, stream: int, count: int
) -> Scenarios:
    """Opponents from an alias table, each with a run-out of the board."""
    scenarios = np.empty(count, _SCENARIO)
    target = ffi.from_buffer("dramaha_scenario[]", scenarios)
    lib.dramaha_vectors_kernels().sample_scenarios(
        aliases, len(aliases), board, live, seed, stream, count, target
    )
    return Scenarios(scenarios)


def mark_batches(scenarios: Scenarios, deck: Sequence[int]) -> list[Marks]:
    batches = []
    for start in range(0, len(scenarios), BATCH):
        batch = ffi.from_buffer("dramaha_scenario[]", scenarios[start : start + BATCH])
        marks = np.empty((comb(len(deck), 2), lib.DRAMAHA_PAIR_WORDS), np.uint64)
        lib.dramaha_vectors_kernels().mark_scenarios(
            omaha_tables(), batch, len(batch), deck, len(deck), pointer(marks)
        )
        batches.append(Marks(marks))
    return batches


def count_batches(batches: Sequence[Marks], top: int) -> Any:
    """The dramaha_scenario_counts of the hands whose last card is the deck's `top`."""
    assert BATCH * len(batches) <= np.iinfo(_COUNTS["blocked"]).max
    counts = ffi.from_buffer("dramaha_scenario_counts[]", np.zeros(comb(top, 4), _COUNTS))
    for marks in batches:
        lib.dramaha_vectors_kernels().count_scenarios(pointer(marks), top, counts)
    return counts


def count_results(batches: Sequence[Marks], top: int) -> tuple[NDArray[np.uint16], ...]:
    """For those same hands: the scenarios won, won or tied, and not blocked."""
    counts = np.frombuffer(ffi.buffer(count_batches(batches, top)), _COUNTS)
    blocked = counts["blocked"]
    return (
        counts["blocked_or_won"] - blocked,
        counts["blocked_won_or_tied"] - blocked,
        BATCH * len(batches) - blocked,
    )
