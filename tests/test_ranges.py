import pickle
from itertools import permutations
from math import comb

import numpy as np
import pytest
from support import HANDS, red_game

import dramaha_fast as df

ALL = df.all_hands()
BY_PLACE = ALL.T.copy()  # NumPy sums five long rows far faster than many rows of five
RANK = np.stack([(r == BY_PLACE // 4).sum(axis=0, dtype=np.int8) for r in range(13)])
SUIT = np.stack([(s == BY_PLACE % 4).sum(axis=0, dtype=np.int8) for s in range(4)])
T, J, Q, K, A = range(8, 13)


def has(card):
    return (card == BY_PLACE).any(axis=0)


def any_of(masks):
    return np.logical_or.reduce(list(masks))


def holds_ranks(*ranks):
    return np.logical_and.reduce([RANK[rank] >= ranks.count(rank) for rank in ranks])


def rundown(*steps):
    return any_of(holds_ranks(low, *(low + s for s in steps)) for low in range(13 - steps[-1]))


MEANINGS = {
    "*": lambda: RANK[0] >= 0,
    "A****": lambda: RANK[A] >= 1,
    "As": lambda: has(51),
    "ss": lambda: SUIT[3] >= 2,
    "Ass": lambda: has(51) & (SUIT[3] >= 2),
    "sA": lambda: (RANK[A] >= 1) & (SUIT[3] >= 1) & ((RANK[A] > 1) | (SUIT[3] > 1) | ~has(51)),
    "AxAyxy": lambda: any_of(
        has(48 + x) & has(48 + y) & (SUIT[x] >= 2) & (SUIT[y] >= 2)
        for x, y in permutations(range(4), 2)
    ),
    "ssxx": lambda: (SUIT[3] >= 2) & (SUIT[:3] >= 2).any(axis=0),
    "RROO": lambda: (RANK >= 2).sum(axis=0) == 2,
    "AARR": lambda: (RANK[A] >= 2) & (RANK[:A] >= 2).any(axis=0),
    "[A-J]": lambda: RANK[J:].any(axis=0),
    "[A,K,5]": lambda: RANK[[A, K, 3]].any(axis=0),
    "[Q+][3-]s": lambda: RANK[Q:].any(axis=0) & (has(3) | has(7)),
    "[A,K]RRR": lambda: (
        (RANK[A] > 0) & (RANK[:A] >= 3).any(axis=0)
        | (RANK[K] > 0) & (np.delete(RANK, K, axis=0) >= 3).any(axis=0)
    ),
    "TT+": lambda: (RANK[T:] >= 2).any(axis=0),
    "TT-77": lambda: (RANK[5 : T + 1] >= 2).any(axis=0),
    "77 - TT": lambda: (RANK[5 : T + 1] >= 2).any(axis=0),
    "9876-": lambda: any_of(RANK[low : low + 4].all(axis=0) for low in range(5)),
    "$ds": lambda: (SUIT >= 2).sum(axis=0) == 2,
    "$ss": lambda: (SUIT >= 2).sum(axis=0) == 1,
    "K$np$ds": lambda: (RANK[K] > 0) & (RANK < 2).all(axis=0) & ((SUIT >= 2).sum(axis=0) == 2),
    "AA!AAA:K,QQQ": lambda: (RANK[A] == 2) & (RANK[K] > 0) | (RANK[Q] >= 3),
    "AA!(AAA:K,QQ)": lambda: (RANK[A] >= 2) & ~((RANK[A] >= 3) & (RANK[K] > 0)) & (RANK[Q] < 2),
    "RRPP": lambda: (RANK >= 2).sum(axis=0) == 2,
    "AKRON": lambda: (RANK < 2).all(axis=0) & (RANK[A] > 0) & (RANK[K] > 0),
    "[TT+]": lambda: (RANK[T:] >= 2).any(axis=0),
    "[AA,KK]Q": lambda: (RANK[K:] >= 2).any(axis=0) & (RANK[Q] > 0),
    "[JT-87][55+]": lambda: any_of(
        holds_ranks(low, low + 1, pair, pair) for low in range(5, T + 1) for pair in range(3, 13)
    ),
    "[As-Ts]": lambda: any_of(has(4 * rank + 3) for rank in range(T, 13)),
    "[Ax-Qx]*x*x": lambda: any_of(
        has(4 * rank + suit) & (SUIT[suit] >= 3) for rank in (Q, K, A) for suit in range(4)
    ),
    "{AKQ}": lambda: holds_ranks(A, K, Q),
    "{$W$W$W}": lambda: (RANK[[A, 0, 1, 2, 3]] > 0).sum(axis=0) >= 3,
    "{[Q+][Q+]}{[Q+][Q+]}": lambda: np.minimum(RANK[Q:], 2).sum(axis=0) >= 4,
    "{*****}": lambda: (RANK < 2).all(axis=0),
    "$B$B$B": lambda: RANK[J:].sum(axis=0) >= 3,
    "$Ws": lambda: any_of(has(4 * rank + 3) for rank in (A, 0, 1, 2, 3)),
    "$op": lambda: (RANK > 0).sum(axis=0) == 4,
    "$tp": lambda: (RANK >= 2).sum(axis=0) == 2,
    "$nt": lambda: (RANK < 3).all(axis=0),
    "$0g": lambda: rundown(1, 2, 3),
    "$1g": lambda: rundown(1, 2, 4) | rundown(1, 3, 4) | rundown(2, 3, 4),
    "$2g": lambda: rundown(1, 2, 5) | rundown(1, 4, 5) | rundown(3, 4, 5),
    "A@7%, K": lambda: np.maximum(0.07 * (RANK[A] > 0), RANK[K] > 0),
    "A@50, K@100": lambda: np.maximum(50 * (RANK[A] > 0), 100 * (RANK[K] > 0)),
    "A@0.5, K@.25, Q@0": lambda: np.maximum(0.5 * (RANK[A] > 0), 0.25 * (RANK[K] > 0)),
    "(A@0.5):(K@0.25,Q)": lambda: (
        (RANK[A] > 0) * np.maximum(0.25 * (RANK[K] > 0), 0.5 * (RANK[Q] > 0))
    ),
    "(A@0.5,K)!(Q@0.1)@0.5": lambda: (
        np.maximum(0.5 * (RANK[A] > 0), RANK[K] > 0) * (RANK[Q] == 0) / 2
    ),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_meanings(text):
    assert np.array_equal(df.Range(text).weights, MEANINGS[text]())


def test_counts():
    assert len(df.Range("AA")) == 108_336
    assert len(df.Range("$np")) == comb(13, 5) * 4**5
    assert len(df.Range("xxxxx")) == 4 * comb(13, 5)
    assert len(df.Range("RRROO")) == 3744


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("aa ! aaa , kk $DS @ 0.5", "AA!AAA,KK$ds@0.5"),
        ("1010+", "TT+"),
        ("$b$M$z$L$w", "[J+][7-T][6-][8-,A][A,5-]"),
        ("$N$F$Rs", "[9-K][J,Q,K][T+]s"),
        ("[As Ah Kd Qc 2s]", "AsAhKdQc2s"),
        ("AKx, 7532x", "AK,7532"),
        ("AA+,22-", "AA,22"),
        ("AsKdQhJcTc\r2c3c4c5c6c\r", "AsKdQhJcTc,2c3c4c5c6c"),
        ("A♠\ufe0fK♡", "AsKh"),
        ("aXaYXY,rroo", "AxAyxy,RROO"),
        ("As Kd Qh Jc 10c", "AsKdQhJcTc"),
        (
            "AsKdQhJcTc\r\n2c 3c 4c 5c 6c@0.5\r\n\r\n7d7h7s7c2d\r\n",
            "AsKdQhJcTc,2c3c4c5c6c@0.5,7d7h7s7c2d",
        ),
    ],
)
def test_text_as_people_type_it(typed, clean):
    assert df.Range(typed) == df.Range(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "position 0 .the end.*stops short"),
        ("AA,", "position 3 .the end"),
        ("AA,,KK", "position 3"),
        ("AA,KG", "position 4 .'G', after 'AA,K'"),
        ("(AA", "stops short"),
        ("AA)", "position 2"),
        ("AA KK", "position 3.*a space could mean"),
        ("AsAh\nKsKh", "position 5.*listed by line"),
        ("AAKKQQ", "only five cards"),
        ("AsAs", "no hand can fit"),
        ("TT-76", "slid up or down"),
        ("ss+", "plain ranks"),
        ("[A-]K[X]", "position 6"),
        ("[AK", "position 0"),
        ("AA$xx", "the shapes are"),
        ("15%", "needs the game"),
        ("101%", "at most 100%"),
        ("15%6h", "a term by itself"),
        ("AK$s", "Suited is AxKx"),
        ("!AA", r"\*!AA"),
        ("any", r"write \* for any hand"),
        ("AT-A5", r"write A\[T-5\]"),
        ("AKQJTds", r"write AKQJT\$ds"),
        ("AA:0.5", "a weight as in AA@0.75"),
        ("AsAhKdQc2s,25\n7s5h4d3c2c,50", "AsAhKdQc2s@0.25"),
        ("(AA@50,KK@100)$ds", "two likely meanings"),
        ("[AsAhKdQc2s, 25]", "same number of cards"),
        ("[\x1b]Kss", r"write \.\.\.\$ss"),
        ("{AA}", "no hand can fit"),
        ("{AK", "} after one"),
        ("{AK}s", "a suit goes on a card"),
        ("[JT-87]s", "put it inside"),
        ("AA@0,5", "decimal point"),
        ("AA@-1", "position 3"),
        ("AA@1e999", "at most"),
        ("AA\x1b[2J", r"\\x1b"),
        ("(" * 21 + "A" + ")" * 21, "at most 20 deep"),
        ("A," * 500_001, "limited to 1,000,000"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_errors_point_at_the_place(text, message):
    with pytest.raises(df.RangeError, match=message):
        df.Range(text)


def test_a_pasted_list():
    listed = df.deal(2000, 5, seed=1)
    expected = np.zeros(HANDS)
    expected[df.hand_index(listed)] = 1
    texts = df.format_cards(listed)
    assert np.array_equal(df.Range(",".join(texts)).weights, expected)
    assert np.array_equal(df.Range("\n".join(texts)).weights, expected)
    assert np.array_equal(df.Range("*!" + "!".join(texts)).weights, 1 - expected)


def test_operators():
    aces, kings = df.Range("AA@0.5"), df.Range(df.Range("KK").weights)
    assert aces | kings == df.Range("AA@0.5,KK")
    assert aces & kings == df.Range("AAKK@0.5")
    assert kings - aces == df.Range("KK!AA")
    assert "As Ah 2c 3c 4c" in aces
    assert "As Kh 2c 3c 4c" not in aces
    assert len(aces - aces) == 0
    assert pickle.loads(pickle.dumps(aces)) == aces
    with pytest.raises(df.RangeError, match="not negative"):
        df.Range(-aces.weights)


def test_top_ranges():
    top = df.Range.top(0.15, "2-7")
    assert 0 <= len(top) - 0.15 * HANDS < 24
    assert len(df.Range.top(0.05, "2-7") - top) == 0
    assert (len(df.Range.top(0, "2-7")), len(df.Range.top(1, "2-7"))) == (0, HANDS)
    assert "7s 5h 4s 3h 2c" in top
    assert "Ks Kh Kd Kc Qs" not in top
    indexer = df.Indexer(5)
    classes = np.unique(indexer.index(ALL[top.weights > 0]))
    assert indexer.multiplicity(classes).sum() == len(top)
    assert df.equity([top, df.Range("*") - top], "", "2-7", seed=1).equity[0] > 0.55
    with pytest.raises(df.RangeError, match=r"0\.15 for 15%"):
        df.Range.top(15, "2-7")


def test_percentages():
    top = {percent: df.Range.top(percent / 100, "2-7") for percent in (1, 7, 10, 15, 30)}
    assert df.Range("7%", "2-7") == top[7]
    for text in ("10%-30%", "10-30%", "30 % - 10 %"):
        assert df.Range(text, "2-7") == top[30] - top[10]
    assert df.Range("77!15%", "2-7") == df.Range("77") - top[15]
    assert df.Range("77:15%", "2-7") == df.Range("77") & top[15]
    assert df.Range("15%$ds@50%", "2-7") == top[15] & df.Range("$ds@0.5")
    assert df.Range("100%", "2-7") == df.Range("*")
    assert df.Range("10%!1%", "2-7") == top[10] - top[1]
    with pytest.raises(df.RangeError, match="write 10% to start at the best hand, or 10%!1%"):
        df.Range("1%-10%", "2-7")
    copy = pickle.loads(pickle.dumps(df.Range("15%", "27")))
    assert (copy, repr(copy)) == (top[15], "Range('15%', game('2-7'))")
    with pytest.raises(df.GameError):
        df.Range("AA", "stud")


def test_top_ranges_respect_a_house_rankings_suits():
    top = df.Range.top(0.1, red_game())
    assert "Ah Kh 9h 7h 4h" in top
    assert "As Ks 9s 7s 4s" not in top
    swapped = np.array([3, 1, 2, 0])[ALL % 4] + ALL // 4 * 4
    assert np.array_equal(top.weights[df.hand_index(swapped)], top.weights)
