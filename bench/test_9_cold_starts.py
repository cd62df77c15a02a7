"""Jobs in a new process, its start included. `work` is what the peer may do in the time allowed."""

import subprocess
import sys

import pytest

import dramaha_fast as df

WORK_IS_OWN = False
MATCH = "df.match([df.bots.caller, df.bots.raiser], {!r}, df.Betting('limit'), 100_000)"
SEATS = ["As Ah Ks Qh 7c", ""]
JOBS = {
    "match, 100,000 hands of 2-7": (MATCH.format("2-7"), 6_000_000),
    "match, 100,000 hands of Sviten": (MATCH.format("sviten"), 6_000_000),
    "match, 100,000 hands of Triple Draw": (MATCH.format("triple-draw"), 12_000_000),
    "equity before the flop and the draw": (
        f"df.equity({SEATS}, '', 'high', threads=1)",
        2_000_000,
    ),
}


@pytest.mark.parametrize("name", JOBS)
def test_cold(measure, name):
    code, work = JOBS[name]
    command = [sys.executable, "-c", f"import dramaha_fast as df; {code}"]
    measure(
        f"{name}, cold", lambda: subprocess.run(command, check=True), work, {"PE heads-up": 1}, 2
    )


def test_the_same_equity_warm(measure):
    name = "equity before the flop and the draw, warm"
    measure(name, lambda: df.equity(SEATS, "", "high", threads=1), 60_000, {"PE heads-up": 1})
