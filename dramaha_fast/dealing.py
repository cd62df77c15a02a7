"""Random deals."""

import numpy as np
from numpy.typing import NDArray

from ._chunks import Progress, Runner, read_seed
from ._native import lib, pointer
from .cards import DECK, CardsLike, card_set, read_dead
from .errors import CardError, whole_number

CHUNK = 1 << 16
MAX_COUNT = 10**12


def deal(
    count: int,
    cards: int,
    dead: CardsLike | None = (),
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint8]:
    """`count` rows of `cards` different cards, each row uniform over the deck less `dead`.

    With the same seed, a larger count begins with the rows of a smaller one.
    """
    gone = read_dead(dead)
    size = whole_number(cards, "cards", 0, DECK - len(gone), CardError)
    deals = np.empty((whole_number(count, "count", 0, MAX_COUNT), size), np.uint8)
    seed = read_seed(seed)

    def fill(start: int) -> None:
        rows = deals[start : start + CHUNK]
        lib.dramaha_deal(seed, start, card_set(gone), size, len(rows), pointer(rows))

    Runner(threads, progress).run(fill, range(0, len(deals) if size else 0, CHUNK))
    return deals
