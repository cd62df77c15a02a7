"""A strategy file holds no tree and no strengths, so later releases must find the same ones.

files/strategy-1.zip is format 1, and must never be made again. It is barely trained:
`df.solve(df.game("sviten", max_draw=2), BETTING, levels=2, iterations=5, seed=1)`. Beside it are
the chances that its own release gave, which the tests of solving and re-solving had checked.
pickles/make_strategies_2.py wrote those of format 2, for release 0.3.0.
"""

import numpy as np
import pytest
from pickles import make_strategies_2
from support import HERE

import dramaha_fast as df

BETTING = df.Betting("limit", antes=2, raise_cap=1, bomb_pot=True)
BOARD = "Ks 8d 3d 6h Jd"


def chances_in_random_play(strategy):
    """With the street of each."""
    tables = df.Tables.from_cards(["", ""], BOARD, strategy.game, BETTING, count=40, seed=1)
    found = []
    while not tables.done.all():
        found.append((strategy.probabilities(tables.seen()), tables.seen().street))
        tables.step(df.bots.random(tables.seen()))
    return map(np.array, zip(*found, strict=True))


def test_a_file_of_format_1_keeps_its_tables_and_solves_from_the_river(tmp_path):
    strategy = df.Strategy.load(HERE / "files" / "strategy-1.zip")
    assert (strategy.game, strategy.betting) == (df.game("sviten", max_draw=2), BETTING)
    assert (strategy.resolves_turns, strategy.resolves_rivers) == (False, True)
    strategy.save(tmp_path / "again")
    with (
        np.load(HERE / "files" / "strategy-1.zip") as tables,
        np.load(HERE / "files" / "strategy-1-chances.npz") as stored,
    ):
        for copy in (strategy, df.Strategy.load(tmp_path / "again")):
            for street in (1, 2, 3):
                assert np.array_equal(
                    copy._blueprint.weights[street], tables[f"weights_{street}_0"]
                )
            chances, streets = chances_in_random_play(copy)
            # It no longer folds where a call is sure to gain.
            is_mended = (chances[..., 34] == 0) & (stored["chances"][..., 34] > 0)
            by_tables = (streets < 3) & ~is_mended
            assert np.allclose(chances[by_tables], stored["chances"][by_tables], rtol=0, atol=1e-12)
            assert is_mended.mean() < 0.05


@pytest.mark.parametrize("name", make_strategies_2.BETTINGS)
def test_a_file_of_format_2_keeps_its_play(name):
    strategy = df.Strategy.load(HERE / "files" / f"strategy-2-{name}.zip")
    assert strategy.betting == make_strategies_2.BETTINGS[name]
    with np.load(HERE / "files" / "strategy-2-chances.npz") as stored:
        assert np.allclose(make_strategies_2.chances_in_random_play(strategy), stored[name])
