"""Whole hands of Dramaha on PokerKit. Needs the `pokerkit` extra."""

try:
    import pokerkit as _  # noqa: F401  (only to explain its absence)
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "dramaha_fast.pokerkit needs PokerKit: pip install 'dramaha_fast[pokerkit]'",
        name=missing.name,
    ) from missing

from .._old_names import publish
from .creation import create_state
from .dealing import OpenCardDecision
from .decisions import seen
from .hands import DrawHand, OmahaHand, draw_hand_type, from_pokerkit, to_pokerkit
from .phh_files import read_phh, write_phh
from .phh_reading import from_phh
from .phh_writing import to_phh
from .state import DramahaState
from .views import View, view

__all__ = [
    "DramahaState",
    "DrawHand",
    "OmahaHand",
    "OpenCardDecision",
    "View",
    "create_state",
    "draw_hand_type",
    "from_phh",
    "from_pokerkit",
    "read_phh",
    "seen",
    "to_phh",
    "to_pokerkit",
    "view",
    "write_phh",
]
publish(globals(), __name__)
