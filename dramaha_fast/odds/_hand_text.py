"""How whole hands and their weights are spelled in lists, as regular expressions."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..cards import RANK_PATTERN, RANK_SPELLINGS, SUIT_PATTERN, SUIT_SPELLINGS

MAX_COMMENT = 10_000  # characters, for a title too
LONGEST_ENTRY = 2 * MAX_COMMENT

CARD_PATTERN = rf"(?:{RANK_PATTERN}){SUIT_PATTERN}"
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,4})?"
NUMBER_PATTERN = rf"(?:[0-9]{{1,400}}(?:\.[0-9]{{0,400}})?|\.[0-9]{{1,400}}){_EXPONENT}"

# These go inside character classes. Every repeat is bounded, so no entry outgrows LONGEST_ENTRY.
_SPACES = " \xa0\u2009\u200b\u202f\ufeff"
QUOTES = "\"'\u2018\u2019\u201c\u201d"
_WRAPPING = rf"{_SPACES}{QUOTES}()\[\]{{}}"
_SEPARATORS = ",;\t|"
_PUNCTUATION = f"[{_WRAPPING}{_SEPARATORS}]{{0,1000}}+"

_BETWEEN_CARDS = rf"[{_WRAPPING}{_SEPARATORS}\-\u2010-\u2015]{{0,100}}+"
_HAND = _BETWEEN_CARDS.join([CARD_PATTERN] * 5)
_BEFORE_WEIGHT = rf"[{_WRAPPING}]{{0,100}}[{_SEPARATORS}:@{_SPACES}][{_SPACES}{QUOTES}\t]{{0,100}}+"
_WEIGHT = rf"\+?(?:{NUMBER_PATTERN}|[0-9]{{1,400}},[0-9]{{1,400}}{_EXPONENT})(?:[{_SPACES}]?%)?"
# A spreadsheet's #N/A, #DIV/0! or ##### stands where a weight should be, and is no comment.
_FAILED_CELL = rf"(?<=[{_SEPARATORS}{QUOTES}])#[^a-z\s]{{2,100}}+[\t\n]"
_COMMENT = rf"(?!{_FAILED_CELL})#.{{0,{MAX_COMMENT}}}+"
_LINE_END = rf"{_PUNCTUATION}(?:{_COMMENT})?(?=\n)"
_BEFORE_NEXT_HAND = rf"[{_WRAPPING}]{{0,100}}+[{_SEPARATORS}](?={_PUNCTUATION}{_HAND})"

# Every character of a block falls in one match. Its groups are what waits for the next block, a
# hand, the separator before its weight, the weight, a line that is none of these, and a line break.
ENTRY = re.compile(
    # The block's last characters may hold part of an entry, and wait for the next block.
    rf"((?s:.{{1,{LONGEST_ENTRY}}}+))\Z"
    rf"|(?:{_PUNCTUATION}({_HAND})(?:({_BEFORE_WEIGHT})({_WEIGHT}))?"
    rf"(?:{_LINE_END}|{_BEFORE_NEXT_HAND})"
    rf"|{_LINE_END}"
    rf"|(.{{1,{MAX_COMMENT + 1}}}+))(\n?)"
)
_LONE_HAND = re.compile(f"{_PUNCTUATION}{_HAND}{_PUNCTUATION}")

# A mistyped hand must not pass for a title, but "cash", "with the" and "as of" hold no card.
ANY_CARD = re.compile(
    rf"(?:{CARD_PATTERN}){{3}}"
    rf"|(?<![^\W_])(?![Aa][sd] ){CARD_PATTERN}(?:{CARD_PATTERN}|(?![^\W_]))"
)


class LineError(Exception):
    """A problem with a saved list, and the number of its line."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class _CardParts(dict[int, int | None]):
    """For `str.translate`: a card's two letters become numbers that add up to it. Others go."""

    def __missing__(self, code: int) -> None:
        self[code] = None


_CARD_PARTS = _CardParts(
    {ord(letter): 4 * rank for letter, rank in RANK_SPELLINGS.items() if letter != "10"}
    | {ord(letter): suit for letter, suit in SUIT_SPELLINGS.items()}
)


def read_number(text: str) -> float:
    """A number, or a percentage as the float nearest to its fraction: 7% is exactly 0.07."""
    if text.endswith("%"):
        digits, _, exponent = text.rstrip(_SPACES + "%").lower().partition("e")
        return float(f"{digits}e{int(exponent or 0) - 2}")
    return float(text)


def is_hand_text(text: object) -> bool:
    return isinstance(text, str) and _LONE_HAND.fullmatch(text) is not None


def cards_of_hands(texts: Sequence[str]) -> NDArray[np.uint8]:
    """A row of cards for each text. Each must hold five cards, and otherwise only punctuation."""
    parts = "".join(texts).replace("10", "T").translate(_CARD_PARTS).encode("ascii")
    ranks, suits = np.frombuffer(parts, np.uint8).reshape(-1, 2).T
    cards: NDArray[np.uint8] = (ranks + suits).reshape(-1, 5)
    return cards
