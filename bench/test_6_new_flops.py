"""New flops. Their floors are times, so `work` is what the peer may do in that time."""

import itertools

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.solver import default_discards

WORK_IS_OWN = False
PEER = "PE heads-up"
HOLE = df.parse_cards("As Ah Ad Ac Ks")
TEXTURES = [(0, 1, 2), (0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 0, 0)]
UNUSED_RANKS = itertools.combinations(range(11), 3)


def new_flops(rounds=6):
    """Each round has five flops of different textures, and of ranks that no other round has."""
    flops = [4 * np.array(ranks) + TEXTURES for ranks in itertools.islice(UNUSED_RANKS, rounds)]
    df.strength(HOLE, flops, "high")  # tabulates their rivers
    return flops


@pytest.mark.parametrize(
    ("kind", "rows", "game", "earlier_game", "showdowns"),
    [
        ("new flops", 1, "2-7", None, 13_000),
        ("new flops", 1, "sviten", None, 20_000),
        ("flops from another game", 1, "2-7", "high", 4_000),
        ("flops from another game", 1, "sviten", "high", 6_000),
        ("new flops", 2000, "2-7", None, 30_000),
        ("new flops", 2000, "sviten", None, 60_000),
        ("flops from another game", 2000, "2-7", "high", 8_000),
    ],
)
def test_five_flops(measure, kind, rows, game, earlier_game, showdowns):
    """With 2,000 rows on each, the whole boards are prepared."""
    rounds, holes = new_flops(), np.tile(HOLE, (rows, 1, 1))
    if earlier_game:
        df.discard_strengths(holes[:, None], rounds, earlier_game)
    waiting = iter(rounds)

    def job():
        return df.discard_strengths(holes, next(waiting), game)

    name = f"discard_strengths, five {kind}, {game}{', whole boards' * (rows > 1)}"
    measure(name, job, 5 * showdowns, {PEER: 1}, len(rounds) - 1)


def test_bots_on_all_flops(measure):
    """This comes last, since it leaves no flop new. A row may take eight showdowns."""
    batches = np.split(df.deal(10 * 4096, 8, seed=2), 10)

    def job():
        return [default_discards(deals[:, :5], deals[:, 5:], "2-7") for deals in batches]

    name = "default_discards, ten calls of 4,096 tables on all 1,755 classes of flop"
    measure(name, job, 8 * 10 * 4096, {PEER: 1}, 3)
