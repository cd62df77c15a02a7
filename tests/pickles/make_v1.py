"""Writes library-v1.pickle.xz. Run it with commit 33a6947, which is format version 1."""

import lzma
import pickle
from pathlib import Path

import numpy as np

import dramaha_fast as df

HERO, VILLAIN, FLOP = "As Ah Ks Qh 7c", "9d 8d 7h 6s 2c", "Kd 8c 3h"
DECK = "2c 2s 3d 5h 7c 7s 9d Th Jc Ks As Ah"  # small, so that hand vectors are mostly zeros
DEAD = sorted(set(range(52)) - set(df.parse_cards(DECK + FLOP).tolist()))


def make():
    """One of every public type. The tests make these again, and compare."""
    spades = df.Ranking.from_keys("spades", (df.all_hands() % 4 == 3).sum(axis=1))
    live = df.Range("*!" + "!".join(df.format_cards([[card] for card in DEAD]))).weights
    values = df.draw_table("high") * live
    river = df.RangeShowdown(f"{FLOP} 2d 2h", "a-5", [HERO], [VILLAIN])
    policy = df.best_discards(values, FLOP, "sviten", DEAD)
    return {
        "cards": df.Cards([51, 0]),
        "game": df.game("21", over_21="bust", all_bust="omaha"),
        "house game": df.game(spades, max_draw=2),
        "description": df.describe(HERO, FLOP, "badugi"),
        "settlement": df.settle([HERO, None, VILLAIN], f"{FLOP} 2d 2h", "2-7", [20, 5, 60]),
        "error": df.CardError("a message"),
        "functions": (df.deal, df.draw_rank, df.after_draw, df.hand_equities, df.backend),
        "range": df.Range("AAKK@0.5, QQQQ"),
        "any hand": df.Range("*"),
        "seat": df.Seat(df.Range("AAAA"), drew=df.OpenCard("Kh", False)),
        "equity": df.equity([HERO, VILLAIN], FLOP, "high"),
        "options": df.discard_options(HERO, FLOP, df.game("49", max_draw=1), [VILLAIN]),
        "indexer": df.Indexer(5, 3),
        "showdown": river,
        "showdown values": river.values([2]),
        "hand equities": df.hand_equities(live, f"{FLOP} 2d 2h", "high", set(DEAD) - {1, 2}),
        "baseline": df.draw_policy("2-7"),
        "masks": df.Policy.from_masks(np.full(len(live), 3), "triple-draw"),
        "policy": policy,
        "solution": df.DrawSolution(policy, values, 0.25, 7),
    }


if __name__ == "__main__":
    path = Path(__file__).with_name("library-v1.pickle.xz")
    path.write_bytes(lzma.compress(pickle.dumps(make())))
