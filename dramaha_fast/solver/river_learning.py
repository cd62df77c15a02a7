"""Two ways to learn a river: quickly on a grid that ignores blockers, and then hand by hand."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.passes import Chain, Shares
from .._native.trees import RIVER
from .regrets import Learner, discounts, higher_level_wins
from .river_spots import Grade, RiverSpot, SeatPlay

TARGET, NARROW_TARGET = 0.002, 0.0001
NARROW = 2000  # hands in both ranges. So few need no grid, and can afford the finer target

# What an iteration hand by hand costs is its hands times the tree's ends.
DEFAULT_WORK = 600_000_000
FEWEST_BY_DEFAULT, MOST_BY_DEFAULT = 10, 20_000  # iterations
FIRST_GRADE = 3  # iterations, which are often enough to mend a near miss

FEWEST_LEVELS, MOST_LEVELS = 8, 64
GRID_ENTRIES = 1_000_000  # a tree with many actions gets fewer levels
GRID_ITERATIONS = 400

# How far hands trust the grid's play: the regret that they start with, in pots for each unit of
# the rival's reach, and how many iterations it is taken to have had.
GRID_REGRET = 0.1
GRID_AGE = 10


def _cut(
    ranks: Sequence[NDArray[np.uint16]], dealt: Sequence[Floats], levels: int
) -> list[NDArray[np.uint16]]:
    """Each seat's hands' levels in one half, by their percentile in both ranges together. Levels
    are finer at the top, where most chips go in."""
    by_rank = np.bincount(np.concatenate(ranks), np.concatenate(dealt))
    up_to = np.cumsum(by_rank)
    percentiles = (up_to - by_rank / 2) / up_to[-1]
    places = (percentiles + 1 - np.sqrt(1 - percentiles)) / 2
    level_of = np.minimum(places * levels, levels - 1).astype(np.uint16)
    return [level_of[each] for each in ranks]


def learn_on_grid(spot: RiverSpot, on_iteration: Callable[[], object]) -> list[SeatPlay]:
    """Hands at the same two levels play alike, and the seats are taken to be dealt apart."""
    levels = math.isqrt(GRID_ENTRIES // spot.tree.size.rows[RIVER])
    levels = min(max(levels, FEWEST_LEVELS), MOST_LEVELS)
    dealt = [spot.weights[seat] * spot.faced[seat] / spot.fit for seat in (0, 1)]
    draw, omaha = (_cut(by_seat, dealt, levels) for by_seat in zip(*spot.ranks, strict=True))
    cells = [draw[seat] * np.uint16(levels) + omaha[seat] for seat in (0, 1)]
    starts = (np.bincount(cells[seat], dealt[seat], levels**2) for seat in (0, 1))
    higher_wins = higher_level_wins(levels)
    chains = [Chain({RIVER: levels**2}, start) for start in starts]
    learner = Learner(spot.tree, chains, Shares(higher_wins, higher_wins))
    for _ in range(GRID_ITERATIONS):
        learner.iterate()
        on_iteration()
    weights = learner.strategy()[RIVER]
    return [SeatPlay(weights, columns) for columns in cells]


class HandLearner:
    """Discounted CFR as in `Learner`, with each hand on its own and with exact card removal."""

    def __init__(self, spot: RiverSpot, start: Sequence[SeatPlay] | None) -> None:
        self._spot, self._iterations, self._age = spot, 0, 0
        shapes = [(spot.tree.size.rows[RIVER], len(weights)) for weights in spot.weights]
        self._regrets = [np.zeros(shape, np.float32) for shape in shapes]
        self._averages = [np.zeros(shape, np.float32) for shape in shapes]
        self._passes = [spot.new_pass(seat) for seat in (0, 1)]
        for each in self._passes:
            each.set_to_learn(spot.weights, self._regrets, self._averages)
        if start is not None:
            self._age = GRID_AGE
            self._start_from(start, 0, spot.weights)

    def _start_from(self, plays: Sequence[SeatPlay], number: int, reaches: list[Floats]) -> None:
        node = self._spot.tree.node(number)
        if not node.children:
            return
        seat, chances = node.player, plays[node.player].chances(node)
        faced = self._passes[seat].values(1, 0, reaches[1 - seat])
        self._regrets[seat][node.rows] = GRID_REGRET * faced * chances
        for child, chance in zip(node.children, chances, strict=True):
            after = list(reaches)
            after[seat] = reaches[seat] * chance
            self._start_from(plays, child, after)

    def iterate(self) -> None:
        self._iterations += 1
        self._age += 1
        for each in self._passes:
            each.learn(*discounts(self._age), self._iterations**2)

    def plays(self) -> list[SeatPlay]:
        """The average so far. A hand that never comes to a decision plays it by its regrets."""
        pairs = zip(self._averages, self._regrets, strict=True)
        return [SeatPlay(mean + 1e-20 * np.maximum(regrets, 1e-15)) for mean, regrets in pairs]


def learn_river(
    spot: RiverSpot, target: float | None, iterations: int | None, runner: Runner
) -> tuple[list[SeatPlay], Grade]:
    """The best play that was graded on the way to the target."""
    hands = sum(map(len, spot.weights))
    if target is None:
        target = NARROW_TARGET if hands <= NARROW else TARGET
    if iterations is None:
        affordable = min(DEFAULT_WORK // (hands * spot.ends), MOST_BY_DEFAULT)
        iterations = affordable if affordable >= FEWEST_BY_DEFAULT else 0
    uses_grid = hands > NARROW or not iterations
    runner.expect(iterations + (GRID_ITERATIONS + 2 * spot.ends if uses_grid else 0))

    def advance(steps: int = 1) -> None:
        runner.done += steps
        if runner.progress is not None:
            runner.progress(runner.done, runner.total)

    best: tuple[list[SeatPlay], Grade] | None = None
    if uses_grid:
        plays = learn_on_grid(spot, advance)
        best = plays, spot.grade(plays, advance)

    learner, done = None, 0
    while done < iterations and (best is None or best[1].gain > target * spot.pot):
        learner = learner or HandLearner(spot, best[0] if best else None)
        # A grade costs an iteration or more, so they come further and further apart.
        for _ in range(min(max(done // 2, FIRST_GRADE), iterations - done)):
            learner.iterate()
            done += 1
            advance()
        plays = learner.plays()
        grade = spot.grade(plays, lambda: None)
        if best is None or grade.gain < best[1].gain:
            best = plays, grade
    advance(iterations - done)
    assert best is not None
    return best
