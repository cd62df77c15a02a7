"""Ranges: a weight for each hand that a player might hold."""

import numbers
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._arrays import Floats
from ..cards import CardsLike, read_cards
from ..errors import RangeError, quoted
from ..games import GameLike, as_game
from ..vectors.hands import hand_index
from ..vectors.inputs import read_numbers
from ._hand_files import read_hands, write_hands
from ._listed_hands import is_hand_vector, listed_hands
from ._percentages import best_hands
from .hand_lists import HandList, difference, every_hand, intersection, union


class Range:
    """A weighted set of hands, from text, a list of hands or a hand vector.

    Text is in the style of ProPokerTools, and cards that a pattern doesn't name are free:

        AA  As  ss  *        at least two aces; that card; at least two spades; any hand
        AxKx  RROO           w x y z are different suits, and R O N P different ranks
        [A-J]  [A,K,5]  $W   one card from a set
        TT+  9876-  [JT-87]  the whole pattern slides
        {$W$W$W}             cards of different ranks
        $ds  $ss  $np        double-suited; single-suited; no pair
        15%  10%-30%         the best hands of the game
        :  !  ,  ( )  @0.5   and; except; or; grouping; a weight for one comma branch

    Ranges combine with `|` (the larger weight), `&` (the smaller) and `-` (removal). `len` is the
    number of hands with any weight, and `hand in some_range` says whether it is one of them.

    Args:
        hands: Range text, a list of hands as `from_hands` takes it, a weight for each of the
            2,598,960 hands in the order of `all_hands()`, or another range.
        game: The game whose best hands a percentage means. Nothing else needs it.

    Attributes:
        weights: The hand vector, as a new array.

    Raises:
        RangeError: If the text can't be read, has two likely meanings (as `AKs` has) or has a
            percentage and no game, or if a weight is negative or not finite.
        CardError: If a listed hand is not five different cards.
        GameError: If the game is unknown.

    Example:
        >>> len(df.Range("AA")), len(df.Range("AA!AAA@0.5"))
        (108336, 103776)
        >>> "As Ah 7d 4c 2c" in df.Range("AA")
        True
    """

    _hands: HandList
    # What repr shows: the text, and the game if the text has a percentage.
    _text: str | None = None
    _game_text: str | None = None

    def __init__(
        self,
        hands: "str | ArrayLike | Iterable[CardsLike] | Range | HandList",
        game: GameLike | None = None,
    ) -> None:
        game = None if game is None else as_game(game)
        if isinstance(hands, Range):
            self._hands, self._text, self._game_text = hands._hands, hands._text, hands._game_text
        elif isinstance(hands, HandList):
            self._hands = hands
        elif not isinstance(hands, str):
            given: Any = hands
            if is_hand_vector(given):
                self._hands = HandList.from_vector(read_numbers(given, "weights"))
            else:
                self._hands = listed_hands(given, None)
        elif hands == "*":
            self._hands, self._text = every_hand(), hands
        else:
            from ._text import parse_range  # lark is slow to import

            self._hands, self._text = parse_range(hands, game), hands
            if game is not None and "%" in hands:
                self._game_text = repr(game)

    @classmethod
    def from_hands(cls, hands: Iterable[Any], weights: ArrayLike | None = None) -> "Range":
        """The range of exactly these hands. A hand that is listed twice counts once.

        Args:
            hands: Whole hands as text or as card numbers, an array of shape (..., 5), or a dict
                from hands to their weights.
            weights: A weight for each hand, or one for all. The default is 1.

        Returns:
            The range, without the hands whose weight is 0.

        Raises:
            CardError: If a hand is not five different cards.
            RangeError: If the weights don't match the hands, one is negative or not finite, or a
                hand is listed with two different weights.
            TypeError: If a set of hands, which has no order, comes with weights.

        Example:
            >>> df.Range.from_hands(["As Ah Kd Qc 2s", "7s 5h 4d 3c 2c"], [1, 0.25])
            <Range of 2 hands>
        """
        return cls(listed_hands(hands, weights))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Range":
        """Reads a saved list of whole hands, each with an optional weight.

        Hands stand one to a line, or with commas between them, and may be quoted, bracketed or
        hyphenated. A weight follows a comma, semicolon, tab, space, colon or @, and is 1 if it is
        missing. Comments after #, blank lines and leading titles are skipped. Under a header that
        names "hand" and "weight", other columns are skipped too.

        Args:
            path: A text file in UTF-8, with at most 10 million hands or lines.

        Returns:
            The range, without the hands whose weight is 0.

        Raises:
            RangeError: If the file lists no hands or is too long, or if a line can't be read or
                has two likely meanings. The message gives the line's number.
            OSError: If the file can't be opened.

        Example:
            >>> import pathlib, tempfile
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     path = pathlib.Path(folder, "opens.csv")
            ...     _ = path.write_text("Hand;Weight\\nAs Ah Kd Qc 2s;0,25\\n")
            ...     df.Range.read(path) == df.Range("AsAhKdQc2s@0.25")
            True
        """
        return cls(read_hands(os.fspath(path)))

    def write(self, path: str | os.PathLike[str]) -> None:
        """Saves the range so that `read` gives it back exactly.

        Each line is a hand and its weight, as in `AsAhKdQc2s,0.25`. If all weights are 1, they are
        left out. A write that fails leaves any old file as it was.

        Args:
            path: The file to make or replace.

        Raises:
            OSError: If the file can't be written.

        Example:
            >>> import pathlib, tempfile
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     path = pathlib.Path(folder, "quads.csv")
            ...     df.Range("AAAA@0.5").write(path)
            ...     path.read_text().splitlines()[0]
            'AsAhAdAc2c,0.5'
        """
        write_hands(self._hands, path)

    @classmethod
    def top(cls, fraction: float, game: GameLike) -> "Range":
        """The best starting hands of a game: `top(0.15, game)` is `Range("15%", game)`.

        Hands are ordered by preflop equity against a random hand, when both make their draw without
        seeing the board. The first call for a game takes a few seconds.

        Args:
            fraction: The share of all hands, from 0 to 1.
            game: A game's name, a `Game` or a `Ranking`.

        Returns:
            The fewest whole suit classes that hold at least `fraction` of all hands.

        Raises:
            RangeError: If the fraction is not from 0 to 1.
            GameError: If the game is unknown.

        Example:
            >>> "7s 5h 4s 3h 2c" in df.Range.top(0.15, "2-7")
            True
        """
        if isinstance(fraction, bool) or not isinstance(fraction, numbers.Real):
            raise TypeError(f"fraction must be a number, not {quoted(fraction)}")
        if not 0 <= fraction <= 1:
            raise RangeError(f"fraction must be from 0 to 1, such as 0.15 for 15%, not {fraction}")
        return cls(best_hands(as_game(game), 0, fraction))

    @property
    def weights(self) -> Floats:
        """The hand vector, as a new array."""
        return self._hands.vector()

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
        if isinstance(other, Range) and self._hands is other._hands:
            return True
        return (
            isinstance(other, Range)
            and np.array_equal(self._hands.indexes, other._hands.indexes)
            and np.array_equal(self._hands.weights, other._hands.weights)
        )

    def __hash__(self) -> int:
        return hash((len(self), self._hands.indexes[:64].tobytes()))

    def __getstate__(self) -> dict[str, Any]:
        return {"packed": self._hands.packed(), "_text": self._text, "_game_text": self._game_text}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        if "packed" in stored:
            self._hands = HandList.unpacked(*vars(self).pop("packed"))

    def __repr__(self) -> str:
        if self._text is None:
            return f"<Range of {len(self):,} hands>"
        game = f", {self._game_text}" if self._game_text else ""
        return f"Range({quoted(self._text)}{game})"


def stored_range(indexes: NDArray[Any], weights: Floats) -> Range:
    """As 0.2.0 pickled one."""
    return Range(HandList.unpacked(indexes, weights))
