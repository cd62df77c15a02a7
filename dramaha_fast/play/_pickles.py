"""The stored form of `Tables` and `Seen`: a version, the rules, and named arrays."""

from typing import Any

from ..errors import DramahaError, quoted
from ..games import Game, as_game
from .stakes import Betting, as_betting

VERSION = 1


def stored_form(game: Game, betting: Betting, **parts: Any) -> dict[str, Any]:
    return {"version": VERSION, "game": game, "betting": betting, **parts}


def read_rules(stored: dict[str, Any], *parts: str) -> tuple[Game, Betting]:
    """Checks that this version can read it, and that it has the other parts."""
    if stored.get("version") != VERSION:
        raise DramahaError(
            f"this pickle is of version {quoted(stored.get('version'))}, and this release of "
            f"dramaha_fast reads version {VERSION}"
        )
    for name in ("game", "betting", *parts):
        if name not in stored:
            raise DramahaError(f"the pickle is damaged: it has no {name}")
    return as_game(stored["game"]), as_betting(stored["betting"])
