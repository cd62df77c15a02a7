"""The value of every discard, and the mixed policies that are its transpose."""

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
    chances,
    legal_masks,
    values_by_hand,
)
from support import HANDS, vector

import dramaha_fast as df

HIGH, BADUGI, SVITEN, THREE_DRAWS = GAMES[0], GAMES[1], GAMES[2], GAMES[6]
PAT = np.eye(32, dtype=np.float32)[0]


def close(found, expected):
    return np.allclose(found, expected, rtol=1e-6, atol=1e-9, equal_nan=True)


def random_rows(rng, game, count):
    """Chances that leave out about half of the legal masks."""
    rows = np.zeros((count, 32))
    rows[:, legal_masks(game)] = np.maximum(rng.normal(size=(count, len(legal_masks(game)))), 0)
    rows[:, 1] += 0.01
    return rows / rows.sum(axis=1, keepdims=True)


@pytest.fixture(scope="module")
def table():
    """One table of chances for all tests, since each new one takes a while."""
    return np.tile(PAT, (HANDS, 1))


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "faced"])
@pytest.mark.parametrize("game", [*GAMES[:5], THREE_DRAWS], ids=repr)
def test_values_against_the_rules(game, weighted, rng):
    worth = by_hand(rng.normal(size=len(LIVE)))
    weight = by_hand(rng.random(len(LIVE)) if weighted else 1)
    faced = vector(weight) if weighted else None
    found = df.discard_values(vector(worth), BOARD, game, DEAD, faced, LIVE)
    assert found.dtype == np.float32
    assert found.shape == (*([3] if game.draws > 1 else []), len(LIVE), 32)
    for rows in found.reshape(game.draws, -1, 32)[::-1]:
        expected = values_by_hand(worth, weight, game)
        assert close(rows, expected)
        worth = by_hand(np.nanmax(expected, axis=1))


def test_all_hands_get_the_rows_of_listed_ones(backend, rng):
    game = df.game("badugi", open_card=True)
    values, faced = (vector(by_hand(rng.normal(size=len(LIVE)) ** power)) for power in (1, 2))
    rows = df.discard_values(values, BOARD, game, DEAD, faced)
    listed = df.discard_values(values, BOARD, game, DEAD, faced, LIVE)
    assert np.array_equal(rows[ROWS], listed, equal_nan=True)
    blank = np.where(np.isnan(listed[0]), np.nan, 0).astype(np.float32)
    rows[ROWS] = blank
    assert np.array_equal(rows[:, 0], np.zeros(HANDS))
    assert np.isnan(rows[:, 31]).all()
    assert np.array_equal(np.unique(rows[::997].view(np.uint32), axis=0), [blank.view(np.uint32)])


def test_listed_hands_keep_their_shape_and_may_be_unsorted(rng):
    values, hands = rng.random(HANDS), df.deal(20_000, 5, BOARD, seed=1).reshape(2, -1, 5)
    rows = df.discard_values(values, BOARD, "high", None, hands=hands)
    assert rows.shape == (2, 10_000, 32)
    assert close(rows[..., 0], values[df.hand_index(hands)])
    last = sorted(hands[-1, -1])
    assert np.array_equal(df.discard_values(values, BOARD, "high", hands=last), rows[-1, -1])
    assert df.discard_values(values, "", "49", hands=hands[0, :0]).shape == (0, 32)


def test_values_given_after_each_of_three_draws(rng):
    worths, weights = ([by_hand(rng.random(len(LIVE))) for _ in range(3)] for _ in range(2))
    values, faced = (np.stack([*map(vector, rows)]) for rows in (worths, weights))
    rows = df.discard_values(values, BOARD, THREE_DRAWS, DEAD, faced, LIVE)
    expected = [values_by_hand(*pair, THREE_DRAWS) for pair in zip(worths, weights, strict=True)]
    assert close(rows, expected)
    policy = df.best_discards(values, BOARD, THREE_DRAWS, DEAD, faced)
    assert close(policy.expected[:, ROWS], np.nanmax(expected, axis=-1))


def test_an_open_card_is_kept_when_no_other_card_counts():
    """Beside a heavy discard, the one light replacement's mean is mostly rounding error."""
    hand, drawn = LIVE[0], (*LIVE[0][:4], LIVE[-1][-1])
    values = vector({hand: 0.7, drawn: 0.3})
    for light in np.geomspace(1e-9, 1e-7, 5):
        faced = vector({hand: 1, drawn: light})
        row = df.discard_values(values, BOARD, SVITEN, DEAD, faced, hand)
        assert row[0b10000] == pytest.approx(0.3, abs=1e-5)


def test_bad_values_and_hands():
    ones = np.ones(HANDS)
    with pytest.raises(df.CardError, match="row 1: Kd is in both the hand and the board"):
        df.discard_values(ones, BOARD, "high", hands=["2c 3c 4c 5c 6c", "2c 3c 4c 5c Kd"])
    with pytest.raises(df.CardError, match="2c is in both the hand and the dead cards"):
        df.discard_values(ones, BOARD, "high", "2c", hands="2c 3c 4c 5c 6c")
    with pytest.raises(df.RangeError, match=r"up to 1e\+38"):
        df.discard_values(ones * 1e39, BOARD, "high")
    with pytest.raises(df.RangeError, match=r"\(3, 2598960\), not \(2, 2598960\)"):
        df.discard_values([ones, ones], BOARD, "triple-draw")


