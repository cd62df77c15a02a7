"""One decision of a solved spot, as a report and as a spreadsheet's rows."""

import dataclasses
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..cards import NAMES, Cards, check_distinct, read_cards
from ..errors import DramahaError
from ..play import Action
from ..solver import Solution
from ..vectors import hand_at
from .choices import Choices, choices_in
from .moves import after, follow, highest_first, name_discard
from .readers import read_board
from .reports import Report
from .spots import spot_heading


def chart_solution(solution: Solution, arguments: Namespace) -> tuple[Report, Iterable[list[Any]]]:
    history, choices = follow(
        " ".join(arguments.actions),
        lambda played: choices_in(solution._spot, played, solution.actions(played)),
    )
    board = read_board(arguments, solution.board)
    if len(board) < choices.board_size:
        missing = " and ".join(["--turn", "--river"][len(board) - 3 : choices.board_size - 3])
        raise DramahaError(f"{after(history)}, more of the board is out: add {missing}")
    if len(board) > choices.board_size:
        raise DramahaError(f"{after(history)}, the board has only {choices.board_size} cards")
    open_cards = _read_open_cards(arguments.open_cards, history, choices)
    at = {"history": [each["action"] for each in history], "board": board, "open_cards": open_cards}
    report = spot_heading(solution) | {"history": history} | choices.turn
    report |= {"pot": choices.pot, "board": str(board), "open_cards": open_cards}
    if arguments.hand is not None:
        return report | _for_hand(
            solution, at, choices, read_cards(arguments.hand, "--hand", (5,))
        ), ()
    if arguments.by_hand and Action.KEEP in choices.actions:
        raise DramahaError("--by-hand does not list an open card's hands: ask with --hand")
    report |= dataclasses.asdict(solution.report(**at))
    return report, _by_hand(solution, at, choices) if arguments.by_hand else _by_category(report)


def _read_open_cards(text: str | None, history: list[Report], choices: Choices) -> list[str | None]:
    """By seat. They are typed in the order that they were dealt."""
    turns = [(each["seat"], each["action"]) for each in history] + [
        (choices.seat, choices.actions[0])
    ]
    seats = [seat for seat, action in turns if action in (Action.KEEP, Action.REFUSE)]
    cards = read_cards(text or "", "--open-cards")
    if len(cards) != len(seats):
        dealt = ("no open card has", "one open card has", "two open cards have")[len(seats)]
        advice = (
            f"give --open-cards, such as {'Kd9c'[: 2 * len(seats)]}"
            if seats
            else "leave out --open-cards"
        )
        raise DramahaError(f"{after(history)}, {dealt} been dealt: {advice}")
    return [NAMES[cards[seats.index(seat)]] if seat in seats else None for seat in (0, 1)]


def _for_hand(solution: Solution, at: Report, choices: Choices, hand: Cards) -> Report:
    check_distinct({"the hand": hand, "the board": at["board"]})
    chances = solution.probabilities(hands=[hand], **at)[:, 0]
    if not chances.any():
        why = " with these open cards" if any(at["open_cards"]) else ": it is not in its range"
        raise DramahaError(f"the {choices.position} cannot hold {hand}{why}")
    actions, names = list(choices.actions), choices.names
    if actions[0] < Action.KEEP:
        actions = solution.discards(at["history"], [hand])[:, 0].tolist()
        names = [name_discard(mask, hand) for mask in actions]
    return {
        "hand": str(highest_first(hand)),
        "actions": actions,
        "names": names,
        "probabilities": chances.tolist(),
        "values": solution.action_values(hands=[hand], **at)[:, 0].tolist(),
    }


def _by_category(report: Report) -> Iterator[list[Any]]:
    yield ["half", "category", "share", *report["names"], "value"]
    halves = {
        "both": {"all hands": report["total"]},
        "draw": report["draw"],
        "omaha": report["omaha"],
    }
    for half, by_name in halves.items():
        for name, hands in by_name.items():
            yield [half, name, hands["share"], *hands["frequencies"], hands["value"]]


def _by_hand(solution: Solution, at: Report, choices: Choices) -> Iterator[list[Any]]:
    """`Range.read` takes these rows back, as the range that gets here."""
    names, is_drawing = choices.names, choices.actions[0] < Action.KEEP
    throws = [f"{name} throws" for name in names[1:] if is_drawing]
    yield ["hand", "weight", *names, *(f"{name} value" for name in names), *throws]
    weights = solution.ranges(**at)[choices.seat].weights
    indexes = np.flatnonzero(weights)
    hands = hand_at(indexes)
    found = solution.probabilities(hands=hands, **at), solution.action_values(hands=hands, **at)
    masks = solution.discards(at["history"], hands)[1:].T if is_drawing else hands[:, :0]
    for hand, weight, numbers, own in zip(
        hands, weights[indexes], np.vstack(found).T.round(6), masks, strict=True
    ):
        cards = [NAMES[card] for card in hand.tolist()]
        thrown = (
            "".join(cards[i] for i in range(4, -1, -1) if mask >> i & 1) for mask in own.tolist()
        )
        yield ["".join(cards[::-1]), float(weight), *numbers.tolist(), *thrown]
