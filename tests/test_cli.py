import contextlib
import io
import json
import os
import subprocess
import sys

import pytest
from support import NAMES

import dramaha_fast as df
from dramaha_fast.cli import main

SHOWDOWN = "showdown --game 2-7 --board AsKdQcJh9s 7c5d4h3s2c AhThTsKh8d"


@pytest.fixture
def run(capsys):
    def run(line, *more):
        assert main([*line.split(), *more]) == 0
        printed = capsys.readouterr()
        assert not printed.err
        assert "\x1b" not in printed.out
        return json.loads(printed.out) if "--json" in line else printed.out

    return run


def test_showdown(run):
    report = run(f"{SHOWDOWN} --json")
    assert (report["draw_winners"], report["omaha_winners"]) == ([0], [1])
    assert report["seats"][1]["omaha"]["text"] == "straight, ace high"
    assert run(f"{SHOWDOWN} --stakes 20,60,5 folded --json")["payouts"] == [23, 62, 0]
    assert run(f"{SHOWDOWN} folded --stakes 20,60,5 --odd-chip omaha --json")["payouts"] == [
        22,
        63,
        0,
    ]
    assert run(f"{SHOWDOWN} --json --fouled 0 --stakes", "20, 20")["payouts"] == [0, 40]
    assert "7-5-4-3-2 low" in run(SHOWDOWN)
    assert "uncalled: 40 back to seat 1" in run(f"{SHOWDOWN} --stakes 20,60")
    assert run(f"{SHOWDOWN} --stakes 20,60 --rake-chips 3 --json")["payouts"] == [19, 58]
    assert "rake: 3" in run(f"{SHOWDOWN} --stakes 20,60 --rake-chips 3")


def test_repeated_lists_add_up(run):
    assert run(f"{SHOWDOWN} 2h2s3h3d4d --fouled 0 --fouled 1 --json")["draw_winners"] == [2]
    line = "equity --game high --board Kd8c3s --json AsAhKsQh7c 9d8d7h6s2c --dead"
    assert run(f"{line} Tc --dead 5c") == run(f"{line} Tc5c") != run(f"{line} 5c")


def test_equity(run):
    line = "equity --game 2-7 --board Kd8c3s --seed 1 --samples 5000"
    line += " 7s5h4d2cQs/Qs random/2 RANGE:[A-J]/pat"
    seats = [df.Seat("7s5h4d2cQs", "Qs"), df.Seat("", drew=2), df.Seat(df.Range("[A-J]"), drew=0)]
    expected = df.equity(seats, "Kd8c3s", "2-7", samples=5000, seed=1)
    assert run(f"{line} --json")["equity"] == expected.equity.tolist()
    printed = run(line)
    for words in (
        "seat 0: draws 1",
        f"{expected.equity[0]:.2%}",
        f"±{expected.stderr[0]:.2%}",
        "[A-J]",
    ):
        assert words in printed


def test_range_text_is_not_markup(run):
    assert "range:[a-j]:[s]" in run("equity --game high --samples 99 random range:[a-j]:[s]")


def test_discard(run):
    line = "discard --game badugi --board Qc7h5h Ac2d3h9hJc --against Ks4s4d8cTd"
    best = df.discard_options("Ac2d3h9hJc", "Qc7h5h", "badugi", ["Ks4s4d8cTd"])[0]
    row = run(f"{line} --json")["rows"][0]
    assert (row["discard"], row["equity"]) == (str(best.discard), best.equity)
    assert "seat 1: stands pat" in run(line)


