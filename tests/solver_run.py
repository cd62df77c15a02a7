"""Takes all of csrc/solver/ and a live hand through a small job, for a build with sanitizers to
watch."""

import warnings

import pytest
from strategy_support import shorten_attacks

import dramaha_fast as df
from dramaha_fast.solver import (
    endgame_learning,
    flop_learning,
    models,
    responses,
    strategy_attacks,
    turn_resolving,
)

GAME = df.game("21", over_21="bust", all_bust="omaha", open_card=True, max_draw=1)
BETTING = df.Betting("no-limit", stacks=[40, 25], sizes=(1.0,), raise_cap=2)
RIVER = "Kd 8c 3h Tc 4s"

patch = pytest.MonkeyPatch()
shorten_attacks(patch)
patch.setattr(models, "BOARDS_COUNTED", 16)
patch.setattr(strategy_attacks, "FEWEST_LINES", 2)
patch.setattr(responses, "RIVALS", 300)
patch.setattr(endgame_learning, "FEWEST_BY_BUCKET", 3)
patch.setattr(flop_learning, "DRAWS_COUNTED", 4096)
patch.setattr(turn_resolving, "ITERATIONS", 3)
warnings.simplefilter("ignore")  # that so few iterations miss their targets

strategy = df.solve(GAME, BETTING, levels=2, iterations=20, seed=1)
df.exploit(strategy, seed=1, flops=8)

other_sizes = df.Betting("no-limit", stacks=[90, 70], sizes=(0.3, 2))
tables = df.Tables.from_cards(["", ""], RIVER, GAME, other_sizes, count=12, seed=1)
while not tables.done.all():
    seen = tables.seen()
    actions = strategy(seen)
    actions[::2] = df.bots.random(seen)[::2]
    tables.step(actions)

three = df.Betting("pot-limit", stacks=[40, 25, 9], antes=1, rake=0.05, sizes=(0.5, 1.0))
strategy = df.solve(GAME, three, levels=2, iterations=4, seed=1).resolving("river")
other_sizes = df.Betting("pot-limit", stacks=[90, 70, 400], sizes=(0.1, 0.7))
tables = df.Tables.from_cards([""] * 3, RIVER, GAME, other_sizes, count=12, seed=1)
while not tables.done.all():
    strategy.action_values(tables.seen())
    tables.step(df.bots.random(tables.seen()))

ranges = [df.Range.from_hands(df.deal(1500, 5, dead=RIVER, seed=seed)) for seed in (1, 2)]
df.solve_river(RIVER, GAME, BETTING, 10, ranges, target=0, iterations=3, locks={(): [0.5, 0.5, 0]})
df.solve_turn(RIVER[:11], GAME, BETTING, 10, ranges, iterations=3).report([35, 35], RIVER)
df.solve_turn(RIVER[:11], GAME, BETTING, 10, ["AAAA", "QQQQ"], iterations=3)
df.solve_flop(RIVER[:8], GAME, BETTING, 10, ["AAAA", "QQQQ"], iterations=3)

live = df.LiveHand(GAME, BETTING, 0, "As Ah 5d 4d 2c")
live.step(35), live.step(35), live.deal(RIVER[:8]), live.seen()
print("ran", df.__file__)
