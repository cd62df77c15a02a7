"""Policies: what every hand throws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._caching import cached
from .._native import ffi, kernels, lib, pointer
from ..cards import FULL_DECK, Cards, CardsLike, card_set, cards_in, read_cards, unmasked
from ..errors import GameError, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ._vectors import Floats, frozen
from .hands import hand_at, hand_index

TOLERANCE = 1e-10  # of the largest value


@dataclass(frozen=True, eq=False)
class Outlook:
    """What final hands are worth: a dramaha_outlook of csrc/private.h."""

    worth: Floats
    weights: Floats | None
    sums: Floats
    masses: Floats | None
    live: int
    tolerance: float

    @classmethod
    def of(cls, worth: Floats, weights: Floats | None, live: int, largest: float) -> "Outlook":
        def by_subset(values: Floats, times: Floats | None) -> Floats:
            sums = np.zeros(lib.DRAMAHA_SUBSETS)
            kernels().sum_subsets(pointer(values), pointer(times), live, pointer(sums))
            return sums

        masses = None if weights is None else by_subset(weights, None)
        return cls(worth, weights, by_subset(worth, weights), masses, live, TOLERANCE * largest)

    def native(self) -> Any:
        """Valid for as long as this object lives."""
        arrays = map(pointer, (self.worth, self.weights, self.sums, self.masses))
        return ffi.new("dramaha_outlook *", (*arrays, self.live, self.tolerance))


class Policy:
    """Every hand's discard. Made by `best_discards`, `draw_policy` or `Policy.from_masks`.

    With three draws, `discards` and `expected` have a leading axis, first draw first.
    """

    def __init__(
        self,
        game: Game,
        choices: NDArray[np.uint32],
        expected: Floats | None = None,
        outlooks: Sequence[Outlook] = (),
        live: int = FULL_DECK,
    ) -> None:
        self._game = game
        self._choices = frozen(choices)  # by draw and hand: bit m if mask m is played
        self._expected = None if expected is None else frozen(expected)
        self._outlooks = outlooks  # by draw, where the open card is decided by its own values
        self._live = live
        self._remake: tuple[Callable[[Game], Policy], tuple[Game]] | None = None

    @classmethod
    def from_masks(cls, masks: ArrayLike, game: GameLike) -> "Policy":
        """A policy from a hand vector of masks, where bit `i` throws the `i`-th lowest card.

        With three draws, give one vector for each, or one for all. Any open card is kept or
        refused as `draw_policy(game)` would.
        """
        rules, array = as_game(game), unmasked(masks, "masks")
        if array.dtype.kind not in "iu":
            raise TypeError(f"masks must be integers, not {array.dtype}")
        if array.shape not in ((HANDS,), (rules.draws, HANDS)):
            shape = (HANDS,) if rules.draws == 1 else (rules.draws, HANDS)
            raise GameError(f"masks must have shape {shape}, not {array.shape}")
        array = np.array(array, order="C", ndmin=2)
        illegal = (array < 0) | (array > 31) | (np.bitwise_count(array) > rules.max_draw)
        if illegal.any():
            draw, hand = np.argwhere(illegal)[0]
            raise GameError(
                f"mask {array[draw, hand]} for hand {hand} ({Cards(hand_at(hand))}) is illegal: "
                f"a mask is from 0 to 31, and this game draws at most {rules.max_draw} cards"
            )
        choices = np.uint32(1) << array.astype(np.uint8)
        return cls(rules, np.broadcast_to(choices, (rules.draws, HANDS)))

    @property
    def game(self) -> Game:
        return self._game

    @cached
    def discards(self) -> NDArray[np.uint8]:
        """Each hand's mask. Where tied masks are played uniformly, this is the lowest of them."""
        return frozen(self._by_draw(np.bitwise_count(~self._choices & (self._choices - 1))))

    @property
    def expected(self) -> Floats | None:
        """Each hand's mean value after its discard. None for a policy made from masks."""
        return None if self._expected is None else self._by_draw(self._expected)

    def discard(self, hand: CardsLike, draw: int = 0) -> Cards:
        """The cards that `discards` throws from one hand, at the draw numbered from 0."""
        cards = sorted(read_cards(hand, "the hand", (5,)))
        self._check_covers(card_set(cards))
        draw = whole_number(draw, "draw", 0, self.game.draws - 1)
        choice = int(self._choices[draw, hand_index(cards)])
        mask = (choice & -choice).bit_length() - 1
        return Cards(card for i, card in enumerate(cards) if mask >> i & 1)

    def _by_draw(self, array: NDArray[Any]) -> NDArray[Any]:
        return array if self.game.draws > 1 else array.reshape(HANDS)

    def _check_covers(self, live: int) -> None:
        if unplanned := live & ~self._live:
            raise GameError(
                f"this policy has no plan for hands with {cards_in(unplanned)}: it was made with "
                "those cards on the board or dead"
            )

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.game, self._choices, self._expected, self._outlooks, self._live
        return self._remake or (Policy, state)

    def __repr__(self) -> str:
        return f"<Policy for {self.game}>"
