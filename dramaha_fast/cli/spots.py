"""The work of `dramaha spot`."""

import dataclasses
import warnings
from argparse import Namespace
from typing import Any

from .._files import write_whole
from ..cards import Cards, check_distinct
from ..errors import DramahaError, quoted
from ..games import Game
from ..odds.drawn_ranges import after_seen_draw
from ..play import Betting
from ..ranges import Range
from ..solver import Solution, solve_flop, solve_river, solve_turn
from ..solver.solution_files import save_solved
from ..solver.spots import read_spot
from .files import Output
from .locks import read_locks
from .readers import STREETS, given, read_betting, read_board, read_game, read_seats
from .reports import Report, heading, progress_for
from .seats import as_range, read_seat

SOLVERS: dict[int, Any] = {3: solve_flop, 4: solve_turn, 5: solve_river}


def run_spot(arguments: Namespace) -> Report:
    game, board, typed = read_game(arguments), read_board(arguments), read_seats(arguments.seats)
    if not board:
        raise DramahaError("a spot needs a flop, a turn or a river, as in --board Kd8c3s")
    if len(typed) != 2:
        raise DramahaError(f"a spot takes two seats, as in range:30% vs random, not {len(typed)}")
    betting, sizes = _read_sizes(arguments, read_betting(arguments), board)
    spot = read_spot(len(board) - 2, board, game, betting, arguments.pot, sizes)
    output = Output(arguments.out, f"{game.name}-{board}".replace(" ", ""), "solution")
    ranges = [_read_range(text, board, game, arguments.threads) for text in typed]
    options = {"seed": 0} | given(arguments, "target", "iterations", "seed", "threads")
    options |= {"sizes": sizes, "locks": read_locks(arguments.lock, spot, ranges)}
    with (
        progress_for(arguments, "solving") as progress,
        warnings.catch_warnings(record=True) as told,
    ):
        warnings.simplefilter("always", UserWarning)
        solution = SOLVERS[len(board)](
            board, game, betting, spot.pot, ranges, progress=progress, **options
        )

    def write(path: str, replace: bool) -> None:
        with write_whole(path, replace) as file:
            save_solved(solution._solved, file)

    output.save(write, options["seed"])
    missed = next((str(each.message) for each in told if each.category is UserWarning), None)
    facts = {
        "seats": typed,
        "locks": arguments.lock,
        "seed": options["seed"],
        "missed_target": missed,
    }
    return spot_heading(solution) | {"file": output.path} | facts


def spot_heading(solution: Solution) -> Report:
    facts = {name: getattr(solution, name) for name in ("pot", "values", "bounds", "bounds_stderr")}
    return heading(solution.game, solution.betting) | {
        "spot": {"board": str(solution.board)} | facts
    }


def _read_sizes(
    arguments: Namespace, betting: Betting, board: Cards
) -> tuple[Betting, dict[str, list[float | str]]]:
    """The betting with every size that was named, and which of them each street has."""
    usual: list[float | str] = [*betting.sizes, *["all-in"] * (betting.structure == "no-limit")]
    to_come, sizes = [*list(STREETS)[len(board) - 3 :], "raise"], {}
    for name in (*STREETS, "raise"):
        option, named = f"--{name}-sizes", getattr(arguments, f"{name}_sizes")
        if named is not None and name not in to_come:
            raise DramahaError(f"this spot starts on the {to_come[0]}: leave out {option}")
        if named and betting.structure == "limit":
            raise DramahaError(f"in limit, {option} can only be none: see --betting")
        if name in to_come:
            sizes["raises" if name == "raise" else name] = usual if named is None else named
    parts = sorted({size for each in sizes.values() for size in each if not isinstance(size, str)})
    return dataclasses.replace(betting, sizes=tuple(parts) or betting.sizes), sizes


def _read_range(text: str, board: Cards, game: Game, threads: int | None) -> Range:
    seat = read_seat(text, game)
    is_partial = isinstance(seat.hand, Cards) and len(seat.hand) < 5
    if len(board) == 3 and (seat.drew is not None or isinstance(seat.discard, Cards)):
        raise DramahaError(f"on a flop the solver chooses the draw: leave it out of {quoted(text)}")
    if len(board) == 3 and is_partial:
        cards = str(seat.hand).replace(" ", "")
        raise DramahaError(
            f"on a flop the solver chooses the draw, so {quoted(text)} cannot keep just those "
            f"cards. For every hand that has them, write range:{cards}"
        )
    if isinstance(seat.discard, Cards) and seat.discard:
        raise DramahaError(f"{quoted(text)} throws {seat.discard}, but no draw remains")
    if isinstance(seat.hand, Cards):
        check_distinct({"the board": board, quoted(text): seat.hand})
    if seat.drew is None:
        return as_range(seat.hand)
    if game.draws > 1:
        raise DramahaError(f"with three draws, a spot takes final hands, and not {quoted(text)}")
    count, *others = seat.drew
    if others or not isinstance(count, int):
        raise DramahaError(f"this game has one draw, and {quoted(text)} has {len(seat.drew)}")
    return after_seen_draw(as_range(seat.hand), count, board, game, threads)
