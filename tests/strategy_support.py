"""Helpers for the tests of strategies."""

import numpy as np

from dramaha_fast.solver import local_ranges, local_values, opening_attacks


def shorten_attacks(monkeypatch):
    monkeypatch.setattr(opening_attacks, "HOLES", 4096)
    monkeypatch.setattr(opening_attacks, "HEROES", 48)
    monkeypatch.setattr(opening_attacks, "RIVALS", (1000, 500))
    monkeypatch.setattr(local_ranges, "HANDS_A_RANGE", 128)
    monkeypatch.setattr(local_values, "WORLDS", 32)


def play_out(tables, bots):
    """Seat 0's chips at each table."""
    chips = np.zeros(len(tables.done))
    while not tables.done.all():
        seen, actions = tables.seen(), np.zeros(len(chips), int)
        for seat, bot in enumerate(bots):
            actions[seen.seat == seat] = bot(seen[seen.seat == seat])
        tables.step(actions)
        chips += tables.rewards[:, 0]
    return chips
