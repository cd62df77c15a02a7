"""Run with release 0.2.0, this wrote rivers-0.2.0.pickle.xz: rivers with their own answers."""

import lzma
import pickle
import sys

import numpy as np

import dramaha_fast as df

BOARD = "Ks 9s 8d 4s 2c"


def answers(river, history=()):
    """At every decision, for some of the hands."""
    if not (actions := river.actions(history)):
        return []
    held = np.flatnonzero(river.ranges([])[len(history) % 2].weights)[::400]
    found = [*actions, *river.amounts(history), *river.frequencies(history)]
    for ask in (river.probabilities, river.action_values):
        found += ask(history)[:, held].ravel().tolist()
    return found + [each for action in actions for each in answers(river, (*history, action))]


if __name__ == "__main__":
    bust = df.game("21", over_21="bust", all_bust="omaha")
    short = df.Betting("no-limit", stacks=(30, 12), sizes=(0.5,), raise_cap=1)
    rivers = [
        df.solve_river(BOARD, "high", df.Betting(raise_cap=1), 21, ["AAQJ", "QJT9"], iterations=0),
        df.solve_river(BOARD, bust, short, 10, ["AAAA", "QQQJ"], iterations=20),
    ]
    stored = [(river, river.values, river.exploitability, answers(river)) for river in rivers]
    with lzma.open(sys.argv[1], "wb") as file:
        pickle.dump(stored, file)
