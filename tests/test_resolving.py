"""Re-solving a river, checked against the hands that real tables bring there."""

import collections
import functools
import pickle

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast._native.passes import Chain, RiverModel, Shares
from dramaha_fast._native.play import Setup
from dramaha_fast._native.trees import RIVER
from dramaha_fast.cards import card_set
from dramaha_fast.play import Action
from dramaha_fast.solver import resolving
from dramaha_fast.solver.flops import texture_of
from dramaha_fast.solver.lines import chances_at, line_of, sample_range
from dramaha_fast.solver.readings import read_after_draw
from dramaha_fast.solver.regrets import Learner, grow_tree, higher_level_wins, learning_step
from dramaha_fast.solver.river_spots import Holding, RiverSpot
from dramaha_fast.solver.seeds import Stream

GAME = df.game("2-7", max_draw=2, open_card=True)
BETTING = df.Betting("limit", antes=4, bets=(2, 4), raise_cap=2, bomb_pot=True)
BOARD = tuple(df.parse_cards("8s 4s 3d Kh Js").tolist())  # the river brings a flush
CALL = Action.CALL


@functools.cache
def solved():
    return df.solve(GAME, BETTING, 5, iterations=60, seed=1, threads=1)


def cells_of(hands):
    reading = read_after_draw(hands, np.array(BOARD, np.uint8), GAME)
    return solved()._solution.grid.cells(RIVER, reading)


@functools.cache
def real_rivers():
    """For the lines that most often get to the river: the pot, and the hands by seat."""
    tables = df.Tables.from_cards(["", ""], BOARD, GAME, BETTING, count=60_000, seed=1)
    found, blueprint = collections.defaultdict(list), solved().blueprint()
    while len(tables):
        tables.step(blueprint(tables.seen()))
        seen, holes = tables.seen(), tables.holes
        for row in np.flatnonzero((seen.street == RIVER) & ~tables.done):
            history = seen.history[row]
            found[tuple(history[history >= 0].tolist()), int(seen.pot[row])].append(holes[row])
        tables = tables.take((seen.street < RIVER) & ~tables.done)
    common = sorted(found, key=lambda line: -len(found[line]))
    with_open_card = next(line for line in common if Action.REFUSE in line[0])
    return [(*line, np.array(found[line])) for line in (*common[:3], with_open_card)]


def first_node(history):
    return solved()._tree.node_after(history, int(texture_of(np.array(BOARD[:3]))))


def test_the_path_to_a_node_is_the_way_that_led_there(rng):
    tree = grow_tree(Setup(df.game("sviten"), df.Betting("limit", raise_cap=2)), {}, textures=3)
    for _ in range(300):
        number, path = 0, []
        while (node := tree.node(number)).children:
            path.append((node, int(rng.integers(len(node.children)))))
            number = node.children[path[-1][1]]
        assert tree.path_to(number) == path


def test_a_sampled_range_is_what_real_tables_bring_to_the_river():
    solution, tree = solved()._solution, solved()._tree
    holes = resolving._HoleReader(GAME, solution.grid)(card_set(BOARD[:3]))
    chances = functools.partial(chances_at, solution.weights)
    for history, _, hands in real_rivers():
        for seat in (0, 1):
            line = line_of(tree.path_to(first_node(history)), seat, solution.grid, chances, None)
            sample = sample_range(line, holes, BOARD, [], GAME, solution.grid, 8192, Stream(1))
            real_levels = np.divmod(cells_of(hands[:, seat]), 5)
            for sampled, real in zip(np.divmod(sample.cells, 5), real_levels, strict=True):
                error = real.std() * np.sqrt(1 / len(real) + 1 / sample.effective_size)
                mean = np.average(sampled, weights=sample.weights)
                assert mean == pytest.approx(real.mean(), abs=4 * error)


def river_alone(pot):
    holdings = [Holding(df.hand_index([hand]), np.ones(1)) for hand in ("2c3c4c5c6c", "2h3h4h5h6h")]
    return RiverSpot(BOARD, GAME, df.Betting("limit", raise_cap=2), pot, holdings).tree


def test_a_resolved_river_loses_much_less_to_a_reply_that_knows_the_real_ranges():
    gains, shares = np.zeros(2), Shares(higher_level_wins(5), higher_level_wins(5))
    for history, pot, hands in real_rivers()[:3]:
        ranges = [np.bincount(cells_of(hands[:, seat]), minlength=25) for seat in (0, 1)]
        chains = [Chain({RIVER: 25}, each / len(hands)) for each in ranges]
        grader = Learner(river_alone(pot), chains, shares)
        river = resolving.RealRiver(first_node(history), BOARD, (None, None))
        for number, strategy in enumerate((solved(), solved().blueprint())):
            gains[number] += grader.gap([strategy._resolver.weights(river)] * 4)
    assert gains[0] < gains[1] / 2


