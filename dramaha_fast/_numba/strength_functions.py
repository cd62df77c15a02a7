"""`strength`, `discard_strengths` and `Indexer.index` in compiled code: see functions.py."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numba import carray, literal_unroll, types
from numba.core.errors import TypingError
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload, overload_attribute, overload_method, register_jitable

from .._native.draws import MASKS
from .._native.strengths import MASK_FLOATS, MASK_PLACES, STRENGTH_FLOATS, STRENGTH_PLACES
from .._native.symbols import OK
from ..cards import DECK, cards_in
from ..errors import CardError, GameError
from ..strengths import discard_strengths, strength
from ..vectors import Indexer
from .calls import c_function, card_set, on_stack, python_function, require_cards
from .objects import DRAWS, STRENGTH_GAME, IndexerType, as_word, game_fact, game_numberer, games


class Strength(NamedTuple):
    draw: float
    omaha: float
    spread: float


class DiscardStrengths(NamedTuple):
    draw: Any
    omaha: Any


_WORD, _ADDRESS, _STATUS = types.uintp, types.voidptr, types.int64
_c_strengths = c_function(
    "dramaha_strengths", _STATUS(_WORD, _ADDRESS, _ADDRESS, types.intc, _WORD, _ADDRESS)
)
_c_flop_discards = c_function(
    "dramaha_flop_discard_strengths", _STATUS(_WORD, _ADDRESS, _ADDRESS, _WORD, _ADDRESS)
)
_c_class_indexes = c_function(
    "dramaha_class_indexes", _STATUS(_WORD, _ADDRESS, _WORD, _ADDRESS, _WORD)
)

_DRAW, _OMAHA, _SPREAD = (STRENGTH_PLACES[name] for name in Strength._fields)
_MASK_DRAW, _MASK_OMAHA = (MASK_PLACES[name] for name in DiscardStrengths._fields)


def _board_reader(board: Any) -> Any:
    """While compiling: a function that gives a board of this type as cards."""
    if isinstance(board, types.StringLiteral) and not board.literal_value:
        return register_jitable(lambda board: ())
    require_cards(board)
    return register_jitable(lambda board: board)


def _copy_cards(cards: Any, out: Any) -> Any:
    """Checks one row of cards, writes them from the start of `out`, and returns them as a set."""
    bits = rest = card_set(cards)
    for i in range(len(cards)):
        out[i] = trailing_zeros(rest)
        rest &= rest - np.uint64(1)
    return bits


def _copy_spot(hole: Any, board: Any, out: Any) -> Any:
    """Writes the hole and then the board."""
    if len(hole) != 5 or len(board) not in (0, 3, 4, 5):
        raise CardError("a hole has five cards, and a board has three to five, or none")
    sets = _copy_cards(hole, out), _copy_cards(board, out[5:])
    if sets[0] & sets[1]:
        raise CardError("a card is in both the hole and the board")
    return sets


def _expect(succeeded: bool) -> None:
    if not succeeded:
        raise MemoryError("no memory for a lookup table")


def _strength(hole: Any, board: Any, game: Any) -> Any:
    require_cards(hole)
    read_board, number_of = _board_reader(board), game_numberer(game)

    def measure(hole: Any, board: Any, game: Any) -> Any:
        shown = read_board(board)
        cards = carray(on_stack(np.uint8, 10), 10)
        out = carray(on_stack(np.float32, STRENGTH_FLOATS), STRENGTH_FLOATS)
        _copy_spot(hole, shown, cards)
        address = game_fact(number_of(game), STRENGTH_GAME)
        status = _c_strengths(address, cards.ctypes, cards[5:].ctypes, len(shown), 1, out.ctypes)
        _expect(status == OK)
        return Strength(np.float64(out[_DRAW]), np.float64(out[_OMAHA]), np.float64(out[_SPREAD]))

    return measure


def _discards_in_python(number: int, hole: int, board: int, draws_left: int, address: int) -> None:
    """For the boards that only Python's cache can keep, since it has to drop some again."""
    found = discard_strengths(cards_in(hole), cards_in(board), games[number], draws_left)
    out = np.ctypeslib.as_array((ctypes.c_float * MASK_FLOATS).from_address(address))
    for name, place in MASK_PLACES.items():
        out[place : place + MASKS] = getattr(found, name)


_ask_python = python_function("dramaha_numba_discards", _discards_in_python, 5)


def _discard_strengths(hole: Any, board: Any, game: Any, draws_left: Any = None) -> Any:
    require_cards(hole)
    read_board, number_of = _board_reader(board), game_numberer(game)
    if not (
        draws_left is None or isinstance(draws_left, types.Integer | types.NoneType | types.Omitted)
    ):
        raise TypingError(f"draws_left must be an integer, not {draws_left}")

    def measure(hole: Any, board: Any, game: Any, draws_left: Any = None) -> Any:
        shown, number = read_board(board), number_of(game)
        draws = np.intp(game_fact(number, DRAWS))
        if draws_left is None:
            if draws > 1:
                raise GameError("this game has three draws, so pass draws_left")
            left = np.intp(1)
        else:
            if draws_left < 1 or draws_left > draws:
                raise GameError("draws_left must be from 1 to the game's number of draws")
            left = np.intp(draws_left)
        cards, out = carray(on_stack(np.uint8, 10), 10), np.empty(MASK_FLOATS, np.float32)
        hole_set, board_set = _copy_spot(hole, shown, cards)
        if len(shown) == 3 and left == 1:
            address = game_fact(number, STRENGTH_GAME)
            status = _c_flop_discards(address, cards.ctypes, cards[5:].ctypes, 1, out.ctypes)
            _expect(status == OK)
        else:
            sets, target = (np.intp(hole_set), np.intp(board_set)), np.intp(out.ctypes.data)
            _ask_python((number, *sets, left, target))
        return DiscardStrengths(
            out[_MASK_DRAW : _MASK_DRAW + MASKS], out[_MASK_OMAHA : _MASK_OMAHA + MASKS]
        )

    return measure


def _index(self: Any, *groups: Any) -> Any:
    sizes, count = self.groups, len(self.groups)
    # numba may hand over the starred arguments' types as one tuple type.
    given = groups[0].types if groups and isinstance(groups[0], _STARRED) else groups
    if len(given) != count:
        raise TypingError(f"{self} takes {count} groups of cards, not {len(given)}")
    require_cards(*given)

    def index(self: Any, *groups: Any) -> Any:
        cards, starts = (
            carray(on_stack(np.uint8, DECK), DECK),
            carray(on_stack(np.uintp, count), count),
        )
        out = carray(on_stack(np.int64, 1), 1)
        place = used = 0
        for group in literal_unroll(groups):
            if len(group) != sizes[place]:
                raise CardError("a group has the wrong number of cards")
            _copy_cards(group, cards[used:])
            starts[place] = cards[used:].ctypes.data
            place, used = place + 1, used + len(group)
        if _c_class_indexes(as_word(self), starts.ctypes, 1, out.ctypes, 0) != OK:
            raise CardError("a card is in two groups")
        return out[0]

    return index


def _size(self: Any) -> Any:
    count = Indexer(*self.groups).size

    def size(self: Any) -> Any:
        return count

    return size


_STARRED = types.StarArgTuple, types.StarArgUniTuple

for _helper in _copy_cards, _copy_spot, _expect:
    register_jitable(_helper)
overload(strength, prefer_literal=True)(_strength)
overload(discard_strengths, prefer_literal=True)(_discard_strengths)
overload_method(IndexerType, "index")(_index)
overload_attribute(IndexerType, "size")(_size)
