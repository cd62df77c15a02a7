"""Solves a whole game, from the deal to the showdown."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .._chunks import Runner, read_seed
from .._machine import require_memory
from .._native.models import Floats32
from .._native.trees import FLOP, ONE_REFUSED
from ..errors import whole_number
from ..games import GameLike, as_game
from ..play.stakes import Betting, as_betting
from .blueprints import Blueprint, check_solvable, whole_tree
from .cfr import COMMON_REACH, LEARNING_BYTES, Learner, ratio
from .flop_draws import sum_by_outcome
from .flops import sample_flops
from .grids import DECLARED, HEADS_UP, MOST_LEVELS, MULTIWAY, Grid
from .models import (
    BYTES_A_FLOP,
    BYTES_TO_START,
    Chain,
    count_model,
    heads_up_model,
    survey,
    value_early_play,
)
from .sampled_cfr import SampledLearner, learning_bytes
from .seeds import Stream
from .spots import MOST_ITERATIONS
from .strategies import Strategy
from .trees import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

ITERATIONS = 300
MULTIWAY_ITERATIONS = {"limit": 4000, "pot-limit": 8000, "no-limit": 8000}
ITERATIONS_A_GAP = 50  # measuring it takes about as long as five

TRAITS_DEALT = (3, 6, 2, 1)  # about, by street, at each pair of levels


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
    """Solves a game for two to seven seats on the full deck, from the deal to the showdown.

    Hands of similar strength in both halves share a bucket, and play alike. It counts how real
    deals move between buckets, and then runs CFR, with the number of cards to draw as a decision.
    Heads-up that is on the whole betting tree. With more seats it samples their actions, lines that
    look alike are merged, and no equilibrium is promised. Once two seats are left, the strategy
    solves the turn and river again in play. Limit at the defaults takes two CPU minutes and 4.6 GB
    heads-up, and five minutes and 2.2 GB at six seats. `exploit` tells how good the result is.

    Args:
        game: A name such as "2-7", a `Game` or a `Ranking`, with one draw.
        betting: A `Betting` for two to seven seats. Its `sizes` are the bets that the strategy
            knows. With three seats or more there may be four.
        levels: How many levels each half's strength is cut into, from 2 to 30. Time and memory
            grow as its square.
        iterations: How many iterations of CFR. None means 300. With three seats or more, each
            is 16 sampled hands, and None means 4,000 in limit and otherwise 8,000.
        seed: From 0 to 2**64 - 1. None picks one at random.
        threads: How many threads to use. None uses every core.
        executor: Any `concurrent.futures.Executor`, or a Dask `Client`, to count the deals on.
            The iterations always run here.
        progress: A function to call with (done, total) as the work goes on. If it has a parameter
            named `gap`, that gets the latest `Strategy.gap`, or None before the first is measured.

    Returns:
        A `Strategy`, which for one seed is the same on any threads, executor or CPU.

    Raises:
        DramahaError: There are too many seats or sizes, there is a post, the tree is too large for
            memory, or a number is out of range.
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
    is_heads_up = betting.seats == 2
    levels = whole_number(levels, "levels", 2, MOST_LEVELS)
    if iterations is None:
        iterations = ITERATIONS if is_heads_up else MULTIWAY_ITERATIONS[betting.structure]
    iterations = whole_number(iterations, "iterations", 1, MOST_ITERATIONS)
    seed, report = read_seed(seed), _Report(progress)
    runner = Runner(threads, report if callable(progress) else progress, executor)
    counting = BYTES_TO_START + BYTES_A_FLOP * 2 * levels**2
    buckets = [levels**2 * each for each in TRAITS_DEALT]
    if is_heads_up:
        tree = whole_tree(game, betting, buckets, LEARNING_BYTES + 1, counting)
    else:
        require_memory(
            counting + learning_bytes(betting, max(buckets)), "this solve", "Use fewer levels"
        )

    stream = Stream(seed)
    surveyed, counted = sample_flops(max(levels, 4), stream), sample_flops(2 * levels**2, stream)
    runner.expect(len(surveyed) + len(counted) + iterations + is_heads_up)
    grid = Grid.fitted(
        survey(game, surveyed, runner), levels, game, HEADS_UP if is_heads_up else MULTIWAY
    )
    grid, dealt, chain = count_model(game, grid, counted, runner)
    blueprint = Blueprint(game, betting, iterations, seed, 0, grid, dealt, (), True, True)
    if is_heads_up:
        return Strategy(_learn_heads_up(blueprint, tree, chain, runner, report), tree)
    return Strategy(_learn_multiway(blueprint, chain, stream, runner, report))


def _learn_heads_up(
    blank: Blueprint, tree: Tree, chain: Chain, runner: Runner, report: "_Report"
) -> Blueprint:
    model, iterations = heads_up_model(tree, blank.game, blank.grid, chain), blank.iterations
    learner = Learner(model, runner.threads, COMMON_REACH)
    while learner.iterations < iterations:
        learner.iterate()
        if learner.iterations == iterations or (
            report.wants_gap and learner.iterations % ITERATIONS_A_GAP == 0
        ):
            weights = learner.finish(np.uint8)
            report.gap = model.grade(runner.threads).gain / blank.betting.unit
        runner.advance()
    assert report.gap is not None
    values, drawn_values = value_early_play(
        model, chain, [each.draw for each in chain.by_texture], runner
    )
    declared = _value_declarations(tree, values[FLOP], drawn_values)
    values.append(declared.reshape(-1, *blank.grid.shape(DECLARED)[::2]))
    return blank._replace(gap=report.gap, weights=weights, values=values)


def _learn_multiway(
    blank: Blueprint, chain: Chain, stream: Stream, runner: Runner, report: "_Report"
) -> Blueprint:
    learner = SampledLearner(blank, chain, stream, runner.threads)
    for ends_stage in learner.learn(blank.iterations):
        if ends_stage and report.wants_gap:
            report.gap = learner.gap()
        runner.advance()
    return learner.finish()


def _value_declarations(tree: Tree, flop_values: Floats32, drawn_values: Floats32) -> Floats32:
    """A table for the flop, whose columns are what a discard expects. It takes the place of the
    draw's rows in `flop_values`, which are cleared so that a file compresses well."""
    table = np.zeros((len(flop_values), drawn_values.shape[-1]), np.float32)
    for root in (each for leaf in tree.leaves(0).tolist() for each in tree.children(leaf)):
        for node in (node for node, _ in tree.decisions(root) if node.kind == "declare"):
            sums = sum_by_outcome(tree, drawn_values, node, node.player)
            sums[:, 1] += sums[:, ONE_REFUSED]
            table[node.rows] = np.nan_to_num(ratio(*sums[:, : len(node.actions)]))
            flop_values[node.rows] = np.nan
    return table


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