def resolve(ranges, most_intruders, iterations, busts_play_omaha=False):
    """The commonest river, for any ranges."""
    steps = [learning_step(each + 1) for each in range(iterations)]
    blueprint = solved()._solution.weights[RIVER]
    model = RiverModel(blueprint, higher_level_wins(5), busts_play_omaha, steps)
    arrays = ranges.astype(np.float32), np.full((2, 25), most_intruders, np.float32)
    return model.solve(solved()._tree, first_node(real_rivers()[0][0]), *arrays)


@pytest.mark.parametrize("busts_play_omaha", [False, True])
def test_with_no_intruders_a_river_is_learnt_as_it_would_be_alone(busts_play_omaha, rng):
    """`Learner` is checked by OpenSpiel. Its seats take their turns as they do for seat 1."""
    tree, ranges = river_alone(real_rivers()[0][1]), rng.dirichlet(np.ones(25), 2)
    shares = Shares(higher_level_wins(5), higher_level_wins(5), busts_play_omaha)
    learner = Learner(tree, [Chain({RIVER: 25}, each) for each in ranges], shares)
    for _ in range(8):
        learner.iterate()
    errors = resolve(ranges, 0, 8, busts_play_omaha).astype(int) - learner.strategy()[RIVER]
    nodes = map(tree.node, range(tree.size.nodes))
    own = [errors[node.rows] for node in nodes if node.kind == "bet" and node.player == 1]
    assert np.abs(np.concatenate(own)).max() <= 1


def test_intruders_keep_a_hand_outside_the_range_from_winning_more_than_it_did():
    """Seat 1 is taken to have only the weakest hands, against which seat 0 could do anything."""
    history, pot, _ = real_rivers()[0]
    ranges, shares = np.array([np.full(25, 1 / 25), np.eye(25)[0]]), higher_level_wins(5)
    tree = river_alone(pot)

    def best_by_cell(weights):
        chains = ([Chain({RIVER: 25}, each) for each in (ranges[0], cell)] for cell in np.eye(25))
        graders = (Learner(tree, each, Shares(shares, shares)) for each in chains)
        return np.array([grader.reply_values([weights] * 4)[1] for grader in graders])

    river = resolving.RealRiver(first_node(history), BOARD, (None, None))
    before = best_by_cell(solved().blueprint()._resolver.weights(river))
    assert (best_by_cell(resolve(ranges, 0, 200)) - before).max() > 0.05
    assert (best_by_cell(resolve(ranges, 1, 200)) - before).max() < 0.01


def on_the_river(holes, board, history, stub=()):
    tables = df.Tables.from_cards(holes, board, GAME, BETTING, stub, seed=1)
    for action in history:
        tables.step(action)
    return tables.seen()


CHECKED = [CALL, CALL, 3, 3, CALL, CALL]
HOLES = df.deal(300, 10, dead=[*BOARD, *df.parse_cards("Ac Ad 7h 7s")], seed=1).reshape(-1, 2, 5)


@pytest.mark.parametrize("on_river", [[], [CALL], [CALL, Action.RAISE]])
def test_the_bot_and_the_chart_both_play_the_resolved_river(on_river):
    history = [*CHECKED, *on_river]
    seen = on_the_river(HOLES, BOARD, history)
    draw, omaha = np.divmod(cells_of(seen.hand), 5)
    charts = [strategy.chart(history, BOARD) for strategy in (solved(), solved().blueprint())]
    for strategy, chart in zip((solved(), solved().blueprint()), charts, strict=True):
        played = strategy.probabilities(seen)[:, chart.actions]
        assert np.allclose(played, chart.probabilities[:, draw, omaha].T)
    assert charts[0] != charts[1] == solved().chart(history, BOARD[:3])


def test_the_flops_suit_twin_in_another_order_has_the_same_play():
    assert solved().chart(CHECKED, "3c 8h 4h Ks Jh") == solved().chart(CHECKED, BOARD)


def test_an_open_card_narrows_the_range():
    history = [CALL, CALL, 3, 1, Action.KEEP, CALL, CALL]
    heart, spade = (on_the_river(HOLES, BOARD, history, f"Ac Ad 7{suit}") for suit in "hs")
    assert np.array_equal(*map(solved().blueprint().probabilities, (heart, spade)))
    assert not np.array_equal(*map(solved().probabilities, (heart, spade)))


def test_a_line_that_too_few_hands_play_goes_by_the_tables(monkeypatch):
    monkeypatch.setattr(resolving, "FEWEST_HANDS", 10**6)
    seen, fresh = on_the_river(HOLES, BOARD, CHECKED), df.Strategy(solved()._solution)
    assert np.array_equal(fresh.probabilities(seen), solved().blueprint().probabilities(seen))


def test_a_blueprint_stays_one_when_it_is_stored(tmp_path):
    for strategy in (solved(), solved().blueprint()):
        strategy.save(tmp_path / "saved")
        for copy in (df.Strategy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(strategy))):
            assert copy.chart(CHECKED, BOARD) == strategy.chart(CHECKED, BOARD)
