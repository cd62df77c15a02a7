"""Writes a hand in PHH, PokerKit's hand history format."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import pokerkit
from pokerkit import Card, HoleDealing, Operation, StandingPatOrDiscarding

from ..errors import quoted, whole_number
from ..games import Game
from ..play import Betting
from ..rankings import Ranking
from .dealing import OpenCardDecision
from .state import DramahaState

# PHH has no codes for Dramaha. Like its own, these start with the betting structure.
VARIANTS = {"limit": "FD", "pot-limit": "PD", "no-limit": "ND"}
_JSON = json.JSONEncoder(ensure_ascii=False)


def to_phh(state: DramahaState, seat: int | None = None) -> str:
    """The hand so far in PHH, PokerKit's hand history format. `from_phh` reads it back.

    The variant is "FD", "PD" or "ND", for limit, pot-limit and no-limit, and the field `_dramaha`
    has the game, its house rules and any rake. A post is a negative blind. An open card is kept by
    standing pat, and refused by discarding it.

    Args:
        state: A hand from `create_state` or `from_phh`, finished or not.
        seat: Writes only what this seat saw, with `??` for the other cards. By default every
            known card is written.

    Returns:
        The text of a `.phh` file.

    Raises:
        DramahaError: There is no such seat.
        TypeError: The state is not a Dramaha hand.

    Example:
        >>> from dramaha_fast.pokerkit import create_state, to_phh
        >>> state = create_state("2-7", [200, 200], seed=1)
        >>> _ = state.fold()
        >>> to_phh(state, seat=0).splitlines()[-4:]
        ['  "d dh p2 ??????????",', '  "p2 f",', ']', 'finishing_stacks = [201, 199]']
    """
    if not isinstance(state, DramahaState):
        raise TypeError(f"state must come from create_state, not {quoted(state)}")
    operations: Iterable[Operation] = state.operations
    if seat is not None:
        operations = _seen_by(whole_number(seat, "seat", 0, state.player_count - 1), operations)
    fields = field_lines(table_fields(state.game, state.betting))
    actions = filter(None, map(_action, _dealt_together(operations)))
    return history_text(fields, actions, None if state.status else state.stacks)


def history_text(fields: str, actions: Iterable[str], finishing: Sequence[int] | None) -> str:
    listed = "".join([f"  {_toml(action)},\n" for action in actions])
    end = "" if finishing is None else field_lines({"finishing_stacks": finishing})
    return f"{fields}actions = [\n{listed}]\n{end}"


def field_lines(fields: dict[str, Any]) -> str:
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def table_fields(game: Game, betting: Betting) -> dict[str, Any]:
    ours: dict[str, Any] = {"game": game.name}
    if isinstance(game.ranking, Ranking):
        ours = {"house_ranking": game.ranking.name}
    ours |= game.house_rules
    if betting.cap != replace(betting, raise_cap=None).cap:
        ours["raise_cap"] = betting.cap
    if betting.bomb_pot:
        ours["bomb_pot"] = True
    if betting.rake:
        ours["rake"] = betting.rake
    if betting.rake_cap is not None:
        ours["rake_cap"] = betting.rake_cap
    small, big = betting.bet_sizes
    bets = {"small_bet": small, "big_bet": big}
    if betting.structure != "limit":
        bets = {"min_bet": small}
        if big != small:
            ours["late_min_bet"] = big
    return {
        "variant": VARIANTS[betting.structure],
        "_dramaha": ours,
        "ante_trimming_status": not betting._has_dead_antes,
        "antes": (*betting._listed_antes, *[0] * betting.seats)[: betting.seats],
        "blinds_or_straddles": betting._signed_blinds,
        **bets,
        "starting_stacks": betting.stacks,
    }


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    # JSON spells text, numbers and lists as TOML does, but leaves DEL unescaped.
    return _JSON.encode(value).replace("\x7f", r"\u007f")


def _seen_by(seat: int, operations: Iterable[Operation]) -> Iterator[Operation]:
    face_up: set[Card] = set()
    for operation in operations:
        if isinstance(operation, HoleDealing):
            face_up.difference_update(operation.cards)  # a reshuffle can bring one back face down
            if any(operation.statuses):
                face_up.update(operation.cards)
        elif isinstance(operation, pokerkit.HoleCardsShowingOrMucking):
            face_up.update(operation.hole_cards)
        if (
            isinstance(operation, HoleDealing | StandingPatOrDiscarding)
            and operation.player_index != seat
        ):
            cards = tuple(card if card in face_up else Card.UNKNOWN for card in operation.cards)
            yield replace(operation, cards=cards)
        else:
            yield operation


def _dealt_together(operations: Iterable[Operation]) -> list[Operation]:
    """PokerKit deals hole cards one at a time, and PHH lists each seat's on one line."""
    joined: list[Operation] = []
    lines: dict[int, int] = {}  # where each seat's cards are in `joined`, while this deal lasts
    for operation in operations:
        if not isinstance(operation, HoleDealing) or operation.commentary is not None:
            lines.clear()
        elif (line := lines.setdefault(operation.player_index, len(joined))) < len(joined):
            earlier: Any = joined[line]
            joined[line] = replace(earlier, cards=earlier.cards + operation.cards)
            continue
        joined.append(operation)
    return joined


def _action(operation: Operation) -> str:
    """PHH leaves out the forced bets and the moving of chips, which are "" here."""
    match operation:
        case HoleDealing(player_index=seat, cards=cards):
            action = f"d dh p{seat + 1} {_text(cards)}"
        case pokerkit.BoardDealing(cards=cards):
            action = f"d db {_text(cards)}"
        case StandingPatOrDiscarding(player_index=seat, cards=cards):
            action = f"p{seat + 1} sd {_text(cards)}"
        case OpenCardDecision(player_index=seat, card=card, kept=kept):
            action = f"p{seat + 1} sd {_text([] if kept else [card])}"
        case pokerkit.Folding(player_index=seat):
            action = f"p{seat + 1} f"
        case pokerkit.CheckingOrCalling(player_index=seat):
            action = f"p{seat + 1} cc"
        case pokerkit.CompletionBettingOrRaisingTo(player_index=seat, amount=total):
            action = f"p{seat + 1} cbr {total}"
        case pokerkit.HoleCardsShowingOrMucking(player_index=seat, hole_cards=cards):
            action = f"p{seat + 1} sm {_text(cards)}"
        case _:
            action = ""
    if operation.commentary is None:
        return action.strip()
    return f"{action.strip()} # {operation.commentary}".strip()


def _text(cards: Iterable[Card]) -> str:
    return "".join(map(repr, cards))
