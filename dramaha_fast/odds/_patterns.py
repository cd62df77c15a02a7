"""One pattern of range text, such as `AxAyxy`, `[A-J]RR` or `TT+`, as lists of hands.

A pattern is up to five slots, each the set of cards that may fill it. Each slide and each choice of
its variables gives one list of slots, and csrc/patterns.c finds the hands that fit.
"""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from .._native import lib, pointer
from ..cards import (
    FULL_DECK,
    RANK_PATTERN,
    RANK_SPELLINGS,
    SUIT_PATTERN,
    SUIT_SPELLINGS,
)
from ..rankings import HANDS
from ..solver._vectors import hand_sets
from ._hand_lists import HandList

CLUBS = FULL_DECK // 15
OF_RANK = [15 << 4 * rank for rank in range(13)]
OF_SUIT = [CLUBS << suit for suit in range(4)]

_CARD = re.compile(
    rf"(?P<rank>{RANK_PATTERN}|[RONron*]|\[[^\]]*\])?(?P<suit>{SUIT_PATTERN}|[w-zW-Z])?(?P<gap>\s*)"
)
_MEMBER = re.compile(
    rf"\s*(?:({RANK_PATTERN})\s*(?:-\s*({RANK_PATTERN})|([+-]))|({RANK_PATTERN})?({SUIT_PATTERN})?)\s*"
)


class PatternError(Exception):
    """A message, and the offset in the pattern that it is about."""


@dataclass(frozen=True)
class Slot:
    """One card of a pattern. A rank or suit is a number, a variable's letter or None for any."""

    rank: int | str | None = None
    suit: int | str | None = None
    members: tuple["Slot", ...] = ()  # of a set in brackets, which stands in place of the rank

    def cards(self, values: dict[str, int]) -> int:
        cards = FULL_DECK
        for part, sets, letters in ((self.rank, OF_RANK, "ron"), (self.suit, OF_SUIT, "wxyz")):
            if isinstance(part, str):
                cards &= sets[values[part]]
            elif part is not None:
                # Variables differ from what is named, whichever member of a set that is.
                clash = any(values.get(letter) == part for letter in letters)
                cards &= 0 if clash else sets[part]
        if self.members:
            cards &= functools.reduce(int.__or__, (member.cards(values) for member in self.members))
        return cards


class Matcher:
    """Finds hands in one buffer, for the length of one parse."""

    def __init__(self) -> None:
        self._found = np.empty(HANDS, np.int32)
        self._target = pointer(self._found)

    def lists(self, text: str) -> Iterator[HandList]:
        choices = {
            tuple(sorted(slot.cards(values) for slot in slots))
            for slots in _slides(text)
            for values in _variable_values(slots)
        }
        matched = False
        for sets in choices:
            count = lib.dramaha_match_hands(sets + (FULL_DECK,) * (5 - len(sets)), self._target)
            matched |= count > 0
            yield HandList.of(self._found[:count].copy())
        if not matched:
            raise PatternError("no hand can fit this pattern", 0)


@functools.cache
def macro(name: str) -> HandList:
    """`$ds`, `$ss` or `$np`."""
    hands = hand_sets()
    if name == "$np":
        ranks = hands | hands >> np.uint64(1)
        fits = np.bitwise_count((ranks | ranks >> np.uint64(2)) & np.uint64(CLUBS)) == 5
    else:
        suited = sum(
            (np.bitwise_count(hands & np.uint64(suit)) >= 2).view(np.uint8) for suit in OF_SUIT
        )
        fits = suited == (2 if name == "$ds" else 1)
    return HandList.of(np.flatnonzero(fits).astype(np.int32))


def _variable_values(slots: list[Slot]) -> Iterator[dict[str, int]]:
    ranks = sorted({slot.rank for slot in slots if isinstance(slot.rank, str)})
    suits = sorted({slot.suit for slot in slots if isinstance(slot.suit, str)})
    for rank_values in itertools.permutations(range(13), len(ranks)):
        for suit_values in itertools.permutations(range(4), len(suits)):
            yield dict(zip(ranks + suits, rank_values + suit_values, strict=True))


def _slides(text: str) -> list[list[Slot]]:
    slots, at = _read_slots(text, 0)
    if at == len(text):
        return [slots]
    sign, after = text[at], len(text) - len(text[at + 1 :].lstrip())
    if sign not in "+-" or not slots:
        raise PatternError("expected a card", at)
    ranks = [slot.rank for slot in slots if isinstance(slot.rank, int)]
    if not ranks or any(slot.members for slot in slots):
        raise PatternError("only a pattern of plain ranks can slide", at)

    def slid(step: int) -> list[Slot]:
        return [replace(s, rank=s.rank + step) if isinstance(s.rank, int) else s for s in slots]

    steps = range(-min(ranks), 13 - max(ranks))
    last = steps[-1] if sign == "+" else steps[0]
    if after < len(text):
        end, at = _read_slots(text, after)
        if sign == "+" or at < len(text):
            raise PatternError("expected a comma", after if sign == "+" else at)
        fitting = [step for step in steps if slid(step) == end]
        if not fitting:
            raise PatternError("this end is not the other end slid up or down", after)
        last = fitting[0]
    return [slid(step) for step in range(min(0, last), max(0, last) + 1)]


def _read_slots(text: str, at: int) -> tuple[list[Slot], int]:
    slots: list[Slot] = []
    spaced = None
    while (card := _CARD.match(text, at)) and (card["rank"] or card["suit"]):
        if len(slots) == 5:
            raise PatternError("a hand has only five cards: put a comma between hands", at)
        if slots and text[at - 1].isspace():
            spaced = spaced or at
            if "\n" in text[:at]:
                raise PatternError("only whole hands may be listed by line: use a comma", at)
        slots.append(_slot(card["rank"], card["suit"], at))
        at = card.end()
    if spaced and any(slot.rank is None or slot.suit is None for slot in slots):
        raise PatternError('a space could mean "and" or "or": remove it, or use a comma', spaced)
    return slots, at


def _slot(rank: str | None, suit: str | None, at: int) -> Slot:
    suit_part = SUIT_SPELLINGS.get(suit[0], suit.lower()) if suit else None
    if rank is None or rank == "*":
        return Slot(None, suit_part)
    if rank[0] == "[":
        return Slot(None, suit_part, _members(rank[1:-1], at + 1))
    return Slot(RANK_SPELLINGS.get(rank, rank.lower()), suit_part)


def _members(text: str, at: int) -> tuple[Slot, ...]:
    members = set()
    for part in text.split(","):
        member = _MEMBER.fullmatch(part.strip())
        if not member or not part.strip():
            raise PatternError("a set lists ranks, suits, cards or spans such as A-J", at)
        first, last, sign, rank, suit = member.groups()
        if first:
            ends = RANK_SPELLINGS[first], RANK_SPELLINGS[last or {"+": "A", "-": "2"}[sign]]
            members |= {Slot(rank) for rank in range(min(ends), max(ends) + 1)}
        else:
            members.add(_slot(rank, suit, at))
        at += len(part) + 1
    return tuple(sorted(members, key=repr))
