"""Reads one pattern of range text, such as `AxAyxy`, `[A-J]RR`, `{$W$W}` or `TT+`, into slots."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from ..cards import RANK_SPELLINGS, RANKS, SUIT_SPELLINGS
from ._ambiguities import ANY_RANK_PATTERN, ANY_SUIT_PATTERN, TextError, check_ending, two_meanings
from ._slots import Slot, Slots

# The ranks of ProPokerTools' one-card macros.
CARD_MACROS = {
    "$b": "AKQJ",
    "$m": "T987",
    "$z": "65432",
    "$l": "A2345678",
    "$n": "KQJT9",
    "$f": "KQJ",
    "$r": "AKQJT",
    "$w": "A2345",
}

ACE, EIGHT = 12, 6  # eight is the highest card of a qualifying low

_CARD = re.compile(rf"(?P<rank>{ANY_RANK_PATTERN})?(?P<suit>{ANY_SUIT_PATTERN})?\s*")
_BARE_SUIT = re.compile(ANY_SUIT_PATTERN)
_SET_HINT = "a set lists ranks, suits, cards or spans such as A-J"

# What one place in a pattern may hold: a single slot, but for brackets such as [TT+].
_Options: TypeAlias = list[Slots]


def read_pattern(text: str) -> Iterator[Slots]:
    """The plain patterns that this one stands for. A hand must fit one of them."""
    places = _read_span(text, in_brackets=False)
    for choice in itertools.product(*places):
        yield tuple(itertools.chain(*choice))


def _read_span(text: str, in_brackets: bool) -> list[_Options]:
    """Cards, and then perhaps a slide: `+`, `-`, or `-` and the far end."""
    places, at = _read_cards(text, 0)
    if at == len(text):
        return places
    sign, after = text[at], len(text) - len(text[at + 1 :].lstrip())
    if sign not in "+-" or not places:
        raise TextError("expected a card", at)
    start = _plain_slots(places, at)
    ranks = [slot.rank for slot in start if isinstance(slot.rank, int)]
    steps = range(-min(ranks), ACE + 1 - max(ranks))
    if after == len(text):
        last = steps[-1] if sign == "+" else steps[0]
        _check_open_slide(start, _slid(start, last))
    else:
        if sign == "+":
            raise TextError("expected a comma", after)
        places, at = _read_cards(text, after)
        if at < len(text):
            raise TextError("expected a comma", at)
        last = _steps_between(start, _plain_slots(places, after), steps, after)
        if len(start) == 1:
            _check_card_span(sorted([ranks[0], ranks[0] + last]), in_brackets)
    return [[_slid(start, step) for step in range(min(0, last), max(0, last) + 1)]]


def _check_open_slide(start: Slots, end: Slots) -> None:
    """`AT+` and `KT+`: in hold'em's notation the kicker moves, and here the whole pattern does."""
    low, *higher = sorted({slot.rank for slot in start if isinstance(slot.rank, int)})
    if higher and (start == end or (len(higher) == 1 and higher[0] - low > 1)):
        whole = spelled(start) if start == end else f"{spelled(start)}-{spelled(end)}"
        raise two_meanings(f"A[T+] or K[T-Q] to move one card, or {whole} to slide them all", 0)


def _check_card_span(ends: list[int], in_brackets: bool) -> None:
    """`[A-5]`, whose ace may be low, and `7-5`, which may be two cards."""
    low, high = (RANKS[end] for end in ends)
    if ends[1] == ACE and ends[0] <= EIGHT:
        ace_low = ",".join(["A", *RANKS[: ends[0] + 1]])
        raise two_meanings(f"[{ace_low}] for a low ace, or [{low}+] for a high ace", 0)
    if not in_brackets:
        raise two_meanings(f"{high}{low} for both cards, or [{high}-{low}] for one between them", 0)


def spelled(slots: Slots) -> str:
    return "".join(map(str, slots))


def _plain_slots(places: list[_Options], at: int) -> Slots:
    """One end of a slide."""
    slots = tuple(slot for options in places for slot in options[0])
    has_sets = any(len(options) > 1 for options in places) or any(s.members for s in slots)
    if has_sets or not any(isinstance(slot.rank, int) for slot in slots):
        raise TextError("only a pattern of plain ranks can slide", at)
    return slots


def _slid(slots: Slots, step: int) -> Slots:
    return tuple(replace(s, rank=s.rank + step) if isinstance(s.rank, int) else s for s in slots)


def _steps_between(start: Slots, end: Slots, steps: range, at: int) -> int:
    for step in steps:
        if list(map(str, _slid(start, step))) == list(map(str, end)):
            return step
    problem = "this end is not the other end slid up or down"
    if len(start) > 1 and start[:-1] == end[:-1]:
        problem += f": write {spelled(start[:-1])}[{start[-1]}-{end[-1]}] to move one card"
    raise TextError(problem, at)


def _read_cards(text: str, at: int) -> tuple[list[_Options], int]:
    """Reads as many cards as there are from `at`, and says where they end."""
    check_ending(text, at)
    places: list[_Options] = []
    braces = None  # the position of the open brace, which also numbers its slots
    first_space = None
    size = 0
    while at < len(text):
        if text[at] == "{" and braces is None:
            braces, at = at, at + 1
            continue
        if text[at] == "}" and braces is not None and at > braces + 1:
            braces, at = None, at + 1
            if _BARE_SUIT.match(text, at):
                raise TextError("a suit goes on a card, as in *s, and a shape has a $: $ds", at)
            continue
        card = _CARD.match(text, at)
        if not card or not (card["rank"] or card["suit"]):
            break
        options = _options(card["rank"], card["suit"], at)
        size += len(options[0])
        if size > 5:
            raise TextError("a hand has only five cards: put a comma between hands", at)
        if places and text[at - 1].isspace():
            first_space = first_space or at
            if "\n" in text[:at]:
                raise TextError("only whole hands may be listed by line: use a comma", at)
        if braces is not None:
            options = [tuple(replace(s, braces=braces) for s in slots) for slots in options]
        places.append(options)
        at = card.end()
    if braces is not None:
        raise TextError("expected a card, or } after one. A slide goes in brackets: {[9-]}", at)
    if first_space and not all(s.is_whole_card for options in places for s in options[0]):
        raise TextError('a space could mean "and" or "or": remove it, or use a comma', first_space)
    return places, at


def _options(rank: str | None, suit: str | None, at: int) -> _Options:
    """What a rank and a suit stand for."""
    suit_part = SUIT_SPELLINGS.get(suit[0], suit.lower()) if suit else None
    if rank is None or rank == "*":
        return [(Slot(None, suit_part),)]
    if rank[0] == "$":
        members = frozenset(Slot(RANKS.index(letter)) for letter in CARD_MACROS[rank.lower()])
        return [(Slot(None, suit_part, members),)]
    if rank[0] != "[":
        return [(Slot(RANK_SPELLINGS.get(rank, rank.lower()), suit_part),)]

    options = _read_brackets(rank[1:-1], at + 1)
    if len(options[0]) > 1:
        if suit:
            raise TextError("a suit follows one card: put it inside, as in [JsTs-8s7s]", at)
        return options
    cards = [slot for (slot,) in options]
    if suit and all(card.suit is not None for card in cards):
        raise two_meanings("a second card as in [As-Ts]*s, or one card as in [As-Ts]", at)
    return [(Slot(None, suit_part, frozenset(cards)),)]


def _read_brackets(text: str, at: int) -> _Options:
    """The members between brackets, each a card, some cards or a slide."""
    members: dict[str, _Options] = {}
    start = at
    for part in text.split(","):
        member = part.strip()
        if member not in members:
            try:
                members[member] = _read_member(member)
            except TextError as error:
                indent = len(part) - len(part.lstrip())
                raise TextError(error.problem, at + indent + error.position) from None
        at += len(part) + 1
    options = list(dict.fromkeys(itertools.chain(*members.values())))
    if len(set(map(len, options))) > 1:
        raise TextError("the members of a set must have the same number of cards", start)
    if len(options) == 1 and not any(sign in text for sign in ",+-"):
        (slots,) = options
        is_hand = len(slots) == 5 and all(slot.is_whole_card for slot in slots)
        if len(slots) > 1 and not is_hand:
            one_of = f"[{','.join(map(str, slots))}] for one of them"
            raise two_meanings(f"{spelled(slots)} for all these cards, or {one_of}", start)
    return options


def _read_member(text: str) -> _Options:
    if not text or any(sign in text for sign in "${"):
        raise TextError(_SET_HINT, 0)
    places = _read_span(text, in_brackets=True)
    options = [tuple(itertools.chain(*choice)) for choice in itertools.product(*places)]
    if not all(isinstance(s.rank, int) or isinstance(s.suit, int) for s in options[0]):
        raise TextError(_SET_HINT, 0)
    return options
