"""Solves a turn again when a hand gets there, for the ranges that the real board leaves."""

import math
from collections.abc import Sequence

import numpy as np

from .._native.features import deal_around
from ..cards import card_set
from ..games import Game
from ..vectors.hands import hand_indexes_of
from .abstraction import Abstraction, Detail
from .bucket_models import in_every_box, turn_model
from .cfr import Learner
from .endgames import Endgame, Moment
from .holdings import Hands, as_sets
from .openings import Dealt
from .seeds import Stream
from .trees import Tree

DETAIL, ITERATIONS = Detail(11, 11, 1, 9, 2), 40
FINALS = 5000  # in each seat's sample
TREMBLE = 0.001  # each hand's chance of any action, so that every line has a range

# A few hands of any kind join each range, so that whatever a seat turns up with has a bucket.
STRAY_WEIGHT = 0.002


def with_strays(hands: Hands, at: Moment, count: int, stream: Stream) -> Hands:
    strays = deal_around(stream.seed(), np.full(count, card_set(at.board), np.uint64), 5)
    others = Hands(hand_indexes_of(strays), np.full(count, STRAY_WEIGHT / count), as_sets(strays))
    hands = hands.normalised() if len(hands.indexes) else hands
    return hands.joined(others).normalised()


def resolve_turn(
    tree: Tree, game: Game, at: Moment, holes: Sequence[Dealt], stream: Stream
) -> Endgame:
    """`tree` starts at this moment."""
    seats = [
        with_strays(each.final_hands(at, FINALS, stream, TREMBLE), at, FINALS // 5, stream)
        for each in holes
    ]
    abstraction = Abstraction.fit(game, at.board, seats, DETAIL)
    boxes = (abstraction.boxes(game, at.board, each.indexes) for each in seats)
    bucketed = [
        in_every_box(*each, math.prod(DETAIL.turn_shape)) for each in zip(seats, boxes, strict=True)
    ]
    learner = Learner(turn_model(tree, game, at.board, abstraction, bucketed), 1)
    while learner.iterations < ITERATIONS:
        learner.iterate()
    return Endgame(
        tree, game, at.board, learner.finish(), (), abstraction, learner.model.action_values(1)
    )
