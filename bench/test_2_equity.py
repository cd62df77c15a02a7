"""Equity and discards, against poker-equity. It scores the Omaha half only."""

import poker_equity
import pytest

import dramaha_fast as df

KNOWN = ["AsAhKsQh7c", "9d8d7h6s2c", "KdKcJsTs4h", "QdQc5s5h3c", "JdTc9c8h2s", "Ad6d4c3h2h"]
FLOP = "Kh 8c 3s"
SEATS = {
    "heads-up": KNOWN[:2],
    "six-way": KNOWN,
    "v random": [KNOWN[0], ""],
    "v 5 random": [KNOWN[0], *[""] * 5],
}


@pytest.mark.parametrize("table", SEATS)
def test_peer_sampled(measure, table):
    hands = [hand or "*****" for hand in SEATS[table]]
    measure(
        f"PE {table}",
        lambda: poker_equity.chunk_from_text("omaha_five", hands, samples=100_000, threads=1),
        100_000,
    )


def test_peer_exact(measure):
    measure("PE exact", lambda: poker_equity.exact_from_text("omaha_five", KNOWN[:2]), 1, rounds=3)


def sampled(seats, samples, flop="", threads=1):
    options = {
        "draws_left": 1 if flop else 0,
        "method": "sample",
        "samples": samples,
        "threads": threads,
    }
    return lambda: df.equity(seats, flop, "high", **options)


@pytest.mark.parametrize("table", SEATS)
def test_sampled(measure, table):
    job, against = sampled(SEATS[table], 4_000_000), {f"PE {table}": 25}
    measure(f"equity, sampled, {table}", job, 4_000_000, against, chart="random" not in table)


def test_against_a_hand_that_draws(measure):
    job, against = sampled([KNOWN[0], ""], 2_000_000, FLOP), {"PE heads-up": 10}
    measure("equity, v a hand that draws, on a flop", job, 2_000_000, against, chart=True)


def test_against_a_range(measure):
    job = sampled([KNOWN[0], df.Range("KK, $ds")], 2_000_000)
    measure("equity, v a range", job, 2_000_000, {"PE heads-up": None})


def test_exact_preflop(measure):
    measure(
        "equity, exact preflop",
        lambda: df.equity(KNOWN[:2], "", "high"),
        1,
        {"PE exact": 100},
        100,
        True,
    )


def test_exact_flop(measure):
    measure("equity, exact flop", lambda: df.equity(KNOWN[:2], FLOP, "high"), 1, rounds=3000)


def test_exact_discards(measure):
    def job():
        return df.discard_options(KNOWN[0], FLOP, "high", KNOWN[1:2], threads=1)

    measure("discard_options, exact", job, 1, {"PE exact": 10}, chart=True)


def test_sampled_discards(measure):
    def job():
        return df.discard_options(KNOWN[0], FLOP, "high", samples=100_000, threads=1)

    measure("discard_options, 32 x 100,000 deals", job, 3_200_000, {"PE heads-up": None})


@pytest.mark.parametrize("threads", [1, 2])
def test_threads(measure, threads):
    name = "long equity, 1 thread"
    job = sampled(SEATS["v random"], 40_000_000, threads=threads)
    if threads == 1:
        measure(name, job, 40_000_000, rounds=5)
    else:
        measure("long equity, 2 threads", job, 40_000_000, {name: 1.7}, rounds=5)
