"""Solves, attacks and plays each game at the defaults, and prints its row of docs/solving.md.

    python bench/solving.py [NAME ...] [--keep FOLDER] [--blueprint]

Each row has a process of its own, so that its peak memory is its own, and one thread, so that its
CPU seconds are its time. It needs a Unix, for the memory.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import dramaha_fast as df
from dramaha_fast.solver.default_play import call_or_draw

LIMIT = df.Betting("limit")
BOMB_POT = df.Betting("pot-limit", stacks=[1000, 1000], antes=10, sizes=(1.0,), bomb_pot=True)
GAMES = ["2-7", "high", "a-5", "badugi", "49", "zero", "21", "sviten"]
ROWS = {game: (game, LIMIT) for game in GAMES} | {"sviten-bomb-pot": ("sviten", BOMB_POT)}
HANDS = 2048


def peak_gigabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def print_row(name: str, folder: Path, blueprint: bool) -> None:
    game, betting = ROWS[name]
    started = time.process_time()
    strategy = df.solve(game, betting, seed=1, threads=1)
    solving, memory = time.process_time() - started, peak_gigabytes()
    path = folder / f"{name}.strategy"
    strategy.save(path)
    cells = [name, f"{solving:.0f} s", f"{memory:.1f} GB", f"{path.stat().st_size / 1e6:.0f} MB"]
    cells.append(f"{strategy.gap:.3f}")
    print("solved", *cells, file=sys.stderr, flush=True)

    strategy = strategy.blueprint() if blueprint else strategy
    started = time.process_time()
    found = df.exploit(strategy, seed=1, threads=1)
    attacking = f"{time.process_time() - started:.0f} s, {peak_gigabytes():.1f} GB"
    print(found, f"{name} attacked in {attacking}", sep="\n", file=sys.stderr, flush=True)
    cells += [f"{attack.gain:.3f}" for attack in found.attacks.values()]
    cells.append(f"{found.gain:.3f} ± {found.stderr:.3f}")

    played = df.match([strategy, call_or_draw], game, betting, HANDS, seed=1)
    cells.append(f"{played.mean[0]:.2f} ± {played.stderr[0]:.2f}")
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the rows of docs/solving.md.")
    parser.add_argument("names", nargs="*", default=ROWS, help=f"of {', '.join(ROWS)}")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the strategies")
    parser.add_argument("--blueprint", action="store_true", help="play without re-solving rivers")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name in options.names:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                pool.apply(print_row, (name, options.keep or Path(temporary), options.blueprint))


if __name__ == "__main__":
    main()
