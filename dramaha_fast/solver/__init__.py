"""Solving a spot or a whole game, and measuring how good the result is."""

from .._old_names import publish
from ..strengths import default_discards as default_discards
from ..strengths import default_keeps as default_keeps
from .attacks import Attack, Exploitability, exploit
from .charts import Chart
from .reports import Category, Report
from .solutions import RiverSolution, Solution
from .solving import solve
from .spot_solvers import solve_flop, solve_river, solve_turn
from .strategies import Strategy

__all__ = [
    "Attack",
    "Category",
    "Chart",
    "Exploitability",
    "Report",
    "RiverSolution",
    "Solution",
    "Strategy",
    "exploit",
    "solve",
    "solve_flop",
    "solve_river",
    "solve_turn",
]
publish(globals())
