"""solve_flop in every kind of game: its draw, its open cards, and the streets after them."""

import functools
import itertools
import math
import pickle

import numpy as np
import pytest
from play_support import CALL, FOLD, KEEP, RAISE, REFUSE
from spot_support import (
    FLOP,
    ONE_BET,
    RIVER,
    TURN,
    listed,
    play_at_random,
    shrink_later_turns,
    shrink_the_flop,
    solve,
)
from support import BACKENDS, BUST_OMAHA, HANDS, red_game

import dramaha_fast as df
from dramaha_fast._native import use_backend
from dramaha_fast.solver import flop_learning, opening_attacks

PAT_LOW, LOW_DRAW, SET = "7d5h4d3c2d", "7h5d4h3dQc", "KhKdQhJcTd"
ROYAL, FLUSH_DRAW = "AhKhQhJhTh", "7c6c5c4cQd"
RANGES = [f"{PAT_LOW},{LOW_DRAW},{SET}@0.5", "8c6d5c3h2h,AsQsJdJh6h@0.7,9h9d7c6c2s"]
HIGH_RANGES = [f"{ROYAL},{FLUSH_DRAW},AdAcJdTd2h", "AsQsJsTc6h,9h9d3d3s2s,7h6d5d5h3c"]
SPOTS = {
    "limit": ("2-7", ONE_BET, RANGES),
    "open card": (df.game("sviten", max_draw=1), df.Betting("pot-limit", (25, 20)), HIGH_RANGES),
    "turn first": (
        df.game("sviten", max_draw=1, turn_first=True),
        df.Betting("no-limit", (40, 40), sizes=(), rake=0.1),
        HIGH_RANGES,
    ),
    "busts": (BUST_OMAHA, df.Betting(stacks=(6, 6), raise_cap=1), RANGES),
    "no draw": ("red", ONE_BET, RANGES),
}
CHECKED = (CALL, CALL)


@pytest.fixture(scope="module", autouse=True)
def small_samples():
    with pytest.MonkeyPatch.context() as monkeypatch:
        shrink_the_flop(monkeypatch)
        shrink_later_turns(monkeypatch)
        yield
    solved.cache_clear()


@functools.cache
def solved(name):
    game, betting, ranges = SPOTS[name]
    game = df.game(red_game(), max_draw=0) if game == "red" else game
    return solve(FLOP, game, betting, 20, ranges, iterations=30)


def points_of(flop, history):
    """What a query needs at each point on the way, by the rules."""
    open_cards = [None, None]
    for played in (history[:count] for count in range(len(history) + 1)):
        actions, cards = flop.actions(played), 3
        if KEEP in actions:
            open_cards[flop.player(played)] = ("8c", "Qc")[flop.player(played)]
            cards += flop.game.turn_first
        elif CALL in actions or played[-1] == FOLD:
            cards += rounds(played)
        elif not actions:
            cards = 5
        yield (played, RIVER[: 3 * cards]), {"open_cards": tuple(open_cards)}


def rounds(history):
    """How many rounds of betting are over."""
    count, has_acted = 0, False
    for action in (each for each in history if each >= FOLD):
        count, has_acted = (
            count + (has_acted and action == CALL),
            not (has_acted and action == CALL),
        )
    return count


