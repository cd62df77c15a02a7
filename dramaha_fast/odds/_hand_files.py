"""Saved lists of hands: reading them as people and programs write them, and writing our own.

A file is read a block at a time, so memory doesn't grow with its length. One regular expression
cuts a block into entries, and NumPy turns all of its hands into indexes at once.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from ..cards import NAMES, check_distinct
from ..errors import CardError, RangeError, quoted
from ..rankings import HANDS
from ..solver.hands import hand_at, hand_index
from ..solver.inputs import MAX_MAGNITUDE
from ._hand_lists import HandList
from ._hand_tables import text_blocks
from ._hand_text import (
    ANY_CARD,
    ENTRY,
    LONGEST_ENTRY,
    MAX_COMMENT,
    QUOTES,
    LineError,
    cards_of_hands,
    read_number,
)

MAX_FILE_LENGTH = 500_000_000  # characters
MAX_ENTRIES = 10_000_000  # hands, and lines without one

_WRITE_BLOCK = 1 << 16  # hands
_MAYBE_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2},[0-9]{3}")


def write_hands(hands: HandList, path: Path) -> None:
    """One hand a line, from its highest card down, with weights unless all are 1."""
    if not len(hands.indexes):  # an empty file is refused, so list one hand with no weight
        hands = HandList(np.zeros(1, np.int32), np.zeros(1))
    weighted = bool((hands.weights != 1).any())
    names = np.array(NAMES, "U2")
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, len(hands.indexes), _WRITE_BLOCK):
            block = slice(start, start + _WRITE_BLOCK)
            cards = np.ascontiguousarray(names[hand_at(hands.indexes[block])[:, ::-1]])
            lines = cards.view("U10").ravel().tolist()
            if weighted:  # repr is the shortest text that reads back as the same float
                lines = map("{},{!r}".format, lines, hands.weights[block].tolist())
            file.write("\n".join(lines) + "\n")


def read_hands(path: Path) -> HandList:
    """The hands of a saved list, or an error that names a bad line."""
    reader, name = _Reader(), quoted(str(path))
    try:
        # A title may be in any encoding. A hand with a byte that isn't UTF-8 is refused by line.
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            for entries in _blocks_of_entries(text_blocks(file), name):
                reader.add(*zip(*entries, strict=True))
        reader.check_styles()
    except LineError as error:
        raise RangeError(f"{name}, {error}") from None
    if reader.has_hands:
        return HandList.from_vector(reader.weights)
    if reader.last_title:
        raise RangeError(
            f"{name} is empty but for its titles: a list holds whole hands such as AsKdQhJcTc, "
            "and patterns such as AA go to Range() as text"
        )
    raise RangeError(f"{name} is empty: it lists no hands")


def _blocks_of_entries(blocks: Iterator[str], name: str) -> Iterator[list[tuple[str, ...]]]:
    """The groups of ENTRY's matches, however the blocks of text are cut."""
    waiting, length, count = "", 0, 0
    # These push the last entries out of the part that waits.
    line_breaks = "\n" * (LONGEST_ENTRY + 2)
    for block in itertools.chain(filter(None, blocks), [line_breaks]):
        *entries, (waiting, *_) = ENTRY.findall(waiting + block)
        length, count = length + len(block), count + len(entries)
        if length > MAX_FILE_LENGTH + len(line_breaks) or count > MAX_ENTRIES + 2:
            raise RangeError(
                f"{name} is too long: a list is limited to {MAX_ENTRIES:,} hands or lines, and "
                f"{MAX_FILE_LENGTH:,} characters"
            )
        if entries:
            yield entries


