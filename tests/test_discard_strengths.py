"""`discard_strengths`, and the default policy that follows it."""

import itertools
import pickle

import numpy as np
import pytest
from support import HANDS, cards, holes_on, some_game

import dramaha_fast as df
from dramaha_fast import _cache
from dramaha_fast.reference import strengths as reference
from dramaha_fast.solver import default_discards, default_keeps
from dramaha_fast.strengths import prepared_boards

FLOP, TURN, RIVER = "8s Ks 4c", "8s Ks 4c 4d", "8s Ks 4c 4d Js"
SIZES = np.bitwise_count(np.arange(32))


def halves(found):
    return np.stack([found.draw, found.omaha], axis=-1)


def replacements(hole, mask, board):
    """Every hand that a discard can make."""
    kept = [card for place, card in enumerate(sorted(hole)) if not mask >> place & 1]
    stub = np.setdiff1d(np.arange(52), [*hole, *cards(board)]).astype(np.uint8)
    places = np.array(list(itertools.combinations(range(len(stub)), 5 - len(kept))), int)
    return np.hstack([np.tile(np.array(kept, np.uint8), (len(places), 1)), stub[places]])


def looked_up(rows, values):
    table = {
        frozenset(row): tuple(v) for row, v in zip(rows.tolist(), values.tolist(), strict=True)
    }
    return lambda hand: table[frozenset(hand)]


@pytest.mark.parametrize(
    ("game", "board"),
    [
        ("high", "Kc 7d 2h"),
        ("high", "Ah 5h 4h"),
        ("2-7", "7c 7d 7h"),
        ("2-7", "9h 8h 7c 6c"),
        ("2-7", ""),
        ("sviten", FLOP),
        ("sviten", RIVER),
        ("red", "Qs Qd 8s"),
    ],
)
def test_a_discard_is_the_mean_over_its_replacements(game, board):
    game = some_game(game)
    for row, hole in enumerate(holes_on(board, 12).tolist()):
        found = halves(df.discard_strengths(hole, board, game))
        for mask in [0, 1, 2, 4, 8, 16] + ([] if row else [5, 24, 22]):
            made = replacements(hole, mask, board)
            measure = looked_up(made, halves(df.strength(made, board, game)))
            expected = reference.after_discard(hole, mask, cards(board), game, measure)
            assert found[mask] == pytest.approx(expected, abs=1e-6)


def test_the_largest_discards_too():
    hole = cards("As Qd 9c 9h 3s")
    found = halves(df.discard_strengths(hole, RIVER, "high"))
    for mask in 15, 29, 31:
        made = halves(df.strength(replacements(hole, mask, RIVER), RIVER, "high"))
        assert found[mask] == pytest.approx(made.mean(axis=0, dtype=float), abs=1e-6)


@pytest.mark.parametrize("draws_left", [2, 3])
def test_later_draws_are_the_best_on_the_same_board(draws_left):
    game, hole = df.game("triple-draw"), cards("As Qd 9c 9h 3s")
    found = halves(df.discard_strengths(hole, FLOP, game, draws_left))
    for mask in 0, 8, 9:
        made = replacements(hole, mask, FLOP)
        later = halves(df.discard_strengths(made, FLOP, game, draws_left - 1)).tolist()
        best = np.array([reference.after_best_discard(by_mask, game) for by_mask in later])
        expected = reference.after_discard(hole, mask, cards(FLOP), game, looked_up(made, best))
        assert found[mask] == pytest.approx(expected, abs=5e-5)


def test_masks_past_the_cap_are_nan():
    found = df.discard_strengths("As Qd 9c 9h 3s", FLOP, df.game("high", max_draw=2))
    assert np.array_equal(np.isnan(found.draw), SIZES > 2)
    assert np.array_equal(np.isnan(found.omaha), SIZES > 2)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("board", [FLOP, ""])
def test_suit_twins_are_exactly_equal_card_for_card(board):
    def renamed(rows):
        return rows - rows % 4 + np.array([2, 0, 3, 1])[rows % 4]

    holes, table = np.sort(holes_on(board, 300)), np.array(cards(board), int)
    found = halves(df.discard_strengths(holes, table, "2-7"))
    twins = halves(df.discard_strengths(renamed(holes), renamed(table), "2-7"))
    places = renamed(holes).argsort().argsort()
    masks = (1 << places) @ (np.arange(32) >> np.arange(5)[:, None] & 1)
    assert np.array_equal(np.take_along_axis(twins, masks[..., None], axis=1), found)


@pytest.mark.parametrize("board", [FLOP, "Kc 7d 2h", "Ah 5h 4h", "2d 2s 3s", "7c 7d 7h"])
def test_a_flop_answers_the_same_unprepared(board, backend, monkeypatch):
    deals = df.deal(150, 6, dead=board, seed=2)

    def answers(rows_worth_a_board):
        monkeypatch.setattr(prepared_boards, "ROWS_WORTH_A_WHOLE_BOARD", rows_worth_a_board)
        df.clear_caches()
        return (
            df.discard_strengths(deals[:, :5], board, "sviten"),
            df.discard_strengths(deals[:, :5], board, some_game("red")),
            default_discards(deals[:, :5], board, "sviten").tolist(),
            default_keeps(deals[:, :4], deals[:, 4], deals[:, 5], board, "sviten").tolist(),
        )

    unprepared = answers(10**6)
    assert not has_a_board()
    assert answers(0) == unprepared
    assert has_a_board()


def has_a_board():
    return _cache._entries.currsize > 10**6


