"""The public history of many hands, which the C states do not hold."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from .._native.history import Columns, gather_histories, lengths_of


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
        steps = self.recent_steps()
        if self._tables is not None:
            steps = [step[self._tables] for step in steps]
        return History(steps, len(steps), self._ages)

    def recent_steps(self) -> list[NDArray[np.void]]:
        return self._steps[self._end - int(self._ages.max(initial=0)) : self._end]

    def columns(self, width: int) -> Columns:
        """Each field, from each hand's first action, at this width doubled as often as it takes."""
        columns, longest = gather_histories(self.recent_steps(), self._ages, self._tables, width)
        return columns if longest <= width else self.columns(2 * width)

    @classmethod
    def from_entries(cls, entries: NDArray[np.void]) -> Self:
        """From histories that each start in the first column."""
        count, length = entries.shape
        ages = lengths_of(entries)
        # Each hand must end at the last step. What comes before its start is never read.
        columns = np.maximum(np.arange(length)[:, None] - (length - ages), 0)
        return cls(list(entries[np.arange(count), columns]), length, ages)
