"""The work of `dramaha review`: each decision of a hand history, as a strategy judges it."""

import math
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ..cards import Cards
from ..errors import DramahaError, quoted
from ..play import Action, Seen
from ..rankings import Ranking
from ..solver import Strategy
from .choices import choices_at, seat_name
from .files import file_errors, load_strategy
from .moves import highest_first, list_options, name_for_hand
from .reports import Report, heading, progress_for

if TYPE_CHECKING:
    from ..pokerkit import DramahaState


def run_review(arguments: Namespace) -> Report:
    try:
        from ..pokerkit.phh_files import read_with_fields
    except ModuleNotFoundError as missing:
        raise DramahaError(str(missing)) from None
    if arguments.file.lower().endswith((".phh", ".phhs")):
        raise DramahaError("the hand history comes first: dramaha review HANDS STRATEGY")
    strategy, hands = load_strategy(arguments.file), []
    house = strategy.game.ranking if isinstance(strategy.game.ranking, Ranking) else None
    with file_errors("read", arguments.hands), progress_for(arguments, "reviewing") as progress:
        # A first reading is quick, and finds a bad hand before the slow work.
        count = sum(1 for _ in read_with_fields(arguments.hands, house))
        for number, (state, fields) in enumerate(read_with_fields(arguments.hands, house), 1):
            names = _names(fields, state.player_count)
            seats = {
                seat: name
                for seat, name in enumerate(names)
                if _is_wanted(name, seat, arguments.player)
            }
            if seats:
                hands.append(
                    {"hand": str(fields.get("hand", number))} | _review_hand(strategy, state, seats)
                )
            if progress:
                progress(number, count)
    if not any(hand["seats"] for hand in hands):
        absent = f"{quoted(arguments.player)} is in no hand" if count else "it has no hands"
        why = next((note for hand in hands for note in hand["notes"]), "nobody has acted")
        raise DramahaError(
            f"{quoted(arguments.hands)} has nothing to review: {why if hands else absent}"
        )
    return heading(strategy.game, strategy.betting) | {"hands": hands, "players": _totals(hands)}


def _names(fields: dict[str, Any], count: int) -> list[str]:
    names = fields.get("players")
    names = names if isinstance(names, list) and len(names) == count else [""] * count
    return [str(name).strip() or f"p{number}" for number, name in enumerate(names, 1)]


def _is_wanted(name: str, seat: int, player: str | None) -> bool:
    return player is None or player.strip().casefold() in (name.casefold(), f"p{seat + 1}")


def _review_hand(strategy: Strategy, state: "DramahaState", names: dict[int, str]) -> Report:
    """A seat is followed as far as its cards are known, and the strategy plays its table."""
    from ..pokerkit.decisions import dealt_to, moves_of

    seats, notes = [], []
    for seat, name in names.items():
        decisions: list[Report] = []
        if len(hole := dealt_to(state, seat)[:5]) < 5 or not all(hole):
            continue
        try:
            for move in moves_of(state, seat, strategy.betting.sizes):
                decisions.append(_judge(strategy, *move))
        except DramahaError as error:
            notes.append(
                f"{name} is reviewed no further: {error}" if decisions else f"not reviewed: {error}"
            )
        if decisions:
            position = seat_name(seat, state.betting)
            seats.append(
                {"seat": seat, "player": name, "position": position, "decisions": decisions}
            )
    if not seats and not notes:
        notes.append("no seat with known cards has acted")
    return {"unit": state.betting.unit, "seats": seats, "notes": list(dict.fromkeys(notes))}


def _judge(strategy: Strategy, seen: Seen, action: int, amount: int | None) -> Report:
    choices, name = choices_at(seen), name_for_hand(action, seen)
    chances, values = strategy.probabilities(seen)[0], strategy.action_values(seen)[0]
    value = 0.0 if action == Action.FOLD else values[action]  # a fold may have been needless
    if amount is not None:
        sized = [each for each, total in choices.totals.items() if total == amount]
        name, value = choices.name(action, amount), values[sized[0]] if sized else math.nan
        action = sized[0] if sized else action
    # A fold is always valued, but that alone says nothing.
    is_valued = (
        np.isfinite(values[chances > 0]).all() and np.isfinite(np.delete(values, Action.FOLD)).any()
    )
    cost = max(np.nanmax(values) - value, 0.0) if is_valued else math.nan
    return {
        "round": choices.turn["round"],
        "hand": str(highest_first(seen.hand[0].tolist())),
        "board": str(Cards(seen.board[0, : choices.board_size].tolist())),
        "pot": choices.pot,
        "action": int(action),
        "amount": amount,
        "name": name,
        "cost": float(cost),
    } | list_options(seen, chances, values, action)


def _costs(seat: Report) -> Iterator[float]:
    return (each["cost"] for each in seat["decisions"] if not math.isnan(each["cost"]))


def _totals(hands: list[Report]) -> Report:
    """The stakes may change between hands, so `cost_a_hand` is in each one's own big blinds."""
    by_player: dict[str, list[tuple[Report, int]]] = {}
    for hand in hands:
        for seat in hand["seats"]:
            by_player.setdefault(seat["player"], []).append((seat, hand["unit"]))
    return {
        name: {
            "hands": len(played),
            "decisions": sum(len(seat["decisions"]) for seat, _ in played),
            "valued": sum(len(list(_costs(seat))) for seat, _ in played),
            "cost": sum(sum(_costs(seat)) for seat, _ in played),
            "cost_a_hand": sum(sum(_costs(seat)) / unit for seat, unit in played) / len(played),
        }
        for name, played in by_player.items()
    }
