"""The cards of `Tables`: deals, draws, given cards, copies and redeals."""

import copy

import numpy as np
import pytest
from play_support import (
    CALL,
    FOLD,
    HEADS_UP,
    KEEP,
    NO_CARD,
    RAISE,
    REFUSE,
    TRIPLE_OPEN,
    assert_same,
    limit,
    loose,
    passive,
    play,
    play_out,
    text,
)
from support import all_but

import dramaha_fast as df

CROWDED = [("2-7", 2), ("high", 7), ("sviten", 9), ("triple-draw", 4), (TRIPLE_OPEN, 8)]
HOLES, BOARD = ["7c 5d 4h 3s Kc", "As Ah Qd Qh 9c"], "Ks 8d 2c Jh Ts"


def counts_of(cards):
    """How often each card is in each row."""
    return (cards.reshape(len(cards), -1, 1) == np.arange(52)).sum(axis=1)


def assert_uniform(cards, possible):
    counts = np.bincount(cards.ravel(), minlength=52)
    assert np.flatnonzero(counts).tolist() == sorted(possible)
    expected, freedom = cards.size / len(possible), len(possible) - 1
    chi_squared = ((counts[list(possible)] - expected) ** 2 / expected).sum()
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5


def drawing(masks):
    """A bot that calls, and throws one mask for each seat."""
    return lambda seen: np.where(seen.legal[:, 0], np.array(masks)[seen.seat], passive(seen))


@pytest.mark.parametrize(("game", "seats"), CROWDED)
def test_no_card_is_in_two_places_and_a_redeal_shows_nothing(game, seats):
    tables = df.Tables(60, game, limit(seats), seed=seats)
    for _ in range(18 * seats):
        tables.step(loose(tables.seen()))
        redealt = tables.take(slice(None), redeal=True)
        for each in (tables, redealt):
            assert (counts_of(each.holes) + counts_of(each.board)).max() == 1
        assert np.array_equal(redealt.holes == NO_CARD, tables.holes == NO_CARD)
        assert (redealt.holes != tables.holes).any()
        assert_same(tables.seen(), redealt.seen())
        redealt._auto_reset = True  # to play on from the redealt cards, hand after hand
        tables = redealt if tables.seen().random[0] < 0.1 else tables


def test_every_place_in_the_deck_is_uniform():
    tables = df.Tables(50_000, "high", HEADS_UP, seed=1, auto_reset=False)
    dealt = tables.holes
    play_out(tables, drawing([31, 31]))
    for cards in (*dealt.transpose(1, 0, 2), *tables.holes.transpose(1, 0, 2), *tables.board.T):
        assert_uniform(cards, range(52))
    assert (counts_of(dealt) + counts_of(tables.holes)).max() == 1
    with_the_ace = tables.board[tables.board[:, 0] == 51]
    assert_uniform(with_the_ace[:, 1:], range(51))


def test_a_tables_nth_hand_depends_on_nothing_but_the_seed():
    def hands_dealt(count, bot):
        tables = df.Tables(count, "2-7", HEADS_UP, seed=5)
        hands = [tables.holes[2].tolist()]
        while len(hands) < 6:
            tables.step(bot(tables.seen()))
            hands += [tables.holes[2].tolist()] * int(tables.done[2])
        return hands

    assert hands_dealt(3, passive) == hands_dealt(40, df.bots.random)
    holes = [df.Tables(3, "2-7", HEADS_UP, seed).holes for seed in (5, 6, None, None)]
    assert len(np.unique(np.concatenate(holes), axis=0)) == 12


@pytest.mark.parametrize(
    ("game", "seats", "most"),
    [("high", 2, 31), ("high", 5, 15), ("high", 6, 3), (TRIPLE_OPEN, 2, 31)],
)
def test_a_seats_replacements_do_not_depend_on_the_others(game, seats, most):
    def played(masks):
        return play_out(df.Tables(200, game, limit(seats), 7, False), drawing(masks))

    together = played([most] * seats)
    for seat in range(seats):
        for others in (0, 1):
            alone = played([most if each == seat else others for each in range(seats)])
            assert np.array_equal(alone.holes[:, seat], together.holes[:, seat])
            assert np.array_equal(alone.board, together.board)


