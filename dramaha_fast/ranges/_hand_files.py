"""Saved lists of hands: reading them as people and programs write them, and writing our own.

A list is any titles, perhaps a header, and then rows. Under a header that names other columns too,
`csv` picks each row's hand and weight. All other rows must fit the ENTRY of _hand_text.py.
"""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

import numpy as np

from .._files import PathLike, write_whole
from ..cards import NAMES, check_distinct
from ..errors import CardError, RangeError, quoted
from ..rankings import HANDS
from ..vectors.hands import hand_at, hand_index
from ..vectors.inputs import MAX_MAGNITUDE
from ._hand_text import CARD_PATTERN, DELIMITERS, ENTRY, QUOTES, cards_of_hands, read_number
from .hand_lists import HandList

MAX_FILE_LENGTH = 500_000_000  # characters
MAX_ENTRIES = 10_000_000  # hands, or lines
MAX_TITLES, MAX_TITLE_LENGTH = 1_000, 10_000

_BLOCK = 1 << 14  # hands that NumPy converts at once

_HAND_NAME = re.compile(r"hands?|combos?|(hole[ _]?)?cards|holding")
_WEIGHT_NAME = re.compile(r"(weights?|freq(uency)?|prob(ability)?)\W*")
# A mistyped hand must not pass for a title, but "cash", "with the" and "as of" hold no card.
_ANY_CARD = re.compile(
    rf"(?:{CARD_PATTERN}){{3}}"
    rf"|(?<![^\W_])(?![Aa][sd] ){CARD_PATTERN}(?:{CARD_PATTERN}|(?![^\W_]))"
)
_MAYBE_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2},[0-9]{3}")


class _Line(NamedTuple):
    number: int
    text: str


class _LineError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")


def write_hands(hands: HandList, path: PathLike) -> None:
    """One hand a line, from its highest card down, with weights unless all are 1."""
    if not len(hands.indexes):  # an empty file is refused, so list one hand with no weight
        hands = HandList(np.zeros(1, np.int32), np.zeros(1))
    weighted = bool((hands.weights != 1).any())
    names = np.array(NAMES, "U2")
    with write_whole(path) as file:
        for start in range(0, len(hands.indexes), _BLOCK):
            block = slice(start, start + _BLOCK)
            cards = np.ascontiguousarray(names[hand_at(hands.indexes[block])[:, ::-1]])
            lines = cards.view("U10").ravel().tolist()
            if weighted:  # repr is the shortest text that reads back as the same float
                lines = map("{},{!r}".format, lines, hands.weights[block].tolist())
            file.write(("\n".join(lines) + "\n").encode())


def read_hands(path: PathLike) -> HandList:
    """The hands of a saved list, or an error that names a bad line."""
    weights, listed_on = np.zeros(HANDS), np.zeros(HANDS, np.int32)  # by hand: its first line
    try:
        # A title may be in any encoding. A hand with a byte that isn't UTF-8 is refused by line.
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            entries = _entries(_rows(_lines(file)))
            while block := list(itertools.islice(entries, _BLOCK)):
                numbers, hands, values = zip(*block, strict=True)
                indexes = _indexes(hands, numbers)
                # Each hand keeps its first weight, and any repeat of it must agree.
                distinct, firsts = np.unique(indexes, return_index=True)
                new = firsts[listed_on[distinct] == 0]
                weights[indexes[new]] = np.take(values, new)
                listed_on[indexes[new]] = np.take(numbers, new)
                for row in np.flatnonzero(weights[indexes] != values)[:1]:
                    earlier = listed_on[indexes[row]]
                    raise _LineError(
                        numbers[row], f"this hand has another weight on line {earlier}"
                    )
    except _LineError as error:
        raise RangeError(f"{quoted(str(path))}, {error}") from None
    if not listed_on.any():
        raise RangeError(f"{quoted(str(path))} is empty: it lists no hands, such as AsKdQhJcTc")
    return HandList.from_vector(weights)


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    room, number = MAX_FILE_LENGTH, 0
    while text := file.readline(room + 1):
        room, number = room - len(text), number + 1
        if room < 0 or number > MAX_ENTRIES:
            raise _too_long(number)
        yield number, text


def _rows(lines: Iterator[tuple[int, str]]) -> Iterable[tuple[int, str]]:
    """The lines after any titles and header, with only a hand and its weight in each."""
    title, titles = None, 0
    for line in itertools.starmap(_Line, lines):
        entry = ENTRY.match(line.text)
        if entry and entry[1]:
            if title and entry[3]:
                _check_header(title, entry[2].strip(f" {QUOTES})]}}")[:1] or " ")
            return itertools.chain([line], lines)
        if "\0" in line.text:
            raise _LineError(line.number, "this is not UTF-8 text: save the list as CSV in UTF-8")
        if not entry or "#" in line.text:
            delimiter = max(DELIMITERS, key=line.text.count)
            names = _names(line.text[:MAX_TITLE_LENGTH], delimiter)
            if len(_named(_HAND_NAME, names)) == 1 and sum(map(bool, names)) > 1:
                return _picked_columns(line, names, delimiter, lines)
        if not entry:
            title, titles = line, titles + 1
            _check_title(title, titles)
    return ()


def _names(header: str, delimiter: str) -> list[str]:
    return [cell.strip("# \n").lower() for cell in _cells(header, delimiter)]


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def _named(kind: re.Pattern[str], names: list[str]) -> list[int]:
    return [column for column, name in enumerate(names) if kind.fullmatch(name)]


