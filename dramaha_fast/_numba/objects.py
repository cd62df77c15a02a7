"""Games and indexers in compiled code.

Compiled code counts no references to them, and may store them anywhere. So each distinct one that
it is handed is kept for the life of the process.
"""

import threading
from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant
from numba.extending import (
    NativeValue,
    intrinsic,
    models,
    register_jitable,
    register_model,
    typeof_impl,
    unbox,
)

from .._native.strengths import StrengthGame
from .._native.symbols import address_of
from ..errors import GameError
from ..games import GAMES, Game
from ..strengths.prepared_boards import strength_game
from ..vectors import Indexer
from .calls import literal_game, python_function

MOST_GAMES = 1024

# A game is its place in this list. The named ones come first, so their numbers can be cached.
games: list[Game] = [*GAMES.values()]
_numbers = {game: number for number, game in enumerate(games)}
_strength_games: dict[int, StrengthGame] = {}
_indexers: dict[Indexer, Indexer] = {}
_adding = threading.Lock()

# By a game's number: its count of draws, and the C addresses of its ranking and its strength game.
# Each is 0 until compiled code first asks for it.
DRAWS, RANKING, STRENGTH_GAME, _FACTS = range(4)
_facts = np.zeros((MOST_GAMES, _FACTS), np.uintp)
llvmlite.binding.add_symbol("dramaha_numba_facts", _facts.ctypes.data)


class GameType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("dramaha_fast.Game")


class IndexerType(types.Type):  # type: ignore[misc]
    def __init__(self, groups: tuple[int, ...]) -> None:
        self.groups = groups
        super().__init__(f"dramaha_fast.Indexer{groups}")


def _game_number(game: Game) -> int:
    if game not in _numbers:
        with _adding:
            if len(games) == MOST_GAMES:
                raise GameError(f"compiled code takes at most {MOST_GAMES:,} different games")
            games.append(game)
            _numbers[game] = len(games) - 1
    return _numbers[game]


def _indexer_address(indexer: Indexer) -> int:
    return address_of(_indexers.setdefault(indexer, indexer)._classes.pointer)


def _pass_as_integer(kind: type, to_integer: Callable[[Any], int]) -> None:
    """Makes this numba type a plain word, as an argument and as a global."""
    register_model(kind)(models.OpaqueModel)

    def from_argument(_: Any, value: Any, c: Any) -> Any:
        function = c.pyapi.unserialize(c.pyapi.serialize_object(to_integer))
        integer = c.pyapi.call_function_objargs(function, [value])
        c.pyapi.decref(function)
        word = cgutils.alloca_once_value(c.builder, cgutils.voidptr_t(None))
        failed = cgutils.is_null(c.builder, integer)
        with c.builder.if_then(c.builder.not_(failed)):
            c.builder.store(c.pyapi.long_as_voidptr(integer), word)
            c.pyapi.decref(integer)
        return NativeValue(c.builder.load(word), is_error=failed)

    def from_global(context: Any, builder: Any, _: Any, value: Any) -> Any:
        # Marked as an address, since it means nothing in another process and must not be cached.
        return context.add_dynamic_addr(builder, to_integer(value), info=repr(value))

    unbox(kind)(from_argument)
    lower_constant(kind)(from_global)


def _as_word(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(arguments[0], cgutils.intp_t)

    return types.uintp(value), generate


as_word = intrinsic(_as_word)


def game_numberer(game: Any) -> Any:
    """While compiling: a function from a game of this type to its number."""
    if isinstance(game, GameType):
        return register_jitable(lambda game: np.intp(as_word(game)))
    if isinstance(game, types.Array):
        raise TypingError("a table serves only draw_rank: pass the Game itself")
    number = _game_number(literal_game(game))
    return register_jitable(lambda game: number)


def _read_fact(_: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name, module = "dramaha_numba_facts", builder.module
        first = module.globals.get(name) or ir.GlobalVariable(module, cgutils.intp_t, name)
        return builder.load_atomic(builder.gep(first, arguments), "acquire", _facts.itemsize)

    return types.uintp(types.intp), generate


def _fill_fact(number: int, which: int) -> None:
    with _adding:  # the threads of a parallel loop all arrive at once
        if which == DRAWS:
            _facts[number, which] = games[number].draws
        elif which == RANKING:
            _facts[number, which] = games[number]._address
        else:
            kept = _strength_games.setdefault(number, strength_game(games[number]))
            _facts[number, which] = address_of(kept.pointer)


_stored_fact = intrinsic(_read_fact)
_ask_python = python_function("dramaha_numba_fill_fact", _fill_fact, 2)


def game_fact(number: Any, which: int) -> Any:
    """In compiled code: a game's DRAWS, RANKING or STRENGTH_GAME."""
    if not _stored_fact(_FACTS * number + which):
        _ask_python((number, which))
    return _stored_fact(_FACTS * number + which)


register_jitable(game_fact)
typeof_impl.register(Game)(lambda game, context: GameType())
typeof_impl.register(Indexer)(lambda indexer, context: IndexerType(indexer.groups))
_pass_as_integer(GameType, _game_number)
_pass_as_integer(IndexerType, _indexer_address)
