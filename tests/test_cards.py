import numpy as np
import pytest

import dramaha_fast as df

HAND = [51, 45, 34, 0, 6]


@pytest.mark.parametrize(
    "typed",
    [
        "As Kd Th 2c 3h",
        "askd10h2c3h",
        "AS,KD,TH,2C,3H",
        " As-Kd-10h-2c-3h\r\n",
        "As\u2013Kd\u00a0Th\t2c, 3h,",
        "[A♠, K♦] (10♥ 2♣) {3♥}",
        "A♤ K♢ T♡ 2♧ 3♡",
        "A♠\ufe0f K♦\ufe0e 10♥\ufe0f 2♣\ufe0f 3♥\ufe0f",
        ["As", "kd", "10H", 0, np.int8(6)],
        np.array(["As", "Kd", "Th", "2c", "3h"]),
        np.array(HAND, ">i4"),
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    parsed = df.parse_cards(typed)
    assert parsed.dtype == np.uint8
    assert parsed.tolist() == HAND
    assert df.draw_rank(typed, "high") == df.reference.draw_rank(HAND, "high")


def test_formatting():
    assert df.format_cards(HAND) == "As Kd Th 2c 3h"
    assert df.format_cards([[0, 1], [50, 51]]) == ["2c 2d", "Ah As"]
    assert df.format_cards([]) == ""
    with pytest.raises(df.CardError, match="row 1: 52 in the cards"):
        df.format_cards(np.array([[0], [52]]))
    assert df.parse_cards(df.format_cards(range(52))).tolist() == list(range(52))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("As Kx", "'Kx' at position 3"),
        ("As K", "'K' at position 3"),
        ("As 1h", "'1h'"),
        ("A s", "position 0"),
        ("As; Kd", "position 2"),
        ("\u212ad", "position 0"),  # the Kelvin sign, which lower() turns into k
        ("As\x1b[31m", r"\\x1b"),
        ("As Kd as", "As is twice"),
        ("As" * 6000, "limited to 10,000"),
    ],
)
def test_bad_text_is_named(text, message):
    with pytest.raises(df.CardError, match=message):
        df.parse_cards(text)


@pytest.mark.parametrize(
    "wrong", [None, [1.0, 2, 3, 4, 5], [True, 2, 3, 4, 5], b"AsKd2", np.ones(5), np.ones(5, bool)]
)
def test_other_types_are_refused(wrong):
    with pytest.raises(TypeError, match="integers or text"):
        df.draw_rank(wrong, "high")


def test_endless_nesting_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(df.CardError, match="nested more than 16"):
        df.draw_rank(loop, "high")


def test_masked_cards_are_refused():
    with pytest.raises(df.DramahaError, match="masked"):
        df.hand_at(np.ma.array([0, 1], mask=[0, 1]))
    with pytest.raises(df.DramahaError, match="masked"):
        df.Range(np.ma.masked_all(2_598_960))
    with pytest.raises(df.DramahaError, match="masked"):
        df.draw_rank(np.ma.array(HAND, mask=[0, 0, 1, 0, 0]), "high")


def test_cards_made_of_numpy_integers():
    hands, board = ["As Ah Ks Qh 7c", "9d 8d 7h 6s 2c"], "Kd 8c 3h"
    narrow = [df.Cards(df.parse_cards(text)) for text in (*hands, board)]
    assert df.equity(narrow[:2], narrow[2], "high") == df.equity(hands, board, "high")
    with pytest.raises(TypeError):
        df.describe(df.Cards([0.0, 1, 2, 3, 4]), "", "high")


def test_cards_read_their_own_repr():
    assert df.Cards("As Kd") == (51, 45)
    assert repr(df.Cards("askd")) == "Cards('As Kd')"


def test_a_range_in_place_of_hands_and_text_in_place_of_weights_are_named():
    with pytest.raises(TypeError, match="not a Range"):
        df.RangeShowdown("Kd 8c 4h 3s 2s", "high", df.Range("AA"))
    with pytest.raises(TypeError, match="Range makes weights from text"):
        df.faced("AA", "Kd 8c 4h")
