"""Feeds arrays of any shape, strides and integer type to C, a block of dense bytes at a time."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._native.rows import RowKernel, first_faulty_row
from ._native.rows import dense_bytes as dense_bytes
from .cards import CardsLike, card_array, check_distinct, check_size, row_label
from .errors import CardError, DramahaError, quoted

# Dense bytes need no copy, and are cut up only to let Ctrl-C through. Copies should stay in cache.
DENSE_BLOCK = 1 << 22
COPIED_BLOCK = 1 << 15


def card_rows(cards: CardsLike, name: str, sizes: Collection[int]) -> NDArray[Any]:
    array = card_array(cards, name)
    check_size(array.shape[-1], name, sizes)
    return array


def leading_shape(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    if shapes.count(shapes[0]) == len(shapes):
        return shapes[0]
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(map(str, shapes))
        raise CardError(f"rows of cards do not broadcast together: {listed}") from None


def output(
    out: NDArray[Any] | None, shape: tuple[int, ...], dtype: DTypeLike, *inputs: NDArray[Any]
) -> NDArray[Any]:
    """A new array, or the caller's once it is checked."""
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        found = out.dtype if isinstance(out, np.ndarray) else quoted(out)
        raise TypeError(f"out must be an array of {np.dtype(dtype)}, not {found}")
    if out.shape != shape:
        raise DramahaError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise DramahaError("out is read-only")
    if any(np.shares_memory(out, cards) for cards in inputs):
        raise DramahaError("out shares memory with the cards")
    return out


def is_dense(array: NDArray[Any]) -> bool:
    return array.flags.c_contiguous and array.flags.aligned


def run_rows(
    kernel: RowKernel,
    shape: tuple[int, ...],
    inputs: Mapping[str, NDArray[Any]],
    out: NDArray[Any],
    block: int = DENSE_BLOCK,
    common: Mapping[str, Sequence[int]] | None = None,
) -> None:
    """Calls `kernel(*cards, rows, out)` over arrays whose leading axes broadcast to `shape`.

    An input whose name has `{}` in it has an axis of seats before its cards. `common` names
    cards that the kernel adds to every row.
    """
    whole = {}
    for name, cards in inputs.items():
        full = shape + cards.shape[-2 if "{}" in name else -1 :]
        whole[name] = cards = cards if cards.shape == full else np.broadcast_to(cards, full)
        if cards.itemsize > 1 or not cards.flags.c_contiguous or not is_dense(out):
            block = min(block, COPIED_BLOCK)
    done = 0
    for index, rows in _blocks(shape, block):
        target = out[index]
        dense = target if is_dense(target) else np.empty(target.shape, out.dtype)
        faulty = first_faulty_row(kernel, [cards[index] for cards in whole.values()], rows, dense)
        if faulty is not None:
            row = np.unravel_index(done + faulty, shape) if shape else ()
            _explain(whole, tuple(map(int, row)), common or {})
        if dense is not target:
            target[...] = dense
        done += rows


def _blocks(shape: Sequence[int], limit: int) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Indexes that cut an array into consecutive blocks, each with its number of rows."""
    size = math.prod(shape)
    if size <= limit:
        if size:
            yield (...,), size
        return
    inner = size // shape[0]
    if inner > limit:
        for i in range(shape[0]):
            yield from (((i, *index), rows) for index, rows in _blocks(shape[1:], limit))
        return
    step = limit // inner
    for start in range(0, shape[0], step):
        yield (slice(start, start + step),), min(step, shape[0] - start) * inner


def _explain(
    inputs: Mapping[str, NDArray[Any]], row: tuple[int, ...], common: Mapping[str, Sequence[int]]
) -> NoReturn:
    """C says only which row is faulty. This finds out why."""
    groups: dict[str, list[int]] = {}
    for name, cards in inputs.items():
        hands = np.atleast_2d(cards[row]).tolist()
        groups |= {name.format(seat): hand for seat, hand in enumerate(hands)}
    check_distinct({**groups, **common}, row_label(row))
    raise CardError(f"{row_label(row)}the cards changed during the call")
