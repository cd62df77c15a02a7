"""One river, hand by hand and with exact card removal: csrc/solver/rivers.c."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import Floats, expect_success, ffi, lib, pointer
from .passes import Floats32
from .sweeps import sort_by_rank
from .trees import NativeTree


class RankedHands:
    """One seat's hands, sorted for each half. `cards` are sorted in each hand, no rank is 0, and
    `same_hands` has the place of the same hand among the other seat's, or -1."""

    def __init__(
        self,
        cards: NDArray[np.uint8],
        draw_ranks: NDArray[np.uint16],
        omaha_ranks: NDArray[np.uint16],
        same_hands: NDArray[np.int32],
    ) -> None:
        self.fields: dict[str, Any] = {
            "count": len(cards),
            "by_draw": sort_by_rank(cards, draw_ranks),
            "by_omaha": sort_by_rank(cards, omaha_ranks),
            "same_hands": pointer(same_hands),
        }


class RiverPass:
    """One seat's view of a river. It has the buffers for one call at a time."""

    def __init__(self, tree: NativeTree, hands: Sequence[RankedHands], seat: int) -> None:
        self._tree, self._hands, self._seat = tree, hands, seat
        self._count = hands[seat].fields["count"]
        self._fields = {
            "tree": tree.struct,
            "hero_seat": seat,
            "hero": hands[seat].fields,
            "rival": hands[1 - seat].fields,
            "subset_sums": pointer(np.zeros(lib.DRAMAHA_SUBSETS)),
            "spare": pointer(np.empty((3, self._count))),
        }
        self._struct = ffi.new("dramaha_river_pass *", self._fields)

    def values(self, least: float, contested: float, reach: Floats) -> Floats:
        """What each hand wins from the rival's reach that it does not block, if it is paid `least`
        against each hand, and its share of `contested` on top."""
        assert reach.shape == (self._struct.rival.count,)
        values = np.empty(self._count)
        lib.dramaha_value_hands(self._struct, least, contested, pointer(reach), pointer(values))
        return values

    def set_to_learn(
        self, weights: Sequence[Floats], regrets: Sequence[Floats32], averages: Sequence[Floats32]
    ) -> None:
        """Each is by seat. The tables are (rows of the tree, hands)."""
        self._held = weights, regrets, averages
        for seat in (0, 1):
            side = self._struct.hero if seat == self._seat else self._struct.rival
            side.weights = pointer(weights[seat])
            side.regrets, side.averages = pointer(regrets[seat]), pointer(averages[seat])

    def learn(
        self, positive_discount: float, negative_discount: float, average_weight: float
    ) -> None:
        discounts = positive_discount, negative_discount
        expect_success(lib.dramaha_learn_river(self._struct, *discounts, average_weight))
