"""Two ranges on the river, exactly, in time that is nearly linear in their hands.

The sweep of csrc/vectors/sweep.c gives the weight of the deals that one seat wins in one half. A
scoop needs both halves at once. So the Omaha ranks are cut in two: the hero's upper part beats the
villain's lower part at Omaha, which leaves only the draw half to sweep. Then each part is cut
again. A river has under 200 Omaha ranks, so a hand is in about eight sweeps.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.bit_sets import list_hands
from .._native.sweeps import sort_by_rank, weight_beaten
from ..cards import Cards, cards_in
from ..rankings import HANDS
from ..ranks import omaha_rank
from ..vectors import faced, hand_index
from ..vectors.hand_sets import sets_of
from ..vectors.showdown import heads_up_draw_ranks
from ._spot import Spot

SECONDS_A_HAND, SECONDS_TO_START = 1e-6, 0.05
# Sums that cancel leave noise, so the deals that fit must be at least this share of all pairs.
LEAST_FIT = 1e-6


class _Hands(NamedTuple):
    """One seat's hands, by rising Omaha rank."""

    cards: NDArray[np.uint8]
    weights: Floats
    draw: NDArray[np.uint16]
    omaha: NDArray[np.uint16]

    def between(self, lowest: int, end: int) -> "_Hands":
        """Those with an Omaha rank from `lowest` up to but not including `end`."""
        rows = slice(*np.searchsorted(self.omaha, np.array([lowest, end], np.uint16)))
        return _Hands(self.cards[rows], self.weights[rows], self.draw[rows], self.omaha[rows])


def river_seconds(spot: Spot) -> float:
    """Roughly how long this takes, or infinity for a spot that it cannot answer."""
    if len(spot.plans) != 2 or spot.board_missing or any(plan.moves for plan in spot.plans):
        return math.inf
    hands = sum(plan.hand_count(spot.stub.bit_count()) for plan in spot.plans)
    return SECONDS_TO_START + SECONDS_A_HAND * hands


def measure_river(spot: Spot, runner: Runner) -> tuple[dict[str, Floats], int] | None:
    """The shares and chances, and the number of deals. None if hardly any weight fits together."""
    first, second = (_hands_of(spot, seat) for seat in (0, 1))
    fitting, deals = _fitting(first, second, spot.shown)
    if fitting < LEAST_FIT * first.weights.sum() * second.weights.sum():
        return None
    cuts = _cuts([*np.union1d(first.omaha, second.omaha).tolist(), 2**16 - 1])
    sweeps = []
    for hero, villain in ((first, second), (second, first)):
        by_omaha = hero._replace(draw=hero.omaha), villain._replace(draw=villain.omaha)
        sweeps += [(hero, villain), by_omaha]
        sweeps += [(hero.between(mid, end), villain.between(low, mid)) for low, mid, end in cuts]
    won = np.reshape(list(runner.map(_weight_won, sweeps)), (2, -1)) / fitting
    draw_win, omaha_win, scoop = won[:, 0].copy(), won[:, 1].copy(), won[:, 2:].sum(axis=1)
    draw_tie, omaha_tie = (
        np.full(2, max(round(1 - wins.sum(), 13), 0.0)) for wins in (draw_win, omaha_win)
    )
    draw, omaha = draw_win + draw_tie / 2, omaha_win + omaha_tie / 2
    measures = {"equity": (draw + omaha) / 2, "draw": draw, "omaha": omaha, "scoop": scoop}
    measures |= {"draw_win": draw_win, "draw_tie": draw_tie}
    measures |= {"omaha_win": omaha_win, "omaha_tie": omaha_tie}
    return {name: np.minimum(values, 1) for name, values in measures.items()}, deals


def _hands_of(spot: Spot, seat: int) -> _Hands:
    plan = spot.plans[seat]
    if plan.hands is None:
        sets = sets_of(cards_in(spot.stub), plan.unknown) | np.uint64(plan.held)
        weights = np.ones(len(sets))
    else:
        sets, weights = plan.hands.live_hands()
    cards = list_hands(sets)
    omaha = omaha_rank(cards, spot.shown)
    order = np.argsort(omaha, kind="stable")
    cards, omaha = cards[order], omaha[order]
    draw = heads_up_draw_ranks(cards, spot.game, np.ones(len(cards), bool), omaha)
    return _Hands(cards, weights[order] / weights.max(), draw, omaha)


def _cuts(ranks: list[int]) -> list[tuple[int, int, int]]:
    """The start, middle and end of each part of two ranks or more. The last rank only ends."""
    if len(ranks) <= 2:
        return []
    mid = len(ranks) // 2
    return [(ranks[0], ranks[mid], ranks[-1]), *_cuts(ranks[: mid + 1]), *_cuts(ranks[mid:])]


def _weight_won(sides: tuple[_Hands, _Hands]) -> float:
    """Of the deals where the first side's `draw` rank is the higher."""
    hero, villain = sides
    if not len(hero.cards) or not len(villain.cards):
        return 0
    heroes, villains = (
        sort_by_rank(hero.cards, hero.draw),
        sort_by_rank(villain.cards, villain.draw),
    )
    return float((hero.weights * weight_beaten(heroes, villains, villain.weights)).sum())


def _fitting(first: _Hands, second: _Hands, board: Cards) -> tuple[float, int]:
    """The weight, and the number, of the pairs of hands that share no card."""
    ours, theirs, vector = hand_index(first.cards), hand_index(second.cards), np.zeros(HANDS)
    vector[theirs] = second.weights
    weight = (first.weights * faced(vector, board)[ours]).sum()
    vector[theirs] = 1
    return float(weight), round(faced(vector, board)[ours].sum())
