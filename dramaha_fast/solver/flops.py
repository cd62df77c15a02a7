"""Kinds of flop, and samples of flops."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._cache import cached
from .._native.duels import Bytes
from .seeds import Stream

# A strategy has a subtree for each texture. An attacker tells the fine textures apart.
TEXTURES = ("paired or of one suit", "low", "high")
FINE_TEXTURES = {
    "paired": 0,
    "of one suit": 0,
    "low, of two suits": 1,
    "low, of three suits": 1,
    "high, of two suits": 2,
    "high, of three suits": 2,
}
TEXTURE_OF_FINE = np.array(list(FINE_TEXTURES.values()), np.uint8)
_NINE = 7  # a flop is low if its middle card is below this rank


def fine_texture_of(flops: NDArray[Any]) -> NDArray[np.intp]:
    """Each flop's place in FINE_TEXTURES."""
    ranks, suits = np.sort(flops // 4), np.sort(flops % 4)
    is_paired = (np.diff(ranks) == 0).any(axis=-1)
    suit_count = 1 + np.count_nonzero(np.diff(suits), axis=-1)
    is_low = ranks[..., 1] < _NINE
    in_order = [is_paired, suit_count == 1, is_low & (suit_count == 2), is_low, suit_count == 2]
    return np.select(in_order, range(len(in_order)), len(in_order))


def texture_of(flops: NDArray[Any]) -> Bytes:
    """Each flop's place in TEXTURES."""
    return TEXTURE_OF_FINE[fine_texture_of(flops)]


@cached
def _flops_by_likeness() -> Bytes:
    flops = np.array(list(itertools.combinations(range(52), 3)), np.uint8)
    return flops[np.lexsort((*(flops // 4).T, fine_texture_of(flops)))]


def texture_chances() -> Floats:
    flops = _flops_by_likeness()
    return np.bincount(texture_of(flops)) / len(flops)


class DealtFlop(NamedTuple):
    """A flop, and the seed of all that is dealt on it."""

    cards: Bytes
    seed: int

    @property
    def texture(self) -> int:
        return int(texture_of(self.cards))

    @property
    def fine_texture(self) -> int:
        return int(fine_texture_of(self.cards))


def sample_flops(count: int, stream: Stream) -> list[DealtFlop]:
    """One flop at random from each of `count` equal runs of similar flops. From eight flops up,
    that gives some of every texture."""
    flops = _flops_by_likeness()
    starts = (stream.fractions(count) * len(flops)).astype(np.intp)
    places = (np.arange(count) * len(flops) + starts) // count
    return [DealtFlop(flops[place], stream.seed()) for place in places]
