"""Range against range on the river. The method is in csrc/vectors/sweep.c."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import ArrayResult, Floats
from .._chunks import Progress, Runner
from .._native.sweeps import cap_halves, lift_busts, sort_by_rank, sort_listed_by_rank, sweep
from .._rows import dense_bytes
from ..cards import CardsLike, card_array, read_cards
from ..errors import CardError
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ..ranks import draw_rank, omaha_rank
from .hand_sets import sorted_hands
from .hands import hand_index, omaha_table
from .inputs import read_numbers

WORTH_A_THREAD = 50_000  # hands


@dataclass(frozen=True, eq=False)
class ShowdownValues(ArrayResult):
    """What `RangeShowdown.values` returns: float64 arrays with an entry for each hero hand.

    Attributes:
        faced: The villain's weight that shares no card with the hand.
        draw: Of that, the weight that it beats in the draw half, plus half of what it ties.
        omaha: The same for the Omaha half.
        won: The mean of those two, to be multiplied by the pot. None of the three is above `faced`.

    Example:
        >>> river = df.RangeShowdown("As Kd Qc Jh 9s", "2-7", "7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d")
        >>> values = river.values([2])
        >>> values, values.won
        (ShowdownValues(faced=array([2.]), draw=array([2.]), omaha=array([0.])), array([1.]))
    """

    faced: Floats
    draw: Floats
    omaha: Floats

    @property
    def won(self) -> Floats:
        """The mean of the two halves, to be multiplied by the pot."""
        return (self.draw + self.omaha) / 2


def heads_up_draw_ranks(
    hands: NDArray[np.uint8], game: Game, live: NDArray[Any], omaha: NDArray[np.uint16] | None
) -> NDArray[np.uint16]:
    """Ranks that order two hands in the draw half, with 0 for hands that are not live."""
    ranks: NDArray[np.uint16] = draw_rank(hands, game)
    if game.over_21 == "bust":
        lift_busts(game._busts_play_omaha, omaha, ranks)
    ranks *= live
    return ranks


class _Side:
    """One player's hands, sorted by rank for each half. `indexes` is None for a hand vector."""

    def __init__(self, hands: CardsLike | None, name: str, board: CardsLike, game: Game) -> None:
        self.indexes: NDArray[np.int32] | None = None
        if hands is None:
            cards, omaha = sorted_hands(), omaha_table(board)
        else:
            listed = card_array(hands, f"{name}'s hands")
            listed = np.atleast_2d(listed) if listed.size else np.empty((0, 5), np.uint8)
            if listed.ndim > 2:
                raise CardError(f"{name}'s hands must have shape (n, 5), not {listed.shape}")
            try:
                omaha = omaha_rank(listed, board)
            except CardError as error:
                raise CardError(f"{name}'s hands: {error}") from None
            cards = np.sort(dense_bytes(listed))
            self.indexes = hand_index(cards)
        self.count = len(cards)
        halves = heads_up_draw_ranks(cards, game, omaha > 0, omaha), omaha
        if self.indexes is None:
            self.halves = [sort_by_rank(cards, ranks) for ranks in halves]
        else:
            # The sweep shares work between neighbours that differ only in their lowest card, so
            # hands of equal rank go in index order, however they were listed.
            order = np.argsort(self.indexes, kind="stable")
            self.halves = [sort_listed_by_rank(cards, ranks, order) for ranks in halves]


