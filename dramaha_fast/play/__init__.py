"""Playing whole hands, at many tables at once."""

from .._old_names import publish
from . import bots
from .actions import Action
from .matches import MatchResult, match
from .seen import Seen
from .stakes import Betting
from .tables import Tables

__all__ = ["Action", "Betting", "MatchResult", "Seen", "Tables", "bots", "match"]
publish(globals())
