"""Each command's work, as the plain data that --json prints."""

import contextlib
import dataclasses
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .._chunks import Progress
from ..cards import Cards, read_cards
from ..descriptions import describe
from ..games import GAMES, OTHER_NAMES, Game
from ..odds import discard_options, equity
from ..pots import settle
from .arguments import read_board, read_game, read_hand_and_rivals, read_odds, read_seats
from .seats import read_seat

Report = dict[str, Any]

DRAW_HALVES = {
    "high": "best high hand",
    "2-7": "lowest hand, ace high; straights and flushes count",
    "a-5": "lowest hand, ace low; straights and flushes ignored",
    "badugi": "best badugi",
    "49": "most points",
    "zero": "fewest points",
    "21": "most points up to 21",
}


def _plain(value: Any) -> Any:
    if isinstance(value, Cards):
        return str(value)
    if dataclasses.is_dataclass(value):
        return {
            field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _heading(game: Game, board: Cards) -> Report:
    return {"game": game.name, "house_rules": game.house_rules, "board": str(board)}


def _progress(arguments: Namespace) -> contextlib.AbstractContextManager[Progress | None]:
    if arguments.json or not sys.stderr.isatty():
        return contextlib.nullcontext()
    from .progress import progress_bar

    return progress_bar()


def run_showdown(arguments: Namespace) -> Report:
    game, board, fouled = read_game(arguments), read_board(arguments), arguments.fouled
    typed = read_seats(arguments.seats)
    holes = [None if text.lower() in ("folded", "fold", "-") else text for text in typed]
    (whole,) = settle(holes, board, game, [1] * len(holes), fouled).pots
    seats: list[Report] = []
    for seat, hole in enumerate(holes):
        status = "folded" if hole is None else "fouled" if seat in fouled else "live"
        seats.append({"hole": hole and str(read_cards(hole, "a hole")), "status": status})
        if hole is not None and seat not in fouled:
            seats[-1] |= _plain(describe(hole, board, game))
    winners = {"draw_winners": whole.draw_winners, "omaha_winners": whole.omaha_winners}
    report = _heading(game, board) | {"seats": seats} | winners
    if arguments.stakes is not None:
        report |= _plain(settle(holes, board, game, arguments.stakes, fouled))
    return report


def run_equity(arguments: Namespace) -> Report:
    game, board, typed = read_game(arguments), read_board(arguments), read_seats(arguments.seats)
    if len(typed) == 1:
        typed.append("random")
    seats = [read_seat(text, game) for text in typed]
    with _progress(arguments) as progress:
        result = equity(seats, board, game, progress=progress, **read_odds(arguments))
    return _heading(game, board) | {"seats": typed, **_plain(result)}


def run_discard(arguments: Namespace) -> Report:
    game, board = read_game(arguments), read_board(arguments)
    hand, against = read_hand_and_rivals(arguments)
    seats = [read_seat(text, game) for text in against]
    with _progress(arguments) as progress:
        result = discard_options(
            hand, board, game, seats, progress=progress, **read_odds(arguments)
        )
    return _heading(game, board) | {"hand": str(hand), "against": against, **_plain(result)}


def run_games(arguments: Namespace) -> Report:
    return {
        name: {
            "other_names": OTHER_NAMES[name],
            "draw_half": DRAW_HALVES[str(game.ranking)],
            "max_draw": game.max_draw,
            "draws": game.draws,
            "open_card": game.open_card,
        }
        for name, game in GAMES.items()
    }


COMMANDS: dict[str, Callable[[Namespace], Report]] = {
    "showdown": run_showdown,
    "equity": run_equity,
    "discard": run_discard,
    "games": run_games,
}
