"""Saved lists whose header names their columns, such as a solver's `combo,weight,ev`."""

import csv
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from ..errors import quoted
from ._hand_text import ANY_CARD, MAX_COMMENT, LineError

_BLOCK = 1 << 20  # characters
_BLOCK_OF_ROWS = 1 << 14
_MOST_LEADING_LINES = 100  # that are searched for a header

_HAND_NAME = re.compile(r"hands?|combos?|(hole[ _]?)?cards|holding")
_WEIGHT_NAME = re.compile(r"(weights?|freq(uency)?|prob(ability)?)\W*")
_RESULT_NAME = re.compile(r"(ev|eq|equity|rank|strength)\W*")
_COMMENT = re.compile(r'\s*"?#')


class _Columns(NamedTuple):
    delimiter: str
    width: int
    hand: int
    weight: int


def text_blocks(file: TextIO) -> Iterator[str]:
    """The file's text in blocks. A table keeps its lines, but only its hands and their weights."""
    lines = iter(lambda: file.readline(MAX_COMMENT), "")
    for number, line in enumerate(itertools.islice(lines, _MOST_LEADING_LINES), 1):
        yield line
        if ANY_CARD.search(line) and not _COMMENT.match(line):
            break
        if columns := _read_header(line, number):
            rows = enumerate(lines, number + 1)
            while block := list(itertools.islice(rows, _BLOCK_OF_ROWS)):
                yield "".join(_hand_and_weight(row, place, columns) for place, row in block)
            return
    yield from iter(lambda: file.read(_BLOCK), "")


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _read_header(line: str, number: int) -> _Columns | None:
    """None if this is no header, or if the columns are the plain hand and weight."""
    delimiter = max(",;\t|", key=line.count)
    names = [cell.strip("# \n").lower() for cell in _cells(line, delimiter)]
    hands, weights, results = (
        [column for column, name in enumerate(names) if kind.fullmatch(name)]
        for kind in (_HAND_NAME, _WEIGHT_NAME, _RESULT_NAME)
    )
    if len(hands) != 1 or not (weights or results):
        return None
    if len(weights) != 1:
        raise LineError(
            number,
            f"{quoted(line.strip())} doesn't say which column to weigh hands by: name exactly one "
            '"weight" or "frequency", or keep only the hands',
        )
    if (hands[0], weights[0]) == (0, 1) and not any(names[2:]):
        return None
    return _Columns(delimiter, len(names), hands[0], weights[0])


def _hand_and_weight(line: str, number: int, columns: _Columns) -> str:
    if len(line) == MAX_COMMENT:
        raise LineError(number, f"a table's row must be under {MAX_COMMENT:,} characters")
    if _COMMENT.match(line) or not line.strip(f' \n"{columns.delimiter}'):
        return "\n"
    cells = _cells(line.rstrip("\n"), columns.delimiter)
    if len(cells) < columns.width or any(cells[columns.width :]):
        raise LineError(number, f"it has {len(cells)} columns, and the header has {columns.width}")
    hand, _, _ = cells[columns.hand].partition("#")  # a comment would hide the weight
    return f'{hand}{columns.delimiter}"{cells[columns.weight]}"\n'
