"""Solves a flop in a model of the rest of the hand, counted from real deals.

The model has one turn and one river, which stand for all. A hand's Omaha levels there are its
percentiles among both seats' final hands on the real board. The seats are dealt apart.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import Floats
from .._native.features import FEATURE_STEPS, FLOP_TRAITS, LEANINGS, deal_around
from .._native.models import Bytes, Moves, Street, Words, level_endings
from .._native.trees import FLOP, ONE_REFUSED, RIVER, TURN, TreeSize
from ..cards import DECK, Cards, card_set
from ..ranks import draw_rank
from ..vectors.hands import hand_indexes_of
from .abstraction import (
    HANDS_A_CHUNK,
    STEPS,
    by_river,
    histogram,
    mean_and_spread,
    nearest_boxes,
    percent_tables,
    strength_levels,
)
from .bucket_models import Bucketed, into_buckets
from .cfr import COMMON_REACH, LEARNING_BYTES, VALUING_TREMBLE, Learner, Model
from .endgame_learning import Verdict
from .endgames import Listed
from .features import read_on_flop
from .flop_draws import (
    DRAW_LEVELS,
    SHAPE,
    DrawnBuckets,
    mean_tables,
    value_drawn_buckets,
    value_draws,
    value_open_card,
)
from .flop_play import FlopPlay
from .holdings import Hands, as_sets, cards_of, faced, omaha_ranks
from .opening_attacks import attack_flop
from .openings import IS_THROWN, SPARES
from .seeds import Stream
from .spots import Effort, Spot, weigh
from .trees import Tree

TARGET, ITERATIONS = 0.001, 400
REDRAWS = (40, 100)  # the iterations at which the model's discards are chosen again
OWN_BUCKETS = 1000  # a seat with no more hands has a bucket for each
FLOP_LEVELS = 12
TURN_SHAPE, RIVER_SHAPE = (DRAW_LEVELS, 12, 2), (DRAW_LEVELS, 12)

HOLES = 1 << 14  # of each seat, drawn to at every count
FINALS_A_TURN = 6000
DRAWS_COUNTED = 1 << 18  # for each seat and count
OTHER_COUNTS = 0.03  # the weight of a final hand that the default draw would not have gone for


def bytes_needed(spot: Spot, seats: Sequence[Listed], effort: Effort, size: TreeSize) -> int:
    entries = (
        size.rows[FLOP] * 2000
        + size.rows[TURN] * math.prod(TURN_SHAPE)
        + size.rows[RIVER] * math.prod(RIVER_SHAPE)
    )
    return 1_000_000_000 + (LEARNING_BYTES + 8) * entries + 60_000 * size.deals[FLOP]


def _into_buckets(spot: Spot, hands: Hands, locks: Floats | None) -> Bucketed:
    """By the strengths that the default draw expects, its count, and whether another comes
    close."""
    if len(hands.indexes) <= OWN_BUCKETS:
        return into_buckets(hands, np.arange(len(hands.indexes)), locks)
    flop, chunks = np.array(spot.board, np.uint8), len(hands.indexes) // HANDS_A_CHUNK + 1
    draw, trait, omaha = np.hstack(
        [
            read_on_flop(cards_of(each), flop, spot.game).best
            for each in np.array_split(hands.indexes, chunks)
        ]
    )
    draw, omaha = (
        strength_levels(histogram(each, hands.weights, FEATURE_STEPS)[0], FLOP_LEVELS)[each]
        for each in (draw, omaha)
    )
    shape = FLOP_TRAITS, FLOP_LEVELS, FLOP_LEVELS
    return into_buckets(
        hands, np.ravel_multi_index((trait, draw, omaha), shape), locks, splits=True
    )


def _spares(spot: Spot, holes: Bytes, stream: Stream) -> Bytes:
    return deal_around(stream.seed(), as_sets(holes) | np.uint64(card_set(spot.board)), SPARES)


def _likely_finals(spot: Spot, hands: Hands, stream: Stream) -> Hands:
    """What the default draw makes at every count, and some hands of any kind."""
    holes = cards_of(hands.indexes[stream.pick(hands.weights, HOLES)])
    found, spares = (
        read_on_flop(holes, np.array(spot.board, np.uint8), spot.game),
        _spares(spot, holes, stream),
    )
    masks = np.column_stack([found.masks, np.full(HOLES, 31, np.uint8)])
    finals = np.where(IS_THROWN[masks], spares[:, None, :5], holes[:, None])
    weights = np.where(
        np.arange(masks.shape[1]) == found.best.trait[:, None] // LEANINGS, 1, OTHER_COUNTS
    )
    return Hands(hand_indexes_of(finals).ravel(), weights.ravel()).normalised()


def _as_chances(counts: Floats, shape: Sequence[int]) -> Floats:
    """A bucket that no hand was in moves as the nearest one does."""
    counts = counts[nearest_boxes(shape, np.asarray(counts.any(axis=1)))]
    return np.asarray(counts / np.cumsum(counts, axis=1)[:, -1:])


def _count_deals(
    spot: Spot, drawn: DrawnBuckets, buckets: Words, finals: Sequence[Hands], stream: Stream
) -> list[tuple[Floats, Floats]]:
    """By seat, the moves from drawn buckets to the turn, and from there to the river."""
    sizes = [math.prod(each) for each in (SHAPE, TURN_SHAPE, RIVER_SHAPE)]
    to_turn, to_river = np.zeros((2, *sizes[:2])), np.zeros((2, *sizes[1:]))
    turn_levels = strength_levels(np.ones(4 * STEPS), TURN_SHAPE[1])
    river_levels = strength_levels(np.ones(STEPS), RIVER_SHAPE[1])
    seats = np.arange(2 * FINALS_A_TURN) // FINALS_A_TURN
    for turn in sorted(set(range(DECK)) - set(spot.board)):
        picks = [
            each.take((stream.fractions(FINALS_A_TURN) * len(each.indexes)).astype(np.intp))
            for each in finals
        ]
        indexes, weights, _ = picks[0].joined(picks[1])
        ranks = omaha_ranks(Cards((*spot.board, turn)), indexes)
        percents = by_river(percent_tables(ranks, weights)[1], ranks)
        means, spreads = mean_and_spread(percents, ranks > 0)
        # A drawing hand has over a quarter of the most variance that its mean allows.
        is_drawing = 64 * spreads.astype(np.intp) ** 2 > means * (4 * STEPS - means.astype(np.intp))
        draw = drawn.draw.take(draw_rank(cards_of(indexes), spot.game), mode="clip").astype(np.intp)
        on_turn = np.ravel_multi_index((draw, turn_levels[means], is_drawing), TURN_SHAPE)
        on_river = draw * RIVER_SHAPE[1] + river_levels[percents]
        for counts, before, after, is_live in (
            (to_turn, buckets[indexes], on_turn, ranks.any(axis=0)),
            (to_river, on_turn, on_river, ranks > 0),
        ):
            _, height, width = counts.shape
            counts += histogram(
                after, weights * is_live, width, seats * height + before, 2 * height
            ).reshape(counts.shape)
    return [
        (_as_chances(to_turn[seat], SHAPE), _as_chances(to_river[seat], TURN_SHAPE))
        for seat in (0, 1)
    ]


def _count_draws(
    spot: Spot, seat: Bucketed, buckets: Words, tables: Floats, stream: Stream
) -> dict[int, Floats]:
    """By outcome, the moves from flop buckets to drawn ones, where `tables` values those."""
    game, height = spot.game, len(seat.start)
    order = np.argsort(seat.buckets, kind="stable")
    rows = order[stream.pick((seat.hands.weights / seat.start[seat.buckets])[order], DRAWS_COUNTED)]
    distinct, copies = np.unique(rows, return_inverse=True)
    masks = value_draws(game, spot.board, buckets, tables, seat.hands.indexes[distinct]).masks[
        :, copies
    ]
    holes, before = cards_of(seat.hands.indexes[rows]), seat.buckets[rows]
    spares, share = _spares(spot, holes, stream), 1 / np.bincount(before)[before]

    def moves(finals: Bytes, weights: Any) -> Floats:
        return histogram(
            buckets[hand_indexes_of(finals)], weights, math.prod(SHAPE), before, height
        )

    found = {}
    for count, thrown in enumerate(IS_THROWN[masks]):
        finals, keeps = np.where(thrown, spares[:, :5], holes), np.True_
        if game._is_face_up(count):
            if_kept, if_refused = value_open_card(
                buckets, tables, holes[~thrown].reshape(-1, 4), finals[thrown], spot.board
            )
            keeps = if_kept >= if_refused
            found[ONE_REFUSED] = moves(np.where(thrown, spares[:, 5:], holes), share * ~keeps)
        found[count] = moves(finals, share * keeps)
    return found


def solve_spot(
    spot: Spot, tree: Tree, listed: Sequence[Listed], effort: Effort
) -> tuple[FlopPlay, Verdict]:
    stream, runner = Stream(effort.seed), effort.runner
    most = ITERATIONS if effort.iterations is None else effort.iterations
    lines = 2 * min(max(most // 16, 4), 16)
    runner.expect(most + 8 * lines)
    target = spot.pot * (TARGET if effort.target is None else effort.target)

    seats, _ = weigh(listed)
    # The model has no card removal, so each hand starts with its chance of being dealt.
    seats = [
        own.times(faced(own.indexes, seats[1 - i])).normalised() for i, own in enumerate(seats)
    ]
    finals = [_likely_finals(spot, each, stream) for each in seats]
    drawn = DrawnBuckets.fit(spot.game, spot.board, finals[0].joined(finals[1]))
    buckets = drawn.of_all_hands(spot.game, spot.board)
    to_turn, to_river = zip(*_count_deals(spot, drawn, buckets, finals, stream), strict=True)
    deals = [dict.fromkeys(range(ONE_REFUSED + 1), each) for each in to_turn]
    bucketed = [_into_buckets(spot, seats[seat], listed[seat].locks) for seat in (0, 1)]

    def choose_discards(tables: Sequence[Floats]) -> list[Moves]:
        draws = (
            _count_draws(spot, bucketed[seat], buckets, tables[seat], stream) for seat in (0, 1)
        )
        return [Moves(*each) for each in zip(deals, draws, strict=True)]

    draw, omaha, _ = np.indices(SHAPE).reshape(3, -1)
    by_levels = np.tile(draw / SHAPE[0] + omaha / SHAPE[1], (ONE_REFUSED + 1, 1))
    endings = level_endings(RIVER_SHAPE[1], spot.game._busts_play_omaha)
    river = Street(
        [math.prod(RIVER_SHAPE)] * 2, endings, moves=[Moves({0: each}) for each in to_river]
    )
    turn = Street(
        [math.prod(TURN_SHAPE)] * 2, level_endings(), [river], choose_discards([by_levels] * 2)
    )
    entries, locks = [len(each.start) for each in bucketed], [each.locks for each in bucketed]
    model = Model(
        tree,
        Street(entries, level_endings(), [turn], locks=locks),
        [each.start for each in bucketed],
    )

    learner = Learner(model, runner.threads, COMMON_REACH)
    for iteration in (each for each in REDRAWS if 2 * each <= most):
        learner.converge(0, range(iteration, iteration + 1), runner)
        values = value_drawn_buckets(model, deals, runner.threads)
        turn.move_by(
            choose_discards([mean_tables(tree, values, tree.node(0), seat) for seat in (0, 1)])
        )
    tables, grade = learner.converge(target, range(2 * learner.iterations, most + 1), runner)
    play = FlopPlay(
        spot,
        tree,
        [listed[seat]._replace(buckets=bucketed[seat].buckets) for seat in (0, 1)],
        tables[0],
        model.action_values(runner.threads, VALUING_TREMBLE),
        drawn,
        value_drawn_buckets(model, deals, runner.threads),
        effort.seed,
    )
    del model, learner, turn, river
    return play, Verdict(grade, attack_flop(play, lines, stream, runner), grade.gain, target)
