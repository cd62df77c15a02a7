"""What the tests of the spot solvers share: small ranges, and a grade by brute force."""

import copy
import functools
import itertools
import math
import warnings
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from play_support import CALL, FOLD, RAISE

import dramaha_fast as df
from dramaha_fast import reference
from dramaha_fast.reference.betting import Chips
from dramaha_fast.solver import cfr, flop_learning, turn_resolving
from dramaha_fast.solver.abstraction import Detail
from dramaha_fast.solver.responses import Bounds

RIVER, TURN, FLOP = "Ks 9s 8d 4s 2c", "Ks 9s 8d 4s", "Ks 9s 8d"
NUTS, AIR, CATCHER = "AsQsAhAdAc", "7h6h5d3d3h", "JhJdTcTh5c"
ONE_BET = df.Betting(raise_cap=1)
SOLVERS = {3: df.solve_flop, 4: df.solve_turn, 5: df.solve_river}


def solve(board, *spot, **options):
    """On any street. Few iterations are meant, so a missed target is no news."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the iterations ran out")
        return SOLVERS[len(df.parse_cards(board))](board, *spot, **{"threads": 1} | options)


def play_at_random(monkeypatch):
    """Spoils every table that is learnt from now on."""
    monkeypatch.setattr(cfr, "finish_strategy", lambda *given: given[-1].fill(1))


def shrink_the_flop(monkeypatch):
    """Small samples, and no attack."""
    for name, size in (("HOLES", 2000), ("FINALS_A_TURN", 500), ("DRAWS_COUNTED", 10_000)):
        monkeypatch.setattr(flop_learning, name, size)
    monkeypatch.setattr(flop_learning, "attack_flop", lambda *_: Bounds(0.0, math.inf, 0.0))


def shrink_later_turns(monkeypatch):
    monkeypatch.setattr(turn_resolving, "DETAIL", Detail(5, 5, 1, 4, 1))
    monkeypatch.setattr(turn_resolving, "FINALS", 500)
    monkeypatch.setattr(turn_resolving, "ITERATIONS", 12)


def clashing_ranges(board, sizes, seed, cards=18):
    """From a short deck, so that most pairs of hands share a card. Some hands are in both."""
    random = np.random.default_rng(seed)
    deck = random.permutation([card for card in range(52) if card not in df.parse_cards(board)])
    pool = [random.permutation(deck[:cards])[:5] for _ in range(max(sizes) * 8 // 5)]
    pool = np.unique(np.sort(pool), axis=0)
    chosen = [random.permutation(pool)[:size] for size in sizes]
    chosen[1][0] = [card for card in deck if card not in chosen[0][0]][:5]  # one pair fits
    chosen[1] = np.unique(np.sort(chosen[1]), axis=0)
    return [df.Range.from_hands(hands, random.random(len(hands)) + 0.1) for hands in chosen]


def listed(hands):
    """A range's hands and their weights."""
    weights = hands.weights
    indexes = np.flatnonzero(weights)
    return df.hand_at(indexes), weights[indexes]


def decisions(solution, history=()):
    """The history of each one, at or below this one."""
    if actions := solution.actions(history):
        yield history
        for action in actions:
            yield from decisions(solution, (*history, action))


@functools.cache
def _settled_share(first, second, board, game):
    return reference.settle([first, second], board, game, [2, 2]).payouts[0] / 4


class Line(NamedTuple):
    """The reference's chips after a history. Its streets are 2 for the turn and 3 for the river."""

    history: tuple
    street: int
    chips: Chips

    @property
    def player(self):
        return None if any(self.chips.folded) else self.chips.player


