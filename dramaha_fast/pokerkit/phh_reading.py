"""Reads a hand from PHH, PokerKit's hand history format, by playing it."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from pokerkit import Automation, BoardDealing, HoleCardsShowingOrMucking

from .. import games
from .._native.play import MAX_CHIPS
from ..errors import CardError, DramahaError, GameError, quoted
from ..rankings import Ranking
from .betting import blinds_and_posts, whole_chips
from .creation import create_state
from .hands import to_pokerkit
from .phh_writing import VARIANTS
from .state import DramahaState

MAX_TEXT = 1_000_000

_PLAYERS = [f"p{seat}" for seat in range(1, 10)]
_STRUCTURES: dict[str, Any] = {code: structure for structure, code in VARIANTS.items()}
_RULES = ("house_ranking", *games.RULE_VALUES, "raise_cap", "bomb_pot", "late_min_bet")
_RAKE = ("rake", "rake_cap")
_OUR_FIELDS = ("game", *_RULES, *_RAKE)
_KINDS: dict[type, str] = {
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: 'a table, such as { game = "2-7" }',
}
# PHH has none of these, and tomllib takes quadratic time and memory over one.
KEY = r"""'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+"|[\w-]++"""
_LONG_DOTTED_KEY = re.compile(rf"^[ \t\[]*+(?:(?:{KEY})[ \t]*+\.[ \t]*+){{20}}", re.M)
_NOT_IN_A_HISTORY = set(Automation) - {
    Automation.HOLE_DEALING,
    Automation.BOARD_DEALING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
}


def from_phh(
    text: str,
    *,
    ranking: Ranking | None = None,
    seed: int | None = None,
    automations: Iterable[Automation] = tuple(Automation),
) -> DramahaState:
    """Plays a hand history, as `to_phh` writes one, and checks it against the rules.

    A history may stop anywhere, and write `??` for a hole card that is not known. No card is ever
    made up, but a showdown is finished if the cards settle it. Fields that do not affect the play,
    such as `players`, are ignored. Unless `_dramaha` gives the rake, it is whatever the
    `finishing_stacks` of a finished hand fall short by.

    Args:
        text: One hand in PHH, of at most a million characters.
        ranking: The house ranking, if the history names one. The text holds only its name.
        seed: Shuffles the rest of the deck, for playing on.
        automations: What PokerKit does by itself once you play on, as in `create_state`.

    Returns:
        The state after the last action.

    Raises:
        DramahaError: The text is not a Dramaha history, an action breaks the rules, or the hand
            does not end with its `finishing_stacks`. The message names the field or the action.

    Example:
        >>> from dramaha_fast.pokerkit import create_state, from_phh, to_phh
        >>> state = create_state("sviten", [200, 200], seed=1)
        >>> from_phh(to_phh(state)).hole_cards == state.hole_cards
        True
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be the contents of a .phh file, as a str, not {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise DramahaError(f"a hand history has at most {MAX_TEXT:,} characters, not {len(text):,}")
    if not (fields := parse(text.removeprefix("\ufeff"))):
        raise DramahaError("the hand history is empty")
    check_ranking(ranking)
    return play_history(fields, ranking, seed, automations)


def check_ranking(ranking: object) -> None:
    if ranking is not None and not isinstance(ranking, Ranking):
        raise TypeError(f"ranking must be a Ranking, not {quoted(ranking)}")


def play_history(
    fields: dict[str, Any],
    ranking: Ranking | None,
    seed: int | None = None,
    automations: Iterable[Automation] = tuple(Automation),
) -> DramahaState:
    with blaming("the hand history"):
        state = _new_state(fields, ranking, seed)
        actions = _field(fields, "actions", list)
        state._told_rake = _shortfall(state, fields)
    _play(state, actions)
    with blaming("the hand history"):
        if "finishing_stacks" not in fields or not _ends_as_told(state, fields):
            _finish_showdown(state)
        _check_result(state, fields)
    state.automations, state._told_rake = tuple(automations), 0
    return state


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Here PokerKit's errors and wrong types are faults in the text too."""
    try:
        yield
    except (ValueError, TypeError) as error:
        kind = type(error) if isinstance(error, DramahaError) else DramahaError
        raise kind(f"{place}: {error}") from None


