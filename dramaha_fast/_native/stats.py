"""Counts of how hands were played: csrc/game/stats.c."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .history import ENTRY
from .library import lib, pointer
from .structs import StructType, struct_dtype
from .tables import TABLE, NativeTables

_COUNTS = StructType("dramaha_counts")
COUNT_NAMES: tuple[str, ...] = struct_dtype("dramaha_counts").names or ()


def count_play(
    tables: NativeTables, steps: Sequence[NDArray[np.void]], seat_of: NDArray[np.int64]
) -> NDArray[np.int64]:
    """(players, COUNT_NAMES), over finished first hands. `seat_of` is (players, tables)."""
    counts, entries = _COUNTS.zeros(len(seat_of)), list(map(ENTRY.pointer, steps))
    hands = TABLE.pointer(tables.structs), len(tables.structs), entries, len(entries)
    seats = pointer(np.ascontiguousarray(seat_of))
    lib.dramaha_count_play(tables.setup.struct, *hands, seats, _COUNTS.pointer(counts))
    return counts.view(np.int64).reshape(len(seat_of), len(COUNT_NAMES))
