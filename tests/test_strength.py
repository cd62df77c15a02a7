"""`strength`, against the reference's sums."""

import itertools
import pickle

import numpy as np
import pytest
from support import HANDS, cards, holes_on, some_game

import dramaha_fast as df
from dramaha_fast.reference import strengths as reference

ROUNDING = 0.5 / 254 + 1e-6  # a river's percentile is one byte
RIVERS = ["Kc 9d 7h 4s 2c", "9h 8h 7h 6c 5d", "Qs Qd 8s 8c 3s", "Ah 5h 4h 3h 3c", "7c 7d 7h 7s Kc"]
SUIT_ORDERS = list(itertools.permutations(range(4)))
FLOPS = ["Kc 7d 2h", "9h 8h 7c", "Ah 5h 4h", "Qs Qd 8s", "7c 7d 7h"]


def fields(found):
    return np.stack([found.draw, found.omaha, found.spread], axis=-1)


@pytest.mark.parametrize("board", RIVERS)
def test_a_river_is_the_share_of_all_live_hands(board):
    holes = holes_on(board, 3000)
    by_rank = holes[np.argsort(df.omaha_rank(holes, board))]
    holes = np.concatenate([by_rank[::100], by_rank[-5:]])
    found = df.strength(holes, board, "high")
    expected = [reference.river_strength(hole, cards(board)) for hole in holes.tolist()]
    assert found.omaha == pytest.approx(expected, abs=ROUNDING)
    assert not found.spread.any()


def test_random_rivers_agree_with_a_count_of_all_hands():
    for board in df.deal(40, 5, seed=3):
        counts = np.bincount(df.omaha_table(board), minlength=7463)
        counts[0] = 0
        holes = holes_on(board, 2000)
        expected = ((counts.cumsum() - counts / 2) / counts.sum())[df.omaha_rank(holes, board)]
        assert np.abs(df.strength(holes, board, "high").omaha - expected).max() <= ROUNDING


@pytest.mark.parametrize("board", [*FLOPS, "Kc 7d 2h 2s", "9h 8h 7c 6c", "Ah 5h 4h Kh"])
def test_earlier_streets_are_the_mean_and_spread_over_the_run_outs(board, backend):
    def on_river(hole, river):
        return df.strength(hole, river, "high").omaha

    for hole in holes_on(board, 2).tolist():
        found = df.strength(hole, board, "high")
        expected = reference.omaha_strength(hole, cards(board), on_river)
        assert (found.omaha, found.spread) == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("hole", ["As Ad Ks Kd Qh", "2c 2d 2h 2s 3c", "9h 8h 7c 6c 2d"])
def test_before_the_flop_is_near_the_mean_over_boards(hole):
    rivers = df.strength(hole, df.deal(3000, 5, dead=hole, seed=4), "high").omaha
    found = df.strength(hole, "", "high")
    assert (found.omaha, found.spread) == pytest.approx((rivers.mean(), rivers.std()), abs=0.03)


@pytest.mark.parametrize("name", ["2-7", "sviten", "triple-draw", "bust-omaha", "red"])
def test_the_draw_half_is_the_share_against_the_blind_policys_hands(name, hands):
    game = some_game(name)
    ranks = df.draw_table(game)
    weights = np.bincount(ranks, df.after_draw(np.ones(HANDS), df.draw_policy(game), ""))
    examples = np.zeros(len(weights), int)
    examples[ranks] = np.arange(HANDS)
    final_hands = list(zip(hands[examples].tolist(), weights.tolist(), strict=True))
    for hole in holes_on("", 5).tolist():
        expected = reference.draw_strength(hole, game, final_hands)
        assert df.strength(hole, "", game).draw == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("size", [0, 3, 4, 5])
def test_suit_twins_are_exactly_equal(size):
    deals = df.deal(20, 5 + size, seed=size)
    twins = np.array([deals - deals % 4 + np.array(new)[deals % 4] for new in SUIT_ORDERS])
    found = fields(df.strength(twins[..., :5], twins[..., 5:], "2-7"))
    assert (found == found[0]).all()


@pytest.mark.parametrize("size", [0, 3, 4, 5])
def test_one_hand_one_board_and_a_board_each_agree(size, backend):
    boards = df.deal(3, 5, seed=5)[:, :size]
    holes = holes_on(np.unique(boards), 9)
    by_board = [fields(df.strength(holes, board, "2-7")) for board in boards]
    assert np.array_equal(fields(df.strength(holes, boards[:, None], "2-7")), by_board)
    crossed = fields(df.strength(holes[:, None].astype(np.int64), boards, "2-7"))
    assert np.array_equal(crossed.swapaxes(0, 1), by_board)
    one = df.strength(holes[4, ::-1], boards[1, ::-1], "2-7")
    assert type(one.omaha) is float
    assert np.array_equal(fields(one), by_board[1][4])


def test_results_pickle_and_may_be_empty():
    found = df.strength(holes_on("Kc 7d 2h", 3), "Kc 7d 2h", "high")
    assert pickle.loads(pickle.dumps(found)) == found
    nothing = np.empty((0, 5), np.uint8)
    assert df.strength(nothing, "Kc 7d 2h", "high").omaha.shape == (0,)
    assert df.discard_strengths(nothing, "Kc 7d 2h", "high").omaha.shape == (0, 32)


@pytest.mark.parametrize("function", [df.strength, df.discard_strengths])
@pytest.mark.parametrize(
    ("hole", "board", "message"),
    [
        ("As Ks Qs Js Ts", "As 2c 3d", "As"),
        (["As Ks Qs Js Ts"] * 2, ["2c 3d 4h", "2c 3d Ts"], "row 1.*Ts"),
        (np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 52]]), "", "row 1.*52"),
        ("As Ks Qs Js Ts", np.array([0, 1, 256 + 2]), "258"),
        ("As Ks Qs Js Ts", "2c 3d", "the board"),
        ("As Ks Qs Js", "2c 3d 4h", "the hole"),
    ],
)
def test_bad_cards_are_named(function, hole, board, message):
    with pytest.raises(df.CardError, match=message):
        function(hole, board, "high")
