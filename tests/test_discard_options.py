import pickle

import numpy as np
import pytest
from support import HANDS, SHOWDOWN_GAMES, all_but, cards, some_game

import dramaha_fast as df

HAND, FLOP = "As Ts 9h 6s 2c", "Ks 8c 3s"
RIVALS = ["Qs Js 7h 7d 4c", "Qh Jh 7s 7c 4d", "Ah Ad 5c 5d 3c"]
STUB = "2s 2h 4s 5s 6h 8d 9s Tc Th Kh Ac"


def dead_for(*groups):
    return all_but(HAND, FLOP, STUB, *groups)


@pytest.mark.parametrize("name", [*SHOWDOWN_GAMES, "sviten"])
@pytest.mark.parametrize(
    "against",
    [RIVALS[:1], RIVALS, ["Qs Js 7h 7d", RIVALS[1]], [df.Seat(df.Range("QsJs7h7d"), discard="")]],
    ids=["one", "three", "one draws", "a range"],
)
def test_each_exact_row_equals_equity(name, against, backend):
    game, dead = some_game(name), dead_for(*RIVALS[: len(against)])
    options = df.discard_options(HAND, FLOP, game, against, dead, method="exact")
    assert len({row.discard for row in options}) == (32 if game.max_draw == 5 else 26)
    assert options.equity.tolist() == sorted(options.equity, reverse=True)
    for row in options[::3]:
        assert sorted(row.discard + row.keep) == sorted(cards(HAND))
        alone = df.equity([df.Seat(HAND, row.discard), *against], FLOP, game, dead, method="exact")
        for field in ("equity", "draw", "omaha", "scoop"):
            assert getattr(row, field) == pytest.approx(getattr(alone, field)[0])


def test_a_whole_deck_against_a_known_hand_is_exact():
    options = df.discard_options(HAND, FLOP, "high", RIVALS[:1])
    assert (options.exact, options.too_close, options.seed) == (True, False, None)
    assert round(options.deals, -7) == 630_000_000
    for row in (row for row in options if len(row.discard) < 4):
        alone = df.equity([df.Seat(HAND, row.discard), RIVALS[0]], FLOP, "high", method="exact")
        assert row.equity == pytest.approx(alone.equity[0])
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize("name", ["2-7", "sviten", "bust-omaha"])
def test_sampled_rows_agree_with_exact_ones(name, backend):
    spot = HAND, FLOP, some_game(name), RIVALS[:2]
    exact = {row.discard: row.equity for row in df.discard_options(*spot)}
    for row in df.discard_options(*spot, method="sample", samples=30_000, seed=1):
        assert abs(row.equity - exact[row.discard]) < 4.5 * row.stderr + 0.001


@pytest.mark.parametrize(
    ("game", "against", "draws_left"),
    [
        ("high", [""] * 8, 1),
        ("badugi", [df.Range("AA"), df.Seat("", drew=2)], 1),
        ("triple-draw", [df.Seat("", drew=(3, 2)), ""], 2),
    ],
    ids=["a reshuffle", "ranges", "later draws"],
)
def test_sampled_rows_agree_with_sampled_equity(game, against, draws_left):
    spot = {"board": FLOP, "game": game, "draws_left": draws_left, "seed": 1}
    for row in df.discard_options(HAND, against=against, samples=20_000, **spot)[::8]:
        alone = df.equity([df.Seat(HAND, row.discard), *against], samples=50_000, **spot)
        assert abs(row.equity - alone.equity[0]) < 4.5 * np.hypot(row.stderr, alone.stderr[0])


def test_shared_samples_make_differences_sharp_and_honest():
    spot = HAND, FLOP, "high", RIVALS[2:]
    exact = {row.discard: row.equity for row in df.discard_options(*spot)}
    scores, ratios = [], []
    for seed in range(200):
        options = df.discard_options(*spot, method="sample", samples=1000, seed=seed)
        best, other = options[0], next(row for row in options if str(row.discard) == "As Ts 9h")
        scores.append(
            (other.behind - exact[best.discard] + exact[other.discard]) / other.behind_stderr
        )
        ratios.append(options[1].behind_stderr / np.hypot(best.stderr, options[1].stderr))
    assert 0.8 < np.std(scores) < 1.2
    assert np.mean(ratios) < 0.8


def test_leaders_too_close_to_call():
    assert df.discard_options("7s 7h 5d 4c 2d", "Kc Qc Td", "2-7", seed=1).too_close
    assert not df.discard_options("9s 8s 7s 6s 5s", "Kc Qc Td", "high", seed=1).too_close


def test_there_must_be_a_draw():
    with pytest.raises(df.GameError, match="no draw remains"):
        df.discard_options(HAND, f"{FLOP} 2d", "high")
    with pytest.raises(df.DramahaError, match="hours"):
        df.discard_options(HAND, FLOP, "high", method="exact")


def test_solve_draw():
    solution = df.solve_draw(FLOP, "2-7", iterations=4, samples=16_384, seed=1)
    assert 0 < solution.gap < 0.002
    assert np.array_equal(solution.weights, df.after_draw(np.ones(HANDS), solution.policy, FLOP))
    solved = df.Seat("", discard=solution.policy)
    against_baseline = df.equity([solved, df.Seat("", df.draw_policy("2-7"))], FLOP, "2-7", seed=1)
    assert against_baseline.equity[0] > 0.5 + 5 * against_baseline.stderr[0]

    # A best reply, played out card by card, gains no more than the gap allows.
    values = df.hand_equities(solution.weights, FLOP, "2-7", seed=2)
    reply = df.Seat("", discard=df.best_discards(values, FLOP, "2-7"))
    assert df.equity([reply, solved], FLOP, "2-7", precision=0.0003, seed=1).equity[0] < 0.502
    hasty = df.solve_draw(FLOP, "2-7", iterations=1, samples=16_384, seed=1)
    assert hasty.gap > solution.gap
