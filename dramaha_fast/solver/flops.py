"""Kinds of flop, and samples of flops."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._cache import cached
from .._native.models import Bytes
from .seeds import Stream

TEXTURES = ("paired or of one suit", "low", "high")  # a strategy has a subtree for each
_NINE = 7  # a flop is low if its middle card is below this rank


def _suit_count(flops: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(1 + np.count_nonzero(np.diff(np.sort(flops % 4)), axis=-1))


def texture_of(flops: NDArray[Any]) -> Bytes:
    """Each flop's place in TEXTURES."""
    ranks = np.sort(flops // 4)
    is_odd = (np.diff(ranks) == 0).any(axis=-1) | (_suit_count(flops) == 1)
    return np.where(is_odd, 0, 1 + (ranks[..., 1] >= _NINE)).astype(np.uint8)


@cached
def _flops_by_likeness() -> Bytes:
    flops = np.array(list(itertools.combinations(range(52), 3)), np.uint8)
    return flops[np.lexsort((*(flops // 4).T, _suit_count(flops), texture_of(flops)))]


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


def sample_flops(count: int, stream: Stream) -> list[DealtFlop]:
    """One flop at random from each of `count` equal runs of similar flops. From eight flops up,
    that gives some of every texture."""
    flops = _flops_by_likeness()
    starts = (stream.fractions(count) * len(flops)).astype(np.intp)
    places = (np.arange(count) * len(flops) + starts) // count
    return [DealtFlop(flops[place], stream.seed()) for place in places]
