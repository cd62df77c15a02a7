"""Reads one seat of `equity`, `--against` or `spot`."""

import os
import re

from ..cards import Cards, read_cards
from ..errors import CardError, DramahaError, RangeError, quoted
from ..games import Game
from ..odds import Seat
from ..ranges import Range

SEAT_HELP = """\
a seat is one of:
  AsAhKsQh7c        stands pat
  AsAh or AsAhxxx   keeps these cards, and draws the rest
  AsAhKsQh7c/Qh7c   throws these cards
  AsAhKsQh7c/best   draws as an unknown hand would
  random            any hand
  range:TEXT        a range, such as range:AA or range:15%
  file:PATH         a file with one hand a line, and optional weights
After the last three, /pat or /2 says how many cards the seat drew."""

_COUNTS = r"\s*(?:pat|[0-9])(?:\s*[/,]\s*(?:pat|[0-9]))*\s*"


def read_seat(text: str, game: Game) -> Seat:
    kind, colon, rest = text.strip().partition(":")
    if colon and kind.lower() == "file":
        path, draw = _split_path(os.path.expanduser(rest))
        return _unknown_hand(_read_file(path), draw)
    hand, slash, after = (part.strip() for part in text.partition("/"))
    draw = after.lower() if slash else None
    if hand.lower().startswith("range:"):
        return _unknown_hand(Range(hand.partition(":")[2], game), draw)
    if hand.lower() in ("random", "xxxxx"):
        return _unknown_hand(Range("*"), draw)
    cards = _known_cards(hand, game)
    if draw is not None and re.fullmatch("[1-9]", draw):
        raise DramahaError(f"after cards, / takes the cards to throw, pat or best, not {draw}")
    return Seat(cards, discard="" if draw == "pat" else draw)


def _known_cards(text: str, game: Game) -> Cards:
    """Each x at the end stands for a card to come."""
    known = text.rstrip("xX ")
    try:
        cards = read_cards(known, "a seat", range(6))
    except CardError:
        if _is_range(text, game) and not re.fullmatch(r"(?i)(\w[cdhs])*", known):
            advice = quoted(f"range:{text}")
            raise CardError(f"{quoted(text)} is not cards. For a range, write {advice}") from None
        raise
    unknown = text[len(known) :].lower().count("x")
    if unknown and len(cards) + unknown != 5:
        advice = quoted(known + "x" * (5 - len(cards)))
        raise CardError(f"{quoted(text)} is not five cards: each x is one card, as in {advice}")
    if not cards:
        raise CardError("a seat is empty. For any hand, write random")
    return cards


def _is_range(text: str, game: Game) -> bool:
    try:
        Range(text, game)
    except RangeError:
        return False
    return True


def _unknown_hand(hands: Range, draw: str | None) -> Seat:
    if draw is None or draw == "best":
        return Seat(hands)
    if not re.fullmatch(_COUNTS, draw):
        raise DramahaError(f"after a range, / takes pat or a number of cards, not {quoted(draw)}")
    return Seat(hands, drew=[int(count) for count in re.split("[/,]", draw.replace("pat", "0"))])


def _split_path(text: str) -> tuple[str, str | None]:
    """A path, and the draws after it. If `ranges/2` is a file then `ranges` is not, so the disk
    settles which one was meant."""
    path = text
    while os.path.isdir(path) or not os.path.exists(path):
        shorter, _, last = path.rpartition("/")
        if not shorter or os.path.isdir(shorter) or not re.fullmatch(f"(?i){_COUNTS}|best", last):
            break
        path = shorter
    return path, text[len(path) + 1 :].lower() or None


def _read_file(path: str) -> Range:
    try:
        return Range.read(path)
    except OSError as error:
        raise DramahaError(f"cannot read {quoted(path)}: {error.strerror}") from None


def as_range(hand: Cards | Range) -> Range:
    """Some cards stand for every hand that has them."""
    return hand if isinstance(hand, Range) else Range(str(hand).replace(" ", ""))
