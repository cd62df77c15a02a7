import pickle
from itertools import product
from unittest import mock

import numpy as np
import pytest
from support import CASES, HANDS, SHOWDOWN_GAMES, all_but, published, some_game, vector

import dramaha_fast as df

FIELDS = ["equity", "draw", "omaha", "scoop", "draw_win", "draw_tie", "omaha_win", "omaha_tie"]
HERO, VILLAIN, FLOP = "As Ah Ks Qh 7c", "9d 8d 7h 6s 2c", "Kd 8c 3h"
ANY = df.Range("*")


def assert_agrees(sampled, exact):
    assert exact.exact
    assert not sampled.exact
    assert (abs(sampled.equity - exact.equity) <= 4.5 * sampled.stderr + 1e-12).all()
    for field in FIELDS:
        assert getattr(sampled, field) == pytest.approx(getattr(exact, field), abs=0.012)
    for shares in (sampled.equity, sampled.draw, sampled.omaha, exact.equity):
        assert shares.sum() == pytest.approx(1)


@pytest.mark.parametrize("case", CASES["equities"])
def test_known_equities(case, backend):
    result = df.equity(case["seats"], case["board"], case["game"], case["dead"])
    assert result.exact
    assert result.draw == pytest.approx(case["draw"], abs=1e-9)
    assert result.omaha == pytest.approx(case["omaha"], abs=1e-9)


def test_published_counts():
    result = df.equity(["2s2hKdJsKs", ""], "3h4d5sKh", "high", method="exact")
    counts = np.round(
        result.deals * np.array([result.omaha_win[0], result.omaha_tie[0], result.omaha_win[1]])
    )
    assert counts.tolist() == published("Omaha half of")


@pytest.mark.parametrize("name", SHOWDOWN_GAMES)
@pytest.mark.parametrize(
    ("sizes", "board_size", "stub"),
    [((5, 5), 0, 8), ((4, 5, 5), 3, 6), ((3, 4), 5, 7), ((5,) * 9, 3, 4)],
)
def test_exact_equals_the_reference(name, sizes, board_size, stub):
    dead = all_but([card for card in range(52) if card % 4 < 2 or len(sizes) == 9])
    deck = df.deal(1, 52 - len(dead), dead, seed=len(name))[0].tolist()
    holes = [[deck.pop() for _ in range(size)] for size in sizes]
    board, game = [deck.pop() for _ in range(board_size)], some_game(name)
    dead += deck[stub:]
    result = df.equity(holes, board, game, dead, draws_left=0)
    expected = df.reference.equity(holes, board, game, dead)
    for field in FIELDS:
        assert getattr(result, field) == pytest.approx([float(s[field]) for s in expected])


@pytest.mark.parametrize("seed", range(6))
def test_board_classes_count_every_board(seed, hands):
    holes = df.deal(1, 15, [c for c in range(52) if c % 4 > seed % 3 + 1], seed).reshape(3, 5)
    boards = hands[~np.isin(hands, holes).any(axis=1)]
    result = df.equity(holes, "", "a-5")
    assert result.deals == len(boards)
    assert np.c_[result.draw, result.omaha] == pytest.approx(
        df.shares(holes, boards, "a-5").mean(0)
    )


def test_clashing_ranges_weigh_each_combination_by_its_product(rng):
    board, dead = "Kd 8c 3h 3d", all_but("As Ah Ad Ks Kh Qs Qh Jd Tc 9c 9s 7h 6s 5s 4s 2c 2d 2h")
    lists = [np.unique(np.sort(df.deal(25, 5, dead, seed)), axis=0) for seed in range(3)]
    weights = [rng.random(len(listed)) ** 3 for listed in lists]
    total, mass = 0, 0
    for picks in product(*(range(len(listed)) for listed in lists)):
        holes = [listed[pick] for listed, pick in zip(lists, picks, strict=True)]
        if len(np.unique(holes)) == 15:
            weight = np.prod([w[pick] for w, pick in zip(weights, picks, strict=True)])
            total, mass = total + weight * df.equity(holes, board, "2-7").equity, mass + weight
    seats = [
        df.Range(vector(dict(zip(map(tuple, listed.tolist()), w, strict=True))))
        for listed, w in zip(lists, weights, strict=True)
    ]
    exact = df.equity(seats, board, "2-7", method="exact")
    assert exact.equity == pytest.approx(total / mass)
    assert_agrees(df.equity(seats, board, "2-7", method="sample", samples=100_000, seed=1), exact)


