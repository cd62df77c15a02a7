"""What is known of one player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from ..cards import NAMES, Cards, CardsLike, card_array, read_cards, refuse_bare_number
from ..errors import CardError, GameError, check_ordered, quoted, whole_number
from ..ranges.ranges import Range
from ..vectors import Policy


@dataclass(frozen=True, init=False, repr=False)
class OpenCard:
    """A draw of one card that was dealt face up, to stand in place of a count in a seat's `drew`.

    Keeping or refusing it is evidence about the four cards that it joined.

    Args:
        card: The card that everyone saw.
        kept: True if the player kept it, False if they refused it, and None until they decide.

    Raises:
        CardError: `card` is not one card.

    Example:
        >>> df.Seat("", drew=df.OpenCard("Ah", kept=False)).drew
        (OpenCard('Ah', kept=False),)
    """

    card: int
    kept: bool | None

    def __init__(self, card: CardsLike | int, kept: bool | None = True) -> None:
        if kept not in (True, False, None):
            raise TypeError("kept must be True, False or None")
        object.__setattr__(self, "card", read_cards(card, "an open card", (1,))[0])
        object.__setattr__(self, "kept", None if kept is None else bool(kept))

    def __repr__(self) -> str:
        return f"OpenCard({NAMES[self.card]!r}, kept={self.kept})"


Drawn: TypeAlias = int | OpenCard


@dataclass(frozen=True, init=False)
class Seat:
    """A hand or a range, with how it draws: one player in `equity` or `discard_options`.

    Args:
        hand: Up to five cards, "" for a random hand, or a `Range`. Text is always cards.
        discard: The cards to throw, "" to stand pat, a `Policy` to follow, or "best" to draw as an
            unknown hand would. By default, cards are all kept and any that are missing are drawn,
            while a range draws as an unknown hand.
        drew: Says that `hand` is what the seat was dealt, and that it was seen to take this many
            cards. An `OpenCard` stands for a count of one. With three draws, list one for each
            draw from the first.

    Raises:
        CardError: The cards are unreadable, repeated or more than five.
        GameError: A count is not from 0 to 5.

    Example:
        >>> df.Seat("As Ah Ks Qh 7c", discard="7c").discard
        Cards('7c')
        >>> df.Seat(df.Range("AA"), drew=3).drew
        (3,)
    """

    hand: Cards | Range
    discard: Cards | Policy | Literal["best"] | None
    drew: tuple[Drawn, ...] | None

    def __init__(
        self,
        hand: CardsLike | Range,
        discard: CardsLike | Policy | None = None,
        drew: Drawn | Sequence[Drawn] | None = None,
    ) -> None:
        object.__setattr__(self, "hand", _read_hand(hand))
        object.__setattr__(self, "discard", _read_discard(discard))
        object.__setattr__(self, "drew", None if drew is None else _read_drew(drew))


SeatLike: TypeAlias = CardsLike | Range | Seat


def _read_hand(hand: CardsLike | Range) -> Cards | Range:
    if isinstance(hand, Range):
        return hand
    try:
        cards = read_cards(hand, "a seat", range(6))
    except CardError as error:
        if isinstance(hand, str) and not _is_card_text(hand):
            raise CardError(
                f'{error}. Text is always cards: a random hand is "", and a range is '
                f"Range({quoted(hand)})"
            ) from None
        raise
    # A result's empty Cards, such as `keep`, are a hand that has thrown all five.
    return cards if cards or type(hand) is Cards else Range("*")


def _is_card_text(text: str) -> bool:
    try:
        card_array(text, "a seat")
    except CardError:
        return False
    return True


def _read_discard(discard: CardsLike | Policy | None) -> Cards | Policy | str | None:
    if discard is None or isinstance(discard, Policy):
        return discard
    if isinstance(discard, str) and discard.strip().lower() == "best":
        return "best"
    refuse_bare_number(discard)
    return read_cards(discard, "a discard", range(6))


def _read_drew(drew: Any) -> tuple[Drawn, ...]:
    check_ordered(drew, "drew")
    return tuple(
        count if isinstance(count, OpenCard) else whole_number(count, "drew", 0, 5, GameError)
        for count in (drew if np.iterable(drew) else (drew,))
    )
