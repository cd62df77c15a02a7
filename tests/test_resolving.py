"""Solving a turn or a river again, checked against the hands that real tables bring there."""

import collections
import functools
import pickle

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast._native.models import Street, level_endings
from dramaha_fast._native.passes import Gadget, Pass
from dramaha_fast._native.trees import TURN
from dramaha_fast.play import Action
from dramaha_fast.solver.cfr import Learner, Model
from dramaha_fast.solver.endgames import Moment
from dramaha_fast.solver.flops import texture_of
from dramaha_fast.solver.holdings import Hands, as_sets
from dramaha_fast.solver.responses import respond
from dramaha_fast.solver.seeds import Stream
from dramaha_fast.solver.spots import Spot

GAME = df.game("2-7", max_draw=2, open_card=True)
BETTING = df.Betting("limit", antes=4, bets=(2, 4), raise_cap=2, bomb_pot=True)
BOARD = df.Cards("8s 4s 3d Kh Js")  # the river brings a flush
CALL = Action.CALL


@functools.cache
def solved():
    return df.solve(GAME, BETTING, 6, iterations=60, seed=1, threads=1)


@functools.cache
def real_turns():
    """For the lines that most often get to the turn, and one with a refusal: the hands by seat."""
    tables = df.Tables.from_cards(["", ""], BOARD[:4], GAME, BETTING, count=60_000, seed=1)
    found = collections.defaultdict(list)
    while len(tables):
        tables.step(solved()(tables.seen()))
        seen, holes = tables.seen(), tables.holes
        for row in np.flatnonzero((seen.street == TURN) & ~tables.done):
            found[tuple(seen.history[row][seen.history[row] >= 0].tolist())].append(holes[row])
        tables = tables.take((seen.street < TURN) & ~tables.done)
    common = sorted(found, key=lambda line: -len(found[line]))
    refusal = next(line for line in common if Action.REFUSE in line)
    texture = int(texture_of(np.array(BOARD[:3])))
    return [
        (
            Moment(*solved()._tree.follow_actions(line, texture), df.Cards(BOARD[:4])),
            np.array(found[line]),
        )
        for line in (*common[:3], refusal)
    ]


def test_a_sampled_range_is_what_real_tables_bring_to_the_turn():
    for at, hands in real_turns():
        for seat in (0, 1):
            holes = solved()._player.resolver.sample_on(df.Cards(BOARD[:3]))
            sample = holes.final_hands(at, seat, 4000, Stream(1), 0)
            sampled, real = (
                df.strength(each, at.board, GAME)
                for each in (df.hand_at(sample.indexes), hands[:, seat])
            )
            for half in ("draw", "omaha"):
                first, second = getattr(sampled, half), getattr(real, half)
                error = second.std() * np.sqrt(1 / len(second) + 1 / 500)
                assert first.mean() == pytest.approx(second.mean(), abs=4 * error)


def test_solving_again_from_either_street_lowers_what_a_real_best_response_wins():
    gains = np.zeros(3)
    for at, hands in real_turns()[:2]:
        first, second = (
            Hands(df.hand_index(each), np.ones(len(each)), as_sets(each))
            for each in hands.transpose(1, 0, 2)
        )
        samples = [second.take(np.arange(start, min(len(hands), 3000), 2)) for start in (0, 1)]
        for number, strategy in enumerate(
            (solved(), solved().resolving("river"), solved().blueprint())
        ):
            found = respond(
                strategy._player.resolver.endgame(at), 0, first.take(slice(80)), samples, 1
            )[1]
            gains[number] += (found.best - found.played).sum() / found.faced.sum()
    assert gains.min() > 0
    assert max(gains[:2]) < 0.8 * gains[2]


def river_model(ranges):
    tree = Spot(BOARD, GAME, df.Betting(raise_cap=2), 16).tree(lambda _: 0)
    return Model(tree, Street((25, 25), level_endings(5)), ranges)


def test_with_no_intruders_a_seat_learns_as_it_would_by_plain_cfr(rng):
    """`Learner.iterate` is checked by OpenSpiel. Its seats take their turns as they do for seat
    1."""
    ranges = rng.dirichlet(np.ones(25), 2)
    plain, guarded = (Learner(river_model(ranges), 1) for _ in range(2))
    for _ in range(8):
        plain.iterate()
    guarded.resolve(1, Gadget(ranges[1], ranges[0], *np.zeros((2, 25)), 1), 8)
    assert np.array_equal(plain.finish()[0], guarded.finish()[0])


