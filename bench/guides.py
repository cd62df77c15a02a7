"""The guides' code at full size, and what each full-range call costs: `python bench/guides.py`."""

import re
import time
import tracemalloc
from pathlib import Path

import numpy as np

import dramaha_fast as df

DOCS = Path(__file__).parent.parent / "docs"
FLOP, RIVER = "Ks 9s 8d", "Ks 9s 8d 4s 2c"


def load(page, heading):
    """The definitions in one section of a page. Its small runs are `pycon`, and are left out."""
    section = (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    names = {"__name__": "guide"}
    for code in re.findall(r"(?ms)^```python\n(.*?)^```", section):
        exec(code, names)
    return names


def timed(job):
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def solver():
    live = df.all_hands()[df.omaha_table(RIVER) > 0]
    solve_and_grade = load("vectors.md", "Writing a solver")["solve_and_grade"]
    ranges = [np.ones(len(live))] * 2
    gain, seconds = timed(lambda: solve_and_grade(live, RIVER, "2-7", ranges))
    print(f"solver: {gain:.3%} of the pot, in {seconds:.1f} s with its grade")


def bot():
    """Pools short matches, since one long one would meet more flops than the cache holds."""
    bots = [load("tables.md", "Writing a bot")["equity_bot"], df.bots.caller]
    for game in ("2-7", "high"):
        results = [df.match(bots, game, df.Betting("limit"), 32, seed=seed) for seed in range(32)]
        mean = np.mean([result.mean[0] for result in results])
        stderr = np.linalg.norm([result.stderr[0] for result in results]) / len(results)
        print(f"bot, {game}: {mean:+.2f} +- {stderr:.2f} big blinds a hand")


def equilibrium():
    for game in ("high", "2-7", "badugi", "21", "sviten"):
        solution, seconds = timed(lambda game=game: df.solve_draw(FLOP, game, seed=1))
        print(f"solve_draw, {game}: a gap of {solution.gap:.3%} in {seconds:.0f} s")


def memory():
    ones, policy = np.ones(2_598_960), df.draw_policy("high")
    df.hand_equities(ones, FLOP, "high", samples=1)  # fills the caches that all calls share
    jobs = {
        "RangeShowdown and values": lambda: df.RangeShowdown(RIVER, "high").values(ones),
        "hand_equities, river": lambda: df.hand_equities(ones, RIVER, "high"),
        "hand_equities, preflop": lambda: df.hand_equities(ones, "", "high"),
        "best_discards": lambda: df.best_discards(ones, "", "high"),
        "best_discards, three draws": lambda: df.best_discards(ones, "", "triple-draw"),
        "after_draw": lambda: df.after_draw(ones, policy, ""),
    }
    for name, job in jobs.items():
        tracemalloc.start()
        result = job()
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        del result
        print(f"{name}: a peak of {peak / 1e6:.0f} MB, of which the result is {kept / 1e6:.0f}")


def scaling():
    block = df.deal(1_000_000, 5, seed=1)
    for millions in (25, 50, 100):
        holes, out = np.tile(block, (millions, 1)), np.ones(millions * 10**6, np.uint16)
        seconds = min(timed(lambda h=holes, o=out: df.draw_rank(h, "high", o))[1] for _ in range(3))
        print(f"draw_rank, {millions} M rows: {seconds * 1e3 / millions:.2f} ns a row")


if __name__ == "__main__":
    for part in (memory, scaling, equilibrium, bot, solver):
        part()
