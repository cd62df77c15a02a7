"""House rankings: a draw half of the user's own invention."""

import functools
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native.ranks import house_ranking
from .cards import unmasked
from .errors import GameError, check_ordered, quoted

HANDS = 2_598_960
MAX_RANKS = 65_535


class Ranking:
    """A draw half of your own. Make one with `from_keys`, and pass it wherever a game is taken.

    Rankings with the same ranks are equal, whatever their names.

    Args:
        name: What descriptions call the ranking.
        ranks: The `ranks` of another ranking.

    Attributes:
        name: What descriptions call the ranking.
        ranks: Each hand's rank, from 1 up, as a read-only uint16 array in the order of
            `all_hands()`.

    Raises:
        GameError: `ranks` is not such an array.

    Example:
        >>> spades = df.Ranking.from_keys("spades", (df.all_hands() % 4 == 3).sum(axis=1))
        >>> df.game(spades, max_draw=2)
        game(<Ranking 'spades' of 6 ranks>, max_draw=2)
    """

    def __init__(self, name: str, ranks: NDArray[np.uint16]) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a ranking's name must be text, not {quoted(name)}")
        if getattr(ranks, "dtype", None) != np.uint16 or ranks.shape != (HANDS,) or not ranks.all():
            raise GameError("make a ranking with Ranking.from_keys(name, keys)")
        self._name = name
        self._bytes = ranks.tobytes()
        self._native = house_ranking(self.ranks)

    @classmethod
    def from_keys(cls, name: str, keys: Collection[Any]) -> "Ranking":
        """Ranks all hands by one sortable key each. The higher key wins, and equal keys tie.

        Args:
            name: What descriptions call the ranking.
            keys: 2,598,960 numbers, strings or tuples, in the order of `all_hands()`. The rows of
                a two-dimensional array or of a DataFrame compare as tuples do.

        Returns:
            The ranking, in which the lowest key has rank 1.

        Raises:
            GameError: The number of keys is wrong, one holds NaN, or over 65,535 are distinct.
            DramahaError: An entry is masked.
            TypeError: The keys cannot be sorted, or come in a set or a dict.

        Example:
            >>> spades = df.Ranking.from_keys("spades", (df.all_hands() % 4 == 3).sum(axis=1))
            >>> df.draw_rank("As Ks 7c 5d 2h", spades)
            3
        """
        check_ordered(keys, "keys")
        if len(keys) != HANDS:
            raise GameError(f"keys must have one entry for each of {HANDS:,} hands: {len(keys):,}")
        places = functools.reduce(_refine, _columns(keys), np.zeros(HANDS, np.int64))
        return cls(name, (places + 1).astype(np.uint16))

    @property
    def name(self) -> str:
        """What descriptions call the ranking."""
        return self._name

    @property
    def ranks(self) -> NDArray[np.uint16]:
        """Each hand's rank, in the order of `all_hands()`."""
        return np.frombuffer(self._bytes, np.uint16)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranking) and self._bytes == other._bytes

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ranking, (self.name, self.ranks)

    def __deepcopy__(self, memo: object) -> "Ranking":
        return self

    def __repr__(self) -> str:
        return f"<Ranking {self.name!r} of {self.ranks.max():,} ranks>"


def _columns(keys: Any) -> list[NDArray[Any]]:
    """The keys as arrays that NumPy can sort, the most important first."""
    if hasattr(keys, "columns"):  # a DataFrame, each of whose columns has its own type
        return [column for _, series in keys.items() for column in _columns(series)]
    if getattr(getattr(keys, "dtype", None), "ordered", False):  # pandas's ordered categories
        codes, _ = keys.factorize(sort=True)
        return [np.where(codes < 0, np.nan, codes)]
    if not hasattr(keys, "__array__"):
        return [_places(keys)]
    array = unmasked(keys, "keys")
    if array.dtype.kind in "OV":
        return [_places(array.tolist())]
    return list(array.reshape(HANDS, -1).T)


def _refine(places: NDArray[np.int64], column: NDArray[Any]) -> NDArray[np.int64]:
    """Breaks the ties in `places` by one more column."""
    if column.dtype.kind == "c":
        raise TypeError("keys must be sortable, and complex numbers are not")
    distinct, within = np.unique(column, return_inverse=True)
    _check_keys(len(distinct), bool((distinct != distinct).any()))
    distinct, refined = np.unique(places * len(distinct) + within, return_inverse=True)
    _check_keys(len(distinct), False)
    return refined


def _places(keys: Collection[Any]) -> NDArray[np.int64]:
    hashable = [tuple(key) if isinstance(key, list) else key for key in keys]
    distinct = set(hashable)
    parts = [part for key in distinct for part in _parts(key)]
    if any(isinstance(part, frozenset) for part in parts):
        raise TypeError("keys must be sortable, and sets are not: use sorted tuples")
    _check_keys(len(distinct), any(part != part for part in parts))
    place = {key: i for i, key in enumerate(sorted(distinct))}
    return np.fromiter(map(place.__getitem__, hashable), np.int64, HANDS)


def _parts(key: Any) -> list[Any]:
    return [part for item in key for part in _parts(item)] if isinstance(key, tuple) else [key]


def _check_keys(distinct: int, has_nan: bool) -> None:
    if has_nan:
        raise GameError("keys must not hold NaN, which is neither higher nor lower than a number")
    if distinct > MAX_RANKS:
        raise GameError(f"a ranking has at most {MAX_RANKS:,} distinct keys, not {distinct:,}")
