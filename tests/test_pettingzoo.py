import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from play_support import CALL, FOLD, HEADS_UP, RAISE, TRIPLE_OPEN, loose

import dramaha_fast as df
from dramaha_fast.pettingzoo import env

SIX_SEATS = df.Betting("no-limit", [50, 90, 7, 200, 30, 1], antes=(0, 2), sizes=(0.5, 1))


# PettingZoo's advice to environments that are not its own, on dicts and on all-zero rows.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize(("game", "betting"), [("2-7", HEADS_UP), (TRIPLE_OPEN, SIX_SEATS)])
def test_pettingzoos_own_tests(game, betting):
    api_test(env(game, betting), num_cycles=200)
    seed_test(lambda: env(game, betting), num_cycles=200)


def test_one_hand():
    table = env("2-7", HEADS_UP, render_mode="ansi")
    table.reset(seed=1)
    seen = table.unwrapped.tables.seen()
    assert table.agent_selection == "player_1"
    assert np.array_equal(table.last()[0]["observation"], seen.array()[0])
    assert np.flatnonzero(table.last()[0]["action_mask"]).tolist() == [FOLD, CALL, RAISE]
    with pytest.raises(df.DramahaError, match="action 0 is not legal"):
        table.step(0)
    table.step(RAISE)
    table.step(FOLD)
    assert "player_0: folded, in for 2" in table.render()
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, *_ = table.last()
        assert terminated
        table.step(None)
    assert rewards == {"player_0": -2, "player_1": 2}


def test_a_seed_fixes_the_hands_that_follow():
    def hands(*seeds):
        table = env("2-7", HEADS_UP)
        return [table.reset(seed) or table.unwrapped.tables.holes.tobytes() for seed in seeds]

    assert hands(4, None, None) == hands(4, None, None)
    assert len(set(hands(4, None, None, 5))) == 4


def test_copies_of_an_unseeded_environment_deal_their_own_hands():
    table = env("2-7", HEADS_UP)
    for _ in ("before its first reset", "and after"):
        copies = [copy.deepcopy(table) for _ in range(3)]
        assert len({each.reset() or each.unwrapped.tables.holes.tobytes() for each in copies}) == 3
        table.reset()


@pytest.mark.parametrize(("game", "betting"), [("2-7", HEADS_UP), (TRIPLE_OPEN, SIX_SEATS)])
def test_every_agent_sees_the_present_table(game, betting):
    table = env(game, betting)
    for seed in range(10):
        table.reset(seed)
        tables, block = table.unwrapped.tables, 13 + 6 * df.game(game).draws
        while True:
            board, committed = tables.board[0], tables.committed[0] / betting.unit
            for seat, agent in enumerate(table.possible_agents):
                row, mask = table.observe(agent).values()
                assert table.observation_space(agent).contains(table.observe(agent))
                assert set(np.flatnonzero(row[:52])) == set(tables.holes[0, seat]) - {255}
                assert set(np.flatnonzero(row[52:208]) % 52) == set(board) - {255}
                assert row[267] == committed.sum()
                assert np.array_equal(row[276::block][: betting.seats], np.roll(committed, -seat))
                assert mask.any() == row[264:267].any() == (seat == tables.player[0])
                if mask.any():
                    assert np.array_equal(row, tables.seen().array()[0])
            if tables.done[0]:
                break
            table.step(loose(tables.seen())[0])
