"""Ranges from lists of hands, in memory and in files."""

import random
import sys

import numpy as np
import pytest
from support import HANDS, run_python, vector

import dramaha_fast as df
from dramaha_fast.ranges import _hand_files

ACES, LOW = "AsAhKdQc2s", "Ts5h4d3c2c"
PLAIN = df.Range(vector({ACES: 1, LOW: 1}))
WEIGHTED = df.Range(vector({ACES: 0.25, LOW: 1}))


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "hands.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return df.Range.read(path)

    return read


def test_lists_of_every_kind():
    rows = np.array([df.parse_cards(ACES), df.parse_cards(LOW)])
    texts = ["A♠ A♥ K♦ Q♣ 2♠", "[10s, 5h, 4d, 3c, 2c]"]
    split = [df.format_cards(row).split() for row in rows]
    for hands in (rows, rows.tolist(), texts, np.array(texts), split, [ACES, rows[1]]):
        assert df.Range(hands) == df.Range.from_hands(hands) == PLAIN
        assert df.Range.from_hands(hands, [0.25, 1]) == WEIGHTED
    for hands in ({ACES, LOW}, iter(texts), [ACES, LOW, ACES, LOW, ACES], rows[None]):
        assert df.Range(hands) == PLAIN
    assert df.Range({ACES: 0.25, LOW: 1, "2c2d2h2s3c": 0}) == WEIGHTED
    assert df.Range(rows[0]) == df.Range.from_hands(ACES) == df.Range(ACES)
    assert df.Range.from_hands(rows, 0.5) == df.Range(PLAIN.weights / 2)
    assert len(df.Range([])) == len(df.Range.from_hands(np.empty((0, 5), int), [])) == 0


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((["AA", "KK"],), df.CardError, "patterns go in one text"),
        (([ACES, "AsAsKdQc2s"],), df.CardError, "row 1: As is twice"),
        ((["AsKd", "QhJc"],), df.CardError, "5 cards, not 2"),
        (([ACES, LOW], [1]), df.RangeError, "one entry for each hand"),
        (([ACES, LOW], [1, -1]), df.RangeError, "not negative"),
        (([ACES, LOW, ACES], [1, 1, 2]), df.RangeError, "rows 0 and 2 are the same hand"),
        (({ACES, LOW}, [1, 2]), TypeError, "no order"),
        (({ACES: 1}, [1]), TypeError, "not both"),
        ((3.5,), TypeError, "list of hands"),
    ],
)
def test_bad_lists(arguments, error, message):
    with pytest.raises(error, match=message):
        df.Range.from_hands(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{ACES},0.25\r\n{LOW},1\r\n",
        f"Dramaha cash opens, as of 2024, with the blinds\n\nHands,Weights\n{ACES},.25\n{LOW},",
        f"Bouton \xe9t\xe9\nsep=;\n{ACES};0,25\n;\n{LOW};1,00\n".encode("cp1252"),
        f"# on Kd 8c 3h\n{ACES}@0.25 # a bluff\r{LOW}\r",
        f"{ACES}:0.25,{LOW}:1,",
        f'{{"{ACES}": 0.25, "{LOW}": 1}}',
        f"{ACES}\t25%\n{LOW}\t100 %\n{ACES}\t2.5E-01",
        'As,Ah,Kd,Qc,2s,"0,25"\n10s,5h,4d,3c,2c,1',
        f"combo,weight,ev\n{ACES},0.25,-1.5\n\n# pat\n{LOW},1,3\n",
        f",hand,weight\n0,{ACES},0.25\n1,{LOW},1.0\n",
        f'Opens\n"Frequency";"Hand";"Note"\n0,25;{ACES} # x;"a; b"\n1;{LOW};\n',
        f"hand,weight,ev\n{ACES},0.25,1200\n{LOW},1,-40",
        f"ev,hand,weight\n#DIV/0!,{ACES},0.25\n2,{LOW},1",
        f"Button hands\nStarting hand;Freq.\n{ACES};0,25\n{LOW};1",
    ],
    ids=range(14),
)
def test_saved_forms(read, text):
    assert read(text) == WEIGHTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("\ufeff\r\n# nothing\r\n", "is empty"),
        (f"AA\nKK\n{ACES}", "line 1: 'AA' is range text"),
        (f"Opens\n15%\n{ACES}", "line 2: '15%' is range text"),
        (f'"AKs",0.5\n{ACES},1', "line 1: .* is range text"),
        (f"[A,K]QQ$ds\n{ACES}", "line 1: .* is range text"),
        (f"hand,id\n{ACES},1\n{LOW},2", "line 1: .*which column"),
        (f"# hand;id\n{ACES};1", "line 1: .*which column"),
        (f"hand id\n{ACES} 1", "line 1: .*which column"),
        (f"Starting hand,Count\n\n{ACES},7", "line 1: .*which column"),
        ("c1,c2,c3,c4,c5,id\nAs,Ah,Kd,Qc,2s,7", "line 1: .*which column"),
        (f"{ACES},0.5,1200", 'line 1: .*"hand,weight,ev"'),
        (f"{ACES},1,1200", 'line 1: .*"hand,weight,ev"'),
        (f"hand,ev,weight\n{ACES},{'1' * 10**6},1", "line 2: field larger"),
        (f"AsAhKdQc2x\n{LOW}", "line 1: cannot read 'AsAhKdQc2x'"),
        (f"hand,weight\nAAKK2,0.5\n{LOW},1", "line 2: cannot read"),
        (f"{ACES}\n\nAsAhKdQc\n{LOW}", "line 3: cannot read"),
        (f"{ACES}\n{LOW}9d", "line 2: cannot read"),
        (f"{ACES}\nTotal,1", "line 2: cannot read"),
        (f"{ACES}\nAsAsKdQc2s", "line 2: As is twice"),
        (f"{ACES},-0.5", "line 1: cannot read"),
        (f"{ACES},nan", "line 1: cannot read"),
        (f"{ACES},#N/A", "line 1: cannot read"),
        (f"{ACES};#####", "line 1: cannot read"),
        (f"{ACES},1\n#REF!,1", "line 2: cannot read"),
        (f'"{ACES}","#DIV/0!"', "line 1: cannot read"),
        (f"{ACES},0.5,1.5", "line 1: .*need a header"),
        (f"{ACES},1e999", "line 1: a weight is at most"),
        (f"{ACES},0,5", "line 1: '0,5' has two likely meanings"),
        (f'{ACES},"1,250"', "line 1: .*1.250 for a decimal, or else 1250"),
        (f"{ACES};1.250\n{LOW};0,5", "line 2: .*one decimal mark"),
        (f"{ACES}\n{LOW},50", "line 2: .*may be a percentage, since line 1"),
        (f"{ACES},0.5\n{LOW}\n2sQcKdAhAs,0.25", "line 3: .*another weight on line 1"),
        (f"hand,equity\n{ACES},0.6", "line 1: .*which column"),
        (f"hand,ev,weight\n{ACES},2,1\n{LOW},1", "line 3: it has 2 columns"),
        (f"{ACES}\n{LOW}".encode("utf-16"), "line 1: this is not UTF-8"),
        (f"{ACES}\n\x1b[2J", r"line 2: cannot read '\\x1b"),
        ("x" * 50_000, "line 1: .*limited to 10,000"),
    ],
    ids=lambda text: ascii(text[-12:]),
)
def test_bad_files_name_the_line(read, text, message):
    with pytest.raises(df.RangeError, match=message):
        read(text)


