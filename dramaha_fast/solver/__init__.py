"""Whole ranges of hands in one call."""

from .draws import after_draw, best_discards, draw_policy
from .equities import HandEquities, hand_equities
from .hands import all_hands, draw_table, hand_at, hand_index, omaha_table
from .indexer import Indexer
from .policies import Policy
from .showdown import RangeShowdown, ShowdownValues

__all__ = [
    "HandEquities",
    "Indexer",
    "Policy",
    "RangeShowdown",
    "ShowdownValues",
    "after_draw",
    "all_hands",
    "best_discards",
    "draw_policy",
    "draw_table",
    "hand_at",
    "hand_equities",
    "hand_index",
    "omaha_table",
]
