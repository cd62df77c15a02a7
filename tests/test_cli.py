import contextlib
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


def test_games(run):
    assert list(run("games --json")) == NAMES
    assert "Sviten Special" in run("games")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required"),
        ("showdown --game holdem 2c 3c", "The games are"),
        (f"{SHOWDOWN} 7c2d3d4d6d", "7c is in both seat 0 and seat 2"),
        (f"{SHOWDOWN} --stakes=5,-5", "at least 0"),
        (f"{SHOWDOWN} --stakes 1,000", "thousands"),
        (f"{SHOWDOWN} --face-points 1", "does not apply"),
        (f"{SHOWDOWN} --\x1b[31m", r"\x1b"),
        ("equity --game high random range:[/bold]", "takes pat or a number"),
        ("equity --game high random range:AG", "position 1"),
        ("discard --game high AsKs", "5 cards"),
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
    code = "from dramaha_fast.cli import display, main; display.QUIET_SECONDS = -1; main()"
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