class BruteForce:
    """Plays a turn or a river for every pair of hands on every river, by the reference's betting
    and payouts. Of the solution it asks only `probabilities`. Arrays are (rivers, hands)."""

    def __init__(self, solution, ranges, sizes=None, locks=None, by_reference=True):
        self.solution, self.sizes, self.locks = solution, sizes or {}, locks or {}
        self.hands, self.weights = zip(*map(listed, ranges), strict=True)
        board, game = tuple(solution.board), solution.game
        rivers = [(*board, card) for card in range(52) if card not in board]
        self.boards = [board] if len(board) == 5 else rivers
        self.live = [
            np.array([~np.isin(each, b).any(axis=1) for b in self.boards]) for each in self.hands
        ]
        apart = (self.hands[0][:, None, :, None] != self.hands[1][:, None]).all(axis=(2, 3))
        self.fits = apart & self.live[0][:, :, None] & self.live[1][:, None]
        self.shares, places = np.zeros(self.fits.shape), np.nonzero(self.fits)
        deals = self.hands[0][places[1]], self.hands[1][places[2]], np.array(self.boards)[places[0]]
        if by_reference:
            rows = zip(*(map(tuple, each.tolist()) for each in deals), strict=True)
            self.shares[places] = [_settled_share(*each, game) for each in rows]
        else:
            self.shares[places] = df.shares(np.stack(deals[:2], 1), deals[2], game)[:, 0].mean(-1)

        betting = solution.betting
        chips = Chips(
            betting.structure, betting.stacks, (), (0, 0), betting.bet_sizes, betting.raise_cap
        )
        chips.dead_money = solution.pot
        chips.start_round(len(board) - 2)
        self.root = Line((), len(board) - 2, chips)
        self.chances = functools.cache(self.chances)

    def amounts(self, line):
        """By action. A size that repeats an earlier one goes by the earlier number."""
        chips, seat, betting = line.chips, line.player, self.solution.betting
        found = {FOLD: 0, CALL: 0} if chips.to_call(seat) else {CALL: 0}
        if legal := chips.raises(seat):
            sizes = [*betting.sizes, *["all-in"] * (betting.structure == "no-limit")]
            pot = chips.pot_raise(seat)
            wanted = [
                legal[-1]
                if size == "all-in"
                else chips.price + math.floor(Fraction(str(size)) * pot)
                for size in sizes
            ]
            totals = [min(max(total, legal[0]), legal[-1]) for total in wanted]
            key = "raises" if chips.price else {2: "turn", 3: "river"}[line.street]
            for size, total in zip(sizes, totals, strict=True):
                if size in self.sizes.get(key, sizes):
                    found[RAISE + totals.index(total)] = total
        return dict(sorted(found.items()))

    def children(self, line):
        for action, amount in self.amounts(line).items():
            chips, street = copy.deepcopy(line.chips), line.street
            move = {FOLD: chips.fold, CALL: chips.call}.get(action)
            move(line.player) if move else chips.raise_to(line.player, amount)
            if chips.player is None and street == 2:
                chips.start_round(street := 3)
            yield Line((*line.history, action), street, chips)

    def lines(self, line=None):
        """Every decision."""
        if (line := line or self.root).player is not None:
            yield line
            for child in self.children(line):
                yield from self.lines(child)

    def chances(self, history, street, seat):
        """(actions, rivers, hands)"""
        boards = self.boards if street == 3 else [None]
        found = np.stack(
            [self.solution.probabilities(history, each, self.hands[seat]) for each in boards], 1
        )
        assert np.allclose(found.sum(axis=0), self.live[seat] if street == 3 else 1)
        return found

    def chances_at(self, line):
        return self.chances(line.history, line.street, line.player)

    def payoffs(self, seat, line):
        """(rivers, the seat's hands, the rival's), at an ending, for pairs that fit or not."""
        chips, betting = line.chips, self.solution.betting
        stake = min(chips.stakes)
        pot = self.solution.pot + 2 * stake
        cap = pot if betting.rake_cap is None else betting.rake_cap
        rake = min(math.floor(Fraction(str(betting.rake)) * pot), cap)
        share = np.full_like(self.shares, chips.folded[1]) if any(chips.folded) else self.shares
        return self.as_seen(seat, 1 - share if seat else share) * (pot - rake) - stake

    @staticmethod
    def as_seen(seat, by_pair):
        return by_pair.transpose(0, 2, 1) if seat else by_pair

    def met(self, seat, reach, payoffs=1):
        return (self.as_seen(seat, self.fits) * payoffs * reach[:, None]).sum(axis=2)

    def walk(self, seat, line, reach):
        """The seat's counterfactual values as played, and by a best response."""
        if line.player is None:
            return np.array(2 * [self.met(seat, reach, self.payoffs(seat, line))])
        chances, children = self.chances_at(line), list(self.children(line))
        if line.player != seat:
            return sum(
                self.walk(seat, each, reach * chance)
                for each, chance in zip(children, chances, strict=True)
            )
        played, best = np.stack([self.walk(seat, each, reach) for each in children], 1)
        known = best if line.street == 3 else best.sum(axis=1, keepdims=True)
        choices = np.arange(len(best))[:, None, None] == known.argmax(axis=0)
        if (lock := self.locks.get(line.history)) is not None:
            lock = np.array(lock, float).reshape(len(best), 1, -1)
            lock = lock if lock.shape[2] == 1 else lock[..., df.hand_index(self.hands[seat])]
            is_free = np.isnan(lock).any(axis=0)
            assert np.allclose(chances, np.where(is_free, chances, lock))
            choices = np.where(is_free, choices, lock)
        return np.array([(chances * played).sum(axis=0), (choices * best).sum(axis=0)])

    def grade(self):
        """Each seat's value, and its best response's."""
        starts = [each[None] for each in self.weights]
        dealt = (self.met(0, starts[1]) * starts[0]).sum()
        by_seat = [self.walk(seat, self.root, starts[1 - seat]) * starts[seat] for seat in (0, 1)]
        return np.array([each.sum(axis=(1, 2)) for each in by_seat]).T / dealt

    def exploitability(self):
        values, best = self.grade()
        return (best - values).mean() / self.solution.pot

    def reaches(self, history):
        line, reaches = self.root, [each[None] for each in self.weights]
        for action in history:
            child = list(self.amounts(line)).index(action)
            reaches[line.player] = reaches[line.player] * self.chances_at(line)[child]
            line = list(self.children(line))[child]
        return reaches

    def check_grade(self):
        solution, (values, best) = self.solution, self.grade()
        for line in self.lines():
            amounts = zip(
                solution.actions(line.history), solution.amounts(line.history), strict=True
            )
            assert (solution.player(line.history), dict(amounts)) == (
                line.player,
                self.amounts(line),
            )
        exact = pytest.approx((best - values).mean() / solution.pot, abs=1e-9)
        assert (solution.bounds, solution.bounds_stderr) == ((exact, exact), 0)
        assert solution.values == pytest.approx(values, abs=1e-9 * solution.pot)
        if len(solution.board) == 5:
            assert solution.best_reply_values == pytest.approx(best, abs=1e-9 * solution.pot)

    def check_queries(self, line, river=0):
        """At one decision, and if that is on the river, on one card."""
        solution, seat, reaches = self.solution, line.player, self.reaches(line.history)
        rivers = slice(river, river + 1) if line.street == 3 else slice(None)
        at = line.history, self.boards[river] if line.street == 3 else solution.board

        def on_board(by_river):
            return np.broadcast_to(by_river, (len(self.boards), by_river.shape[-1]))[rivers]

        for i, found in enumerate(solution.ranges(*at)):
            expected = on_board(reaches[i] * self.live[i]).max(axis=0)
            assert found.weights[df.hand_index(self.hands[i])] == pytest.approx(expected)
            assert len(found) == np.count_nonzero(expected)

        met = on_board(self.met(seat, reaches[1 - seat])).sum(axis=0)
        won = [self.walk(seat, each, reaches[1 - seat])[0] for each in self.children(line)]
        values = np.array([on_board(each).sum(axis=0) for each in won]) / np.where(met, met, np.nan)
        found = solution.action_values(*at, self.hands[seat])
        assert found == pytest.approx(values, abs=1e-5 * solution.pot, nan_ok=True)

        chances = np.array([on_board(each)[0] for each in self.chances_at(line)])
        dealt, report = on_board(reaches[seat])[0] * met, solution.report(*at)
        if not dealt.any():
            assert np.isnan([*solution.frequencies(*at), report.total.value]).all()
            assert report.draw == report.omaha == {}
            return
        assert solution.frequencies(*at) == pytest.approx(chances @ dealt / dealt.sum())
        comes = dealt > 0
        hands, dealt, chances = self.hands[seat][comes], dealt[comes], chances[:, comes]
        worth = (chances * values[:, comes]).sum(axis=0)
        for by_name, names in (
            ({"": report.total}, np.full(len(hands), "")),
            (report.draw, df.categories(solution.game)[df.draw_rank(hands, solution.game)]),
            (report.omaha, df.categories("high")[df.omaha_rank(hands, at[1])]),
        ):
            assert set(by_name) == set(names)
            for name, category in by_name.items():
                weights = dealt * (names == name) / dealt[names == name].sum()
                assert category.share == pytest.approx(dealt[names == name].sum() / dealt.sum())
                assert category.frequencies == pytest.approx(chances @ weights)
                assert category.value == pytest.approx(worth @ weights, abs=1e-5 * solution.pot)

    def extremes(self, seat, line):
        """(rivers, hands): the least that calling down wins, and the most that any play does,
        whatever the rival holds and does."""
        if line.player is None:
            payoffs, fits = self.payoffs(seat, line), self.as_seen(seat, self.fits)
            return payoffs.min(2, where=fits, initial=np.inf), payoffs.max(
                2, where=fits, initial=-np.inf
            )
        children = list(self.children(line))
        least, most = zip(*(self.extremes(seat, each) for each in children), strict=True)
        if line.player == seat:
            least = [least[list(self.amounts(line)).index(CALL)]]
        return np.min(least, axis=0), np.max(most, axis=0)

    def dominated_actions(self):
        """The folds where a call is sure to gain and the calls that are sure to lose, each with
        its history and its greatest chance."""
        for line in self.lines():
            if not line.chips.to_call(seat := line.player):
                continue
            folding, calling = itertools.islice(self.children(line), 2)
            forgone, (least, most) = self.payoffs(seat, folding).max(), self.extremes(seat, calling)
            if line.street == 2:
                least, most = least.min(axis=0), most.max(axis=0)
            folds, calls = self.chances_at(line)[:2] * np.isfinite(least)
            for action, chances in (
                (FOLD, folds * (least > forgone)),
                (CALL, calls * (most < forgone)),
            ):
                if chances.any():
                    yield line.history, action, float(chances.max())
