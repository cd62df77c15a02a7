"""Strength, against poker-equity's showdowns."""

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
    [("no board", 0, None), ("one flop", 3, 1), ("one turn", 4, 10), ("one river", 5, 10)],
)
def test_strength(measure, holes, street, size, floor):
    def job():
        return df.strength(holes, BOARD[:size], "2-7")

    measure(f"strength, {street}", job, ROWS, {PEER: floor}, 3)


@pytest.mark.parametrize(
    ("street", "size", "rows", "floor"),
    [("flop", 3, ROWS // 10, None), ("turn", 4, ROWS // 10, None), ("river", 5, ROWS, 4)],
)
def test_strength_on_a_board_each(measure, street, size, rows, floor):
    deals = df.deal(rows, 5 + size, seed=2)
    holes, boards = deals[:, :5].copy(), deals[:, 5:].copy()

    def job():
        return df.strength(holes, boards, "2-7")

    measure(f"strength, a {street} each", job, rows, {PEER: floor}, 3)


@pytest.mark.parametrize("game", ["2-7", "sviten"])
def test_discards_on_a_prepared_flop(measure, holes, game):
    def job():
        return df.discard_strengths(holes, BOARD[:3], game)

    measure(f"discard_strengths, a prepared flop, {game}", job, ROWS, {PEER: 1}, 3)


def test_bots_on_many_flops(measure):
    deals = df.deal(4096, 5, dead=range(40, 52), seed=3)
    flops = df.deal(4096, 3, dead=range(40), seed=4)

    def job():
        return default_discards(deals, flops, "2-7")

    measure("default_discards, 4,096 tables on known flops", job, len(deals), {PEER: None}, 3)
