"""Random play on `Tables`, in decisions, against OpenSpiel's heads-up limit hold'em from Python."""

import random
from dataclasses import replace

import numpy as np
import pyspiel
import pytest

import dramaha_fast as df

HOLDEM = {
    "betting": "limit",
    "numPlayers": 2,
    "numRounds": 4,
    "blind": "2 1",
    "raiseSize": "2 2 4 4",
    "firstPlayer": "2 1 1 1",
    "maxRaises": "3 4 4 4",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}
TABLES, STEPS = 4096, 25
ROUNDS = 100  # many short ones, so that both sides meet a quiet moment
SETUPS = {
    "heads-up limit": (df.Betting("limit", [200] * 2), 1),
    "six-seat pot-limit": (df.Betting("pot-limit", [200] * 6), 0.5),
}
PEERS = {False: ("OpenSpiel", 75), True: ("OpenSpiel with observations", 40)}


def play_holdem(game, observes, hands=400):
    """Returns the number of decisions, which the seed fixes."""
    choose, decisions = random.Random(1).choice, 0
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                decisions += 1
                if observes:
                    state.observation_tensor()
            state.apply_action(choose(state.legal_actions()))
    return decisions


@pytest.mark.parametrize("observes", PEERS)
def test_peer(measure, observes):
    game = pyspiel.load_game("universal_poker", HOLDEM)
    decisions = play_holdem(game, observes)
    measure(PEERS[observes][0], lambda: play_holdem(game, observes), decisions, rounds=ROUNDS)


def random_play(tables, observes=False):
    rows = tables.seen().array()

    def job():
        for _ in range(STEPS):
            if observes:
                tables.seen().array(out=rows)
            tables.step(df.bots.random(tables.seen()))

    return job


@pytest.mark.parametrize("observes", PEERS)
@pytest.mark.parametrize("name", SETUPS)
def test_tables(measure, name, observes):
    (betting, part_of_floor), (peer, floor) = SETUPS[name], PEERS[observes]
    job = random_play(df.Tables(TABLES, "2-7", betting, seed=1), observes)
    label = f"Tables, {name}, with observations" if observes else f"Tables, {name}"
    floors = {peer: floor * part_of_floor}
    measure(label, job, TABLES * STEPS, floors, ROUNDS, chart=label == "Tables, heads-up limit")


@pytest.mark.parametrize("name", SETUPS)
def test_real_tables(measure, name):
    """Stacks of 20 to 380, a rake and, where a seat has no blind, a post."""
    plain, _ = SETUPS[name]
    betting = replace(plain, posts=(0, 0, 0, 2)[: plain.seats], rake=0.05, rake_cap=6)
    stacks = np.random.default_rng(1).integers(20, 381, (TABLES, plain.seats))
    job = random_play(df.Tables(TABLES, "2-7", betting, seed=1, stacks=stacks))
    label = f"Tables, {name}, with own stacks, posts and rake"
    measure(label, job, TABLES * STEPS, {f"Tables, {name}": 0.9}, ROUNDS)
