"""What the released versions pickled or saved loads whole in every later release."""

import lzma
import pickle

import numpy as np
import pytest
from pickles import make_0_2_0, make_v1
from pickles.make_v1 import DEAD, FLOP
from play_support import passive, play_out
from support import HANDS, HERE, run_python

import dramaha_fast as df

FILES = {"0.1.0": "library-v1.pickle.xz", "0.2.0": "library-0.2.0.pickle.xz"}


def load(release):
    return pickle.loads(lzma.decompress((HERE / "pickles" / FILES[release]).read_bytes()))


def assert_play_alike(old, new):
    assert old.game == new.game
    assert np.array_equal(old.discards, new.discards)
    assert np.array_equal(old.expected, new.expected)
    after = [df.after_draw(np.ones(HANDS), policy, FLOP, DEAD) for policy in (old, new)]
    assert np.array_equal(*after)


def test_the_first_release():
    stored, fresh = load("0.1.0"), make_v1.make()
    unequal = {name for name in fresh if stored[name] != fresh[name]}
    assert unequal == {"error", "showdown", "masks", "policy", "solution"}  # these have no ==
    assert all(type(stored[name]) is type(fresh[name]) for name in fresh)
    assert stored["error"].args == ("a message",)
    assert repr(stored["range"]) == repr(fresh["range"])
    assert stored["showdown"].values([2]) == fresh["showdown values"]
    assert df.draw_rank("As Ks Qs 2c 2d", stored["house game"]) == 4
    for name in ("masks", "policy"):
        assert_play_alike(stored[name], fresh[name])
    solution = stored["solution"]
    assert (solution.policy, solution.gap, solution.seed) == (stored["policy"], 0.25, 7)
    assert np.array_equal(solution.weights, fresh["solution"].weights)
    assert "gap=0.25" in repr(solution)


@pytest.fixture(scope="module")
def stored():
    return load("0.2.0")


def test_a_pickle_loads_in_a_process_that_has_imported_nothing():
    code = f"import lzma, pickle; print(len(pickle.load(lzma.open('pickles/{FILES['0.2.0']}'))))"
    assert run_python(code, cwd=HERE) == "9"


def test_public_names_pickle_under_the_package():
    named = [getattr(df, name) for name in df.__all__ if name not in ("bots", "reference")]
    assert {item.__module__ for item in named} == {"dramaha_fast", "dramaha_fast.errors"}
    assert pickle.loads(pickle.dumps(named)) == named
    assert b"dramaha_fast." not in pickle.dumps([df.Range("AA"), df.Betting(), df.Seat("")])


def test_values_are_equal(stored):
    fresh = make_0_2_0.values()
    assert [name for name in fresh if stored["values"][name] != fresh[name]] == []
    assert pickle.loads(pickle.dumps(stored["values"])) == fresh
    assert stored["showdown"].values([2]) == fresh["showdown values"]
    assert repr(stored["values"]["wide range"]) == "Range('15%', game('2-7'))"
    assert df.Range.read(HERE / "files" / "range-1.csv") == fresh["range"]


def test_policies_still_play(stored):
    for name, policy in make_0_2_0.policies().items():
        assert_play_alike(stored["policies"][name], policy)
    assert stored["draw solution"].policies == (stored["policies"]["best"],) * 2


def test_hands_play_on(stored):
    old = stored["in play"]
    for tables in (old["tables"], pickle.loads(pickle.dumps(old["tables"]))):
        assert tables.betting.sizes == (0.5, 33)
        assert tables.committed.tolist() == [[1, 2, 2 + 33 * 5]] * 3
        assert np.array_equal(tables.seen().array(), old["seen"].array())
    assert play_out(old["tables"].take([0], redeal=True), passive).payoffs.sum() == 0
    assert (old["state"].status, sum(old["state"].stacks)) == (False, 18)
    old["env"].step(34)
    assert old["env"].rewards == {"player_0": -2, "player_1": 2}
    old["hand"].step(34)
    assert old["hand"].rewards() == [1, -1]


def test_solutions_give_their_answers(stored):
    saved = df.Strategy.load(HERE / "files" / "strategy-1.zip")
    chart = stored["strategy"].chart([])
    assert chart == saved.chart([])
    assert (chart.seat, chart.actions) == (stored["chart"].seat, stored["chart"].actions)
    # Within a level, hands are now weighed by a sample of those that get there.
    assert chart.probabilities == pytest.approx(stored["chart"].probabilities, abs=0.03)
    for river in (stored["river"], pickle.loads(pickle.dumps(stored["river"]))):
        answers = river.values, river.frequencies([]).tolist(), river.amounts([])
        assert answers == stored["river answers"]