def test_a_long_draw_leaves_the_others_their_own_cards():
    modest, greedy = (
        play_out(df.Tables(200, "high", limit(6), 7, False), drawing([first, 0, 0, 7, 7, 3]))
        for first in (0, 31)
    )
    assert np.array_equal(modest.holes[:, 1:], greedy.holes[:, 1:])


def test_the_reshuffle_follows_the_rule():
    tables = df.Tables(300, "high", limit(7), seed=1, auto_reset=False)
    thrown = [counts_of(tables.holes[:, seat]) > 0 for seat in range(7)]
    play_out(tables, drawing([31] * 7))
    came_from = [
        [seat for seat in range(7) if (thrown[seat] & (counts_of(hole) > 0)).any()]
        for hole in tables.holes.transpose(1, 0, 2)
    ]
    # Twelve cards serve two seats and part of a third. Then only the served seats' discards join.
    assert came_from == [[], [], [0, 1], [0, 1], [0, 1, 2, 3], [2, 3], [2, 3, 4, 5]]


def test_nobody_gets_back_a_card_just_thrown():
    tables = df.Tables(300, "high", limit(9), seed=1, auto_reset=False)
    dealt = tables.holes
    play_out(tables, drawing([31] * 9))
    for seat in range(9):
        assert (counts_of(dealt[:, seat]) + counts_of(tables.holes[:, seat])).max() == 1


def test_a_hand_from_given_cards():
    tables = df.Tables.from_cards(HOLES, BOARD, "sviten", HEADS_UP, stub="Qs 2d 9d 9h")
    play(tables, CALL, CALL, CALL, CALL, 16, 3)
    assert [text(hole) for hole in tables.holes[0]] == ["3s 4h 5d 7c Qs", "Qh Ah As"]
    assert (tables.player[0], text(tables.board[0])) == (0, "Ks 8d 2c")
    assert np.flatnonzero(tables.legal[0]).tolist() == [KEEP, REFUSE]
    tables.step(REFUSE)
    assert [text(hole) for hole in tables.holes[0]] == ["2d 3s 4h 5d 7c", "9d 9h Qh Ah As"]
    assert text(tables.board[0]) == "Ks 8d 2c Jh"
    assert play_out(tables, passive).payoffs.tolist() == [[-2, 2]]


def test_with_the_turn_first_an_open_card_is_judged_on_it():
    game = df.game("sviten", turn_first=True)
    tables = play(df.Tables.from_cards(HOLES, BOARD, game, HEADS_UP), *[CALL] * 4, 16)
    assert text(tables.board[0]) == "Ks 8d 2c"
    tables.step(0)
    assert (tables.legal[0, KEEP], text(tables.seen().board[0])) == (True, "Ks 8d 2c Jh")


def test_cards_not_given_are_left_to_chance():
    tables = df.Tables.from_cards(["As Ah", None], "Kd", "high", HEADS_UP, count=9000, seed=1)
    play_out(tables, passive)
    assert (tables.holes[:, 0, 3:] == df.parse_cards("Ah As")).all()
    assert text(np.unique(tables.board[:, 0])) == "Kd"
    for cards in (tables.holes[:, 0, :3], tables.holes[:, 1], tables.board[:, 1:]):
        assert_uniform(cards, all_but("As Ah Kd"))

    holes = df.deal(4, 10, dead="Kd", seed=1).reshape(4, 2, 5).astype(int)
    holes[2, 1] = NO_CARD
    dealt = df.Tables.from_cards(holes, "Kd", "high", HEADS_UP).holes
    assert (np.sort(holes) == dealt).all(axis=2).ravel().tolist() == [row != 5 for row in range(8)]


@pytest.mark.parametrize(
    ("holes", "board", "options", "message"),
    [
        (HOLES, "Kc", {}, "table 0: Kc is in both seat 0 and the board"),
        (HOLES, "", {"stub": "9c"}, "9c is in both seat 1 and the stub"),
        (HOLES, np.array([[0], [52]]), {}, "table 1: 52 in the board is not a card"),
        (HOLES, np.array([-1]), {}, "-1 in the board is not a card"),
        (HOLES[:1], "", {}, r"shape \(..., 2, 5\)"),
        (HOLES, BOARD + " 2d", {}, "the board must have"),
        (["", ""], "", {"stub": range(38)}, "the stub has 37 cards"),
        (HOLES, [[0], [1]], {"count": 1}, "one row for each table"),
        (HOLES, [[0], [1]], {"count": 3}, "broadcast"),
    ],
)
def test_bad_given_cards(holes, board, options, message):
    with pytest.raises(df.CardError, match=message):
        df.Tables.from_cards(holes, board, "high", HEADS_UP, **options)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda each: each.take(range(30))])
