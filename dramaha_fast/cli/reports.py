"""What the commands' work has in common."""

import contextlib
import dataclasses
import itertools
import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from .._chunks import Progress
from ..cards import Cards
from ..games import Game
from ..play import Betting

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


def finite(value: Any) -> Any:
    """With None for NaN and infinity, which neither JSON nor a spreadsheet has."""
    if isinstance(value, dict):
        return {name: finite(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def heading(game: Game, betting: Betting) -> Report:
    return {"game": game.name, "house_rules": game.house_rules, "betting": plain(betting)}


def game_title(report: Report) -> str:
    rules = "".join(f", {rule}={value}" for rule, value in report["house_rules"].items())
    return f"{report['game']}{rules}"


def table_title(report: Report) -> str:
    """The game and the stakes of a strategy or a spot."""
    betting = report["betting"]
    parts = [game_title(report), betting["structure"]]
    if len(betting["stacks"]) > 2:
        parts.insert(1, f"{len(betting['stacks'])} seats")
    if "spot" in report:
        parts[0] += f" on {report['spot']['board']}"
        parts.append(f"pot {report['spot']['pot']}")
    elif betting["bomb_pot"]:
        parts[-1] += " bomb pot"
    elif any(betting["blinds"]):
        parts.append(f"blinds {_amounts(betting['blinds'])}")
    if betting["antes"] and "spot" not in report:
        parts.append(f"antes {_amounts(betting['antes'])}")
    if betting["bets"]:
        parts.append(f"bets {_amounts(betting['bets'])}")
    if betting["raise_cap"]:
        parts.append(f"raise cap {betting['raise_cap']}")
    if betting["structure"] != "limit":
        stacks = betting["stacks"]
        parts.append(
            f"stacks {_amounts(stacks[0] if stacks[2:] and len(set(stacks)) == 1 else stacks)}"
        )
    if betting["rake"]:
        cap = "" if betting["rake_cap"] is None else f" up to {betting['rake_cap']}"
        parts.append(f"rake {100 * betting['rake']:g}%{cap}")
    return ", ".join(parts)


def situation(report: Report) -> Iterator[str]:
    """The actions so far, and who is to act."""
    rounds = itertools.groupby(report["history"], lambda each: each["round"])
    if told := [f"{name}: {', '.join(each['name'] for each in made)}" for name, made in rounds]:
        yield "; ".join(told)
    on_street = f"act on the {report['round']}"
    task = {"preflop": "act before the flop", "draw": "draw"}.get(report["round"], on_street)
    if open_cards := [card for card in report.get("open_cards", ()) if card]:
        yield f"dealt face up: {' '.join(open_cards)}"
    board, where = report["board"].split(), ""
    if "spot" in report and report["board"] != report["spot"]["board"]:
        where = f", on {report['board']}"
    elif "spot" not in report and "hand" not in report and board:
        is_whole = len(board) == {"turn": 4, "river": 5}.get(report["round"], 3)
        where = f", on {report['board']}" if is_whole else f", on flops like {' '.join(board[:3])}"
    yield f"the {report['position']} is to {task}, pot {report['pot']}{where}"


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
