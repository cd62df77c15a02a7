"""Solves and attacks each game, and prints its row of docs/solving.md.

    python bench/solving.py [NAME ...] [--keep FOLDER] [--flops COUNT]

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

LIMIT = df.Betting("limit")
BOMB_POT = df.Betting("pot-limit", stacks=[1000, 1000], antes=10, sizes=(1.0,), bomb_pot=True)
GAMES = ["2-7", "high", "a-5", "badugi", "49", "zero", "21", "sviten"]
ROWS = {game: (game, LIMIT) for game in GAMES} | {"sviten-bomb-pot": ("sviten", BOMB_POT)}


def peak_gigabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def print_row(name: str, folder: Path, flops: int) -> None:
    started = time.process_time()
    strategy = df.solve(*ROWS[name], seed=1, threads=1)
    solving, memory = time.process_time() - started, peak_gigabytes()
    path = folder / f"{name}.strategy"
    strategy.save(path)
    cells = [name, f"{solving:.0f} s", f"{memory:.1f} GB", f"{path.stat().st_size / 1e6:.0f} MB"]
    cells.append(f"{strategy.gap:.3f}")

    started = time.process_time()
    found = df.exploit(strategy, seed=1, flops=flops, threads=1)
    attacking = f"{time.process_time() - started:.0f} s, {peak_gigabytes():.1f} GB"
    print(found, f"{name} attacked in {attacking}", sep="\n", file=sys.stderr, flush=True)
    print("|", " | ".join([*cells, f"{found.gain:.3f} ± {found.stderr:.3f}"]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the rows of docs/solving.md.")
    parser.add_argument("names", nargs="*", default=ROWS, help=f"of {', '.join(ROWS)}")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the strategies")
    parser.add_argument("--flops", type=int, default=300, help="the attack's effort")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name in options.names:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                pool.apply(print_row, (name, options.keep or Path(temporary), options.flops))


if __name__ == "__main__":
    main()