def test_intruders_keep_a_hand_outside_the_range_from_winning_more_than_its_bound():
    """Seat 1 is taken to have only the weakest hands, against which seat 0 could do anything."""
    everything, weakest = np.full(25, 1 / 25), np.eye(25)[0]

    def best_by_bucket(learner):
        learner.finish()
        return Pass(learner.model.tree, learner.model.street, 1, "respond").walk(0, everything)[1]

    sound = Learner(river_model([everything] * 2), 1)
    for _ in range(200):
        sound.iterate()
    bounds, excess = best_by_bucket(sound), []
    for most_intruders in (0, 1):
        learner = Learner(river_model([everything, weakest]), 1)
        learner.resolve(0, Gadget(everything, weakest, np.full(25, most_intruders), bounds, 1), 400)
        excess.append((best_by_bucket(learner) - bounds).max())
    assert excess[0] > 0.4
    assert excess[1] < 0.1


def after(history, stub=()):
    holes = df.deal(300, 10, dead=[*BOARD, *df.parse_cards("Ac Ad 7h 7s")], seed=1)
    tables = df.Tables.from_cards(holes.reshape(-1, 2, 5), BOARD, GAME, BETTING, stub, seed=1)
    for action in history:
        tables.step(action)
    return tables.seen()


CHECKED = [CALL, CALL, 3, 3, CALL, CALL]


@pytest.mark.parametrize("on_river", [[], [CALL, Action.RAISE]])
def test_the_bot_and_the_chart_play_the_same_river(on_river):
    history, strategies = (
        [*CHECKED, *on_river],
        (solved(), solved().resolving("river"), solved().blueprint()),
    )
    seen = after(history)
    draw, omaha = np.divmod(
        solved()._blueprint.grid.boxes(GAME, BOARD, df.hand_index(seen.hand)), 6
    )
    charts = [strategy.chart(history, BOARD) for strategy in strategies]
    for strategy, chart in zip(strategies, charts, strict=True):
        played = strategy.probabilities(seen)[:, chart.actions]
        assert np.allclose(played[:, -1], chart.probabilities[-1, draw, omaha], atol=1e-6)
    assert charts[0] != charts[1] != charts[2]


@pytest.mark.parametrize("street", ["turn", "river"])
def test_river_values_are_those_of_a_showdown_against_the_range_that_bet(street):
    """A call ends the hand, and wins from nothing to all of the 8 + 4 + 4 chips, less its 4."""
    seen = after([*CHECKED, Action.RAISE])
    calls = solved().resolving(street).action_values(seen)[:, CALL]
    found = df.strength(seen.hand, BOARD, GAME)
    assert -4 <= calls.min() < 0
    assert 4 < calls.max() <= 12
    assert np.corrcoef(calls, found.draw + found.omaha)[0, 1] > 0.8
    assert np.isnan(solved().blueprint().action_values(seen)[:, CALL]).all()


def test_the_order_of_a_flop_and_the_caches_change_nothing():
    chart = solved().chart(CHECKED, BOARD)
    df.clear_caches()
    assert solved().chart(CHECKED, "3d 8s 4s Kh Js") == chart


def test_an_open_card_narrows_the_range():
    heart, spade = (after([CALL, CALL, 3, 1, Action.KEEP], f"Ac Ad 7{suit}") for suit in "hs")
    assert np.array_equal(*map(solved().blueprint().probabilities, (heart, spade)))
    assert not np.array_equal(*map(solved().probabilities, (heart, spade)))


def test_where_it_solves_from_is_stored(tmp_path):
    for strategy in (solved(), solved().resolving("River"), solved().blueprint()):
        strategy.save(tmp_path / "saved")
        for copy in (df.Strategy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(strategy))):
            assert copy.chart(CHECKED, BOARD) == strategy.chart(CHECKED, BOARD)
    with pytest.raises(df.DramahaError, match='"turn" or the "river"'):
        solved().resolving("flop")
