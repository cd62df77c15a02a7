"""solve_draw for two players with ranges of their own."""

import numpy as np
import pytest
from support import HANDS, all_but, vector

import dramaha_fast as df

FLOP = "Kd 8c 3h"
# With few cards in play a solve is quick. Each range is of one kind of hand.
DECK = "2c 2d 3c 4d 4s 5h 5s 6c 7s 7d 9c 9d Th Js Jh Qc Qs Kc Ks Ah As Ad"
DEAD = all_but(DECK, FLOP)
GAME = df.game("2-7", max_draw=2)
QUICK = {"iterations": 2, "samples": 3000, "seed": 1, "threads": 1}


def mean_equity(weights, opponent):
    values = df.hand_equities(opponent, FLOP, GAME, DEAD, samples=20_000, seed=7)
    return (weights * values.faced) @ values.equity / (weights @ values.faced)


def test_each_player_gets_the_reply_to_the_other():
    ranges, calls = [3 * df.Range("KK").weights, "[7-2][7-2][7-2][7-2]"], []
    solution = df.solve_draw(
        FLOP, GAME, DEAD, ranges=ranges, progress=lambda *call: calls.append(call), **QUICK
    )
    assert calls == [(1, 3), (2, 3), (3, 3)]
    assert solution.policy is solution.policies[0]
    assert solution.gap < 0.003
    finals = solution.final_weights
    for player, dealt in enumerate(map(df.Range, ranges)):
        own, other = (
            df.after_draw(dealt, solution.policies[i], FLOP, DEAD) for i in (player, 1 - player)
        )
        assert np.allclose(finals[player], own, atol=0)
        assert mean_equity(own, finals[1 - player]) > mean_equity(other, finals[1 - player]) + 0.003


def test_equal_ranges_share_a_policy():
    plain = df.solve_draw(FLOP, GAME, DEAD, **QUICK)
    both = df.solve_draw(FLOP, GAME, DEAD, ranges=("*", np.ones(HANDS)), **QUICK)
    assert both.policies[0] is both.policies[1]
    assert np.array_equal(both.final_weights[1], plain.weights)
    assert both.gap == plain.gap


def test_bad_ranges():
    one_hand = vector({"As Ah 7d 4s 2c": 1})
    for ranges in ([one_hand, one_hand], [one_hand, np.zeros(HANDS)], ["Kd", one_hand]):
        with pytest.raises(df.RangeError, match="cannot be dealt together"):
            df.solve_draw(FLOP, "high", ranges=ranges)
    for ranges in ("AA", df.Range("AA"), one_hand, [one_hand]):
        with pytest.raises(df.RangeError, match="a list of two"):
            df.solve_draw(FLOP, "high", ranges=ranges)
    with pytest.raises(TypeError, match="order matters in ranges"):
        df.solve_draw(FLOP, "high", ranges={"AA", "KK"})
