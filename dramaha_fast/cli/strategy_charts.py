"""One decision of a whole-game strategy, as a report and as a spreadsheet's rows."""

import functools
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .._native.features import FEATURE_STEPS
from .._native.play import NO_CARD
from ..cards import Cards, check_distinct, read_cards
from ..errors import DramahaError
from ..play import Action, LiveHand, Seen, Tables
from ..solver import Chart, Strategy
from ..solver.features import read_after_draw, read_before_flop, read_on_flop
from .choices import Choices, choices_at
from .moves import after, follow, highest_first, list_options
from .readers import read_board
from .reports import Report, heading, plain


def chart_strategy(strategy: Strategy, arguments: Namespace) -> tuple[Report, Iterable[list[Any]]]:
    if arguments.by_hand or arguments.open_cards is not None:
        raise DramahaError("--by-hand and --open-cards are for a spot, and this is a strategy")

    choices_after = functools.partial(_choices_after, strategy)
    history, choices = follow(" ".join(arguments.actions), choices_after)
    if Action.KEEP in choices.actions:
        raise DramahaError(f"{after(history)}, there is an open card: add keep or refuse")
    board = read_board(arguments)
    report = heading(strategy.game, strategy.betting) | {"history": history} | choices.turn
    report |= {"pot": choices.pot, "board": str(board)}
    hand = None if arguments.hand is None else read_cards(arguments.hand, "--hand", (5,))
    if strategy.betting.seats > 2 and not history:
        report["opens"] = list(_opens(strategy, hand, board))
    if hand is not None:
        return report | _for_hand(strategy, _holding(strategy, history, choices, hand, board)), ()
    if board and not choices.street:
        raise DramahaError(f"{after(history)}, there is no flop yet: leave the board out")
    report |= _for_grid(strategy.chart([each["action"] for each in history], board), choices)
    return report, _by_levels(report)


def _choices_after(strategy: Strategy, history: list[int]) -> Choices | None:
    table = Tables(1, strategy.game, strategy.betting, seed=0, auto_reset=False)
    for action in history:
        table.step(action)
    return None if table.done[0] else choices_at(table.seen())


def _opens(strategy: Strategy, hand: Cards | None, board: Cards) -> Iterator[Report]:
    """What each position does if all before it have folded, or checked where they could."""
    history: list[Report] = []
    first = _choices_after(strategy, [])
    while choices := _choices_after(strategy, actions := [each["action"] for each in history]):
        if Action.CALL not in choices.actions or (first and choices.street != first.street):
            return
        if hand is None:
            chances = strategy.chart(actions, board if choices.street else "").frequencies
        else:
            seen = _holding(strategy, history, choices, hand, board)
            chances = strategy.probabilities(seen)[0, list(choices.actions)]
        yield choices.turn | {"names": choices.names, "frequencies": chances.tolist()}
        history.append({"action": choices.actions[0], "seat": choices.seat})


def _for_grid(chart: Chart, choices: Choices) -> Report:
    arrays = "probabilities", "dealt", "draw_edges", "omaha_edges", "reach", "frequencies", "values"
    means = np.where(chart.reach == 0, 0, chart.values * chart.reach).sum(axis=(1, 2))
    return {
        "actions": list(chart.actions),
        "names": [choices.name(action) for action in chart.actions],
        **{name: plain(getattr(chart, name)) for name in arrays},
        "mean_values": means.tolist(),
    }


def _by_levels(report: Report) -> Iterator[list[Any]]:
    names = report["names"]
    yield [
        "draw from",
        "draw to",
        "omaha from",
        "omaha to",
        "share",
        *names,
        *(f"{name} value" for name in names),
    ]
    for row, column in np.argwhere(report["dealt"])[::-1].tolist():
        edges = report["draw_edges"][row : row + 2] + report["omaha_edges"][column : column + 2]
        tables = report["reach"], *report["probabilities"], *report["values"]
        yield [*edges, *(table[row][column] for table in tables)]


def _for_hand(strategy: Strategy, seen: Seen) -> Report:
    if (seen.open_cards == NO_CARD).all():
        chances, values = strategy.probabilities(seen), strategy.action_values(seen)
    else:  # they were made up, so no street must be solved for them
        advice = strategy._player.advise(seen, np.full_like(seen.open_cards[..., 0], NO_CARD), True)
        chances, values = advice.chances, advice.values
    hand = {"hand": str(highest_first(seen.hand[0].tolist())), "bucket": _bucket(strategy, seen)}
    return hand | list_options(seen, chances[0], values[0])


def _bucket(strategy: Strategy, seen: Seen) -> Report:
    """Where the hand is in the grid. Levels count from 0, as a chart's rows and columns do."""
    street = int(seen.street[0])
    cards = seen.hand, seen.board[:, : street + 2], seen.game
    if not street:
        features = read_before_flop(seen.hand, seen.game)
    else:
        features = read_on_flop(*cards).best if street == 1 else read_after_draw(*cards)
    found = {}
    for half, starts in zip(
        ("draw", "omaha"), strategy._blueprint.grid.edges[street][::2], strict=True
    ):
        step = int(getattr(features, half)[0])
        level = int(np.searchsorted(starts, step, "right"))
        edges = np.minimum([0, *starts / (FEATURE_STEPS - 1), 1], 1)
        found[half] = {
            "strength": step / (FEATURE_STEPS - 1),
            "level": level,
            "levels": len(starts) + 1,
            "edges": edges[level : level + 2].tolist(),
        }
    return found


def _holding(
    strategy: Strategy, history: Sequence[Report], choices: Choices, hand: Cards, board: Cards
) -> Seen:
    """The decision, with the player holding `hand` after any draw. A strategy does not remember
    what it threw, so any spare cards will do for that."""
    if len(board) != choices.board_size:
        raise DramahaError(
            f"after these actions the board has {choices.board_size} cards: "
            f"give --board that many, not {len(board)}"
        )
    check_distinct({"the hand": hand, "the board": board})
    spare = (card for card in range(52) if card not in hand + board)
    own = (each["action"] for each in history if each["seat"] == choices.seat)
    count = sum(action.bit_count() for action in own if action < Action.KEEP)
    thrown, drawn = [next(spare) for _ in range(count)], hand[:count]
    live = LiveHand(strategy.game, strategy.betting, choices.seat, [*thrown, *hand[count:]], 0)
    live.deal(board=board)
    for each in history:
        action, is_own = each["action"], each["seat"] == choices.seat
        if is_own and action == Action.KEEP:
            live.deal(open_card=drawn)
            drawn = ()
        elif action in (Action.KEEP, Action.REFUSE):
            live.deal(open_card=next(spare))
        if is_own and action < Action.KEEP:
            live.discard(thrown)
        else:
            live.step(action)
    live.deal(hole=drawn)
    return live.seen()
