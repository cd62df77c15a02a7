"""The draw for all hands at once: csrc/vectors/discards.h and after_draw.h.

The kernels take `top`, the highest card of the hands to work on, last. A hand's *choices* are the
discard masks that it plays with equal chances, packed as bit m for mask m.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import Floats, ffi, lib, pointer

Choices = NDArray[np.uint32]

MASKS: int = lib.DRAMAHA_MASKS


def choices_of(masks: NDArray[np.integer[Any]]) -> Choices:
    return np.uint32(1) << masks.astype(np.uint8)


def lowest_masks(choices: Choices) -> NDArray[np.uint8]:
    masks: NDArray[np.uint8] = np.bitwise_count(~choices & (choices - 1))
    return masks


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


def hand_worth(live: int, tolerance: float, **arrays: Floats | None) -> Any:
    """A dramaha_hand_worth, which keeps its arrays alive."""
    fields = {name: pointer(array) for name, array in arrays.items()}
    struct = ffi.new("dramaha_hand_worth *", {**fields, "live": live, "tolerance": tolerance})
    return ffi.gc(struct, lambda _: fields.clear())


def best_discards(finals: Any, max_draw: int, choices: Choices, expected: Floats, top: int) -> None:
    lib.dramaha_vectors_kernels().best_discards(
        finals, max_draw, top, pointer(choices), pointer(expected)
    )


def offer_open_card(finals: Any, choices: Choices, expected: Floats, top: int) -> None:
    lib.dramaha_vectors_kernels().offer_open_card(finals, top, pointer(choices), pointer(expected))


class Draw:
    """One draw, played forwards in the order of these methods. `after` is its result."""

    def __init__(self, weights: Floats, choices: Choices, live: int) -> None:
        self.after = np.zeros(len(weights))
        self._kernels, self._live = lib.dramaha_vectors_kernels(), live
        self._before = pointer(weights), pointer(choices), live
        self._kept, self._after = pointer(np.zeros((lib.DRAMAHA_SUBSETS, 2))), pointer(self.after)

    def throw_discards(self, sizes: Collection[int], top: int) -> None:
        masks = sum(1 << mask for mask in range(MASKS) if mask.bit_count() in sizes)
        self._kernels.throw_discards(*self._before, masks, top, self._kept, self._after)

    def deal_replacements(self, top: int) -> None:
        self._kernels.deal_replacements(self._kept, self._live, top, self._after)

    def deal_open_card(self, finals: Any, top: int) -> None:
        self._kernels.deal_open_card(*self._before, finals, top, self._after)
