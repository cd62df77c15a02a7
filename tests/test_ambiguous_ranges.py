"""Text with two likely meanings is refused, and both spellings that the message offers work."""

import pytest

import dramaha_fast as df

# Typed, the spelling of what players mean, that of the literal reading, and the latter as plain
# patterns that need none of the syntax in question.
TRAPS = [
    ("AAKKds", "AAKK$ds", "Kd*sAAK", "KdsAAK"),
    ("AAss", "AA$ss", "As*sA", "sAsA"),
    ("RRds", "RR$ds", "Rd*sR", "sRdR"),
    ("ds", "$ds", "*d*s", "sd"),
    ("AKs", "AxKx", "KsA", "Ks:A"),
    ("ATs+", "AxTx", "TsA", "Ts:A"),
    ("[AKs,AQs]", "AxKx", "KsA", "Ks:A"),
    ("AKhh", "AhKh", "Kh*hA", "hKhA"),
    ("AK♠", "A♠K♠", "K♠A", "Ks:A"),
    ("AAxxyy", "AA:xxyy", "Ax*x*y*yA", "yyxAxA"),
    ("AKo", "AxKy", "NAK", "AK:[Q-]"),
    ("AKQJr", "AxKyQzJw", "NAKQJ", "AKQJ[T-]"),
    ("AKnp", "AK$np", "ROAK", "AK{[Q-][Q-]}"),
    ("A$ms", "A:xxxxx", "A[T-7]s", "A:(Ts,9s,8s,7s)"),
    ("AAxxx", "AA", "AAx*x*x", "xxAxA"),
    ("Axxxx", "A", "Ax*x*x*x", "xxxAx"),
    ("AsKsQsJsx", "AsKsQsJs", "AsKsQsJs*x", "AsKsQsJs!sssss"),
    ("AT+", "A[T+]", "AT", "A:T"),
    ("KT+", "K[T-Q]", "KT-AJ", "KT,AJ"),
    ("K4-", "K[4-]", "K4-J2", "K4,Q3,J2"),
    ("KK77+", "KK[77-QQ]", "KK77-AA88", "KK77,AA88"),
    ("[A-5]", "[A,2,3,4,5]", "[5+]", "*![4-][4-][4-][4-][4-]"),
    ("[3s-As]", "[A,2,3]s", "[3+]s", "ss,(s!2s)"),
    ("[As,Ks]s", "[As,Ks]*s", "[As,Ks]", "As,Ks"),
    ("7-5", "75", "[7-5]", "7,6,5"),
    ("[AK]", "AK", "[A,K]", "A,K"),
    ("AA:75,KK:25", "AA@0.75", "AA:(75)", "AA75"),
    ("AsAhKdQc2s,25", "AsAhKdQc2s@0.25", "AsAhKdQc2s,(25)", "25,AsAhKdQc2s"),
    ("[As, Ah, Kd, Qc, 2s]", "AsAhKdQc2s", "[As,Ah,Kd,Qc,2s]*", "[As,Ah],Kd,Qc,2s"),
    ("(As, Ah, Kd, Qc, 2s)", "AsAhKdQc2s", "[As,Ah,Kd,Qc,2s]*", "[As,Ah],Kd,Qc,2s"),
    ("7,5,4,3,2", "75432", "[7,5,4,3,2]*", "7,[5-]"),
    ("(AKQJT)", "AxKxQxJxTx", "AKQJT", "A:K:Q:J:T"),
    ("(75432)", "7x5x4x3x2x", "75432", "75:(432)"),
    ("(AK)(AK)", "AxKxAyKy", "AKAK", "AA:KK"),
    ("QQ, (aT)K@0.5", "AxTxK", "aTK", "A:T:K"),
    ("AA@1,5", "AA@1.5", "AA@1, 5", "5,AA"),
]
SHOWN_BY_AN_EXAMPLE = {"[AKs,AQs]", "AK♠", "K4-", "KK77+", "[3s-As]", "[As,Ks]s", "AA@1,5"}


@pytest.mark.parametrize(("typed", "meant", "literal", "plain"), TRAPS, ids=ascii)
def test_both_meanings_have_a_spelling(typed, meant, literal, plain):
    with pytest.raises(df.RangeError, match="two likely meanings") as refusal:
        df.Range(typed)
    if typed not in SHOWN_BY_AN_EXAMPLE:
        assert meant in str(refusal.value)
    assert df.Range(literal) == df.Range(plain)
    assert len(df.Range(meant)) > 0
    assert df.Range(meant) != df.Range(literal)


@pytest.mark.parametrize("text", ["AA@50,KK", "KK,(AA@50)", "(AA@50):KK"])
def test_a_weight_above_one_needs_weights_beside_it(text):
    with pytest.raises(df.RangeError, match=r"write AA@0\.5 for 50%.* KK@1"):
        df.Range(text)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("7,5%", "7.5%"),
        ("AA:12,25 %", "12.25 %"),
        ("10%-12,5%", "10%-12.5%"),
        ("2,5-10%", "2.5-10%"),
    ],
)
def test_a_decimal_comma_is_refused(typed, offered):
    with pytest.raises(df.RangeError, match=f"write {offered} with a decimal point"):
        df.Range(typed, "2-7")


def test_what_only_looks_like_a_trap_is_read():
    sevens, best = df.Range("7"), df.Range("5%", "2-7")
    assert df.Range("7, 5%", "2-7") == sevens | best
    assert df.Range("A7,5%", "2-7") == df.Range("A7") | best
    assert 0 <= len(df.Range("7.5%", "2-7")) - 0.075 * 2_598_960 < 24
    assert df.Range("(AA),(7)") == df.Range("AA") | sevens
    assert df.Range("AA[2s,Ks,Qs,Js,Ts,9s,8s]") == df.Range("AA[2s,Ks-8s]")


def test_five_cards_that_narrow_a_range_are_single_cards():
    without_board = df.Range("AA!Kd!8c!3h!2s!Td")
    assert df.Range("AA!(Kd, 8c, 3h, 2s, Td)") == df.Range("AA![Kd,8c,3h,2s,Td]") == without_board


def test_weights_on_one_scale_are_read():
    assert df.Range("AA@50,KK@1").weights.max() == 50
    assert df.Range("(AA@50,QQ@25)@0.01,KK") == df.Range("AA@0.5,QQ@0.25,KK")
    assert df.Range("KK!(AA@50)") == df.Range("KK!AA")
