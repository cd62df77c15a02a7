"""Learning a strategy in a model, and the best reply to one."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .._chunks import Runner
from .._machine import require_memory
from .._native.passes import ByteTables, Chain, LearningStep, Learnt, Pass, Shares, new_tables
from .._native.play import Play, Setup
from .._native.trees import MOST_NODES, STREETS, measure_tree
from ..errors import DramahaError
from .trees import Tree

CHUNKS_A_PASS = 32
COMMON_REACH = 2e-4  # a turn or river that is this likely is walked at every iteration
LEARNING_BYTES = 4 + 4 + 1  # for an action of a cell: its regret, its average and its weight
SMALLER_TREE = "Use fewer sizes, a lower raise_cap or shorter stacks"


def grow_tree(
    setup: Setup,
    cells: Mapping[int, int],
    bytes_each: int = LEARNING_BYTES,
    root: Play | None = None,
    textures: int = 1,
    other_bytes: int = 0,
) -> Tree:
    """Refuses a tree that memory cannot hold, with some bytes for each action of each cell."""
    size = measure_tree(setup, root, textures)
    if size is None:
        raise DramahaError(
            f"this betting is too large to solve: its tree has over {MOST_NODES:,} nodes, or a "
            f"hand with over a hundred actions. {SMALLER_TREE}"
        )
    entries = sum(size.rows[street] * cells.get(street, 0) for street in STREETS)
    needed = size.bytes + bytes_each * entries + other_bytes
    task = f"this betting, with a tree of {size.nodes:,} nodes,"
    require_memory(needed, task, f"{SMALLER_TREE}, or fewer levels")
    return Tree(setup, size, root)


def _run(one_pass: Pass, threads: int | None) -> NDArray[np.float32]:
    """Branches share no table entry, so the order in which they run changes no bit."""
    branches = one_pass.tree.branches
    firsts = range(min(CHUNKS_A_PASS, len(branches)))
    one_pass.descend()
    Runner(threads).run(one_pass.walk_branches, [branches[i::CHUNKS_A_PASS].copy() for i in firsts])
    return one_pass.ascend()


def _reply_value(
    one_pass: Pass,
    hero: Chain,
    strategy: ByteTables,
    choices: ByteTables | None,
    threads: int | None,
) -> float:
    one_pass.set_to_reply(strategy, choices)
    return math.fsum(hero.start * _run(one_pass, threads).astype(np.float64))


def best_reply(
    tree: Tree, strategy: ByteTables, hero: Chain, rival: Chain, shares: Shares, threads: int | None
) -> tuple[list[NDArray[np.uint8]], float]:
    """The hero's choices in both seats, and its mean gain in the model."""
    choices = new_tables(tree.size.decisions, hero.cells, np.uint8)
    passes = (Pass(tree, seat, hero, rival, shares) for seat in (0, 1))
    return choices, sum(_reply_value(each, hero, strategy, choices, threads) for each in passes) / 2


def discounts(iteration: int) -> tuple[float, float]:
    """For positive regrets and for negative ones, by the paper's exponents of 1.5 and 0. A square
    root has the same bits everywhere, which a power need not."""
    age = iteration * math.sqrt(iteration)
    return age / (age + 1), 0.5


def learning_step(iteration: int) -> LearningStep:
    """The average has an exponent of 3, where the paper's is 2."""
    return LearningStep(iteration, *discounts(iteration), iteration**3, COMMON_REACH)


def higher_level_wins(levels: int) -> NDArray[np.float64]:
    """The shares of a half, where both seats have the same levels."""
    return np.triu(np.ones((levels, levels))) - np.eye(levels) / 2


class Learner:
    """Discounted CFR for two seats with the same cells. `chains` has each seat's, whose starting
    weights each add up to 1."""

    def __init__(
        self, tree: Tree, chains: Sequence[Chain], shares: Shares, threads: int | None = 1
    ) -> None:
        self.tree, self.chains, self.threads, self.iterations = tree, chains, threads, 0
        self._passes = [Pass(tree, seat, chains[seat], chains[1 - seat], shares) for seat in (0, 1)]
        self._learnt = Learnt(tree, chains[0].cells)

    def iterate(self) -> None:
        self.iterations += 1
        for each in self._passes:
            each.set_to_learn(self._learnt, learning_step(self.iterations))
            _run(each, self.threads)

    def strategy(self) -> list[NDArray[np.uint8]]:
        """The average so far. For each street, a weight for each (row of the tree, cell)."""
        steps = map(learning_step, range(1, self.iterations + 1))
        total_weight = sum(step.average_weight for step in steps) or 1
        tables = new_tables(self.tree.size.rows, self.chains[0].cells, np.uint8)
        self._passes[0].set_to_learn(self._learnt, learning_step(self.iterations))
        for street in STREETS:
            self._passes[0].round_strategy(total_weight, street, tables[street])
        return tables

    def reply_values(self, strategy: ByteTables) -> list[float]:
        """What a best reply wins in each seat, in units a hand."""
        pairs = zip(self._passes, self.chains, strict=True)
        return [_reply_value(each, chain, strategy, None, self.threads) for each, chain in pairs]

    def gap(self, strategy: ByteTables) -> float:
        """The mean gain of the two best replies in the model, which is 0 at its equilibrium."""
        return sum(self.reply_values(strategy)) / 2
