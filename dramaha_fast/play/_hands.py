"""The hands in play at many tables, and what has been read from them since the last step."""

import threading
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native.observations import Observations
from .._native.tables import NativeTables, Step
from ._history import History


class Moment:
    """The tables between two steps."""

    def __init__(self, step: Step, history: History) -> None:
        self.step, self.history = step, history
        self.read: dict[object, NDArray[Any]] = {}  # from the states, on first use
        self.observations: Callable[[], _DeferredObservations | None] = lambda: None  # held weakly


class _DeferredObservations(Observations):
    """Copying observations out is a sixth of a step's work, and a rollout needs only the prompts.
    So it waits until they are read, or until a step finds that somebody has kept them."""

    def __init__(self, hands: "Hands") -> None:
        self.setup, self.prompts = hands.tables.setup, hands.now.step.prompts
        self._hands: Hands | None = hands  # until they are copied out
        self._filled_by: Step | None = None

    @property
    def structs(self) -> NDArray[np.void]:
        self.copy_out()
        return self._structs

    def write_features(self, dense: NDArray[np.float32]) -> None:
        if (hands := self._hands) is not None:
            with hands.lock:
                if hands.now.step.prompts is self.prompts:
                    hands.tables.write_features(dense)
                    return
        super().write_features(dense)

    def select(self, rows: NDArray[np.intp]) -> Observations:
        if (hands := self._hands) is not None:
            with hands.lock:
                if hands.now.step.prompts is self.prompts:
                    structs = hands.tables.observations(rows)
                    return Observations(self.setup.select(rows), structs, self.prompts.take(rows))
        return super().select(rows)

    def leave_to(self, step: Step) -> None:
        """Has the next step copy them out, which it does faster on its way."""
        if self._hands is not None:
            self._structs, self._filled_by = step.observations_before(), step

    def copy_out(self) -> None:
        if (hands := self._hands) is None:
            return
        with hands.lock:
            if self._hands is not None and not (self._filled_by and self._filled_by.is_played):
                self._structs = hands.tables.observations()
            self._hands = self._filled_by = None


class Hands:
    """The states of the tables, hidden cards and all. By default, they have just been dealt."""

    def __init__(
        self,
        tables: NativeTables,
        history: History | None = None,
        rewards: NDArray[np.int64] | int = 0,
        done: NDArray[np.bool] | bool = False,
    ) -> None:
        self.tables, self.lock = tables, threading.RLock()
        step = tables.as_they_stand(rewards, done)
        self._last = self._next = Moment(step, history or History([], 0, step.ages))

    @property
    def now(self) -> Moment:
        """Ctrl-C can strike just after C has played a step. So the next moment is set up first, and
        C itself marks that it has come."""
        return self._next if self._next.step.is_played else self._last

    def observe(self) -> tuple[Observations, History]:
        with self.lock:
            now = self.now
            observations = now.observations()
            if observations is None:
                observations = _DeferredObservations(self)
                now.observations = weakref.ref(observations)
            return observations, now.history

    def read(self, method: Callable[[NativeTables], NDArray[Any]]) -> NDArray[Any]:
        with self.lock:
            read = self.now.read
            return read[method] if method in read else read.setdefault(method, method(self.tables))

    def step(
        self, actions: NDArray[np.int64], totals: NDArray[np.int64] | None, auto_reset: bool
    ) -> int | None:
        """Returns the first table whose action is illegal, if any, and then changes nothing."""
        with self.lock:
            now = self._last = self.now
            if not auto_reset and now.step.done.all():  # further steps add no history
                self._next = Moment(self.tables.as_they_stand(0, True), now.history)
                return None
            step, kept = Step(*now.step.rewards.shape), now.observations()
            self._next = Moment(step, now.history.then(step.entries, step.ages, now.step.oldest))
            if kept is not None:
                kept.leave_to(step)
            illegal = self.tables.play(now.step, actions, totals, auto_reset, step)
            self._last = self.now
            if kept is not None:
                kept.copy_out()
        return illegal

    def take(self, rows: NDArray[np.intp], redeal_seed: int | None) -> "Hands":
        with self.lock:
            now, structs = self.now, self.tables.structs.take(rows)
        tables = NativeTables(self.tables.setup.select(rows), structs)
        if redeal_seed is not None:
            tables.redeal(redeal_seed)
        history = now.history.select(rows).detached()
        return Hands(tables, history, now.step.rewards[rows], now.step.done[rows])
