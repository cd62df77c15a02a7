"""Counts every hand's results over many scenarios. The method is in csrc/kernels/scenarios.h."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import ffi, kernels, lib, omaha_tables, pointer
from ..cards import Cards

BATCH: int = lib.DRAMAHA_BATCH
SCENARIO = np.dtype([("board", np.uint64), ("taken", np.uint64), ("target", np.uint16)], align=True)


def scenario_pointer(scenarios: NDArray[Any]) -> Any:
    return ffi.from_buffer("dramaha_scenario[]", scenarios)


def mark_batch(scenarios: NDArray[Any], deck: Cards) -> NDArray[np.uint64]:
    """The bit strings of each pair of cards in `deck`, for up to BATCH scenarios."""
    pairs = np.empty((comb(len(deck), 2), lib.DRAMAHA_PAIR_WORDS), np.uint64)
    kernels().mark_scenarios(
        omaha_tables(), scenario_pointer(scenarios), len(scenarios), deck, len(deck), pointer(pairs)
    )
    return pairs


def count_batches(batches: list[NDArray[np.uint64]], top: int) -> NDArray[np.uint64]:
    """For the hands whose last card is `deck[top]`, three counts of 16 bits: the scenarios that
    are blocked, blocked or won, and blocked, won or tied. So 85 batches is the most that fit."""
    counts = np.zeros(comb(top, 4), np.uint64)
    for pairs in batches:
        kernels().count_scenarios(pointer(pairs), top, pointer(counts))
    return counts
