"""What a list of seats may hold, and what each says about its draw."""

import numpy as np
import pytest
from support import all_but, cards

import dramaha_fast as df

HERO, FLOP = "As Ah Ks Kh 9d", "Kd 8c 3h"
LOOSE = "7s 7h 6s 6h 9c"


@pytest.mark.parametrize(
    "loose",
    [df.parse_cards(LOOSE), df.Cards(cards(LOOSE)), cards(LOOSE), LOOSE.split(), ["7s", "7h", ""]],
    ids=["array", "Cards", "numbers", "names", "beside a seat"],
)
def test_loose_cards_are_not_seats(loose):
    with pytest.raises(df.CardError, match=r'one hand, write \["7s 7h.*Seat\("7s"\)'):
        df.discard_options(HERO, FLOP, "high", against=loose)
    with pytest.raises(df.CardError, match="loose cards"):
        df.equity(loose, FLOP, "high")


def test_seats_of_one_card_can_still_be_asked_for():
    spot = {"board": FLOP, "game": "high", "samples": 500, "seed": 1}
    expected = df.equity([df.Seat("7s"), df.Seat("6h")], **spot)
    assert df.equity([["7s"], cards("6h")], **spot) == expected
    assert df.equity(["7s", df.Seat("6h")], **spot) == expected


def test_range_text_as_a_seat_points_to_range():
    with pytest.raises(df.CardError, match=r"Range\('AA'\)"):
        df.equity(["AA", "KK"], FLOP, "high")
    with pytest.raises(df.CardError, match=r"As is twice in a seat$"):
        df.Seat("As As")


def test_none_is_no_dead_cards_and_counts_have_an_order():
    spot = [HERO, LOOSE], FLOP, "high"
    assert df.equity(*spot, dead=None) == df.equity(*spot)
    with pytest.raises(TypeError, match="order matters"):
        df.Seat("", drew={3, 1})


@pytest.mark.parametrize("board", ["", FLOP])
def test_best_draws_as_an_unknown_hand_would(board):
    spot = {"board": board, "game": "sviten", "samples": 2000, "seed": 1, "method": "sample"}
    hands = df.Range("77")
    assert df.equity([HERO, df.Seat(hands, " Best")], **spot) == df.equity([HERO, hands], **spot)
    alone = df.equity([HERO, df.Range("7s7h6s2h9c")], **spot)
    named = df.equity([HERO, df.Seat("7s7h6s2h9c", discard="best")], **spot)
    assert abs(named.equity[0] - alone.equity[0]) < 5 * alone.stderr[0]


@pytest.mark.parametrize("method", ["exact", "sample"])
@pytest.mark.parametrize("kept", [True, False])
def test_what_became_of_an_open_card_is_evidence(kept, method, backend):
    """Both hands throw the deuce. The ace fills the first, and is no use to the second."""
    hero, board = "Ks Kh 9d 9c 4s", "Qd 8c 3h 2s Td"
    seat = df.Seat(
        df.Range("AsAd7c7d2h, 5s5d7c7d2h"), df.draw_policy("sviten"), df.OpenCard("Ah", kept)
    )
    if kept:
        expected = df.shares([hero, "As Ad 7c 7d Ah"], board, "high")[0].mean()
    else:
        finals = [[*cards("5s5d7c7d"), c] for c in all_but(hero, board, "5s5d7c7d2h Ah")]
        expected = np.mean([df.shares([cards(hero), f], board, "high")[0] for f in finals])
    assert expected == pytest.approx(0 if kept else 0.9444, abs=1e-4)
    result = df.equity([hero, seat], board, "sviten", method=method, seed=1)
    assert abs(result.equity[0] - expected) <= 4 * result.stderr[0] + 1e-12


def test_tied_discards_are_played_equally(backend):
    """Blind to the board, either seven may go. But only one of them leaves a flush draw."""
    hand, rival, flop = "7s 7h 5h 4c 2d", "Qs Qd Js 9c 8c", "Kh Th 3c"
    each = [
        df.equity([df.Seat(hand, seven), rival], flop, "2-7").equity[0] for seven in ("7s", "7h")
    ]
    assert each[0] - each[1] > 0.05
    seats = [df.Seat(hand, df.best_discards(df.draw_table("2-7"), "", "2-7")), rival]
    assert df.equity(seats, flop, "2-7").equity[0] == pytest.approx(np.mean(each))
    sampled = df.equity(seats, flop, "2-7", method="sample", seed=1)
    assert sampled.equity[0] == pytest.approx(np.mean(each), abs=0.005)


HEARTS = "3h 4h 5h 6h 7h 8h Jh"
TWO_PAIR = df.Seat("Ks Kd 9s 9d 2c", discard="2c")


def test_a_refused_open_card_comes_back_last(backend):
    """Seat 0 refuses one heart and takes the last. Seat 1 finds only discards, and no flush."""
    seats = [TWO_PAIR, df.Seat("Ah Qh Th 2h 3s", discard="3s")]
    dead = all_but(HEARTS, *(seat.hand for seat in seats))
    assert df.equity(seats, "", "sviten", dead, samples=2000, seed=1).draw.tolist() == [1, 0]


def test_a_refusal_can_empty_the_stub():
    """One card is left for the draw. Seat 0 refuses it, and so gets its own deuce back."""
    seats = [TWO_PAIR, "Kc Kh 9c 9h 2d"]
    spot = seats, "", "sviten", all_but(HEARTS[3:], TWO_PAIR.hand, seats[1])
    assert df.equity(*spot, samples=2000, seed=1).draw_tie.tolist() == [1, 1]
    with pytest.raises(df.DramahaError, match="the stub may run out"):
        df.equity(*spot, method="exact")
