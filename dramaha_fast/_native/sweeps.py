"""Range against range, with exact card removal: csrc/vectors/sweep.c."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .library import Floats, expect_success, ffi, lib, new_structs, pointer
from .structs import StructType

NOISE = 1e-11  # of the total weight: what sums that should cancel can leave behind

_RANKED_HAND = StructType("dramaha_ranked_hand")


@cached
def _scratch_for(thread: int) -> Floats:
    """Zeros, which a sweep leaves as it finds them. New ones would cost a small range more than its
    sweep does."""
    return np.zeros(lib.DRAMAHA_SUBSETS)


def lift_busts(
    busts_play_omaha: bool, omaha: NDArray[np.uint16] | None, ranks: NDArray[np.uint16]
) -> None:
    lib.dramaha_lift_busts(busts_play_omaha, pointer(omaha), len(ranks), pointer(ranks))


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
    scratch, beaten = _scratch_for(threading.get_ident()), np.zeros(len(heroes))
    arrays = map(pointer, (weights, scratch, beaten))
    lib.dramaha_sweep_wins(heroes, len(heroes), villains, len(villains), *arrays)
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
    scratch = _scratch_for(threading.get_ident())
    inputs, outputs = map(pointer, (weights, same_hand)), map(pointer, (scratch, beaten, faced))
    lib.dramaha_sweep(heroes, len(heroes), villains, len(villains), *inputs, noise, *outputs)


def cap_halves(faced: Floats, draw: Floats, omaha: Floats) -> None:
    """Lowers what rounding has left above `faced`."""
    lib.dramaha_cap_halves(pointer(faced), len(faced), pointer(draw), pointer(omaha))
