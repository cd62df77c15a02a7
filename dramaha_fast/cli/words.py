"""Mends or refuses what the shell's splitting into words does to cards and to a game's name."""

import itertools
import re
from collections.abc import Sequence

from ..cards import Cards, read_cards
from ..errors import CardError, DramahaError, GameError
from ..games import as_game

_VERSUS = re.compile(r"(?:^|\s+)(?:vs?\.?|versus)(?:\s+|$)", re.IGNORECASE)


def join_game_name(words: Sequence[str]) -> list[str]:
    """Makes one word of a name that was typed without quotes, as in `--game dramaha hi`."""
    for start, flag in enumerate(words, 1):
        if flag in ("-g", "--game"):
            parts = list(itertools.takewhile(lambda word: word[:1].isalnum(), words[start:]))
            for count in range(min(len(parts), 4), 1, -1):
                if _is_game(name := " ".join(parts[:count])):
                    return [*words[:start], name, *words[start + count :]]
    return list(words)


def check_no_loose_cards(words: Sequence[str]) -> None:
    """A lone card that follows other cards was probably meant to be one of them, not a seat."""
    groups = [_cards_in(word) for word in words]
    for place, card in enumerate(groups[1:]):
        before = _cards_in(words[place].rpartition("=")[2])  # which may be `--dead=As`
        if 0 < len(before) < 5 and len(card) == 1:
            loose = itertools.takewhile(lambda group: len(group) == 1, groups[place + 1 :])
            cards = Cards(sum(loose, before)[:5])
            joined = str(cards).replace(" ", "")
            raise DramahaError(
                f"write cards that go together as one word: {joined}. "
                "If they are different seats, put vs between them"
            )


def split_at_versus(words: Sequence[str]) -> list[list[str]]:
    """The words on each side of every `vs`, which may also stand inside a quoted word."""
    sides: list[list[str]] = [[]]
    for word in words:
        first, *others = [word] if word.lower().startswith("file:") else _VERSUS.split(word)
        if first or not others:
            sides[-1].append(first)
        sides += [[part] if part else [] for part in others]
    if len(sides) > 1 and not all(sides):
        raise DramahaError("vs needs a seat on each side")
    return sides


def _is_game(name: str) -> bool:
    try:
        as_game(name)
    except GameError:
        return False
    return True


def _cards_in(word: str) -> Cards:
    """The cards that a word spells, or none if it is something else."""
    try:
        return read_cards(word, "a word")
    except CardError:
        return Cards()
