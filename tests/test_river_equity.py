"""Two ranges on the river are swept, and not enumerated."""

import numpy as np
import pytest
from support import HANDS, SHOWDOWN_GAMES, all_but, card_sets, some_game

import dramaha_fast as df

RIVER = "Ks 9s 8d 4s 4c"


def by_every_deal(lists, weights, game):
    """Each of Equity's fields for seat 0, from the shares of every pair of hands."""
    first, second = np.nonzero(card_sets(lists[0])[:, None] & card_sets(lists[1]) == 0)
    holes = np.stack([lists[0][first], lists[1][second]], axis=1)
    draw, omaha = df.shares(holes, RIVER, game)[:, 0].T
    fields = {"equity": (draw + omaha) / 2, "draw": draw, "omaha": omaha}
    fields |= {"scoop": draw + omaha == 2, "draw_win": draw == 1, "omaha_win": omaha == 1}
    fields |= {"draw_tie": draw == 0.5, "omaha_tie": omaha == 0.5}
    chances = weights[0][first] * weights[1][second]
    return {name: np.average(x, weights=chances) for name, x in fields.items()}, len(first)


@pytest.mark.parametrize("name", SHOWDOWN_GAMES)
def test_the_sweep_counts_every_deal(name, rng):
    dead = all_but("As Ah 2s 2d 3c 5s 6h 7d 7s Ts Td Jh Qc Kh Kd 9h 4h")
    lists = [np.unique(np.sort(df.deal(1500, 5, dead, seed)), axis=0) for seed in (1, 2)]
    weights = [rng.random(len(hands)) ** 3 for hands in lists]
    seats, game = list(map(df.Range.from_hands, lists, weights)), some_game(name)
    reports = []
    result = df.equity(seats, RIVER, game, method="exact", progress=lambda *r: reports.append(r))
    assert len(reports) > 20  # enumerating would have taken fewer chunks
    for seat, order in enumerate([slice(None), slice(None, None, -1)]):
        expected, deals = by_every_deal(lists[order], weights[order], game)
        assert {field: getattr(result, field)[seat] for field in expected} == pytest.approx(
            expected
        )
        assert result.deals == deals


def test_whole_ranges(rng):
    weights = rng.random(HANDS)
    seats = [df.Range(weights), "As"]
    result = df.equity(seats, RIVER, "2-7", method="exact")
    theirs = df.Range("As").weights
    values = df.RangeShowdown(RIVER, "2-7").values(theirs)
    assert result.equity[0] == pytest.approx((weights @ values.won) / (weights @ values.faced))
    sampled = df.equity(seats, RIVER, "2-7", method="sample", seed=1)
    assert result.scoop == pytest.approx(sampled.scoop, abs=0.006)


def test_ranges_whose_weight_hardly_fits_stay_exact():
    seats = [df.Range("AAA, 7c5d3h2c2d@1e-15"), df.Range("AAA")]
    result = df.equity(seats, RIVER, "high", method="exact")
    alone = df.equity(["7c5d3h2c2d", seats[1]], RIVER, "high", method="exact")
    assert result.equity == pytest.approx(alone.equity)
