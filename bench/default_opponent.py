"""How good the default opponent is, against `solve_draw`: `python bench/default_opponent.py`.

`scores` is the share of the pot that `draw_policy` wins from the solved policy, with the flop and
blind to it. `equities` is how far default equities are from those against a seat that really plays
the solved policy, in points, for each common count that it may be seen to draw.
"""

import argparse
import pickle
from pathlib import Path

import numpy as np

import dramaha_fast as df

GAMES = ["high", "2-7", "a-5", "badugi", "49", "zero", "21", "sviten"]
DEALT = np.ones(2_598_960)
COMMON = 0.05  # of all hands


def flops_for(game, count):
    """Random flops, and last a three of a kind, where strength is at its least apt."""
    seed = GAMES.index(game)
    flops = [df.Cards(flop) for flop in df.deal(count - 1, 3, seed=seed).tolist()]
    rank = seed * 5 % 13
    return [*flops, df.Cards(range(4 * rank, 4 * rank + 3))]


def is_trips(flop):
    return len({card // 4 for card in flop}) == 1


def solved_policy(game, flop, options):
    path = options.keep and options.keep / f"{game}_{str(flop).replace(' ', '')}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    policy = df.solve_draw(
        flop, game, iterations=options.iterations, samples=options.samples, seed=1, threads=1
    ).policy
    if path:
        path.write_bytes(pickle.dumps(policy))
    return policy


def scores(game, flop, solved, options):
    def final_hands(policy):
        return df.after_draw(DEALT, policy, flop, threads=1)

    theirs = final_hands(solved)
    values = df.hand_equities(theirs, flop, game, samples=options.samples // 2, seed=2, threads=1)

    def share(weights):
        return np.average(values.equity, weights=weights * values.faced)

    # A policy wins exactly half from itself, so what it seems to win beyond that is sampling error.
    error = share(theirs) - 0.5
    return [100 * (share(final_hands(df.draw_policy(game, seen))) - error) for seen in (flop, "")]


def equity_errors(game, flop, solved, options):
    """For each common count: its share of the hands, and the error for each of some hero hands."""
    counts = np.bitwise_count(solved.discards[df.omaha_table(flop) > 0])
    heroes = [
        df.Seat(hand, discard=solved.discard(hand))
        for hand in df.deal(options.heroes, 5, dead=flop, seed=3)
    ]

    def equities(villain):
        return np.array(
            [
                df.equity([hero, villain], flop, game, precision=0.002, seed=4, threads=1).equity[0]
                for hero in heroes
            ]
        )

    for count, share in enumerate(np.bincount(counts) / len(counts)):
        if share >= COMMON:
            true = equities(df.Seat("", discard=solved, drew=count))
            yield count, share, 100 * np.abs(equities(df.Seat("", drew=count)) - true)


def report_scores(game, spots, options):
    for flop, solved in spots:
        seeing, blind = scores(game, flop, solved, options)
        floor = 48.5 if is_trips(flop) else 49.5
        verdict = "" if seeing >= floor else f"  BELOW {floor}%"
        print(f"{game:7} {flop}  with the flop {seeing:.2f}%  blind {blind:.2f}%{verdict}")


def report_equities(game, spots, options):
    rows = [
        (flop, *row) for flop, solved in spots for row in equity_errors(game, flop, solved, options)
    ]
    for flop, count, share, errors in rows:
        seen = f"{game:7} {flop}  drew {count} ({share:4.0%})"
        print(f"{seen}  mean {errors.mean():.2f}  worst hand {errors.max():.2f}")
    means, shares = [errors.mean() for *_, errors in rows], [share for _, _, share, _ in rows]
    mean = np.average(means, weights=shares)
    print(f"{game:7} all flops: mean {mean:.2f}  worst count {max(means):.2f}")


def main():
    reports = {"scores": report_scores, "equities": report_equities}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=reports)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--flops", type=int, default=5, help="in each game")
    parser.add_argument("--heroes", type=int, default=12, help="on each flop")
    parser.add_argument("--iterations", type=int, default=4, help="of solve_draw")
    parser.add_argument("--samples", type=int, default=16_384, help="of solve_draw")
    parser.add_argument("--keep", type=Path, help="a folder to keep solved policies in")
    options = parser.parse_args()
    for game in options.games:
        flops = flops_for(game, options.flops)
        spots = ((flop, solved_policy(game, flop, options)) for flop in flops)
        reports[options.measure](game, spots, options)


if __name__ == "__main__":
    main()
