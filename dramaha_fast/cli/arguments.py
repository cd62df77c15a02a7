"""Reads the command line."""

import argparse
import functools
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from ..errors import DramahaError
from ..games import GAMES, RULE_VALUES
from . import helps, values
from .readers import STREETS
from .seats import SEAT_HELP
from .words import check_no_loose_cards, join_game_name

# A plain word such as "antes" is a keyword only where a value follows it.
_KEYWORDS = "|".join(
    name
    for name in (*RULE_VALUES, "draws_left", "raise_cap", "rake_cap", "rake_chips")
    if "_" in name
)
_QUOTED_OR_KEYWORD = re.compile(
    rf"""(?<!\w)(?:'[^']*'|({_KEYWORDS}|(?:antes|method)(?==))(?:="?(\w+)"?)?(?!\w))"""
)


class _Once(argparse.Action):
    """Stores an option's value. argparse's own action would let a second value replace it."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        given = vars(namespace).setdefault("given", set())
        if self.dest in given:
            raise DramahaError(f"{self.option_strings[-1].replace('--no-', '--')} is given twice")
        given.add(self.dest)
        setattr(namespace, self.dest, self.const if self.nargs == 0 else value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise DramahaError(message if len(message) < 300 else f"{message[:300]}...")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="dramaha",
        description="Showdowns, equity, discards, solved spots and strategies for Dramaha.",
        epilog="example:\n  dramaha equity -g 2-7 --flop Kd8c3s 7s5h4d2cx vs random",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, prog="dramaha")

    def command(name: str, summary: str, usage: str, epilog: str = "") -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=summary, description=summary, usage=f"%(prog)s {usage}", epilog=epilog
        )
        sub.add_argument(
            "--json", action=_Once, nargs=0, const=True, help="print JSON in place of a table"
        )
        return sub

    showdown = command(
        "showdown",
        "Judge a showdown, and pay it in chips if stakes are given.",
        "-g GAME -b BOARD HOLE HOLE ... [options]",
    )
    showdown.add_argument("seats", nargs="+", metavar="HOLE", help='five cards, or "folded"')
    _add_game(showdown)
    _add_board(showdown)
    showdown.add_argument(
        "--stakes", action=_Once, type=values.numbers, help="each seat's chips, such as 20,60"
    )
    _add_option(
        showdown, "--rake-chips", values.chips, "taken from the pots. Needs --stakes", metavar="N"
    )
    showdown.add_argument(
        "--fouled", type=values.numbers, action="extend", default=[], help="fouled seats, from 0"
    )

    equity = command(
        "equity", "Each seat's share of the pot.", "-g GAME SEAT [vs SEAT ...] [options]", SEAT_HELP
    )
    equity.add_argument("seats", nargs="+", metavar="SEAT", help="a lone seat meets a random hand")
    _add_game(equity)
    _add_board(equity)
    _add_odds(equity)

    discard = command(
        "discard", "The best discards.", "-g GAME HAND [vs SEAT ...] [options]", SEAT_HELP
    )
    discard.add_argument("seats", nargs="*", metavar="HAND", help="five cards")
    _add_game(discard)
    _add_board(discard)
    discard.add_argument(
        "--against",
        nargs="+",
        action="append",
        default=[],
        metavar="SEAT",
        help="the same as vs. Default: one random hand",
    )
    discard.add_argument(
        "--top",
        action=_Once,
        type=values.count,
        default=10,
        metavar="N",
        help="how many discards to show. Default: 10. JSON has all",
    )
    _add_odds(discard)

    _add_spot(
        command(
            "spot",
            "Solve a flop, turn or river between two ranges, and save it.",
            "-g GAME -b BOARD --pot N SEAT vs SEAT [options]",
            helps.SPOT,
        )
    )
    _add_solve(
        command(
            "solve", "Solve a whole game, and save the strategy.", "-g GAME [options]", helps.SOLVE
        )
    )
    _add_exploit(
        command(
            "exploit",
            "Attack a strategy or any bot with real cards.",
            "BOT [options]",
            helps.EXPLOIT,
        )
    )
    _add_chart(
        command(
            "chart",
            "What a strategy or a solved spot does after some actions.",
            "FILE [ACTION ...] [options]",
            helps.CHART,
        )
    )
    _add_review(
        command(
            "review",
            "Judge each decision of a hand history by a strategy.",
            "HANDS STRATEGY [options]",
            helps.REVIEW,
        )
    )
    _add_play(command("play", "Play hands against a strategy.", "FILE [options]"))
    _add_arena(command("arena", "Play a bot at poker-arena.", "BOT [options]", helps.ARENA))
    command("games", "List the games.", "[--json]")
    if not argv:
        raise DramahaError(f"a command is required: {', '.join(commands.choices)}. Try --help")
    if argv[0] not in commands.choices:
        return parser.parse_args(argv)  # for help, the version or an error
    words = join_game_name(argv[1:])
    check_no_loose_cards(words)
    # A command's own parser lets options stand between the seats.
    chosen = argparse.Namespace(command=argv[0])
    return commands.choices[argv[0]].parse_intermixed_args(words, chosen)


def spell_as_options(message: str) -> str:
    """The library's messages name Python's keywords: `over_21="bust"` is `--over-21 bust` here.
    Text in single quotes is the user's own, and stays as it is."""

    def spell(found: re.Match[str]) -> str:
        keyword, value = found.groups()
        if keyword is None:
            return found[0]
        return f"--{keyword.replace('_', '-')}" + (f" {value}" if value else "")

    return _QUOTED_OR_KEYWORD.sub(spell, message)


