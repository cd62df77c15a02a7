"""Made tables-v1.pickle.xz, which must never be made again: later releases have to load it."""

import lzma
import pickle
from pathlib import Path

import dramaha_fast as df

HOLES = ["7c 5d 4h 3s Kc", "As Ah Qd Qh 9c", "6c 6d 6h 2s 2h"]
BOARD, STUB = "Ks 8d 2c Jh Ts", "Qs 2d 9d 9h"


def make():
    """Seat 0 has an open card to decide on, seat 1 waits for two cards, and seat 2 has folded."""
    betting = df.Betting("no-limit", [90, 80, 70], antes=(0, 2), sizes=(0.5,))
    tables = df.Tables.from_cards(HOLES, BOARD, "sviten", betting, STUB, seed=1)
    for action in (34, 36, 35, 35, 35, 16, 3):
        tables.step(action, 7)
    return tables


if __name__ == "__main__":
    stored = pickle.dumps((make(), make().seen()), protocol=5)
    Path(__file__).with_name("tables-v1.pickle.xz").write_bytes(lzma.compress(stored))
