"""Real cards in a strategy's tree: csrc/solver/readings.c, duels.c and blockers.c."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .library import Floats, expect_success, ffi, lib, pointer
from .passes import ByteTables
from .strengths import StrengthGame
from .trees import STREETS, NativeTree

READING_STEPS: int = lib.DRAMAHA_READING_STEPS
FIELD: int = lib.DRAMAHA_FIELD
STYLES: int = lib.DRAMAHA_STYLES
LEANINGS: int = lib.DRAMAHA_LEANINGS
FLOP_TRAITS: int = lib.DRAMAHA_COUNTS * LEANINGS
# The leanings that differ from the one before only in how close the next best count is.
FINE_LEANINGS: tuple[int, int] = (lib.DRAMAHA_MAYBE_FEWER, lib.DRAMAHA_ALMOST_MORE)

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint16]


def deal_around(seed: int, known: NDArray[Any], count: int) -> Bytes:
    """Deals each row of `known` some more cards."""
    known = np.ascontiguousarray(known, np.uint8)
    rows, known_count = known.shape
    dealt = np.empty((rows, count), np.uint8)
    lib.dramaha_deal_around(seed, pointer(known), known_count, rows, count, pointer(dealt))
    return dealt


def read_discards(
    draw: NDArray[np.float32], omaha: NDArray[np.float32], max_draw: int, styles: int
) -> tuple[Bytes, Words, Words]:
    """From the two arrays of a `DiscardStrengths`: masks (rows, ways), the strengths that they
    expect (2, rows, ways), and the reading of the best (3, rows)."""
    rows, ways = len(draw), styles * (max_draw + 1)
    assert draw.strides == omaha.strides == (draw.strides[0], draw.itemsize)
    masks = np.empty((rows, ways), np.uint8)
    expected, best = np.empty((2, rows, ways), np.uint16), np.empty((3, rows), np.uint16)
    halves = [ffi.cast("float *", half.ctypes.data) for half in (draw, omaha)]
    stride = draw.strides[0] // draw.itemsize
    outputs = pointer(masks), pointer(expected), pointer(best)
    lib.dramaha_read_discards(*halves, stride, rows, max_draw, styles, *outputs)
    return masks, expected, best


def rename_to_class(game: StrengthGame, cards: Bytes) -> Bytes:
    """Renames each row's suits, so that its first three cards stand for their class of flop."""
    rows, size = cards.shape
    renamed = np.empty_like(cards)
    lib.dramaha_rename_to_class(game.pointer, pointer(cards), size, rows, pointer(renamed))
    return renamed


def find_pars(
    game: StrengthGame, fields: Bytes, numbers: NDArray[Any], boards: Bytes
) -> NDArray[np.float32]:
    """`numbers` tells which of the fields is that of each board, which is renamed to its class."""
    rows, size = boards.shape
    pars = np.empty(rows, np.float32)
    given = pointer(fields), pointer(numbers.astype(np.int64)), pointer(boards)
    expect_success(lib.dramaha_find_pars(game.pointer, *given, size, rows, pointer(pars)))
    return pars


class PlayedHands(NamedTuple):
    """Hands in one grid's cells, which are by street. From the draw on, arrays are (rows, ways)."""

    cell_counts: Mapping[int, int]
    cells: Mapping[int, Words]
    draw_ranks: Words
    omaha_ranks: Words
    refused: NDArray[np.bool]


class RiverRange(NamedTuple):
    """A sample of one player's hands. `cards` are the sets of all that each has held in secret."""

    cell_count: int
    cards: NDArray[np.uint64]
    cells: Words
    draw_ranks: Words
    omaha_ranks: Words


class Duel:
    """A best reply's choices against a strategy."""

    def __init__(
        self, tree: NativeTree, strategy: ByteTables, choices: ByteTables, busts_play_omaha: bool
    ) -> None:
        self.tree, self.strategy, self.choices = tree, strategy, choices
        fields = {
            "tree": tree.struct,
            "strategy": list(map(pointer, strategy)),
            "choices": list(map(pointer, choices)),
            "busts_play_omaha": busts_play_omaha,
        }
        self._struct = ffi.new("dramaha_duel *", fields)

    def play(self, attacker: PlayedHands, victim: PlayedHands, texture: int) -> Floats:
        """The attacker's gain on each deal, whose two seats are neighbouring rows."""
        gains = np.empty(len(attacker.refused) // 2)
        fields = [_played_fields(hands) for hands in (attacker, victim)]
        structs = [ffi.new("dramaha_played_hands *", each) for each in fields]
        lib.dramaha_play_duels(self._struct, *structs, texture, len(gains), pointer(gains))
        return gains

    def gain_on_river(
        self, node: int, seat: int, strategy: Bytes, ranges: Sequence[RiverRange], blockers: bool
    ) -> float:
        """What a real reply adds, against a victim that plays this river by `strategy`. `ranges`
        are the attacker's, the one that it studies, and the one that it meets."""
        fields = [node, seat, pointer(strategy), *map(_range_fields, ranges)]
        river, gain = ffi.new("dramaha_real_river *", fields), ffi.new("double *")
        expect_success(lib.dramaha_reply_on_river(self._struct, river, blockers, gain))
        return float(gain[0])


def _dense(array: NDArray[Any]) -> Any:
    """The pointer keeps any copy alive, so hold it for as long as a struct uses it."""
    return pointer(np.ascontiguousarray(array))


def _played_fields(hands: PlayedHands) -> dict[str, Any]:
    return {
        "ways": hands.refused.shape[1],
        "cell_counts": [hands.cell_counts[street] for street in STREETS],
        "cells": [_dense(hands.cells[street]) for street in STREETS],
        "draw_ranks": _dense(hands.draw_ranks),
        "omaha_ranks": _dense(hands.omaha_ranks),
        "refused": _dense(hands.refused.view(np.uint8)),
    }


def _range_fields(hands: RiverRange) -> dict[str, Any]:
    names = ("cards", "cells", "draw_ranks", "omaha_ranks")
    arrays = {name: _dense(getattr(hands, name)) for name in names}
    return {"count": len(hands.cards), "cell_count": hands.cell_count, **arrays}
