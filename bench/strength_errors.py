"""How far strengths are from their definitions: `python bench/strength_errors.py`.

The exact values are worked out in NumPy, from the Omaha rank of every hand on every river.
"""

import itertools

import numpy as np

import dramaha_fast as df

FLOPS = ["Kc 7d 2h", "9h 8h 7c", "Ah 5h 4h", "Qs Qd 8s", "7c 7d 7h"]
HANDS = df.all_hands()


def report(name, errors):
    errors = np.abs(np.concatenate([np.ravel(part) for part in errors]))
    print(f"{name:42} worst {errors.max():.4f}  mean {errors.mean():.5f}  of {len(errors):,}")


def percentiles(river):
    """By Omaha rank, and a hand vector of those ranks. A hand with a board card gets NaN."""
    ranks = df.omaha_table(river)
    counts = np.bincount(ranks)
    counts[0] = 0
    by_rank = (counts.cumsum() - counts / 2) / counts.sum()
    by_rank[0] = np.nan
    return by_rank, ranks


def after_the_flop(name, boards):
    means, spreads = [], []
    for board in boards:
        holes = df.deal(5000, 5, dead=board, seed=1)
        indexes, exact = df.hand_index(holes), []
        for runout in itertools.combinations(set(range(52)) - set(board), 5 - len(board)):
            by_rank, ranks = percentiles([*board, *runout])
            exact.append(by_rank[ranks[indexes]])
        found = df.strength(holes, board, "high")
        means.append(found.omaha - np.nanmean(exact, axis=0))
        spreads.append(found.spread - np.nanstd(exact, axis=0))
    report(f"{name}: omaha", means)
    report(f"{name}: spread", spreads)


def before_the_flop():
    """Against the mean over every river of `strength` itself, which the river's row checks."""
    places, means, spreads = HANDS[:1_533_939], [], []
    for hole in df.deal(100, 5, seed=2):
        rivers = np.setdiff1d(np.arange(52, dtype=np.uint8), hole)[places]
        exact, found = df.strength(hole, rivers, "high").omaha, df.strength(hole, "", "high")
        means.append(found.omaha - exact.mean(dtype=float))
        spreads.append(found.spread - exact.std(dtype=float))
    report("no board: omaha", means)
    report("no board: spread", spreads)


def with_choices(game, rivers):
    """The means of the best discard, where later draws or an open card are chosen by their sum."""
    sums, halves = [], []
    for river in rivers:
        by_rank, ranks = percentiles(river)
        draw, omaha = df.strength(HANDS, "", game).draw, np.nan_to_num(by_rank[ranks])
        policy = df.best_discards(draw + omaha, river, game, threads=1)
        for hole in df.deal(6, 5, dead=river, seed=3):
            dealt = np.zeros(len(HANDS))
            dealt[df.hand_index(hole)] = 1
            final = df.after_draw(dealt, policy, river, threads=1)
            found = df.discard_strengths(hole, river, game, df.game(game).draws)
            mask = np.ravel(policy.discards[..., df.hand_index(hole)])[0]
            errors = found.draw[mask] - final @ draw, found.omaha[mask] - final @ omaha
            halves.append(errors)
            sums.append(sum(errors))
    report(f"{game}, discards on a river: each half", halves)
    report(f"{game}, discards on a river: the sum", sums)


if __name__ == "__main__":
    after_the_flop("river", df.deal(300, 5, seed=4).tolist())
    after_the_flop("turn", df.deal(10, 4, seed=5).tolist())
    after_the_flop("flop", [df.parse_cards(flop).tolist() for flop in FLOPS])
    before_the_flop()
    for name in "sviten", "triple-draw":
        with_choices(name, df.deal(3, 5, seed=6).tolist())
