"""What each compiled function is made of: a C function, checked cards and a checked result."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload, register_jitable, typeof_impl

from .._native.symbols import callback_address, function_address
from ..cards import DECK, Cards
from ..errors import CardError, DramahaError
from ..games import Game, as_game

# For small functions that only read their arguments. Left to itself, numba calls them with whole
# array descriptors and counts references atomically, which costs as much as ranking a hand does.
LIGHT = {"forceinline": True, "_nrt": False}

_LISTS = (types.List, types.ListType)


def c_function(name: str, signature: Any) -> Any:
    """A C function for compiled code. It is called by name, which keeps `cache=True` working."""
    llvmlite.binding.add_symbol(name, function_address(name))
    return types.ExternalFunction(name, signature)


def python_function(name: str, function: Callable[..., None], argument_count: int) -> Any:
    """Lets compiled code call Python with a tuple of integers, from any thread.

    It is slow, and takes the GIL. The arguments must be checked already.
    """
    llvmlite.binding.add_symbol(name, callback_address(function, argument_count))
    callback = types.ExternalFunction(name, types.intp(*[types.intp] * argument_count))

    def call(arguments: Any) -> None:
        if not callback(*arguments):
            raise RuntimeError("making a table was cut short, by the exception printed above")

    return register_jitable(call)


def _on_stack(_: Any, dtype: Any, count: Any) -> Any:
    """In compiled code: a pointer to a constant `count` of numbers, until the caller returns."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        item = context.get_data_type(dtype.dtype)
        return cgutils.alloca_once(builder, item, size=count.literal_value)

    return types.CPointer(dtype.dtype)(dtype, count), generate


on_stack = intrinsic(prefer_literal=True)(_on_stack)


def card_set(cards: Any) -> Any:
    """In compiled code: one row of different cards, as bit `c` for card `c`."""
    raise NotImplementedError("only compiled code calls this")


def require_cards(*arguments: Any) -> None:
    """While compiling: refuses the types that `card_set` does not take."""
    for cards in arguments:
        if isinstance(cards, types.BaseTuple):
            items = cards.types
        elif isinstance(cards, _LISTS) or getattr(cards, "ndim", 0) == 1:
            items = [cards.dtype]
        else:
            items = [None]
        if not all(isinstance(item, types.Integer) for item in items):
            raise TypingError(f"cards must be one row of integers, not {cards}")


def literal_game(game: Any) -> Game:
    """While compiling: the game that a string in the source names."""
    if not isinstance(game, types.StringLiteral):
        raise TypingError("inside @njit, a game is a literal name, a Game or draw_table(game)")
    try:
        return as_game(game.literal_value)
    except DramahaError as error:
        raise TypingError(str(error)) from None


def checked(result: int) -> np.int64:
    """In compiled code: a C function's result, which is negative if it refused the cards."""
    if result < 0:
        raise CardError("a wrong number of cards, or a card in both the hole and the board")
    return np.int64(result)


def _with_card(bits: Any, card: Any) -> Any:
    if card < 0 or card >= DECK:
        raise CardError("a value is not a card: cards are 0 to 51")
    bit = np.uint64(1) << np.uint64(card)
    if bits & bit:
        raise CardError("a card appears twice")
    return bits | bit


def _by_loop(cards: Any) -> Any:
    bits = np.uint64(0)
    for i in range(len(cards)):
        bits = _with_card(bits, cards[i])
    return bits


def _card_set_of_list(cards: Any) -> Any:
    """Lists are apart because they cannot be read without counting references."""
    return _by_loop if isinstance(cards, _LISTS) else None


def _card_set(cards: Any) -> Any:
    def by_recursion(cards: Any) -> Any:
        return _with_card(card_set(cards[1:]), cards[0])

    def empty(cards: Any) -> Any:
        return np.uint64(0)

    if isinstance(cards, types.Tuple):  # numba cannot loop over items of different types
        return by_recursion if len(cards) else empty
    return None if isinstance(cards, _LISTS) else _by_loop


def _type_of_cards(cards: Cards, context: Any) -> Any:
    """numba knows no subclass of tuple but the named ones."""
    return typeof_impl(tuple(cards), context)


overload(card_set, jit_options=LIGHT)(_card_set)
overload(card_set, jit_options={"_nrt": True})(_card_set_of_list)
register_jitable(**LIGHT)(_with_card)
register_jitable(**LIGHT)(checked)
typeof_impl.register(Cards)(_type_of_cards)
