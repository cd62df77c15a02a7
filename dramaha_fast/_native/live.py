"""One real hand, as one seat sees it: csrc/game/live.h."""

import threading
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .history import ENTRY
from .library import ffi, lib
from .observations import OBSERVATION, PROMPT, Observations
from .play import Setup

Reason = Literal["illegal", "not a count", "hand untold", "board", "hole", "open_card"]
Refusal = Reason | int  # a number is a card that cannot have been dealt again

_REASONS: dict[int, Reason | None] = {
    lib.DRAMAHA_OK: None,
    lib.DRAMAHA_ILLEGAL_MOVE: "illegal",
    lib.DRAMAHA_NOT_A_COUNT: "not a count",
    lib.DRAMAHA_HAND_UNTOLD: "hand untold",
    lib.DRAMAHA_BOARD_IS_FULL: "board",
    lib.DRAMAHA_HAND_IS_FULL: "hole",
    lib.DRAMAHA_NO_OPEN_CARD: "open_card",
}


class Untold(NamedTuple):
    """The cards that are missing."""

    board: int  # how many
    face_down: int
    open_cards: int  # a set of seats


class NativeLive:
    """A dramaha_live, which C changes in place and without the GIL. Its history is the start of
    `entries`, as far as its age, and that part never changes."""

    def __init__(self, setup: Setup, seat: int, hole: int, seed: int) -> None:
        self._setup, self._struct, self._lock = setup, ffi.new("dramaha_live *"), threading.Lock()
        self._both, self._play = (setup.struct, self._struct), self._struct.stand_in.play
        self.entries: list[NDArray[np.void]] = []
        lib.dramaha_start_live(*self._both, seat, hole, seed)

    @property
    def player(self) -> int:
        player: int = self._play.player
        return player

    def step(self, action: int, total: int) -> Refusal | None:
        entry = ENTRY.empty(1)
        with self._lock:
            self.entries[self._struct.age :] = [entry]
            status: int = lib.dramaha_step_live(*self._both, action, total, ENTRY.pointer(entry))
        return _REASONS.get(status, status)

    def deal(self, board: Sequence[int], replacements: int, open_card: int) -> Refusal | None:
        cards = bytes(board), len(board), replacements, open_card
        with self._lock:
            status: int = lib.dramaha_deal_live(*self._both, *cards)
        return _REASONS.get(status, status)

    def observe(self) -> tuple[Observations, int, Untold]:
        """With the age, which is the number of actions so far."""
        structs, prompts = OBSERVATION.empty(1), PROMPT.empty(1)
        prompt = PROMPT.pointer(prompts)
        with self._lock:
            found = lib.dramaha_observe_live(*self._both, OBSERVATION.pointer(structs), prompt)
        untold = Untold(found.board, found.face_down, found.open_cards)
        return Observations(self._setup, structs, prompts), prompt[0].age, untold
