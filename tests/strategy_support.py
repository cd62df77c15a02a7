"""Helpers for the tests of strategies."""

import numpy as np

from dramaha_fast.solver import attacks, blockers


def shorten_attacks(monkeypatch):
    monkeypatch.setattr(attacks, "BOARDS_STUDIED", 48)
    monkeypatch.setattr(blockers, "DEALS", 2)
    monkeypatch.setattr(blockers, "HOLES", 8192)
    monkeypatch.setattr(blockers, "VICTIM_DRAWS", 4096)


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
