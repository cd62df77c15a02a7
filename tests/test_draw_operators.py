import functools
import pickle

import numpy as np
import pytest
from draw_support import (
    BOARD,
    DEAD,
    GAMES,
    LIVE,
    ROWS,
    assert_weights,
    by_hand,
    play_by_hand,
    solve_by_hand,
)
from support import HANDS, cards, some_game, vector

import dramaha_fast as df


def check_policy(policy, stages):
    expected, discards = np.atleast_2d(policy.expected), np.atleast_2d(policy.discards)
    for draw, stage in enumerate(stages):
        assert expected[draw, ROWS] == pytest.approx([value for _, value in stage.values()])
        assert discards[draw, ROWS].tolist() == [min(best) for best, _ in stage.values()]
    assert np.count_nonzero(discards) == np.count_nonzero(discards[:, ROWS])


@functools.cache
def worked_by_hand(game, coarse):
    """Random values and weights, the best discards, and the weights after each of two `drew`."""
    rng = np.random.default_rng(2026)
    numbers = rng.integers(-1, 2, len(LIVE)) if coarse else rng.normal(size=len(LIVE))
    weights = by_hand(rng.random(len(LIVE)) * (rng.random(len(LIVE)) < 0.2))
    stages = solve_by_hand(by_hand(numbers), by_hand(1), game)
    after = dict.fromkeys([None, (min(1, game.max_draw), 0)[: game.draws]], weights)
    for drew in after:
        for stage, count in zip(stages, drew or [None] * 3, strict=False):
            after[drew] = play_by_hand(after[drew], stage, count)
    return numbers, weights, stages, after


@pytest.mark.parametrize("coarse", [False, True], ids=["distinct values", "many ties"])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_against_the_rules_on_a_small_deck(game, coarse, backend):
    numbers, weights, stages, after = worked_by_hand(game, coarse)
    values = np.full(HANDS, 1e30)  # what blocked hands hold is ignored
    values[ROWS] = numbers
    policy = df.best_discards(values, BOARD, game, DEAD)
    check_policy(policy, stages)
    for drew, expected in after.items():
        found = df.after_draw(vector(weights), policy, BOARD, DEAD, drew)
        assert_weights(found, expected, rtol=1e-9)


@pytest.mark.parametrize("game", [GAMES[0], GAMES[2], GAMES[6]], ids=repr)
def test_replacements_count_in_proportion_to_faced(game, rng):
    worth, faced = (by_hand(rng.random(len(LIVE))) for _ in range(2))
    shares = vector(worth)
    values = df.HandEquities(shares, shares, shares, vector(faced), 0 * shares, True, None)
    check_policy(df.best_discards(values, BOARD, game, DEAD), solve_by_hand(worth, faced, game))


@pytest.mark.parametrize(
    ("game", "drew"),
    [(GAMES[0], 0), (GAMES[0], 4), (GAMES[2], 1), (GAMES[2], 2), (GAMES[6], (2, 1))],
    ids=repr,
)
def test_the_best_discard_of_a_given_size(game, drew, rng):
    worth = by_hand(rng.integers(-2, 2, len(LIVE)))
    policy = df.best_discards(vector(worth), BOARD, game, DEAD, drew=drew)
    stages = solve_by_hand(worth, by_hand(1), game, np.atleast_1d(drew))
    check_policy(policy, stages)
    after = by_hand(1)
    for stage in stages:
        after = play_by_hand(after, stage, None)
    assert_weights(df.after_draw(np.ones(HANDS), policy, BOARD, DEAD), after, rtol=1e-5)


@pytest.mark.parametrize("game", [GAMES[0], GAMES[2]], ids=repr)
def test_signed_values_for_each_unit_faced(game, rng):
    worth, faced = by_hand(rng.normal(size=len(LIVE)) - 3), by_hand(rng.random(len(LIVE)))
    policy = df.best_discards(vector(worth), BOARD, game, DEAD, faced=vector(faced))
    check_policy(policy, solve_by_hand(worth, faced, game))
    assert np.count_nonzero(policy.expected) == len(LIVE)


