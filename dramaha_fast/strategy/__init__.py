"""Solving heads-up play, and measuring how good the result is."""

from .attacks import Attack, Exploitability, exploit
from .solving import solve
from .strategies import Chart, Strategy

__all__ = ["Attack", "Chart", "Exploitability", "Strategy", "exploit", "solve"]
