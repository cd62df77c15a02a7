"""Strength, against poker-equity's showdowns."""

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.solver import default_discards

PEER = "PE heads-up"
BOARD = df.parse_cards("Ks 9s 8d 4s 2c")
ROWS = 1_000_000


@pytest.fixture(scope="module")
def holes():
    return df.deal(ROWS, 5, BOARD, seed=1)


@pytest.mark.parametrize(
    ("street", "size", "floor"),
    [("no board", 0, 10), ("one flop", 3, 1), ("one turn", 4, 10), ("one river", 5, 10)],
)
def test_strength(measure, holes, street, size, floor):
    def job():
        return df.strength(holes, BOARD[:size], "2-7")

    measure(f"strength, {street}", job, ROWS, {PEER: floor}, 3)


STREETS = [("flop", 3, ROWS // 10, 0.8), ("turn", 4, ROWS // 10, 1.2), ("river", 5, ROWS, 4)]


def deal_spots(rows, size):
    deals = df.deal(rows, 5 + size, seed=2)
    return deals[:, :5].copy(), deals[:, 5:].copy()


@pytest.mark.parametrize(("street", "size", "rows", "floor"), STREETS)
def test_strength_on_a_board_each(measure, street, size, rows, floor):
    holes, boards = deal_spots(rows, size)

    def job():
        return df.strength(holes, boards, "2-7")

    measure(f"strength, a {street} each", job, rows, {PEER: floor}, 3)


@pytest.mark.parametrize(
    ("street", "size", "floor"),
    [("no board", 0, 10), *((f"a {name} each", size, floor) for name, size, _, floor in STREETS)],
)
def test_strength_in_a_trainers_batches(measure, street, size, floor):
    holes, boards = deal_spots(ROWS // 10, size)
    batches = list(zip(np.split(holes, 100), np.split(boards, 100), strict=True))

    def job():
        return [df.strength(*batch, "2-7") for batch in batches]

    measure(f"strength, 1,000 rows a call, {street}", job, len(holes), {PEER: floor}, 3)


@pytest.mark.parametrize("game", ["2-7", "sviten"])
def test_discards_on_a_prepared_flop(measure, holes, game):
    def job():
        return df.discard_strengths(holes, BOARD[:3], game)

    measure(f"discard_strengths, a prepared flop, {game}", job, ROWS, {PEER: 1}, 3)


def test_bots_on_a_few_flops(measure):
    deals = df.deal(4096, 5, dead=range(40, 52), seed=3)
    flops = df.deal(4096, 3, dead=range(40), seed=4)

    def job():
        return default_discards(deals, flops, "2-7")

    for _ in range(50):  # until steady use has had each flop prepared
        job()
    measure(
        "default_discards, 4,096 tables on 20 classes of flop in steady use",
        job,
        len(deals),
        {PEER: 1.2},
        3,
    )
