"""Exact results for all of seat 0's discards.

Against known cards, each way to finish the other hands and the board is one scenario of
csrc/vectors/scenarios.h, and one pass values every hand that seat 0 could draw to. Ranges, policies
and the open card are enumerated one discard at a time.
"""

import functools
import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.bit_sets import list_hands
from .._native.equity import Rivals
from .._native.scenarios import BATCH, Scenarios, listed_scenarios
from ..cards import cards_in
from ..ranks import draw_rank, omaha_rank
from ..vectors.hand_sets import sets_of
from ._exact import Size, enumerate_deals, exact_size
from ._spot import Move, Spot
from ._tallies import Tally
from ._to_native import Dealing, to_native

MAX_SCENARIOS = 2_000_000
CHUNK = 4 * BATCH
SECONDS_A_BATCH = 0.015


def options_size(options: Sequence[Move], spot: Spot, fitting: float) -> Size:
    sizes = [exact_size(_playing(spot, move), fitting) for move in options]
    scenarios = _scenario_count(spot)
    seconds = sum(
        size.seconds
        for move, size in zip(options, sizes, strict=True)
        if scenarios is None or spot.game._is_face_up(move.drawn)
    )
    seconds += SECONDS_A_BATCH * math.ceil((scenarios or 0) / BATCH)
    return Size(sum(size.deals for size in sizes), seconds)


def enumerate_options(spot: Spot, options: Sequence[Move], runner: Runner) -> Tally:
    by_mask = None if _scenario_count(spot) is None else _count_all_discards(spot, runner)
    hand = cards_in(spot.plans[0].held)
    rows, deals = [], 0
    for move in options:
        if by_mask is None or spot.game._is_face_up(move.drawn):
            playing = _playing(spot, move)
            tally = enumerate_deals(playing, exact_size(playing), runner)
            rows.append(tally.outcomes[0])
            deals += tally.deals
        else:
            mask = sum(1 << i for i, card in enumerate(hand) if (move.discards or 0) >> card & 1)
            rows.append(by_mask[mask])
            deals += int(rows[-1].sum())
    return Tally(np.array(rows), deals)


def _playing(spot: Spot, move: Move) -> Spot:
    return spot.with_plan(0, spot.plans[0]._replace(moves=(move,)))


def _scenario_count(spot: Spot) -> int | None:
    """None if the opponents cannot be listed as scenarios."""
    count, stub = 1, spot.stub.bit_count()
    for plan in spot.plans[1:]:
        if plan.moves or plan.hands is not None:
            return None
        count *= math.comb(stub, plan.unknown)
        stub -= plan.unknown
    count *= math.comb(stub, spot.board_missing)
    return count if count <= MAX_SCENARIOS else None


def _completions(spot: Spot) -> list[NDArray[np.uint64]]:
    """Every way to finish each opponent's hand and, last, the board, as card sets."""
    groups: list[NDArray[np.uint64]] = []
    taken = np.zeros(1, np.uint64)
    for known in (*(plan.held for plan in spot.plans[1:]), spot.board):
        sets = sets_of(cards_in(spot.stub), 5 - known.bit_count())
        old, new = np.nonzero(taken[:, None] & sets == 0)
        groups = [*(group[old] for group in groups), sets[new] | np.uint64(known)]
        taken = taken[old] | sets[new]
    return groups


def _scenario_chunks(spot: Spot) -> Iterator[tuple[Scenarios, Rivals]]:
    """Scenarios, in groups that agree on how the best opponents stand."""
    groups = _completions(spot)
    *holes, boards = map(list_hands, groups)
    omaha = np.array([omaha_rank(hole, boards) for hole in holes])
    draw = np.array([draw_rank(hole, spot.game) for hole in holes])
    best_omaha, best_draw = omaha.max(axis=0), draw.max(axis=0)
    taken = np.bitwise_or.reduce(groups)
    standings = np.array(
        [(omaha == best_omaha).sum(axis=0), best_draw, (draw == best_draw).sum(axis=0)]
    )
    order = np.lexsort(standings)
    changes = np.flatnonzero(np.diff(standings[:, order]).any(axis=0))
    for alike in np.split(order, changes + 1):
        omaha_holders, rank, draw_holders = standings[:, alike[0]].tolist()
        rivals = Rivals(rank, draw_holders, omaha_holders)
        for start in range(0, len(alike), CHUNK):
            rows = alike[start : start + CHUNK]
            yield listed_scenarios(groups[-1][rows], taken[rows], best_omaha[rows]), rivals


def _count_chunk(spot: Spot, chunk: tuple[Scenarios, Rivals]) -> Floats:
    deck = cards_in(spot.stub) + cards_in(spot.plans[0].held)
    # A hand whose last card is from the stub has thrown all five.
    tops = range(4 if spot.game.max_draw == 5 else max(len(deck) - 5, 4), len(deck))
    return to_native(spot, Dealing.EVERY_DEAL).tally_discards(deck, tops, *chunk)


def _count_all_discards(spot: Spot, runner: Runner) -> Floats:
    """Outcomes by discard mask."""
    spot = spot.with_plan(0, spot.plans[0]._replace(moves=()))
    chunks = list(_scenario_chunks(spot))
    return functools.reduce(np.add, runner.map(functools.partial(_count_chunk, spot), chunks))
