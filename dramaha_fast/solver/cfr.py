"""Runs passes over a model: discounted CFR, and the best response. csrc/solver/walk.h has both."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._cache import cached
from .._chunks import Runner
from .._native.models import Floats32, Street
from .._native.passes import Gadget, Job, LearningStep, Pass, Vectors, finish_strategy, resolve
from .trees import Tree

LEARNING_BYTES = 4 + 4  # for an action of an entry: its regret and its average
PLAY_AND_COUNT: tuple[Job, ...] = ("play", "count")
CHUNKS_A_PASS = 24
WORTH_A_THREAD = 1_000_000  # nodes times entries
MOST_AT_LEAVES = 60_000_000  # numbers. A larger street is taken a part at a time

COMMON_REACH = 2e-4  # a deal that is this likely is walked at every iteration
FIRST_TREMBLE = 0.1
VALUING_TREMBLE = 1e-4  # so that a line that is never played has values too
UNAVERAGED = 2  # iterations, after which neither seat still plays at random


def leaf_values(
    one_pass: Pass, leaves: NDArray[np.int32], reaches: Vectors, threads: int | None
) -> Vectors:
    """Chunks share no table entry, and are added in order, so threads change no bit."""
    values, outcomes = one_pass.value(leaves, reaches, None), len(one_pass.street.following)
    step = -(-len(leaves) * outcomes // CHUNKS_A_PASS) or 1
    runs = [slice(first, first + step) for first in range(0, len(leaves), step)]
    chunks = list(itertools.product(runs, range(outcomes)))
    work = one_pass.tree.size.nodes * outcomes * max(one_pass.street.entries)
    found = Runner(threads).map(
        lambda chunk: one_pass.value(leaves[chunk[0]], reaches[chunk[0]], chunk[1]),
        chunks,
        in_turn=work < WORTH_A_THREAD,
    )
    for (run, _), more in zip(chunks, found, strict=True):
        values[run] += more
    if one_pass.street.add_to_leaves and one_pass.job != "count":
        values += one_pass.street.add_to_leaves(leaves, reaches)[:, None]
    return values


def counterfactual_values(
    one_pass: Pass, reach: Vectors, threads: int | None = 1, number: int = 0
) -> Vectors:
    """(vectors, the hero's entries) at a node, against the rival's `reach` there."""
    tree, node = one_pass.tree, one_pass.tree.node(number)
    is_shallow = node.leaves > 1 and node.leaves * max(one_pass.street.entries) > MOST_AT_LEAVES
    if is_shallow:
        reaches = one_pass.descend(number, True, reach, len(node.children))
        below = zip(reaches, node.children, strict=True)
        values = np.stack(
            [counterfactual_values(one_pass, each, threads, at) for each, at in below]
        )
    else:
        reaches = one_pass.descend(number, False, reach, node.leaves)
        values = leaf_values(one_pass, tree.leaves(number), reaches, threads)
    return one_pass.ascend(number, is_shallow, values)


def learning_step(iteration: int, common_reach: float = 0, age: int = 0) -> LearningStep:
    """Regrets are discounted by the paper's exponents of 1.5 and 0, as if `age` iterations older.
    The average has an exponent of 3, where the paper's is 2. A square root has the same bits
    everywhere, which a power need not."""
    power = (iteration + age) * math.sqrt(iteration + age)
    weight = max(iteration - (0 if age else UNAVERAGED), 0) ** 3
    tremble = FIRST_TREMBLE / (iteration + age)
    return LearningStep(iteration, power / (power + 1), 0.5, weight, common_reach, tremble)


@cached
def _first_steps(iterations: int, common_reach: float) -> list[LearningStep]:
    return [learning_step(each + 1, common_reach) for each in range(iterations)]


def total(numbers: NDArray[Any]) -> float:
    """Added in order, so that the bits are the same on every CPU."""
    return float(np.cumsum(numbers, dtype=np.float64)[-1]) if numbers.size else 0.0


def ratio(parts: NDArray[Any], wholes: Any) -> NDArray[Any]:
    """NaN where the whole is 0."""
    ratios: NDArray[Any] = parts / np.where(wholes > 0, wholes, np.nan)
    return ratios


class Grade(NamedTuple):
    """By seat: its payoff in the tree, and a best response's in its place."""

    values: tuple[float, ...]
    best_responses: tuple[float, ...]

    @property
    def gain(self) -> float:
        return max((sum(self.best_responses) - sum(self.values)) / 2, 0.0)


class Model(NamedTuple):
    """A tree, its first street, and each seat's weights at the `root`."""

    tree: Tree
    street: Street
    starts: Sequence[NDArray[Any]]
    root: int = 0

    def streets(self) -> Iterator[tuple[int, Street]]:
        """Each with its number, the earliest first."""
        number, streets = self.tree.root.street, [self.street]
        while streets:
            yield from ((number, each) for each in streets)
            number, streets = number + 1, [later for each in streets for later in each.following]

    def values(self, seat: int, job: Job, threads: int | None) -> Vectors:
        one_pass = Pass(self.tree, self.street, seat, job)
        return counterfactual_values(one_pass, self.starts[1 - seat], threads, self.root)

    def faced(self, seat: int) -> Vectors:
        """The rival's weight that each entry meets. It is the same on any line, so one will do."""
        leaf = int(self.tree.leaves(self.root)[0])
        one_pass = Pass(self.tree, self.street, seat, "count")
        return np.asarray(one_pass.walk(leaf, self.starts[1 - seat])[0])

    def grade(self, threads: int | None, dealt: float | None = None) -> Grade:
        """`dealt` is the weight of all the deals, if it is known."""
        dealt = dealt or total(self.starts[0] * self.faced(0))

        def means(seat: int) -> list[float]:
            values = self.values(seat, "respond", threads)
            return [total(self.starts[seat] * each) / dealt for each in values]

        # One street has no deals to share out, so there the seats run side by side.
        by_seat = Runner(threads).map(means, (0, 1), in_turn=bool(self.street.following))
        return Grade(*zip(*by_seat, strict=True))

    def at_leaves(
        self, seat: int, reaches: Vectors, threads: int | None, tremble: float
    ) -> list[Vectors]:
        """What each entry wins at each leaf of the street, and the reach that it meets there."""
        passes = (
            Pass(self.tree, self.street, seat, job, LearningStep(tremble=tremble))
            for job in PLAY_AND_COUNT
        )
        return [leaf_values(each, self.tree.leaves(self.root), reaches, threads) for each in passes]

    def reaches(self, seat: int, tremble: float) -> Vectors:
        """The seat's, at each leaf of the street."""
        one_pass = Pass(self.tree, self.street, 1 - seat, "play", LearningStep(tremble=tremble))
        return one_pass.descend(
            self.root, False, self.starts[seat], self.tree.node(self.root).leaves
        )

    def action_values(
        self, threads: int | None, tremble: float = 0, table: Floats32 | None = None
    ) -> Floats32:
        """Fills in a table for the first street: each action's payoff, or NaN against no reach."""
        table = np.full(self.street.table.shape, np.nan, np.float32) if table is None else table
        for seat in (0, 1):
            at_leaves = self.at_leaves(seat, self.reaches(1 - seat, tremble), threads, tremble)
            one_pass = Pass(self.tree, self.street, seat, "play")
            for node, runs in self.tree.decisions(self.root):
                for action, run in enumerate(runs if node.player == seat else ()):
                    won, met = (
                        one_pass.ascend(node.children[action], False, each[run])[0]
                        for each in at_leaves
                    )
                    table[node.rows.start + action, : len(won)] = ratio(won, met)
        return table


class Learner:
    """Discounted CFR in a model. Each street has tables of its own, unless the tree has a subtree
    for each, and then they share one."""

    def __init__(self, model: Model, threads: int | None, common_reach: float = 0) -> None:
        self.model, self.threads, self.common_reach = model, threads, common_reach
        self.iterations = self.age = self._total_weight = 0
        self._owners: list[tuple[int, list[Street]]] = []
        for number, numbered in itertools.groupby(model.streets(), lambda each: each[0]):
            alike = [street for _, street in numbered]
            shared = [alike] if model.tree.root.textures > 1 else [[each] for each in alike]
            self._owners += [(number, each) for each in shared]
        for number, streets in self._owners:
            shape = model.tree.size.rows[number], max(streets[0].entries)
            sums = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
            for street in streets:
                street.learn_in(*sums)
        for number, street in model.streets():
            for later in street.following if common_reach and number > 0 else ():
                later.skip_rare_deals(model.tree.size.deals[number], street.entries)

    def iterate(self) -> None:
        tree, street, starts, _ = self.model
        self.iterations += 1
        step = learning_step(self.iterations, self.common_reach, self.age)
        self._total_weight += int(step.average_weight)
        for seat in (0, 1):
            one_pass = Pass(tree, street, seat, "learn", step)
            counterfactual_values(one_pass, starts[1 - seat], self.threads)

    def resolve(self, seat: int, gadget: Gadget, iterations: int) -> None:
        """Learns one seat's play in a single call, against a rival who may bring other hands."""
        steps = _first_steps(iterations, self.common_reach)
        self._total_weight = int(sum(step.average_weight for step in steps))
        resolve(self.model.tree, self.model.street, seat, gadget, steps)

    def converge(
        self, target: float, iterations: range, runner: Runner, dealt: float | None = None
    ) -> tuple[list[NDArray[Any]], Grade]:
        """Goes on until the grade meets the target, or to the last of these `iterations`. A grade
        costs an iteration or more, so they come further and further apart."""
        last = iterations.stop - 1
        runner.expect(last - self.iterations)
        due = min(max(iterations.start, UNAVERAGED + 1), last)
        while True:
            while self.iterations < due:
                self.iterate()
                runner.advance()
            tables, grade = self.finish(), self.model.grade(self.threads, dealt)
            if grade.gain <= target or due >= last:
                runner.advance(last - due)
                return tables, grade
            # The gain falls about as the square of the iterations.
            needed = due * math.sqrt(grade.gain / target) if target else last
            due = min(max(int(needed), due + max(due // 8, 3)), 2 * due, last)

    def finish(self, dtype: DTypeLike = np.float32) -> list[NDArray[Any]]:
        """The average strategy so far, which the model then plays by."""
        tree, tables = self.model.tree, []
        for number, streets in self._owners:
            tables.append(np.empty(streets[0].regrets.shape, dtype))
            weight = self._total_weight or 1
            finish_strategy(tree, number, streets[0], weight, tables[-1])
            for street in streets:
                street.play_by(tables[-1])
        return tables
