"""Hand vectors: indexes, range showdowns, policies and the draw."""

from .._old_names import publish
from .card_removal import faced
from .draws import best_discards, discard_values
from .final_weights import after_draw
from .hands import all_hands, draw_table, hand_at, hand_index, omaha_table
from .indexer import Indexer
from .policies import Policy
from .range_equity import HandEquities, hand_equities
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
    "discard_values",
    "draw_table",
    "faced",
    "hand_at",
    "hand_equities",
    "hand_index",
    "omaha_table",
]
publish(globals())
