"""Solving heads-up play, and measuring how good the result is."""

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
