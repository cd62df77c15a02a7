"""From outcomes to shares and chances: csrc/equity/measures.c."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .library import Floats, lib, pointer

OUTCOMES: int = lib.DRAMAHA_OUTCOMES
PARTS_OF_A_POT: int = 2 * lib.DRAMAHA_PARTS_OF_A_HALF  # the unit of winnings in a tally's moments

_NAMES = ("equity", "draw", "omaha", "scoop", "draw_win", "draw_tie", "omaha_win", "omaha_tie")
_PLACES = [(name, getattr(lib, f"DRAMAHA_{name.upper()}")) for name in _NAMES]


def measure(outcomes: Floats) -> dict[str, Floats]:
    """For each row of weights by outcome, the shares and chances that `Equity` reports."""
    measures = np.empty((lib.DRAMAHA_MEASURES, len(outcomes)))
    lib.dramaha_measure(pointer(outcomes), len(outcomes), pointer(measures))
    return {name: measures[place] for name, place in _PLACES}


def measure_known_hands(
    ranking: Any, busts_play_omaha: bool, hands: Sequence[int], board: int, stub: int
) -> tuple[dict[str, Floats], int]:
    """The same for card sets that stand pat, and the number of boards."""
    measures = np.empty((lib.DRAMAHA_MEASURES, len(hands)))
    boards = lib.dramaha_measure_known_hands(
        ranking, busts_play_omaha, hands, len(hands), board, stub, pointer(measures)
    )
    if not boards:
        raise MemoryError("no memory for a lookup table")
    return {name: measures[place] for name, place in _PLACES}, int(boards)
