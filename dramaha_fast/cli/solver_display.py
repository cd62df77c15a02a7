"""Shows the reports of the commands that solve, or that read what was solved."""

import functools
import math
from collections.abc import Iterator

from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.text import Text

from ..errors import printable
from .charts import draw_grid, percent
from .choices import SPOT_SEATS
from .reports import Report, situation, table_title, unit_name
from .tables import table_of

BAR_WIDTH = 12
HALVES = {"draw": "draw half", "omaha": "Omaha half"}

Rows = list[list[RenderableType]]


def _chips(value: float) -> str:
    return "" if math.isnan(value) else f"{value:z.2f}"


def _spot(report: Report) -> Iterator[RenderableType]:
    yield Text(table_title(report), style="bold")
    yield f"wrote {printable(report['file'])}"
    yield from (f"locked {printable(lock)}" for lock in report["locks"])
    yield from _grade(report["spot"])
    if report["missed_target"]:
        yield Text(report["missed_target"], style="yellow")


def _grade(spot: Report) -> Iterator[RenderableType]:
    by_seat = zip(SPOT_SEATS, spot["values"], strict=True)
    yield "value in chips: " + ", ".join(f"{name} {_chips(value)}" for name, value in by_seat)
    (least, most), stderr = spot["bounds"], spot["bounds_stderr"]
    if math.isinf(most):
        grade = f"at least {least:z.2%} ±{stderr:.2%}"
    elif stderr or least != most:
        grade = f"{least:z.2%} to {most:z.2%} ±{stderr:.2%}"
    else:
        grade = f"exactly {most:z.3%}"
    yield f"with real cards, exploitable for {grade} of the pot"


def _solve(report: Report) -> Iterator[RenderableType]:
    yield Text(table_title(report), style="bold")
    yield f"wrote {printable(report['file'])}"
    yield f"{report['levels']} levels, {report['iterations']:,} iterations, seed {report['seed']}"
    yield f"gap in the solver's own model: {report['gap']:.4f} {unit_name(report)} a hand"
    if "exploit" in report:
        yield _lower_bound(report)
    else:
        yield "that is not its exploitability: dramaha exploit attacks it with real cards"


def _exploit(report: Report) -> Iterator[RenderableType]:
    yield Text(table_title(report), style="bold")
    found = report["exploit"]
    rows: list[list[RenderableType]] = [
        [name, f"{attack['gain']:+.4f}", f"{attack['stderr']:.4f}"]
        for name, attack in found["attacks"].items()
    ]
    yield table_of(["attack", ">gain", ">error"], rows)
    if by_street := found.get("by_street"):
        yield "by street: " + ", ".join(f"{name} {gain:+.4f}" for name, gain in by_street.items())
    if examples := found.get("examples"):
        yield "for example:"
        yield from (f"  {printable(line)}" for each in examples for line in each.splitlines())
    yield _lower_bound(report)
    yield f"{found['flops']:,} flops, seed {found['seed']}"


def _lower_bound(report: Report) -> str:
    found = report["exploit"]
    gain = f"{found['gain']:.4f} ±{found['stderr']:.4f} {unit_name(report)} a hand"
    return f"with real cards, exploitable for at least {gain}"


def _chart(report: Report) -> Iterator[RenderableType]:
    yield Text(table_title(report), style="bold")
    if "spot" in report and not report["history"] and "hand" not in report:
        yield from _grade(report["spot"])
    if "opens" in report:
        yield from _opens(report)
    yield from situation(report)
    if "hand" in report:
        yield from _hand(report)
    elif "spot" in report:
        yield from _categories(report)
    else:
        yield from draw_grid(report)
        yield from _totals(report)


def _frequencies(report: Report) -> str:
    parts = zip(report["names"], report["frequencies"], strict=True)
    return ", ".join(f"{name} ({part:.0%})" for name, part in parts)


def _opens(report: Report) -> Iterator[RenderableType]:
    rows: Rows = [[each["position"], _frequencies(each)] for each in report["opens"]]
    yield table_of(["first in", "plays"], rows)
    yield ""


