"""Strengths, and boards prepared for the draw: csrc/strength/."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import CardError
from .draws import MASKS, Choices
from .library import Floats, allocated, expect_success, ffi, lib, pointer

Bytes = NDArray[np.uint8]
Floats32 = NDArray[np.float32]
Listed = NDArray[np.int64]  # the numbers of some rows
Question = Literal["strengths", "masks", "keeps"]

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

    def judge_on_flops(self, rows: "DrawRows", listed: Listed) -> None:
        """At the last draw, with no prepared board."""
        _expect_judged(lib.dramaha_judge_on_flops(self.pointer, rows.struct(listed)))


class DrawRows(NamedTuple):
    """Dense and checked cards, and an array for the answer to one question about each row.

    For "keeps", a row of `holes` is the four kept cards, the discard and the open card.
    """

    holes: Bytes
    boards: Bytes
    question: Question
    out: NDArray[Any]

    def struct(self, listed: Listed) -> Any:
        fields = {"holes": pointer(self.holes), "boards": pointer(self.boards)}
        fields[self.question] = ffi.cast("void *", pointer(self.out.view(np.uint8)))
        return ffi.new(
            "dramaha_draw_rows *", {**fields, "listed": pointer(listed), "count": len(listed)}
        )


def _memory(size: int) -> Any:
    # NumPy asks for huge pages, which are quicker both to fill and to read at random.
    return pointer(np.empty(size // 8 + 1, np.uint64))


class OmahaHalf:
    """Every hand's Omaha strength on one board, in any game: a dramaha_measured_half."""

    nbytes: int = lib.dramaha_measured_bytes()

    def __init__(self, cards: int) -> None:
        self._owner = _memory(self.nbytes)
        self.pointer = ffi.cast("dramaha_measured_half *", self._owner)
        expect_success(lib.dramaha_measure_omaha(cards, self.pointer))


class NativeBoard:
    """A dramaha_prepared_board, which keeps its game and its Omaha half alive."""

    def __init__(self, game: StrengthGame, draws_left: int, omaha: OmahaHalf | None) -> None:
        size: int = lib.dramaha_prepared_bytes(game.pointer, draws_left)
        self._game, self._draws_left, self._omaha = game, draws_left, omaha
        self._owner = _memory(size)
        self.pointer = ffi.cast("dramaha_prepared_board *", self._owner)
        self.nbytes = size + (omaha.nbytes if omaha else 0)

    @classmethod
    def for_last_draw(cls, game: StrengthGame, omaha: OmahaHalf) -> "NativeBoard":
        board = cls(game, 1, omaha)
        expect_success(lib.dramaha_prepare_last_draw(game.pointer, omaha.pointer, board.pointer))
        return board

    def for_earlier_draw(self) -> "NativeBoard":
        board = NativeBoard(self._game, self._draws_left + 1, None)
        lib.dramaha_prepare_earlier_draw(self.pointer, board.pointer)
        return board

    def choose(self, choices: Choices, expected: Floats, top: int) -> None:
        lib.dramaha_choose_by_strength(self.pointer, top, pointer(choices), pointer(expected))

    def values_after_draw(self) -> Floats:
        values = np.empty(lib.DRAMAHA_HANDS)
        lib.dramaha_values_after_draw(self.pointer, pointer(values))
        return values

    def judge(self, rows: DrawRows, listed: Listed) -> None:
        """For rows whose boards are all of this one's suit class."""
        _expect_judged(lib.dramaha_judge_on_board(self.pointer, rows.struct(listed)))


def _expect_judged(status: int) -> None:
    if status >= 0:
        raise CardError("the cards changed during the call")
    expect_success(status)
