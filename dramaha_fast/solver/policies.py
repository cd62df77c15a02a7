"""Policies: what every hand throws."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats, frozen
from .._caching import cached
from .._native.draws import Choices, choices_of, lowest_masks
from ..cards import FULL_DECK, Cards, CardsLike, card_set, cards_in, read_cards, unmasked
from ..errors import GameError, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .hands import hand_at, hand_index
from .worth import HandWorth

Outlook = HandWorth  # its name in pickles of format version 1


class Policy:
    """Every hand's discard. Made by `best_discards`, `draw_policy` or `Policy.from_masks`.

    With three draws, `discards` and `expected` have a leading axis, first draw first.
    """

    def __init__(
        self,
        game: Game,
        choices: Choices,
        expected: Floats | None = None,
        finals: Sequence[HandWorth] = (),
        live: int = FULL_DECK,
    ) -> None:
        self._game = game
        self._choices = frozen(choices)  # by draw and hand
        self._expected = None if expected is None else frozen(expected)
        self._finals = finals  # by draw, where the open card is decided by its own values
        self._live = live
        self._remake: tuple[Callable[[Game], Policy], tuple[Game]] | None = None

    @classmethod
    def from_masks(cls, masks: ArrayLike, game: GameLike) -> "Policy":
        """A policy from a hand vector of masks, where bit `i` throws the `i`-th lowest card.

        With three draws, give one vector for each, or one for all. Any open card is kept or
        refused as `draw_policy(game)` would.
        """
        game, array = as_game(game), unmasked(masks, "masks")
        if array.dtype.kind not in "iu":
            raise TypeError(f"masks must be integers, not {array.dtype}")
        if array.shape not in ((HANDS,), (game.draws, HANDS)):
            shape = (HANDS,) if game.draws == 1 else (game.draws, HANDS)
            raise GameError(f"masks must have shape {shape}, not {array.shape}")
        array = np.array(array, order="C", ndmin=2)
        illegal = (array < 0) | (array > 31) | (np.bitwise_count(array) > game.max_draw)
        if illegal.any():
            draw, hand = np.argwhere(illegal)[0]
            raise GameError(
                f"mask {array[draw, hand]} for hand {hand} ({Cards(hand_at(hand))}) is illegal: "
                f"a mask is from 0 to 31, and this game draws at most {game.max_draw} cards"
            )
        return cls(game, np.broadcast_to(choices_of(array), (game.draws, HANDS)))

    @property
    def game(self) -> Game:
        return self._game

    @cached
    def discards(self) -> NDArray[np.uint8]:
        """Each hand's mask. Where tied masks are played uniformly, this is the lowest of them."""
        return frozen(self._by_draw(lowest_masks(self._choices)))

    @property
    def expected(self) -> Floats | None:
        """Each hand's mean value after its discard. None for a policy made from masks."""
        return None if self._expected is None else self._by_draw(self._expected)

    def discard(self, hand: CardsLike, draw: int = 0) -> Cards:
        """The cards that `discards` throws from one hand, at the draw numbered from 0."""
        cards = sorted(read_cards(hand, "the hand", (5,)))
        check_covers(self, card_set(cards))
        draw = whole_number(draw, "draw", 0, self.game.draws - 1)
        mask = int(lowest_masks(self._choices[draw, hand_index(cards)]))
        return Cards(card for i, card in enumerate(cards) if mask >> i & 1)

    def _by_draw(self, array: NDArray[Any]) -> NDArray[Any]:
        return array if self.game.draws > 1 else array.reshape(HANDS)

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.game, self._choices, self._expected, self._finals, self._live
        return self._remake or (Policy, state)

    def __repr__(self) -> str:
        return f"<Policy for {self.game}>"


# The equity layer plays policies too, and reads them through these.


def check_covers(policy: Policy, cards: int) -> None:
    if unplanned := cards & ~policy._live:
        raise GameError(
            f"this policy has no plan for hands with {cards_in(unplanned)}: it was made with "
            "those cards on the board or dead"
        )


def choices_at(policy: Policy, draw: int) -> Choices:
    choices: Choices = policy._choices[draw]
    return choices