class _Reader:
    """Gathers one file's entries into a hand vector."""

    def __init__(self) -> None:
        self.weights = np.zeros(HANDS)
        self._line_of_hand = np.zeros(HANDS, np.int32)  # 0 for a hand not yet listed
        self._next_line = 1
        self.has_hands = False
        self.last_title: tuple[int, str] | None = None
        self._first_line_with: dict[str, int] = {}  # each style of weight that may clash

    def add(self, *columns: tuple[str, ...]) -> None:
        """Takes the groups of ENTRY, each for every entry of a block."""
        _, hands, separators, weights, others, line_breaks = columns
        ends_line, is_hand = _filled(line_breaks), _filled(hands)
        lines = self._next_line + np.cumsum(ends_line) - ends_line
        self._next_line += int(ends_line.sum())
        for entry in np.flatnonzero(_filled(others)).tolist():
            self._check_title(others[entry], lines[entry], self.has_hands or any(hands[:entry]))
        if not is_hand.any():
            return
        if not self.has_hands:
            first = int(is_hand.argmax())
            self._check_header(lines[first] - 1, separators[first])
        self.has_hands = True
        values = self._read_weights(weights, separators, lines, is_hand)
        self._store(cards_of_hands(hands), values[is_hand], lines[is_hand])

    def check_styles(self) -> None:
        """Refuses weights that each make sense alone, but not in one file."""
        first = self._first_line_with
        if "above 1" in first and "out of 1" in first:
            raise LineError(
                first["above 1"],
                f"a weight above 1 may be a percentage, since line {first['out of 1']} has none or "
                "has a %. Write 0.5 or 50% for a half, or give every hand a plain number",
            )
        if "comma" in first and "point" in first:
            raise LineError(
                first["comma"],
                f"this weight has a comma, and line {first['point']}'s has a point. Use one "
                "decimal mark, and none for thousands",
            )

    def _check_title(self, text: str, line: int, after_hands: bool) -> None:
        """Lets a line that is no hand pass, if it may be a title or a header."""
        if "\0" in text:
            raise LineError(line, "this is not UTF-8 text: save the list as CSV in UTF-8")
        if after_hands or ANY_CARD.search(text):
            raise _unreadable(text, line)
        if len(text) > MAX_COMMENT:
            raise LineError(line, f"a title or comment is limited to {MAX_COMMENT:,} characters")
        self.last_title = line, text

    def _check_header(self, line: int, separator: str) -> None:
        """The line above the first hand is a spoilt row, and no header, if it has a weight too."""
        if separator and self.last_title and self.last_title[0] == line:
            text = self.last_title[1]
            if re.search(re.escape(separator) + r"[0-9]*[.,][0-9]+\W*$", text):
                raise _unreadable(text, line)

    def _read_weights(
        self,
        texts: Sequence[str],
        separators: Sequence[str],
        lines: NDArray[np.int64],
        is_hand: NDArray[np.bool_],
    ) -> Floats:
        """A weight for every entry, which is 1 where none is written."""
        joined = "".join(texts)
        absolute = is_hand & ~_filled(texts)  # a missing weight or a percentage says that 1 is all
        if "%" in joined:
            absolute |= _holding("%", texts)
        if "." in joined and "point" not in self._first_line_with:
            self._record_style("point", lines[_holding(".", texts)])
        if "," in joined:
            with_comma = np.flatnonzero(_holding(",", texts))
            self._record_style("comma", lines[with_comma])
            for entry in with_comma.tolist():
                if ";" not in separators[entry]:
                    self._check_decimal_comma(texts[entry], separators[entry], lines[entry])
            texts = [text.replace(",", ".") for text in texts]
        read = read_number if "%" in joined else float
        weights = np.array([read(text) if text else 1.0 for text in texts])
        self._record_style("out of 1", lines[absolute])
        self._record_style("above 1", lines[(weights > 1) & ~absolute])
        if (too_large := weights > MAX_MAGNITUDE).any():
            raise LineError(lines[too_large][0], f"a weight is at most {MAX_MAGNITUDE:g}")
        return weights

    def _record_style(self, style: str, lines: NDArray[np.int64]) -> None:
        if len(lines):
            self._first_line_with.setdefault(style, int(lines[0]))

    def _check_decimal_comma(self, weight: str, separator: str, line: int) -> None:
        """Away from semicolons, a comma may also part two columns, or thousands."""
        if "," in separator and separator[-1] not in QUOTES:
            other = "one column of numbers"
        elif _MAYBE_THOUSANDS.fullmatch(weight):
            other = weight.replace(",", "")
        else:
            return
        raise LineError(
            line,
            f"{quoted(weight)} has two likely meanings: write {weight.replace(',', '.')} for a "
            f"decimal, or else {other}",
        )

    def _store(self, cards: NDArray[np.uint8], weights: Floats, lines: NDArray[np.int64]) -> None:
        try:
            indexes = hand_index(cards)
        except CardError:
            for hand, line in zip(cards.tolist(), lines.tolist(), strict=True):
                try:
                    check_distinct({"the hand": hand})
                except CardError as error:
                    raise LineError(line, str(error)) from None
            raise
        # Each hand keeps its first weight, and any repeat of it must agree.
        distinct, firsts = np.unique(indexes, return_index=True)
        new = firsts[self._line_of_hand[distinct] == 0]
        self.weights[indexes[new]], self._line_of_hand[indexes[new]] = weights[new], lines[new]
        for entry in np.flatnonzero(self.weights[indexes] != weights)[:1]:
            earlier = self._line_of_hand[indexes[entry]]
            raise LineError(lines[entry], f"this hand has another weight on line {earlier}")


def _unreadable(text: str, line: int) -> LineError:
    return LineError(
        line,
        f"cannot read {quoted(text)}: expected five cards and then at most one weight, a plain "
        'number from 0 up, as in AsKdQhJcTc,0.5. Other columns need a header that names "hand" '
        'and "weight", and a comment starts with #',
    )


def _filled(texts: Sequence[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(bool, texts), bool, len(texts))


def _holding(sign: str, texts: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([sign in text for text in texts])
