"""Deals real cards, and reads them for the solvers: csrc/solver/features.c, pars.c and
sure_shares.c."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import expect_success, ffi, lib, omaha_tables, pointer
from .models import Bytes, Floats32, Words
from .strengths import StrengthGame

FEATURE_STEPS: int = lib.DRAMAHA_FEATURE_STEPS
FIELD: int = lib.DRAMAHA_FIELD
LEANINGS: int = lib.DRAMAHA_LEANINGS
FLOP_TRAITS: int = lib.DRAMAHA_COUNTS * LEANINGS
# The leanings that differ from the one before only in how close the next best count is.
FINE_LEANINGS: tuple[int, int] = (lib.DRAMAHA_MAYBE_FEWER, lib.DRAMAHA_ALMOST_MORE)


def deal_around(seed: int, known: NDArray[np.uint64], count: int) -> Bytes:
    """Deals some more cards for each of the `known` card sets."""
    dealt = np.empty((len(known), count), np.uint8)
    lib.dramaha_deal_around(seed, pointer(known), len(known), count, pointer(dealt))
    return dealt


def read_discards(
    draw: NDArray[np.float32], omaha: NDArray[np.float32], max_draw: int
) -> tuple[Bytes, Words, Words]:
    """From the two arrays of a `DiscardStrengths`: masks (rows, counts), the strengths that they
    expect (2, rows, counts), and the features of the best (3, rows)."""
    rows, counts = len(draw), max_draw + 1
    assert draw.strides == omaha.strides == (draw.strides[0], draw.itemsize)
    masks = np.empty((rows, counts), np.uint8)
    expected, best = np.empty((2, rows, counts), np.uint16), np.empty((3, rows), np.uint16)
    halves = [ffi.cast("float *", half.ctypes.data) for half in (draw, omaha)]
    stride = draw.strides[0] // draw.itemsize
    outputs = pointer(masks), pointer(expected), pointer(best)
    lib.dramaha_read_discards(*halves, stride, rows, max_draw, *outputs)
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


def value_by_strengths(
    values: Floats32, places: Floats32, max_draw: int, steps: Words, first_tables: NDArray[np.int32]
) -> Floats32:
    """(rows, 32), with NaN past the cap. See dramaha_discard_tables."""
    assert first_tables.max(initial=0) + max_draw < len(values)
    fields = [max_draw, values.shape[-1], pointer(values), pointer(places)]
    found = np.full((len(steps), lib.DRAMAHA_MASKS), np.nan, np.float32)
    given = pointer(steps), pointer(first_tables), len(steps), pointer(found)
    lib.dramaha_value_by_strengths(ffi.new("dramaha_discard_tables *", fields), *given)
    return found


def sure_halves(best_sets: NDArray[np.uint64], best_ranks: Words, *hands: NDArray[Any]) -> Bytes:
    """(rows, 2), from the arrays of dramaha_sure_halves."""
    omaha_tables()  # so that no rank can fail
    best = [len(best_sets), pointer(best_sets), pointer(best_ranks)]
    halves = np.empty((len(hands[0]), 2), np.uint8)
    given = *map(pointer, hands), len(halves), pointer(halves)
    lib.dramaha_sure_halves(ffi.new("dramaha_best_hands *", best), *given)
    return halves
