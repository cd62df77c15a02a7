"""Worked examples of the betting rules, for every table that plays them.

Each has `Betting`'s arguments, the actions so far, and what must follow: the seat to act, what it
must add to call, and the least and most that it may raise to. `f` folds, `c` checks or calls, and a
number bets or raises to it. Blinds are 5 and 10 unless given, and everybody stands pat.
"""


def case(structure, stacks, actions, player, to_call, raises, **options):
    betting = {"stacks": stacks, "blinds": (5, 10)} | options
    return structure, betting, actions.split(), (player, to_call, raises)


DEEP = 10_000
L, PL, NL = "limit", "pot-limit", "no-limit"

BETTING_CASES = {
    # Forced bets
    "the button is first heads-up": case(L, [99, 99], "", 1, 5, (20, 20)),
    "even with equal blinds": case(L, [99, 99], "", 1, 0, (4, 4), blinds=(2, 2)),
    "and last after the flop": case(L, [99, 99], "c c", 0, 0, (10, 10), blinds=(10, 10)),
    "the big blind has the option": case(L, [99] * 3, "c c", 1, 0, (20, 20)),
    "a short big blind": case(L, [200, 3, 200, 200], "", 2, 10, (20, 20)),
    "a short big blind in no-limit": case(NL, [200, 3, 200, 200], "", 2, 10, (20, 200)),
    "a short big blind is called in full": case(L, [200, 3, 200], "c", 0, 5, (20, 20)),
    "a straddle is the least raise": case(PL, [99] * 4, "", 3, 4, (8, 15), blinds=(1, 2, 4)),
    "but not after the flop": case(NL, [99] * 3, "c c c", 0, 0, (2, 95), blinds=(1, 2, 4)),
    "a straddle in limit": case(L, [99] * 4, "", 3, 4, (6, 6), blinds=(1, 2, 4)),
    "is not towards the cap": case(L, [99] * 4, "6 8", 1, 6, (10, 10), blinds=(1, 2, 4)),
    "which still holds": case(L, [99] * 4, "6 8 10", 2, 6, None, blinds=(1, 2, 4)),
    "a short straddle": case(NL, [99, 99, 1, 99], "", 3, 4, (8, 99), blinds=(1, 2, 4)),
    "a button straddle": case(NL, [99] * 4, "", 0, 3, (8, 99), blinds=(1, 2, 0, 4)),
    "an ante is no part of the price": case(PL, [99] * 4, "", 2, 10, (20, 37), antes=(0, 2, 0, 0)),
    "a big-blind ante heads-up": case(NL, [50, 50], "c", 0, 0, (20, 48), antes=(0, 2)),
    "antes alone": case(L, [99] * 3, "", 0, 0, (3, 3), blinds=(), antes=3),
    # Limit
    "the big blind is one bet": case(L, [99] * 3, "20 30 40", 2, 20, None),
    "the cap holds heads-up": case(L, [99, 99], "c c 10 20 30 40", 0, 10, None),
    "the big bet is from the turn": case(L, [99, 99], "c c c c", 0, 0, (20, 20)),
    "a short bet is completed": case(L, [200, 11, 200], "c c c c 1", 2, 1, (10, 10)),
    "and reopens nothing": case(L, [200, 11, 200], "c c c c 1 c", 0, 1, None),
    "until it is completed": case(L, [200, 11, 200], "c c c c 1 10", 0, 10, (20, 20)),
    "half a bet reopens": case(L, [200, 29, 200], "c c c 10 19 c", 0, 9, (29, 29)),
    "exactly half": case(L, [200, 25, 200], "c c c 10 15 c", 0, 5, (25, 25)),
    "less than half": case(L, [200, 24, 200], "c c c 10 14 c", 0, 4, None),
    "300 is raised to 700": case(
        L, [700, DEEP, DEEP], "c c c 300", 1, 300, (700, 700), blinds=(200, 400)
    ),
    # Pot-limit and no-limit
    "the least bet is the big blind": case(NL, [99, 99], "c c c c", 0, 0, (10, 89)),
    "the least raise is the last": case(NL, [999] * 3, "45", 0, 40, (80, 999)),
    "100, 140, 240": case(NL, [999, 150, 999], "c c c 100 140", 2, 140, (240, 989)),
    "the bettor may not raise": case(NL, [999, 150, 999], "c c c 100 140 c", 0, 40, None),
    "nor may a limper": case(PL, [200, 200, 200, 12], "c 12 c c", 2, 2, None),
    "nor may a checker": case(NL, [200, 11, 200], "c c c c 1 c", 0, 1, None),
    "short all-ins add up": case(
        NL, [999, 150, 210, 999], "c c c c 100 140 200 c", 0, 100, (300, 989)
    ),
    "but for each seat alone": case(
        NL, [999, 150, 999, 210], "c c c c 100 140 c 200 c", 2, 60, None
    ),
    "the pot is 700": case(PL, [DEEP] * 3, "", 2, 200, (400, 700), blinds=(100, 200)),
    "and 600 from the small blind": case(PL, [DEEP] * 2, "", 1, 100, (400, 600), blinds=(100, 200)),
    "a short stack may go all-in": case(NL, [99, 99, 15], "", 2, 10, (15, 15)),
    "no raise against all-ins": case(NL, [200, 200, 50], "50 f", 1, 40, None),
    # Bomb pots
    "a bomb pot starts on the flop": case(PL, [99] * 3, "", 0, 0, (4, 12), antes=4, bomb_pot=True),
    "in limit": case(L, [99] * 2, "c c", 0, 0, (8, 8), antes=4, bomb_pot=True),
}

# The same, for hands that end in folds: the last item is each seat's net chips.
FOLDED_CASES = {
    "an uncalled raise goes back": (NL, {"stacks": [99] * 3}, "50 f f", [-5, -10, 15]),
    "a big-blind ante does not": (
        L,
        {"stacks": [99] * 3, "antes": (0, 7)},
        "20 f f",
        [-5, -17, 22],
    ),
    "nor heads-up": (L, {"stacks": [99, 99], "antes": (0, 2)}, "20 f", [-12, 12]),
    "equal antes": (L, {"stacks": [99] * 3, "antes": 1}, "f f", [-6, 7, -1]),
    "a button ante": (L, {"stacks": [99] * 3, "antes": (0, 0, 3)}, "f f", [-5, 8, -3]),
}
