"""The work of `dramaha solve`, `exploit` and `chart`, as the plain data that --json prints."""

import contextlib
import dataclasses
import os
import tempfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from .._files import check_writable, write_whole
from .._native.play import NO_CARD
from ..cards import Cards, check_distinct, read_cards
from ..errors import DramahaError, quoted
from ..play import Action, Seen, Tables
from ..solver import Strategy, exploit, solve
from ..solver.attacks import FLOPS
from ..solver.blueprints import save_blueprint
from .arguments import read_betting, read_board, read_game
from .moves import (
    STREET_NAMES,
    Move,
    highest_first,
    is_drawing,
    legal_moves,
    mask_for,
    name_move,
    read_move,
    seat_name,
    split_phrases,
    thrown_by,
)
from .reports import Report, plain, progress_for


@contextlib.contextmanager
def _file_errors(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except DramahaError:
        raise
    except OSError as error:
        raise DramahaError(f"cannot {verb} {quoted(path)}: {error.strerror or error}") from None


def load_strategy(path: str) -> Strategy:
    with _file_errors("read the strategy", path):
        return Strategy.load(path)


def heading(strategy: Strategy) -> Report:
    game = strategy.game
    return {"game": game.name, "house_rules": game.house_rules, "betting": plain(strategy.betting)}


def run_solve(arguments: Namespace) -> Report:
    game, betting = read_game(arguments), read_betting(arguments)
    path = f"{game.name}.strategy" if arguments.out is None else arguments.out
    is_replacing = os.path.exists(path)
    if is_replacing and arguments.out is None:
        raise DramahaError(f"{path} exists: replace it with -o {path}, or name another file")
    with _file_errors("write", path):  # a bad path should not be found only after minutes of work
        check_writable(path)

    given = {name: getattr(arguments, name) for name in ("levels", "iterations", "seed", "threads")}
    options = {name: value for name, value in given.items() if value is not None}
    with progress_for(arguments, "solving") as progress:
        strategy = solve(game, betting, progress=progress, **options)
    _save(strategy, path, is_replacing)
    facts = {name: getattr(strategy, name) for name in ("levels", "iterations", "seed", "gap")}
    report = heading(strategy) | {"file": path} | facts
    if arguments.exploit:
        report["exploit"] = _attack(strategy, arguments, strategy.seed, FLOPS)
    return report


def _save(strategy: Strategy, path: str, replace: bool) -> None:
    """If the file can't be written after all, the work is kept under another name."""
    try:
        save_blueprint(strategy._blueprint, strategy._tree, path, replace)
        return
    except OSError as error:
        problem = f"cannot write {quoted(path)}: {error.strerror or error}"
    name = f"{strategy.game.name}-{os.urandom(4).hex()}.strategy"
    for folder in (Path(path).parent, Path(), Path(tempfile.gettempdir())):
        with contextlib.suppress(OSError):
            strategy.save(folder / name)
            raise DramahaError(
                f"{problem}. The strategy is saved as {str(folder / name)!r} instead"
            )
    raise DramahaError(f"{problem}, nor anywhere else. Solve it again with --seed {strategy.seed}")


def run_exploit(arguments: Namespace) -> Report:
    strategy = load_strategy(arguments.file)
    seed = strategy.seed if arguments.seed is None else arguments.seed
    found = _attack(strategy, arguments, seed, arguments.flops or FLOPS)
    return heading(strategy) | {"file": arguments.file, "exploit": found}


def _attack(strategy: Strategy, arguments: Namespace, seed: int, flops: int) -> Report:
    with progress_for(arguments, "attacking") as progress:
        found = exploit(strategy, seed, flops=flops, threads=arguments.threads, progress=progress)
    return dataclasses.asdict(found) | {"flops": flops}


def run_chart(arguments: Namespace) -> Report:
    phrases, board = split_phrases(" ".join(arguments.actions)), read_board(arguments)
    if arguments.svg is not None and arguments.hand is not None:
        raise DramahaError("--svg draws the whole grid: leave out --hand")
    # Or `--svg 2-7.strategy` would overwrite a strategy, and `--svg raise call` lose an action.
    if arguments.svg is not None and not arguments.svg.lower().endswith(".svg"):
        raise DramahaError(f"--svg takes a name that ends in .svg, not {quoted(arguments.svg)}")
    strategy = load_strategy(arguments.file)
    table = Tables(1, strategy.game, strategy.betting, seed=0, auto_reset=False)
    history: list[Report] = []
    for phrase in phrases:
        seen = _decision_at(table, history)
        try:
            move = read_move(phrase, seen)
            if move.amount is not None:
                sizes = ", ".join(str(total) for total in seen.raise_to[0] if total)
                raise DramahaError(f"this strategy's sizes are {sizes}, not {move.amount}")
        except DramahaError as error:
            raise DramahaError(f"{_after(history)}, {error}") from None
        history.append(_turn(seen) | {"action": move.action, "name": name_move(move, seen)})
        table.step(move.action)

    seen = _decision_at(table, history)
    if seen.legal[0, Action.KEEP]:
        raise DramahaError(f"{_after(history)}, there is an open card: add keep or refuse")
    report = heading(strategy) | {"history": history} | _turn(seen) | {"pot": int(seen.pot[0])}
    actions = [each["action"] for each in history]
    if arguments.hand is not None:
        hand = read_cards(arguments.hand, "--hand", (5,))
        return report | _for_hand(strategy, _with_cards(seen, actions, hand, board))
    if board and not seen.street[0]:
        raise DramahaError(f"{_after(history)}, there is no flop yet: leave the board out")
    report |= _for_grid(strategy, seen, actions, board)
    if arguments.svg is not None:
        from .charts import draw_svg

        with _file_errors("write", arguments.svg), write_whole(arguments.svg) as file:
            file.write(draw_svg(report).encode())
    return report


def _after(history: Sequence[Report]) -> str:
    names = ", ".join(each["name"] for each in history)
    return f"after {names}" if history else "at the start"


def _decision_at(table: Tables, history: Sequence[Report]) -> Seen:
    if table.done[0]:
        raise DramahaError(f"the hand is over {_after(history)}")
    return table.seen()


def _turn(seen: Seen) -> Report:
    seat = int(seen.seat[0])
    is_draw = is_drawing(seen) or seen.legal[0, Action.KEEP]
    stage = "draw" if is_draw else STREET_NAMES[seen.street[0]]
    return {"round": stage, "seat": seat, "position": seat_name(seat, seen)}


def _for_grid(strategy: Strategy, seen: Seen, history: Sequence[int], board: Cards) -> Report:
    chart = strategy.chart(history, board)
    chances = chart.probabilities.astype(object)
    chances[:, chart.dealt == 0] = None  # JSON has no NaN
    return {
        "board": str(board),
        "actions": list(chart.actions),
        "names": [name_move(Move(action), seen) for action in chart.actions],
        "probabilities": chances.tolist(),
        **{name: plain(getattr(chart, name)) for name in ("dealt", "draw_edges", "omaha_edges")},
    }


def _for_hand(strategy: Strategy, seen: Seen) -> Report:
    # The table's open cards were made up, so the river must not be solved for them.
    chances = strategy._player.advise(seen, np.full((1, 2), NO_CARD, np.uint8), False).chances[0]
    if is_drawing(seen):
        actions = sorted(map(int, np.flatnonzero(chances)), key=int.bit_count)
        names = [f"throw {thrown_by(mask, seen)}" if mask else "stand pat" for mask in actions]
    else:
        actions = legal_moves(seen)
        names = [name_move(Move(action), seen) for action in actions]
    return {
        "hand": str(highest_first(seen.hand[0].tolist())),
        "board": str(Cards(seen.board[0, : _board_size(seen)].tolist())),
        "actions": actions,
        "names": names,
        "probabilities": chances[actions].tolist(),
    }


def _board_size(seen: Seen) -> int:
    return int(seen.street[0]) + 2 if seen.street[0] else 0


def _with_cards(seen: Seen, history: Sequence[int], hand: Cards, board: Cards) -> Seen:
    """The same decision, with the player holding `hand` after any draw. A strategy does not
    remember what it threw, so any spare cards will do for that."""
    if len(board) != (size := _board_size(seen)):
        raise DramahaError(
            f"after these actions the board has {size} cards: "
            f"give --board that many, not {len(board)}"
        )
    check_distinct({"the hand": hand, "the board": board})
    spare = (card for card in range(52) if card not in hand + board)
    player, has_drawn = int(seen.seat[0]), not seen.draws_left[0]
    holes, stub, thrown = [], [], []
    for seat in (0, 1):
        final = list(hand) if seat == player else [next(spare) for _ in range(5)]
        count = int(seen.drew[0, seat, 0]) if has_drawn else 0
        thrown.append(Cards([next(spare) for _ in range(count)]))
        holes.append([*thrown[seat], *final[count:]])
        stub += [next(spare), final[0]] if seen.refused[0, seat, 0] else final[:count]

    table = Tables.from_cards(holes, board, seen.game, seen.betting, Cards(stub), seed=0)
    for action in history:
        now = table.seen()
        table.step(mask_for(thrown[now.seat[0]], now) if has_drawn and is_drawing(now) else action)
    return table.seen()
