"""Puts other cards into observations and tables. Nothing is checked: C trusts the caller."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import lib, pointer
from .observations import OBSERVATION, PROMPT, Observations
from .quick_draws import QuickDraw
from .tables import TABLE, NativeTables

CardSets = NDArray[np.uint64]


def give_cards(observations: Observations, cards: CardSets, random: NDArray[np.float64]) -> None:
    """For observations that nobody has read yet. A row of `cards` is a hole and its discards."""
    own = OBSERVATION.fields(observations.structs)["own"]
    own["hole"], own["discards"][:, : observations.setup.draws] = cards[:, 0], cards[:, 1:]
    PROMPT.fields(observations.prompts)["random"] = random


def give_showdown(tables: NativeTables, holes: CardSets, boards: NDArray[np.uint8]) -> None:
    """For finished tables. Holes are ranked one by one, so they may share cards with each other."""
    state = TABLE.fields(tables.structs)["state"]
    state["seats"]["hole"][:, : tables.setup.seats], state["deck"][:, :5] = holes, boards


def shuffle_to_come(
    tables: NativeTables, shown: NDArray[np.bool], keys: NDArray[np.float64]
) -> None:
    """Puts the stub and the board cards that are not `shown` in the order of (tables, 52) keys."""
    state: Any = TABLE.fields(tables.structs)["state"]
    is_to_come = state["undealt"][:, None] >> np.arange(52, dtype=np.uint64) & 1 == 1
    is_to_come[:, :5] = ~shown
    order = np.where(is_to_come, keys, 2).argsort(axis=1)
    is_first = np.arange(52) < is_to_come.sum(axis=1, keepdims=True)
    state["deck"][is_to_come] = np.take_along_axis(state["deck"], order, axis=1)[is_first]


def quick_actions(
    quick: QuickDraw,
    holes: CardSets,
    boards: NDArray[np.uint8],
    draw: int,
    open_cards: NDArray[np.uint8] | None = None,
) -> NDArray[np.int64]:
    """Each hole's discard at that draw, or its answer to an open card that is among its five."""
    structs, actions = OBSERVATION.zeros(len(holes)), np.empty(len(holes), np.int64)
    seen = OBSERVATION.fields(structs)
    seen["own"]["hole"], seen["board"], seen["play"]["draws_done"] = holes, boards, draw
    seen["play"]["phase"] = lib.DRAMAHA_DECLARATIONS
    if open_cards is not None:
        seen["play"]["phase"] = lib.DRAMAHA_REPLACEMENTS
        seen["dealing"]["open_cards"][:, 0, draw] = open_cards
    rows = OBSERVATION.pointer(structs)
    lib.dramaha_game_kernels().quick_actions(quick.pointer, rows, len(holes), pointer(actions))
    return actions
