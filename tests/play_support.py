"""What the tests of `Tables` share."""

import numpy as np

import dramaha_fast as df

KEEP, REFUSE, FOLD, CALL, RAISE = range(32, 37)
NO_CARD = 255
HEADS_UP = df.Betting("limit", [200, 200])
TRIPLE_OPEN = df.game("sviten", draws=3)

SEEN_ARRAYS = [
    *("seat", "legal", "random", "hand", "discards", "board", "street", "draws_left", "pot"),
    *("to_call", "least_raise_to", "most_raise_to", "raise_to", "stacks", "committed", "folded"),
    *("drew", "open_cards", "refused"),
    *("history", "history_seats", "history_streets", "history_amounts"),
]
TABLE_ARRAYS = [
    *("player", "legal", "done", "rewards", "payoffs", "holes", "board", "committed", "folded")
]


def limit(seats):
    return df.Betting("limit", [200] * seats)


def passive(seen):
    """Calls, stands pat and keeps."""
    return np.select([seen.legal[:, CALL], seen.legal[:, KEEP]], [CALL, KEEP], 0)


def loose(seen):
    """Plays at random, but seldom folds and often draws one, so that long hands are common."""
    actions, chance = df.bots.random(seen), seen.random * 1000 % 1
    actions[seen.legal[:, CALL] & (chance < 0.8)] = CALL
    actions[seen.legal[:, 4] & (chance < 0.3)] = 4
    return actions


def play_out(tables, bot):
    while not tables.done.all():
        tables.step(bot(tables.seen()))
    return tables


def play(tables, *actions):
    for action in actions:
        tables.step(action)
    return tables


def arrays_of(thing):
    if isinstance(thing, df.Seen):
        return {name: getattr(thing, name) for name in SEEN_ARRAYS} | {"array": thing.array()}
    own = {f"tables.{name}": getattr(thing, name) for name in TABLE_ARRAYS}
    return own | arrays_of(thing.seen())


def assert_same(first, second):
    first, second = (each if type(each) is dict else arrays_of(each) for each in (first, second))
    assert [name for name in first if not np.array_equal(first[name], second[name])] == []


def text(cards):
    return df.format_cards(cards[cards != NO_CARD])
