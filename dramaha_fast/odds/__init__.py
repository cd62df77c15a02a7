"""Who is ahead, and what to throw."""

from .equilibrium import DrawSolution, solve_draw
from .equities import Equity, equity
from .hand_categories import categories
from .options import DiscardOption, DiscardOptions, discard_options
from .ranges import Range
from .seats import OpenCard, Seat
from .views import View

__all__ = [
    "DiscardOption",
    "DiscardOptions",
    "DrawSolution",
    "Equity",
    "OpenCard",
    "Range",
    "Seat",
    "View",
    "categories",
    "discard_options",
    "equity",
    "solve_draw",
]
