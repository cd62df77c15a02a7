"""Actions in players' words, as they are typed."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from ..cards import Cards, cards_in_mask
from ..errors import DramahaError, quoted
from ..play import Action, Seen
from .choices import Choices, choices_at, is_drawing
from .reports import Report

_SPELLINGS = {
    "fold": "f|folds?",
    "check": "x|k|checks?",
    "call": "calls?|limps?",
    "check or call": "c",
    "raise": "[br]|bets?|(?:re-?)?raises?|opens?",
    "numbered bet": "[3-9]-?bets?",
    "pot": "pots?",
    "all-in": "all[ -]?in|shoves?|jams?",
    "draw": "d|draws?|discards?|takes?",
    "pat": "p|(?:stands?[ -])?pat|stands?",
    "keep": "keeps?",
    "refuse": "refuses?",
}
_NUMBER = r"[0-9]{1,18}(?![0-9]|-?bet)"
_PHRASES = {
    verb: re.compile(rf"(?:{spellings})(?![a-z])(?:(?: to)? ?({_NUMBER}))?", re.ASCII)
    for verb, spellings in _SPELLINGS.items()
}
_BETWEEN = re.compile(r"(?:[ ,;/|>-]|\.(?![0-9])|then\b)*")


class Phrase(NamedTuple):
    """One action as it was typed, before it is known to be legal."""

    verb: str
    number: int | None
    text: str


class Move(NamedTuple):
    """The arguments of `Tables.step`."""

    action: int
    amount: int | None = None


def split_phrases(text: str) -> list[Phrase]:
    """Reads text such as "raise call, x b c, draw 2 pat"."""
    rest, phrases = " ".join(text.lower().split()), []
    while rest := _BETWEEN.sub("", rest, count=1):
        for verb, pattern in _PHRASES.items():
            if found := pattern.match(rest):
                phrases.append(Phrase(verb, int(found[1]) if found[1] else None, found[0]))
                rest = rest[found.end() :]
                break
        else:
            raise DramahaError(
                f"cannot read {quoted(rest)}: actions are fold, check, call, bet, raise, "
                "raise to 12, pot, all-in, draw 2, pat, keep and refuse"
            )
    return phrases


def read_move(phrase: Phrase, choices: Choices) -> Move:
    """A raise has an amount only if it is none of the table's own sizes."""
    verb, number = phrase.verb, phrase.number
    if verb == "numbered bet" and int(phrase.text[0]) == len(choices.bets) + 1:
        return read_move(phrase._replace(verb="raise"), choices)
    if verb in ("raise", "pot", "all-in") and choices.totals:
        return _read_raise(phrase, choices)
    calls = "call" if choices.to_call else "check"
    if verb == "draw" and number is not None and number <= 5:
        action = 2**number - 1
    elif verb in ("call", "check or call") and number and number == choices.to_call:
        action = Action.CALL
    elif number is not None:
        action = None
    elif verb in (calls, "check or call"):
        action = Action.CALL
    else:
        simple = {"fold": Action.FOLD, "pat": 0, "keep": Action.KEEP, "refuse": Action.REFUSE}
        action = simple.get(verb)
    if action is None or action not in choices.actions:
        raise DramahaError(f"{quoted(phrase.text)} is not possible: {_listed(choices)}")
    return Move(int(action))


def _read_raise(phrase: Phrase, choices: Choices) -> Move:
    (least, most), betting = choices.raise_range, choices.betting
    sizes = {total: action for action, total in reversed(choices.totals.items())}
    price = max(choices.bets, default=0)
    # Without an amount, "raise" is the only size, not counting no-limit's all-in.
    plain = [total for total, action in sizes.items() if action - Action.RAISE < len(betting.sizes)]
    if phrase.number is not None:
        total = phrase.number
    elif phrase.verb == "all-in":
        total = price - choices.to_call + choices.behind
    elif phrase.verb == "pot" and betting.structure != "limit":
        total = min(max(price + choices.pot + choices.to_call, least), most)
    elif phrase.verb == "raise" and len(plain or sizes) == 1:
        (total,) = plain or sizes
    else:
        raise DramahaError(f"{quoted(phrase.text)} needs a size: {_listed(choices)}")
    if not least <= total <= most:
        span = f"{least}" if least == most else f"between {least} and {most}"
        raise DramahaError(f"the total for this round must be {span}, not {total}")
    return Move(sizes[total]) if total in sizes else Move(Action.RAISE, total)


def _listed(choices: Choices) -> str:
    return f"the choices are {', '.join(choices.names)}"


def read_action(phrase: Phrase, choices: Choices) -> int:
    """In a tree, which has only its own sizes."""
    action, amount = read_move(phrase, choices)
    if amount is not None:
        sizes = ", ".join(map(str, choices.totals.values()))
        raise DramahaError(f"the sizes are {sizes}, not {amount}")
    return action


def follow(
    text: str, choices_after: Callable[[list[int]], Choices | None]
) -> tuple[list[Report], Choices]:
    """Each of the actions that were typed, and the decision that they lead to."""
    history: list[Report] = []
    phrases = iter(split_phrases(text))
    while choices := choices_after([each["action"] for each in history]):
        if (phrase := next(phrases, None)) is None:
            return history, choices
        try:
            action = read_action(phrase, choices)
        except DramahaError as error:
            raise DramahaError(f"{after(history)}, {error}") from None
        history.append(choices.turn | {"action": action, "name": choices.name(action)})
    raise DramahaError(f"the hand is over {after(history)}")


def after(history: Sequence[Report]) -> str:
    names = ", ".join(each["name"] for each in history)
    return f"after {names}" if history else "at the start"


def name_for_hand(action: int, seen: Seen) -> str:
    if action < Action.KEEP:
        return name_discard(action, seen.hand[0].tolist())
    return choices_at(seen).name(action)


def name_discard(mask: int, hand: Sequence[int]) -> str:
    return f"throw {thrown_by(mask, hand)}" if mask else "stand pat"


def thrown_by(mask: int, hand: Sequence[int]) -> Cards:
    """Highest first, as hands are shown."""
    return highest_first(cards_in_mask(sorted(hand), mask))


def highest_first(cards: Sequence[int]) -> Cards:
    return Cards(sorted(map(int, cards), reverse=True))


def mask_for(cards: Cards, seen: Seen) -> int:
    """The discard that throws these cards."""
    hand = seen.hand[0].tolist()
    if missing := [card for card in cards if card not in hand]:
        raise DramahaError(f"you don't hold {Cards(missing)}")
    if len(cards) > seen.game.max_draw:
        raise DramahaError(f"this game's largest draw is {seen.game.max_draw}")
    return sum(1 << hand.index(card) for card in cards)


def list_options(seen: Seen, chances: Floats, values: Floats, *also: int) -> Report:
    """A hand's actions with their chances and values. Of its discards, it has those that are
    played, the best of each number of cards, and `also`."""
    actions = list(choices_at(seen).actions)
    if is_drawing(seen):
        valued = np.flatnonzero(~np.isnan(values)).tolist()
        best = {mask.bit_count(): mask for mask in sorted(valued, key=lambda mask: values[mask])}
        masks = {*np.flatnonzero(chances).tolist(), *best.values(), *also}
        actions = sorted(masks, key=lambda mask: (mask.bit_count(), mask))
    return {
        "actions": actions,
        "names": [name_for_hand(action, seen) for action in actions],
        "probabilities": chances[actions].tolist(),
        "values": values[actions].tolist(),
    }
