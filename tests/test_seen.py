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
    play,
    text,
)
from support import cards

import dramaha_fast as df

HOLES = ["7c 5d 4h 3s Kc", "As Ah Qd Qh 9c", "6c 6d 6h 2s 2h"]
BOARD, STUB = "Ks 8d 2c Jh Ts", "Qs 2d 9d 9h"


def three_handed(*actions):
    return play(df.Tables.from_cards(HOLES, BOARD, "sviten", limit(3), STUB, seed=1), *actions)


# The button raises and both call. It bets the flop, seat 0 raises, seat 1 folds and it calls.
TO_THE_DRAW = (RAISE, CALL, CALL, CALL, CALL, RAISE, RAISE, FOLD, CALL)
# Seat 0 throws its king and refuses the queen. The button throws a deuce and keeps the nine.
TO_THE_TURN = (*TO_THE_DRAW, 16, 1, REFUSE, KEEP)


def test_every_field_of_one_hand():
    seen = three_handed(*TO_THE_TURN, RAISE).seen()
    assert (seen.seat[0], seen.street[0], seen.draws_left[0]) == (2, 2, 0)
    assert (text(seen.hand[0]), text(seen.discards[0])) == ("2s 6c 6d 6h 9d", "2h")
    assert text(seen.board[0]) == "Ks 8d 2c Jh"
    assert (seen.pot[0], seen.to_call[0], seen.raise_to.tolist()) == (24, 4, [[8]])
    assert (seen.committed.tolist(), seen.stacks.tolist()) == ([[12, 4, 8]], [[188, 196, 192]])
    assert seen.folded.tolist() == [[False, True, False]]
    assert seen.drew.tolist() == [[[1], [-1], [1]]]
    assert seen.open_cards.ravel().tolist() == [*cards("Qs"), NO_CARD, *cards("9d")]
    assert seen.refused.ravel().tolist() == [True, False, False]
    assert seen.history[0].tolist() == [*TO_THE_DRAW, 1, 1, REFUSE, KEEP, RAISE] + [-1] * 61
    assert seen.history_seats[0, :15].tolist() == [2, 0, 1, 0, 1, 2, 0, 1, 2, 0, 2, 0, 2, 0, -1]
    assert seen.history_streets[0, :15].tolist() == [0] * 3 + [1] * 10 + [2, -1]
    assert seen.history_amounts[0, :15].tolist() == [4, 4, 4, 0, 0, 2, 4, 0, 4, 1, 1, 0, 0, 4, 0]


def test_the_layout_of_the_array_never_changes():
    expected = np.zeros(273 + 3 * 19 + 37 + 4 * 52, np.float32)
    planes = {0: "2s 6c 6d 6h 9d", 52: "Ks 8d 2c", 104: "Jh", 208: "2h"}
    for start, held in planes.items():
        expected[start:][cards(held)] = 1
    expected[260:273] = [0, 0, 1, 0, 1, 0, 0, 12, 2, 2, 2, 2, 0]
    # Button, folded, stack, committed, this round; raises; raised last; cards drawn.
    expected[273:292] = [1, 0, 96, 4, 0, *(1, 1, 0, 0), *(1, 0, 0, 0), *(0, 1, 0, 0, 0, 0)]
    expected[292:311] = [0, 0, 94, 6, 2, *(0, 1, 1, 0), *(0, 1, 1, 0), *(0, 1, 0, 0, 0, 0)]
    expected[311:330] = [0, 1, 98, 2, 0, *(0, 0, 0, 0), *(0, 0, 0, 0), *(0, 0, 0, 0, 0, 0)]
    expected[330:][[FOLD, CALL, RAISE]] = 1
    expected[419:][cards("9d")], expected[471:][cards("Qs")] = 1, -1
    assert three_handed(*TO_THE_TURN, RAISE).seen().array()[0].tolist() == expected.tolist()

    on_offer = three_handed(*TO_THE_TURN[:-2]).seen().array()[0]
    assert on_offer[260:267].tolist() == [0, 1, 0, 0, 0, 0, 1]
    assert np.flatnonzero(on_offer[330:]).tolist() == [KEEP, REFUSE, 37 + cards("Qs")[0]]
    on_the_river = three_handed(*TO_THE_TURN, CALL, CALL).seen().array()[0]
    assert np.flatnonzero(on_the_river[156:208]).tolist() == cards("Ts")
    assert three_handed(*TO_THE_DRAW).seen().array()[0, 264:267].tolist() == [0, 1, 0]