# The fields


def parse(text: str) -> dict[str, Any]:
    if _LONG_DOTTED_KEY.search(text):
        raise DramahaError("the hand history is nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise DramahaError("the hand history is nested too deeply") from None
    except ValueError as error:
        raise DramahaError(
            f"the hand history is not TOML, as PHH must be: {error!s:.200}"
        ) from None


def _field(fields: dict[str, Any], name: str, kind: type = object) -> Any:
    if name not in fields:
        raise DramahaError(f"the field {name} is missing")
    if not isinstance(fields[name], kind):
        raise DramahaError(f"{name} must be {_KINDS[kind]}, not {quoted(fields[name])}")
    return fields[name]


def _amounts(fields: dict[str, Any], name: str, seats: int | None = None) -> list[int]:
    amounts = _field(fields, name, list)
    if seats is not None and len(amounts) != seats:
        raise DramahaError(f"{name} must have one entry for each of {seats} seats")
    unknown = [math.inf] if name.endswith("stacks") else []
    least = -MAX_CHIPS if name == "blinds_or_straddles" else 0
    return [
        MAX_CHIPS if each in unknown else whole_chips(each, f"each of {name}", least)
        for each in amounts
    ]


def _new_state(fields: dict[str, Any], ranking: Ranking | None, seed: int | None) -> DramahaState:
    for name, value in fields.items():
        if isinstance(value, dict) and "variant" in value and not name.startswith("_"):
            raise DramahaError(
                f"there is a hand under the heading {quoted(name)}: give one hand without a "
                "heading, or give read_phh a file in which every hand has one"
            )
    variant = _field(fields, "variant", str)
    if variant not in _STRUCTURES:
        raise GameError(
            f"variant {quoted(variant)} is not Dramaha, which is FD (limit), PD (pot-limit) or "
            "ND (no-limit)"
        )
    # Finishing stacks tell the rake, so beside them a field of that name is only a note.
    misplaced = _RULES if "finishing_stacks" in fields else (*_RULES, *_RAKE)
    for name in fields:
        # PHH ignores the fields that it doesn't know, but these would have changed the play.
        if (rule := name.strip("_").lower().replace("-", "_")) in misplaced:
            raise GameError(f"{quoted(name)} belongs in _dramaha = {{ game = ..., {rule} = ... }}")
    if fields.get("bring_in"):
        raise GameError("Dramaha has no bring_in: give blinds_or_straddles")
    ours = _field(fields, "_dramaha", dict)
    for name in ours:
        if name not in _OUR_FIELDS:
            raise GameError(f"_dramaha has no {quoted(name)}: use {', '.join(_OUR_FIELDS)}")

    if variant == VARIANTS["limit"]:
        bets = _field(fields, "small_bet"), _field(fields, "big_bet")
    else:
        bets = _field(fields, "min_bet"), ours.get("late_min_bet", fields["min_bet"])
    stacks = _amounts(fields, "starting_stacks")
    blinds, posts = blinds_and_posts(_amounts(fields, "blinds_or_straddles", len(stacks)))
    antes = _amounts(fields, "antes", len(stacks))
    are_live = _field({"ante_trimming_status": False} | fields, "ante_trimming_status", bool)
    if are_live and len(set(antes)) > 1:
        raise GameError("ante_trimming_status must be false for unequal antes")
    return create_state(
        _game(ours, ranking),
        stacks,
        blinds,
        _STRUCTURES[variant],
        antes,
        seed,
        bets=[whole_chips(bet, "a bet") for bet in bets],
        raise_cap=ours.get("raise_cap"),
        bomb_pot=ours.get("bomb_pot", False),
        dead_antes=(not are_live and any(antes)) or None,
        posts=posts,
        rake=ours.get("rake", 0),
        rake_cap=ours.get("rake_cap"),
        automations=_NOT_IN_A_HISTORY,
    )


def _game(ours: dict[str, Any], ranking: Ranking | None) -> games.Game:
    house_rules = {rule: ours[rule] for rule in games.RULE_VALUES if rule in ours}
    if "house_ranking" not in ours:
        return games.game(_field(ours, "game", str), **house_rules)
    name = _field(ours, "house_ranking", str)
    if "game" in ours:
        raise GameError("_dramaha names both a game and a house_ranking")
    if ranking is None or ranking.name != name:
        raise GameError(f"it uses the house ranking {quoted(name)}: pass that as ranking=")
    return games.game(ranking, **house_rules)


def _shortfall(state: DramahaState, fields: dict[str, Any]) -> int:
    """The rake, if the hand is played to its end and nothing else tells it."""
    if "finishing_stacks" not in fields or "rake" in fields["_dramaha"]:
        return 0
    told = _amounts(fields, "finishing_stacks", state.player_count)
    is_known = MAX_CHIPS not in (*state.starting_stacks, *told)
    return sum(state.starting_stacks) - sum(told) if is_known else 0


def _ends_as_told(state: DramahaState, fields: dict[str, Any]) -> bool:
    """A stack that is unknown at either end may have come to anything."""
    told = _amounts(fields, "finishing_stacks", state.player_count)
    stacks = zip(state.starting_stacks, told, state.stacks, strict=True)
    return all(end == found or MAX_CHIPS in (start, end) for start, end, found in stacks)


def _check_result(state: DramahaState, fields: dict[str, Any]) -> None:
    if "finishing_stacks" in fields and not _ends_as_told(state, fields):
        stop = f", since its actions stop while {_due(state)}" if state.status else ""
        told = quoted(fields["finishing_stacks"])
        raise GameError(f"its finishing_stacks are {told}, but the rules give {state.stacks}{stop}")


# The actions


def _play(state: DramahaState, actions: list[Any]) -> None:
    for number, action in enumerate(actions, start=1):
        if not isinstance(action, str):
            raise DramahaError(f"action {number} must be text, not {quoted(action)}")
        move, has_commentary, commentary = action.partition("#")
        try:
            _perform(state, move.split(), commentary.strip() if has_commentary else None)
        except (ValueError, TypeError):
            with blaming(f"action {number}, {quoted(action)}"):
                raise


def _perform(state: DramahaState, words: list[str], commentary: str | None) -> None:
    match [word.lower() for word in words[:2]] + words[2:]:
        case []:
            if commentary is not None:
                state.no_operate(commentary=commentary)
        case ["d", "db", *cards] if cards:
            if state.showdown_indices and len(state.board_cards) < 5:
                state._skip_shows()  # a history may show all-in hands after the board
            _require(state, state.can_deal_board())
            state.deal_board(" ".join(cards), commentary=commentary)
        case ["d", "dh", player, *cards] if cards:
            _require(state, state.can_deal_hole())
            state.deal_hole(" ".join(cards), _seat(state, player), commentary=commentary)
        case [player, "f"]:
            _require(state, _seat(state, player) == state.actor_index)
            state.fold(commentary=commentary)
        case [player, "cc"]:
            _require(state, _seat(state, player) == state.actor_index)
            state.check_or_call(commentary=commentary)
        case [player, "cbr", total] if re.fullmatch(r"[0-9]{1,20}(\.[0-9]{0,20})?", total):
            _require(state, _seat(state, player) == state.actor_index)
            state.complete_bet_or_raise_to(
                whole_chips(Decimal(total), "a bet"), commentary=commentary
            )
        case [player, "sd", *cards]:
            _discard(state, _seat(state, player), " ".join(cards), commentary)
        case [player, "sm", *cards]:
            _show(state, _seat(state, player), " ".join(cards), commentary)
        case _:
            raise DramahaError(
                "an action is written as 'd dh p1 CARDS', 'd db CARDS', 'p1 f', 'p1 cc', "
                "'p1 cbr 20', 'p1 sd [CARDS]' or 'p1 sm [CARDS]'"
            )


def _discard(state: DramahaState, seat: int, cards: str, commentary: str | None) -> None:
    _require(state, seat in (state.open_card_index, state.stand_patter_or_discarder_index))
    if state.open_card is None:
        state.stand_pat_or_discard(cards, commentary=commentary)
    elif not cards:
        state.keep_open_card(commentary=commentary)
    elif to_pokerkit(cards) == (state.open_card,):
        state.refuse_open_card(commentary=commentary)
    else:
        raise CardError(_due(state))


def _show(state: DramahaState, seat: int, cards: str, commentary: str | None) -> None:
    """PHH lets a hand be shown in part, or all-in before the draw, and then again."""
    if not cards:
        if state.status:  # once it is over, a winner's muck changes nothing
            _require(state, seat in state.showdown_indices)
            state.show_or_muck_hole_cards(False, seat, commentary=commentary)
        return
    hole = state.hole_cards[seat]
    if cards == "-" and not all(hole):
        raise CardError(f"p{seat + 1} must show its cards by name, since they are not known")
    shown = tuple(hole) if cards == "-" else to_pokerkit(cards)
    is_due = seat in state.showdown_indices or (state.statuses[seat] and not state.status)
    if is_due and len(shown) == 5 and all(shown):
        state.show_or_muck_hole_cards(shown, seat, commentary=commentary)
    elif state.status or hole:  # a beaten hand is gone by the time that the pots are paid
        _require(state, state.actor_index is None and state.statuses[seat])
        state._expose(seat, shown, commentary)


def _finish_showdown(state: DramahaState) -> None:
    """Known hands are shown. One that its owner chose not to show gives way to any that is."""
    if len(state.board_cards) < 5:
        return
    for seat in sorted(state.showdown_indices, key=lambda seat: _has_declined(state, seat)):
        pots = [pot.player_indices for pot in state.pots if seat in pot.player_indices]
        shown = {s for s in state.player_indices if s not in state.showdown_indices}
        if _has_declined(state, seat) and all(map(shown.intersection, pots)):
            state.show_or_muck_hole_cards(False, seat)
        elif all(state.hole_cards[seat]):
            state.show_or_muck_hole_cards(True, seat)
        elif sum(state.statuses) == 1:
            state._skip_shows()
    if state.showdown_indices and all(_has_declined(state, s) for s in state.showdown_indices):
        raise CardError(f"no hand is shown for a pot of p{state.showdown_indices[0] + 1}'s")


def _has_declined(state: DramahaState, seat: int) -> bool:
    """To show, at the showdown. With unknown cards, at its last chance before that will do."""
    for operation in reversed(state.operations):
        if isinstance(operation, HoleCardsShowingOrMucking) and operation.player_index == seat:
            return sum(map(bool, operation.hole_cards)) < 5
        if isinstance(operation, BoardDealing) and all(state.hole_cards[seat]):
            break
    return False


def _seat(state: DramahaState, player: str) -> int:
    players = _PLAYERS[: state.player_count]
    if player.lower() not in players:
        raise DramahaError(f"the players are p1 to {players[-1]}, not {quoted(player)}")
    return players.index(player.lower())


def _require(state: DramahaState, in_turn: bool) -> None:
    if not in_turn:
        raise GameError(f"it is out of turn, since {_due(state)}")


def _due(state: DramahaState) -> str:
    """What must happen next, with the players numbered as in PHH."""
    if state.open_card_index is not None:
        player, card = f"p{state.open_card_index + 1}", repr(state.open_card)
        return (
            f"{player} must keep the open card, '{player} sd', or refuse it, '{player} sd {card}'"
        )
    for seat, task in (
        (state.actor_index, "fold, check, call, bet or raise"),
        (state.stand_patter_or_discarder_index, "stand pat or discard"),
        (state.hole_dealee_index, "be dealt cards"),
        (state.showdown_index, "show or muck"),
    ):
        if seat is not None:
            return f"p{seat + 1} must {task}"
    return "the board must be dealt" if state.status else "the hand is over"
