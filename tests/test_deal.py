import numpy as np
import pytest
from support import all_but, card_sets, cards

import dramaha_fast as df


def chi_square_in_sigmas(counts):
    mean, freedom = counts.mean(), len(counts) - 1
    return abs(((counts - mean) ** 2 / mean).sum() - freedom) / (2 * freedom) ** 0.5


def test_no_card_twice_and_none_dead(backend):
    deals = df.deal(5000, 49, dead="2c 9h As", seed=1)
    assert deals.dtype == np.uint8
    assert (card_sets(deals) == card_sets(all_but("2c 9h As"))).all()


def test_every_order_of_a_small_deck_is_equally_likely():
    deals = df.deal(720_000, 6, dead=all_but("2c 2d 7h Ts Ah As"), seed=2)
    _, counts = np.unique(deals.astype(np.int64) @ 64 ** np.arange(6), return_counts=True)
    assert len(counts) == 720
    assert chi_square_in_sigmas(counts) < 4


@pytest.mark.parametrize("lag", [1, 16, 32, 65_536])
def test_rows_are_independent(lag):
    first = df.deal(1_000_000, 2, seed=3)[:, 0].astype(np.int64)
    assert chi_square_in_sigmas(np.bincount(first[lag:] * 52 + first[:-lag])) < 4


def test_seeds():
    deals = df.deal(200_000, 7, seed=4)
    assert np.array_equal(deals[:70_001], df.deal(70_001, 7, seed=4, threads=1))
    assert not np.array_equal(deals[:9], df.deal(9, 7, seed=5))
    assert not np.array_equal(df.deal(9, 7), df.deal(9, 7))


def test_edges():
    assert df.deal(0, 5).shape == (0, 5)
    assert df.deal(3, 0).shape == (3, 0)
    with pytest.raises(df.CardError, match="from 0 to 51"):
        df.deal(1, 52, dead=cards("As"))
    with pytest.raises(df.DramahaError, match="seed"):
        df.deal(1, 5, seed=-1)