def test_wide_ranges_at_a_crowded_table():
    """These are dealt from the stub and then accepted by weight."""
    deck = "As Ah Ad Ks Kh Qs Jd Tc 9c 9s 7h 6s 2c"
    board = "Kd 8c 3h 3d 4s"
    seats = [df.Range("AA, *@0.2"), df.Range("*!K, K@0.5")]
    spot = seats, board, "high", all_but(deck, board)
    assert_agrees(
        df.equity(*spot, method="sample", samples=200_000, seed=1), df.equity(*spot, method="exact")
    )


def test_nine_ranges_can_be_sampled():
    result = df.equity([df.Range("$ds")] * 9, "", "high", draws_left=0, samples=30_000, seed=1)
    assert (abs(result.equity - 1 / 9) < 4.5 * result.stderr).all()


SMALL = all_but("2d 3d 4s 5s 5h 6h 9c Td Js Qc Kh Ac Ad", HERO, FLOP)
SOME_DEAD = "2h 2s 3c 3d 4d 4h 5c 6c 6h 7d 9h Jc Qd Kc"
SPOTS = {
    "preflop": ([HERO, VILLAIN], "", "high", ()),
    "named draws": (["As Ah 3c", df.Seat(VILLAIN, discard="2c")], FLOP, "2-7", ()),
    "open card": (["As Ks Qs Js", df.Seat(VILLAIN, discard="2c")], FLOP, "sviten", SOME_DEAD),
    "default": ([HERO, ""], FLOP, "badugi", SMALL),
    "default and open card": ([HERO, ""], FLOP, "sviten", SMALL),
    "drew": ([HERO, df.Seat(ANY, drew=2)], f"{FLOP} Td", "49", SMALL),
    "two that drew": (
        [df.Seat(df.Range("AsAhKs"), drew=3), df.Seat(df.Range("5s5h"), drew=3)],
        "Kd 8c 3h Qh 7c",
        "high",
        SMALL[2:],
    ),
    "a range that throws": (
        [df.Seat(df.Range("AsAhKs7c"), discard="7c"), "2d3d4s5s"],
        FLOP,
        "bust-omaha",
        SMALL,
    ),
    "a card was shown": ([HERO, df.Seat("", drew=df.OpenCard("5h"))], FLOP, "sviten", SMALL),
    "two ranges": ([df.Range("5s5h2dA, AcAd9cQ@0.3"), df.Range("TdJsAs5")], FLOP, "2-7", (), 0),
    "house ranking": ([HERO, df.Range("d")], FLOP, "red", SMALL),
}


@pytest.mark.parametrize("spot", SPOTS)
def test_sampled_agrees_with_exact(spot, backend):
    seats, board, name, *rest = SPOTS[spot]
    args = seats, board, some_game(name), *rest
    sampled = df.equity(*args, method="sample", samples=100_000, seed=1)
    assert_agrees(sampled, df.equity(*args, method="exact"))


@pytest.mark.parametrize("spot", ["preflop", "default", "two that drew"])
def test_error_bars_have_the_width_they_claim(spot):
    exact = df.equity(*SPOTS[spot], method="exact").equity[0]
    runs = [
        df.equity(*SPOTS[spot], method="sample", samples=2000, seed=seed) for seed in range(300)
    ]
    scores = np.array([(run.equity[0] - exact) / run.stderr[0] for run in runs])
    assert 0.87 < scores.std() < 1.13
    assert abs(scores.mean()) < 0.25


