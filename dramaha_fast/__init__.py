"""Hand ranks, equity, a table and a solver for Dramaha (Drawmaha) poker."""

import importlib
import sys
from typing import TYPE_CHECKING

from . import _numba, _old_names
from ._native import backend, get_include
from .cards import Cards, format_cards, parse_cards
from .deals import deal
from .descriptions import Description, HalfDescription, describe
from .errors import CardError, DramahaError, GameError, RangeError
from .games import Game, game
from .pots import Pot, Settlement, settle, shares
from .rankings import Ranking
from .ranks import draw_rank, omaha_rank

__version__ = "0.3.0"

_LAYERS = "_cache", "vectors", "strengths", "ranges", "odds", "play", "solver"

if TYPE_CHECKING:
    from . import reference
    from ._cache import cache_limit, clear_caches
    from .odds import (
        DiscardOption,
        DiscardOptions,
        DrawSolution,
        Equity,
        OpenCard,
        Seat,
        View,
        discard_options,
        equity,
        solve_draw,
    )
    from .play import (
        Action,
        Betting,
        BotStats,
        LiveHand,
        MatchRecord,
        MatchResult,
        Seen,
        Tables,
        bots,
        match,
    )
    from .ranges import Range, categories
    from .solver import (
        Attack,
        Category,
        Chart,
        Exploitability,
        Report,
        RiverSolution,
        Solution,
        Strategy,
        exploit,
        solve,
        solve_flop,
        solve_river,
        solve_turn,
    )
    from .strengths import DiscardStrengths, Strength, discard_strengths, draw_policy, strength
    from .vectors import (
        HandEquities,
        Indexer,
        Policy,
        RangeShowdown,
        ShowdownValues,
        after_draw,
        all_hands,
        best_discards,
        discard_values,
        draw_table,
        faced,
        hand_at,
        hand_equities,
        hand_index,
        omaha_table,
    )
else:

    def __getattr__(name: str) -> object:
        """Loads the upper layers on first use, which keeps the import quick."""
        if name in ("reference", "play", "solver"):
            return importlib.import_module(f".{name}", __name__)
        for layer in _LAYERS if name in __all__ else ():
            module = importlib.import_module(f".{layer}", __name__)
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Action",
    "Attack",
    "Betting",
    "BotStats",
    "CardError",
    "Cards",
    "Category",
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
    "LiveHand",
    "MatchRecord",
    "MatchResult",
    "OpenCard",
    "Policy",
    "Pot",
    "Range",
    "RangeError",
    "RangeShowdown",
    "Ranking",
    "Report",
    "RiverSolution",
    "Seat",
    "Seen",
    "Settlement",
    "ShowdownValues",
    "Solution",
    "Strategy",
    "Strength",
    "Tables",
    "View",
    "after_draw",
    "all_hands",
    "backend",
    "best_discards",
    "bots",
    "cache_limit",
    "categories",
    "clear_caches",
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
    "solve_flop",
    "solve_river",
    "solve_turn",
    "strength",
]

_old_names.publish(globals())
_old_names.register_old_modules()
if sys.modules.get("numba"):
    _numba.extend_numba()
