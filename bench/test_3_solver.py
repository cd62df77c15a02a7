"""The solver kit. Where a floor is a time, `work` is what the peer may do in that time."""

import numpy as np
import pytest

import dramaha_fast as df

WORK_IS_OWN = False
FLOP, RIVER = "Ks 9s 8d", "Ks 9s 8d 4s 2c"
WEIGHTS = np.random.default_rng(1).random(2_598_960)


def test_range_showdown(measure):
    river = df.RangeShowdown(RIVER, "2-7")
    measure(
        "RangeShowdown.values, full ranges",
        lambda: river.values(WEIGHTS, threads=1),
        1_533_939,
        {"PH4": 1},
    )


def test_small_range_showdown(measure):
    river = df.RangeShowdown(RIVER, "2-7", df.deal(1000, 5, RIVER, 1), df.deal(1000, 5, RIVER, 2))
    measure(
        "RangeShowdown.values, 1,000 a side", lambda: river.values(WEIGHTS[:1000]), 1, rounds=1000
    )


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("samples", [16_384, 65_536])
def test_hand_equities(measure, samples, threads):
    def job():
        return df.hand_equities(WEIGHTS, FLOP, "2-7", samples=samples, threads=threads)

    name, usual = f"hand_equities, {samples:,} samples", samples == 16_384
    if threads == 1:
        measure(name, job, 2_000_000, {"PE heads-up": 1} if usual else {}, 4)
    else:
        measure(f"{name}, 2 threads", job, 2_000_000, {name: 1.7}, 4)


@pytest.mark.parametrize("game", ["2-7", "sviten"])
@pytest.mark.parametrize("step", ["best_discards", "best_discards by faced", "after_draw"])
def test_draws(measure, game, step):
    values = df.hand_equities(WEIGHTS, FLOP, game, samples=2048, seed=1)
    policy = df.best_discards(values, FLOP, game)
    jobs = {
        "best_discards": lambda: df.best_discards(values.equity, FLOP, game, threads=1),
        "best_discards by faced": lambda: df.best_discards(values, FLOP, game, threads=1),
        "after_draw": lambda: df.after_draw(WEIGHTS, policy, FLOP, threads=1),
    }
    measure(f"{step}, {game}", jobs[step], 500_000, {"PE heads-up": 1}, 5)


@pytest.mark.parametrize("game", ["2-7", "sviten"])
@pytest.mark.parametrize("faced", [None, WEIGHTS[::-1].copy()], ids=["plain", "faced"])
def test_discard_values(measure, game, faced):
    measure(
        f"discard_values{'' if faced is None else ' by faced'}, {game}",
        lambda: df.discard_values(WEIGHTS, FLOP, game, faced=faced, threads=1),
        400_000,
        {"PE heads-up": 1},
        5,
    )


@pytest.mark.parametrize("game", ["2-7", "sviten"])
def test_mixed_draw(measure, game):
    even = np.broadcast_to(np.full(32, 1 / 32), (len(WEIGHTS), 32))
    policy = df.Policy.from_probabilities(even, game, WEIGHTS)
    measure(
        f"after_draw, all 32 discards mixed, {game}",
        lambda: df.after_draw(WEIGHTS, policy, FLOP, threads=1),
        1,
        rounds=5,
    )


def test_faced(measure):
    measure("faced, on a flop", lambda: df.faced(WEIGHTS, FLOP), 1, rounds=5)