def test_a_seat_that_drew_matches_after_draw():
    board, policy = f"{FLOP} 2h 9s", df.draw_policy("2-7")
    final = df.after_draw(np.ones(HANDS), policy, board, dead=HERO, drew=1)
    assert_agrees(
        df.equity([HERO, df.Seat(ANY, policy, drew=1)], board, "2-7", samples=200_000, seed=1),
        df.equity([HERO, df.Range(final)], board, "2-7", method="exact"),
    )


def test_three_draws_that_were_seen_match_after_draw():
    board, drew, policy = f"{FLOP} 2h 9s", (3, 2, 2), df.draw_policy("triple-draw")
    final = df.after_draw(np.ones(HANDS), policy, board, HERO, drew)
    sampled = df.equity(
        [HERO, df.Seat(ANY, policy, drew)], board, "triple-draw", draws_left=0, seed=1
    )
    exact = df.equity([HERO, df.Range(final)], board, "triple-draw", draws_left=0, method="exact")
    # Only roughly: after_draw lets a later draw return an earlier one's discards.
    assert sampled.equity == pytest.approx(exact.equity, abs=0.02)


def test_counts_mean_the_same_for_draws_to_come_as_for_draws_past():
    pat = df.Policy.from_masks(np.zeros(HANDS, int), "triple-draw")
    seats = [df.Seat(HERO, pat), df.Seat(df.Range("dd"), drew=(3, 2, 0))]
    to_come, past = (
        df.equity(seats, "Kd 8d 3h", "triple-draw", draws_left=left, samples=20_000, seed=1)
        for left in (3, 0)
    )
    assert to_come.omaha == pytest.approx(past.omaha)


@pytest.mark.parametrize("power", [0, 1, 300], ids=["even", "uneven", "skewed"])
def test_each_way_to_sample_a_range(power, rng):
    weights = df.Range("KK, 76").weights * rng.random(HANDS) ** power
    spot = [HERO, df.Range(weights)], f"{FLOP} 2h 9s", "2-7"
    exact = df.equity(*spot, method="exact")
    for samples in (40_000, 200_000):
        assert_agrees(df.equity(*spot, method="sample", samples=samples, seed=1), exact)


@pytest.mark.parametrize("name", ["2-7", "sviten", "red"])
def test_tiles_agree_with_groups(name, backend):
    game = some_game(name)
    seats = ["", df.Seat(df.Range("9d8d"), discard="9d"), df.Range("KK, JT@0.2")]
    tiles = df.equity(seats, FLOP, game, samples=40_000, seed=1)
    with mock.patch("dramaha_fast.odds._sampling.can_deal_tiles", return_value=False):
        groups = df.equity(seats, FLOP, game, samples=40_000, seed=1)
    assert tiles != groups
    assert (abs(tiles.equity - groups.equity) < 4 * np.hypot(tiles.stderr, groups.stderr)).all()


def test_known_hands_give_the_same_by_the_short_cut():
    for board, game in (("", "badugi"), (FLOP, some_game("bust-omaha"))):
        seats = [HERO, VILLAIN, "Ts Td 5c 4h 4s"]
        assert df.equity(seats, board, game, "2d") == df.equity(
            [*map(df.Seat, seats)], board, game, "2d"
        )


def test_precision_and_samples():
    spot = [HERO, ""], FLOP, "high"
    fine = df.equity(*spot, precision=0.0005, seed=1)
    assert 0.0004 < fine.stderr.max() <= 0.0005
    assert df.equity(*spot, samples=1234).deals == 1234
    assert df.equity(*spot, samples=20_000, precision=1e-5).deals == 20_000
    assert df.equity(*spot, samples=1).stderr.tolist() == [0.5, 0.5]


def test_a_result_reports_its_seed_and_pickles():
    first, second = (df.equity([HERO, ""], FLOP, "high", samples=5000) for _ in range(2))
    assert first != second
    assert df.equity([HERO, ""], FLOP, "high", samples=5000, seed=first.seed) == first
    assert pickle.loads(pickle.dumps(first)) == first


