"""Lets `@njit` code call omaha_rank, draw_rank and hand_index.

numba finds `register` through an entry point, so neither package imports the other unasked. The C
functions are called by name, which keeps `cache=True` working.
"""

from typing import Any

import llvmlite.binding
import llvmlite.ir
import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import overload, register_jitable
from numba.parfors import parfor_lowering

from ._native import ffi, lib
from .errors import CardError, DramahaError
from .games import as_game
from .rankings import HANDS
from .ranks import draw_rank, omaha_rank
from .solver import hand_index


def _external(name: str, *arguments: Any) -> Any:
    llvmlite.binding.add_symbol(name, int(ffi.cast("uintptr_t", ffi.addressof(lib, name))))
    return types.ExternalFunction(name, types.intc(*arguments))


_c_omaha_rank = _external("dramaha_omaha_rank", types.uint64, types.uint64)
_c_draw_rank = _external("dramaha_plain_draw_rank", types.intc, types.uint64)
_c_hand_index = _external("dramaha_hand_index", types.uint64)

_refusals = ffi.new("int64_t *")
llvmlite.binding.add_symbol("dramaha_refusals", int(ffi.cast("uintptr_t", _refusals)))


class _Refused(CardError):
    """Counts itself, for `_guard_parallel_loops`."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        _refusals[0] += 1


def _guard_parallel_loops() -> None:
    """numba drops an exception that is raised inside prange, and the loop returns as if all were
    well. So a loop that calls this package raises afterwards if the count of refusals has moved.
    numba has no hook for that. Other loops compile exactly as they did."""
    launch = parfor_lowering.call_parallel_gufunc

    def guarded(lowerer: Any, body: Any, *args: Any, **options: Any) -> Any:
        if "@dramaha_" not in body.library.get_llvm_str():
            return launch(lowerer, body, *args, **options)
        builder = lowerer.builder
        counter = builder.module.globals.get("dramaha_refusals") or llvmlite.ir.GlobalVariable(
            builder.module, llvmlite.ir.IntType(64), "dramaha_refusals"
        )
        before = builder.load_atomic(counter, "seq_cst", 8)
        result = launch(lowerer, body, *args, **options)
        moved = builder.icmp_unsigned("!=", before, builder.load_atomic(counter, "seq_cst", 8))
        with builder.if_then(moved, likely=False):
            message = "a parallel loop was given bad cards or a bad table: run it serially for more"
            lowerer.context.call_conv.return_user_exc(builder, CardError, (message,))
        return result

    parfor_lowering.call_parallel_gufunc = guarded


def _card_set(cards: Any) -> Any:
    bits = np.uint64(0)
    for i in range(len(cards)):
        if cards[i] < 0 or cards[i] > 51:
            raise _Refused("a value is not a card: cards are 0 to 51")
        bit = np.uint64(1) << np.uint64(cards[i])
        if bits & bit:
            raise _Refused("a card appears twice")
        bits |= bit
    return bits


def _checked(result: int) -> np.int64:
    if result < 0:
        raise _Refused("a wrong number of cards, or a card in both the hole and the board")
    return np.int64(result)


def _require_cards(*arguments: Any) -> None:
    for cards in arguments:
        is_row = isinstance(cards, types.UniTuple | types.List) or (
            isinstance(cards, types.Array) and cards.ndim == 1
        )
        if not is_row or not isinstance(cards.dtype, types.Integer):
            raise TypingError(f"cards must be one row of integers of one type, not {cards}")


# numba compares these signatures with those of the functions they return, annotations included.


def _omaha_rank(hole: Any, board: Any) -> Any:
    _require_cards(hole, board)

    def rank(hole: Any, board: Any) -> Any:
        return _checked(_c_omaha_rank(_card_set(hole), _card_set(board)))

    return rank


def _hand_index(hole: Any) -> Any:
    _require_cards(hole)

    def index(hole: Any) -> Any:
        return _checked(_c_hand_index(_card_set(hole)))

    return index


def _draw_rank(hole: Any, game: Any) -> Any:
    _require_cards(hole)
    if isinstance(game, types.Array) and game.ndim == 1 and game.dtype == types.uint16:

        def by_table(hole: Any, game: Any) -> Any:
            if len(game) != HANDS:
                raise _Refused("the table must come from draw_table(game)")
            return np.int64(game[hand_index(hole)])

        return by_table
    if not isinstance(game, types.StringLiteral):
        raise TypingError("inside @njit, a game is a literal name or draw_table(game)")
    try:
        order, _ = as_game(game.literal_value)._order_and_rules
    except DramahaError as error:
        raise TypingError(str(error)) from None

    def by_name(hole: Any, game: Any) -> Any:
        return _checked(_c_draw_rank(order, _card_set(hole)))

    return by_name


def register() -> None:
    _guard_parallel_loops()
    register_jitable(_card_set)
    register_jitable(_checked)
    overload(omaha_rank)(_omaha_rank)
    overload(hand_index)(_hand_index)
    overload(draw_rank, prefer_literal=True)(_draw_rank)
