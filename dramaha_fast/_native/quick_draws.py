"""The quick draw: csrc/strength/quick_draw.h and csrc/game/quick_draws.h."""

import numpy as np
from numpy.typing import NDArray

from .draws import MASKS
from .library import allocated, ffi, lib, pointer
from .observations import OBSERVATION, Observations
from .strengths import StrengthGame


class QuickDraw:
    """A dramaha_quick_draw."""

    def __init__(self, game: StrengthGame) -> None:
        address = allocated(lib.dramaha_quick_draw_new(game.pointer))
        self.pointer = ffi.gc(address, lib.dramaha_quick_draw_free)
        self.nbytes: int = lib.dramaha_quick_draw_bytes(game.pointer)

    def actions(self, seen: Observations) -> NDArray[np.int64]:
        actions, rows = np.empty(len(seen), np.int64), OBSERVATION.pointer(seen.structs)
        lib.dramaha_game_kernels().quick_actions(self.pointer, rows, len(seen), pointer(actions))
        return actions

    def estimate(self, seen: Observations, mask_strengths: NDArray[np.float32]) -> None:
        rows = OBSERVATION.pointer(seen.structs)
        out = ffi.cast("dramaha_mask_strengths *", pointer(mask_strengths))
        lib.dramaha_game_kernels().quick_strengths(self.pointer, rows, len(seen), out)

    def features(self, hand: int, board: int) -> NDArray[np.float32]:
        features = np.empty((lib.DRAMAHA_QUICK_FEATURES, MASKS), np.float32)
        lib.dramaha_quick_features(self.pointer, hand, board, pointer(features))
        return features
