"""Solving heads-up play, and measuring how good the result is."""

from .._old_names import publish
from ..strengths import default_discards as default_discards
from ..strengths import default_keeps as default_keeps
from .attacks import Attack, Exploitability, exploit
from .river_solutions import RiverSolution
from .rivers import solve_river
from .solving import solve
from .strategies import Chart, Strategy

__all__ = [
    "Attack",
    "Chart",
    "Exploitability",
    "RiverSolution",
    "Strategy",
    "exploit",
    "solve",
    "solve_river",
]
publish(globals())