def test_the_array_agrees_with_the_fields_with_three_draws():
    tables = df.Tables(100, "triple-draw", df.Betting("no-limit", [300] * 4, sizes=(0.3, 1)), 1)
    for _ in range(60):
        seen = tables.seen()
        array = seen.array()  # straight from the tables, since nothing else has been read
        assert np.array_equal(array, seen[:].array())
        blocks = array[:, 273:-39].reshape(100, 4, 31)
        in_order = np.arange(100)[:, None], (seen.seat[:, None] + np.arange(4)) % 4
        assert np.array_equal(blocks[:, :, 2], seen.stacks[in_order] / 2)
        one_hot = seen.drew[in_order][..., None] == np.arange(6)
        assert np.array_equal(blocks[:, :, 13:], one_hot.reshape(100, 4, 18))
        assert np.array_equal(array[:, -39:], seen.legal)
        tables.step(loose(seen))


def test_out_is_written_over():
    seen = df.Tables(5, "2-7", HEADS_UP).seen()
    for out in (np.ones((5, 348), np.float32), np.ones((348, 5), np.float32).T):
        assert seen.array(out=out) is out
        assert np.array_equal(out, seen.array())
    with pytest.raises(df.DramahaError, match=r"shape \(5, 348\)"):
        seen.array(np.ones((4, 348), np.float32))
    with pytest.raises(TypeError, match="float32"):
        seen.array(np.ones((5, 348)))


def test_another_seats_discard_shows_only_as_a_count():
    assert_same(*(three_handed(*TO_THE_DRAW, mask).seen() for mask in (3, 24)))


def test_random_numbers_are_uniform_and_new_at_each_decision():
    tables = df.Tables(20_000, "2-7", HEADS_UP, seed=1)
    first, second = tables.seen().random, play(tables, CALL).seen().random
    cells = np.bincount((4 * first).astype(int) * 4 + (4 * second).astype(int))
    assert cells == pytest.approx([1250] * 16, abs=150)


def test_a_view():
    view = three_handed(*TO_THE_TURN).seen().view(0)
    assert (str(view.hand), str(view.board)) == ("2d 3s 4h 5d 7c", "Ks 8d 2c Jh")
    assert (set(view.dead), view.draws_left) == (set(cards("Kc Qs")), 0)
    assert view.against == (df.Seat("", drew=df.OpenCard("9d")),)

    declaring = three_handed(*TO_THE_DRAW, 24).seen().view(-1)
    assert (declaring.against, declaring.draws_left) == ((df.Seat("", drew=2),), 1)
    deciding = three_handed(*TO_THE_TURN[:-1]).seen().view(0)
    assert (str(deciding.hand), set(deciding.dead)) == ("2s 6c 6d 6h 9d", set(cards("2h Qs")))
    assert deciding.against == (df.Seat("", drew=df.OpenCard("Qs", kept=False)),)
    assert three_handed().seen().view(0).against == (df.Seat(""),) * 2

    with pytest.raises(df.DramahaError, match="table 0 is finished"):
        three_handed(FOLD, FOLD).seen().view(0)
    with pytest.raises(df.DramahaError, match="row must be"):
        three_handed().seen().view(1)


def test_a_folded_seats_open_card_is_dead():
    tables = three_handed(*[CALL] * 6, 16, 0, 0, KEEP, CALL, RAISE, CALL, FOLD)
    assert str(tables.seen().view(0).dead) == "Qs"


@pytest.mark.parametrize(("game", "seats"), [("sviten", 9), (TRIPLE_OPEN, 7)])
def test_a_view_is_true_through_reshuffles(game, seats):
    tables = df.Tables(8, game, limit(seats), seed=1)
    for _ in range(100):
        for row, live in enumerate(~tables.folded):
            view = tables.seen().view(row)
            assert not np.isin(view.dead, tables.holes[row, live]).any()
            drawn = [each for seat in view.against for each in seat.drew or ()]
            shown = {each.card for each in drawn if isinstance(each, df.OpenCard)}
            assert not shown & set(view.hand)
            assert len(shown | set(view.dead)) <= 52 - 5 * (live.sum() + 1)
        tables.step(loose(tables.seen()))


def test_every_view_has_an_equity():
    tables = df.Tables.from_cards([""] * 8, BOARD, "sviten", limit(8), seed=2)
    while not tables.done[0]:
        seen = tables.seen()
        if seen.drew.max() >= 0:
            view = seen.view(0)
            known = view.board, view.game, view.dead, view.draws_left
            odds = df.equity([view.hand, *view.against], *known, samples=32, seed=1)
            assert odds.equity.sum() == pytest.approx(1)
        tables.step(loose(seen))
