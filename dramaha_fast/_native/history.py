"""The public history of many hands, which the C states do not hold."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .structs import StructType

ENTRY = StructType("dramaha_history_entry")

# The fields of an entry, and what stands in each once a history has ended.
PADDING = {"action": -1, "seat": -1, "street": -1, "amount": 0}


class History:
    """Every table acts at every step, so a hand's history is its table's entries in the last `age`
    steps. A step therefore only adds an array to a list, and no history has a limit.

    A History never changes: it shares the list with later ones, and reads only up to its own end.
    """

    def __init__(
        self,
        steps: list[NDArray[np.void]],
        end: int,
        ages: NDArray[np.int64],
        tables: NDArray[np.intp] | None = None,
    ) -> None:
        self._steps, self._end, self._ages = steps, end, ages
        self._tables = tables  # which entries of a step are its own. None: all

    def then(self, entries: NDArray[np.void], ages: NDArray[np.int64], oldest: int) -> "History":
        """One step later. `oldest` is the largest age before that step."""
        assert self._tables is None
        steps = self._steps
        if len(steps) > self._end or self._end > 2 * oldest:
            steps = steps[self._end - oldest : self._end]
        steps.append(entries)
        return History(steps, len(steps), ages)

    def select(self, rows: NDArray[np.intp]) -> "History":
        """Some tables' histories, to be read and not continued. It copies nothing."""
        tables = rows if self._tables is None else self._tables[rows]
        return History(self._steps, self._end, self._ages[rows], tables)

    def detached(self) -> "History":
        """The same, with a list of its own."""
        steps = self._recent_steps()
        return History(steps, len(steps), self._ages)

    def _recent_steps(self) -> list[NDArray[np.void]]:
        steps = self._steps[self._end - int(self._ages.max(initial=0)) : self._end]
        return steps if self._tables is None else [step[self._tables] for step in steps]

    def columns(self) -> dict[str, NDArray[Any]]:
        """Each field, with shape (tables, the longest history), from each hand's first action."""
        recent, count = self._recent_steps(), len(self._ages)
        ended = ENTRY.zeros(count)
        for name, padding in PADDING.items():
            ENTRY.fields(ended)[name] = padding
        steps = (len(recent) - self._ages)[:, None] + np.arange(len(recent))
        entries = np.stack([*recent, ended])[
            np.minimum(steps, len(recent)), np.arange(count)[:, None]
        ]
        fields = ENTRY.fields(entries)
        longest = (fields["action"] != PADDING["action"]).sum(axis=1).max(initial=0)
        return {name: fields[name][:, :longest].copy() for name in PADDING}

    @classmethod
    def from_entries(cls, entries: NDArray[np.void]) -> Self:
        """From histories that each start in the first column."""
        count, length = entries.shape
        ages = lengths_of(entries)
        # Each hand must end at the last step. What comes before its start is never read.
        columns = np.maximum(np.arange(length)[:, None] - (length - ages), 0)
        return cls(list(entries[np.arange(count), columns]), length, ages)


def lengths_of(entries: NDArray[np.void]) -> NDArray[np.int64]:
    played = ENTRY.fields(entries)["action"] != PADDING["action"]
    lengths: NDArray[np.int64] = np.logical_and.accumulate(played, axis=1).sum(1, np.int64)
    return lengths


def entries_of(columns: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    """The reverse of `History.columns`."""
    entries = ENTRY.zeros(columns["action"].shape)
    for name in PADDING:
        ENTRY.fields(entries)[name] = columns[name]
    return entries
