"""Draws a chart as SVG. Each bucket or category is a bar, divided exactly among the actions."""

import html
import itertools
from collections.abc import Sequence

from .charts import chances_at, keys_of, levels_dealt, percent
from .reports import Report, situation, table_title

LEFT, ROW, BUCKET = 56, 22, 44
NAME_WIDTH, BAR_WIDTH, NUMBER_WIDTH = 120, 320, 56
END, MIDDLE, BOLD = ' text-anchor="end"', ' text-anchor="middle"', ' font-weight="bold"'


class _Picture:
    def __init__(self, report: Report) -> None:
        self.keys, self.lines = keys_of(report), [table_title(report), *situation(report)]
        self.top, self.parts = 20 * len(self.lines) + 14, list[str]()
        self.bars, self.pale_bars = [""] * len(self.keys), [""] * len(self.keys)
        for number, line in enumerate(self.lines):
            self.write(LEFT, 22 + 20 * number, line, "" if number else BOLD)

    def write(self, x: float, y: float, words: str, more: str = "") -> None:
        self.parts.append(f'<text x="{x:g}" y="{y:g}"{more}>{html.escape(words)}</text>')

    def bar(self, x: int, y: int, width: int, chances: Sequence[float], filled: float = 1) -> None:
        """It is pale above the part that is `filled`."""
        ends = itertools.accumulate(chances, initial=0.0)
        pale = round((ROW - 2) * (1 - filled))
        for action, (start, end) in enumerate(
            itertools.pairwise(x + round(each * width) for each in ends)
        ):
            if end > start and pale:
                self.pale_bars[action] += f"M{start} {y}H{end}v{pale}H{start}z"
            if end > start and pale < ROW - 2:
                self.bars[action] += f"M{start} {y + pale}H{end}v{ROW - 2 - pale}H{start}z"

    def finish(self, right: int, bottom: int, names: Sequence[str]) -> str:
        for number, (key, name) in enumerate(zip(self.keys, names, strict=True)):
            y, fill = self.top + ROW * number, f'<path fill="{key.colour}"'
            self.parts.append(f'{fill} d="{self.bars[number]}M{right + 12} {y + 3}h14v14h-14z"/>')
            if self.pale_bars[number]:
                self.parts.append(f'{fill} opacity=".3" d="{self.pale_bars[number]}"/>')
            self.write(right + 32, y + 14, name)
        width = max(right + 40 + 7 * max(map(len, names)), LEFT + 8 * max(map(len, self.lines)))
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
            f'height="{max(bottom, self.top + ROW * len(names))}" '
            'font-family="sans-serif" font-size="13">'
        )
        return "\n".join(
            [opening, '<rect width="100%" height="100%" fill="#fff"/>', *self.parts, "</svg>\n"]
        )


def draw_svg(report: Report) -> str:
    return _draw_categories(report) if "spot" in report else _draw_grid(report)


def _draw_grid(report: Report) -> str:
    picture, (rows, columns) = _Picture(report), levels_dealt(report)
    top = picture.top
    right, bottom = LEFT + BUCKET * len(columns), top + ROW * len(rows)
    for y, row in zip(range(top, bottom, ROW), rows, strict=True):
        picture.write(LEFT - 6, y + ROW - 3, percent(report["draw_edges"][row]), END)
        for x, column in zip(range(LEFT, right, BUCKET), columns, strict=True):
            reach, dealt = report["reach"][row][column], report["dealt"][row][column]
            filled = min(reach / dealt, 1) if reach > 0 and dealt else 0
            picture.bar(x, y, BUCKET - 2, chances_at(report, row, column), filled)
    for x, column in zip(range(LEFT, right, BUCKET), columns, strict=True):
        picture.write(x, bottom + 14, percent(report["omaha_edges"][column]))
    picture.write((LEFT + right) / 2, bottom + 34, "Omaha strength, %", MIDDLE)
    picture.write(-(top + bottom) / 2, 22, "draw strength, %", f'{MIDDLE} transform="rotate(-90)"')
    totals = zip(report["names"], report["frequencies"], strict=True)
    names = [f"{name}: {part:.0%}" if part >= 0 else name for name, part in totals]
    return picture.finish(right, bottom + 46, names)


def _draw_categories(report: Report) -> str:
    picture = _Picture(report)
    start, y = LEFT + NAME_WIDTH + NUMBER_WIDTH, picture.top
    right = start + BAR_WIDTH + NUMBER_WIDTH
    whole = {"all hands": report["total"]} if report["draw"] else {}
    for title, by_name in (
        ("", whole),
        ("draw half", report["draw"]),
        ("Omaha half", report["omaha"]),
    ):
        for x, words, more in (
            ((LEFT, title, BOLD),) if title else ((start - 8, "share", END), (right, "value", END))
        ):
            picture.write(x, y + 15, words, more)
        y += ROW
        for name, hands in by_name.items():
            picture.write(LEFT, y + 15, name)
            picture.write(start - 8, y + 15, f"{hands['share']:.1%}", END)
            picture.bar(start, y, BAR_WIDTH, hands["frequencies"])
            picture.write(right, y + 15, f"{hands['value']:z.2f}", END)
            y += ROW
    return picture.finish(right, y + 12, report["names"])
