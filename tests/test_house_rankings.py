import pickle

import numpy as np
import pytest
from support import HANDS, red_game

import dramaha_fast as df


def test_keys_become_dense_ranks(backend, hands):
    high = df.draw_table("high")
    game = df.game(df.Ranking.from_keys("mirror", -0.5 * high))
    assert np.array_equal(df.draw_rank(hands[:, ::-1], game), 7463 - high)
    assert df.draw_rank((0, 1, 2, 3, 4), game) == 7463 - high[0]
    assert game.max_draw == 5


def test_rankings_compare_by_content(hands):
    suits = hands % 4
    pairs = np.stack([((suits == 1) | (suits == 2)).sum(axis=1), (suits == 2).sum(axis=1)], axis=1)
    for keys in (pairs, list(zip(*pairs.T.tolist(), strict=True))):
        ranking = df.Ranking.from_keys("another name", keys)
        assert df.game(ranking) == red_game()
        assert hash(df.game(ranking)) == hash(red_game())
    assert pickle.loads(pickle.dumps(red_game())) == red_game() != df.game("high")


def test_the_most_ranks_allowed_work_in_the_kernels():
    game = df.game(df.Ranking.from_keys("many", np.arange(HANDS) % 65_535))
    holes = df.hand_at([65_534, 65_535 * 39])
    assert df.draw_rank(holes, game).tolist() == [65_535, 1]
    board = [card for card in range(52) if card not in holes][:5]
    values = df.RangeShowdown(board, game, holes, holes).values([1, 1])
    assert values.draw.tolist() == [values.faced[0], 0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (lambda: np.arange(HANDS) % 65_536, "at most 65,535"),
        (lambda: np.r_[np.nan, np.zeros(HANDS - 1)], "NaN"),
        (lambda: [(1, float("nan"))] * HANDS, "NaN"),
        (lambda: np.zeros(10), "2,598,960"),
        (lambda: np.ma.masked_equal(np.arange(HANDS) % 3, 2), "masked entries in keys"),
    ],
)
def test_bad_keys(keys, message):
    with pytest.raises(df.DramahaError, match=message):
        df.Ranking.from_keys("bad", keys())


@pytest.mark.parametrize("keys", [{1, 2}, {"As Ks Qs Js Ts": 1}, [(1, frozenset("A"))] * HANDS])
def test_keys_without_an_order(keys):
    with pytest.raises(TypeError, match=r"order matters|sets are not"):
        df.Ranking.from_keys("bad", keys)


def test_a_dataframe_of_keys():
    pd = pytest.importorskip("pandas")
    index = np.arange(HANDS)
    sizes = pd.Categorical.from_codes(index % 3, ["small", "medium", "large"], ordered=True)
    # As one array of floats, the second column would lose its last bit.
    frame = pd.DataFrame({"size": sizes, "big": 2**60 + index % 2, "same": 0.5})
    ranks = df.Ranking.from_keys("frame", frame).ranks
    assert np.array_equal(ranks, 1 + 2 * (index % 3) + index % 2)
    frame.loc[7, "size"] = None
    with pytest.raises(df.GameError, match="NaN"):
        df.Ranking.from_keys("frame", frame)


def test_point_rules_do_not_apply():
    with pytest.raises(df.GameError, match="does not apply"):
        df.game(red_game().ranking, face_points=1)
