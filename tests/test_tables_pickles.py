import contextlib
import lzma
import pickle

import numpy as np
import pytest
from pickles.make_tables_v1 import make
from play_support import (
    REFUSE,
    TRIPLE_OPEN,
    arrays_of,
    assert_same,
    limit,
    loose,
    passive,
    play,
    play_out,
    text,
)
from support import HERE, red_game

import dramaha_fast as df


def restored(kind, stored):
    thing = object.__new__(kind)
    thing.__setstate__(stored)
    return thing


def in_play(game, betting, steps, auto_reset=True, count=20):
    tables = df.Tables(count, game, betting, seed=1, auto_reset=auto_reset)
    for _ in range(steps):
        tables.step(loose(tables.seen()))
    return tables


def test_version_1_loads_and_plays_on():
    tables, seen = pickle.loads(
        lzma.decompress((HERE / "pickles" / "tables-v1.pickle.xz").read_bytes())
    )
    assert_same(seen, tables.seen())
    assert np.array_equal(seen.array(), make().seen().array())
    assert (text(seen.hand[0]), seen.committed.tolist()) == ("3s 4h 5d 7c Qs", [[7, 9, 0]])
    play_out(play(tables, REFUSE), passive)
    assert [text(hole) for hole in tables.holes[0, :2]] == ["2d 3s 4h 5d 7c", "9d 9h Qh Ah As"]
    assert tables.payoffs.tolist() == [[-7, 7, 0]]


@pytest.mark.parametrize("auto_reset", [True, False])
@pytest.mark.parametrize(("game", "seats"), [("2-7", 2), (TRIPLE_OPEN, 8)])
def test_a_pickle_plays_on_as_the_original_does(game, seats, auto_reset):
    betting = df.Betting("no-limit", [300] * seats, antes=(0, 1), sizes=(0.3, 1))
    tables = twin = in_play(game, betting, 0, auto_reset)
    for _ in range(12 * seats):
        twin = pickle.loads(pickle.dumps(twin))
        assert_same(tables, twin)
        assert_same(tables.seen(), pickle.loads(pickle.dumps(twin.seen())))
        assert np.array_equal(*(each.take([1], redeal=True).holes for each in (tables, twin)))
        for each in (tables, twin):
            each.step(loose(each.seen()))


def test_a_house_ranking_goes_with_it():
    tables = in_play(red_game(), limit(2), 0, auto_reset=False)
    assert_same(play_out(pickle.loads(pickle.dumps(tables)), passive), play_out(tables, passive))


def test_a_pickled_seen_holds_nothing_hidden():
    tables = in_play(TRIPLE_OPEN, limit(6), 40)
    assert pickle.dumps(tables.seen()) == pickle.dumps(tables.take(range(20), redeal=True).seen())


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("history action", lambda array: array + 1, "impossible history"),
        ("history amount", lambda array: array * 1000, "impossible history"),
        ("holes", lambda array: array | np.uint64(1), "impossible deal"),
        ("deck", lambda array: array * 0, "impossible deal"),
        ("random", lambda array: array + 1, "impossible deal"),
        ("deck", lambda array: array[:, 1:], "'deck' is missing, or of the wrong shape"),
        ("deck", lambda array: array.astype(float), "'deck' is of the wrong type"),
    ],
)
def test_damage_is_refused(name, change, message):
    stored = make().__getstate__()
    stored["hands"][name] = change(stored["hands"][name])
    with pytest.raises(df.DramahaError, match=message):
        restored(df.Tables, stored)


def test_a_later_version_is_refused():
    with pytest.raises(df.DramahaError, match="version 2"):
        restored(df.Tables, make().__getstate__() | {"version": 2})


@pytest.mark.parametrize(("kind", "part"), [(df.Tables, "hands"), (df.Seen, "rows")])
def test_damage_that_is_not_refused_is_harmless(kind, part, rng):
    tables = in_play(TRIPLE_OPEN, limit(7), 45, auto_reset=False, count=1)
    loaded = 0
    for _ in range(250):
        stored = (tables if kind is df.Tables else tables.seen()).__getstate__()
        name = rng.choice(list(stored[part]))
        array = stored[part][name] = stored[part][name].copy()
        array.view(np.uint8).flat[rng.integers(array.nbytes)] ^= 1 << int(rng.integers(8))
        with contextlib.suppress(df.DramahaError):
            thing = restored(kind, stored)
            loaded += 1
            arrays_of(thing)
            if kind is df.Tables:
                ended = play_out(thing.take([0, 0], redeal=bool(loaded % 2)), df.bots.random)
                assert not ended.payoffs.sum(axis=1).any()
    assert 20 < loaded < 230
