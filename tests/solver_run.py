"""Takes all of csrc/solver/ through a small job, for a build with sanitizers to watch."""

import pytest
from strategy_support import shorten_attacks

import dramaha_fast as df
from dramaha_fast.solver import attacks, solving

GAME = df.game("21", over_21="bust", all_bust="omaha", open_card=True, max_draw=1)
BETTING = df.Betting("no-limit", stacks=[40, 25], sizes=(1.0,), raise_cap=2)
RIVER = "Kd 8c 3h Tc 4s"

patch = pytest.MonkeyPatch()
shorten_attacks(patch)
patch.setattr(attacks, "BOARDS_STUDIED", 8)
patch.setattr(solving, "BOARDS_A_FLOP", 16)

strategy = df.solve(GAME, BETTING, levels=2, iterations=20, seed=1)
df.exploit(strategy, seed=1, flops=8)

other_sizes = df.Betting("no-limit", stacks=[90, 70], sizes=(0.3, 2))
tables = df.Tables.from_cards(["", ""], RIVER, GAME, other_sizes, count=100, seed=1)
while not tables.done.all():
    seen = tables.seen()
    actions = strategy(seen)
    actions[::2] = df.bots.random(seen)[::2]
    tables.step(actions)

ranges = [df.Range.from_hands(df.deal(1500, 5, dead=RIVER, seed=seed)) for seed in (1, 2)]
df.solve_river(RIVER, GAME, BETTING, 10, ranges, target=0, iterations=3)
print("ran", df.__file__)
