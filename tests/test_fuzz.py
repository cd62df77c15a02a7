"""Seeded fuzzing of the parsers. `python tests/test_fuzz.py` runs the targets under atheris."""

import contextlib
import random
import re
import sys

import dramaha_fast as df

CARD_PARTS = [*"23456789TJQKAtka1cdhsCS ,-[]()\n♠♡\ufe0f\x00\ud800\u017f", "10", "As", "Kd"]
RANGE_PARTS = [*CARD_PARTS, *"wxyzRON*+:!@.$e%", "AsKsQs", "$ds", "$np", "@0.5", "[A-J]", "[5,s]"]
RANGE_PARTS += [*"{}P", "$W", "[TT+]", "{AK}", "AsKsQsJsTs", "@50", ":75", "AK"]
FILE_PARTS = ["AsKdQhJcTc", "2c 3c 4c 5c 6c", "As-Kd-Qh-Jc-10c\n", "7d7h7s7c2d,0.5\n", "\n"] * 5
FILE_PARTS += [*',;\t:@ "[]#%-.e015\r\x00\ufeff♠', "As", "hand", "weight", "weight,hand\n", "0.5"]


def check_cards(text):
    """Whatever is read accounts for every letter and digit of the text."""
    try:
        cards = df.parse_cards(text)
    except df.CardError:
        return False
    plain = text.replace("10", "T").translate(str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss"))
    assert re.sub(r"\W", "", plain).upper() == df.format_cards(cards).replace(" ", "").upper()
    return True


def check_range(text):
    """Whatever is read means the same in brackets, and leaves nothing when taken from itself."""
    try:
        hands = df.Range(text)
    except df.RangeError as error:
        assert str(error).isprintable()  # noqa: PT017 (most text is refused, and some is not)
        return False
    if "\n" not in text and text.count("(") < 19:
        assert df.Range(f"*:({text})" if "@" not in text else f"({text})") == hands
        assert not df.Range(f"({text})!({text})")
    return True


def check_file(text, path):
    """Whatever is read is the text's cards, five at a time, unless a weight may be 0."""
    path.write_bytes(text.encode())
    try:
        hands = df.Range.read(path)
    except df.RangeError as error:
        message = str(error)
        assert message.isprintable()
        assert re.search(r", line \d+: | is empty", message)
        return False
    cards = re.findall("(?:10|[2-9TJQKA])[cdhs♠]", re.sub("#[^\r\n]*", "", text))
    listed = df.Range([cards[start : start + 5] for start in range(0, len(cards), 5)])
    assert not hands - listed
    assert len(hands) == len(listed) or re.search(r"(?<![1.])0(?!\.5)|\.0|e-", text)
    return True


def texts(parts, count, longest):
    rng = random.Random(1)
    return ("".join(rng.choices(parts, k=rng.randint(0, longest))) for _ in range(count))


def test_card_text():
    assert sum(map(check_cards, texts(CARD_PARTS, 50_000, 6))) > 1000


def test_range_text():
    assert sum(map(check_range, texts(RANGE_PARTS, 700, 7))) > 50


def test_saved_lists(tmp_path):
    read = [check_file(text, tmp_path / "list") for text in texts(FILE_PARTS, 500, 5)]
    assert 50 < sum(read) < 450


def test_arguments_of_every_kind():
    rng = random.Random(2)
    odd = [
        None,
        "",
        "As",
        "high",
        3,
        -1,
        2.5,
        True,
        b"",
        [],
        [[]],
        {},
        (0, 1, 2, 3, 4),
        [9, 10, 11],
    ]
    odd += ["Kd 8c 3h", ["2c3c4c5c6c", "AsKsQsJsTs"], [None, [1]], 2**70, object(), "7h7d7s8h8d"]
    calls = [
        (df.omaha_rank, 3),
        (df.draw_rank, 2),
        (df.describe, 3),
        (df.shares, 3),
        (df.settle, 4),
    ]
    calls += [(df.hand_at, 1), (df.Indexer, 2), (df.Seat, 3), (df.equity, 4), (df.deal, 3)]
    calls += [(df.Range, 2), (df.Range.from_hands, 2)]
    answered = 0
    for _ in range(30_000):
        function, count = rng.choice(calls)
        with contextlib.suppress(df.DramahaError, TypeError):
            function(*rng.choices(odd, k=count))
            answered += 1
    assert 100 < answered < 10_000


if __name__ == "__main__":
    import atheris

    from dramaha_fast.ranges import _patterns

    def target(data):
        text = atheris.FuzzedDataProvider(data).ConsumeUnicode(60)
        check_cards(text)
        check_range(text)

    # Only code that compares no arrays: with that instrumented too, the fuzzer runs out of memory.
    atheris.instrument_func(df.cards._scan_short.__wrapped__)
    for name in ("_read_span", "_read_cards", "_options", "_read_brackets", "_read_member"):
        atheris.instrument_func(getattr(_patterns, name))
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