@pytest.mark.parametrize(
    ("name", "hand"),
    [
        ("limit", [RAISE, CALL, 3, 1, RAISE, CALL, CALL, RAISE, FOLD]),
        ("limit", [CALL, RAISE, FOLD]),
        ("open card", [CALL, CALL, 1, 1, KEEP, REFUSE, CALL, CALL, RAISE, CALL]),
        ("open card", [RAISE, CALL, 0, 1, KEEP]),
        ("turn first", [CALL, CALL, 1, 0, REFUSE, RAISE, CALL]),
        ("turn first", [CALL, RAISE, CALL, 1, 1, KEEP, KEEP]),
        ("busts", [RAISE, CALL, 0, 7, RAISE, CALL]),
        ("no draw", [RAISE, CALL, 0, 0, CALL, CALL, CALL, CALL]),
    ],
)
def test_every_query_at_every_point_of_a_hand(name, hand):
    flop = solved(name)
    assert flop.player(hand) == -1
    for at, known in points_of(flop, hand):
        history, board = at
        seat, actions, ranges = (
            flop.player(history),
            flop.actions(history),
            flop.ranges(*at, **known),
        )
        assert len(flop.amounts(history)) == len(actions)
        if seat < 0:
            continue
        indexes = np.flatnonzero(ranges[seat].weights)
        hands = df.hand_at(indexes[:: len(indexes) // 50 + 1])
        assert not np.isin(hands, df.parse_cards(board)).any()
        chances = flop.probabilities(*at, hands, **known)
        assert chances.shape == (len(actions), len(hands))
        assert chances.sum(axis=0) == pytest.approx(1)
        report, values = flop.report(*at, **known), flop.action_values(*at, hands, **known)
        assert report.total.frequencies == pytest.approx(
            flop.frequencies(*at, **known), nan_ok=True
        )
        if all(map(len, ranges)):
            assert sum(each.share for each in report.draw.values()) == pytest.approx(1)
            assert np.isfinite(report.total.value)
            assert not (np.abs(values - 10) > 10 + min(flop.betting.stacks)).any()
        if 0 in actions:
            counts = np.bitwise_count(flop.discards(history, hands))
            assert (np.arange(flop.game.max_draw + 1) == counts.T).all()


def thrown(flop, history, hand, count):
    mask = flop.discards(history, [hand])[count, 0]
    return df.format_cards(
        [card for i, card in enumerate(sorted(df.parse_cards(hand))) if mask >> i & 1]
    )


def test_plain_draws():
    flop = solved("limit")
    assert flop.probabilities(CHECKED, hands=[PAT_LOW])[0] == 1
    assert not flop.discards(CHECKED, [ROYAL]).any()
    assert flop.discards(CHECKED).shape == (6, HANDS)
    assert thrown(solved("open card"), CHECKED, FLUSH_DRAW, 1) == "Qd"
    assert solved("open card").probabilities(CHECKED, hands=[ROYAL, FLUSH_DRAW]).tolist() == [
        [1, 0],
        [0, 1],
    ]


@pytest.mark.parametrize(("name", "board"), [("open card", FLOP), ("turn first", TURN)])
def test_an_open_card_that_fills_a_hand_is_kept_and_a_blank_is_refused(name, board):
    flop, history = solved(name), (*CHECKED, 1, 1)
    assert flop.actions(history) == (KEEP, REFUSE)
    for card, chances in (("8c", [1, 0]), ("Jh", [0, 1])):
        hands = [f"7c6c5c4c{card}", FLUSH_DRAW]
        found = flop.probabilities(history, board, hands, open_cards=(card, None))
        assert found.T.tolist() == [chances, [0, 0]]


def test_open_cards_must_fit_the_history():
    flop, history = solved("open card"), (*CHECKED, 1, 1)
    for open_cards, error, message in [
        (None, df.CardError, "seat 0 has been dealt an open card"),
        ("8c", TypeError, "a pair"),
        (("Ks", None), df.CardError, "Ks"),
        (("8c 7c", None), df.CardError, "an open card"),
        (("8c", "Zz"), df.CardError, "Z"),
    ]:
        with pytest.raises(error, match=message):
            flop.frequencies(history, open_cards=open_cards)
    with pytest.raises(df.CardError, match="seat 1 has been dealt an open card"):
        flop.frequencies((*history, KEEP), open_cards=("8c", None))
    with pytest.raises(df.CardError, match="8c"):
        flop.frequencies((*history, KEEP), open_cards=("8c", "8c"))
    with pytest.raises(df.CardError, match="must have 4 cards"):
        solved("turn first").frequencies(history, open_cards=("8c", None))
    early = flop.frequencies(history, open_cards=(df.parse_cards("8c")[0], "Qc"))
    assert np.array_equal(early, flop.frequencies(history, open_cards=["8c", None]))


@pytest.mark.parametrize(
    ("name", "draws", "board", "open_cards"),
    [
        ("limit", (3, 1), FLOP, (None, None)),
        ("limit", (0, 1), "Ks 9s 8d 6h", (None, None)),
        ("open card", (1, 1, KEEP, REFUSE), TURN, ("8c", "2c")),
        ("turn first", (1, 1, REFUSE, REFUSE), TURN, ("2d", "3h")),
    ],
)
def test_ranges_after_the_draw_are_every_hand_that_it_can_make(name, draws, board, open_cards):
    flop, history = solved(name), (*CHECKED, *draws)
    offers = [df.parse_cards(card or "").tolist() for card in open_cards]
    public = {*df.parse_cards(board), *offers[0], *offers[1]}
    for seat, found in enumerate(flop.ranges(history, board, open_cards=open_cards)):
        expected, count = np.zeros(HANDS), draws[seat].bit_count()
        for hole, weight in zip(*listed(df.Range(SPOTS[name][2][seat])), strict=True):
            if public & set(hole):
                continue
            weight *= flop.probabilities(history[:seat], hands=hole)[0, 0]
            weight *= flop.probabilities(history[: 2 + seat], hands=hole)[count, 0]
            mask = flop.discards(history[: 2 + seat], hole)[count, 0]
            kept = [card for i, card in enumerate(sorted(hole)) if not mask >> i & 1]
            if offers[seat]:
                shown = board if flop.game.turn_first else FLOP
                offer = history[: 4 + seat], shown, kept + offers[seat]
                weight *= flop.probabilities(*offer, open_cards=open_cards)[
                    draws[2 + seat] - KEEP, 0
                ]
                kept += offers[seat] * (draws[2 + seat] == KEEP)
            stub = set(range(52)) - public - set(hole)
            finals = [kept + list(new) for new in itertools.combinations(stub, 5 - len(kept))]
            expected[df.hand_index(finals)] += weight / len(finals)
        assert expected.any()
        assert np.allclose(found.weights, expected, rtol=1e-6, atol=0)


def test_ctrl_c_stops_it():
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(FLOP, "2-7", ONE_BET, 20, RANGES, progress=interrupt)


def test_later_streets_repeat(tmp_path):
    def answers(flop):
        history, known = (*CHECKED, 1, 0, KEEP, CALL), {"open_cards": ("8c", None)}
        hands = df.deal(50, 5, dead=f"{RIVER} 8c", seed=1)
        on_river = flop.probabilities((*history, CALL, RAISE), RIVER, hands, **known)
        return (
            flop.action_values(history, TURN, hands, **known).tobytes(),
            on_river.tobytes(),
            repr(flop),
        )

    first = answers(flop := solved("open card"))
    flop.save(tmp_path / "flop")
    assert answers(pickle.loads(pickle.dumps(flop))) == first
    assert answers(df.Solution.load(tmp_path / "flop")) == first
    df.clear_caches()
    assert answers(flop) == first


def test_with_no_bet_and_no_draw_the_values_are_the_equities():
    game, ranges = df.game("2-7", max_draw=0), [df.Range(each) for each in RANGES]
    flop = solve(FLOP, game, ONE_BET, 1, ranges, sizes={"flop": [], "turn": [], "river": []})
    assert flop.values == pytest.approx(df.equity(ranges, FLOP, game, seed=1).equity, abs=0.02)


def test_a_later_turn_is_solved_for_the_hands_that_can_be_dealt():
    """Seat 1's bulk holds a card of seat 0's only hand, which loses both halves to the rest."""
    ranges = [FLUSH_DRAW, f"7c3d3h2s2c@1000000000000, {SET}@1"]
    flop = solve(FLOP, df.game("high", max_draw=0), ONE_BET, 20, ranges, iterations=10)
    assert flop.action_values((*CHECKED, 0, 0), "Ks 9s 8d Kc", [FLUSH_DRAW]).max() < 2


def test_tables_that_play_at_random_are_found_out_but_fold_no_sure_winner(monkeypatch):
    play_at_random(monkeypatch)
    monkeypatch.setattr(flop_learning, "attack_flop", opening_attacks.attack_flop)
    monkeypatch.setattr(opening_attacks, "RIVALS", (200, 200))
    monkeypatch.setattr(opening_attacks, "HEROES", 30)
    steps, game = [], df.game("2-7", max_draw=0)
    flop = solve(
        FLOP, game, ONE_BET, 30, RANGES, iterations=4, progress=lambda *step: steps.append(step)
    )
    done, totals = zip(*steps, strict=True)
    assert (list(done), set(totals)) == (sorted(done), {done[-1]})
    assert flop.bounds[0] - 2 * flop.bounds_stderr > 0.05
    assert flop.bounds[1] == math.inf
    for history, board in [
        ((), FLOP),
        ((*CHECKED, 0, 0), TURN),
        ((*CHECKED, 0, 0, *CHECKED), RIVER),
    ]:
        folds = flop.probabilities((*history, CALL, RAISE), board, [PAT_LOW, LOW_DRAW])[0]
        assert folds.tolist() == [0, 0.5]


def test_a_lock_is_played_and_answered_with_the_same_bits_on_any_threads_and_backend():
    """Against a seat that always folds, every hand bets and wins the pot."""
    spot = FLOP, df.game("2-7", max_draw=1), ONE_BET, 20, RANGES
    options = {"locks": {(RAISE,): [1, 0]}, "sizes": {"river": []}, "iterations": 20}
    try:
        use_backend(BACKENDS[-1])
        other = solve(*spot, **options, threads=2)
    finally:
        use_backend(BACKENDS[0])
    flop = solve(*spot, **options)
    assert pickle.dumps(flop) == pickle.dumps(other)
    assert flop.frequencies([RAISE]).tolist() == [1, 0]
    assert flop.values == pytest.approx([20, 0], abs=0.2)
