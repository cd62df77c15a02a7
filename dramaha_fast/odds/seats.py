"""What is known of one player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..cards import NAMES, Cards, CardsLike, read_cards
from ..errors import GameError, whole_number
from ..solver.policies import Policy
from .ranges import Range


@dataclass(frozen=True, init=False, repr=False)
class OpenCard:
    """In `drew`, a draw of one card that was dealt face up. `kept` is None until it is decided."""

    card: int
    kept: bool | None

    def __init__(self, card: CardsLike | int, kept: bool | None = True) -> None:
        if kept not in (True, False, None):
            raise TypeError("kept must be True, False or None")
        object.__setattr__(self, "card", read_cards(card, "an open card", (1,))[0])
        object.__setattr__(self, "kept", kept)

    def __repr__(self) -> str:
        return f"OpenCard({NAMES[self.card]!r}, kept={self.kept})"


Drawn: TypeAlias = int | OpenCard


@dataclass(frozen=True, init=False)
class Seat:
    """A hand or a range, with how it draws.

    `discard` is the cards to throw, "" to stand pat, or a policy. `drew` says that the seat was
    dealt this hand or range and takes or took so many cards under its policy. With three draws it
    lists a count for each, from the first.
    """

    hand: Cards | Range
    discard: Cards | Policy | None
    drew: tuple[Drawn, ...] | None

    def __init__(
        self,
        hand: CardsLike | Range,
        discard: CardsLike | Policy | None = None,
        drew: Drawn | Sequence[Drawn] | None = None,
    ) -> None:
        if not isinstance(hand, Range):
            cards = read_cards(hand, "a seat", range(6))
            # A result's empty Cards, such as `keep`, are a hand that has thrown all five.
            hand = cards if cards or type(hand) is Cards else Range("*")
        if discard is not None and not isinstance(discard, Policy):
            discard = read_cards(discard, "a discard", range(6))
        if drew is not None:
            listed: Any = drew if np.iterable(drew) else (drew,)
            drew = tuple(
                count
                if isinstance(count, OpenCard)
                else whole_number(count, "drew", 0, 5, GameError)
                for count in listed
            )
        for name, value in (("hand", hand), ("discard", discard), ("drew", drew)):
            object.__setattr__(self, name, value)


SeatLike: TypeAlias = CardsLike | Range | Seat
