"""A strategy file holds no tree and no strengths, so later releases must find the same ones.

files/strategy-1.zip is format 1, and must never be made again. It is barely trained:
`df.solve(df.game("sviten", max_draw=2), BETTING, levels=2, iterations=5, seed=1)`. Beside it are
the chances that its own release gave, which the tests of solving and re-solving had checked.
"""

import numpy as np
from support import HERE

import dramaha_fast as df

BETTING = df.Betting("limit", antes=2, raise_cap=1, bomb_pot=True)
BOARD = "Ks 8d 3d 6h Jd"


def chances_in_random_play(strategy):
    tables = df.Tables.from_cards(["", ""], BOARD, strategy.game, BETTING, count=40, seed=1)
    found = []
    while not tables.done.all():
        found.append(strategy.probabilities(tables.seen()))
        tables.step(df.bots.random(tables.seen()))
    return np.array(found)


def test_a_file_of_format_1_plays_as_it_did():
    strategy = df.Strategy.load(HERE / "files" / "strategy-1.zip")
    assert (strategy.game, strategy.betting) == (df.game("sviten", max_draw=2), BETTING)
    with np.load(HERE / "files" / "strategy-1-chances.npz") as stored:
        assert np.array_equal(chances_in_random_play(strategy), stored["chances"])
