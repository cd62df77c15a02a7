"""Solves a heads-up game from the deal to the showdown."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .._chunks import Runner, read_seed
from .._native.play import Setup
from .._native.trees import FLOP, PREFLOP, RIVER, STREETS, TURN
from ..errors import whole_number
from ..games import GameLike, as_game
from ..play.stakes import Betting, as_betting
from .flops import TEXTURES, sample_flops
from .grids import MOST_LEVELS, Grid
from .models import (
    BYTES_TO_START,
    PathFinder,
    count_cells,
    count_chain,
    join_rare_flops,
    on_texture,
    showdown_shares,
    survey,
)
from .regrets import Learner, grow_tree
from .seeds import Stream
from .solutions import Solution, check_solvable
from .strategies import Strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor

ITERATIONS = 300
MOST_ITERATIONS = 10**6
ITERATIONS_A_GAP = 25  # measuring it takes about as long as two

BOARDS_A_FLOP = 64
BYTES_A_FLOP = 1_700_000  # its counted deals and its tables, as measured
LEAST_DEALT = 400  # hands in a flop cell
TRAITS_DEALT = {PREFLOP: 1, FLOP: 6, TURN: 2, RIVER: 1}  # about, at each pair of levels


def solve(
    game: GameLike,
    betting: Betting,
    levels: int = 12,
    iterations: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Callable[..., object] | None = None,
) -> Strategy:
    """Solves heads-up play on the full deck, from the deal to the showdown.

    Hands of similar strength in both halves share a cell, and play alike. It counts how real deals
    move between cells, and then runs discounted CFR on the whole betting tree, with the number of
    cards to draw as a decision. The strategy solves each river again when it gets there. Limit at
    the defaults takes three CPU minutes and 3.5 GB. `exploit` tells how good the result is.

    Args:
        game: A name such as "2-7", a `Game` or a `Ranking`, with one draw.
        betting: A `Betting` for two seats. Its `sizes` are the bets that the strategy knows.
        levels: How many levels each half's strength is cut into, from 2 to 30. Time and memory
            grow as its square.
        iterations: How many iterations of CFR. None means 300.
        seed: From 0 to 2**64 - 1. None picks one at random.
        threads: How many threads to use. None uses every core.
        executor: Any `concurrent.futures.Executor`, or a Dask `Client`, to count the deals on.
            The iterations always run here.
        progress: A function to call with (done, total) as the work goes on. If it has a parameter
            named `gap`, that gets the latest `Strategy.gap`, or None before the first is measured.

    Returns:
        A `Strategy`, which for one seed is the same on any threads, executor or CPU.

    Raises:
        DramahaError: There are more than two seats, the tree is too large for memory, or a number
            is out of range.
        GameError: The game is unknown, or has three draws.
        TypeError: `betting` is not a `Betting`, or a number is not whole.

    Example:
        >>> betting = df.Betting("limit", raise_cap=1)
        >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
        >>> strategy(df.Tables(3, "2-7", betting, seed=1).seen()).shape
        (3,)
    """
    game, betting = as_game(game), as_betting(betting)
    check_solvable(game, betting)
    levels = whole_number(levels, "levels", 2, MOST_LEVELS)
    iterations = whole_number(
        ITERATIONS if iterations is None else iterations, "iterations", 1, MOST_ITERATIONS
    )
    seed, report = read_seed(seed), _Report(progress)
    runner = Runner(threads, report if callable(progress) else progress, executor)
    about_cells = {street: levels**2 * TRAITS_DEALT[street] for street in STREETS}
    counting = BYTES_TO_START + BYTES_A_FLOP * 2 * levels**2
    tree = grow_tree(
        Setup(game, betting), about_cells, textures=len(TEXTURES), other_bytes=counting
    )

    stream = Stream(seed)
    surveyed, counted = sample_flops(max(levels, 4), stream), sample_flops(2 * levels**2, stream)
    runner.expect(len(surveyed) + len(counted) + iterations)
    sample = survey(game, surveyed, runner)
    grid = Grid.fitted(sample, levels, game)
    finder = PathFinder(game, BOARDS_A_FLOP, [(grid, 1)])
    paths = [each for (each,) in runner.map(finder, counted)]
    by_texture = [on_texture(paths, texture) for texture in range(len(TEXTURES))]
    dealt = [
        np.stack([count_cells(grid, each, street) for each in by_texture]) for street in STREETS
    ]
    grid = join_rare_flops(grid, paths, LEAST_DEALT)
    chain = count_chain(game, grid, paths)
    del paths, by_texture

    learner = Learner(tree, [chain] * 2, showdown_shares(game, sample, grid, grid), runner.threads)
    for iteration in range(1, iterations):
        learner.iterate()
        if report.wants_gap and iteration % ITERATIONS_A_GAP == 0:
            report.gap = learner.gap(learner.strategy())
        report(runner.done + iteration, runner.total)
    learner.iterate()
    weights = learner.strategy()
    report.gap = learner.gap(weights)
    report(runner.total, runner.total)
    solution = Solution(game, betting, iterations, seed, report.gap, grid, dealt, weights, True)
    return Strategy(solution, tree)


class _Report:
    """Passes progress on, with the gap if the caller's function names it."""

    def __init__(self, progress: Callable[..., object] | None) -> None:
        self.progress = progress
        self.gap: float | None = None
        try:
            self.wants_gap = callable(progress) and "gap" in inspect.signature(progress).parameters
        except ValueError:  # some built-in functions have no signature
            self.wants_gap = False

    def __call__(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total, **({"gap": self.gap} if self.wants_gap else {}))
