"""Rankings, and the kernels that rank and deal cards: csrc/rank/."""

import importlib.machinery
import importlib.util
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .library import allocated, expect_success, ffi, lib, pointer
from .rows import RowKernel

ORDERS: dict[str, int] = {
    "high": lib.DRAMAHA_HIGH,
    "2-7": lib.DRAMAHA_DEUCE_SEVEN,
    "a-5": lib.DRAMAHA_ACE_FIVE,
    "badugi": lib.DRAMAHA_BADUGI,
    "49": lib.DRAMAHA_FORTY_NINE,
    "zero": lib.DRAMAHA_ZERO,
    "21": lib.DRAMAHA_TWENTY_ONE,
}
_POKER_HANDS = {
    lib.DRAMAHA_NO_PAIR: "high card",
    lib.DRAMAHA_PAIR: "one pair",
    lib.DRAMAHA_TWO_PAIR: "two pair",
    lib.DRAMAHA_TRIPS: "three of a kind",
    lib.DRAMAHA_STRAIGHT: "straight",
    lib.DRAMAHA_FLUSH: "flush",
    lib.DRAMAHA_FULL_HOUSE: "full house",
    lib.DRAMAHA_QUADS: "four of a kind",
    lib.DRAMAHA_STRAIGHT_FLUSH: "straight flush",
}


def rule_flags(face_points: bool, skip_zero_cards: bool, bust: bool) -> int:
    chosen = {
        lib.DRAMAHA_FACE_POINTS: face_points,
        lib.DRAMAHA_SKIP_ZERO_CARDS: skip_zero_cards,
        lib.DRAMAHA_BUST: bust,
    }
    return sum(int(flag) for flag, is_on in chosen.items() if is_on)


def builtin_ranking(order: int, rules: int) -> Any:
    return allocated(lib.dramaha_builtin_ranking(order, rules))


def house_ranking(ranks: NDArray[np.uint16]) -> Any:
    """Valid for as long as the memory of `ranks` is."""
    return ffi.new("dramaha_ranking *", {"layout": lib.DRAMAHA_BY_HAND, "ranks": pointer(ranks)})


class Verdict(NamedTuple):
    """Which of the last two fields has a meaning depends on the ranking."""

    playing: list[int]
    poker_hand: str
    points: int


def judge(order: int, rules: int, hole: Sequence[int]) -> Verdict:
    verdict = lib.dramaha_judge(order, rules, hole)
    playing = [card for place, card in enumerate(hole) if verdict.playing >> place & 1]
    return Verdict(playing, _POKER_HANDS.get(verdict.category, ""), verdict.category)


def draw_ranks(ranking: Any) -> RowKernel:
    return lambda *arrays: int(lib.dramaha_draw_ranks(ranking, *arrays))


def omaha_ranks(board_size: int) -> RowKernel:
    return lambda holes, boards, *rest: int(
        lib.dramaha_omaha_ranks(holes, boards, board_size, *rest)
    )


def omaha_ranks_on(board: Sequence[int]) -> RowKernel:
    return lambda holes, *rest: int(lib.dramaha_omaha_ranks_on(holes, board, len(board), *rest))


def shares(ranking: Any, busts_play_omaha: bool, seats: int) -> RowKernel:
    return lambda holes, *rest: int(
        lib.dramaha_shares(ranking, busts_play_omaha, holes, seats, *rest)
    )


def deal(seed: int, stream: int, dead: int, deals: NDArray[np.uint8]) -> None:
    rows, size = deals.shape
    expect_success(lib.dramaha_deal(seed, stream, dead, size, rows, pointer(deals)))


def load_builtins() -> Any:
    """csrc/python/builtins.c, which is a second module in the binding's shared object."""
    name, binding = "dramaha_fast._builtins", importlib.util.find_spec("dramaha_fast._binding")
    assert binding is not None
    loader = importlib.machinery.ExtensionFileLoader(name, str(binding.origin))
    module = loader.create_module(importlib.machinery.ModuleSpec(name, loader, origin=loader.path))
    loader.exec_module(module)
    return module
