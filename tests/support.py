"""What several test files share."""

import functools
import json
import subprocess
import sys
from itertools import combinations, product
from pathlib import Path

import numpy as np

import dramaha_fast as df
from dramaha_fast._native import usable_backends

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))
BACKENDS = list(dict.fromkeys([df.backend(), *usable_backends()]))  # the default comes first
HANDS = 2_598_960
NAMES = ["high", "2-7", "a-5", "badugi", "49", "zero", "21", "triple-draw", "sviten"]

BUST_OMAHA = df.game("21", over_21="bust", all_bust="omaha")
BUST_SPLIT = df.game("21", over_21="bust", all_bust="split")

# One game for each distinct table.
RANKINGS = [
    *map(df.game, NAMES[:4]),
    *(df.game(name, face_points=face) for name in ("49", "zero") for face in (0, 1)),
    *(
        df.game(base, face_points=face, count_zero_cards=count)
        for base, face, count in product((df.game("21"), BUST_SPLIT), (0, 1), (True, False))
    ),
]


@functools.cache
def red_game():
    """A house ranking that tells suits apart: most red cards, then most hearts."""
    suits = df.all_hands() % 4
    keys = 6 * ((suits == 1) | (suits == 2)).sum(axis=1) + (suits == 2).sum(axis=1)
    return df.game(df.Ranking.from_keys("red", keys))


def some_game(name):
    special = {"bust-omaha": BUST_OMAHA, "bust-split": BUST_SPLIT}
    return red_game() if name == "red" else special.get(name) or df.game(name)


# Between them, these take every path through the showdown kernels.
SHOWDOWN_GAMES = ["high", "2-7", "badugi", "49", "bust-omaha", "bust-split", "red"]


def published(start):
    (value,) = (value for key, value in CASES["published"].items() if key.startswith(start))
    return value


def cards(text):
    return df.parse_cards(text).tolist()


def all_but(*groups):
    """The rest of the deck. As dead cards, it makes a deck small enough for brute force."""
    named = {card for group in groups for card in cards(group)}
    return [card for card in range(52) if card not in named]


def holes_on(board, count):
    return df.deal(count, 5, dead=board, seed=1)


def hands_of(deck):
    return list(combinations(sorted(cards(deck)), 5))


def vector(weights):
    """A hand vector from a dict of hands."""
    result = np.zeros(HANDS)
    result[df.hand_index(list(weights))] = list(weights.values())
    return result


def shares_at(tables):
    """The shares at some of the reference's tables. C judges the hands, to save time."""
    holes, boards = np.array([t.hands for t in tables]), np.array([t.board for t in tables])
    return df.shares(holes, boards, tables[0].game)


def card_sets(rows):
    by_place = np.moveaxis(np.asarray(rows, np.uint8), -1, 0)
    return functools.reduce(
        np.bitwise_or, (np.uint64(1) << cards for cards in by_place), np.uint64(0)
    )


def run_python(code, **options):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
