"""Shows each command's report as tables."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ..odds.equities import how_found
from .charts import PAGE_WIDTH
from .reports import Report, game_title, unit_name
from .solver_display import SHOWN
from .tables import table_of

SEAT_WIDTH = 22
SHORTEST_BAR, LONGEST_BAR = 4, 12
COLUMN_GAP = 2
SHARES = ("equity", "stderr", "draw", "omaha", "scoop")


def show(arguments: Namespace, report: Report) -> None:
    # Markup is off throughout, so that a range such as [A-J] stays text.
    terminal = sys.stdout.isatty()
    console = Console(
        markup=False,
        emoji=False,
        highlight=False,
        force_terminal=terminal,
        width=None if terminal else 200,
    )
    match arguments.command:
        case "showdown":
            parts = _showdown(report)
        case "equity":
            parts = _equity(report, console)
        case "discard":
            parts = _discard(report, console, arguments.top)
        case "play":
            parts = _play(report)
        case "arena":
            parts = _arena(report)
        case "games":
            parts = _games(report)
        case command:
            parts = SHOWN[command](report)
    for part in parts:
        console.print(part)


def _title(report: Report) -> Text:
    board = f"on {report['board']}" if report["board"] else "with no board"
    hand = f", holding {report['hand']}" if "hand" in report else ""
    return Text(f"{game_title(report)} {board}{hand}", style="bold")


def _seats(seats: list[int]) -> str:
    if not seats:
        return "nobody"
    noun = "seat" if len(seats) == 1 else "seats"
    return f"{noun} {', '.join(map(str, seats))}"


def _typed(text: str) -> str:
    """A seat as it was typed. A long one keeps its end, where a file's name and the draws are."""
    line = "".join(char if char.isprintable() else " " for char in text)
    half = (SEAT_WIDTH - 3) // 2
    return line if len(line) <= SEAT_WIDTH else f"{line[:half]}...{line[-half - 1 :]}"


def _showdown(report: Report) -> Iterator[RenderableType]:
    yield _title(report)
    paid = "payouts" in report
    rows = []
    for number, seat in enumerate(report["seats"]):
        row = [str(number), seat["hole"] if seat["status"] == "live" else seat["status"]]
        for half in ("draw", "omaha"):
            said = seat.get(half)
            text = f"{said['text']}\n{said['cards']}" if said else ""
            row.append(Text(text, style="green" if number in report[f"{half}_winners"] else ""))
        rows.append([*row, str(report["payouts"][number])] if paid else row)
    headings = [">seat", "hole", "draw half", "Omaha half"]
    yield table_of([*headings, ">payout"] if paid else headings, rows)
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
    if report["rake"]:
        yield f"rake: {report['rake']}"
    for seat, chips in enumerate(report["returned"]):
        if chips:
            yield f"uncalled: {chips} back to seat {seat}"


def _odds_table(
    console: Console, headings: list[str], labels: list[list[str]], odds: list[Report], exact: bool
) -> Table:
    """Two columns of labels and the shares, with bars between them if there is room."""
    headings = [*headings, ">equity", ">error", ">draw", ">Omaha", ">scoop"]
    plus_minus = "" if console.options.ascii_only else "±"
    rows: list[list[RenderableType]] = []
    for label, shares in zip(labels, odds, strict=True):
        equity, error, *others = (f"{shares[name]:.2%}" for name in SHARES)
        rows.append([*label, equity, "exact" if exact else plus_minus + error, *others])

    page = console.width if console.is_terminal else PAGE_WIDTH
    room = page - console.measure(table_of(headings, rows)).maximum - COLUMN_GAP
    if room >= SHORTEST_BAR:
        headings.insert(2, "")
        for row, shares in zip(rows, odds, strict=True):
            width = min(room, LONGEST_BAR)
            row.insert(2, ProgressBar(1, shares["equity"], width, complete_style="green"))
    return table_of(headings, rows)


def _footer(report: Report, first_seat: int, stderr: float) -> Iterator[RenderableType]:
    for seat, assumed in enumerate(report["assumed"], first_seat):
        yield f"seat {seat}: {assumed}"
    yield how_found(report["exact"], report["deals"], stderr, report["seed"])


def _equity(report: Report, console: Console) -> Iterator[RenderableType]:
    yield _title(report)
    labels = [[str(seat), _typed(text)] for seat, text in enumerate(report["seats"])]
    odds = [{name: report[name][seat] for name in SHARES} for seat in range(len(labels))]
    yield _odds_table(console, [">seat", "hand"], labels, odds, report["exact"])
    yield from _footer(report, 0, max(report["stderr"]))


def _discard(report: Report, console: Console, top: int) -> Iterator[RenderableType]:
    yield _title(report)
    rows, shown = report["rows"], report["rows"][:top]
    labels = [[row["discard"] or "stand pat", row["keep"]] for row in shown]
    yield _odds_table(console, ["discard", "keep"], labels, shown, report["exact"])
    if len(shown) < len(rows):
        yield f"the best {len(shown)} of {len(rows)} discards: --top {len(rows)} shows all"
    yield from _footer(report, 1, max(row["stderr"] for row in rows))
    if report["too_close"]:
        advice = "" if report["exact"] else ": try a smaller --precision"
        yield f"the leaders are too close to call{advice}"


def _play(report: Report) -> Iterator[RenderableType]:
    hands = "1 hand" if report["hands"] == 1 else f"{report['hands']:,} hands"
    mean = f"{report['mean']:+.2f} {unit_name(report)} a hand"
    yield Text(f"after {hands}, your score is {report['score']:+}: {mean}", style="bold")
    yield f"--seed {report['seed']} deals the same cards again"


def _arena(report: Report) -> Iterator[RenderableType]:
    yield f"{report['game']}: {report['chips']:+,} chips, hands: {report['hands']:,}"
    yield f"the slowest decision took {1000 * report['slowest']:,.0f} ms, seed {report['seed']}"


def _games(report: Report) -> Iterator[RenderableType]:
    rows: list[list[RenderableType]] = []
    for name, game in report.items():
        draw = f"up to {game['max_draw']}"
        if game["draws"] > 1:
            draw += ", three times"
        if game["open_card"]:
            draw += ", open card"
        rows.append([name, game["draw_half"], draw, ", ".join(game["other_names"])])
    yield table_of(["game", "draw half", "draw", "other names"], rows)
