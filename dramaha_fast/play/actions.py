"""Actions: their numbers, and how they are read from a caller."""

import enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import play
from ..cards import unmasked
from ..errors import DramahaError, check_ordered


class Action(enum.IntEnum):
    """Names for the action numbers above 31. Those from 0 to 31 are discards, in which bit `i`
    throws the `i`-th lowest card of the hand, so 0 stands pat.

    Attributes:
        KEEP: 32, keep the open card.
        REFUSE: 33, refuse it.
        FOLD: 34. It is not among the legal actions of a player who can check.
        CALL: 35, check or call.
        RAISE: 36, bet or raise. `RAISE + i` raises by `sizes[i]` of the pot after calling, and in
            no-limit the number after the last size is all-in.

    Example:
        >>> from dramaha_fast.play import Action
        >>> tables = df.Tables(2, "2-7", df.Betting("limit"), seed=1)
        >>> tables.step([Action.FOLD, Action.RAISE])
        >>> tables.done
        array([ True, False])
    """

    KEEP = play.KEEP
    REFUSE = play.REFUSE
    FOLD = play.FOLD
    CALL = play.CALL
    RAISE = play.RAISE


def one_for_each_row(values: ArrayLike, name: str, count: int) -> NDArray[np.int64]:
    """Whole numbers as a dense array. A single one stands for all."""
    check_ordered(values, name)
    array = unmasked(values, name)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.shape != (count,):
        if array.ndim:
            raise DramahaError(f"{name} must have shape {(count,)}, not {array.shape}")
        array = np.full(count, array)
    if array.dtype == np.uint64:
        array = np.minimum(array, np.iinfo(np.int64).max)
    dense = np.ascontiguousarray(array, np.int64)
    return dense if dense.flags.aligned else dense.copy()


def read_amounts(
    amounts: ArrayLike, actions: NDArray[np.int64], bot: str = ""
) -> NDArray[np.int64]:
    """Amounts are often worked out in floats. Only those that a raise uses need be whole."""
    name = f"the amounts of {bot}" if bot else "amounts"
    check_ordered(amounts, name)
    array = unmasked(amounts, name)
    if array.dtype.kind == "f" and array.shape in ((), actions.shape):
        used = np.where(actions == Action.RAISE, array, 0)
        is_whole = (used == np.floor(used)) & (np.abs(used) < 2.0**53)
        for row in np.flatnonzero(~is_whole)[:1]:
            place = f"{bot}, row {row}" if bot else f"table {row}"
            raise TypeError(f"{place}: an amount must be a whole number, not {used[row]}")
        array = used.astype(np.int64)
    return one_for_each_row(array, name, len(actions))


def read_answer(
    answer: Any, bot: str, count: int
) -> tuple[NDArray[np.int64], NDArray[np.int64] | None]:
    """A bot's actions, and its amounts if it gave a pair. A tuple of numbers is only actions."""
    is_pair = isinstance(answer, tuple) and len(answer) == 2 and any(map(np.ndim, answer))
    actions = one_for_each_row(answer[0] if is_pair else answer, f"the actions of {bot}", count)
    return actions, read_amounts(answer[1], actions, bot) if is_pair else None


def explain_refusal(seen: Any, row: int, action: int, amount: int | None) -> str:
    """Why a row's action is illegal, and what would have been legal."""
    legal = np.flatnonzero(seen.legal[row]).tolist()
    seat = f"seat {seen.seat[row]}"
    if action in legal:
        least, most = seen.least_raise_to[row], seen.most_raise_to[row]
        span = f"{least:,}" if least == most else f"between {least:,} and {most:,}"
        return f"{seat} cannot raise to {amount:,}, only to {span}"
    if legal[0] == 0:
        choices = f"it must discard, by a mask from 0 to 31 of at most {seen.game.max_draw} cards"
    else:
        choices = "it may play " + " or ".join(f"{each} ({_name_of(each)})" for each in legal)
    return f"action {action} is not legal for {seat}: {choices}"


def _name_of(action: int) -> str:
    return (
        "check or call" if action == Action.CALL else Action(min(action, play.RAISE)).name.lower()
    )
