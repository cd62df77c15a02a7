"""The grammar of range text, and its operators. _patterns.py reads what stands between them."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from cachetools import LRUCache
from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from .._cache import cached
from .._native.patterns import HandFinder
from ..cards import FULL_DECK
from ..errors import RangeError, quoted
from ..games import Game
from ..rankings import HANDS
from ..vectors.inputs import MAX_MAGNITUDE
from ._ambiguities import SET_PATTERN, TWO_MEANINGS, TextError, check_phrases, two_meanings
from ._hand_text import CARD_PATTERN, NUMBER_PATTERN, read_number
from ._patterns import CARD_MACROS, read_pattern
from ._percentages import best_hands
from ._slots import CardSets, card_sets
from .hand_lists import HandList, difference, intersection, union

Node: TypeAlias = Tree[Token]

MAX_LENGTH = 1_000_000
MAX_NESTING = 20
MAX_WORK = 400_000_000  # hands listed along the way: about 150 times all of them
_WORK_FOR_A_LIST = 1_000  # what even an empty list costs to make, counted in hands
_WORK_FOR_A_SLOT = 100  # and what it costs to settle one slot or member of a set

# The macros that describe a whole hand, each as range text.
SHAPES = {
    "$ds": "xxyy",
    "$ss": "*!xxyy",  # five cards always have two of some suit
    "$np": "*!RR",
    "$op": "RR!RRR!RROO",
    "$tp": "RROO",
    "$nt": "*!RRR",
    "$0g": "AKQJ-",
    "$1g": "AKQT-,AKJT-,AQJT-",
    "$2g": "AKQ9-,AKT9-,AJT9-",
}

_GRAMMAR = rf"""
    either: branch ("," branch)*
    branch: _term (":" _term | "!" excepted)* ("@" WEIGHT)?
    excepted: _term
    _term: (PATTERN | "(" either ")") SHAPE* | SHAPE+

    SHAPE: /(?ai:{"|".join(map(re.escape, SHAPES))})/
    WEIGHT: /{NUMBER_PATTERN}( ?%)?/
    PATTERN: /([^\s,:!()@$\[]|{SET_PATTERN})([^,:!()@$\[]+|{SET_PATTERN})*/
    %ignore /\s+/
"""

# A pasted list has one whole hand on each line. Such a line break reads as a comma.
_SPACES = r"[^\S\n]*+"
_LISTED_HAND = re.compile(
    rf"^({_SPACES}(?:{CARD_PATTERN}{_SPACES}){{5}}(?:@{_SPACES}{NUMBER_PATTERN}%?{_SPACES})?)"
    r"\n(?=\s*[0-9TJQKAtjqka])",
    re.MULTILINE,
)
_PERCENTAGES = re.compile(rf"(?:({NUMBER_PATTERN})\s*+%?\s*+-\s*+)?({NUMBER_PATTERN})\s*+%")


def parse_range(text: str, game: Game | None) -> HandList:
    """The hands that the text stands for. Only percentages need the game."""
    if len(text) > MAX_LENGTH:
        raise RangeError(
            f"range text is limited to {MAX_LENGTH:,} characters, not {len(text):,}: "
            "give a long list to Range.read or Range.from_hands"
        )
    try:
        return _Evaluator(game).hands(_parse(text))
    except TextError as error:
        at = error.position
        place = quoted(text[at : at + 12]) if at < len(text) else "the end"
        before = f", after {quoted(text[max(0, at - 12) : at])}" if at else ""
        raise RangeError(f"range text, position {at} ({place}{before}): {error.problem}") from None


def is_range_text(text: str) -> bool:
    """Whether it has one meaning or two. No hands are listed, and no game is needed."""
    try:
        for token in _tokens(_parse(text), "PATTERN"):
            if not _PERCENTAGES.fullmatch(token.rstrip()):
                next(read_pattern(token.rstrip()))
    except TextError as error:
        return error.problem.startswith(TWO_MEANINGS)
    return True


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr")


def _parse(text: str) -> Node:
    text = _LISTED_HAND.sub(r"\1,", text.replace("\r", "\n"))
    check_phrases(text)
    depth = 0
    for bracket in re.finditer("[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if depth > MAX_NESTING:
            raise TextError(f"brackets nest at most {MAX_NESTING} deep", bracket.start())
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise TextError("the text stops short", len(text)) from None
        at = error.pos_in_stream or 0
    if text[at] == "$":
        shapes, cards = " ".join(SHAPES), " ".join(CARD_MACROS).upper()
        raise TextError(
            f"the shapes are {shapes}, and follow a pattern. The cards are {cards}. "
            "Suited is AxKx, and offsuit is AxKy",
            at,
        )
    if text[at] == "!":
        raise TextError('"except" needs hands before it, as in *!AA', at)
    raise TextError("this does not belong here", at)


@cached
def _shape(name: str) -> HandList:
    return parse_range(SHAPES[name], None)


def _tokens(part: Node | Token, kind: str) -> Iterator[Token]:
    tokens: Any = part.scan_values(lambda _: True) if isinstance(part, Tree) else [part]
    return (token for token in tokens if token.type == kind)


class _Evaluator:
    """Turns one parsed text into hands, and refuses it if that takes too much work."""

    def __init__(self, game: Game | None) -> None:
        self._game = game
        self._finder = HandFinder()
        self._work = 0
        # A long list often narrows each of its hands by the same wide pattern.
        self._pattern_hands = LRUCache[str, HandList](4)

    def hands(self, node: Node | Token) -> HandList:
        if isinstance(node, Token):
            return _shape(node.lower()) if node.type == "SHAPE" else self._pattern(node)
        if node.data == "branch":
            return self._branch(node)
        branches = list(dict.fromkeys(node.children)) if node.children[1:] else node.children
        return union(map(self._counted, self._on_one_scale(branches)))

    def _branch(self, branch: Node) -> HandList:
        parts: dict[str, list[Any]] = {"excepted": [], "WEIGHT": [], "needed": []}
        for child in branch.children:
            kind = child.type if isinstance(child, Token) else child.data
            parts.get(kind, parts["needed"]).append(child)
        hands = functools.reduce(
            lambda first, second: self._counted(intersection(first, second)),
            self._on_one_scale(parts["needed"]),
        )
        # Left to right, each "except" removes the same hands wherever it stands in the chain.
        if parts["excepted"]:
            removed = union(
                self._counted(functools.reduce(intersection, map(self.hands, term.children), hands))
                for term in parts["excepted"]
            )
            hands = difference(hands, removed)
        for token in parts["WEIGHT"]:
            weight = read_number(token)
            if weight * max(1, hands.weights.max(initial=0)) > MAX_MAGNITUDE:
                raise TextError(f"a weight is at most {MAX_MAGNITUDE:g}", token.start_pos or 0)
            hands = hands.scaled(weight)
        return hands

    def _on_one_scale(self, parts: Sequence[Node | Token]) -> Iterator[HandList]:
        """In `AA@50,KK` the 50 may be a percentage, and then kings would have 100 rather than 1."""
        weights = [next(_tokens(part, "WEIGHT"), None) for part in parts]
        some_have_none = None in weights

        def checked(part: Node | Token, weight: Token | None) -> HandList:
            hands = self.hands(part)
            if weight and some_have_none and hands.weights.max(initial=0) > 1:
                spellings = "AA@0.5 for 50%, or a weight on all beside it, as in AA@50, KK@1"
                raise two_meanings(spellings, weight.start_pos or 0)
            return hands

        return map(checked, parts, weights)

    def _pattern(self, token: Token) -> HandList:
        text = token.rstrip()
        hands = self._pattern_hands.get(text)
        if hands is None:
            try:
                hands = self._percentages(text) if "%" in text else self._matches(text)
            except TextError as error:
                raise TextError(error.problem, (token.start_pos or 0) + error.position) from None
            self._pattern_hands[text] = hands
        return hands

    def _matches(self, pattern: str) -> HandList:
        choices: set[CardSets] = set()
        for slots in read_pattern(pattern):
            size = sum(1 + len(slot.members) for slot in slots)
            for sets in card_sets(slots):
                self._count_work(_WORK_FOR_A_SLOT * size)
                choices.add(sets)
        hands = union(self._counted(self._fitting(sets)) for sets in choices)
        if not len(hands.indexes):
            raise TextError("no hand can fit this pattern", 0)
        return hands

    def _fitting(self, sets: CardSets) -> HandList:
        free = (FULL_DECK,) * (5 - len(sets))
        return HandList.of(self._finder.find(sets + free))

    def _percentages(self, text: str) -> HandList:
        found = _PERCENTAGES.fullmatch(text)
        if not found:
            raise TextError("a percentage is a term by itself, as in 15%, 10%-30% or AA:15%", 0)
        start, stop = sorted(read_number(f"{number}%") for number in found.groups("0"))
        if stop > 1:
            raise TextError("a percentage is at most 100%", 0)
        if found[1] == "1":  # ProPokerTools counts from 1, so that its 1%-100% is every hand
            top = f"{found[2]}%"
            raise two_meanings(f"{top} to start at the best hand, or {top}!1% to skip 1%", 0)
        if self._game is None:
            raise TextError(
                'a percentage needs the game: write Range("15%", game) or Range.top(0.15, game). '
                "A weight is @0.15",
                0,
            )
        self._count_work(HANDS)  # it looks at every hand, however few it keeps
        return self._counted(best_hands(self._game, start, stop))

    def _counted(self, hands: HandList) -> HandList:
        self._count_work(_WORK_FOR_A_LIST + len(hands.indexes))
        return hands

    def _count_work(self, hands: int) -> None:
        self._work += hands
        if self._work > MAX_WORK:
            raise RangeError(
                f"the terms of this range list more than {MAX_WORK:,} hands between them: "
                "merge some, or give weights instead"
            )
