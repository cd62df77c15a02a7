"""Reads the command line."""

import argparse
import functools
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from ..cards import Cards, read_cards
from ..errors import DramahaError, quoted
from ..games import GAMES, RULE_VALUES, Game, game
from ..play import Betting
from ..ranks import ANY_STREET
from .seats import SEAT_HELP
from .words import check_no_loose_cards, join_game_name, split_at_versus

STREETS = {"flop": 3, "turn": 1, "river": 1}
RULE_HELP = {
    "max_draw": "the most cards that a player may throw",
    "draws": "how many draws there are",
    "open_card": "a one-card draw is face up, and may be refused",
    "turn_first": "the turn comes before the replacements",
    "odd_chip": "the half that gets an odd chip",
    "face_points": "what J, Q and K are worth in 49, zero and 21",
    "count_zero_cards": "cards worth 0 count in 21's tiebreak",
    "over_21": "whether a total over 21 is bust",
    "all_bust": "who is paid when all are bust",
}

# A plain word such as "antes" is a keyword only where a value follows it.
_KEYWORDS = "|".join(
    name
    for name in (*RULE_VALUES, "draws_left", "raise_cap", "rake_cap", "rake_chips")
    if "_" in name
)
_QUOTED_OR_KEYWORD = re.compile(
    rf"""(?<!\w)(?:'[^']*'|({_KEYWORDS}|(?:antes|method)(?==))(?:="?(\w+)"?)?(?!\w))"""
)

SOLVE_HELP = """\
The defaults take minutes, and a few GB of memory. For a quick, rough strategy:
  dramaha solve -g 2-7 --raise-cap 2 --levels 3 -o quick.strategy"""

CHART_HELP = """\
actions, from the start of the hand:
  fold, check, call, bet, raise   or f, x, c, b, r
  raise to 12, pot, all-in        where there is more than one size
  draw 2, pat                     or d2, p. The big blind draws first
  keep, refuse                    an open card

examples:
  dramaha chart 2-7.strategy raise
  dramaha chart 2-7.strategy raise call, check bet call, draw 2 pat
  dramaha chart 2-7.strategy raise call --hand 7s5h4d2cKh --flop Kd8c3s"""

ARENA_HELP = """\
The arena starts this command, and speaks to it on standard input and output.
All that the bot prints goes to standard error, as does the final score.

example:
  poker-arena run --game drawmaha-27-fl --bot builtin:caller \\
      --bot "cmd:dramaha arena mybot:act\""""


class _Once(argparse.Action):
    """Stores an option's value. argparse's own action would let a second value replace it."""

    def __call__(self, parser: Any, namespace: Any, values: Any, flag: str | None = None) -> None:
        given = vars(namespace).setdefault("given", set())
        if self.dest in given:
            raise DramahaError(f"--{self.dest.replace('_', '-')} is given twice")
        given.add(self.dest)
        setattr(namespace, self.dest, self.const if self.nargs == 0 else values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise DramahaError(message if len(message) < 300 else f"{message[:300]}...")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="dramaha",
        description="Showdowns, equity, discards and heads-up strategies for Dramaha.",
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
        "--stakes", action=_Once, type=_numbers, help="each seat's chips, such as 20,60"
    )
    _add_option(
        showdown, "--rake-chips", _chips, "taken from the pots. Needs --stakes", metavar="N"
    )
    showdown.add_argument(
        "--fouled", type=_numbers, action="extend", default=[], help="fouled seats, from 0"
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
        type=_count,
        default=10,
        metavar="N",
        help="how many discards to show. Default: 10. JSON has all",
    )
    _add_odds(discard)

    _add_solve(
        command(
            "solve", "Solve heads-up play, and save the strategy.", "-g GAME [options]", SOLVE_HELP
        )
    )
    _add_exploit(command("exploit", "Attack a strategy with real cards.", "FILE [options]"))
    _add_chart(
        command(
            "chart",
            "What a strategy does after some actions.",
            "FILE [ACTION ...] [options]",
            CHART_HELP,
        )
    )
    _add_play(command("play", "Play hands against a strategy.", "FILE [options]"))
    _add_arena(command("arena", "Play a bot at poker-arena.", "BOT [options]", ARENA_HELP))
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


