"""Patterns that the grammar would read one way, and that players often mean another.

Each check refuses one kind, and gives a spelling for each meaning that no check refuses.
"""

import re

from ..cards import RANK_PATTERN, RANKS, SUIT_PATTERN
from ._slots import Slot, Slots

ACE = 12
_EIGHT = 6  # the highest card of a qualifying low

SET_PATTERN = r"\[[^\]]*\]|\$(?i:[bmzlfrw]|n(?![pt]))"  # $np and $nt are shapes
ANY_RANK_PATTERN = rf"{RANK_PATTERN}|[RONPronp*]|{SET_PATTERN}"
ANY_SUIT_PATTERN = rf"{SUIT_PATTERN}|[w-zW-Z]"

_END = r"\s*+(?:[+-]|\Z)"
_RANK, _SUIT = re.compile(ANY_RANK_PATTERN), re.compile(ANY_SUIT_PATTERN)
_RANKS_THEN_SUITS = re.compile(
    rf"((?:{ANY_RANK_PATTERN}){{0,5}}+)((?:{ANY_SUIT_PATTERN}){{1,5}}){_END}"
)
_CARDS_THEN_XS = re.compile(rf"((?:{ANY_RANK_PATTERN}|{SUIT_PATTERN}){{1,10}}+)([xX]{{1,5}}){_END}")

# Short words that also read as rank variables, each with a spelling of those variables.
_SUIT_WORDS = {"o": "N", "r": "N", "os": "Ns", "ns": "Rs"}
_SHAPE_WORDS = {"np": "RO", "op": "RO", "tp": "RT", "nt": "RT"}
_WORDS = "|".join(_SUIT_WORDS | _SHAPE_WORDS)
_RANKS_THEN_WORD = re.compile(rf"((?:{RANK_PATTERN}|{SET_PATTERN}){{0,5}})((?ai:{_WORDS})){_END}")
_MONOTONE = re.compile(r"(\w{0,8})\$m([st])\Z")  # as some trainers spell it
_ENGLISH_WORD = re.compile(r"(?ai:any|rand|pat|draw|wrap|top|two|nan)\Z")


class TextError(Exception):
    """A problem with range text, and its position."""

    def __init__(self, problem: str, position: int) -> None:
        super().__init__(problem, position)
        self.problem, self.position = problem, position


def two_meanings(first: str, second: str, position: int) -> TextError:
    """Each meaning is a spelling and its purpose, as in "AxKx for suited"."""
    return TextError(f"this has two likely meanings: write {first}, or {second}", position)


def spelled(slots: Slots) -> str:
    return "".join(map(str, slots))


def check_ending(text: str, at: int) -> None:
    """Refuses the cards from `at` if their last letters may describe the hand as a whole."""
    if _ENGLISH_WORD.match(text, at):
        raise TextError("this word would be read as cards: write * for any hand", at)
    if found := _MONOTONE.match(text, at):
        raise two_meanings(
            f"{found[1] or '*'}:xxxxx for monotone",
            f"{found[1]}[T-7]{found[2]} for a middle card",
            at,
        )
    if found := _RANKS_THEN_WORD.match(text, at):
        _check_word(found[1], found[2].lower(), at)
    if found := _CARDS_THEN_XS.match(text, at):
        _check_placeholders(found[1], len(found[2]), at)
    if found := _RANKS_THEN_SUITS.match(text, at):
        _check_suits(_RANK.findall(found[1]), _SUIT.findall(found[2].lower()), at)


def _check_word(head: str, word: str, at: int) -> None:
    """`AKo`, `AKQJr` and `AKnp`."""
    ranks = _RANK.findall(head)
    if word in _SHAPE_WORDS:
        meant = f"{head}${word} for the shape"
    elif len(ranks) == 1 or (not ranks and word.endswith("s")):
        return
    elif 2 <= len(ranks) <= 4:
        meant = "".join(map(str.__add__, ranks, "xyzw")) + " for different suits"
    else:
        meant = f"{head or '*'}:wxyz for all four suits"
    literal = (_SUIT_WORDS | _SHAPE_WORDS)[word] + head
    raise _refusal(meant, literal, "a card of another rank", at)


