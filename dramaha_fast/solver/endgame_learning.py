"""Solves a turn or a river: hand by hand where the ranges are narrow, and otherwise in buckets."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import add_up
from .._native.models import Street
from .._native.trees import RIVER, TURN, TreeSize
from .abstraction import Abstraction, Detail
from .bucket_models import Bucketed, into_buckets, river_model, turn_model
from .cfr import LEARNING_BYTES, MOST_AT_LEAVES, Grade, Learner, Model, total
from .endgames import Endgame, Listed, chances_in
from .holdings import Hands, real_endings
from .responses import GRADING_STEPS, Bounds, sampled_bounds
from .seeds import Stream
from .spots import Effort, Spot, weigh
from .trees import Tree

NARROW = 2000  # hands in both ranges
RIVERS = 48

# As parts of the pot. Where the grade is sampled, the target is a gap in the model.
NARROW_TARGETS = {TURN: 0.001, RIVER: 0.0001}
WIDE_TARGETS = {TURN: 0.0005, RIVER: 0.002}

# An iteration's work is its entries times its rows of the tree, and the default is about a
# minute's.
WORK_BY_HAND, WORK_BY_BUCKET = 1_500_000_000, 1_500_000_000
MOST_BY_DEFAULT = {TURN: 2000, RIVER: 20_000}
FEWEST_BY_BUCKET = 100
SETTLING = 200  # iterations, in which the lines that are never played are learnt too

FITTED, COUNTED = 1 << 14, 1 << 16  # hands in a sample: to cut levels by, and to count moves with

# How far hands trust their buckets' play: the regret that they start with, in pots for each unit of
# the rival's reach, and the iterations that this counts as.
STARTING_REGRET, STARTING_AGE = 0.1, 30


class Verdict(NamedTuple):
    """All in chips. `gap` is the figure that `target` applied to."""

    grade: Grade
    bounds: Bounds
    gap: float
    target: float


def detail_for(spot: Spot, size: TreeSize) -> Detail:
    """Blockers matter more as bets get larger. A large tree can afford fewer buckets."""
    is_limit, rows = spot.betting.structure == "limit", size.rows[RIVER]
    if spot.street == RIVER:
        return Detail(32, 24, 2) if is_limit or rows > 300 else Detail(32, 32, 4)
    if rows > 2000:
        return Detail(10, 12, 1, 10, 2)
    return Detail(18, 16, 1, 14, 3) if is_limit or rows > 400 else Detail(14, 16, 2, 12, 3, 2)


def bytes_needed(spot: Spot, seats: Sequence[Listed], effort: Effort, size: TreeSize) -> int:
    hands = sum(len(each.indexes) for each in seats)
    widest, rows = max(len(each.indexes) for each in seats), _rows(spot, size)
    at_leaves = 3 * 8 * 2 * min(MOST_AT_LEAVES, size.rows[RIVER] * widest)  # on two threads
    if hands <= NARROW or (spot.street == RIVER and _iterations_by_hand(spot, size, hands, effort)):
        return (LEARNING_BYTES + 8) * rows * widest + at_leaves
    detail = detail_for(spot, size)
    by_bucket = (LEARNING_BYTES + 8) * rows * detail.draw * detail.omaha * detail.blocking
    return by_bucket + (
        at_leaves if spot.street == RIVER else 500_000_000 + 100_000 * size.rows[TURN]
    )


def _rows(spot: Spot, size: TreeSize) -> int:
    return size.rows[TURN] + size.rows[RIVER] * (RIVERS if spot.street == TURN else 1) or 1


def _iterations_by_hand(spot: Spot, size: TreeSize, hands: int, effort: Effort) -> int:
    if effort.iterations is not None:
        return effort.iterations
    affordable = min(WORK_BY_HAND // (hands * _rows(spot, size)), MOST_BY_DEFAULT[spot.street])
    return max(affordable, 50) if hands <= NARROW else affordable * (affordable >= 10)


def solve_spot(
    spot: Spot, tree: Tree, listed: Sequence[Listed], effort: Effort
) -> tuple[Endgame, Verdict]:
    seats, fit = weigh(listed)
    hands, stream, runner = (
        sum(len(each.indexes) for each in listed),
        Stream(effort.seed),
        effort.runner,
    )
    default = (NARROW_TARGETS if hands <= NARROW else WIDE_TARGETS)[spot.street]
    target = spot.pot * (default if effort.target is None else effort.target)
    if spot.street == TURN and hands > NARROW:
        return _solve_wide_turn(spot, tree, listed, seats, target, effort)

    iterations, dealt = (
        _iterations_by_hand(spot, tree.size, hands, effort),
        fit * (1 if spot.street == RIVER else RIVERS - 2 * 5),
    )
    best = None
    if spot.street == RIVER and (hands > NARROW or not iterations):
        runner.expect(iterations + _iterations_by_bucket(spot, tree.size))
        best = _solve_river_in_buckets(spot, tree, listed, seats, target, stream, effort, dealt)
    if best is None or (best[1].gain > target and iterations):
        learner = Learner(_model_by_hand(spot, tree, listed, seats), runner.threads)
        if best is not None:
            _start_from(best[0], learner, spot.pot, seats)
        fewest = min(SETTLING, WORK_BY_HAND // 100 // (hands * _rows(spot, tree.size)))
        tables, _ = learner.converge(target, range(fewest, iterations + 1), runner, dealt)
        del learner
        endgame = Endgame(tree, spot.game, spot.board, tables, listed, is_guarded=True)
        model = endgame.real_model(seats)
        grade = model.grade(runner.threads, dealt)
        if spot.street == TURN:
            endgame = dataclasses.replace(endgame, turn_values=model.action_values(runner.threads))
        if best is None or grade.gain < best[1].gain:
            best = endgame, grade
    endgame, grade = best
    return endgame, Verdict(grade, Bounds(grade.gain, grade.gain, 0.0), grade.gain, target)


def _model_by_hand(
    spot: Spot, tree: Tree, listed: Sequence[Listed], seats: Sequence[Hands]
) -> Model:
    entries, locks = [len(each.indexes) for each in seats], [each.locks for each in listed]
    endings = real_endings(spot.game, spot.board, seats)
    if spot.street == RIVER:
        street = Street(entries, endings[0], locks=locks)
    else:
        street = Street(entries, None, [Street(entries, each) for each in endings], locks=locks)
    return Model(tree, street, [each.weights for each in seats])


def _start_from(endgame: Endgame, learner: Learner, pot: int, seats: Sequence[Hands]) -> None:
    """Gives each hand the regrets that make it play as its bucket did."""
    tree, learner.age = endgame.tree, STARTING_AGE

    def visit(number: int, reaches: list[NDArray[Any]]) -> None:
        if (node := tree.node(number)).children:
            seat, buckets = node.player, endgame.listed[node.player].buckets
            assert buckets is not None
            chances = chances_in(endgame.tables[0], node, np.arange(len(reaches[seat])))
            regrets = STARTING_REGRET * pot * total(reaches[1 - seat]) * chances
            learner.model.street.regrets[node.rows, : len(buckets)] = regrets.take(buckets, axis=1)
            for child, chance in zip(node.children, chances, strict=True):
                visit(
                    child, [each * chance if i == seat else each for i, each in enumerate(reaches)]
                )

    visit(0, [add_up(np.asarray(endgame.listed[i].buckets), seats[i].weights) for i in (0, 1)])


def _iterations_by_bucket(spot: Spot, size: TreeSize) -> int:
    detail = detail_for(spot, size)
    buckets = detail.draw * detail.omaha * detail.blocking
    work = _rows(spot, size) * buckets * max(buckets // 150, 1)  # the endings cost their square
    return min(max(WORK_BY_BUCKET // work, FEWEST_BY_BUCKET), 1000)


def _in_buckets(
    spot: Spot, tree: Tree, listed: Sequence[Listed], seats: Sequence[Hands], stream: Stream
) -> tuple[Abstraction, list[Bucketed], list[Listed]]:
    """With a sample of each seat's hands, and all of them listed with their buckets."""
    fitted = [each.sample(FITTED * (4 if spot.street == RIVER else 1), stream) for each in seats]
    abstraction = Abstraction.fit(spot.game, spot.board, fitted, detail_for(spot, tree.size))
    samples, bucketed, found = [], [], None
    for seat, hands in enumerate(seats):
        if found is None or not np.array_equal(hands.indexes, seats[0].indexes):
            found = abstraction.boxes(spot.game, spot.board, hands.indexes)
        # A river's endings cost the square of its buckets, and its exact grade checks the result.
        whole = into_buckets(hands, found, listed[seat].locks, splits=spot.street == TURN)
        samples.append(whole.sample(COUNTED, stream))
        bucketed.append(listed[seat]._replace(buckets=whole.buckets))
    return abstraction, samples, bucketed