EQUITY = "equity --json --seed 1 --samples 2000"
DISCARD = "discard --json --seed 1 --samples 2000 -g high -b Kd8c3h"
HERO, RIVAL = "AsAhKsQh7c", "9d8d7h6s2c"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (f"{EQUITY} -g 27 {HERO} vs {RIVAL}", f"{EQUITY} --game 2-7 {HERO} {RIVAL}"),
        (f"{EQUITY} -g 27 As VS. Kd v 2c", f"{EQUITY} -g 27 Asxxxx Kdxxxx 2cxxxx"),
        (f"{EQUITY} -g 27 {HERO}", f"{EQUITY} -g 27 {HERO} random"),
        (f"{EQUITY} -g 27 7s5h4d2cx xxxxx", f"{EQUITY} -g 27 7s5h4d2c random"),
        (f"{EQUITY} -g dramaha hi {HERO}", f"{EQUITY} -g high {HERO}"),
        (f"{EQUITY} -g Dramaha 2-7 {HERO}", f"{EQUITY} -g 2-7 {HERO}"),
        (f"{EQUITY} -g 49 --flop Kd8c3h {HERO}", f"{EQUITY} -g 49 --board Kd8c3h {HERO}"),
        (
            f"{EQUITY} -g 49 --river 2d --flop Kd8c3h --turn 2s {HERO}",
            f"{EQUITY} -g 49 --board Kd8c3h2s2d {HERO}",
        ),
        (f"equity --json --seed 1 --samples 2e3 -g 49 {HERO}", f"{EQUITY} -g 49 {HERO}"),
        (f"{DISCARD} --against random {HERO}", f"{DISCARD} {HERO}"),
        (f"{DISCARD} {HERO} vs {RIVAL} random", f"{DISCARD} {HERO} --against {RIVAL} random"),
        (
            f"{DISCARD} --against {RIVAL} {HERO} --against 2h3s4s5s6h",
            f"{DISCARD} {HERO} --against {RIVAL} 2h3s4s5s6h",
        ),
        (f"{SHOWDOWN.replace(' Ah', ' vs Ah')} --json", f"{SHOWDOWN} --json"),
    ],
)
def test_lines_as_players_type_them(run, typed, plain):
    assert run(typed) | {"seats": None} == run(plain) | {"seats": None}


def test_words_in_quotes(run):
    quoted = run(f"{EQUITY} -g", "Dramaha Hi", "As Ah Ks Qh 7c vs random")
    assert quoted["equity"] == run(f"{EQUITY} -g high {HERO} random")["equity"]


def equity_against(seat, game="2-7"):
    return df.equity([HERO, seat], "Kd8c3h", game, samples=2000, seed=1).equity.tolist()


def test_a_percentage_is_of_the_chosen_game(run):
    report = run(f"{EQUITY} -g 2-7 -b Kd8c3h {HERO} range:15%")
    assert report["equity"] == equity_against(df.Range("15%", "2-7"))


def test_the_best_discard(run):
    report = run(f"{EQUITY} -g 2-7 -b Kd8c3h {HERO} {RIVAL}/BEST")
    assert report["equity"] == equity_against(df.Seat(RIVAL, discard="best"))


@pytest.mark.parametrize("name", ["hands.txt", "my hands/2", "pat"])
@pytest.mark.parametrize(("draw", "drew"), [("", None), ("/pat", 0), ("/1", 1)])
def test_a_file_is_a_seat(run, tmp_path, name, draw, drew):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("7d5h4d3c2s,0.5\n7d5h4d2s2d,1\n")
    hands = df.Range.from_hands(["7d5h4d3c2s", "7d5h4d2s2d"], [0.5, 1])
    report = run(f"{EQUITY} -g 2-7 -b Kd8c3h {HERO}", f"file:{path}{draw}")
    assert report["equity"] == equity_against(df.Seat(hands, drew=drew))


