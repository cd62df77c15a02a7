"""Amounts of chips."""

from typing import Any

import numpy as np

from ._native.play import MAX_CHIPS
from .errors import DramahaError, quoted, whole_number


def read_chips(amount: Any, name: str, least: int) -> int:
    if isinstance(amount, float | np.floating) and not amount.is_integer():
        raise TypeError(f"{name} must be a whole number, not {amount}: count money in cents")
    chips = whole_number(amount, name, least)
    if chips > MAX_CHIPS:
        raise DramahaError(f"{name} must be at most 10**17 chips, not {quoted(chips)}")
    return chips
