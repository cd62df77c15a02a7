"""How strong a hand is in each half, and the default draw that follows from that."""

from .._old_names import publish
from .default_draws import default_discards, default_keeps
from .default_policy import draw_policy
from .hand_strengths import DiscardStrengths, Strength, discard_strengths, strength

__all__ = [
    "DiscardStrengths",
    "Strength",
    "default_discards",
    "default_keeps",
    "discard_strengths",
    "draw_policy",
    "strength",
]
publish(globals())
default_discards.__module__ = default_keeps.__module__ = "dramaha_fast.solver"
