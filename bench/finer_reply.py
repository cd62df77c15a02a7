"""Trains one seat's reply to a strategy for three seats or more, for bench/multiway.py.

The reply counts fresh deals, and tells apart hands that the strategy plays alike: the stronger half
of its levels are each cut in two. It starts from the strategy's own play, and learns against the
strategy's tables in the other seats. It is then a `Strategy` too, to be scored with real cards.
"""

import math

import numpy as np

import dramaha_fast as df
from dramaha_fast._chunks import Runner
from dramaha_fast._native.features import FEATURE_STEPS
from dramaha_fast._native.models import Street
from dramaha_fast._native.trees import STREETS
from dramaha_fast.solver.features import Features
from dramaha_fast.solver.flops import TEXTURES, sample_flops
from dramaha_fast.solver.grids import Grid
from dramaha_fast.solver.models import count_model, streets_of
from dramaha_fast.solver.sampled_cfr import SampledLearner, by_street
from dramaha_fast.solver.seeds import Stream

TRUST = 0.05  # the regret in big blinds that the reply starts with, for each 1% of an action


def finer(edges: np.ndarray) -> np.ndarray:
    bounds = np.array([*edges, FEATURE_STEPS])[(len(edges) - 1) // 2 :]
    return np.sort([*edges, *(bounds[:-1] + bounds[1:]) // 2]).astype(np.uint16)


def coarse_buckets(coarse: Grid, fine: Grid, dealt: np.ndarray, street: int) -> np.ndarray:
    """For each fine bucket, that of its commonest box."""
    boxes = np.argsort(-dealt.sum(axis=0), kind="stable").astype(np.uint16)
    boxes = boxes[np.unique(fine.join(street, boxes), return_index=True)[1]]
    levels = np.unravel_index(boxes, fine.shape(street))
    steps = (
        np.array([0, *edges])[at] for edges, at in zip(fine.edges[street], levels, strict=True)
    )
    return coarse.bucket(street, Features(*(np.minimum(each, FEATURE_STEPS - 1) for each in steps)))


def train_reply(strategy: df.Strategy, iterations: int, threads: int | None = None) -> df.Strategy:
    blueprint, stream = strategy.blueprint()._blueprint, Stream(strategy.seed, 1)
    game, coarse = blueprint.game, blueprint.grid
    grid = Grid([(finer(draw), trait, finer(omaha)) for draw, trait, omaha in coarse.edges])
    flops = sample_flops(2 * math.prod(grid.shape(3)), stream)
    grid, dealt, chain = count_model(game, grid, flops, Runner(threads))
    tables = [
        blueprint.weights[street].take(coarse_buckets(coarse, grid, dealt[street], street), axis=1)
        for street in STREETS
    ]
    rivals: Street = streets_of(game, grid, chain, [1] * len(TEXTURES))
    for table, streets in zip(tables, by_street(rivals), strict=True):
        for street in streets:
            street.play_by(table)
    blank = blueprint._replace(grid=grid, dealt=dealt, iterations=iterations)
    learner = SampledLearner(blank, chain, stream, threads, (strategy._tree, rivals))
    trust = np.float32(TRUST * blueprint.betting.unit)
    learner.start_from(strategy._tree, [table * trust for table in tables])
    for _ in learner.learn(iterations, doublings=1):
        pass
    return df.Strategy(learner.finish())