@pytest.mark.parametrize("game", [GAMES[0], GAMES[6]], ids=repr)
def test_with_faced_a_constant_changes_no_discard(game, rng):
    """Most hands face nothing here, so many discards have no replacement that counts."""
    worth = vector(by_hand(rng.integers(0, 8, len(LIVE)) / 8))
    faced = vector(by_hand(rng.random(len(LIVE)) * (rng.random(len(LIVE)) < 0.2)))
    plain, *moved = (df.best_discards(worth + c, BOARD, game, DEAD, faced) for c in (0, -1, 2**40))
    for policy in moved:
        assert np.array_equal(policy.probabilities(LIVE), plain.probabilities(LIVE))
    assert moved[0].expected[..., ROWS] == pytest.approx(plain.expected[..., ROWS] - 1)


@pytest.mark.parametrize("open_card", [False, True])
def test_tied_discards_are_played_equally(open_card):
    """Only a pair of aces pays, so either deuce, and each other low card, is as good to throw."""
    game = df.game("high", max_draw=1, open_card=open_card)
    policy = df.best_discards(df.Range("AA"), "", game)
    hand = "2c 2d 7h 9s As"
    assert policy.probabilities(hand)[[1, 2, 4, 8]].tolist() == [0.25] * 4
    after = df.after_draw(vector({hand: 1}), policy, "")
    for card in hand.split()[:4]:
        assert after @ df.Range(card).weights == pytest.approx(0.75)


@pytest.mark.parametrize("name", ["2-7", "21", "sviten", "triple-draw"])
def test_after_draw_conserves_weight_and_transposes_best_discards(name, rng):
    values, weights = df.draw_table(name) + 50 * rng.random(HANDS), rng.random(HANDS)
    policy = df.best_discards(values, BOARD, name, "2c")
    after = df.after_draw(weights, policy, BOARD, "2c")
    live = df.Range("*!(Kd, 8c, 3h, 2c)").weights
    assert after.sum() == pytest.approx(weights @ live, rel=1e-10)
    assert after @ values == pytest.approx(weights @ np.atleast_2d(policy.expected)[0], rel=1e-9)
    assert after.min() == 0
    assert not after[live == 0].any()


