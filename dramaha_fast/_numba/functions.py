"""The functions that compiled code can call.

To add one, declare its C function, write a chooser and register it at the end. numba calls the
chooser with the types of the arguments, and compiles the function that it returns. The two must
have the same signature, annotations included. Raise as usual: the guards see that it gets out.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from ..errors import CardError
from ..rankings import HANDS
from ..ranks import draw_rank, omaha_rank
from ..vectors import hand_index
from .calls import LIGHT, c_function, card_set, checked, literal_game, require_cards
from .objects import RANKING, GameType, as_word, game_fact

_c_omaha_rank = c_function("dramaha_omaha_rank", types.intc(types.uint64, types.uint64))
_c_draw_rank = c_function("dramaha_plain_draw_rank", types.intc(types.intc, types.uint64))
_c_ranking_rank = c_function("dramaha_draw_rank", types.intc(types.uintp, types.uint64))
_c_hand_index = c_function("dramaha_hand_index", types.intc(types.uint64))


def _omaha_rank(hole: Any, board: Any) -> Any:
    require_cards(hole, board)

    def rank(hole: Any, board: Any) -> Any:
        return checked(_c_omaha_rank(card_set(hole), card_set(board)))

    return rank


def _hand_index(hole: Any) -> Any:
    require_cards(hole)

    def index(hole: Any) -> Any:
        return checked(_c_hand_index(card_set(hole)))

    return index


def _draw_rank(hole: Any, game: Any) -> Any:
    require_cards(hole)
    if isinstance(game, types.Array) and game.ndim == 1 and game.dtype == types.uint16:

        def by_table(hole: Any, game: Any) -> Any:
            if len(game) != HANDS:
                raise CardError("the table must come from draw_table(game)")
            return np.int64(game[hand_index(hole)])

        return by_table
    if isinstance(game, GameType):

        def by_game(hole: Any, game: Any) -> Any:
            ranking = game_fact(np.intp(as_word(game)), RANKING)
            return checked(_c_ranking_rank(ranking, card_set(hole)))

        return by_game
    order, _ = literal_game(game)._order_and_rules

    def by_name(hole: Any, game: Any) -> Any:
        return checked(_c_draw_rank(order, card_set(hole)))

    return by_name


overload(omaha_rank, jit_options=LIGHT)(_omaha_rank)
overload(hand_index, jit_options=LIGHT)(_hand_index)
overload(draw_rank, jit_options=LIGHT, prefer_literal=True)(_draw_rank)
