"""Many hands in step: csrc/game/tables.c."""

import threading
import weakref
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .bit_sets import list_hands
from .history import ENTRY, History
from .library import ffi, lib, pointer
from .observations import OBSERVATION, PROMPT, Observations
from .play import NO_CARD, Setup
from .structs import StructType

TABLE = StructType("dramaha_table")
_NOT_PLAYED = -1


def lay_out_decks(holes: NDArray[Any], board: NDArray[Any], stub: NDArray[Any]) -> NDArray[Any]:
    """Given cards in the order of dramaha_state's deck. The board and the stub may be short."""
    count, seats, _ = holes.shape
    decks = np.full((count, 52), NO_CARD, np.uint8)
    top_of_stub = 5 + 5 * seats
    decks[:, : board.shape[1]] = board
    decks[:, 5:top_of_stub] = holes.reshape(count, 5 * seats)
    decks[:, top_of_stub : top_of_stub + stub.shape[1]] = stub
    return decks


class Moment:
    """What a step tells of the tables."""

    def __init__(
        self,
        prompts: NDArray[np.void],
        history: History,
        rewards: NDArray[np.int64],
        done: NDArray[np.bool],
        oldest: int = _NOT_PLAYED,
    ) -> None:
        self.prompts, self.history, self.rewards, self.done = prompts, history, rewards, done
        self.step = ffi.new("dramaha_step *")
        self.step.oldest = oldest
        # Read from the states on first use.
        self.holes: NDArray[np.uint8] | None = None
        self.payoffs: NDArray[np.int64] | None = None
        self.observations: Callable[[], _DeferredObservations | None] = lambda: None  # held weakly

    @property
    def has_come(self) -> bool:
        return bool(self.step.oldest != _NOT_PLAYED)

    def blank_successor(self) -> "Moment":
        """The next moment's arrays, and the struct through which a step fills them."""
        count = len(self.done)
        prompts, entries = PROMPT.empty(count), ENTRY.empty(count)
        history = self.history.then(entries, PROMPT.fields(prompts)["age"], self.step.oldest)
        rewards, done = np.zeros(self.rewards.shape, np.int64), np.empty(count, np.bool)
        successor = Moment(prompts, history, rewards, done)
        step = successor.step
        step.prompts = PROMPT.pointer(prompts)
        step.entries = ENTRY.pointer(entries)
        step.rewards = pointer(rewards)
        step.done = pointer(done.view(np.uint8))
        return successor

    def without_rewards(self) -> "Moment":
        """What follows once all tables are finished, so that further steps add no history."""
        rewards = np.zeros_like(self.rewards)
        return Moment(self.prompts, self.history, rewards, self.done, self.step.oldest)


class _DeferredObservations(Observations):
    """Copying observations out is a sixth of a step's work, and a rollout needs only the prompts.
    So it waits until they are read, or until a step finds that somebody has kept them."""

    def __init__(self, hands: "Hands") -> None:
        self.setup, self.prompts, self.history = hands.setup, hands.now.prompts, hands.now.history
        self._hands: Hands | None = hands  # until they are copied out
        self._filled_by: Moment | None = None

    @property
    def structs(self) -> NDArray[np.void]:
        self.copy_out()
        return self._structs

    def write_features(self, dense: NDArray[np.float32]) -> None:
        if (hands := self._hands) is not None:
            with hands.lock:
                if hands.now.prompts is self.prompts:
                    tables = TABLE.pointer(hands.structs)
                    lib.dramaha_table_features(self.setup.struct, tables, len(self), pointer(dense))
                    return
        super().write_features(dense)

    def leave_to(self, successor: Moment) -> None:
        """Has the step to `successor` copy them out, which it does faster on its way."""
        if self._hands is not None:
            self._structs, self._filled_by = OBSERVATION.empty(len(self)), successor
            successor.step.before = OBSERVATION.pointer(self._structs)

    def copy_out(self) -> None:
        if (hands := self._hands) is None:
            return
        with hands.lock:
            if self._hands is None:
                return
            if self._filled_by is None or not self._filled_by.has_come:
                self._structs = OBSERVATION.empty(len(self))
                lib.dramaha_observe_tables(
                    TABLE.pointer(hands.structs), len(self), OBSERVATION.pointer(self._structs)
                )
            self._hands = self._filled_by = None


