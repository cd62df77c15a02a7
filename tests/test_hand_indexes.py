import pickle
from itertools import permutations
from math import comb, prod

import numpy as np
import pytest
from support import HANDS, published

import dramaha_fast as df

GROUPS = [(5,), (5, 3), (5, 2, 3, 1), (5, 0, 3), (2, 3, 1, 1), (1,) * 9, (5, 5, 3), (20, 1), (52,)]


def dealt(groups, count=2000):
    return np.split(df.deal(count, sum(groups), seed=7), np.cumsum(groups)[:-1], axis=1)


def test_hand_indexes(hands, backend):
    binomials = np.array([[comb(card, i + 1) for card in range(52)] for i in range(5)])
    assert (np.diff(hands.astype(int)) > 0).all()
    assert np.array_equal(sum(binomials[i][hands[:, i]] for i in range(5)), np.arange(HANDS))
    assert np.array_equal(df.hand_index(hands[:, ::-1]), np.arange(HANDS))
    assert np.array_equal(df.hand_at(np.arange(HANDS, dtype=np.uint32)), hands)
    assert df.hand_at(df.hand_index("As 2c Kd 7h 7c")).tolist() == [0, 20, 22, 45, 51]


@pytest.mark.parametrize("index", [-1, HANDS, 2**70, [0, HANDS], np.array([[0], [2**32]])])
def test_bad_indexes(index):
    with pytest.raises(df.DramahaError, match="from 0 to 2,598,959"):
        df.hand_at(index)


@pytest.mark.parametrize("index", [1.0, True, [1, True], np.zeros(2), "1"])
def test_indexes_of_other_types(index):
    with pytest.raises(TypeError):
        df.hand_at(index)


def count_by_burnside(groups):
    """The mean, over renamings of suits, of the deals that each leaves unchanged."""
    total = 0
    for suits in permutations(range(4)):
        cycles = {frozenset((s, suits[s], suits[suits[s]], suits[suits[suits[s]]])) for s in suits}
        ways = {(0,) * len(groups): 1}
        for length in [len(cycle) for cycle in cycles] * 13:
            grown = dict(ways)
            for used, count in ways.items():
                for g in (g for g in range(len(groups)) if used[g] + length <= groups[g]):
                    key = (*used[:g], used[g] + length, *used[g + 1 :])
                    grown[key] = grown.get(key, 0) + count
            ways = grown
        total += ways.get(groups, 0)
    return total // 24


def test_published_class_counts():
    assert [df.Indexer(size).size for size in (5, 4, 3)] == published("suit classes")


@pytest.mark.parametrize("groups", [*GROUPS, (5, 5, 3, 1, 1)], ids=str)
def test_class_counts(groups):
    assert df.Indexer(*groups).size == count_by_burnside(groups)


@pytest.mark.parametrize("groups", [(5,), (2, 3), (1, 1, 2)], ids=str)
def test_every_class_comes_back_and_multiplicities_add_up(groups):
    indexer = df.Indexer(*groups)
    every = np.arange(indexer.size)
    assert np.array_equal(indexer.index(*indexer.cards(every)), every)
    deals = prod(comb(52 - sum(groups[:i]), size) for i, size in enumerate(groups))
    assert indexer.multiplicity(every).sum() == deals


def test_multiplicities_count_hands(hands):
    indexer = df.Indexer(5)
    assert np.array_equal(
        np.bincount(indexer.index(hands)), indexer.multiplicity(np.arange(134_459))
    )


@pytest.mark.parametrize("groups", [*GROUPS, (5, 5, 3, 1, 1)], ids=str)
def test_canonical_cards(groups, backend, rng):
    indexer, parts = df.Indexer(*groups), dealt(groups)
    indexes = indexer.index(*parts)
    suits = rng.permutation(4)
    assert np.array_equal(
        indexer.index(*(p[:, ::-1] // 4 * 4 + suits[p[:, ::-1] % 4] for p in parts)), indexes
    )
    canonical, perm = indexer.canonical(*parts)
    assert (np.sort(perm) == np.arange(4)).all()
    for part, own, by_index in zip(parts, canonical, indexer.cards(indexes), strict=True):
        renamed = part // 4 * 4 + perm[np.arange(len(part))[:, None], part % 4]
        assert np.array_equal(np.sort(renamed), own)
        assert np.array_equal(own, by_index)


def test_one_deal_and_broadcasting():
    indexer = pickle.loads(pickle.dumps(df.Indexer(5, 3)))
    index = indexer.index("As Ks Qd Jd 2c", "7h 8h 9s")
    assert type(index) is type(indexer.multiplicity(index)) is int
    assert indexer.index(["Ah Kh Qc Jc 2d"] * 2, "7s 8s 9h").tolist() == [index] * 2
    assert [part.shape for part in indexer.cards(index)] == [(5,), (3,)]


def test_bad_groups():
    for groups in ((5, 5, 5, 5), (1,) * 13, (13, 13, 13)):
        with pytest.raises(df.DramahaError, match="overflow"):
            df.Indexer(*groups)
    with pytest.raises(df.CardError, match="do not fit"):
        df.Indexer(50, 3)
    with pytest.raises(df.CardError, match="As is in both group 0 and group 1"):
        df.Indexer(2, 1).index("As Kd", "As")
    with pytest.raises(df.CardError, match="takes 2 groups"):
        df.Indexer(2, 1).index("As Kd")
    with pytest.raises(df.DramahaError, match="from 0 to 168"):
        df.Indexer(2).cards(169)
