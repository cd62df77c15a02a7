"""Shows each command's report as tables."""

import contextlib
import sys
import time
from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress as ProgressDisplay
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from .._chunks import Progress
from ..odds.equities import how_found
from .commands import Report

QUIET_SECONDS = 0.3  # before a progress bar appears
SEAT_WIDTH = 22


def show(command: str, report: Report) -> None:
    # Markup is off throughout, so that a range such as [A-J] stays text.
    terminal = sys.stdout.isatty()
    console = Console(
        markup=False,
        emoji=False,
        highlight=False,
        force_terminal=terminal,
        width=None if terminal else 200,
    )
    parts = {"showdown": _showdown, "equity": _equity, "discard": _discard, "games": _games}
    for part in parts[command](report):
        console.print(part)


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = ProgressDisplay(console=Console(stderr=True), transient=True)
    task, started = bar.add_task("dealing"), time.monotonic()

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if time.monotonic() - started > QUIET_SECONDS:
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()


def _table(*headings: str) -> Table:
    """A heading that starts with > is over numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for heading in headings:
        numeric = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"),
            justify="right" if numeric else "left",
            no_wrap=numeric,
            overflow="fold",
        )
    return table


def _title(report: Report) -> Text:
    rules = "".join(f", {rule}={value}" for rule, value in report["house_rules"].items())
    board = f"on {report['board']}" if report["board"] else "with no board"
    return Text(f"{report['game']}{rules} {board}", style="bold")


def _seats(seats: list[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}" if seats else "nobody"


def _typed(text: str) -> str:
    line = "".join(char if char.isprintable() else " " for char in text)
    return line if len(line) <= SEAT_WIDTH else f"{line[: SEAT_WIDTH - 3]}..."


def _showdown(report: Report) -> Iterator[RenderableType]:
    yield _title(report)
    paid = "payouts" in report
    table = _table(">seat", "hole", "draw half", "Omaha half", *[">payout"] * paid)
    for number, seat in enumerate(report["seats"]):
        halves = []
        for half in ("draw", "omaha"):
            said = seat.get(half)
            text = f"{said['text']}\n{said['cards']}" if said else ""
            halves.append(Text(text, style="green" * (number in report[f"{half}_winners"])))
        hole = seat["hole"] if seat["status"] == "live" else seat["status"]
        table.add_row(str(number), hole, *halves, *[str(report["payouts"][number])] if paid else [])
    yield table
    if not paid:
        yield f"draw half: {_seats(report['draw_winners'])}"
        yield f"Omaha half: {_seats(report['omaha_winners'])}"
        return
    for number, pot in enumerate(report["pots"]):
        yield (
            f"{f'side pot {number}' if number else 'main pot'}, {pot['amount']}: "
            f"draw half {pot['draw_amount']} to {_seats(pot['draw_winners'])}; "
            f"Omaha half {pot['omaha_amount']} to {_seats(pot['omaha_winners'])}"
        )
    for seat, chips in enumerate(report["returned"]):
        if chips:
            yield f"uncalled: {chips} back to seat {seat}"


_ODDS_HEADINGS = ("", ">equity", ">error", ">draw", ">Omaha", ">scoop")
_ODDS_FIELDS = ("equity", "stderr", "draw", "omaha", "scoop")


def _odds_cells(row: Report, exact: bool) -> list[RenderableType]:
    cells = [f"{row[field]:.2%}" for field in _ODDS_FIELDS]
    cells[1] = "exact" if exact else f"±{cells[1]}"
    return [ProgressBar(1, row["equity"], width=12, complete_style="green"), *cells]


def _footer(report: Report, first_seat: int, stderr: float) -> Iterator[RenderableType]:
    for seat, assumed in enumerate(report["assumed"], first_seat):
        yield f"seat {seat}: {assumed}"
    yield how_found(report["exact"], report["deals"], stderr, report["seed"])


def _equity(report: Report) -> Iterator[RenderableType]:
    yield _title(report)
    table = _table(">seat", "hand", *_ODDS_HEADINGS)
    for seat, typed in enumerate(report["seats"]):
        row = {field: report[field][seat] for field in _ODDS_FIELDS}
        table.add_row(str(seat), _typed(typed), *_odds_cells(row, report["exact"]))
    yield table
    yield from _footer(report, 0, max(report["stderr"]))


def _discard(report: Report) -> Iterator[RenderableType]:
    yield _title(report)
    table = _table("discard", "keep", *_ODDS_HEADINGS)
    for row in report["rows"]:
        table.add_row(
            row["discard"] or "stand pat", row["keep"], *_odds_cells(row, report["exact"])
        )
    yield table
    yield from _footer(report, 1, max(row["stderr"] for row in report["rows"]))
    if report["too_close"]:
        yield "the leaders are too close to call: try a smaller --precision"


def _games(report: Report) -> Iterator[RenderableType]:
    table = _table("game", "draw half", "draw", "other names")
    for name, game in report.items():
        draw = f"up to {game['max_draw']}" + ", three times" * (game["draws"] > 1)
        draw += ", open card" * game["open_card"]
        table.add_row(name, game["draw_half"], draw, ", ".join(game["other_names"]))
    yield table
