"""How whole hands and their weights are spelled in lists, as regular expressions."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..cards import RANK_PATTERN, RANK_SPELLINGS, SUIT_PATTERN, SUIT_SPELLINGS

CARD_PATTERN = rf"(?:{RANK_PATTERN}){SUIT_PATTERN}"
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,4})?"
NUMBER_PATTERN = rf"(?:[0-9]{{1,400}}(?:\.[0-9]{{0,400}})?|\.[0-9]{{1,400}}){_EXPONENT}"

# These go inside character classes.
_SPACES = " \xa0\u2009\u200b\u202f\ufeff"
QUOTES = "\"'\u2018\u2019\u201c\u201d"
_WRAPPING = rf"{_SPACES}{QUOTES}()\[\]{{}}"
DELIMITERS = ",;\t|"

_PUNCTUATION = f"[{_WRAPPING}{DELIMITERS}]*+"
_HAND = rf"[{_WRAPPING}{DELIMITERS}\-\u2010-\u2015]*+".join([CARD_PATTERN] * 5)
_BEFORE_WEIGHT = rf"[{_WRAPPING}]{{0,100}}[{DELIMITERS}:@{_SPACES}][{_SPACES}{QUOTES}\t]*+"
_WEIGHT = rf"\+?(?:{NUMBER_PATTERN}|[0-9]{{1,400}},[0-9]{{1,400}}{_EXPONENT})(?:[{_SPACES}]?%)?"
# A spreadsheet's #N/A or #DIV/0!, or its ##### in place of a weight, is a cell and no comment.
_FAILED_CELL = rf"#N/A|#[A-Z/0]+[!?]|(?<=[{DELIMITERS}{QUOTES}])#{{2,}}+[{QUOTES}]?(?:\t|$)"
_COMMENT = rf"(?!{_FAILED_CELL})#.*"
_LINE_END = rf"{_PUNCTUATION}(?:{_COMMENT})?\n?\Z"
_BEFORE_NEXT_HAND = rf"[{_WRAPPING}]*+[{DELIMITERS}](?={_PUNCTUATION}{_HAND})"

# The groups are a hand, what stands before its weight, and the weight. A blank line has none.
ENTRY = re.compile(
    rf"{_PUNCTUATION}({_HAND})(?:({_BEFORE_WEIGHT})({_WEIGHT}))?(?:{_LINE_END}|{_BEFORE_NEXT_HAND})"
    rf"|{_LINE_END}"
)
_LONE_HAND = re.compile(f"{_PUNCTUATION}{_HAND}{_PUNCTUATION}")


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
