"""The calls that bots and trainers make at every step, in decisions or in deals."""

import numpy as np
import pytest

import dramaha_fast as df

TABLES, STEPS, LIMIT = 4096, 25, df.Betting("limit")
HERO, FLOP = "As Ah Ks Qh 7c", "Kh 8c 3s"


def choose(seen, strength):
    """Raises with a good hand, folds a poor one, and makes the quick draw."""
    both, draws = strength.draw + strength.omaha, seen.quick_draw()
    raises, folds = (both > 1.2) & seen.legal[:, 36], (both < 0.6) & seen.legal[:, 34]
    return np.select([draws >= 0, raises, folds], [draws, 36, 34], 35)


def train(tables, steps=STEPS):
    for _ in range(steps):
        seen = tables.seen()
        seen.array()
        tables.step(choose(seen, seen.strength()))


def warm_tables(game):
    tables = df.Tables(TABLES, game, LIMIT, seed=1)
    train(tables, 400)
    return tables


@pytest.mark.parametrize("game", ["2-7", "sviten", "triple-draw"])
def test_trainer(measure, game):
    tables, name = warm_tables(game), f"a trainer's loop, {game}"
    measure(name, lambda: train(tables), TABLES * STEPS, {"PE heads-up": None})


@pytest.mark.parametrize(("call", "floor"), [("strength", 1.67), ("quick_draw", None)])
def test_reading(measure, call, floor):
    tables, steps = warm_tables("2-7"), []
    for _ in range(STEPS):
        steps.append(tables.seen())
        train(tables, 1)

    def job():
        for seen in steps:
            getattr(seen[:], call)()  # a copy has worked out none of its arrays

    measure(f"seen.{call}()", job, TABLES * STEPS, {"PE heads-up": floor})


def test_history(measure):
    tables = df.Tables(TABLES, "2-7", LIMIT, seed=1)

    def job():
        for _ in range(STEPS):
            seen = tables.seen()
            _ = seen.history, seen.history_seats, seen.history_streets, seen.history_amounts
            tables.step(df.bots.random(seen))

    measure("Tables, with the history arrays", job, TABLES * STEPS, {"OpenSpiel": 25}, 30)


@pytest.mark.parametrize(
    ("name", "flop", "deals", "rounds", "floor"),
    [
        ("a long run", FLOP, 400_000, 9, 8),
        ("2,000 deals", "Kh 8c 2s", 2000, 20, 2.5),
        ("2,000 deals, on a flop that is often asked about", FLOP, 2000, 20, 2.5),
    ],
)
def test_against_a_seen_draw(measure, name, flop, deals, rounds, floor):
    def job():
        seats = [df.Seat(HERO, discard="7c"), df.Seat("", drew=2)]
        return df.equity(seats, flop, "2-7", samples=deals, threads=1)

    measure(f"equity, v a seen draw, {name}", job, deals, {"PE heads-up": floor}, rounds)


@pytest.mark.parametrize("reads", ["", ", reading four arrays"])
def test_live_hand(measure, reads):
    """Each `seen()` is also charged with the two or three events before it, and a fifth of the
    start of a hand. The floor is 50 PE."""
    hands = 200
    between_decisions = [
        [35],
        [35, {"board": FLOP}],
        [35, 35],
        [1, {"hole": "4c"}, 0, {"board": "2d"}],
        [35, 35, {"board": "9h"}],
    ]

    def job():
        for seed in range(hands):
            live = df.LiveHand("2-7", LIMIT, 0, HERO, seed)
            for events in between_decisions:
                for event in events:
                    live.step(event) if type(event) is int else live.deal(**event)
                seen = live.seen()
                if reads:
                    _ = seen.legal, seen.hand, seen.board, seen.pot

    work, floor = hands * len(between_decisions), None if reads else 1 / 50
    measure(f"LiveHand, events and seen(){reads}", job, work, {"PE heads-up": floor})
