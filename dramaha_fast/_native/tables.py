"""Many hands in step: csrc/game/tables.c."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .bit_sets import list_hands
from .history import ENTRY
from .library import expect_success, ffi, lib, pointer
from .observations import OBSERVATION, PROMPT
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


class Step:
    """What a step tells of each table. C marks that it has been played as its last act."""

    def __init__(self, count: int, seats: int) -> None:
        self.prompts, self.entries = PROMPT.empty(count), ENTRY.empty(count)
        self.rewards, self.done = np.zeros((count, seats), np.int64), np.empty(count, np.bool)
        self.struct = struct = ffi.new("dramaha_step *")
        struct.prompts, struct.entries = PROMPT.pointer(self.prompts), ENTRY.pointer(self.entries)
        struct.rewards, struct.done = pointer(self.rewards), pointer(self.done.view(np.uint8))
        struct.oldest = _NOT_PLAYED

    @property
    def is_played(self) -> bool:
        return bool(self.struct.oldest != _NOT_PLAYED)

    @property
    def ages(self) -> NDArray[np.int64]:
        """The steps since each hand began."""
        return PROMPT.fields(self.prompts)["age"]

    @property
    def oldest(self) -> int:
        return int(self.struct.oldest)

    def observations_before(self) -> NDArray[np.void]:
        """An array that the step fills on its way, with the tables as they stood."""
        structs = OBSERVATION.empty(len(self.prompts))
        self.struct.before = OBSERVATION.pointer(structs)
        return structs


class NativeTables:
    """An array of dramaha_table, which C changes in place and without the GIL."""

    def __init__(self, setup: Setup, structs: NDArray[np.void]) -> None:
        self.setup, self.structs = setup, structs
        self._all = setup.struct, TABLE.pointer(structs), len(structs)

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
        tables = cls(setup, TABLE.zeros(count))
        expect_success(lib.dramaha_open_tables(*tables._all, seed, first, rotation, pointer(decks)))
        return tables

    def as_they_stand(
        self, rewards: NDArray[np.int64] | int, done: NDArray[np.bool] | bool
    ) -> Step:
        step = Step(len(self.structs), self.setup.seats)
        lib.dramaha_prompt_tables(*self._all, step.struct.prompts)
        step.rewards[:], step.done[:], step.struct.oldest = rewards, done, step.ages.max(initial=0)
        return step

    def play(
        self,
        last: Step,
        actions: NDArray[np.int64],
        totals: NDArray[np.int64] | None,
        auto_reset: bool,
        step: Step,
    ) -> int | None:
        """Returns the first table whose action is illegal, if any, and then changes nothing."""
        moves = pointer(actions), pointer(totals), auto_reset
        status: int = lib.dramaha_step_tables(*self._all, last.struct.prompts, *moves, step.struct)
        return None if status == lib.DRAMAHA_OK else status

    def redeal(self, seed: int) -> None:
        lib.dramaha_redeal_tables(*self._all, seed)

    def observations(self, rows: NDArray[np.intp] | None = None) -> NDArray[np.void]:
        """Of all the tables, or of some checked rows."""
        structs = OBSERVATION.empty(len(self.structs if rows is None else rows))
        out = OBSERVATION.pointer(structs)
        lib.dramaha_observe_tables(self._all[1], pointer(rows), len(structs), out)
        return structs

    def write_features(self, dense: NDArray[np.float32]) -> None:
        lib.dramaha_table_features(*self._all, pointer(dense))

    def features_for(self, seat: int) -> NDArray[np.float32]:
        """Of the first table."""
        row = np.zeros(self.setup.features, np.float32)
        lib.dramaha_seat_features(*self._all[:2], seat, pointer(row))
        return row

    def holes(self) -> NDArray[np.uint8]:
        seats = TABLE.fields(self.structs)["state"]["seats"]
        return list_hands(seats["hole"][:, : self.setup.seats])

    def payoffs(self) -> NDArray[np.int64]:
        payoffs = np.zeros((len(self.structs), self.setup.seats), np.int64)
        lib.dramaha_table_payoffs(*self._all, pointer(payoffs))
        return payoffs
