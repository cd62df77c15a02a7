"""Policies saved as arrays: every kind comes back, and no bad file does."""

import contextlib
import gzip
import io
import json
import zipfile

import numpy as np
import pytest
from draw_support import BOARD, DEAD, GAMES, LIVE, ROWS, by_hand
from support import BUST_OMAHA, HANDS, HERE, red_game, vector

import dramaha_fast as df


def some_numbers(rng):
    return vector(by_hand(rng.random(len(LIVE))))


def mixed(rng):
    table = np.zeros((HANDS, 32), np.float32)
    table[:, 0] = 1
    table[ROWS, :4] = rng.dirichlet([1] * 4, len(LIVE))
    return df.Policy.from_probabilities(table, GAMES[6], some_numbers(rng), some_numbers(rng))


KINDS = {
    "masks": lambda rng: df.Policy.from_masks(np.full(HANDS, 5), BUST_OMAHA),
    "house ranking": lambda rng: df.best_discards(some_numbers(rng), BOARD, red_game(), DEAD),
    "open card": lambda rng: df.best_discards(
        some_numbers(rng) - 1, BOARD, "sviten", DEAD, some_numbers(rng)
    ),
    "board": lambda rng: df.draw_policy("sviten", BOARD),
    "mixed, three draws": mixed,
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_policy_plays_the_same(kind, rng, tmp_path):
    policy = KINDS[kind](rng)
    policy.save(tmp_path / "policy")
    loaded = df.Policy.load(str(tmp_path / "policy"))
    assert [path.name for path in tmp_path.iterdir()] == ["policy"]
    assert (loaded.game, repr(loaded)) == (policy.game, repr(policy))
    assert np.array_equal(loaded.expected, policy.expected)
    assert np.array_equal(loaded.probabilities(LIVE), policy.probabilities(LIVE))
    after = [df.after_draw(np.ones(HANDS), each, BOARD, DEAD) for each in (policy, loaded)]
    assert np.array_equal(*after)


@pytest.fixture
def stored(tmp_path):
    """Format 1, from best_discards on the small deck in a Sviten that draws at most two cards.
    A hand was worth its number of spades."""
    path = tmp_path / "stored.npz"
    path.write_bytes(gzip.decompress((HERE / "files" / "policy-1.npz.gz").read_bytes()))
    return path


def test_a_stored_file_of_format_1(stored):
    policy = df.Policy.load(stored)
    assert repr(policy.game) == "game('sviten', max_draw=2)"
    # The last spade is one of six cards. It is the open card, or it may be the next.
    hand, one_card = "2s 7s Ks 2c 3d", 1 / 6 + 5 / 6 * 1 / 5
    assert policy.expected[df.hand_index("2s 7s Ks As 3d")] == pytest.approx(4)
    assert policy.expected[df.hand_index(hand)] == pytest.approx(3 + one_card)
    after = df.after_draw(vector({hand: 1}), policy, BOARD, DEAD)
    assert after @ df.Range("As").weights == pytest.approx(one_card)
    with pytest.raises(df.GameError, match="no plan for hands with Kd"):
        policy.discard("2s 7s Ks 2c Kd")
    with np.load(stored, allow_pickle=False) as arrays:
        assert arrays["choices"].shape == (1, HANDS)


def npy_bytes(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "pat.npz"
    df.Policy.from_masks(np.zeros(HANDS, np.uint8), "badugi").save(path)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def huge_shape():
    header = {"descr": "<u4", "fortran_order": False, "shape": (1, 10**15)}
    np.lib.format.write_array_header_1_0(buffer := io.BytesIO(), header)
    return buffer.getvalue()


def choices(value):
    return npy_bytes(np.full((1, HANDS), value, np.uint32))


@pytest.mark.parametrize(
    ("fields", "arrays", "message"),
    [
        ({"version": 2}, {}, "needs a newer dramaha_fast"),
        ({"kind": "dramaha_fast strategy"}, {}, "not a saved policy .*strategy"),
        ({"padding": " " * 2**21}, {}, "header is too large"),
        ({"game": None}, {}, "damaged"),
        ({"game": {"name": "x", "ranking": "x", "rules": {}}}, {}, "unknown ranking"),
        ({"out_of_play": str(df.Cards(range(48)))}, {}, "too few cards"),
        ({"open_card": [{}, {}]}, {}, "not decided at every draw"),
        ({"arrays": ["choices", "expected"]}, {}, "damaged .*expected"),
        ({}, {"choices": lambda: choices(0)}, "no discard"),
        ({}, {"choices": lambda: choices(1 << 31)}, "illegal"),
        ({}, {"choices": lambda: choices(1) + b"more"}, "longer than its shape"),
        ({}, {"choices": lambda: choices(1)[:-4]}, "damaged"),
        ({}, {"choices": huge_shape}, "should be uint32 of shape"),
        ({}, {"choices": lambda: npy_bytes(np.array([{}]))}, "should be uint32"),
        (
            {"arrays": ["choices", "expected"]},
            {"expected": lambda: npy_bytes(np.full((1, HANDS), np.nan))},
            "must be finite",
        ),
        (
            {"arrays": ["choices", "chances"], "chance_tables": 1},
            {"chances": lambda: npy_bytes(np.full(HANDS, 0.5, np.float32))},
            "sum of 1",
        ),
    ],
)
def test_files_with_bad_content(fields, arrays, message, members, tmp_path):
    header = json.dumps(json.loads(members["header.json"]) | fields)
    changed = {"header.json": header, **{f"{name}.npy": make() for name, make in arrays.items()}}
    with zipfile.ZipFile(tmp_path / "bad.npz", "w") as archive:
        for name, content in (members | changed).items():
            archive.writestr(name, content)
    with pytest.raises(df.DramahaError, match=rf"bad\.npz' .*{message}"):
        df.Policy.load(tmp_path / "bad.npz")


def test_foreign_files(tmp_path):
    np.savez(tmp_path / "arrays.npz", choices=np.ones(3))
    (tmp_path / "empty").touch()
    (tmp_path / "pickle").write_bytes(b"\x80\x04N.")
    for name in ("arrays.npz", "empty", "pickle"):
        with pytest.raises(df.DramahaError, match="is not a saved policy"):
            df.Policy.load(tmp_path / name)
    with pytest.raises(FileNotFoundError):
        df.Policy.load(tmp_path / "missing")


def test_a_changed_or_cut_file_never_loads_as_another_policy(rng, tmp_path):
    path = tmp_path / "policy.npz"
    df.Policy.from_masks(np.full(HANDS, 3), "badugi").save(path)
    whole = path.read_bytes()
    for place in [*rng.integers(0, 500, 20), *rng.integers(-250, 0, 30), len(whole) // 2]:
        changed = bytearray(whole)
        changed[place] ^= 1 << rng.integers(8)
        path.write_bytes(changed)
        with contextlib.suppress(df.DramahaError):  # some bytes, such as dates, mean nothing
            policy = df.Policy.load(path)
            assert policy.game == df.game("badugi")
            assert (policy.discards == 3).all()
        path.write_bytes(whole[:place])
        with pytest.raises(df.DramahaError, match="cut short"):
            df.Policy.load(path)


def test_a_failed_save_leaves_the_old_file(stored, monkeypatch):
    def full_disk(*arguments, **keywords):
        raise OSError(28, "No space left on device")

    before, policy = stored.read_bytes(), df.Policy.from_masks(np.zeros(HANDS, np.uint8), "49")
    monkeypatch.setattr(np.lib.format, "write_array", full_disk)
    with pytest.raises(OSError, match=r"No space.*stored\.npz"):
        policy.save(stored)
    assert stored.read_bytes() == before
    assert list(stored.parent.iterdir()) == [stored]
    with pytest.raises(df.DramahaError, match="not a plain file"):
        policy.save(stored.parent)
