"""Reads the command line."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from ..errors import DramahaError, quoted
from ..games import RULE_VALUES, Game, game
from ..odds import Range, Seat

SEAT_HELP = (
    "CARDS, CARDS/DISCARDS, random or range:TEXT. The last two take /pat or /2 for how many cards "
    "they drew, once for each draw"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DramahaError(message if len(message) < 300 else f"{message[:300]}...")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="dramaha", description="Showdowns, equity and discards for Dramaha.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--json", action="store_true", help="print JSON in place of a table")
        return sub

    showdown = command("showdown", "Judge a showdown, and pay it in chips if stakes are given.")
    showdown.add_argument("holes", nargs="+", metavar="HOLE", help='five cards, or "folded"')
    _add_game(showdown)
    showdown.add_argument("--stakes", type=_numbers, help="each seat's chips, such as 20,60")
    showdown.add_argument(
        "--fouled", type=_numbers, action="extend", default=[], help="fouled seats, from 0"
    )

    equity = command("equity", "Each seat's share of the pot.")
    equity.add_argument("seats", nargs="+", metavar="SEAT", help=SEAT_HELP)
    _add_game(equity)
    _add_odds(equity)

    discard = command("discard", "Every legal discard, best first.")
    discard.add_argument("hand", metavar="HAND", help="five cards")
    _add_game(discard)
    discard.add_argument("--against", nargs="+", action="extend", metavar="SEAT", help=SEAT_HELP)
    _add_odds(discard)

    command("games", "List the games.")
    if argv and argv[0] in commands.choices:  # so that options may stand between the seats
        chosen = argparse.Namespace(command=argv[0])
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:], chosen)
    return parser.parse_args(argv)


def _add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, help="see `dramaha games`")
    parser.add_argument("--board", default="", help="such as AsKdQc")
    rules = parser.add_argument_group("house rules")
    for rule, values in RULE_VALUES.items():
        flag = f"--{rule.replace('_', '-')}"
        if isinstance(values[0], bool):
            rules.add_argument(flag, action=argparse.BooleanOptionalAction)
        else:
            kind = int if isinstance(values[0], int) else str.lower
            rules.add_argument(flag, type=kind, choices=[v for v in values if v is not None])


def _add_odds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dead", action="append", default=[], help="cards known to be out of play")
    parser.add_argument("--draws-left", type=int, help="default: 1 up to the flop, then 0")
    parser.add_argument(
        "--method", type=str.lower, choices=["auto", "exact", "sample"], default="auto"
    )
    parser.add_argument("--samples", type=int, help="the most deals to sample")
    parser.add_argument(
        "--precision", type=float, help="the standard error to reach, such as 0.001"
    )
    parser.add_argument("--seed", type=int)
    parser.add_argument("--threads", type=int, help="default: all cores")


def _numbers(text: str) -> list[int]:
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if not all(re.fullmatch("-?(0|[1-9][0-9]{0,29})", part) for part in parts):
        raise argparse.ArgumentTypeError(
            f"expected whole numbers such as 20,60, with no thousands separator: {quoted(text)}"
        )
    return [int(part) for part in parts]


def read_game(arguments: argparse.Namespace) -> Game:
    given = {rule: getattr(arguments, rule) for rule in RULE_VALUES}
    return game(
        arguments.game, **{rule: value for rule, value in given.items() if value is not None}
    )


def read_odds(arguments: argparse.Namespace) -> dict[str, Any]:
    names = ("draws_left", "method", "samples", "precision", "seed", "threads")
    return {"dead": " ".join(arguments.dead)} | {name: getattr(arguments, name) for name in names}


def read_seat(text: str) -> Seat:
    hand, slash, draw = (part.strip() for part in text.partition("/"))
    is_range = hand.lower().startswith("range:")
    if not is_range and hand.lower() != "random":
        return Seat(hand, discard=None if not slash else "" if draw.lower() == "pat" else draw)
    counts = re.split(r"\s*[/,]\s*", draw.lower().replace("pat", "0")) if slash else []
    if not all(re.fullmatch("[0-9]", count) for count in counts):
        raise DramahaError(f"after a range, / takes pat or a number of cards, not {quoted(draw)}")
    return Seat(Range(hand[6:] if is_range else "*"), drew=[int(n) for n in counts] or None)
