"""Ranges: a weight for each hand that a player might hold."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .._caching import cached
from ..cards import CardsLike, read_cards
from ..errors import RangeError, quoted
from ..games import GameLike, as_game
from ..rankings import HANDS
from ..solver._vectors import Floats, frozen, read_numbers
from ..solver.hands import hand_index
from ._hand_lists import HandList, difference, every_hand, intersection, union
from ._preflop import best_first


class Range:
    """A weighted set of hands, from text such as "AA!AAA, KK$ds@0.5" or from a hand vector.

    Ranges combine with `|` (the larger weight), `&` (the smaller) and `-` (removal). `len` is the
    number of hands with any weight.
    """

    def __init__(self, hands: "str | ArrayLike | Range") -> None:
        self._text: str | None = None
        self._hands: HandList
        if isinstance(hands, Range):
            self._text, self._hands = hands._text, hands._hands
        elif isinstance(hands, HandList):
            self._hands = hands
        elif not isinstance(hands, str):
            self._hands = HandList.from_vector(read_numbers(hands, "weights"))
        elif hands == "*":
            self._text, self._hands = hands, every_hand()
        else:
            from ._range_text import parse_range  # lark is slow to import

            self._text, self._hands = hands, parse_range(hands)

    @classmethod
    def top(cls, fraction: float, game: GameLike) -> "Range":
        """The best hands by preflop equity in this game, in whole suit classes.

        It is the fewest classes that hold at least `fraction` of all hands.
        """
        if isinstance(fraction, bool) or not isinstance(fraction, numbers.Real):
            raise TypeError(f"fraction must be a number, not {quoted(fraction)}")
        if not 0 <= fraction <= 1:
            raise RangeError(f"fraction must be from 0 to 1, such as 0.15 for 15%, not {fraction}")
        better = best_first(as_game(game))
        return cls(HandList.of(np.flatnonzero(better < fraction * HANDS).astype(np.int32)))

    @property
    def weights(self) -> Floats:
        """The hand vector, as a new array."""
        return self._hands.vector()

    @cached
    def _chances(self) -> Floats:
        """The hand vector, scaled so that the largest weight is 1."""
        chances = self.weights
        chances /= chances.max()
        return frozen(chances)

    @cached
    def _is_any_hand(self) -> bool:
        weights = self._hands.weights
        return self._text == "*" or (len(self) == HANDS and weights.min() == weights.max())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Floats:
        return np.asarray(self.weights, dtype)

    def __len__(self) -> int:
        return len(self._hands.indexes)

    def __contains__(self, hand: CardsLike) -> bool:
        index = hand_index(read_cards(hand, "the hand", (5,)))
        return bool(self._hands.weights_of(np.array([index], np.int32))[0])

    def __or__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(union((self._hands, other._hands)))

    def __and__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(intersection(self._hands, other._hands))

    def __sub__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(difference(self._hands, other._hands))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Range)
            and np.array_equal(self._hands.indexes, other._hands.indexes)
            and np.array_equal(self._hands.weights, other._hands.weights)
        )

    def __hash__(self) -> int:
        return hash((len(self), self._hands.indexes[:64].tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._text == "*":
            return Range, ("*",)
        return Range, (self._hands,), {"_text": self._text}

    def __repr__(self) -> str:
        if self._text is None:
            return f"<Range of {len(self):,} hands>"
        return f"Range({quoted(self._text)})"
