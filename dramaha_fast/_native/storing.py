"""Tables and observations as named arrays, for pickles: csrc/game/restore.c.

The names on the left of the maps below are stored data, and must never change. The paths on their
right follow the C structs. A play is not stored at all, but replayed from its history.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import DramahaError
from .history import ENTRY, PADDING, Columns, entries_of, lengths_of
from .library import ffi, lib
from .observations import CHOICES, OBSERVATION, PROMPT, Observations
from .play import MAX_CHIPS, Setup
from .tables import TABLE, NativeTables, Step

Stored = dict[str, NDArray[Any]]

_DEALING = {
    "open cards": "dealing.open_cards",
    "served": "dealing.served",
    "served reshuffled": "dealing.served_reshuffled",
    "reshuffled discards": "dealing.reshuffled_discards",
    "reshuffled open cards": "dealing.reshuffled_open_cards",
}
_TABLE_FIELDS = {name: f"state.{path}" for name, path in _DEALING.items()} | {
    "holes": "state.seats.hole",
    "discards": "state.seats.discards",
    "deck": "state.deck",
    "undealt": "state.undealt",
    "stacked": "state.stacked",
    "shuffled": "state.shuffled",
    "shuffle stream": "state.random",
    "deal stream": "deals",
    "luck stream": "luck",
    "random": "random",
}
_OBSERVATION_FIELDS = _DEALING | {"hole": "own.hole", "discards": "own.discards", "board": "board"}


def _at(records: NDArray[Any], path: str) -> NDArray[Any]:
    for name in path.split("."):
        records = records[name]
    return records


def _store(
    setup: Setup, records: NDArray[Any], fields: Mapping[str, str], history: Columns
) -> Stored:
    stored = {name: _at(records, path).copy() for name, path in fields.items()}
    if setup.row_stacks is not None:
        stored["stacks"] = setup.row_stacks
    longest = (history["action"] != PADDING["action"]).sum(axis=1).max(initial=0)
    return stored | {f"history {name}": each[:, :longest].copy() for name, each in history.items()}


def _read(stored: Stored, name: str, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    array = stored.get(name)
    if not isinstance(array, np.ndarray) or array.shape != shape:
        raise DramahaError(f"the pickle is damaged: {name!r} is missing, or of the wrong shape")
    if not np.can_cast(array.dtype, dtype, "equiv"):
        raise DramahaError(f"the pickle is damaged: {name!r} is of the wrong type")
    return np.array(array, dtype, order="C")


def _read_history(stored: Stored) -> NDArray[np.void]:
    shape = np.shape(stored.get("history action", ()))
    if len(shape) != 2:
        raise DramahaError("the pickle is damaged: it has no history")
    types = ENTRY.fields(ENTRY.empty(0)).dtype
    columns = {name: _read(stored, f"history {name}", shape, types[name]) for name in PADDING}
    return entries_of(columns)


def _with_stored_stacks(setup: Setup, stored: Stored, count: int) -> Setup:
    if "stacks" not in stored:
        return setup
    stacks = _read(stored, "stacks", (count, setup.seats), np.dtype(np.int64))
    if ((stacks < 1) | (stacks > MAX_CHIPS)).any():
        raise DramahaError("the pickle is damaged: a stack is out of range")
    return setup.with_stacks(stacks)


def _fill(records: NDArray[Any], fields: Mapping[str, str], stored: Stored) -> None:
    for name, path in fields.items():
        field = _at(records, path)
        field[...] = _read(stored, name, field.shape, field.dtype)


def _replay(setup: Setup, entries: NDArray[np.void], plays: NDArray[Any]) -> None:
    first = ffi.cast("dramaha_play *", plays.ctypes.data)
    status = lib.dramaha_replay(
        setup.struct, ENTRY.pointer(entries), *entries.shape, first, plays.strides[0]
    )
    _check(status, "history")


def _check(status: int, part: str) -> None:
    if status != lib.DRAMAHA_OK:
        raise DramahaError(f"the pickle is damaged: table {status} has an impossible {part}")


def store_tables(tables: NativeTables, last: Step, history: Columns) -> Stored:
    stored = _store(tables.setup, TABLE.fields(tables.structs), _TABLE_FIELDS, history)
    return stored | {"rewards": last.rewards, "done": last.done}


def restore_tables(
    setup: Setup, stored: Stored
) -> tuple[NativeTables, NDArray[np.void], NDArray[Any], NDArray[Any]]:
    """With the entries of their histories, and the last step's `rewards` and `done`."""
    entries = _read_history(stored)
    count = len(entries)
    setup = _with_stored_stacks(setup, stored, count)
    rewards = _read(stored, "rewards", (count, setup.seats), np.dtype(np.int64))
    done = _read(stored, "done", (count,), np.dtype(np.bool))
    structs = TABLE.zeros(count)
    records = TABLE.fields(structs)
    _fill(records, _TABLE_FIELDS, stored)
    _replay(setup, entries, records["state"]["play"])
    records["age"] = lengths_of(entries)
    _check(lib.dramaha_check_tables(setup.struct, TABLE.pointer(structs), count), "deal")
    return NativeTables(setup, structs), entries, rewards, done


def store_observations(seen: Observations, history: Columns) -> Stored:
    stored = _store(seen.setup, OBSERVATION.fields(seen.structs), _OBSERVATION_FIELDS, history)
    return stored | {"random": seen.random()}


def restore_observations(setup: Setup, stored: Stored) -> tuple[Observations, NDArray[np.void]]:
    entries = _read_history(stored)
    count = len(entries)
    setup = _with_stored_stacks(setup, stored, count)
    random = _read(stored, "random", (count,), np.dtype(np.float64))
    if not ((random >= 0) & (random < 1)).all():
        raise DramahaError("the pickle is damaged: a random number is not from 0 to 1")
    structs, prompts, choices = OBSERVATION.zeros(count), PROMPT.zeros(count), CHOICES.empty(count)
    records, observations = OBSERVATION.fields(structs), OBSERVATION.pointer(structs)
    _fill(records, _OBSERVATION_FIELDS, stored)
    _replay(setup, entries, records["play"])
    _check(lib.dramaha_check_observations(setup.struct, observations, count), "deal")

    lib.dramaha_observed_choices(setup.struct, observations, count, CHOICES.pointer(choices))
    PROMPT.fields(prompts)["legal"] = CHOICES.fields(choices)["legal"]
    PROMPT.fields(prompts)["player"] = records["play"]["player"]
    PROMPT.fields(prompts)["random"] = random
    return Observations(setup, structs, prompts), entries
