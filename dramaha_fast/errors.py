"""The errors that bad input raises. A value of the wrong type raises `TypeError`."""

import operator
import reprlib
from typing import Any


class DramahaError(ValueError):
    """Input that has no answer."""


class CardError(DramahaError):
    """Cards that are unreadable, out of range, repeated, too many or too few."""


class GameError(DramahaError):
    """An unknown game, a house rule that does not fit it, or a draw that it does not allow."""


class RangeError(DramahaError):
    """Bad range text or weights, or ranges that cannot be dealt."""


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quoted(value: object) -> str:
    """A caller's value for a message: short, on one line, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return _SHORT.repr(value)


def whole_number(
    value: Any,
    name: str,
    lowest: int,
    highest: int | None = None,
    error: type[DramahaError] = DramahaError,
) -> int:
    """Checks an integer argument. Booleans and floats are refused."""
    if type(value).__name__ == "bool" or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if number < lowest or (highest is not None and number > highest):
        span = f"at least {lowest}" if highest is None else f"from {lowest} to {highest:,}"
        raise error(f"{name} must be {span}, not {quoted(number)}")
    return number
