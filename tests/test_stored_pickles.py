"""Pickles of format version 1 load whole in every later release."""

import lzma
import pickle

import numpy as np
import pytest
from pickles.make_v1 import DEAD, FLOP, make
from support import HANDS, HERE

import dramaha_fast as df


@pytest.fixture(scope="module")
def stored():
    return pickle.loads(lzma.decompress((HERE / "pickles" / "library-v1.pickle.xz").read_bytes()))


@pytest.fixture(scope="module")
def fresh():
    return make()


def test_results_and_values_are_equal(stored, fresh):
    unequal = {name for name in fresh if stored[name] != fresh[name]}
    assert unequal == {"error", "showdown", "masks", "policy", "solution"}  # these have no ==
    assert all(type(stored[name]) is type(fresh[name]) for name in fresh)
    assert stored["error"].args == ("a message",)
    assert repr(stored["range"]) == repr(fresh["range"])
    assert stored["showdown"].values([2]) == fresh["showdown values"]
    assert df.draw_rank("As Ks Qs 2c 2d", stored["house game"]) == 4


@pytest.mark.parametrize("name", ["masks", "policy"])
def test_policies_still_play(stored, fresh, name):
    old, new = stored[name], fresh[name]
    assert old.game == new.game
    assert np.array_equal(old.discards, new.discards)
    assert np.array_equal(old.expected, new.expected)
    after = [df.after_draw(np.ones(HANDS), policy, FLOP, DEAD) for policy in (old, new)]
    assert np.array_equal(*after)


def test_a_solution_keeps_its_fields(stored, fresh):
    solution = stored["solution"]
    assert (solution.policy, solution.gap, solution.seed) == (stored["policy"], 0.25, 7)
    assert np.array_equal(solution.weights, fresh["solution"].weights)
    assert "gap=0.25" in repr(solution)