def _add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-g", "--game", action=_Once, required=True, help=", ".join(GAMES))
    rules = parser.add_argument_group("house rules")
    for rule, values in RULE_VALUES.items():
        name = rule.replace("_", "-")
        option: dict[str, Any] = {"action": _Once, "dest": rule}
        if isinstance(values[0], bool):
            rules.add_argument(f"--{name}", nargs=0, const=True, help=RULE_HELP[rule], **option)
            rules.add_argument(f"--no-{name}", nargs=0, const=False, **option)
        else:
            option["type"] = int if isinstance(values[0], int) else str.lower
            choices = [value for value in values if value is not None]
            rules.add_argument(f"--{name}", choices=choices, help=RULE_HELP[rule], **option)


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
    add("--levels", _count, "of strength in each half. Default: 12", metavar="N")
    add("--iterations", _count, "more close the gap. Default: 300", metavar="N")
    add("--seed", int, "repeats a strategy", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")
    _add_switch(parser, "--exploit", "then attack it, as dramaha exploit does")
    stakes = parser.add_argument_group("stakes, in chips")
    add = functools.partial(_add_option, stakes)
    add("--betting", str, "limit (the default), pot-limit or no-limit", metavar="NAME")
    add("--stacks", _numbers, "one for both, or big blind,button. Default: 200", metavar="N")
    add("--blinds", _numbers, "default: 1,2", metavar="N,N")
    add("--antes", _numbers, "one for both, or 0,2 for a big-blind ante", metavar="N")
    add("--bets", _numbers, "the small and the big bet. Default in limit: 2,4", metavar="N,N")
    add("--raise-cap", _count, "the most bets in a round. Default in limit: 4", metavar="N")
    add("--sizes", _sizes, "parts of the pot, such as 0.5,1. Default: 1", metavar="SIZES")
    add("--rake", _rake, "the house's part of the pot, such as 5%% or 0.05", metavar="PART")
    add("--rake-cap", _chips, "the most that a hand is raked", metavar="N")
    _add_switch(stakes, "--bomb-pot", "both ante, and start on the flop")


def _add_exploit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a strategy that solve wrote")
    add = functools.partial(_add_option, parser)
    add("--flops", _count, "fewer are quicker, and find less. Default: 300", metavar="N")
    add("--seed", int, "default: the strategy's own", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")


def _add_chart(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a strategy that solve wrote")
    parser.add_argument("actions", nargs="*", metavar="ACTION", help="none: the first decision")
    _add_option(parser, "--svg", str, "also draw the grid in this file", metavar="FILE")
    _add_option(parser, "--hand", str, "show just this hand, as it is now", metavar="CARDS")
    _add_board(parser)


def _add_play(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a strategy that solve wrote")
    _add_option(parser, "--hands", _count, "default: until you quit", metavar="N")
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
    add("--samples", _count, "the most deals to sample, such as 1e6", metavar="N")
    add("--precision", float, "the standard error to reach, such as 0.001", metavar="ERROR")
    add("--seed", int, "repeats a sampled result", metavar="N")
    add("--threads", int, "default: all cores", metavar="N")


def _count(text: str) -> int:
    is_number = re.fullmatch(r"[0-9][0-9_]{0,29}(\.[0-9]+)?([eE][0-9]{1,2})?", text.strip())
    number = float(text) if is_number else 0.0
    if number < 1 or not number.is_integer():
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {quoted(text)}")
    return int(number)


def _numbers(text: str) -> list[int]:
    parts = re.split(r"\s*[,;/]\s*|\s+", text.strip())
    if not all(re.fullmatch("-?(0|[1-9][0-9]{0,29})", part) for part in parts):
        raise argparse.ArgumentTypeError(
            f"expected whole numbers such as 20,60, with no thousands separator: {quoted(text)}"
        )
    return [int(part) for part in parts]


def _chips(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text.strip()):
        raise argparse.ArgumentTypeError(f"expected a whole number of chips, not {quoted(text)}")
    return int(text)


def _rake(text: str) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)\s*(%?)", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(
            f"expected a part of the pot such as 4.5% or 0.045: {quoted(text)}"
        )
    return float(found[1]) / (100 if found[2] else 1)


def _sizes(text: str) -> list[float]:
    sizes = []
    for part in re.split(r"\s*[,;]\s*|\s+", text.strip().lower()):
        if part == "pot":
            sizes.append(1.0)
        elif fraction := re.fullmatch("([0-9]{1,6})/([1-9][0-9]{0,5})", part):
            sizes.append(int(fraction[1]) / int(fraction[2]))
        elif re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?%", part):
            sizes.append(float(part[:-1]) / 100)
        elif re.fullmatch(r"[0-9]?\.[0-9]+|[1-9]", part):  # 50 could mean 50% or fifty pots
            sizes.append(float(part))
        else:
            raise argparse.ArgumentTypeError(
                f"expected parts of the pot such as 0.5,1 or 1/2,pot or 50%,100%: {quoted(text)}"
            )
    return sizes


def read_betting(arguments: argparse.Namespace) -> Betting:
    names = (
        "stacks",
        "blinds",
        "antes",
        "bets",
        "raise_cap",
        "sizes",
        "bomb_pot",
        "rake",
        "rake_cap",
    )
    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    if len(given.get("stacks", ())) == 1:
        given["stacks"] = 2 * given["stacks"]
    if len(given.get("antes", ())) == 1:
        (given["antes"],) = given["antes"]
    betting = Betting("limit" if arguments.betting is None else arguments.betting, **given)
    if betting.structure == "limit" and "sizes" in given:
        raise DramahaError("--sizes needs --betting pot-limit or --betting no-limit")
    if "rake_cap" in given and "rake" not in given:
        raise DramahaError("--rake-cap needs --rake, such as --rake 5%")
    return betting


def read_game(arguments: argparse.Namespace) -> Game:
    given = {rule: getattr(arguments, rule) for rule in RULE_VALUES}
    return game(
        arguments.game, **{rule: value for rule, value in given.items() if value is not None}
    )


def read_board(arguments: argparse.Namespace) -> Cards:
    streets = [street for street in STREETS if getattr(arguments, street) is not None]
    if streets and arguments.board is not None:
        raise DramahaError(f"give the cards with --board or with --{streets[0]}, not both")
    if streets != list(STREETS)[: len(streets)]:
        raise DramahaError(f"--{streets[-1]} needs the streets before it")
    cards = [read_cards(getattr(arguments, name), f"--{name}", [STREETS[name]]) for name in streets]
    return read_cards(arguments.board or sum(cards, ()), "the board", ANY_STREET)


def read_seats(words: Sequence[str]) -> list[str]:
    return [seat for side in split_at_versus(words) for seat in side]


def read_hand_and_rivals(arguments: argparse.Namespace) -> tuple[Cards, list[str]]:
    """For `discard`."""
    own, *sides = split_at_versus(arguments.seats)
    lists = [read_seats(words) for words in arguments.against]
    # --against takes all the words after it, so a hand that was typed last has gone there.
    longer = [seats for seats in lists if len(seats) > 1]
    if not own and len(longer) == 1:
        own = [longer[0].pop()]
    if len(own) != 1:
        raise DramahaError("give one hand, and then any opponents: discard HAND vs SEAT SEAT")
    rivals = [seat for seats in sides + lists for seat in seats]
    return read_cards(own[0], "the hand", (5,)), rivals or ["random"]


def read_odds(arguments: argparse.Namespace) -> dict[str, Any]:
    names = ("draws_left", "method", "samples", "precision", "seed", "threads")
    return {"dead": " ".join(arguments.dead)} | {name: getattr(arguments, name) for name in names}
