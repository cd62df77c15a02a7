"""Playing whole hands, at many tables at once."""

from .._old_names import publish
from . import bots
from .actions import Action
from .live import LiveHand
from .match_records import MatchRecord
from .match_results import BotStats, MatchResult
from .matches import match
from .seen import Seen
from .stakes import Betting
from .tables import Tables

__all__ = [
    "Action",
    "Betting",
    "BotStats",
    "LiveHand",
    "MatchRecord",
    "MatchResult",
    "Seen",
    "Tables",
    "bots",
    "match",
]
publish(globals())
