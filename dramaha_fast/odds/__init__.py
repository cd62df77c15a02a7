"""Who is ahead, and what to throw."""

from .._old_names import publish
from .equilibrium import DrawSolution, solve_draw
from .equities import Equity, equity
from .options import DiscardOption, DiscardOptions, discard_options
from .seats import OpenCard, Seat
from .views import View

__all__ = [
    "DiscardOption",
    "DiscardOptions",
    "DrawSolution",
    "Equity",
    "OpenCard",
    "Seat",
    "View",
    "discard_options",
    "equity",
    "solve_draw",
]
publish(globals())