class RangeShowdown:
    """A river prepared once, to be valued against new villain weights at each iteration.

    Card removal is exact, and a call takes time linear in the hands. One object may be used from
    many threads.

    Args:
        board: Five cards.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        hero: The final hands to value, with shape (n, 5). A hand may be listed twice. None stands
            for all 2,598,960 hands, and makes the results hand vectors.
        villain: The opponent's final hands, likewise. With None, weights are hand vectors.

    Attributes:
        board: The board, as `Cards`.
        game: The `Game`.

    Raises:
        CardError: The board or a hand is bad, or a listed hand holds a board card.
        GameError: The game is unknown.

    Example:
        >>> villain = ["Ah Th Ts Kh 8d", "8c 6d 4s 3h 2d", "7c 7d 7h 2s 2h"]
        >>> river = df.RangeShowdown("As Kd Qc Jh 9s", "2-7", ["7c 5d 4h 3s 2c"], villain)
        >>> river.values([1, 2, 4])
        ShowdownValues(faced=array([3.]), draw=array([3.]), omaha=array([0.]))
    """

    def __init__(
        self,
        board: CardsLike,
        game: GameLike,
        hero: CardsLike | None = None,
        villain: CardsLike | None = None,
    ) -> None:
        self.board, self.game = read_cards(board, "the board", (5,)), as_game(game)
        self._hero = _Side(hero, "the hero", self.board, self.game)
        self._villain = (
            self._hero if villain is hero else _Side(villain, "the villain", self.board, self.game)
        )
        # The sweep needs the villain's weight on each hero's own five cards. So each distinct hand
        # gets a slot, and these are the slots of the hero's hands and of the villain's. A slot is a
        # hand index unless both sides are lists. None means that hand i has slot i.
        self._slots: list[NDArray[Any] | None] = [self._hero.indexes, self._villain.indexes]
        self._slot_count = HANDS
        if self._hero.indexes is not None and self._villain.indexes is not None:
            both = np.concatenate([self._hero.indexes, self._villain.indexes])
            distinct, slots = np.unique(both, return_inverse=True)
            self._slots = [slots[: self._hero.count], slots[self._hero.count :]]
            self._slot_count = len(distinct)
            if self._villain is self._hero and len(distinct) == self._hero.count:
                self._slots = [None, None]

    def values(
        self, weights: ArrayLike, *, threads: int | None = None, progress: Progress | None = None
    ) -> ShowdownValues:
        """Values each hero hand against a weighted range of the villain's hands.

        Args:
            weights: One number from 0 up for each villain hand. They may all be 0.
            threads: How many threads to use, of the two that help. By default, one for each core.
            progress: A function of (done, total), called as each half finishes.

        Returns:
            A `ShowdownValues`. A result below 1e-11 of the total weight is given as 0.

        Raises:
            RangeError: A weight is negative or not finite, or there are too many or too few.

        Example:
            >>> hands = ["7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d"]
            >>> df.RangeShowdown("As Kd Qc Jh 9s", "2-7", hands, hands).values([1, 4]).won
            array([2. , 0.5])
        """
        villain = read_numbers(weights, "weights", self._villain.count)
        same_hand = self._weight_on_same_hand(villain)
        faced, *beaten = (np.zeros(self._hero.count) for _ in range(3))

        def value_half(half: int) -> None:
            sides = self._hero.halves[half], self._villain.halves[half]
            sweep(*sides, villain, same_hand, beaten[half], faced if half else None)

        small = self._hero.count + self._villain.count < WORTH_A_THREAD
        Runner(threads, progress).run(value_half, range(2), in_turn=small)
        cap_halves(faced, *beaten)
        return ShowdownValues(faced, *beaten)

    def faced(self, weights: ArrayLike) -> Floats:
        """Gives only the `faced` of `values`, at a third of the cost: all that a fold needs.

        Args:
            weights: One number from 0 up for each villain hand.

        Returns:
            For each hero hand, the villain's weight that shares no card with it.

        Raises:
            RangeError: A weight is negative or not finite, or there are too many or too few.

        Example:
            >>> hands = ["7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d"]
            >>> df.RangeShowdown("As Kd Qc Jh 9s", "2-7", hands, hands).faced([1, 4])
            array([4., 1.])
        """
        villain = read_numbers(weights, "weights", self._villain.count)
        faced, sides = np.zeros(self._hero.count), (self._hero.halves[1], self._villain.halves[1])
        sweep(*sides, villain, self._weight_on_same_hand(villain), None, faced)
        return faced

    def _weight_on_same_hand(self, weights: Floats) -> Floats:
        """For each hero hand, the villain's weight on the same five cards."""
        hero, villain = self._slots
        if villain is not None:
            weights = np.bincount(villain, weights, self._slot_count).astype(float, copy=False)
        return weights if hero is None else weights[hero]

    def __reduce__(self) -> tuple[Any, ...]:
        sides = (self._hero.indexes, self._villain.indexes)
        hands = (None if indexes is None else sorted_hands()[indexes] for indexes in sides)
        return RangeShowdown, (self.board, self.game, *hands)

    def __repr__(self) -> str:
        sizes = f"{self._hero.count:,} against {self._villain.count:,} hands"
        return f"<RangeShowdown of {sizes} on {self.board} in {self.game}>"
