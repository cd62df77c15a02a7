"""Range against range on the river. The method is in csrc/vectors/sweep.c."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import ArrayResult, Floats
from .._chunks import Progress, Runner
from .._native.sweeps import sort_by_rank, sweep
from .._rows import dense_bytes
from ..cards import CardsLike, card_array, read_cards
from ..errors import CardError
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ..ranks import draw_rank, omaha_rank
from .hand_sets import sorted_hands
from .hands import hand_index, omaha_table
from .inputs import read_numbers

HIGH_RANKS = 7462
WORTH_A_THREAD = 50_000  # hands


@dataclass(frozen=True, eq=False)
class ShowdownValues(ArrayResult):
    """For each hero hand: the villain weight that it does not block, and of that, in each half,
    the weight that it beats plus half of what it ties."""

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
    if game.all_bust == "omaha" and omaha is not None:
        # Heads-up, that rule just orders the busts by their Omaha hands, below all the rest.
        ranks = np.where(ranks == 0, omaha, ranks + HIGH_RANKS)
    elif game.over_21 == "bust":
        ranks += 1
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
        self.halves = (
            sort_by_rank(cards, heads_up_draw_ranks(cards, game, omaha > 0, omaha)),
            sort_by_rank(cards, omaha),
        )


class RangeShowdown:
    """A river prepared once, to be valued against new villain weights at each iteration.

    `hero` and `villain` are hands of shape (n, 5), or None for hand vectors.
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
        # Where each side's hands fall in a list of distinct hands. None: in their own places.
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
        """Values each hero hand against one weight for each villain hand."""
        villain = read_numbers(weights, "weights", self._villain.count)
        same_hand = self._weight_on_same_hand(villain)
        faced, *beaten = (np.zeros(self._hero.count) for _ in range(3))

        def value_half(half: int) -> None:
            sides = self._hero.halves[half], self._villain.halves[half]
            sweep(*sides, villain, same_hand, beaten[half], faced if half else None)

        small = self._hero.count + self._villain.count < WORTH_A_THREAD
        Runner(threads, progress).run(value_half, range(2), in_turn=small)
        return ShowdownValues(faced, *beaten)

    def faced(self, weights: ArrayLike) -> Floats:
        """Only the villain weight that each hero hand does not block: all that a fold needs."""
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
