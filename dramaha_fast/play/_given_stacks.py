"""Reads the stacks of tables that each have their own."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import frozen
from .._chips import read_chips
from .._native.play import MAX_CHIPS
from ..cards import unmasked
from ..errors import DramahaError, check_ordered


def read_stacks(stacks: ArrayLike | None, count: int, seats: int) -> NDArray[np.int64] | None:
    """A copy, since C trusts it from here on."""
    if stacks is None:
        return None
    check_ordered(stacks, "stacks")
    try:
        array = np.array(unmasked(stacks, "stacks"))
    except DramahaError:
        raise
    except ValueError:
        raise DramahaError(
            f"stacks must have shape {(count, seats)}, but its rows differ"
        ) from None
    if array.shape != (count, seats):
        raise DramahaError(
            f"stacks must have shape {(count, seats)}, a row for each table, not {array.shape}: "
            "stacks that all tables share go in the Betting"
        )
    is_plain = np.zeros(array.shape, np.bool)
    if array.dtype.kind in "iu":
        is_plain = (array >= 1) & (array <= MAX_CHIPS)
    elif array.dtype.kind == "f":
        is_plain = (array >= 1) & (array < np.float64(2**53)) & (array == np.floor(array))
    for table, seat in zip(*np.nonzero(~is_plain), strict=True):
        read_chips(array.item(table, seat), f"table {table}: seat {seat}'s stack", 1)
    return frozen(np.ascontiguousarray(array, np.int64))
