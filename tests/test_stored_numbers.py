"""Users key their own tables by these numbers, so they may never change.

The other tests check the values. tests/c/checksums.c prints the same file on each platform.
"""

import zlib

import numpy as np
from support import HANDS, HERE, RANKINGS

import dramaha_fast as df

PINNED = dict(line.split() for line in (HERE / "checksums.txt").read_text().splitlines())


def test_checksums(backend):
    deals, board = df.deal(100_003, 10, seed=1), "Ks 9s 8d 4s 2c"
    holes = deals[:, :5]
    arrays = {
        "hands": df.all_hands(),
        **{"draw-{}-{}".format(*game._order_and_rules): df.draw_table(game) for game in RANKINGS},
        "omaha-table": df.omaha_table(board),
        "deal": deals,
        "omaha-ranks": np.array([df.omaha_rank(holes, deals[:, 5:end]) for end in (8, 9, 10)]),
        "classes-5": df.Indexer(5).index(holes),
        "classes-5-2-3": df.Indexer(5, 2, 3).index(holes, deals[:, 5:7], deals[:, 7:]),
        "hand-indexes": df.hand_index(holes),
    }
    found = {name: f"{zlib.crc32(array.tobytes()):08x}" for name, array in arrays.items()}
    assert found == {name: PINNED[name] for name in found}


def test_card_numbers():
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    assert df.parse_cards(names).tolist() == list(range(52))


def test_mask_bits_count_from_the_lowest_card():
    for bit, card in enumerate(["2c", "7d", "7s", "Jh", "Ac"]):
        policy = df.Policy.from_masks(np.full(HANDS, 1 << bit), "high")
        assert str(policy.discard("Ac 7s 2c Jh 7d")) == card