@pytest.mark.parametrize("game", [HIGH, SVITEN, THREE_DRAWS], ids=repr)
def test_mixed_draws_against_the_rules(game, table, rng):
    worth, weights = by_hand(rng.normal(size=len(LIVE))), by_hand(rng.random(len(LIVE)))
    table[ROWS] = rows = random_rows(rng, game, len(LIVE))
    policy = df.Policy.from_probabilities(table, game, vector(worth))
    table[ROWS] = PAT  # the policy has its own copy
    worths, even = [worth], by_hand(1)
    for _ in range(game.draws - 1):
        worths.insert(0, by_hand(np.nanmax(values_by_hand(worths[0], even, game), axis=1)))

    for drew in (None, (1, 2)[: game.draws]):
        before = weights
        for worth, count in zip(worths, drew or [None] * 3, strict=False):
            after = by_hand(0.0)
            for (row, hand), mask in ((r, m) for r in enumerate(LIVE) for m in legal_masks(game)):
                if rows[row, mask] and count in (None, mask.bit_count()):
                    for final, p in chances(hand, mask, worth, even, game).items():
                        after[final] += before[hand] * rows[row, mask] * p
            before = after
        found = df.after_draw(vector(weights), policy, BOARD, DEAD, drew)
        assert_weights(found, after, rtol=1e-6)
    assert close(policy.probabilities(LIVE), rows)
    assert (policy.discards[..., ROWS] == rows.argmax(axis=1)).all()


def test_a_mixed_draw_is_the_transpose_of_discard_values(rng):
    """On the whole deck, and with one policy on two boards, since its open card depends on them."""
    values, rows = rng.normal(size=HANDS), random_rows(rng, SVITEN, 40).astype(np.float32)
    policy = df.Policy.from_probabilities(np.tile(rows, (HANDS // 40, 1)), SVITEN, values)
    for board in (BOARD, "As Ah Ad Ac Ks"):
        indexes = np.unique(df.hand_index(df.deal(500, 5, board, seed=2)))
        weights = np.zeros(HANDS)
        weights[indexes] = rng.random(len(indexes))
        by_mask = df.discard_values(values, board, SVITEN, hands=df.hand_at(indexes))
        after = df.after_draw(weights, policy, board)
        assert after.sum() == pytest.approx(weights.sum(), rel=1e-7)
        expected = weights[indexes] @ (by_mask * rows[indexes % 40]).sum(axis=1)
        assert after @ values == pytest.approx(expected, abs=1e-5)


def test_any_policy_as_probabilities_draws_the_same(backend, table, rng):
    """Without values, the open card is the baseline's, as it is for a policy from masks."""
    masks = np.zeros(HANDS, np.uint8)
    masks[ROWS] = rng.choice([0, 1, 4, 16, 3, 31], len(LIVE))
    pure = df.Policy.from_masks(masks, SVITEN)
    table[ROWS] = pure.probabilities(LIVE) * 1.00005  # near enough to be scaled
    mixed = df.Policy.from_probabilities(table, SVITEN)
    table[ROWS] = PAT
    after = [df.after_draw(np.ones(HANDS), policy, BOARD, DEAD) for policy in (pure, mixed)]
    assert np.allclose(*after, rtol=1e-7, atol=0)


def test_a_table_for_each_of_three_draws():
    rows = np.eye(32, dtype=np.float32)[[1, 0, 3], None]
    policy = df.Policy.from_probabilities(np.broadcast_to(rows, (3, HANDS, 32)), "triple-draw")
    assert [len(policy.discard(LIVE[0], draw)) for draw in range(3)] == [1, 0, 2]
    after = df.after_draw(vector({LIVE[0]: 1}), policy, BOARD, DEAD, drew=[1, 0, 2])
    assert after.sum() == pytest.approx(1)


def test_a_mixed_policy_pickles(table, rng):
    table[ROWS] = rows = random_rows(rng, SVITEN, len(LIVE))
    policy = df.Policy.from_probabilities(table, SVITEN, rng.random(HANDS), rng.random(HANDS))
    table[ROWS] = PAT
    buffers = []
    copy = pickle.loads(pickle.dumps(policy, 5, buffer_callback=buffers.append), buffers=buffers)
    assert close(copy.probabilities(LIVE), rows)
    after = [df.after_draw(np.ones(HANDS), each, BOARD, DEAD) for each in (policy, copy)]
    assert np.array_equal(*after)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({0: 0.5}, "add up to 0.5, not 1"),
        ({}, "add up to 0, not 1"),
        ({0: 1.5, 1: -0.5}, "give -0.5 to mask 1"),
        ({0: 1, 2: np.nan}, "give nan to mask 2"),
        ({0: np.inf}, "give inf to mask 0"),
        ({0: 0.5, 15: 0.5}, "at most 3 cards"),
    ],
)
def test_bad_chances(row, message, table):
    table[9000] = [row.get(mask, 0) for mask in range(32)]
    try:
        with pytest.raises(
            df.GameError, match=rf"hand 9000 \({df.Cards(df.hand_at(9000))}\) .*{message}"
        ):
            df.Policy.from_probabilities(table, BADUGI)
    finally:
        table[9000] = PAT


def test_chances_of_the_wrong_form(table):
    with pytest.raises(df.GameError, match=r"\(2598960, 32\), not \(32, 2598960\)"):
        df.Policy.from_probabilities(table.T, "high")
    with pytest.raises(TypeError, match="must be numbers"):
        df.Policy.from_probabilities("even", "high")
    with pytest.raises(df.DramahaError, match="pass both"):
        df.Policy.from_probabilities(table, "sviten", faced=np.ones(HANDS))
