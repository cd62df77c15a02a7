"""Draws a strategy's chart as a grid of letters, and gives each action its mark and colour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from ..play import Action
from .reports import Report

PAGE_WIDTH = 80  # what charts keep to, and tables of odds in a file or a pipe
MARGIN, WIDEST_BUCKET = 6, 5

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


def keys_of(report: Report) -> list[Key]:
    raises = [action for action in report["actions"] if action >= Action.RAISE]
    keys = []
    for action, name in zip(report["actions"], report["names"], strict=True):
        if action < Action.KEEP:
            keys.append(Key(name, str(action.bit_count()), DRAW_COLOURS[action.bit_count()]))
        elif action in (Action.FOLD, Action.REFUSE):
            keys.append(Key(name, ".", FOLD_COLOUR))
        elif action in (Action.CALL, Action.KEEP):
            keys.append(Key(name, "-" if name == "check" else "c", CALL_COLOUR))
        else:
            size = raises.index(action)
            mark = SIZE_MARKS[size] if len(raises) > 1 else name[0].upper()
            keys.append(Key(name, mark, RAISE_COLOURS[size % len(RAISE_COLOURS)]))
    return keys


def levels_dealt(report: Report) -> tuple[list[int], list[int]]:
    """The rows from the top, and the columns from the left."""
    dealt = report["dealt"]
    rows = [level for level, row in enumerate(dealt) if any(row)]
    return rows[::-1], [level for level, row in enumerate(zip(*dealt, strict=True)) if any(row)]


def chances_at(report: Report, row: int, column: int) -> list[float]:
    """Empty where no hand is dealt."""
    if not report["dealt"][row][column]:
        return []
    return [table[row][column] for table in report["probabilities"]]


def percent(edge: float) -> str:
    return str(min(round(100 * edge), 99))


def _bucket(chances: Sequence[float], keys: Sequence[Key], width: int) -> Text:
    """Shares the marks out one at a time, each to the action that is owed the most."""
    if not chances:
        return Text(" " * width)
    counts = [0] * len(keys)
    for _ in range(width):
        counts[max(range(len(keys)), key=lambda i: chances[i] * width - counts[i])] += 1
    runs = zip(keys, counts, strict=True)
    return Text.assemble(*((key.mark * count, key.style) for key, count in runs))


def draw_grid(report: Report) -> Iterator[Text]:
    keys, (rows, columns) = keys_of(report), levels_dealt(report)
    width = min((PAGE_WIDTH - MARGIN) // len(columns) - 1, WIDEST_BUCKET)
    yield Text("draw strength, %")
    for row in rows:
        label = Text(percent(report["draw_edges"][row]).rjust(MARGIN - 2) + " ")
        cells = (_bucket(chances_at(report, row, column), keys, width) for column in columns)
        yield Text(" ").join([label, *cells])
    step = 1 if width > 1 else 2  # so that two digits fit
    labels = (percent(report["omaha_edges"][column]) for column in columns[::step])
    yield Text(" " * MARGIN + "".join(label.ljust(step * (width + 1)) for label in labels).rstrip())
    yield Text("Omaha strength, %".rjust(MARGIN + len(columns) * (width + 1) - 1))
    yield Text("   ").join(Text.assemble((key.mark, key.style), f" {key.name}") for key in keys)
    if width > 1:
        yield Text(f"each mark in a bucket stands for {1 / width:.0%} of the time")
