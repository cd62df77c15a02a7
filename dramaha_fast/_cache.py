"""The one cache. All that is slow to make and quick to reuse shares its limit in bytes.

What it holds depends only on its key, so dropping any of it changes no result.
"""

import functools
import itertools
import os
import random
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

import numpy as np
from cachetools import RRCache

from ._machine import usable_memory
from ._old_names import publish
from .errors import whole_number

__all__ = ["cache_limit", "clear_caches"]

Arguments = TypeVarTuple("Arguments")
Owner = TypeVar("Owner")
Value = TypeVar("Value")

DEFAULT_LIMIT = 2 * 10**9
# Finding the default limit takes 20 ms, so that waits until a program has kept this much.
_UNTIL_KNOWN = 1 << 26
_ABSENT = object()
_ENTRY_BYTES = 500  # for a key, and the objects around a value's arrays


@dataclass(slots=True)
class _Entry:
    value: Any
    size: int
    last_use: int


def _stalest_of_a_few(keys: Sequence[Hashable]) -> Hashable:
    """Dropping the very stalest would miss every time in a loop over slightly too many keys. This
    misses gradually more often, and still spares what is in constant use."""
    return min(_chance.choices(keys, k=3), key=lambda key: _entries[key].last_use)


def _empty(limit: int) -> RRCache[Hashable, _Entry]:
    return RRCache(limit, _stalest_of_a_few, lambda entry: entry.size)


_limit: int | None = None
_entries, _clock, _chance = _empty(_UNTIL_KNOWN), itertools.count(), random.Random(0)
_writing = threading.RLock()  # a read is one lookup in a dict, and needs no lock
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_writing.acquire, after_in_parent=_writing.release, after_in_child=_writing.release
    )


def cache_limit(size: int | None = None) -> int:
    """Gets or sets the bytes that all of this package's caches may keep between them.

    They hold prepared boards, policies, lists of hands and solved rivers. No result depends on
    them: past the limit, work only gets slower. C's write-once tables are outside it.

    Args:
        size: The new limit, from 0 up. The default is 2 GB, or a quarter of the memory that the
            process may use if that is less.

    Returns:
        The limit now in force.

    Raises:
        DramahaError: The size is negative.
        TypeError: It is not a whole number.

    Example:
        >>> usual = df.cache_limit()
        >>> df.cache_limit(500e6), df.cache_limit(usual) == usual
        (500000000, True)
    """
    global _limit, _entries
    if size is None and _limit is not None:
        return _limit
    size = min(DEFAULT_LIMIT, usable_memory() // 4) if size is None else size
    limit = whole_number(size, "the cache's size", 0)
    with _writing:
        kept = sorted(_entries.items(), key=lambda item: item[1].last_use)
        _limit, _entries = limit, _empty(limit)
        for key, entry in kept:
            _store(key, entry)
    return limit


def clear_caches() -> None:
    """Frees all that `cache_limit` covers, but for what a running call or a result still holds.

    Example:
        >>> df.clear_caches()
    """
    global _entries
    with _writing:
        _entries = _empty(int(_entries.maxsize))


def find(key: Hashable, default: Any = None) -> Any:
    try:
        entry = _entries[key]
    except KeyError:
        return default
    entry.last_use = next(_clock)
    return entry.value


def keep(key: Hashable, value: Value, size: int | None = None) -> Value:
    entry = _Entry(value, _ENTRY_BYTES + (size_of(value) if size is None else size), next(_clock))
    if _limit is None and _entries.currsize + entry.size > _UNTIL_KNOWN:
        cache_limit()
    with _writing:
        _store(key, entry)
    return value


def has_paid_for(key: Hashable, work: float, price: float) -> bool:
    """Adds up the work done without some table. True when that reaches the table's price, and the
    count then starts again, so that a table which is dropped has to be earned anew."""
    total: float = find((has_paid_for, key), 0) + work
    keep((has_paid_for, key), total if total < price else 0)
    return total >= price


def _store(key: Hashable, entry: _Entry) -> None:
    try:
        if entry.size <= _entries.maxsize:
            _entries[key] = entry
    except BaseException:  # Ctrl-C may have struck between two of its records
        clear_caches()
        raise


def size_of(value: Any) -> int:
    """The bytes of the arrays in a value. Any other object that is large has an `nbytes`."""
    if isinstance(value, np.ndarray) and 0 in value.strides:  # broadcast from less
        return size_of(value.base)
    if isinstance(value, tuple | list):
        return sum(map(size_of, value))
    return int(getattr(value, "nbytes", 0))


class cached(Generic[*Arguments, Value]):
    """Keeps a function's results by its arguments. Threads that race each compute."""

    def __init__(self, compute: Callable[[*Arguments], Value]) -> None:
        functools.update_wrapper(self, compute, updated=())
        self._compute = compute
        self._name = object()  # in keys, where the function would keep all that it refers to alive

    def __call__(self, *arguments: *Arguments) -> Value:
        key = self._name, arguments
        value: Value = find(key, _ABSENT)
        return keep(key, self._compute(*arguments)) if value is _ABSENT else value

    def at_hand(self, *arguments: *Arguments) -> Value | None:
        found: Value | None = find((self._name, arguments))
        return found


def cached_method(
    method: Callable[[Owner, *Arguments], Value],
) -> Callable[[Owner, *Arguments], Value]:
    """As `cached`, for an object that never changes. The keys do not keep it alive."""

    @functools.wraps(method)
    def find_or_compute(owner: Owner, *arguments: *Arguments) -> Value:
        key = vars(owner).setdefault("_cache_name", object()), method, arguments
        value: Value = find(key, _ABSENT)
        return keep(key, method(owner, *arguments)) if value is _ABSENT else value

    return find_or_compute


publish(globals())
