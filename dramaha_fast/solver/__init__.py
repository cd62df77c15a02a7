"""Whole ranges of hands in one call."""

import sys

from . import draws, range_equity
from .card_removal import faced
from .default_draws import default_discards, default_keeps
from .default_policy import draw_policy
from .draws import best_discards, discard_values
from .final_weights import after_draw
from .hands import all_hands, draw_table, hand_at, hand_index, omaha_table
from .indexer import Indexer
from .policies import Policy
from .range_equity import HandEquities, hand_equities
from .showdown import RangeShowdown, ShowdownValues
from .strengths import DiscardStrengths, Strength, discard_strengths, strength

# Where pickles of format version 1 look for HandEquities, and for two functions.
sys.modules[f"{__name__}.equities"] = range_equity
vars(draws)["draw_policy"] = draw_policy
vars(draws)["after_draw"] = after_draw

__all__ = [
    "DiscardStrengths",
    "HandEquities",
    "Indexer",
    "Policy",
    "RangeShowdown",
    "ShowdownValues",
    "Strength",
    "after_draw",
    "all_hands",
    "best_discards",
    "default_discards",
    "default_keeps",
    "discard_strengths",
    "discard_values",
    "draw_policy",
    "draw_table",
    "faced",
    "hand_at",
    "hand_equities",
    "hand_index",
    "omaha_table",
    "strength",
]
