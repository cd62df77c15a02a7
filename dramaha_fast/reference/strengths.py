"""Strength, with each definition as a plain sum.

Each sum is made of the one before, and a flop's would take many minutes. So the later functions
take the measure that they average as an argument, and a test can check one step at a time.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from statistics import fmean, pstdev
from typing import TypeAlias

from ..cards import DECK
from ..games import Game
from .rankings import Value, draw_value, high

Hand: TypeAlias = Sequence[int]
Halves: TypeAlias = tuple[float, float]  # draw, Omaha


def share_against(value: Value, weights: Iterable[tuple[Value, float]]) -> float:
    """The part of the weight that a value beats, with ties counting half."""
    won = total = 0.0
    for other, weight in weights:
        total += weight
        if value > other:
            won += weight
        elif value == other:
            won += weight / 2
    return won / total


def draw_strength(hole: Hand, game: Game, final_hands: Iterable[tuple[Hand, float]]) -> float:
    """`final_hands` are those that the board-blind policy makes, each with its weight."""
    weights = ((draw_value(hand, game), weight) for hand, weight in final_hands)
    return share_against(draw_value(hole, game), weights)


def river_strength(hole: Hand, board: Hand) -> float:
    """Against every hand without a board card, even those that hold one of the hole's."""
    river = tuple(sorted(board))
    return share_against(_best_pair(hole, river), _live_hands(river).items())


def omaha_strength(
    hole: Hand, board: Hand, on_river: Callable[[Hand, Hand], float] = river_strength
) -> tuple[float, float]:
    """The mean and the spread, over every run-out."""
    runouts = combinations(_stub(hole, board), 5 - len(board))
    strengths = [on_river(hole, [*board, *runout]) for runout in runouts]
    return fmean(strengths), pstdev(strengths)


def after_discard(
    hole: Hand, mask: int, board: Hand, game: Game, measure: Callable[[Hand], Halves]
) -> Halves:
    """The mean over every replacement. `measure` gives a hand's strengths once this draw is over.

    After the last draw those are `draw_strength` and `omaha_strength`. After an earlier one they
    are `after_best_discard`.
    """
    kept = [card for place, card in enumerate(sorted(hole)) if not mask >> place & 1]
    count = 5 - len(kept)
    made = [measure([*kept, *new]) for new in combinations(_stub(hole, board), count)]
    if count == 1 and game.open_card:
        refused = [_mean(made[:i] + made[i + 1 :]) for i in range(len(made))]
        made = [max(options, key=sum) for options in zip(made, refused, strict=True)]
    return _mean(made)


def after_best_discard(by_mask: Sequence[Halves], game: Game) -> Halves:
    """From the `after_discard` of all 32 masks: the legal one with the best sum."""
    legal = [mask for mask in range(32) if mask.bit_count() <= game.max_draw]
    return max((by_mask[mask] for mask in sorted(legal, key=int.bit_count)), key=sum)


def _stub(hole: Hand, board: Hand) -> list[int]:
    return [card for card in range(DECK) if card not in hole and card not in board]


def _mean(strengths: Sequence[Halves]) -> Halves:
    return fmean(draw for draw, _ in strengths), fmean(omaha for _, omaha in strengths)


@functools.lru_cache(maxsize=4096)
def _pair_value(pair: tuple[int, ...], river: tuple[int, ...]) -> Value:
    return max(high([*pair, *three]) for three in combinations(river, 3))


def _best_pair(hole: Hand, river: tuple[int, ...]) -> Value:
    return max(_pair_value(pair, river) for pair in combinations(hole, 2))


@functools.lru_cache(maxsize=64)
def _live_hands(river: tuple[int, ...]) -> Counter[Value]:
    """How many hands have each value. Those that differ only in suits that cannot flush are valued
    once, as if all such cards were of one suit."""
    suits = [card % 4 for card in river]
    idle = [suit for suit in range(4) if suits.count(suit) < 3]
    cards = [card - card % 4 + idle[0] if card % 4 in idle else card for card in _stub((), river)]
    values: Counter[Value] = Counter()
    for hand, count in Counter(combinations(sorted(cards), 5)).items():
        values[_best_pair(hand, river)] += count
    return values
