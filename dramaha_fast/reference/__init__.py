"""The rules of Dramaha in plain Python, for checking other code against.

It is slow and obvious on purpose. It shares the package's argument checks and result types, and
nothing else: it calls no C and reads none of the C tables.
"""

from .._old_names import publish
from .hand import Hand
from .pots import settle, shares
from .rankings import draw_rank, draw_value, omaha_rank, omaha_value
from .table import Table, equity

__all__ = [
    "Hand",
    "Table",
    "draw_rank",
    "draw_value",
    "equity",
    "omaha_rank",
    "omaha_value",
    "settle",
    "shares",
]
publish(globals(), __name__)
