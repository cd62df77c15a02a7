"""The draw by brute force, on a deck of eleven cards."""

import functools
from collections import defaultdict
from itertools import combinations

import numpy as np
from support import all_but, cards, hands_of

import dramaha_fast as df

BOARD = "Kd 8c 3h"
DECK = "2c 2s 3d 5h 7c 7s 9d Th Jc Ks As"
DEAD, LIVE = all_but(DECK, BOARD), hands_of(DECK)
ROWS = df.hand_index(LIVE)
GAMES = [
    *map(df.game, ["high", "badugi", "sviten"]),
    df.game("high", max_draw=0),
    df.game("high", max_draw=1, open_card=True),
    df.game("high", max_draw=2, draws=3),
    df.game("high", max_draw=2, draws=3, open_card=True),
]


def by_hand(numbers):
    return dict(zip(LIVE, np.broadcast_to(numbers, len(LIVE)).tolist(), strict=True))


def assert_weights(found, expected, rtol):
    """A hand vector has these weights on the live hands, and none elsewhere."""
    assert np.allclose(found[ROWS], [expected[hand] for hand in LIVE], rtol=rtol, atol=0)
    assert np.count_nonzero(found) == np.count_nonzero(found[ROWS])


@functools.cache
def final_hands(hand, mask):
    kept = [card for i, card in enumerate(hand) if not mask >> i & 1]
    stub = [card for card in cards(DECK) if card not in hand]
    return [tuple(sorted([*kept, *new])) for new in combinations(stub, 5 - len(kept))]


def chances(hand, mask, worth, weight, game):
    """The final hands of one discard and their chances, straight from the rules."""
    finals = final_hands(hand, mask)

    def spread(hands):
        total = sum(weight[final] for final in hands)
        return {final: weight[final] / total for final in hands}

    if not (game.open_card and mask.bit_count() == 1):
        return spread(finals)
    result = defaultdict(float)
    for first, chance in spread(finals).items():
        others = spread([final for final in finals if final != first])
        keeps = worth[first] >= sum(p * worth[final] for final, p in others.items()) - 1e-12
        for final, p in ({first: 1} if keeps else others).items():
            result[final] += chance * p
    return result


def legal_masks(game):
    return [mask for mask in range(32) if mask.bit_count() <= game.max_draw]


def values_by_hand(worth, weight, game):
    """One draw: a row of 32 for each hand."""
    rows = np.full((len(LIVE), 32), np.nan)
    for row, hand in zip(rows, LIVE, strict=True):
        for mask in legal_masks(game):
            finals = chances(hand, mask, worth, weight, game)
            row[mask] = sum(chance * worth[final] for final, chance in finals.items())
    return rows


def solve_by_hand(worth, weight, game, counts=()):
    """For each draw, first draw first: each hand's best masks, their value and their chances."""
    stages = []
    for draw in reversed(range(game.draws)):
        stage, masks = {}, legal_masks(game)
        if draw < len(counts):
            masks = [mask for mask in masks if mask.bit_count() == counts[draw]]
        for hand in LIVE:
            finals = {mask: chances(hand, mask, worth, weight, game) for mask in masks}
            means = {m: sum(p * worth[f] for f, p in finals[m].items()) for m in masks}
            enough = max(means.values()) - 1e-11
            good = [mask for mask in masks if means[mask] >= enough]
            best = [mask for mask in good if mask.bit_count() == min(map(int.bit_count, good))]
            stage[hand] = {mask: finals[mask] for mask in best}, means[best[0]]
        stages.insert(0, stage)
        worth = {hand: value for hand, (_, value) in stage.items()}
    return stages


def play_by_hand(weights, stage, count):
    after = dict.fromkeys(LIVE, 0.0)
    for hand, (best, _) in stage.items():
        for mask, finals in best.items():
            for final, chance in finals.items() if count in (None, mask.bit_count()) else ():
                after[final] += weights[hand] * chance / len(best)
    return after