def _hand(report: Report) -> Iterator[RenderableType]:
    yield f"holding {report['hand']}" + (f" on {report['board']}" if report["board"] else "")
    for half, found in report.get("bucket", {}).items():
        start, end = found["edges"]
        yield (
            f"{HALVES[half]}: strength {percent(found['strength'])}%, "
            f"in level {found['level'] + 1} of {found['levels']}, "
            f"from {percent(start)}% to {end:.0%}"
        )
    options = zip(report["names"], report["probabilities"], report["values"], strict=True)
    bar = functools.partial(
        ProgressBar, 1, width=BAR_WIDTH, complete_style="green", finished_style="green"
    )
    rows: Rows = [
        [name, f"{chance:.0%}", bar(chance), _chips(value)] for name, chance, value in options
    ]
    width = 3 if all(map(math.isnan, report["values"])) else 4
    yield table_of(["action", ">chance", "", ">value"][:width], [row[:width] for row in rows])


def _totals(report: Report) -> Iterator[RenderableType]:
    if math.isnan(sum(report["frequencies"])):
        yield "no hand gets here"
        return
    yield f"of the hands that get here: {_frequencies(report)}"
    if not all(map(math.isnan, report["mean_values"])):
        values = zip(report["names"], map(_chips, report["mean_values"]), strict=True)
        yield "chips from here on, if they all did so: " + ", ".join(
            f"{name} ({value})" for name, value in values
        )


def _categories(report: Report) -> Iterator[RenderableType]:
    def row(name: str, hands: Report) -> list[RenderableType]:
        parts = (f"{each:.1%}" for each in (hands["share"], *hands["frequencies"]))
        return [name, *parts, _chips(hands["value"])]

    if not report["draw"]:
        yield "no hand gets here, but --hand shows what one would do"
        return
    rows = [row("all hands", report["total"])]
    for half, title in HALVES.items():
        rows.append([Text(title, style="bold")])
        rows += [row(f"  {name}", hands) for name, hands in report[half].items()]
    yield table_of(["", ">share", *(f">{name}" for name in report["names"]), ">value"], rows)


def _review(report: Report) -> Iterator[RenderableType]:
    yield Text(table_title(report), style="bold")
    for hand in report["hands"]:
        yield ""
        for seat in hand["seats"]:
            who = f"{printable(seat['player'])}, the {seat['position']}"
            yield Text(f"hand {printable(hand['hand'])}: {who}", style="bold")
            for decision in seat["decisions"]:
                yield from _decision(decision)
        yield from (f"hand {printable(hand['hand'])}: {printable(note)}" for note in hand["notes"])
    yield ""
    rows: Rows = [
        [
            printable(name),
            *(f"{total[each]:,}" for each in ("hands", "decisions", "valued")),
            _chips(total["cost"]),
            f"{total['cost_a_hand']:.3f}",
        ]
        for name, total in report["players"].items()
    ]
    headings = ["player", ">hands", ">decisions", ">valued", ">cost in chips"]
    yield table_of([*headings, f">{unit_name(report)} a hand"], rows)


def _decision(decision: Report) -> Iterator[RenderableType]:
    cost, board = decision["cost"], decision["board"] and f" on {decision['board']}"
    verdict = "not valued" if math.isnan(cost) else f"cost {cost:.2f}"
    line = f"  {decision['round']}, {decision['hand']}{board}, pot {decision['pot']}: "
    yield Text.assemble(line, (f"{decision['name']}, {verdict}", "yellow" if cost >= 0.005 else ""))
    options = zip(decision["names"], decision["probabilities"], decision["values"], strict=True)
    best = max((each for each in decision["values"] if not math.isnan(each)), default=None)
    yield "    " + "; ".join(
        f"{name} ({chance:.0%}{'' if math.isnan(value) else f', worth {_chips(value)}'})"
        for name, chance, value in options
        if decision["round"] != "draw" or chance or value == best or name == decision["name"]
    )


SHOWN = {"spot": _spot, "solve": _solve, "exploit": _exploit, "chart": _chart, "review": _review}
