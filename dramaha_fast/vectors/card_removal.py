"""Exact sums over the hands of a range that share no card with each hand."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.sweeps import sort_by_rank, sweep
from ..cards import CardsLike
from ..rankings import HANDS
from .hand_sets import live_hands, sorted_hands
from .inputs import read_board, read_numbers

# A hand that faces less than this share of the weight is swept again. It is well under 1 / HANDS,
# so that each sweep leaves out the heaviest hand at least.
NEARLY_BLOCKED = 1e-7


def faced(weights: ArrayLike, board: CardsLike, dead: CardsLike | None = ()) -> Floats:
    """Sums, for each hand, the weight of a range that it does not block, on any street.

    That is the value of making the range fold a pot of 1, and the `faced` of `best_discards`.

    Args:
        weights: The opponent's hand vector, or a `Range`. It may be all 0.
        board: 0, 3, 4 or 5 cards. Pass "" for none.
        dead: Other cards that neither player holds.

    Returns:
        A float64 hand vector: the total weight of the hands that share no card with that hand, the
        board or the dead cards. A hand that holds a board or dead card has 0.

    Raises:
        CardError: The board or dead cards are bad, or leave too few cards for a hand.
        RangeError: `weights` is not a hand vector of finite numbers from 0 up.

    Example:
        >>> faced = df.faced(df.Range("AAAA"), "Kd 8c 3h")
        >>> faced[df.hand_index(["7s 5h 4d 2c 2d", "7s 5h 4d 2c Ad"])]
        array([40.,  0.])
    """
    _, live = read_board(board, dead, 5)
    one_rank = live_hands(live).astype(np.uint16)
    return _sweep_precisely([one_rank], read_numbers(weights, "weights"), [None], Runner(1))


def exact_halves(
    ranks: list[NDArray[np.uint16]], weights: Floats, runner: Runner
) -> tuple[Floats, list[Floats]]:
    """The weight that each hand faces, and its share of that under each vector of ranks."""
    halves = [np.zeros(HANDS) for _ in ranks]
    total = _sweep_precisely(ranks, weights, halves, runner)
    for half in halves:
        np.minimum(half, total, out=half)
        np.divide(half, total, out=half, where=total > 0)
    return total, halves


def _sweep_precisely(
    ranks: list[NDArray[np.uint16]],
    weights: Floats,
    beaten: Sequence[Floats | None],
    runner: Runner,
) -> Floats:
    """Returns the weight faced, and fills `beaten` for each vector of ranks. Rank 0 is not live.

    A sweep's rounding error is a share of the whole weight, which swamps the result of a hand that
    blocks nearly all of it. But such a hand must block every hand that weighs more than it faces.
    So it is swept again without those, and again, until what it faces is a fair part of the rest.
    """
    total = np.zeros(HANDS)
    live = ranks[0] > 0
    heroes = villains = live

    def sweep_half(half: int) -> None:
        theirs = sort_by_rank(sorted_hands(), ranks[half] * villains)
        ours = theirs if heroes is villains else sort_by_rank(sorted_hands(), ranks[half] * heroes)
        same_hand = weights if villains is live else weights * villains
        sweep(ours, theirs, weights, same_hand, beaten[half], None if half else total, noise=1e-15)

    while whole := weights[villains].sum():
        runner.run(sweep_half, range(len(ranks)))
        heroes = heroes & (total <= NEARLY_BLOCKED * whole)
        if not heroes.any():
            break
        villains = villains & (weights <= 2 * NEARLY_BLOCKED * whole)
        for results in (total, *beaten):
            if results is not None:
                results[heroes] = 0
    return total
