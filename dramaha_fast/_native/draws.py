"""The draw for all hands at once: csrc/vectors/discards.h, discard_values.h and after_draw.h.

The kernels take `top`, the highest card of the hands to work on, last. A hand's *choices* are the
discard masks that it plays, packed as bit m for mask m. They are equally likely, unless the policy
is mixed: then it also has *chances*, a row of one number for each mask.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .bit_sets import members
from .library import Floats, ffi, lib, pointer

Choices = NDArray[np.uint32]
MaskRows = NDArray[np.float32]  # the last axis has an entry for each mask

MASKS: int = lib.DRAMAHA_MASKS


def choices_of(masks: NDArray[np.integer[Any]]) -> Choices:
    return np.uint32(1) << masks.astype(np.uint8)


def lowest_masks(choices: Choices) -> NDArray[np.uint8]:
    masks: NDArray[np.uint8] = np.bitwise_count(~choices & (choices - 1))
    return masks


def played_masks(choices: Choices) -> NDArray[np.bool_]:
    """With a new last axis: is each mask among the choices?"""
    return members(choices, MASKS)


def equal_chances(choices: Choices) -> MaskRows:
    chances = played_masks(choices).astype(np.float32)
    chances /= np.bitwise_count(choices)[..., None]
    return chances


def are_legal(choices: Choices, max_draw: int) -> bool:
    """Does every hand play some mask, and none past the cap?"""
    illegal = _choices_of_sizes(range(max_draw + 1, 6))
    return bool(choices.all()) and not np.bitwise_or.reduce(choices, axis=None) & illegal


def _choices_of_sizes(sizes: Collection[int]) -> int:
    return sum(1 << mask for mask in range(MASKS) if mask.bit_count() in sizes)


def check_chances(chances: MaskRows, max_draw: int, choices: Choices) -> int | None:
    """Fills `choices`, and scales rows that nearly add up to 1. Returns any first faulty row."""
    done: int = lib.dramaha_vectors_kernels().check_chances(
        pointer(chances), len(chances), max_draw, pointer(choices)
    )
    return None if done == len(chances) else done


def times_played(choices: Choices) -> list[int]:
    """For each mask, how many of these hands play it."""
    played: list[int] = (choices[:, None] >> np.arange(MASKS) & 1).sum(axis=0).tolist()
    return played


def sum_subsets(values: Floats, weights: Floats | None, live: int) -> Floats:
    """For each set of up to four cards, the weighted sum over the live hands that hold it."""
    sums = np.zeros(lib.DRAMAHA_SUBSETS)
    lib.dramaha_vectors_kernels().sum_subsets(
        pointer(values), pointer(weights), live, pointer(sums)
    )
    return sums


def hand_values(live: int, tolerance: float, **arrays: Floats | None) -> Any:
    """A dramaha_hand_values, which keeps its arrays alive."""
    fields = {name: pointer(array) for name, array in arrays.items()}
    struct = ffi.new("dramaha_hand_values *", {**fields, "live": live, "tolerance": tolerance})
    return ffi.gc(struct, lambda _: fields.clear())


def best_discards(finals: Any, max_draw: int, choices: Choices, expected: Floats, top: int) -> None:
    lib.dramaha_vectors_kernels().best_discards(
        finals, max_draw, top, pointer(choices), pointer(expected)
    )


def best_discards_of_size(
    finals: Any, size: int, choices: Choices, expected: Floats, top: int
) -> None:
    lib.dramaha_vectors_kernels().best_discards_of_size(
        finals, size, top, pointer(choices), pointer(expected)
    )


def offer_open_card(finals: Any, choices: Choices, expected: Floats, top: int) -> None:
    lib.dramaha_vectors_kernels().offer_open_card(finals, top, pointer(choices), pointer(expected))


class Valuation:
    """Writes what each discard is worth, plus `offset`, and NaN past the cap."""

    def __init__(self, finals: Any, max_draw: int, offset: float) -> None:
        offsets = [offset if mask.bit_count() <= max_draw else np.nan for mask in range(MASKS)]
        self._kernels = lib.dramaha_vectors_kernels()
        self._inputs = finals, pointer(np.array(offsets, np.float64))

    def all_hands(self, values: MaskRows, top: int) -> None:
        self._kernels.value_discards(*self._inputs, top, pointer(values))

    def open_cards(self, values: MaskRows, top: int) -> None:
        """Follows `all_hands`. Here `top` is the highest of the four kept cards."""
        self._kernels.value_open_cards(*self._inputs, top, pointer(values))

    def listed(
        self, indexes: NDArray[np.int32], open_card: bool, values: MaskRows, rows: slice
    ) -> None:
        hands = pointer(indexes[rows])
        self._kernels.value_listed_discards(
            *self._inputs, open_card, hands, len(hands), pointer(values[rows])
        )


class Draw:
    """One draw, played forwards in the order of these methods. `after` is its result."""

    def __init__(
        self, weights: Floats, choices: Choices, chances: MaskRows | None, live: int
    ) -> None:
        self.after = np.zeros(len(weights))
        self._kernels, self._live = lib.dramaha_vectors_kernels(), live
        self._weights, self._choices = pointer(weights), pointer(choices)
        self._is_mixed, self._chances = chances is not None, pointer(chances)
        self._kept, self._after = pointer(np.zeros((lib.DRAMAHA_SUBSETS, 2))), pointer(self.after)

    def throw_discards(self, sizes: Collection[int], top: int) -> None:
        rest = self._live, _choices_of_sizes(sizes), top, self._kept, self._after
        if self._is_mixed:
            self._kernels.throw_mixed_discards(self._weights, self._chances, *rest)
        else:
            self._kernels.throw_discards(self._weights, self._choices, *rest)

    def deal_replacements(self, top: int) -> None:
        self._kernels.deal_replacements(self._kept, self._live, top, self._after)

    def deal_open_card(self, finals: Any, top: int) -> None:
        rest = self._live, finals, top, self._after
        self._kernels.deal_open_card(self._weights, self._choices, self._chances, *rest)
