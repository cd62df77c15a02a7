"""Random deals."""

import numpy as np
from numpy.typing import NDArray

from ._chunks import Progress, Runner, read_seed
from ._machine import require_memory
from ._native import ranks as kernels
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
    """Deals random rows of cards, each from a freshly shuffled deck.

    Args:
        count: How many rows. With the same seed, a larger count begins with the rows of a smaller.
        cards: How many different cards each row has.
        dead: Cards to leave out of the deck.
        seed: From 0 to 2**64 - 1, for the same rows every time. None picks one at random.
        threads: How many threads to use, which never changes the rows. None uses every core.
        progress: A function to call with (done, total) as the work goes on.

    Returns:
        A uint8 array of card numbers, with shape (count, cards).

    Raises:
        CardError: A dead card is bad or repeated, or the deck has fewer than `cards` left.
        DramahaError: `count`, `seed` or `threads` is out of range.
        TypeError: One of the numbers is not whole.

    Example:
        >>> deals = df.deal(1000, 10, dead="As", seed=1)
        >>> holes, boards = deals[:, :5], deals[:, 5:]
        >>> df.omaha_rank(holes, boards).shape
        (1000,)
    """
    gone = read_dead(dead)
    size = whole_number(cards, "cards", 0, DECK - len(gone), CardError)
    count = whole_number(count, "count", 0, MAX_COUNT)
    require_memory(count * size, "this deal", "Deal fewer rows at once")
    deals = np.empty((count, size), np.uint8)
    seed = read_seed(seed)

    def fill(start: int) -> None:
        kernels.deal(seed, start, card_set(gone), deals[start : start + CHUNK])

    Runner(threads, progress).run(fill, range(0, len(deals) if size else 0, CHUNK))
    return deals
