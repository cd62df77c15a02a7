"""Actions in players' words, at one table: reading them, and naming them."""

import re
from typing import NamedTuple

import numpy as np

from ..cards import Cards, cards_in_mask
from ..errors import DramahaError, quoted
from ..play import Action, Seen
from ..solver.reports import name_action

STREET_NAMES = ("preflop", "flop", "turn", "river")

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


def is_drawing(seen: Seen) -> bool:
    return bool(seen.legal[0, 0])


def legal_moves(seen: Seen) -> list[int]:
    """With one mask for each number of cards to draw."""
    if is_drawing(seen):
        return [2**count - 1 for count in range(seen.game.max_draw + 1)]
    return [int(action) for action in np.flatnonzero(seen.legal[0])]


def read_move(phrase: Phrase, seen: Seen) -> Move:
    """A raise has an amount only if it is none of the table's own sizes."""
    verb, number, legal = phrase.verb, phrase.number, legal_moves(seen)
    if verb == "numbered bet" and int(phrase.text[0]) == len(_bets_made(seen)) + 1:
        return read_move(phrase._replace(verb="raise"), seen)
    if verb in ("raise", "pot", "all-in") and Action.RAISE in legal:
        return _read_raise(phrase, seen)
    calls = "call" if seen.to_call[0] else "check"
    if verb == "draw" and number is not None and number <= 5:
        action = 2**number - 1
    elif verb in ("call", "check or call") and number and number == seen.to_call[0]:
        action = Action.CALL
    elif number is not None:
        action = None
    elif verb in (calls, "check or call"):
        action = Action.CALL
    else:
        simple = {"fold": Action.FOLD, "pat": 0, "keep": Action.KEEP, "refuse": Action.REFUSE}
        action = simple.get(verb)
    if action is None or action not in legal:
        raise DramahaError(f"{quoted(phrase.text)} is not possible: {_choices(seen)}")
    return Move(int(action))


def _read_raise(phrase: Phrase, seen: Seen) -> Move:
    least, most = int(seen.least_raise_to[0]), int(seen.most_raise_to[0])
    sizes = {int(total): Action.RAISE + i for i, total in enumerate(seen.raise_to[0]) if total}
    behind, price = int(seen.stacks[0, seen.seat[0]]), max(_bets_made(seen), default=0)
    if phrase.number is not None:
        total = phrase.number
    elif phrase.verb == "all-in":
        total = price - int(seen.to_call[0]) + behind
    elif phrase.verb == "pot" and seen.betting.structure != "limit":
        total = min(max(price + int(seen.pot[0] + seen.to_call[0]), least), most)
    elif phrase.verb == "raise" and (own := _plain_raise(seen, list(sizes))):
        total = own
    else:
        raise DramahaError(f"{quoted(phrase.text)} needs a size: {_choices(seen)}")
    if not least <= total <= most:
        span = f"{least}" if least == most else f"between {least} and {most}"
        raise DramahaError(f"the total for this round must be {span}, not {total}")
    return Move(sizes[total]) if total in sizes else Move(Action.RAISE, total)


def _plain_raise(seen: Seen, totals: list[int]) -> int | None:
    """What "raise" means without an amount: the only size, not counting no-limit's all-in."""
    if len(totals) == 1 or (seen.betting.structure == "no-limit" and len(seen.betting.sizes) == 1):
        return totals[0]
    return None


def _bets_made(seen: Seen) -> list[int]:
    """The totals that this round's bets and raises went to. The big blind counts as one."""
    is_bet = (seen.history_streets[0] == seen.street[0]) & (seen.history[0] >= Action.RAISE)
    blind = seen.betting.big_blind if seen.street[0] == 0 else 0
    return [total for total in (blind, *seen.history_amounts[0][is_bet].tolist()) if total]


def _choices(seen: Seen) -> str:
    names = [name_move(Move(action), seen) for action in legal_moves(seen)]
    return f"the choices are {', '.join(names)}"


def name_move(move: Move, seen: Seen) -> str:
    """In words that `split_phrases` reads back."""
    total = move.amount or seen.raise_to[0, max(move.action - Action.RAISE, 0)]
    return name_action(move.action, seen.to_call[0], total, bool(_bets_made(seen)))


def thrown_by(mask: int, seen: Seen) -> Cards:
    """Highest first, as hands are shown."""
    return highest_first(cards_in_mask(seen.hand[0].tolist(), mask))


def highest_first(cards: "list[int] | Cards") -> Cards:
    return Cards(sorted(map(int, cards), reverse=True))


def mask_for(cards: Cards, seen: Seen) -> int:
    """The discard that throws these cards."""
    hand = seen.hand[0].tolist()
    if missing := [card for card in cards if card not in hand]:
        raise DramahaError(f"you don't hold {Cards(missing)}")
    if len(cards) > seen.game.max_draw:
        raise DramahaError(f"this game's largest draw is {seen.game.max_draw}")
    return sum(1 << hand.index(card) for card in cards)


def seat_name(seat: int, seen: Seen) -> str:
    if seat == 1:
        return "button"
    return "big blind" if seen.betting.big_blind else "first seat"
