"""The vector kernel chooses one pair of hole cards by rules. Here it meets every case there is.

The judge is the path for many hands on one board, which tries all ten pairs, and which
test_omaha_ranks.py holds to the reference.
"""

import itertools

import numpy as np
import pytest

import dramaha_fast as df

TABULATED = 16_384  # rows from which one board takes its own path
WIDEST_VECTOR = 32


def rank_multisets(size):
    """The cards of each multiset of card ranks, with suits from clubs up, and its rank counts."""
    ranks = np.array(list(itertools.combinations_with_replacement(range(13), size)), np.uint8)
    counts = (ranks[:, :, None] == np.arange(13)).sum(axis=1)
    suits = np.tril(ranks[:, :, None] == ranks[:, None, :], -1).sum(axis=2)
    possible = counts.max(axis=1) <= 4
    return (4 * ranks + suits).astype(np.uint8)[possible], counts[possible]


@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_hole_on_every_board_by_card_ranks(size):
    every_hole, hole_counts = rank_multisets(5)
    boards, board_counts = rank_multisets(size)
    boards ^= 3  # suits from spades down: no card is shared, and no flush hides the pair
    hole_has = np.ascontiguousarray(hole_counts.T)
    for board, on_board in zip(boards, board_counts, strict=True):
        fits = np.all([hole_has[rank] + on_board[rank] <= 4 for rank in board // 4], axis=0)
        holes = np.resize(every_hole.compress(fits, axis=0), (TABULATED, 5))
        rows = fits.sum() + WIDEST_VECTOR  # so that none is left to the one-lane tail
        chosen = df.omaha_rank(holes[:rows], np.tile(board, (rows, 1)))
        assert np.array_equal(chosen, df.omaha_rank(holes, board)[:rows]), df.format_cards(board)
