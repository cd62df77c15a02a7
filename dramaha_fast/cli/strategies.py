"""The work of `dramaha solve` and `exploit`, as the plain data that --json prints."""

import contextlib
import dataclasses
import functools
import sys
from argparse import Namespace
from typing import Any

from ..errors import DramahaError, quoted
from ..games import RULE_VALUES
from ..solver import Strategy, exploit, solve
from ..solver.attacks import FLOPS
from ..solver.blueprints import save_blueprint
from .bots import load_bot
from .files import Output
from .readers import STAKES, given, read_betting, read_game
from .reports import Report, heading, progress_for


def run_solve(arguments: Namespace) -> Report:
    game, betting = read_game(arguments), read_betting(arguments)
    output = Output(arguments.out, game.name, "strategy")
    options = given(arguments, "levels", "iterations", "seed", "threads")
    with progress_for(arguments, "solving") as progress:
        strategy = solve(game, betting, progress=progress, **options)
    output.save(
        functools.partial(save_blueprint, strategy._blueprint, strategy._tree), strategy.seed
    )
    facts = {name: getattr(strategy, name) for name in ("levels", "iterations", "seed", "gap")}
    report = heading(game, betting) | {"file": output.path} | facts
    if arguments.exploit:
        report["exploit"] = _attack(strategy, arguments, strategy.seed, FLOPS)
    return report


def run_exploit(arguments: Namespace) -> Report:
    table: dict[str, Any] = {}
    if arguments.game is not None:
        table["game"] = read_game(arguments)
    elif given(arguments, *RULE_VALUES):
        raise DramahaError("a house rule needs its game: add -g")
    with contextlib.redirect_stdout(sys.stderr):  # what a bot prints is no part of the report
        bot = load_bot(arguments.bot)
        own = bot if isinstance(bot, Strategy) else None
        if not own and not table:
            raise DramahaError(f"say which game {quoted(arguments.bot)} plays, as in -g 2-7")
        if not own or given(arguments, "betting", "seat_count", *STAKES):
            table["betting"] = read_betting(arguments, own.betting if own else None)
        seed = own.seed if own and arguments.seed is None else arguments.seed
        found = _attack(bot, arguments, seed, arguments.flops or FLOPS, **table)
    if own:
        table = {"game": own.game, "betting": own.betting} | table
    return heading(**table) | {"file": arguments.bot, "exploit": found}


def _attack(bot: Any, arguments: Namespace, seed: int | None, flops: int, **table: Any) -> Report:
    with progress_for(arguments, "attacking") as progress:
        found = exploit(
            bot, seed, flops=flops, threads=arguments.threads, progress=progress, **table
        )
    return dataclasses.asdict(found) | {"flops": flops}
