"""Shows that more levels beat fewer, for docs/solving.md: `python bench/levels.py`."""

import itertools

import dramaha_fast as df

GAME, BETTING = "2-7", df.Betting("limit", raise_cap=2)
LEVELS, HANDS = (3, 6, 12), 100_000

# Blueprints, since so many hands would take long with every river solved again.
strategies = [df.solve(GAME, BETTING, levels, seed=1).blueprint() for levels in LEVELS]
for fewer, more in itertools.pairwise(strategies):
    played = df.match([more, fewer], GAME, BETTING, HANDS, seed=1, threads=None)
    won = f"{played.mean[0]:+.3f} ± {played.stderr[0]:.3f}"
    print(f"{more.levels} levels against {fewer.levels}: {won}", flush=True)