def test_a_flop_in_steady_use_gets_prepared():
    holes = holes_on(FLOP, prepared_boards.ROWS_WORTH_A_WHOLE_BOARD // 2)
    df.clear_caches()
    masks = default_discards(holes, FLOP, "2-7")
    assert not has_a_board()
    assert np.array_equal(default_discards(holes, FLOP, "2-7"), masks)
    assert has_a_board()


def test_one_call_may_mix_prepared_flops_with_others():
    busy = prepared_boards.ROWS_WORTH_A_WHOLE_BOARD
    flops = np.array([cards("Kc 7d 2h"), *[cards(FLOP)] * busy, cards("Ah 5h 4h")])
    holes = holes_on(np.unique(flops), len(flops))
    df.clear_caches()
    alone = [df.discard_strengths(holes[row], flops[row], "2-7") for row in (0, 1, -1)]
    together = halves(df.discard_strengths(holes, flops, "2-7"))
    assert np.array_equal(together[[0, 1, -1]], [halves(found) for found in alone])


def test_games_share_a_boards_omaha_half():
    df.clear_caches()
    high, low = (
        prepared_boards.prepared_board(df.game(name), cards(FLOP), 1) for name in ("high", "2-7")
    )
    assert high._omaha is low._omaha is not None


def test_many_boards_agree_with_one_at_a_time():
    boards = df.parse_cards(f"{FLOP} 8h Kh 4d 7c 7d 7h").reshape(3, 3)
    holes = holes_on(boards.ravel(), 4)
    found = halves(df.discard_strengths(holes[:, None], boards, "2-7"))
    for i, board in enumerate(boards):
        assert np.array_equal(found[:, i], halves(df.discard_strengths(holes, board, "2-7")))


@pytest.mark.parametrize(
    ("game", "draws_left"),
    [("triple-draw", None), ("triple-draw", 0), ("triple-draw", 4), ("high", 2)],
)
def test_draws_left_must_fit_the_game(game, draws_left):
    with pytest.raises(df.GameError, match="draws_left"):
        df.discard_strengths("As Qd 9c 9h 3s", FLOP, game, draws_left)


@pytest.mark.parametrize("name", ["sviten", "capped", "red", "triple-draw"])
def test_the_policy_throws_the_best_sum(name):
    game = df.game("high", max_draw=2) if name == "capped" else some_game(name)
    policy, holes = df.draw_policy(game, TURN), holes_on(TURN, 3000)
    indexes = df.hand_index(holes)
    for draw, seen in enumerate([FLOP, TURN, TURN][: game.draws]):
        sums = halves(df.discard_strengths(holes, seen, game, game.draws - draw)).sum(axis=-1)
        masks = policy.discards.reshape(-1, HANDS)[draw, indexes]
        best = np.nanmax(sums, axis=1)
        assert np.abs(sums[np.arange(len(holes)), masks] - best).max() < 1e-6
        assert np.abs(policy.expected.reshape(-1, HANDS)[draw, indexes] - best).max() < 1e-6
        assert np.array_equal(default_discards(holes, TURN, game, game.draws - draw), masks)


def test_the_policy_looks_at_the_flop():
    hole = "As Ks 2c 3d 7h"  # a royal flush, on this flop
    assert "Ks" in str(df.draw_policy("2-7").discard(hole))
    assert "s" not in str(df.draw_policy("2-7", "Qs Js Ts").discard(hole))


def test_after_draw_and_default_keeps_follow_the_policys_open_card():
    policy, hole = df.draw_policy("sviten", FLOP), sorted(cards("9s 9h 5d 5c Qh"))
    assert str(policy.discard(hole)) == "Qh"
    before = np.zeros(HANDS)
    before[df.hand_index(hole)] = 1
    stub = np.setdiff1d(np.arange(52), hole + list(cards(FLOP)))
    made = np.column_stack([np.tile(hole[:4], (len(stub), 1)), stub])
    chances = df.after_draw(before, policy, FLOP)[df.hand_index(made)]
    worths = halves(df.strength(made, FLOP, "sviten")).sum(axis=-1)
    keeps = default_keeps(hole[:4], hole[4], stub, FLOP, "sviten")
    assert np.array_equal(keeps, worths >= worths.mean())
    assert np.array_equal(keeps, chances > 1 / len(stub))
    assert chances @ worths == pytest.approx(policy.expected[df.hand_index(hole)], abs=1e-6)


def test_one_draw_goes_by_the_flop_and_serves_any_later_cards():
    policy = df.draw_policy("sviten", FLOP)
    assert df.draw_policy("sviten", RIVER) is policy is df.draw_policy("sviten", "4c Ks 8s")
    assert len(pickle.dumps(policy)) < 1000
    assert pickle.loads(pickle.dumps(policy)) is policy
    after = df.after_draw(np.ones(HANDS), policy, RIVER, dead="2c 2d")
    assert after.sum() == pytest.approx(1_221_759)  # five of 45 cards
    with pytest.raises(df.GameError, match="no plan"):
        df.after_draw(np.ones(HANDS), policy, "Kc 7d 2h")


def test_rows_for_bots_are_checked():
    with pytest.raises(df.CardError, match="Js"):
        default_discards("As Qd 9c 9h Js", RIVER, "high")
    with pytest.raises(df.GameError, match="no open card"):
        default_keeps("As Qd 9c 9h", 0, 1, FLOP, "high")
    with pytest.raises(df.CardError, match="2c"):
        default_keeps("As Qd 9c 9h", 0, 0, FLOP, "sviten")
    with pytest.raises(TypeError, match="parse_cards"):
        default_keeps("As Qd 9c 9h", "2c", 1, FLOP, "sviten")
