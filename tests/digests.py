"""Prints a digest of each of some quick seeded calls. Every platform must print the same.

Like smoke.py, it needs nothing but an installed wheel: `python -I digests.py`.
"""

import dataclasses
import hashlib

import numpy as np

import dramaha_fast as df

HERO, VILLAIN, FLOP, RIVER = "As Ah Ks Qh 7c", "9d 8d 7h 6s 2c", "Kd 8c 3h", "Kd 8c 3h Tc 4s"
DEALS = df.deal(5003, 20, seed=1)
HOLES, BOARDS = DEALS[:, :5], DEALS[:, 15:]
NO_LIMIT = df.Betting("no-limit", stacks=[200, 75, 31], antes=1, sizes=(0.33, 1.0))


def sampled(seats, board, game, **options):
    return df.equity(seats, board, game, method="sample", samples=20_000, seed=1, **options)


def random_play(game, betting):
    tables = df.Tables(200, game, betting, seed=1)
    record = []
    for _ in range(40):
        seen = tables.seen()
        tables.step(df.bots.random(seen))
        record += [seen.array(), tables.rewards]
    return [*record, tables.take(np.arange(200), redeal=True).holes]


def solved():
    betting = df.Betting("limit", raise_cap=1)
    strategy = df.solve("high", betting, levels=2, iterations=20, seed=1)
    chances = strategy.probabilities(df.Tables(100, "high", betting, seed=1).seen())
    river = strategy.chart([35, 35, 35, 35, 3, 3, 35, 35], RIVER).probabilities
    return strategy.gap, chances, river, df.match([strategy] * 2, "high", betting, 8, seed=1).mean


def solved_for_three():
    betting = df.Betting("pot-limit", stacks=[40, 25, 60], sizes=(1.0,))
    strategy = df.solve("high", betting, levels=2, iterations=6, seed=1)
    seen = df.Tables(100, "high", betting, seed=1).seen()
    return strategy.gap, strategy.probabilities(seen), strategy.action_values(seen)


def solved_river():
    ranges = [df.Range.from_hands(df.deal(60, 5, dead=RIVER, seed=seed)) for seed in (1, 2)]
    river = df.solve_river(RIVER, "2-7", df.Betting("limit", raise_cap=2), 20, ranges)
    return river.exploitability, river.probabilities([])


def solved_turn():
    turn = df.solve_turn(RIVER[:11], "high", df.Betting("limit", raise_cap=1), 20, ["AAAA", "QQQQ"])
    return turn.bounds, turn.probabilities([])


CALLS = {
    "deal": lambda: DEALS,
    "draw ranks": lambda: [df.draw_rank(HOLES, game) for game in ("high", "2-7", "badugi", "49")],
    "Omaha ranks": lambda: [df.omaha_rank(HOLES, BOARDS[:, :size]) for size in (3, 4, 5)],
    "one hand's ranks": lambda: [
        (df.omaha_rank(hole, board), df.draw_rank(hole, "high"))
        for hole, board in zip(HOLES[:100].tolist(), BOARDS[:100].tolist(), strict=True)
    ],
    "shares": lambda: df.shares(DEALS[:, :15].reshape(-1, 3, 5), BOARDS, "2-7"),
    "exact equity": lambda: df.equity([HERO, VILLAIN], FLOP, "high", draws_left=0, method="exact"),
    "exact equity of a draw": lambda: df.equity(
        [df.Seat(HERO, discard="7c"), df.Seat(VILLAIN, discard="")], FLOP, "high", method="exact"
    ),
    "equity of ranges": lambda: sampled([df.Range("AA"), df.Range("$ds")], "", "2-7", draws_left=0),
    "equity before the draw": lambda: sampled([HERO, "", ""], FLOP, "sviten"),
    "equity after seen draws": lambda: sampled(
        [df.Seat(HERO, discard="7c"), df.Seat("", drew=2)], FLOP, "sviten"
    ),
    "equity before the flop": lambda: df.equity([HERO, ""], "", "sviten", samples=200, seed=1),
    "discard options": lambda: df.discard_options(HERO, FLOP, "sviten", samples=2000, seed=1),
    "strength": lambda: [df.strength(HOLES[:2], BOARDS[:2, :n], "sviten") for n in (0, 3, 4, 5)],
    "discard strengths": lambda: df.discard_strengths(HOLES[:2], BOARDS[:2, :3], "sviten"),
    "hand equities": lambda: df.hand_equities(df.Range("KK").weights, RIVER, "high"),
    "limit tables": lambda: random_play("triple-draw", df.Betting("limit")),
    "no-limit tables": lambda: random_play("sviten", NO_LIMIT),
    "match": lambda: df.match([df.bots.random] * 3, "2-7", NO_LIMIT, 3000, seed=1),
    "match of bots that draw": lambda: df.match(
        [df.bots.caller, df.bots.raiser], "sviten", df.Betting("limit"), 200, seed=1
    ),
    "solve": solved,
    "solve for three": solved_for_three,
    "solve river": solved_river,
    "solve turn": solved_turn,
}


def bits(result):
    """The bytes of every number and text in a result, in pieces."""
    if dataclasses.is_dataclass(result):
        for field in dataclasses.fields(result):
            yield from bits(getattr(result, field.name))
    elif isinstance(result, list | tuple):
        for item in result:
            yield from bits(item)
    elif isinstance(result, np.ndarray) and result.dtype.kind == "f":
        # The sign of a NaN differs between processors, and means nothing.
        yield np.where(np.isnan(result), np.nan, result).tobytes()
    elif isinstance(result, np.ndarray):
        yield result.tobytes()
    else:
        yield repr(result).encode()


for name, call in CALLS.items():
    print(hashlib.sha256(b"".join(bits(call()))).hexdigest()[:16], name)