def _add_game(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument("-g", "--game", action=_Once, required=required, help=", ".join(GAMES))
    rules = parser.add_argument_group("house rules")
    for rule, allowed in RULE_VALUES.items():
        name = rule.replace("_", "-")
        option: dict[str, Any] = {"action": _Once, "dest": rule}
        if isinstance(allowed[0], bool):
            rules.add_argument(f"--{name}", nargs=0, const=True, help=helps.RULES[rule], **option)
            rules.add_argument(f"--no-{name}", nargs=0, const=False, **option)
        else:
            option["type"] = int if isinstance(allowed[0], int) else str.lower
            choices = [value for value in allowed if value is not None]
            rules.add_argument(f"--{name}", choices=choices, help=helps.RULES[rule], **option)


def _add_board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-b", "--board", action=_Once, help="such as AsKdQc. Or street by street:")
    for street, size in STREETS.items():
        parser.add_argument(f"--{street}", action=_Once, metavar="CARD" if size == 1 else "CARDS")


def _add_option(parser: Any, flag: str, kind: Any, summary: str, **options: Any) -> None:
    parser.add_argument(*flag.split(), action=_Once, type=kind, help=summary, **options)


def _add_switch(parser: Any, flag: str, summary: str) -> None:
    _add_option(parser, flag, None, summary, nargs=0, const=True)


def _add_solve(parser: argparse.ArgumentParser) -> None:
    _add_game(parser)
    add = functools.partial(_add_option, parser)
    add("-o --out", str, "default: GAME.strategy, if that does not exist", metavar="FILE")
    add("--levels", values.count, "of strength in each half. Default: 12", metavar="N")
    add("--iterations", values.count, "default: 300, or thousands with more seats", metavar="N")
    add("--seed", int, "repeats a strategy", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")
    _add_switch(parser, "--exploit", "then attack it, as dramaha exploit does")
    _add_stakes(parser)


def _add_stakes(parser: argparse.ArgumentParser, is_spot: bool = False) -> None:
    stakes = parser.add_argument_group("stakes, in chips")
    add = functools.partial(_add_option, stakes)
    if not is_spot:
        add("--seats", values.count, "default: 2", metavar="N", dest="seat_count")
    add("--betting", str, "limit (the default), pot-limit or no-limit", metavar="NAME")
    add(
        "--stacks",
        values.numbers,
        f"{'still behind, ' * is_spot}one for all, or each from the button's left. Default: 200",
        metavar="N",
    )
    add(
        "--blinds",
        values.numbers,
        "default: 1,2" + ". They only set the bets" * is_spot,
        metavar="N,N",
    )
    add("--antes", values.numbers, "one for all, or 0,2 for a big-blind ante", metavar="N")
    add("--bets", values.numbers, "the small and the big bet. Default in limit: 2,4", metavar="N,N")
    add("--raise-cap", values.count, "the most bets in a round. Default in limit: 4", metavar="N")
    add("--sizes", values.sizes, "parts of the pot, such as 0.5,1. Default: 1", metavar="SIZES")
    add("--rake", values.part, "the house's part of the pot, such as 5%% or 0.05", metavar="PART")
    add("--rake-cap", values.chips, "the most that a hand is raked", metavar="N")
    _add_switch(stakes, "--bomb-pot", "all ante, and start on the flop")


def _add_spot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seats", nargs="+", metavar="SEAT", help="two ranges")
    _add_game(parser)
    _add_board(parser)
    add = functools.partial(_add_option, parser)
    add("--pot", values.chips, "the chips in the middle", metavar="N", required=True)
    add("-o --out", str, "default: GAME-BOARD.solution, if that does not exist", metavar="FILE")
    parser.add_argument("--lock", action="append", default=[], help="fixes a decision: see below")
    add("--target", values.target, "the part of the pot to stop at, such as 0.1%%", metavar="PART")
    add("--iterations", values.count, "default: about a minute's worth at most", metavar="N")
    add("--seed", int, "for the samples. Default: 0", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")
    _add_stakes(parser, is_spot=True)
    by_street = parser.add_argument_group("in place of --sizes, such as 0.5,all-in or none")
    for name in (*STREETS, "raise"):
        summary = "for all raises" if name == "raise" else f"for a bet on the {name}"
        _add_option(by_street, f"--{name}-sizes", values.street_sizes, summary, metavar="SIZES")


def _add_exploit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help="a strategy file, or module:function")
    _add_game(parser, required=False)
    add = functools.partial(_add_option, parser)
    add("--flops", values.count, "fewer are quicker, and find less. Default: 300", metavar="N")
    add("--seed", int, "default: a strategy's own", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")
    _add_stakes(parser)


def _add_chart(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file that solve or spot wrote")
    parser.add_argument("actions", nargs="*", metavar="ACTION", help="none: the first decision")
    add = functools.partial(_add_option, parser)
    add("--hand", str, "show just this hand, as it is now", metavar="CARDS")
    _add_board(parser)
    add("--open-cards", str, "in a spot, those dealt so far, in order", metavar="CARDS")
    add("--svg", str, "also draw the chart in this file", metavar="FILE")
    add("--csv", str, "also write it for a spreadsheet", metavar="FILE")
    _add_switch(parser, "--by-hand", "in a spot, give --csv a row for each hand of the range")


def _add_review(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hands", metavar="HANDS", help="a .phh or .phhs file")
    parser.add_argument("file", metavar="STRATEGY", help="a strategy that solve wrote")
    _add_option(parser, "--player", str, "only this one, by name or as p1", metavar="NAME")


def _add_play(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a strategy that solve wrote")
    _add_option(parser, "--hands", values.count, "default: until you quit", metavar="N")
    _add_option(parser, "--seed", int, "deals the same cards again", metavar="N")


def _add_arena(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help="a strategy file, or module:function")
    _add_option(parser, "--seed", int, "repeats the bot's random numbers", metavar="N")


def _add_odds(parser: argparse.ArgumentParser) -> None:
    add = functools.partial(_add_option, parser)
    parser.add_argument(
        "--dead", action="append", default=[], metavar="CARDS", help="cards that are out of play"
    )
    add("--draws-left", int, "default: 1 up to the flop, then 0", metavar="N")
    add("--method", str.lower, "default: auto", choices=["auto", "exact", "sample"], default="auto")
    add("--samples", values.count, "the most deals to sample, such as 1e6", metavar="N")
    add("--precision", float, "the standard error to reach, such as 0.001", metavar="ERROR")
    add("--seed", int, "repeats a sampled result", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")
