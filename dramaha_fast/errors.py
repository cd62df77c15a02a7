"""The errors that bad input raises. A value of the wrong type raises `TypeError`."""

import operator
import reprlib
from collections.abc import Mapping
from typing import Any


class DramahaError(ValueError):
    """Input that has no answer. It is a `ValueError`, and the base of this package's other errors.

    Example:
        >>> try:
        ...     df.deal(-1, 5)
        ... except df.DramahaError as error:
        ...     print(error)
        count must be from 0 to 1,000,000,000,000, not -1
    """


class CardError(DramahaError):
    """Cards that are unreadable, out of range, repeated, too many or too few.

    Example:
        >>> try:
        ...     df.draw_rank("As Kd", "high")
        ... except df.CardError as error:
        ...     print(error)
        the hole must have 5 cards, not 2
    """


class GameError(DramahaError):
    """An unknown game, a house rule that does not fit it, or a draw that it does not allow.

    Example:
        >>> try:
        ...     df.game("high", draws=2)
        ... except df.GameError as error:
        ...     print(error)
        draws must be 1 or 3, not 2
    """


class RangeError(DramahaError):
    """Bad range text or weights, or ranges that cannot be dealt.

    Example:
        >>> try:
        ...     df.Range("AA,(KK")
        ... except df.RangeError:
        ...     print("not a range")
        not a range
    """


_FIRST_ROUNDED_FLOAT = 2**53
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quoted(value: object) -> str:
    """A caller's value for a message: short, on one line, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return _SHORT.repr(value)


def printable(text: str) -> str:
    """A caller's text with its control characters escaped, for a terminal or a picture."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def whole_number(
    value: Any,
    name: str,
    lowest: int,
    highest: int | None = None,
    error: type[DramahaError] = DramahaError,
) -> int:
    """Checks a count or an amount. A whole float such as 1e5 will do, and a boolean will not."""
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    elif hasattr(value, "__index__") and type(value).__name__ != "bool":
        number = operator.index(value)
    else:
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}")
    if number < lowest or (highest is not None and number > highest):
        span = f"at least {lowest}" if highest is None else f"from {lowest} to {highest:,}"
        raise error(f"{name} must be {span}, not {quoted(number)}")
    if isinstance(value, float) and abs(number) >= _FIRST_ROUNDED_FLOAT:
        raise TypeError(f"{name} must be an int: a float as large as {value:g} may be rounded")
    return number


def check_ordered(values: object, name: str) -> None:
    """For arguments in which position has a meaning. A set's order is an accident, and reading a
    dict in order would take its keys."""
    if isinstance(values, set | frozenset | Mapping):
        kind = type(values).__name__
        raise TypeError(f"order matters in {name}: use a list or an array, not a {kind}")