def _check_placeholders(head: str, count: int, at: int) -> None:
    """`AAxxx` and `AsKsx`, where x may stand for any card."""
    ranks = _RANK.findall(head)
    suits_last_rank = bool(ranks) and head.endswith(ranks[-1])
    if not ranks or "x" in head.lower() or (suits_last_rank and count == 1):
        return
    literal = head + ("x" if suits_last_rank else "*x") + "*x" * (count - 1)
    raise _refusal(f"{head} if x is any card", literal, "x as a suit", at)


def _check_suits(ranks: list[str], suits: list[str], at: int) -> None:
    """`AKs` and `AAKKds`, where the grammar gives the first suit to the last rank alone."""
    head, tail = "".join(ranks), "".join(suits)
    if tail != "ds" and len(ranks) < 2:
        return
    # A lone variable asks for nothing, and a suit on a set or on * is plainly that card's.
    if len(suits) == 1 and (tail in "wxyz" or ranks[-1][0] in "[$*"):
        return
    unpaired = len(set(head.upper())) == len(head)
    if tail in ("ds", "ss"):
        meant = f"{head}${tail} for {'double' if tail == 'ds' else 'single'}-suited"
    elif tail == "s" and unpaired:
        meant = "x".join(ranks) + "x for suited"
    elif unpaired and len(set(suits)) == 1 and len(suits) in (1, len(ranks)):
        meant = suits[0].join(ranks) + f"{suits[0]} for one suit"
    else:
        meant = f"{head}:{tail} for those suits anywhere in the hand"
    *others, last = ranks or ["*"]
    literal = last + "*".join(suits) + "".join(others)
    raise _refusal(meant, literal, "a suit on that card alone", at)


def _refusal(meant: str, literal: str, purpose: str, at: int) -> TextError:
    """Offers the grammar's reading too, unless that has too many cards."""
    meant, literal = _with_short_sets(meant), _with_short_sets(literal)
    if len(_RANK.findall(literal)) > 5:
        return TextError(f"a hand has only five cards: write {meant}", at)
    return two_meanings(meant, f"{literal} for {purpose}", at)


def _with_short_sets(text: str) -> str:
    """For messages. The sets are not read yet, and may hold anything."""
    return re.sub(
        SET_PATTERN, lambda s: s[0] if len(s[0]) <= 40 and s[0].isprintable() else "[...]", text
    )


def suit_after_suited_set(members: str, suit: str, at: int) -> TextError:
    """For `[As-Ts]s`, where the last suit would add nothing."""
    members = _with_short_sets(members)
    return two_meanings(f"{members}*{suit} for a second card", f"{members} for one card", at)


def check_open_slide(start: Slots, end: Slots, sign: str, at: int) -> None:
    """`AT+` and `KT+`: in hold'em's notation the kicker moves, and here the whole pattern does."""
    ranks = sorted({slot.rank for slot in start if isinstance(slot.rank, int)})
    gapped = len(ranks) == 2 and ranks[1] - ranks[0] > 1
    if len(ranks) == 1 or (start != end and not gapped):
        return
    kickers = tuple(slot for slot in start if slot.rank == ranks[0])
    span = spelled(kickers) + sign
    if sign == "+" and ranks[1] != ACE:
        span = f"{spelled(kickers)}-{spelled(tuple(Slot(ranks[1] - 1, s.suit) for s in kickers))}"
    meant = spelled(tuple(slot for slot in start if slot not in kickers)) + f"[{span}]"
    literal = f"{spelled(start)}-{spelled(end)} to slide every card"
    if start == end:
        literal = f"{spelled(start)} alone, which cannot slide further"
    raise two_meanings(f"{meant} to move the lowest rank", literal, at)


def check_card_span(first: Slot, last: Slot, in_brackets: bool, at: int) -> None:
    """`[A-5]`, whose ace may be low, and `7-5`, which may be two cards."""
    assert isinstance(first.rank, int)
    assert isinstance(last.rank, int)
    low, high = sorted((first.rank, last.rank))
    if high == ACE and low <= _EIGHT:
        suit = str(first)[1:]
        ace_low = ",".join(["A", *RANKS[: low + 1]])
        raise two_meanings(
            f"[{ace_low}]{suit} for a low ace", f"[{RANKS[low]}+]{suit} for a high ace", at
        )
    if not in_brackets:
        raise two_meanings(
            f"{first}{last} for both cards", f"[{first}-{last}] for one card between them", at
        )
