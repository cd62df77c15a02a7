"""Each command's work, as the plain data that --json prints."""

from argparse import Namespace
from collections.abc import Callable

from ..cards import Cards, read_cards
from ..descriptions import describe
from ..errors import DramahaError
from ..games import GAMES, OTHER_NAMES, Game
from ..odds import discard_options, equity
from ..pots import settle
from .arena import run_arena
from .charting import run_chart
from .readers import read_board, read_game, read_hand_and_rivals, read_odds, read_seats
from .reports import Report, plain, progress_for
from .reviews import run_review
from .seats import read_seat
from .spots import run_spot
from .strategies import run_exploit, run_solve

DRAW_HALVES = {
    "high": "best high hand",
    "2-7": "lowest hand, ace high; straights and flushes count",
    "a-5": "lowest hand, ace low; straights and flushes ignored",
    "badugi": "best badugi",
    "49": "most points",
    "zero": "fewest points",
    "21": "most points up to 21",
}


def _heading(game: Game, board: Cards) -> Report:
    return {"game": game.name, "house_rules": game.house_rules, "board": str(board)}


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
            seats[-1] |= plain(describe(hole, board, game))
    winners = {"draw_winners": whole.draw_winners, "omaha_winners": whole.omaha_winners}
    report = _heading(game, board) | {"seats": seats} | winners
    if arguments.stakes is not None:
        rake = arguments.rake_chips or 0
        report |= plain(settle(holes, board, game, arguments.stakes, fouled, rake_chips=rake))
    elif arguments.rake_chips is not None:
        raise DramahaError("--rake-chips needs --stakes, such as --stakes 20,20")
    return report


def run_equity(arguments: Namespace) -> Report:
    game, board, typed = read_game(arguments), read_board(arguments), read_seats(arguments.seats)
    if len(typed) == 1:
        typed.append("random")
    seats = [read_seat(text, game) for text in typed]
    with progress_for(arguments, "dealing") as progress:
        result = equity(seats, board, game, progress=progress, **read_odds(arguments))
    return _heading(game, board) | {"seats": typed, **plain(result)}


def run_discard(arguments: Namespace) -> Report:
    game, board = read_game(arguments), read_board(arguments)
    hand, against = read_hand_and_rivals(arguments)
    seats = [read_seat(text, game) for text in against]
    with progress_for(arguments, "dealing") as progress:
        result = discard_options(
            hand, board, game, seats, progress=progress, **read_odds(arguments)
        )
    return _heading(game, board) | {"hand": str(hand), "against": against, **plain(result)}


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


def run_play(arguments: Namespace) -> Report:
    from .playing import play_hands  # which loads rich

    return play_hands(arguments)


COMMANDS: dict[str, Callable[[Namespace], Report]] = {
    "showdown": run_showdown,
    "equity": run_equity,
    "discard": run_discard,
    "spot": run_spot,
    "solve": run_solve,
    "exploit": run_exploit,
    "chart": run_chart,
    "review": run_review,
    "play": run_play,
    "arena": run_arena,
    "games": run_games,
}