def test_what_each_seat_was_assumed_to_do():
    seats = [HERO, "2d 3d 4d", "", df.Seat(df.Range("JJ"), discard=""), df.Seat(ANY, drew=2)]
    assert df.equity(seats, FLOP, "high", samples=64).assumed == (
        "stands pat",
        "draws 2",
        "random hand, draws for both halves on this flop",
        "range, stands pat",
        "random hand, draws 2, playing for both halves on this flop",
    )
    blind = df.equity(["", df.Seat("", df.draw_policy("high"))], "", "high", samples=64)
    assert blind.assumed == (
        "random hand, draws for both halves on each flop",
        "random hand, draws by its policy",
    )
    triple = df.equity(seats[:2], FLOP, "triple-draw", draws_left=3, samples=64)
    assert triple.assumed == (
        "stands pat, then plays for both halves on this board",
        "draws 2, then plays for both halves on this board",
    )


@pytest.mark.parametrize(
    ("seats", "board", "game", "options", "message"),
    [
        ([HERO], FLOP, "high", {}, "2 to 9 seats"),
        ([HERO, "As 2c"], FLOP, "high", {}, "As is in both seat 0 and seat 1"),
        ([HERO, ""], "Kd 8c", "high", {}, "0, 3, 4 or 5 cards"),
        ([HERO, "2c"], FLOP, "badugi", {}, "seat 1 draws 4, but badugi allows at most 3"),
        ([HERO, df.Seat(ANY, drew=4)], FLOP, "badugi", {}, "from 0 to 3"),
        ([df.Seat(HERO, discard="2c"), ""], FLOP, "high", {}, "does not hold"),
        ([df.Seat(HERO, discard="7c"), ""], f"{FLOP} 2d", "high", {}, "no draw remains"),
        ([HERO, df.Seat(df.Range("JJ"), discard="Jc")], FLOP, "high", {}, "lacks them"),
        ([HERO, ""], FLOP, "triple-draw", {}, "pass draws_left"),
        ([HERO, ""], FLOP, "high", {"draws_left": 2}, "from 0 to 1"),
        ([HERO, df.Seat(ANY, drew=2)], FLOP, "triple-draw", {"draws_left": 1}, "one for each draw"),
        ([HERO, df.Range("AAA")], FLOP, "high", {}, "wholly blocked"),
        ([df.Range("AA")] * 3, FLOP, "high", {}, "cannot be dealt together"),
        ([df.Range("AsKsQsJs")] * 2, FLOP, "high", {"draws_left": 0}, "cannot be dealt together"),
        ([""] * 9, FLOP, "high", {"dead": "2c 2d 2h"}, "need 47 more cards, and 46 are left"),
        ([HERO, ""], "", "high", {"method": "exact"}, "depends on the flop, which is still to"),
        (
            ["", ""],
            FLOP,
            "high",
            {"method": "exact"},
            r"needs up to [\d.e+]+ deals, or about .* hours",
        ),
        ([HERO, VILLAIN], "", "triple-draw", {"method": "exact"}, "more than one draw"),
        ([HERO, ""], FLOP, "high", {"method": "fast"}, "method must be"),
        ([HERO, ""], FLOP, "high", {"precision": 0}, "precision"),
        ([HERO, ""], FLOP, "high", {"samples": 0}, "samples"),
    ],
)
def test_spots_with_no_answer(seats, board, game, options, message):
    with pytest.raises(df.DramahaError, match=message):
        df.equity(seats, board, game, **options)


def test_a_policy_must_fit_the_game():
    with pytest.raises(df.GameError, match="whose draw differs"):
        df.equity([HERO, df.Seat("", discard=df.draw_policy("high"))], FLOP, "badugi")
    with pytest.raises(TypeError, match="list of seats"):
        df.equity(HERO, FLOP, "high")
