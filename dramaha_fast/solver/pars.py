"""A board's *par*: the mean Omaha strength of the hands that are there after the draw.

`strength` measures a hand against random ones, but drawn hands are not random. In 2-7 they are
mostly low cards, so the same strength is worth much more on a high board than on a low one.
"""

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._native.features import FIELD, deal_around, find_pars, rename_to_class
from .._native.models import Bytes
from ..cards import cards_in
from ..games import Game
from ..strengths import default_discards, default_keeps
from ..strengths.prepared_boards import strength_game
from .holdings import as_sets
from .openings import IS_THROWN, SPARES


def make_draws(
    holes: Bytes, masks: Bytes, spares: Bytes, flop: Bytes, game: Game
) -> tuple[Bytes, NDArray[np.bool]]:
    """For sorted holes and masks (rows, counts): the final hands, and whether each refused a
    card."""
    thrown = IS_THROWN[masks]
    finals = np.where(thrown, spares[:, None, :5], holes[:, None])
    refused = np.zeros(masks.shape, np.bool)
    if game.open_card:
        rows, ways = np.nonzero(np.bitwise_count(masks) == 1)
        places = thrown[rows, ways].argmax(axis=1)
        kept = holes[rows][~thrown[rows, ways]].reshape(-1, 4)
        refuses = ~default_keeps(kept, holes[rows, places], spares[rows, places], flop, game)
        refused[rows, ways] = refuses
        finals[rows[refuses], ways[refuses], places[refuses]] = spares[rows[refuses], 5]
    return finals, refused


@cached
def _field(game: Game, flop_class: int) -> Bytes:
    """A fixed sample of the hands that the default draw makes. It is the same in every strategy."""
    flop = np.array(cards_in(flop_class), np.uint8)
    cards = deal_around(flop_class, np.full(FIELD, flop_class, np.uint64), 5 + SPARES)
    holes, spares = np.sort(cards[:, :5]), cards[:, 5:]
    finals, _ = make_draws(holes, default_discards(holes, flop, game)[:, None], spares, flop, game)
    return finals[:, 0]


def par_of(boards: Bytes, game: Game) -> NDArray[np.float32]:
    """For boards of three to five cards, with the flop first, in the shape of the leading axes."""
    rows = boards.reshape(-1, boards.shape[-1])
    keys = rows @ 64 ** np.arange(rows.shape[1])
    _, firsts, copies = np.unique(keys, return_index=True, return_inverse=True)
    distinct = rename_to_class(strength_game(game), np.ascontiguousarray(rows[firsts]))
    classes, numbers = np.unique(as_sets(distinct[:, :3]), return_inverse=True)
    fields = np.stack([_field(game, each) for each in classes.tolist()])
    pars = find_pars(strength_game(game), fields, numbers, distinct)
    return pars[copies].reshape(boards.shape[:-1])