def test_long_files_are_refused(read, monkeypatch):
    monkeypatch.setattr(_hand_files, "MAX_ENTRIES", 100)
    assert len(read(f"{ACES}\n" * 100)) == 1
    with pytest.raises(df.RangeError, match="limited to 100 hands"):
        read(f"{ACES}\n" * 110)
    monkeypatch.setattr(_hand_files, "MAX_FILE_LENGTH", 1000)
    with pytest.raises(df.RangeError, match="1,000 characters"):
        read(f"{ACES}\n#" + "x" * 1000)


def some_spelling(rng, hands, weights):
    """A file with one style for its cards, one for its weights, and one for what ends an entry."""
    gap = rng.choice(["", " ", "-", "\u2013", ", ", "\xa0", "', '", "\t"])
    wrap = rng.choice(["{}", '"{}"', "'{}'", "[{}]", "({})", "  {} "])
    respell = rng.choice(
        [
            str.lower,
            str.upper,
            lambda card: card.replace("T", "10"),
            lambda card: card.translate(str.maketrans("cdhs", "♣♦♥♠")) + "\ufe0f",
        ]
    )
    separator = rng.choice([",", ";", "\t", ":", "@", " ", ", ", " @ "])
    numbers = [repr, "{:.17e}".format, '"{!r}"'.format, lambda weight: f"{weight!r}e2%"]
    if separator in ";\t":
        numbers.append(lambda weight: repr(weight).replace(".", ","))
    number = rng.choice(numbers)
    end = rng.choice(["\n", "\r\n", "\r", ",\n", "\n\n", " # Kd 8c 3h\n", ",", "; "])
    entries = [
        wrap.format(gap.join(map(respell, rng.sample(hand.split(), 5)))) + separator + number(w)
        for hand, w in zip(hands, weights, strict=True)
    ]
    start = rng.choice(["", "\ufeff", "My range\n", "# note\n", f"hand{separator}weight\n"])
    return start + end.join(entries) + rng.choice(["", end])


def test_every_spelling_reads_back(read, monkeypatch):
    rng = random.Random(1)
    for count in [20] * 150 + [3000] * 6:
        monkeypatch.setattr(_hand_files, "_BLOCK", rng.randint(5, 3000))
        indexes = sorted(rng.sample(range(HANDS), count))
        weights = [rng.uniform(0.001, 1) for _ in indexes]
        text = some_spelling(rng, df.format_cards(df.hand_at(indexes)), weights)
        found = read(text)._hands
        assert (found.indexes.tolist(), found.weights.tolist()) == (indexes, weights), text[:200]


def test_line_numbers_run_across_blocks(read):
    with pytest.raises(df.RangeError, match="line 100001: cannot read 'oops'"):
        read(f"{ACES},0.5\n" * 100_000 + "oops")


def test_written_ranges_read_back_exactly(tmp_path):
    path = tmp_path / "range.csv"
    weights = [*10 ** np.random.default_rng(1).uniform(-300, 150, 998), 5e-324, 1e150]
    odd = df.Range.from_hands(df.hand_at(np.arange(1000) * 2500), weights)
    for hands in (df.Range("AA"), odd, df.Range([]), WEIGHTED):
        hands.write(path)
        assert df.Range.read(str(path)) == hands
    assert path.read_text() == f"{LOW},1.0\n{ACES},0.25\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's memory figures")
def test_all_hands_with_weights_fit_in_memory(tmp_path):
    code = """
import re, numpy as np, dramaha_fast as df
hands = df.Range((1 + np.arange(2_598_960) % 64) / 64)
hands.write("all.csv")
same = df.Range.read("all.csv") == hands
print(same, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) < 300_000)
"""
    assert run_python(code, cwd=tmp_path) == "True True"
