"""Alias tables, from which C samples hands by weight: csrc/base/alias.h."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import Floats, lib, new_structs, pointer


def alias_table(hands: NDArray[np.uint64], weights: Floats) -> Any:
    """For card sets with positive weights."""
    scaled = weights / weights.max()
    scaled /= scaled.mean()
    entries = new_structs("dramaha_alias_entry", len(hands))
    lib.dramaha_build_alias_table(pointer(hands), pointer(scaled), len(hands), entries)
    return entries
