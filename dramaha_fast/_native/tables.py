"""Many hands in step: csrc/game/tables.c."""

import threading
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .history import ENTRY, History
from .library import ffi, lib, pointer
from .observations import OBSERVATION, PROMPT, Observations, list_hands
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
    """The tables between two steps, as far as it is public or the players to act can see it."""

    def __init__(
        self, observations: Observations, rewards: NDArray[np.int64], done: NDArray[np.bool]
    ) -> None:
        self.observations, self.rewards, self.done = observations, rewards, done
        self.step = ffi.new("dramaha_step *")
        # Read from the states on first use.
        self.holes: NDArray[np.uint8] | None = None
        self.payoffs: NDArray[np.int64] | None = None

    @property
    def has_come(self) -> bool:
        return bool(self.step.oldest != _NOT_PLAYED)

    def blank_successor(self) -> "Moment":
        """The next moment's arrays, and the struct through which a step fills them."""
        setup, count = self.observations.setup, len(self.done)
        structs, prompts, entries = (
            OBSERVATION.empty(count),
            PROMPT.empty(count),
            ENTRY.empty(count),
        )
        ages = PROMPT.fields(prompts)["age"]
        history = self.observations.history.then(entries, ages, self.step.oldest)
        rewards, done = np.zeros((count, setup.seats), np.int64), np.zeros(count, np.bool)
        successor = Moment(Observations(setup, structs, prompts, history), rewards, done)
        step = successor.step
        step.prompts = PROMPT.pointer(prompts)
        step.observations = OBSERVATION.pointer(structs)
        step.entries = ENTRY.pointer(entries)
        step.rewards = pointer(rewards)
        step.done = pointer(done.view(np.uint8))
        step.oldest = _NOT_PLAYED
        return successor

    def without_rewards(self) -> "Moment":
        """What follows once all tables are finished, so that further steps add no history."""
        successor = Moment(self.observations, np.zeros_like(self.rewards), self.done)
        successor.step.oldest = self.step.oldest
        return successor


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
        count = len(structs)
        seen = Observations(setup, OBSERVATION.empty(count), PROMPT.empty(count), history)
        lib.dramaha_observe_tables(
            setup.struct,
            self._pointer,
            count,
            PROMPT.pointer(seen.prompts),
            OBSERVATION.pointer(seen.structs),
        )
        self._last = self._next = Moment(seen, rewards, done)
        self._last.step.oldest = int(TABLE.fields(structs)["age"].max(initial=0))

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

    def step(
        self, actions: NDArray[np.int64], totals: NDArray[np.int64] | None, auto_reset: bool
    ) -> int | None:
        """Returns the first table whose action is illegal, if any, and then changes nothing."""
        with self.lock:
            now = self._last = self.now
            if not auto_reset and now.done.all():
                self._last = self._next = now.without_rewards()
                return None
            self._next = now.blank_successor()
            status: int = lib.dramaha_step_tables(
                self.setup.struct,
                self._pointer,
                len(self.structs),
                PROMPT.pointer(now.observations.prompts),
                pointer(actions),
                pointer(totals),
                auto_reset,
                self._next.step,
            )
            self._last = self.now
        return None if status == lib.DRAMAHA_OK else status

    def take(self, rows: NDArray[np.intp], redeal_seed: int | None) -> "Hands":
        with self.lock:
            now, structs = self.now, self.structs.take(rows)
        if redeal_seed is not None:
            tables = TABLE.pointer(structs)
            lib.dramaha_redeal_tables(self.setup.struct, tables, len(rows), redeal_seed)
        history = now.observations.history.select(rows).detached()
        return Hands(self.setup, structs, history, now.rewards[rows], now.done[rows])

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
