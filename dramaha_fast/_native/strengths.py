"""Strengths, and boards prepared for the draw: csrc/strength/."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import CardError
from .draws import MASKS, Choices
from .library import Floats, allocated, expect_success, ffi, lib, pointer

Bytes = NDArray[np.uint8]
Floats32 = NDArray[np.float32]

_FLOAT = ffi.sizeof("float")


def _places(struct: str) -> dict[str, int]:
    """Where each field starts, in a struct of floats."""
    return {name: field.offset // _FLOAT for name, field in ffi.typeof(struct).fields}


STRENGTH_PLACES, MASK_PLACES = _places("dramaha_strength"), _places("dramaha_mask_strengths")
STRENGTH_FLOATS: int = ffi.sizeof("dramaha_strength") // _FLOAT
MASK_FLOATS: int = ffi.sizeof("dramaha_mask_strengths") // _FLOAT


def new_strengths(shape: tuple[int, ...]) -> tuple[Floats32, dict[str, Floats32]]:
    """An array for C to fill, and a view of each field."""
    rows = np.empty((*shape, STRENGTH_FLOATS), np.float32)
    return rows, {name: rows[..., place] for name, place in STRENGTH_PLACES.items()}


def new_mask_strengths(shape: tuple[int, ...]) -> tuple[Floats32, dict[str, Floats32]]:
    rows = np.empty((*shape, MASK_FLOATS), np.float32)
    return rows, {name: rows[..., at : at + MASKS] for name, at in MASK_PLACES.items()}


class StrengthGame:
    """A dramaha_strength_game. Its methods are row kernels, once their sizes are given."""

    def __init__(self, ranking: Any, max_draw: int, draws: int, open_card: bool) -> None:
        address = lib.dramaha_strength_game_new(ranking, max_draw, draws, open_card)
        self.pointer = ffi.gc(allocated(address), lib.dramaha_strength_game_free)

    def strengths(self, size: int, holes: Any, boards: Any, rows: int, out: Any) -> int:
        out = ffi.cast("dramaha_strength *", out)
        return int(lib.dramaha_strengths(self.pointer, holes, boards, size, rows, out))

    def strengths_on(self, board: Sequence[int], holes: Any, rows: int, out: Any) -> int:
        out = ffi.cast("dramaha_strength *", out)
        return int(lib.dramaha_strengths_on(self.pointer, holes, board, len(board), rows, out))

    def board_classes(
        self, hole_size: int, size: int, holes: Any, boards: Any, rows: int, out: Any
    ) -> int:
        return int(
            lib.dramaha_board_classes(self.pointer, holes, hole_size, boards, size, rows, out)
        )


class NativeBoard:
    """A dramaha_prepared_board, which keeps its game alive."""

    def __init__(self, game: StrengthGame, owner: Any) -> None:
        self._game, self._owner = game, owner
        self.pointer = ffi.cast("dramaha_prepared_board *", owner)

    @property
    def nbytes(self) -> int:
        return int(lib.dramaha_prepared_bytes(self._game.pointer))

    @classmethod
    def _blank(cls, game: StrengthGame) -> "NativeBoard":
        # NumPy asks for huge pages, which are quicker both to fill and to read at random.
        words = np.empty(lib.dramaha_prepared_bytes(game.pointer) // 8 + 1, np.uint64)
        words.fill(0)
        return cls(game, pointer(words))

    @classmethod
    def for_last_draw(cls, game: StrengthGame, cards: int) -> "NativeBoard":
        board = cls._blank(game)
        expect_success(lib.dramaha_prepare_last_draw(game.pointer, cards, board.pointer))
        return board

    def for_earlier_draw(self) -> "NativeBoard":
        board = self._blank(self._game)
        lib.dramaha_prepare_earlier_draw(self.pointer, board.pointer)
        return board

    def keep_compact(self) -> None:
        """Leaves a small copy of a class's own flop with the game, for `compact_flop`."""
        allocated(lib.dramaha_keep_compact_flop(self.pointer))

    @classmethod
    def compact_flop(cls, game: StrengthGame, flop: int) -> "NativeBoard | None":
        """That copy, if there is one yet. It can only judge rows."""
        address = lib.dramaha_find_compact_flop(game.pointer, flop)
        return None if address == ffi.NULL else cls(game, address)

    def choose(self, choices: Choices, expected: Floats, top: int) -> None:
        lib.dramaha_choose_by_strength(self.pointer, top, pointer(choices), pointer(expected))

    def values_after_draw(self) -> Floats:
        values = np.empty(lib.DRAMAHA_HANDS)
        lib.dramaha_values_after_draw(self.pointer, pointer(values))
        return values

    # These three fill the `listed` rows of `out`. Their cards are dense and checked, and their
    # boards are all of this one's suit class.

    def mask_strengths(
        self, holes: Bytes, boards: Bytes, listed: NDArray[np.int64], out: NDArray[Any]
    ) -> None:
        strengths = ffi.cast("dramaha_mask_strengths *", pointer(out))
        rows = _class_rows(holes, boards, listed)
        _expect_judged(lib.dramaha_judge_discards(self.pointer, rows, strengths, ffi.NULL))

    def best_masks(
        self, holes: Bytes, boards: Bytes, listed: NDArray[np.int64], out: NDArray[Any]
    ) -> None:
        rows = _class_rows(holes, boards, listed)
        _expect_judged(lib.dramaha_judge_discards(self.pointer, rows, ffi.NULL, pointer(out)))

    def keeps(
        self, holes: Bytes, boards: Bytes, listed: NDArray[np.int64], out: NDArray[Any]
    ) -> None:
        """A row of `holes` is the four kept cards, the discard and the open card."""
        rows, keeps = _class_rows(holes, boards, listed), pointer(out.view(np.uint8))
        _expect_judged(lib.dramaha_judge_open_cards(self.pointer, rows, keeps))


def _expect_judged(status: int) -> None:
    if status >= 0:
        raise CardError("the cards changed during the call")
    expect_success(status)


def _class_rows(holes: Bytes, boards: Bytes, listed: NDArray[np.int64]) -> Any:
    arrays = {"holes": pointer(holes), "boards": pointer(boards), "listed": pointer(listed)}
    return ffi.new("dramaha_class_rows *", {**arrays, "count": len(listed)})
