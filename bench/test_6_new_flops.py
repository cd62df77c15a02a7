"""Preparing a flop. Its floor is a time, so `work` is what the peer may do in that time."""

import itertools

import pytest

import dramaha_fast as df

WORK_IS_OWN = False


@pytest.mark.parametrize("game", ["2-7", "sviten"])
def test_a_new_flop(measure, game):
    """Each round takes five flops of different textures, and each time of new ranks."""
    suits = [(0, 1, 2), (0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 0, 0)]
    rounds = [
        [[4 * rank + suit for rank, suit in zip(ranks, texture, strict=True)] for texture in suits]
        for ranks in itertools.islice(itertools.combinations(range(12), 3), 0, None, 37)
    ]
    hole = df.parse_cards("As Ah Ad Ac Ks")
    df.strength(hole, rounds, game)  # tabulates their rivers
    waiting = iter(rounds)

    def job():
        return df.discard_strengths(hole, next(waiting), game)

    name = f"discard_strengths, five new flops, {game}"
    measure(name, job, 5 * 60_000, {"PE heads-up": 1}, len(rounds) - 1)