class Hands:
    """The states of the tables, hidden cards and all."""

    def __init__(
        self,
        setup: Setup,
        structs: NDArray[np.void],
        history: History,
        rewards: NDArray[np.int64],
        done: NDArray[np.bool],
    ) -> None:
        self.setup, self.structs = setup, structs
        self._pointer = TABLE.pointer(structs)
        self.lock = threading.RLock()  # over the states, which C changes without the GIL
        prompts = PROMPT.empty(len(structs))
        lib.dramaha_prompt_tables(
            setup.struct, self._pointer, len(structs), PROMPT.pointer(prompts)
        )
        oldest = int(PROMPT.fields(prompts)["age"].max(initial=0))
        self._last = self._next = Moment(prompts, history, rewards, done, oldest)

    @classmethod
    def deal(
        cls,
        setup: Setup,
        count: int,
        seed: int,
        first: int = 0,
        rotation: int = 0,
        decks: NDArray[np.uint8] | None = None,
    ) -> Self:
        """Deals number `first` onwards of the seed. `rotation` changes only the bots' numbers."""
        structs = TABLE.zeros(count)
        status = lib.dramaha_open_tables(
            setup.struct, TABLE.pointer(structs), count, seed, first, rotation, pointer(decks)
        )
        assert status == lib.DRAMAHA_OK
        history = History([], 0, np.zeros(count, np.int64))
        rewards = np.zeros((count, setup.seats), np.int64)
        return cls(setup, structs, history, rewards, np.zeros(count, np.bool))

    @property
    def now(self) -> Moment:
        """Ctrl-C can strike just after C has played a step. So the next moment is set up first, and
        C itself marks that it has come."""
        return self._next if self._next.has_come else self._last

    def observations(self) -> Observations:
        with self.lock:
            observations = self.now.observations()
            if observations is None:
                observations = _DeferredObservations(self)
                self.now.observations = weakref.ref(observations)
            return observations

    def step(
        self, actions: NDArray[np.int64], totals: NDArray[np.int64] | None, auto_reset: bool
    ) -> int | None:
        """Returns the first table whose action is illegal, if any, and then changes nothing."""
        with self.lock:
            now = self._last = self.now
            if not auto_reset and now.done.all():
                self._last = self._next = now.without_rewards()
                return None
            self._next, kept = now.blank_successor(), now.observations()
            if kept is not None:
                kept.leave_to(self._next)
            status: int = lib.dramaha_step_tables(
                self.setup.struct,
                self._pointer,
                len(self.structs),
                PROMPT.pointer(now.prompts),
                pointer(actions),
                pointer(totals),
                auto_reset,
                self._next.step,
            )
            self._last = self.now
            if kept is not None:
                kept.copy_out()
        return None if status == lib.DRAMAHA_OK else status

    def take(self, rows: NDArray[np.intp], redeal_seed: int | None) -> "Hands":
        with self.lock:
            now, structs = self.now, self.structs.take(rows)
        if redeal_seed is not None:
            tables = TABLE.pointer(structs)
            lib.dramaha_redeal_tables(self.setup.struct, tables, len(rows), redeal_seed)
        history = now.history.select(rows).detached()
        return Hands(self.setup, structs, history, now.rewards[rows], now.done[rows])

    def features_for(self, seat: int) -> NDArray[np.float32]:
        """Of the first table."""
        row = np.zeros(self.setup.features, np.float32)
        with self.lock:
            lib.dramaha_seat_features(self.setup.struct, self._pointer, seat, pointer(row))
        return row

    def holes(self) -> NDArray[np.uint8]:
        with self.lock:
            now = self.now
            if now.holes is None:
                seats = TABLE.fields(self.structs)["state"]["seats"]
                now.holes = list_hands(seats["hole"][:, : self.setup.seats])
            return now.holes

    def payoffs(self) -> NDArray[np.int64]:
        with self.lock:
            now = self.now
            if now.payoffs is None:
                payoffs = np.zeros_like(now.rewards)
                lib.dramaha_table_payoffs(
                    self.setup.struct, self._pointer, len(payoffs), pointer(payoffs)
                )
                now.payoffs = payoffs
            return now.payoffs
