"""`seen.strength` and `seen.discard_strengths`, against the same calls on each row's cards."""

import numpy as np
import pytest
from play_support import NO_CARD, TRIPLE_OPEN, limit, loose

import dramaha_fast as df

GAMES = ["badugi", df.game("sviten", turn_first=True), TRIPLE_OPEN]


def mixed_tables(game):
    """What is seen at each step, as a few tables drift apart and finish."""
    tables = df.Tables.from_cards([""] * 3, "Kd 8c 3h", game, limit(3), count=12, seed=1)
    while not tables.done.all():
        tables.step(loose(tables.seen()))
        yield tables.seen()


@pytest.mark.parametrize("game", GAMES)
def test_each_row_has_the_strength_of_its_own_street(game):
    most_streets = 0
    for seen in mixed_tables(game):
        found = seen.strength()
        most_streets = max(most_streets, len(set(seen.street[seen.seat >= 0])))
        for row, (hand, board) in enumerate(zip(seen.hand, seen.board, strict=True)):
            fields = df.Strength(found.draw[row], found.omaha[row], found.spread[row])
            if seen.seat[row] < 0:
                assert np.isnan([fields.draw, fields.omaha, fields.spread]).all()
            else:
                assert fields == df.strength(hand, board[board != NO_CARD], game)
    assert most_streets > 1


@pytest.mark.parametrize("game", GAMES)
def test_only_rows_at_a_discard_have_its_strengths(game):
    for seen in mixed_tables(game):
        found, at = seen.discard_strengths(), seen.legal[:, 0]
        assert np.array_equal(~np.isnan(found.draw), seen.legal[:, :32])
        assert np.array_equal(~np.isnan(found.omaha), seen.legal[:, :32])
        if seen.game.draws == 1:
            expected = df.discard_strengths(seen.hand[at], "Kd 8c 3h", game)
            assert df.DiscardStrengths(found.draw[at], found.omaha[at]) == expected


def test_no_rows():
    seen = df.Tables(4, "2-7", limit(2), seed=1).seen()[:0]
    assert seen.strength().draw.shape == seen.quick_draw().shape == (0,)
    assert seen.discard_strengths().omaha.shape == (0, 32)
