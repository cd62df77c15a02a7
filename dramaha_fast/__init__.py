"""Hand ranks, equity, a table and a solver for Dramaha (Drawmaha) poker."""

import importlib
from typing import TYPE_CHECKING

from ._backend_choice import choose_backend as _choose_backend
from ._native import backend, get_include
from ._numba import join_numba as _join_numba
from ._old_names import register_old_modules as _register_old_modules
from .cards import Cards, format_cards, parse_cards
from .deals import deal
from .descriptions import Description, HalfDescription, describe
from .errors import CardError, DramahaError, GameError, RangeError
from .games import Game, game
from .pots import Pot, Settlement, settle, shares
from .rankings import Ranking
from .ranks import draw_rank, omaha_rank

__version__ = "0.2.0"

if TYPE_CHECKING:
    from . import reference
    from .odds import (
        DiscardOption,
        DiscardOptions,
        DrawSolution,
        Equity,
        OpenCard,
        Range,
        Seat,
        View,
        categories,
        discard_options,
        equity,
        solve_draw,
    )
    from .play import Action, Betting, MatchResult, Seen, Tables, bots, match
    from .solver import (
        DiscardStrengths,
        HandEquities,
        Indexer,
        Policy,
        RangeShowdown,
        ShowdownValues,
        Strength,
        after_draw,
        all_hands,
        best_discards,
        discard_strengths,
        discard_values,
        draw_policy,
        draw_table,
        faced,
        hand_at,
        hand_equities,
        hand_index,
        omaha_table,
        strength,
    )
    from .strategy import (
        Attack,
        Chart,
        Exploitability,
        RiverSolution,
        Strategy,
        exploit,
        solve,
        solve_river,
    )
else:

    def __getattr__(name: str) -> object:
        """Loads the upper layers on first use, which keeps the import quick."""
        if name == "reference":
            return importlib.import_module(".reference", __name__)
        for layer in (".solver", ".odds", ".play", ".strategy") if name in __all__ else ():
            module = importlib.import_module(layer, __name__)
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Action",
    "Attack",
    "Betting",
    "CardError",
    "Cards",
    "Chart",
    "Description",
    "DiscardOption",
    "DiscardOptions",
    "DiscardStrengths",
    "DramahaError",
    "DrawSolution",
    "Equity",
    "Exploitability",
    "Game",
    "GameError",
    "HalfDescription",
    "HandEquities",
    "Indexer",
    "MatchResult",
    "OpenCard",
    "Policy",
    "Pot",
    "Range",
    "RangeError",
    "RangeShowdown",
    "Ranking",
    "RiverSolution",
    "Seat",
    "Seen",
    "Settlement",
    "ShowdownValues",
    "Strategy",
    "Strength",
    "Tables",
    "View",
    "after_draw",
    "all_hands",
    "backend",
    "best_discards",
    "bots",
    "categories",
    "deal",
    "describe",
    "discard_options",
    "discard_strengths",
    "discard_values",
    "draw_policy",
    "draw_rank",
    "draw_table",
    "equity",
    "exploit",
    "faced",
    "format_cards",
    "game",
    "get_include",
    "hand_at",
    "hand_equities",
    "hand_index",
    "match",
    "omaha_rank",
    "omaha_table",
    "parse_cards",
    "reference",
    "settle",
    "shares",
    "solve",
    "solve_draw",
    "solve_river",
    "strength",
]

_register_old_modules()
_choose_backend()
_join_numba()
