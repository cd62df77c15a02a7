"""What the commands' work has in common."""

import contextlib
import dataclasses
import sys
from argparse import Namespace
from typing import Any

from .._chunks import Progress
from ..cards import Cards

Report = dict[str, Any]


def plain(value: Any) -> Any:
    if isinstance(value, Cards):
        return str(value)
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def game_title(report: Report) -> str:
    rules = "".join(f", {rule}={value}" for rule, value in report["house_rules"].items())
    return f"{report['game']}{rules}"


def table_title(report: Report) -> str:
    """The game and the stakes of a strategy."""
    betting = report["betting"]
    parts = [game_title(report), betting["structure"]]
    if betting["bomb_pot"]:
        parts[-1] += " bomb pot"
    elif any(betting["blinds"]):
        parts.append(f"blinds {_amounts(betting['blinds'])}")
    if betting["antes"]:
        parts.append(f"antes {_amounts(betting['antes'])}")
    if betting["bets"]:
        parts.append(f"bets {_amounts(betting['bets'])}")
    if betting["raise_cap"]:
        parts.append(f"raise cap {betting['raise_cap']}")
    if betting["structure"] != "limit":
        parts.append(f"stacks {_amounts(betting['stacks'])}")
    if betting["rake"]:
        cap = "" if betting["rake_cap"] is None else f" up to {betting['rake_cap']}"
        parts.append(f"rake {100 * betting['rake']:g}%{cap}")
    return ", ".join(parts)


def unit_name(report: Report) -> str:
    betting = report["betting"]
    return "big blinds" if any(betting["blinds"]) and not betting["bomb_pot"] else "antes"


def _amounts(amounts: int | list[int]) -> str:
    return str(amounts) if isinstance(amounts, int) else "/".join(map(str, amounts))


def progress_for(
    arguments: Namespace, task: str
) -> contextlib.AbstractContextManager[Progress | None]:
    if arguments.json or not sys.stderr.isatty():
        return contextlib.nullcontext()
    from .progress import progress_bar

    return progress_bar(task)