@pytest.mark.parametrize("name", ["badugi", "49", "sviten"])
def test_the_baseline_favours_no_suit(name, hands):
    policy = df.draw_policy(name)
    after = df.after_draw(np.ones(HANDS), policy, "")
    assert np.allclose(after[df.hand_index(hands ^ 1)], after, rtol=1e-8)
    assert np.allclose(after[df.hand_index(hands // 4 * 4 + (hands + 1) % 4)], after, rtol=1e-8)
    counts = range(policy.game.max_draw + 1)
    assert np.allclose(
        sum(df.after_draw(np.ones(HANDS), policy, "", drew=k) for k in counts), after
    )


@pytest.mark.parametrize(
    ("name", "hand", "discard"),
    [
        ("high", "As Ah 9d 5c 2h", "2h 5c 9d"),
        ("high", "9s 8h 7d 6c 5h", ""),
        ("2-7", "7s 5h 4d 2c Ah", "Ah"),
        ("zero", "Ks Qh Jd Tc 9h", "9h Tc"),
        ("red", "Ah Kh Qh Jc Ts", "Ts Jc"),
    ],
)
def test_the_baseline_makes_the_obvious_draws(name, hand, discard):
    assert str(df.draw_policy(some_game(name)).discard(hand)) == discard


def test_values_against_aces_match_a_card_by_card_simulation():
    """The hero must not count on drawing the aces that the opponent holds."""
    aces, hand = df.Range("AA"), "Ks Qs Js Ts 4d"
    values = df.hand_equities(aces.weights, BOARD, "high", samples=60_000, seed=1)
    policy = df.best_discards(values, BOARD, "high")
    thrown = policy.discard(hand)
    kept = [card for card in cards(hand) if card not in thrown]
    deals = df.deal(3_000_000, 7 + len(thrown), cards(hand) + cards(BOARD), seed=1)
    deals = deals[(deals[:, :5] >= 48).sum(axis=1) >= 2]
    hero = np.hstack([np.tile(kept, (len(deals), 1)), deals[:, 7:]])
    boards = np.hstack([np.tile(cards(BOARD), (len(deals), 1)), deals[:, 5:7]])
    simulated = df.shares(np.stack([hero, deals[:, :5]], axis=1), boards, "high")[:, 0].mean()
    assert policy.expected[df.hand_index(hand)] == pytest.approx(simulated, abs=0.005)
    unweighted = df.best_discards(values.equity, BOARD, "high").expected[df.hand_index(hand)]
    assert abs(unweighted - simulated) > 0.005


def test_a_users_own_masks():
    policy = pickle.loads(pickle.dumps(df.Policy.from_masks(np.full(HANDS, 0b10001), "badugi")))
    assert (policy.discards == 17).all()
    after = df.after_draw(vector({"2c 5d 9h Js Ac": 3}), policy, BOARD)
    assert np.allclose(after, df.Range("5d9hJs![2c,Ac,Kd,8c,3h]*").weights * 3 / 946, atol=0)
    assert not df.after_draw(np.zeros(HANDS), policy, "").any()


@pytest.mark.parametrize("mask", [15, 32, -1, 256])
def test_illegal_masks(mask):
    masks = np.zeros(HANDS, int)
    masks[1] = mask
    with pytest.raises(df.GameError, match=rf"mask {mask} for hand 1 \(2c 2d 2h 2s 3d\)"):
        df.Policy.from_masks(masks, "badugi")


def test_bad_draws():
    ones = np.ones(HANDS)
    with pytest.raises(df.GameError, match="from 0 to 3"):
        df.after_draw(ones, df.draw_policy("badugi"), "", drew=4)
    with pytest.raises(df.GameError, match="no plan for hands with 3h 8c Kd"):
        df.after_draw(ones, df.best_discards(ones, BOARD, "high"), "")
    with pytest.raises(df.RangeError, match="finite"):
        df.best_discards(ones * np.inf, "", "high")
    with pytest.raises(df.CardError, match="only 9 cards are left"):
        df.best_discards(ones, "", "high", range(43))
    with pytest.raises(df.GameError, match="from 0 to 3"):
        df.best_discards(ones, "", "badugi", drew=4)
    with pytest.raises(df.GameError, match="number of counts"):
        df.best_discards(ones, "", "high", drew=[1, 1])
    with pytest.raises(df.RangeError, match="faced must be finite and not negative"):
        df.best_discards(ones, "", "high", faced=-ones)
    with pytest.raises(df.DramahaError, match="has its own faced"):
        df.best_discards(df.HandEquities(*[ones] * 5, True, None), "", "high", faced=ones)


def test_counts_in_a_set_are_refused():
    policy = df.Policy.from_masks(np.zeros(HANDS, np.uint8), "triple-draw")
    with pytest.raises(TypeError, match="order matters in drew"):
        df.after_draw(np.ones(HANDS), policy, "", drew={2, 1})
    with pytest.raises(TypeError, match="order matters in drew"):
        df.best_discards(np.ones(HANDS), "", "triple-draw", drew={2, 1})


def test_no_dead_cards_may_be_none():
    policy, dealt = df.Policy.from_masks(np.ones(HANDS, np.uint8), "49"), vector({LIVE[0]: 1})
    assert np.count_nonzero(df.after_draw(dealt, policy, BOARD, dead=None)) == 44
