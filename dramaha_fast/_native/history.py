"""Entries of the public history: csrc/game/tables.c."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import ffi, lib, pointer
from .structs import StructType

Columns = dict[str, NDArray[Any]]

ENTRY = StructType("dramaha_history_entry")

# The fields of an entry, and what stands in each once a history has ended.
PADDING = {"action": -1, "seat": -1, "street": -1, "amount": 0}


def gather_histories(
    steps: Sequence[NDArray[np.void]],
    ages: NDArray[np.int64],
    tables: NDArray[np.intp] | None,
    width: int,
) -> tuple[Columns, int]:
    """Each field with shape (rows, width), and the length of the longest history."""
    columns: Columns = {
        name: np.full((len(ages), width), end, np.int8) for name, end in PADDING.items() if end
    }
    columns["amount"] = np.zeros((len(ages), width), np.int64)
    arrays = {f"{name}s": pointer(column) for name, column in columns.items()}
    histories = ffi.new("dramaha_histories *", {**arrays, "width": width})
    rows = pointer(np.ascontiguousarray(ages)), pointer(tables), len(ages)
    entries = list(map(ENTRY.pointer, steps))
    return columns, lib.dramaha_gather_histories(entries, len(entries), *rows, histories)


def lengths_of(entries: NDArray[np.void]) -> NDArray[np.int64]:
    played = ENTRY.fields(entries)["action"] != PADDING["action"]
    lengths: NDArray[np.int64] = np.logical_and.accumulate(played, axis=1).sum(1, np.int64)
    return lengths


def entries_of(columns: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    """Histories that each start in the first column."""
    entries = ENTRY.zeros(columns["action"].shape)
    for name in PADDING:
        ENTRY.fields(entries)[name] = columns[name]
    return entries