@pytest.mark.parametrize("seats", ["", f"vs {RIVAL} random/2 range:KK"])
def test_the_best_discards_fit_on_a_small_screen(run, seats):
    line = f"discard -g high -b Kd8c3h --samples 2000 --seed 1 {HERO} {seats}"
    rows = run(f"{line} --top 3 --json")["rows"]
    assert len(rows) == 32
    for option, count in (("", 10), ("--top 3", 3), ("--top 99", 32)):
        lines = run(f"{line} {option}").splitlines()
        assert max(map(len, lines)) <= 80
        assert len(lines) <= count + 12
        table = [line for line in lines if line.count("%") == 5]
        assert len(table) == count
        for shown, row in zip(table, rows, strict=False):
            assert shown.startswith(row["discard"] or "stand pat")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_stream_without_suit_symbols(encoding, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(sys, "stderr", stream)
    line = ["equity", "-g", "27", "--draws-left", "0", "--samples", "99"]
    assert main([*line, "A♠A♥K♠Q♥7♣"]) == 0
    assert main([*line, "A♠A♥K♠Q♥1♣"]) == 2
    stream.seek(0)
    printed = stream.read()
    assert HERO in printed
    assert "AsAhKsQh1c" in printed
    assert ("+/-" if encoding == "ascii" else "±") in printed
    assert "\\" not in printed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe otherwise")
@pytest.mark.parametrize("line", ["games", "games --json", "--help"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "dramaha_fast", *line.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_games(run):
    assert list(run("games --json")) == NAMES
    assert "Sviten Special" in run("games")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required"),
        ("showdown --game holdem 2c2d 3c3d", "The games are"),
        (f"{SHOWDOWN} 7c2d3d4d6d", "7c is in both seat 0 and seat 2"),
        (f"{SHOWDOWN} --stakes=5,-5", "at least 0"),
        (f"{SHOWDOWN} --stakes 1,000", "thousands"),
        (f"{SHOWDOWN} --rake-chips 1", "needs --stakes"),
        (f"{SHOWDOWN} --stakes 2,9 --rake-chips 5", "the pots hold 4 chips"),
        ("solve -g 27 --rake 5", "write 0.05 for 5%, and give the most chips as --rake-cap"),
        ("solve -g 27 --rake 4,5%", "such as 4.5%"),
        ("solve -g 27 --rake-cap 3", "needs --rake"),
        (f"{SHOWDOWN} --face-points 1", "--face-points does not apply"),
        ("equity -g 21 --over-21 bust random", "--over-21 bust needs --all-bust omaha or"),
        ("equity -g 27 random --method exact", "use --method sample"),
        ("solve -g 27 --bomb-pot", "needs antes, such as --antes 2"),
        ("equity -g 27 file:raise_cap.txt", "cannot read 'raise_cap.txt'"),
        (f"{SHOWDOWN} --\x1b[31m", r"\x1b"),
        ("equity --game high random range:A/bold]", "takes pat or a number"),
        ("equity --game high random range:AG", "position 1"),
        ("discard --game high AsKs", "5 cards"),
        ("equity --game 27 As Ah Ks Qh 7c random", "one word: AsAhKsQh7c."),
        ("discard --game 27 As, Ah, Ks, Qh, 7c", "one word: AsAhKsQh7c."),
        ("equity -g 27 --board Kd8c3h 2s random", "one word: Kd8c3h2s."),
        ("equity -g 27 --dead=As Kd random", "one word: AsKd."),
        ("equity -g 27 --board Kd8c3h --board Kd8c4h random", "--board is given twice"),
        ("equity -g 27 --game high random", "--game is given twice"),
        ("equity -g 27 --seed 1 --seed 2 random", "--seed is given twice"),
        ("equity -g 27 --open-card --no-open-card random", "--open-card is given twice"),
        (f"{SHOWDOWN} --stakes 1,1 --stakes 2,2", "--stakes is given twice"),
        ("equity -g 27 -b Kd8c3h --flop Kd8c3h random", "not both"),
        ("equity -g 27 --flop Kd8c3h --river 2s random", "--river needs"),
        ("equity -g 27 --flop Kd8c3h2s random", "--flop must have 3 cards"),
        ("equity -g triple draw --flop Kd8c3h AsAh", "--draws-left"),
        ("equity -g 27 AsAhx", "'AsAhxxx'"),
        ("equity -g 27 AA KK", "'range:AA'"),
        ("equity -g 27 AsAh vs", "each side"),
        (f"equity -g 27 {HERO}/2", "cards to throw"),
        ("equity -g 27 random --samples 1.5", "whole number"),
        ("equity -g 27 file:no/such/file/pat", "cannot read 'no/such/file'"),
        ("equity -g 27 file:.", "cannot read"),
        (f"discard -g 27 {HERO} {RIVAL}", "give one hand"),
        (f"discard -g 27 --against {RIVAL}", "give one hand"),
        (f"discard -g 27 {HERO} --top 0", "from 1 up"),
    ],
)
def test_bad_input_gets_one_line(line, message, capsys):
    assert main(line.split()) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err.count("\n") == 1
    assert message in printed.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_a_progress_bar():
    ours, theirs = os.openpty()
    code = "from dramaha_fast.cli import main, progress; progress.QUIET_SECONDS = -1; main()"
    line = ["equity", "--game", "high", "random", "random"]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run(
        [sys.executable, "-c", code, *line], stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    printed = b""
    with contextlib.suppress(OSError):  # how Linux reports the end
        while part := os.read(ours, 1 << 16):
            printed += part
    os.close(ours)
    assert b"dealing" in printed
    assert b"\x1b[1mhigh with no board" in printed
