"""Range against range, with exact card removal: csrc/vectors/sweep.c."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import Floats, expect_success, ffi, lib, new_structs, pointer
from .structs import StructType

NOISE = 1e-11  # of the total weight: what sums that should cancel can leave behind

_RANKED_HAND = StructType("dramaha_ranked_hand")

# Arrays of zeros, to be borrowed. A new one would cost a small range more than its sweep does.
_idle_scratch: list[Floats] = []


def _borrow_scratch() -> Floats:
    try:
        return _idle_scratch.pop()
    except IndexError:
        return np.zeros(lib.DRAMAHA_SUBSETS)


def sort_by_rank(hands: NDArray[np.uint8], ranks: NDArray[np.uint16]) -> Any:
    """Hands of sorted cards, from the weakest up, without those whose rank is 0."""
    ranked = new_structs("dramaha_ranked_hand", int(np.count_nonzero(ranks)))
    expect_success(lib.dramaha_sort_by_rank(pointer(hands), pointer(ranks), len(ranks), ranked))
    return ranked


def sort_listed_by_rank(
    hands: NDArray[np.uint8], ranks: NDArray[np.uint16], order: NDArray[np.intp]
) -> Any:
    """The same, with hands of equal rank in the `order` of their positions."""
    ranked = sort_by_rank(hands.take(order, axis=0), ranks.take(order))
    positions = _RANKED_HAND.fields(np.frombuffer(ffi.buffer(ranked), np.uint8))["position"]
    positions[:] = order.take(positions)
    return ranked


def weight_beaten(heroes: Any, villains: Any, weights: Floats) -> Floats:
    """The villains' weight that each hero beats outright. No hero may have had a rank of 0."""
    scratch, beaten = _borrow_scratch(), np.zeros(len(heroes))
    arrays = map(pointer, (weights, scratch, beaten))
    lib.dramaha_sweep_wins(heroes, len(heroes), villains, len(villains), *arrays)
    _idle_scratch.append(scratch)
    return beaten


def sweep(
    heroes: Any,
    villains: Any,
    weights: Floats,
    same_hand: Floats,
    beaten: Floats | None,
    faced: Floats | None,
    noise: float = NOISE,
) -> None:
    """Fills `beaten` and `faced` for two results of `sort_by_rank`.

    `weights` are the villains', and `same_hand` has their weight on each hero's own five cards.
    """
    scratch = _borrow_scratch()
    inputs, outputs = map(pointer, (weights, same_hand)), map(pointer, (scratch, beaten, faced))
    lib.dramaha_sweep(heroes, len(heroes), villains, len(villains), *inputs, noise, *outputs)
    _idle_scratch.append(scratch)


def cap_halves(faced: Floats, draw: Floats, omaha: Floats) -> None:
    """Lowers what rounding has left above `faced`."""
    lib.dramaha_cap_halves(pointer(faced), len(faced), pointer(draw), pointer(omaha))
