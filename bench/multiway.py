"""Solves six seats, and prints that game's column of docs/multiway.md.

    python bench/multiway.py NAME FOLDER [FIGURE ...]

The folder keeps the strategies, so the figures can be measured apart. All run on one thread. It
needs a Unix, for the memory.
"""

import argparse
import functools
import time
from pathlib import Path

import numpy as np
from finer_reply import train_reply
from solving import peak_gigabytes

import dramaha_fast as df

STACKS = [200] * 6
TABLES = {
    "2-7": df.Betting("limit", stacks=STACKS),
    "sviten": df.Betting("pot-limit", stacks=STACKS, sizes=(1.0,)),
}


def promise(hands: np.ndarray, board: np.ndarray, game: df.Game) -> np.ndarray:
    """The most that any discard expects of the two halves together."""
    found = df.discard_strengths(hands, board, game)
    return np.nanmax(found.draw + found.omaha, axis=1)


@functools.cache
def best_hands_start(game: df.Game) -> np.ndarray:
    return np.quantile(promise(df.deal(20_000, 5, seed=0), "", game), [0.75, 0.9, 0.97])


def tight(seen: df.Seen) -> np.ndarray:
    """Before the flop it calls with a quarter of its hands and raises a tenth, and needs the next
    class up against a raise. Then it goes by the two halves' strengths, and never bluffs."""
    found = seen.strength()
    score = np.maximum(found.draw, found.omaha) + (found.draw + found.omaha) / 2
    flop = seen.street == 1
    score[flop] = np.maximum(
        score[flop], 1.125 * promise(seen.hand[flop], seen.board[flop, :3], seen.game)
    )
    odds = seen.to_call / (seen.pot + seen.to_call)
    calls, raises = score > 1.3 + odds, score > np.where(seen.to_call > 0, 1.85, 1.6)

    early = seen.street == 0
    classes = np.searchsorted(best_hands_start(seen.game), promise(seen.hand[early], "", seen.game))
    classes -= seen.to_call[early] > seen.betting.big_blind
    calls[early], raises[early] = classes >= 1, classes >= 2

    actions = df.bots.caller(seen)
    actions[seen.legal[:, df.Action.FOLD] & ~calls] = df.Action.FOLD
    actions[seen.legal[:, df.Action.RAISE] & raises] = df.Action.RAISE
    return actions


class Figures:
    def __init__(self, name: str, folder: Path) -> None:
        self.game, self.betting, self.folder = name, TABLES[name], folder

    def kept(self, name: str, make) -> df.Strategy:
        if not (path := self.folder / f"{self.game}-{name}.strategy").exists():
            started = time.process_time()
            made = make()
            seconds, memory = time.process_time() - started, peak_gigabytes()
            made.save(path)
            size = path.stat().st_size / 1e6
            print(f"{name}: {seconds:.0f} s, {memory:.1f} GB, {size:.0f} MB, gap {made.gap:.3f}")
        return df.Strategy.load(path)

    @functools.cached_property
    def strategy(self) -> df.Strategy:
        return self.kept("solved", lambda: df.solve(self.game, self.betting, seed=1, threads=1))

    def wins(self, bot, others, hands: int, instead_of=None) -> str:
        """One seat's winnings against five of the others. Playing the same deals with a bot that is
        known to break even there takes out much of the luck."""

        def by_deal(first) -> np.ndarray:
            bots = [first, *[others] * 5]
            return df.match(bots, self.game, self.betting, hands, seed=2, threads=1).by_deal[:, 0]

        won = by_deal(bot) - (by_deal(instead_of) if instead_of else 0)
        return f"{won.mean():+.3f} ± {won.std(ddof=1) / len(won) ** 0.5:.3f} in {hands:,} hands"

    def opens(self) -> str:
        folds = (self.strategy.chart([df.Action.FOLD] * count).frequencies[0] for count in range(5))
        return ", ".join(f"{1 - each:.0%}" for each in folds)

    def callers(self) -> str:
        return self.wins(self.strategy, df.bots.caller, 60_000)

    def tight_bots(self) -> str:
        return self.wins(self.strategy, tight, 6000)

    def quarter_copies(self) -> str:
        options = {"iterations": self.strategy.iterations // 4, "seed": 1, "threads": 1}
        copy = self.kept(
            "quarter", lambda: df.solve(self.game, self.betting, **options)
        ).blueprint()
        return self.wins(self.strategy.blueprint(), copy, 60_000, instead_of=copy)

    def finer_reply(self) -> str:
        reply = self.kept(
            "reply", lambda: train_reply(self.strategy, self.strategy.iterations // 2, 1)
        )
        tables = self.strategy.blueprint()
        return self.wins(reply, tables, 90_000, instead_of=tables)

    def exploit(self) -> str:
        return f"\n{df.exploit(self.strategy.blueprint(), seed=1, flops=150, threads=1)}"


FIGURES = [
    "opens",
    "callers",
    "tight_bots",
    "quarter_copies",
    "finer_reply",
    "exploit",
]


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints a column of docs/multiway.md.")
    parser.add_argument("name", choices=TABLES)
    parser.add_argument("folder", type=Path, help="in which to keep the strategies")
    parser.add_argument("figures", nargs="*", default=FIGURES, help=f"of {', '.join(FIGURES)}")
    options = parser.parse_args()
    figures = Figures(options.name, options.folder)
    for name in options.figures:
        started = time.process_time()
        found = getattr(figures, name)()
        print(f"{name}: {found} ({time.process_time() - started:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
