"""Backward induction over the draws: what hands are worth after each, and the best discards."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._chunks import Runner
from .._native import draws as kernels
from ..cards import DECK, unmasked
from ..errors import DramahaError, RangeError
from ..games import Game
from ..rankings import HANDS
from .hand_sets import TOPS, live_hands
from .hand_values import HandValues, StoredValues, tolerance_for
from .inputs import MAX_MAGNITUDE, read_numbers, row_for
from .range_equity import HandEquities

KEPT_TOPS = range(3, DECK)  # the highest of four kept cards
MAX_FACED = HANDS * MAX_MAGNITUDE

ValuesLike: TypeAlias = ArrayLike | HandEquities

# The draws at which to choose, each with the number of cards that must be thrown, or None for any.
Counts: TypeAlias = Mapping[int, int | None]


def cards_needed(game: Game) -> int:
    """For one hand and its replacements."""
    return 5 + game._most_cards_taken()


@dataclass(frozen=True, eq=False)
class DrawValues(StoredValues):
    """A caller's values, checked. Policies hold these, so pickles name the fields.

    `value` has one row, for final hands, or a row for the hands just after each draw. `faced` has
    one row for all draws, or a row for each.
    """

    value: Floats
    faced: Floats | None
    are_shares: bool = False  # of the pot, so that 0 is the worst that can happen

    @classmethod
    def read(
        cls, values: ValuesLike, faced: ArrayLike | None, game: Game, most: float = MAX_MAGNITUDE
    ) -> "DrawValues":
        if isinstance(values, HandEquities):
            if faced is not None:
                raise DramahaError(
                    "a HandEquities has its own faced: leave out faced=, or pass its .equity"
                )
            equity = read_numbers(values.equity, "equity", most=most)
            return cls(
                equity[None], _read_rows(values.faced, "faced", game, False, MAX_FACED), True
            )
        value = _read_rows(values, "values", game, True, most)
        return cls(
            value, None if faced is None else _read_rows(faced, "faced", game, False, MAX_FACED)
        )

    def copy(self) -> "DrawValues":
        """For a policy to keep, whatever the caller then does to the arrays."""
        faced = None if self.faced is None else self.faced.copy()
        return DrawValues(self.value.copy(), faced, self.are_shares)

    def missing_draws(self, game: Game) -> Counts:
        """The draws whose best discards it takes to know the values of hands after every draw."""
        return dict.fromkeys(range(len(self.value), game.draws))


def _read_rows(numbers: ArrayLike, name: str, game: Game, signed: bool, most: float) -> Floats:
    array = unmasked(numbers, name)
    if array.ndim != 2 or game.draws == 1:
        return read_numbers(array, name, signed=signed, most=most)[None]
    if len(array) != game.draws:
        shapes = f"{(HANDS,)} or {(game.draws, HANDS)}"
        raise RangeError(f"{name} must have shape {shapes}, not {array.shape}")
    return np.stack([read_numbers(row, name, signed=signed, most=most) for row in array])


@dataclass(frozen=True, eq=False)
class Induction:
    """By draw, first draw first. `finals` and `expected` are less than the truth by `offset`."""

    finals: list[HandValues]  # what hands are worth just after the draw
    choices: kernels.Choices
    expected: Floats
    offset: float


def chunks_to_choose(game: Game, counts: Counts) -> int:
    opened = sum(game._is_face_up(count) for count in counts.values())
    return len(counts) * len(TOPS) + opened * len(KEPT_TOPS)


def work_backwards(
    values: DrawValues, game: Game, live: int, counts: Counts, runner: Runner
) -> Induction:
    """Chooses the best discards at the draws in `counts`, which must cover `missing_draws`."""
    given, offset = values.value, 0.0
    if values.faced is not None and not values.are_shares:
        # C values a discard at 0 if no hand that it can make faces any weight. Moving the least
        # value to 0 makes that the worst case, whatever constant the caller's values include.
        offset = float(given.min(where=live_hands(live), initial=np.inf))
        given = given - offset
    tolerance = tolerance_for(given, live)

    choices = kernels.choices_of(np.zeros((game.draws, HANDS), np.uint8))
    expected = np.zeros((game.draws, HANDS))
    by_draw: list[HandValues] = []
    runner.expect(chunks_to_choose(game, counts))
    for draw in reversed(range(game.draws)):
        is_given = len(given) == game.draws or draw == game.draws - 1
        value = row_for(given, draw) if is_given else expected[draw + 1]
        faced = None if values.faced is None else row_for(values.faced, draw)
        finals = HandValues.of(value, faced, live, tolerance)
        if draw in counts:
            _choose(finals, game, counts[draw], choices[draw], expected[draw], runner)
        by_draw.insert(0, finals)
    return Induction(by_draw, choices, expected, offset)


def _choose(
    finals: HandValues,
    game: Game,
    count: int | None,
    choices: kernels.Choices,
    expected: Floats,
    runner: Runner,
) -> None:
    native = finals.native()
    if count is None:
        choose = functools.partial(kernels.best_discards, native, game.max_draw)
    else:
        choose = functools.partial(kernels.best_discards_of_size, native, count)
    runner.run(functools.partial(choose, choices, expected), TOPS)
    if game._is_face_up(count):
        offer = functools.partial(kernels.offer_open_card, native, choices, expected)
        runner.run(offer, KEPT_TOPS, in_turn=True)
