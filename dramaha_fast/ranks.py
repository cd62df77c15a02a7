"""Hand ranks for both halves, for one hand or for millions."""

import importlib.machinery
import importlib.util
import inspect
import math
import sys
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._native import lib
from ._rows import card_rows, leading_shape, output, run_rows
from .cards import CardsLike, read_cards
from .games import Game, GameLike, as_game

BOARD_SIZES = (3, 4, 5)
ANY_STREET = (0, *BOARD_SIZES)

# For the one-hand path in C, which reads it without a lock: entries are only ever added.
_rankings_by_name: dict[str, int] = {}


def omaha_rank(hole: CardsLike, board: CardsLike, out: NDArray[np.uint16] | None = None) -> Any:
    """The best high hand from exactly two hole cards and three board cards, from 1 to 7,462.

    `hole` has shape (..., 5) and `board` (..., 3 to 5), and the leading axes broadcast. One hand
    gives an int, and more give a uint16 array. Higher wins.
    """
    holes, boards = card_rows(hole, "the hole", (5,)), card_rows(board, "the board", BOARD_SIZES)
    shape, size = leading_shape(holes.shape[:-1], boards.shape[:-1]), boards.shape[-1]
    ranks = output(out, shape, np.uint16, holes, boards)
    if math.prod(boards.shape[:-1]) == 1:
        common = read_cards(boards.reshape(-1), "the board")
        run_rows(
            lambda holes, *rest: lib.dramaha_omaha_ranks_on(holes, common, size, *rest),
            shape,
            {"the hole": holes},
            ranks,
            common={"the board": common},
        )
    else:
        run_rows(
            lambda holes, boards, *rest: lib.dramaha_omaha_ranks(holes, boards, size, *rest),
            shape,
            {"the hole": holes, "the board": boards},
            ranks,
        )
    return ranks if shape or out is not None else int(ranks)


def draw_rank(hole: CardsLike, game: GameLike, out: NDArray[np.uint16] | None = None) -> Any:
    """The rank of the five hole cards in the game's draw half. Higher wins, and a bust is 0.

    `hole` has shape (..., 5). One hand gives an int, and more give a uint16 array.
    """
    rules = as_game(game)
    if type(game) is str and len(_rankings_by_name) < 256:
        _rankings_by_name.setdefault(game, rules._address)
    holes = card_rows(hole, "the hole", (5,))
    shape = holes.shape[:-1]
    ranks = output(out, shape, np.uint16, holes)
    run_rows(
        lambda *rest: lib.dramaha_draw_ranks(rules._native, *rest),
        shape,
        {"the hole": holes},
        ranks,
    )
    return ranks if shape or out is not None else int(ranks)


def _with_one_hand_paths(*functions: Any) -> Any:
    """Wraps the two functions above in the built-ins of csrc/python/builtins.c."""
    name, binding = "dramaha_fast._builtins", importlib.util.find_spec("dramaha_fast._binding")
    assert binding is not None
    loader = importlib.machinery.ExtensionFileLoader(name, str(binding.origin))
    module = loader.create_module(importlib.machinery.ModuleSpec(name, loader, origin=loader.path))
    loader.exec_module(module)
    docs = [
        f"{f.__name__}(hole, {f.__code__.co_varnames[1]}, out=None)\n--\n\n{inspect.getdoc(f)}"
        for f in functions
    ]
    wrapped = module.wrap(*functions, *docs, Game, sys.intern("_address"), _rankings_by_name)
    for function in wrapped:
        function.__module__ = __name__  # where pickle will look
    return wrapped


if not TYPE_CHECKING:
    omaha_rank, draw_rank = _with_one_hand_paths(omaha_rank, draw_rank)
