"""Writes tests/files/strategy-2-*.zip, and the chances that every later release must give."""

from pathlib import Path

import numpy as np

import dramaha_fast as df

FILES = Path(__file__).parent.parent / "files"
GAME = df.game("sviten", max_draw=1)
BETTINGS = {
    "two": df.Betting("limit", antes=2, raise_cap=1, bomb_pot=True),
    "four": df.Betting("pot-limit", [30, 12, 50, 50], sizes=(0.5, 1), raise_cap=2),
}


def chances_in_random_play(strategy):
    holes = [""] * strategy.betting.seats
    tables = df.Tables.from_cards(holes, "Ks 8d 3d 6h Jd", GAME, strategy.betting, count=40, seed=1)
    found = []
    while not tables.done.all():
        found.append(strategy.blueprint().probabilities(tables.seen()))
        tables.step(df.bots.random(tables.seen()))
    return np.array(found)


if __name__ == "__main__":
    chances = {}
    for name, betting in BETTINGS.items():
        strategy = df.solve(GAME, betting, levels=2, iterations=12, seed=1)
        strategy.save(FILES / f"strategy-2-{name}.zip")
        chances[name] = chances_in_random_play(strategy)
    np.savez_compressed(FILES / "strategy-2-chances.npz", **chances)