def _solve_river_in_buckets(
    spot: Spot,
    tree: Tree,
    listed: Sequence[Listed],
    seats: Sequence[Hands],
    target: float,
    stream: Stream,
    effort: Effort,
    dealt: float,
) -> tuple[Endgame, Grade]:
    abstraction, samples, listed = _in_buckets(spot, tree, listed, seats, stream)
    learner = Learner(river_model(tree, spot.game, abstraction.levels, samples), 1)
    iterations = range(FEWEST_BY_BUCKET, _iterations_by_bucket(spot, tree.size) + 1)
    # Most of the target is left for what the buckets cannot see.
    tables, _ = learner.converge(target / 16, iterations, effort.runner)
    endgame = Endgame(tree, spot.game, spot.board, tables, listed, is_guarded=True)
    return endgame, endgame.real_model(seats).grade(effort.runner.threads, dealt)


def _solve_wide_turn(
    spot: Spot,
    tree: Tree,
    listed: Sequence[Listed],
    seats: Sequence[Hands],
    target: float,
    effort: Effort,
) -> tuple[Endgame, Verdict]:
    stream, runner = Stream(effort.seed), effort.runner
    most = (
        _iterations_by_bucket(spot, tree.size) if effort.iterations is None else effort.iterations
    )
    runner.expect(most + GRADING_STEPS)
    abstraction, samples, listed = _in_buckets(spot, tree, listed, seats, stream)
    model = turn_model(tree, spot.game, spot.board, abstraction, samples)
    tables, grade = Learner(model, runner.threads).converge(target, range(40, most + 1), runner)
    endgame = Endgame(tree, spot.game, spot.board, tables, listed, abstraction, is_guarded=True)
    endgame = dataclasses.replace(endgame, turn_values=model.action_values(runner.threads))
    # No sample is spent on hands that can never be dealt.
    dealable = [each._replace(weights=seats[seat].weights) for seat, each in enumerate(listed)]
    bounds = sampled_bounds(dataclasses.replace(endgame, listed=dealable), stream, runner)
    return endgame, Verdict(grade, bounds, grade.gain, target)
