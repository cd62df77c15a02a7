"""The parts of the solver for three seats or more: merged trees, and the sampled walk."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast._native.models import Moves, Street, level_endings
from dramaha_fast._native.multiway import Sampler, Samples
from dramaha_fast._native.trees import FLOP, ONE_REFUSED, STREETS
from dramaha_fast.solver.merged_trees import MergedTree

LEVELS = 2
BUCKETS = LEVELS**2
START = np.array([0.4, 0.1, 0.3, 0.2])
SIX = df.Betting("pot-limit", [200, 9, 200, 40, 200, 70], sizes=(0.5, 1), raise_cap=5)


def digits(key):
    return f"{int(key):016x}".rstrip("0")


def random_keys(rng, tree, count):
    rest = rng.choice(list("123"), (count, 14), p=[0.8, 0.15, 0.05])
    starts = rng.choice([digits(root) for root in tree.keys[:3]], count)
    return np.array([int(a + "".join(b), 16) for a, b in zip(starts, rest, strict=True)], np.uint64)


def test_a_decision_belongs_to_the_node_that_tells_the_most_of_it(rng):
    roots = MergedTree(df.game("high"), SIX)
    met = random_keys(rng, roots, 5000)
    tree, weights = roots.for_census(met, np.ones(len(met)), 20)
    told = list(map(digits, tree.keys))
    assert len(set(map(len, told))) > 8
    keys = np.concatenate([met[:200], random_keys(rng, roots, 200)])
    for key, node in zip(map(digits, keys), tree.nodes_for(keys), strict=True):
        assert told[node] == max((each for each in told if key.startswith(each)), key=len)

    assert np.array_equal(weights, np.bincount(tree.nodes_for(met), minlength=len(told)))
    assert weights[~np.isin(tree.keys, roots.keys)].min() >= 20


def test_a_node_has_a_row_for_each_action_of_the_real_table():
    game = df.game("sviten", turn_first=True, max_draw=3)
    tree, tables = MergedTree(game, SIX), df.Tables(40, game, SIX, seed=1, auto_reset=False)
    while not tables.done.all():
        seen = tables.seen()
        for row in np.flatnonzero(~tables.done):
            _, node = tree.follow_actions([each for each in seen.history[row] if each >= 0])
            legal = np.flatnonzero(seen.legal[row])
            assert node.player == seen.seat[row]
            assert node.actions == ((0, 1, 3, 7) if legal[0] == 0 else tuple(legal))
            assert (
                node.rows.stop - node.rows.start == len(node.actions) or legal[0] == df.Action.KEEP
            )
        tables.step(df.bots.random(seen))


class Toy:
    """A model of four buckets, which only a draw changes. Every node plays by `chances`."""

    def __init__(self, game, betting, chances, draws):
        self.tree = tree = MergedTree(game, betting)
        stay, entries = Moves({0: np.eye(BUCKETS)}), (BUCKETS, BUCKETS)
        drawing = Moves(draws, dict.fromkeys(draws, np.eye(BUCKETS)))
        street = Street(entries, level_endings(LEVELS), moves=[stay] * 2)
        streets = [street]
        for moves in (drawing, stay, stay):
            streets.insert(0, Street(entries, level_endings(), streets[:1], [moves] * 2))
        self.values = [
            np.zeros((tree.size.rows[each], BUCKETS), np.float32) for each in (*STREETS, FLOP)
        ]
        for number, street in enumerate(streets):
            counts = tree.rows_of(np.unique(tree.nodes_of_rows(number)))[1]
            table = np.vstack([chances(count) for count in counts]).astype(np.float32)
            street.learn_in(table, np.zeros_like(table))
        noises, pots = np.zeros((2, len(tree.keys)), np.float32)
        self.sampler = Sampler((tree, streets[0]), None, START, noises, pots, self.values)
        self.samples = Samples(2_000_000)

    def first_values(self, number, actions):
        """(actions, buckets): what the hero of this hand nets, at its first decision."""
        self.sampler.walk(1, number, 0, self.samples)
        return self.samples._numbers[BUCKETS : BUCKETS * (1 + actions)].reshape(-1, BUCKETS).copy()


def paid(game, stakes, buckets, hero, rake):
    """By the rules, but with no odd chip."""
    draws, omahas = zip(*(divmod(each, LEVELS) for each in buckets), strict=True)
    won, below = Fraction(0), 0
    for level in sorted(set(stakes)):
        seats = [seat for seat, stake in enumerate(stakes) if stake >= level]
        pot, below, rake = (level - below) * len(seats) - rake, level, 0
        all_bust = game._busts_play_omaha and not any(draws[seat] for seat in seats)
        for ranks in (omahas if all_bust else draws, omahas):
            winners = [seat for seat in seats if ranks[seat] == max(ranks[each] for each in seats)]
            won += Fraction(pot, 2 * len(winners)) * (hero in winners)
    return float(won - stakes[hero])


@pytest.mark.parametrize("rules", [{}, {"over_21": "bust", "all_bust": "omaha"}])
def test_a_showdown_pays_ties_side_pots_and_the_rake_by_the_rules(rules):
    game, stakes = df.game("21", max_draw=0, **rules), [50, 10, 80, 30, 50]
    betting = df.Betting("limit", stakes, antes=80, bomb_pot=True, rake=0.1, rake_cap=7)
    toy = Toy(game, betting, lambda count: np.ones((count, BUCKETS)), {0: np.eye(BUCKETS)})
    for hero in range(len(stakes)):
        expected = np.zeros(BUCKETS)
        for buckets in itertools.product(range(BUCKETS), repeat=len(stakes)):
            chance = START[list(buckets)].prod() / START[buckets[hero]]
            expected[buckets[hero]] += chance * paid(game, stakes, buckets, hero, 7)
        assert toy.first_values(hero, 1)[0] == pytest.approx(expected, abs=1e-3)


def test_the_walks_values_are_those_of_dealing_buckets_and_playing_them_out(rng):
    """With a rare count, an open card, folds and raises, so that each way of sampling is met."""
    game = df.game("sviten", max_draw=2)
    betting = df.Betting("limit", [200] * 3, raise_cap=2)
    by_count = {count: rng.random((count, BUCKETS)) ** 2 for count in (1, 2, 3)}
    by_count[3][0] /= 30  # as a draw, standing pat is rare
    draws = {each: rng.dirichlet([0.5] * BUCKETS, BUCKETS) for each in (0, 1, 2, ONE_REFUSED)}
    keeps = rng.random((BUCKETS, 1))
    moves = draws | {1: draws[1] * keeps, ONE_REFUSED: draws[ONE_REFUSED] * (1 - keeps)}
    toy = Toy(game, betting, by_count.get, moves)
    walked = np.array([toy.first_values(3 * number + 2, 3) for number in range(1500)])

    def pick(chances):
        running = chances.cumsum(axis=1)
        return (running > rng.random((len(chances), 1)) * running[:, -1:]).argmax(axis=1)

    count = 60_000
    tables, every = df.Tables(count, game, betting, seed=1, auto_reset=False), np.arange(count)
    buckets = rng.choice(BUCKETS, (count, 3), p=START)
    dealt, firsts = buckets[:, 2].copy(), rng.integers(1, 3, count)
    tables.step(df.Action.FOLD + firsts)
    while not tables.done.all():
        seen, actions = tables.seen(), np.zeros(count, int)
        own, legal = (
            buckets[every, seen.seat],
            seen.legal & np.isin(range(37), (0, 1, 3, *range(32, 37))),
        )
        for size, weights in by_count.items():
            rows = np.flatnonzero(legal.sum(axis=1) == size)
            listed = np.nonzero(legal[rows])[1].reshape(-1, size)
            offered = legal[rows, df.Action.KEEP]
            chances = weights.T[own[rows]]
            chances[offered] = (
                np.hstack([keeps, 1 - keeps])[own[rows[offered]], :size] if size == 2 else 0
            )
            actions[rows] = listed[np.arange(len(rows)), pick(chances)]
        for action, outcome in {
            0: 0,
            3: 2,
            df.Action.KEEP: 1,
            df.Action.REFUSE: ONE_REFUSED,
        }.items():
            rows = np.flatnonzero((actions == action) & ~tables.done)
            buckets[rows, seen.seat[rows]] = pick(draws[outcome][own[rows]])
        tables.step(actions)

    won = -tables.committed[:, 2].astype(float)
    for ranks in np.divmod(buckets, LEVELS):
        ranks = np.where(tables.folded, -1, ranks)
        wins = ranks == ranks.max(axis=1, keepdims=True)
        won += tables.committed.sum(axis=1) / 2 * wins[:, 2] / wins.sum(axis=1)
    for first, bucket in itertools.product((1, 2), range(BUCKETS)):
        played, sampled = won[(firsts == first) & (dealt == bucket)], walked[:, first, bucket]
        error = np.sqrt(played.var() / len(played) + sampled.var() / len(sampled))
        assert abs(played.mean() - sampled.mean()) < 4 * error < 1.5