def test_copies_are_exact_and_apart(duplicate):
    tables = df.Tables(30, TRIPLE_OPEN, limit(5), seed=1)
    for _ in range(30):
        tables.step(loose(tables.seen()))
    twin = duplicate(tables)
    for each in (tables, twin):
        for _ in range(60):
            each.step(loose(each.seen()))
    assert_same(tables, twin)


def test_take_follows_its_indexes():
    tables = play(df.Tables(3, "2-7", HEADS_UP, seed=1), [FOLD, CALL, RAISE])
    for indexes in ([2, 0, 2], [-1], [True, False, True], slice(1, None)):
        taken = tables.take(indexes)
        assert np.array_equal(taken.holes, tables.holes[indexes])
        assert np.array_equal(taken.rewards, tables.rewards[indexes])
        assert_same(taken.seen(), tables.seen()[indexes])
    for indexes in ([3], [-4], [[0]], [True]):
        with pytest.raises(df.DramahaError):
            tables.take(indexes)
    with pytest.raises(TypeError):
        tables.take([0.0])


def test_a_redeal_is_uniform_over_what_the_player_has_not_seen():
    tables = df.Tables.from_cards(HOLES, BOARD, "sviten", HEADS_UP, stub="2d 3d Qs", seed=1)
    play(tables, *[CALL] * 4, 24, 1, KEEP)
    worlds = tables.take([0] * 9000, redeal=True)
    unseen = all_but(f"{HOLES[0]} Ks 8d 2c Jh 2d 3d Qs")
    open_card, rivals = df.parse_cards("Qs")[0], worlds.holes[:, 1]
    assert (worlds.holes[:, 0] == tables.holes[0, 0]).all()
    assert (rivals == open_card).any(axis=1).all()
    assert_uniform(rivals[rivals != open_card], unseen)
    assert_uniform(play_out(worlds, passive).board[:, 4], unseen)


def test_a_redeal_keeps_no_trace_of_the_hidden_cards():
    def worlds(rival, board, stub):
        tables = df.Tables.from_cards([HOLES[0], rival], board, "2-7", HEADS_UP, stub, seed=1)
        return play_out(play(tables, *[CALL] * 4).take([0] * 50, redeal=True), loose)

    assert_same(worlds(HOLES[1], BOARD, "2d"), worlds("6c 6d 6h 6s 2d", "Ks 8d 2c As Ah", "9c"))


def test_each_redeal_differs_unless_seeded():
    tables = df.Tables(1, "2-7", HEADS_UP, seed=1)
    holes = [tables.take(0, True, seed).holes.tobytes() for seed in (None, None, 4, 4)]
    assert len(set(holes)) == 3
    child = tables.take(0, redeal=True)
    assert (child.take(0, redeal=True).holes != tables.take(0, redeal=True).holes).any()
    worlds = play(tables.take([0] * 20, redeal=True), CALL)
    assert len(set(worlds.seen().random)) == 20


def test_a_redeal_keeps_reshuffled_discards_from_hands_that_cannot_hold_them():
    tables = df.Tables(1, "high", limit(8), seed=1, auto_reset=False)
    play(tables, *[CALL] * 16, 31, 0, 31, 0, 0, 0, 0, 0)  # seat 2 needs seat 0's discards
    thrown = tables.seen().discards[0, 0]
    worlds = play_out(tables.take([0] * 500, redeal=True), passive)
    assert np.flatnonzero(np.isin(worlds.holes, thrown).any(axis=(0, 2))).tolist() == [2]
    assert not np.isin(worlds.board, thrown).any()


def test_a_redealt_copy_stops_when_its_hand_ends():
    worlds = df.Tables(1, "2-7", df.Betting("limit"), seed=1).take([0] * 10, redeal=True)
    worlds.step(df.Action.FOLD)
    assert worlds.payoffs.tolist() == [[1, -1]] * 10