def _check_title(title: _Line, count: int) -> None:
    from ._text import is_range_text  # lark is slow to import

    if len(title.text) > MAX_TITLE_LENGTH or count > MAX_TITLES:
        limits = f"{MAX_TITLE_LENGTH:,} characters each, and {MAX_TITLES:,} lines"
        raise _LineError(title.number, f"this is no hand, and titles are limited to {limits}")
    if _ANY_CARD.search(title.text):
        raise _unreadable(*title)
    text = title.text.strip(f" \n{QUOTES}{DELIMITERS}")
    first, *others = re.split(rf"[\s:{QUOTES}{DELIMITERS}]+", text)
    if is_range_text(first if re.fullmatch("[0-9.%]*", "".join(others)) else text):
        raise _LineError(
            title.number,
            f"{quoted(text)} is range text, and a list holds whole hands. Give patterns such as AA "
            "to Range(), or put # before a title",
        )


def _check_header(title: _Line, separator: str) -> None:
    """A title with the columns of the first row is a header, whatever it calls the hands."""
    names = _names(title.text.rstrip(f" \n{DELIMITERS}"), separator)
    is_header = separator in DELIMITERS or _HAND_NAME.fullmatch(names[0])
    if is_header and len(names) in (2, 6) and not _WEIGHT_NAME.fullmatch(names[-1]):
        raise _no_weights(title)


def _picked_columns(
    header: _Line, names: list[str], delimiter: str, lines: Iterator[tuple[int, str]]
) -> Iterator[tuple[int, str]]:
    (hand,), weights = _named(_HAND_NAME, names), _named(_WEIGHT_NAME, names)
    if len(weights) != 1:
        raise _no_weights(header)
    if (hand, *weights) == (0, 1) and not any(names[2:]):  # as rows are without a header
        yield from lines
    for number, text in lines:
        if (blank := ENTRY.match(text)) and not blank[1]:
            continue
        try:
            cells = _cells(text, delimiter)
        except csv.Error as error:
            raise _LineError(number, str(error)) from None
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise _LineError(
                number, f"it has {len(cells)} columns, and the header has {len(names)}"
            )
        cards, _, _ = cells[hand].partition("#")  # a comment would hide the weight
        yield number, f'{cards}{delimiter}"{cells[weights[0]]}"'


def _entries(rows: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, float]]:
    """Each hand's line, text and weight."""
    first_with: dict[str, int] = {}  # the first line with each style of weight
    count = 0
    for number, text in rows:
        at = 0
        while at < len(text):
            if not (entry := ENTRY.match(text, at)):
                raise _unreadable(number, text[at:])
            (hand, separator, written), at = entry.groups(""), entry.end()
            if not hand:
                break
            if (count := count + 1) > MAX_ENTRIES:
                raise _too_long(number)
            if "," in written:
                first_with.setdefault("comma", number)
                written = _with_point(written, separator, number)
            elif "." in written:
                first_with.setdefault("point", number)
            weight = read_number(written) if written else 1.0
            if not written or written[-1] == "%":
                first_with.setdefault("out of 1", number)
            elif weight > 1:
                first_with.setdefault("above 1", number)
            if weight > MAX_MAGNITUDE:
                raise _LineError(number, f"a weight is at most {MAX_MAGNITUDE:g}")
            yield number, hand, weight
    for style, other, clash in _CLASHES:
        if style in first_with and other in first_with:
            raise _LineError(first_with[style], clash.format(first_with[other]))


# Styles of weight that each make sense alone, but not in one file.
_CLASHES = [
    (
        "above 1",
        "out of 1",
        "a weight above 1 may be a percentage, since line {} has none or has a %. Write 0.5 or 50% "
        "for a half, or give every hand a plain number",
    ),
    ("comma", "point", "line {} has a point: use one decimal mark, and none for thousands"),
]


def _with_point(weight: str, separator: str, number: int) -> str:
    """Away from semicolons, a comma may also part two columns, or thousands."""
    decimal = weight.replace(",", ".")
    if "," in separator and separator[-1] not in QUOTES:
        other = 'a header that names each column, such as "hand,weight,ev"'
    elif ";" not in separator and _MAYBE_THOUSANDS.fullmatch(weight):
        other = weight.replace(",", "")
    else:
        return decimal
    meanings = f"write {decimal} for a decimal, or else {other}"
    raise _LineError(number, f"{quoted(weight)} has two likely meanings: {meanings}")


def _indexes(hands: tuple[str, ...], numbers: tuple[int, ...]) -> np.ndarray:
    cards = cards_of_hands(hands)
    try:
        return hand_index(cards)
    except CardError:
        for hand, number in zip(cards.tolist(), numbers, strict=True):
            try:
                check_distinct({"the hand": hand})
            except CardError as error:
                raise _LineError(number, str(error)) from None
        raise


def _too_long(number: int) -> _LineError:
    limits = f"{MAX_ENTRIES:,} hands or lines, and {MAX_FILE_LENGTH:,} characters"
    return _LineError(number, f"a list is limited to {limits}")


def _no_weights(header: _Line) -> _LineError:
    return _LineError(
        header.number,
        f"{quoted(header.text.strip())} doesn't say which column to weigh hands by: name exactly "
        'one "weight" or "frequency", or keep only the hands',
    )


def _unreadable(number: int, text: str) -> _LineError:
    return _LineError(
        number,
        f"cannot read {quoted(text.strip())}: expected five cards and then at most one weight, a "
        "plain number from 0 up, as in AsKdQhJcTc,0.5. Other columns need a header, such as "
        '"hand,weight,ev" for MonkerSolver\'s, and a comment starts with #',
    )
