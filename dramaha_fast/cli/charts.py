"""Draws a chart's report: as a grid of letters for the terminal, and as SVG."""

import html
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from ..play import Action
from .reports import Report, table_title

PAGE_WIDTH = 80  # what charts keep to, and tables of odds in a file or a pipe
MARGIN, WIDEST_CELL = 6, 5

FOLD_COLOUR, CALL_COLOUR = "#87afd7", "#87d787"
RAISE_COLOURS = ("#ff875f", "#ffd75f", "#ff5f87", "#d787ff")
DRAW_COLOURS = ("#ff875f", "#ffd75f", "#87d787", "#5fd7d7", "#87afd7", "#d787ff")
SIZE_MARKS = "123456789ABCDEFGH"


class Key(NamedTuple):
    """How one action is drawn. Marks get heavier as more chips go in."""

    name: str
    mark: str
    colour: str

    @property
    def style(self) -> str:
        return f"#000000 on {self.colour}"


def _keys(report: Report) -> list[Key]:
    raises = [action for action in report["actions"] if action >= Action.RAISE]
    keys = []
    for action, name in zip(report["actions"], report["names"], strict=True):
        if action < Action.KEEP:
            keys.append(Key(name, str(action.bit_count()), DRAW_COLOURS[action.bit_count()]))
        elif action == Action.FOLD:
            keys.append(Key(name, ".", FOLD_COLOUR))
        elif action == Action.CALL:
            keys.append(Key(name, "-" if name == "check" else "c", CALL_COLOUR))
        else:
            size = raises.index(action)
            mark = SIZE_MARKS[size] if len(raises) > 1 else name[0].upper()
            keys.append(Key(name, mark, RAISE_COLOURS[size % len(RAISE_COLOURS)]))
    return keys


def _levels_dealt(report: Report) -> tuple[list[int], list[int]]:
    """The rows from the top, and the columns from the left."""
    dealt = report["dealt"]
    rows = [level for level, row in enumerate(dealt) if any(row)]
    return rows[::-1], [level for level, row in enumerate(zip(*dealt, strict=True)) if any(row)]


def _chances(report: Report, row: int, column: int) -> list[float]:
    """Empty where no hand is dealt."""
    if not report["dealt"][row][column]:
        return []
    return [table[row][column] for table in report["probabilities"]]


def _percent(edge: float) -> str:
    return str(min(round(100 * edge), 99))


def situation(report: Report) -> Iterator[str]:
    """The actions so far, and who is to act."""
    rounds = itertools.groupby(report["history"], lambda each: each["round"])
    if told := [f"{name}: {', '.join(each['name'] for each in made)}" for name, made in rounds]:
        yield "; ".join(told)
    on_street = f"act on the {report['round']}"
    task = {"preflop": "act before the flop", "draw": "draw"}.get(report["round"], on_street)
    board = [] if "hand" in report else report["board"].split()
    where = f", on flops like {' '.join(board[:3])}" if board else ""
    if report["round"] == "river" and len(board) == 5:
        where = f", on {report['board']}"
    yield f"the {report['position']} is to {task}, pot {report['pot']}{where}"


def _cell(chances: Sequence[float], keys: Sequence[Key], width: int) -> Text:
    """Shares the marks out one at a time, each to the action that is owed the most."""
    if not chances:
        return Text(" " * width)
    counts = [0] * len(keys)
    for _ in range(width):
        counts[max(range(len(keys)), key=lambda i: chances[i] * width - counts[i])] += 1
    runs = zip(keys, counts, strict=True)
    return Text.assemble(*((key.mark * count, key.style) for key, count in runs))


def draw_grid(report: Report) -> Iterator[Text]:
    keys, (rows, columns) = _keys(report), _levels_dealt(report)
    width = min((PAGE_WIDTH - MARGIN) // len(columns) - 1, WIDEST_CELL)
    yield Text("draw strength, %")
    for row in rows:
        label = Text(_percent(report["draw_edges"][row]).rjust(MARGIN - 2) + " ")
        cells = (_cell(_chances(report, row, column), keys, width) for column in columns)
        yield Text(" ").join([label, *cells])
    step = 1 if width > 1 else 2  # so that two digits fit
    labels = (_percent(report["omaha_edges"][column]) for column in columns[::step])
    yield Text(" " * MARGIN + "".join(label.ljust(step * (width + 1)) for label in labels).rstrip())
    yield Text("Omaha strength, %".rjust(MARGIN + len(columns) * (width + 1) - 1))
    yield Text("   ").join(Text.assemble((key.mark, key.style), f" {key.name}") for key in keys)
    if width > 1:
        yield Text(f"each mark in a cell stands for {1 / width:.0%} of the time")


def draw_svg(report: Report) -> str:
    """Each cell is a bar, divided exactly among the actions."""
    keys, (rows, columns) = _keys(report), _levels_dealt(report)
    lines = [table_title(report), *situation(report)]
    left, top, wide, tall, key_width = 56, 20 * len(lines) + 14, 44, 22, 120
    right, bottom = left + wide * len(columns), top + tall * len(rows)
    parts = []

    def write(x: float, y: float, words: str, more: str = "") -> None:
        parts.append(f'<text x="{x:g}" y="{y:g}"{more}>{html.escape(words)}</text>')

    for number, line in enumerate(lines):
        write(left, 22 + 20 * number, line, "" if number else ' font-weight="bold"')
    bars = [""] * len(keys)
    for y, row in zip(range(top, bottom, tall), rows, strict=True):
        write(left - 6, y + tall - 3, _percent(report["draw_edges"][row]), ' text-anchor="end"')
        for x, column in zip(range(left, right, wide), columns, strict=True):
            ends = itertools.accumulate(_chances(report, row, column), initial=0.0)
            pixels = itertools.pairwise(x + round(end * (wide - 2)) for end in ends)
            for action, (start, end) in enumerate(pixels):
                if end > start:
                    bars[action] += f"M{start} {y}H{end}v{tall - 2}H{start}z"
    for x, column in zip(range(left, right, wide), columns, strict=True):
        write(x, bottom + 14, _percent(report["omaha_edges"][column]))
    middle = ' text-anchor="middle"'
    write((left + right) / 2, bottom + 34, "Omaha strength, %", middle)
    write(-(top + bottom) / 2, 22, "draw strength, %", f'{middle} transform="rotate(-90)"')
    for number, (key, bar) in enumerate(zip(keys, bars, strict=True)):
        y = top + tall * number
        parts.append(f'<path fill="{key.colour}" d="{bar}M{right + 12} {y + 3}h14v14h-14z"/>')
        write(right + 32, y + 14, key.name)

    width = max(right + key_width, left + 7 * max(map(len, lines)))
    height = max(bottom + 46, top + tall * len(keys))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="13">'
    )
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"]
    )
