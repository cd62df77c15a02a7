"""What a strategy does at real tables: each action's chance, and its value."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.models import Bytes
from .._native.play import CALL, FOLD, KEEP, NO_CARD, RAISE, Setup
from .._native.trees import FLOP, MOST_CHILDREN, PREFLOP, RIVER, STREETS, TURN, Decisions, Histories
from ..cards import Cards
from ..play import Seen
from ..play.stakes import Betting, stored_betting
from .blueprint_holes import choose_discards, steps_for, value_discards
from .blueprints import Blueprint, WholeTree
from .default_play import call_or_draw
from .features import read_after_draw, read_before_flop, read_on_flop
from .flops import texture_of
from .holdings import river_number
from .resolving import RealStreet, Resolver, spot_betting
from .sure_calls import is_sure_to_gain
from .trees import Tree, likeliest

Rows = NDArray[np.intp]


class Advice:
    """Adds up each row's readings into arrays (rows, actions)."""

    def __init__(self, seen: Seen, with_values: bool) -> None:
        self.seen, self.with_values = seen, with_values
        self.chances = np.zeros(seen.legal.shape)
        self._values = np.zeros((2, *seen.legal.shape) if with_values else 0)

    def add(self, rows: Rows, chances: Any, moves: Bytes, by_child: Floats) -> None:
        """For readings with these `chances`. `moves` and `by_child` are (readings, children)."""
        np.add.at(self.chances, (rows[:, None], moves), chances[:, None] * by_child)

    def add_values(self, rows: Rows, readings: NDArray[Any], moves: Any, values: Floats) -> None:
        weights = readings["chance"][:, None] * ~np.isnan(values)
        for sums, added in zip(
            self._values, (np.nan_to_num(values) * weights, weights), strict=True
        ):
            np.add.at(sums, (rows[:, None], moves), added)

    @property
    def values(self) -> Floats:
        sums, weights = self._values
        values = sums / np.where(self.seen.legal & (weights > 0), weights, np.nan)
        values[self.seen.legal[:, FOLD], FOLD] = 0
        return np.asarray(values)


def _gather(
    tree: Decisions, table: NDArray[Any], nodes: NDArray[np.int32], buckets: Any, elsewhere: float
) -> NDArray[Any]:
    """(nodes, MOST_CHILDREN), from each one's rows of a table."""
    first_rows, children = tree.rows_of(nodes)
    is_child = np.arange(MOST_CHILDREN) < children[:, None]
    rows = first_rows[:, None] + np.where(is_child, np.arange(MOST_CHILDREN), 0)
    return np.where(is_child, table[rows, buckets[:, None]], elsewhere)


def _chances(tree: Decisions, table: Bytes, nodes: NDArray[np.int32], buckets: Any) -> Floats:
    weights = _gather(tree, table, nodes, buckets, 0.0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _histories(seen: Seen, columns: Any = slice(None)) -> Histories:
    actions, amounts = seen.history[:, columns], seen.history_amounts[:, columns]
    return Histories(actions, amounts, seen.seat.astype(np.uint8), texture_of(seen.board[:, :3]))


class Player(NamedTuple):
    blueprint: Blueprint
    tree: WholeTree
    resolver: Resolver

    def advise(self, seen: Seen, open_cards: Bytes, with_values: bool) -> Advice:
        """`open_cards` is (rows, seats). NO_CARD may also stand for one that is not known."""
        advice = Advice(seen, with_values)
        firsts = self.resolver.first_streets(seen.history, seen.history_streets)
        is_deciding = (seen.seat >= 0) & ~seen.legal[:, KEEP]
        for street in STREETS:
            is_here = is_deciding & (seen.street == street)
            if len(rows := np.flatnonzero(is_here & (firsts > street))):
                self._by_tables(advice, rows, seen[rows], street)
            if len(rows := np.flatnonzero(is_here & (firsts <= street))):
                self._by_solving(advice, rows, seen[rows], firsts[rows], open_cards[rows])

        # An open card goes by the default rule, and a bet that the tree has no room for is called.
        left = 1 - advice.chances.sum(axis=1)
        rows = np.flatnonzero((seen.seat >= 0) & (left > 1e-5))
        if len(rows):
            advice.chances[rows, call_or_draw(seen[rows])] += left[rows]
        rows = np.flatnonzero(advice.chances[:, FOLD])
        if len(rows):
            rows = rows[is_sure_to_gain(seen[rows])]
            advice.chances[rows, CALL] += advice.chances[rows, FOLD]
            advice.chances[rows, FOLD] = 0
        advice.chances /= np.maximum(advice.chances.sum(axis=1, keepdims=True), 1e-300)
        return advice

    def _by_tables(self, advice: Advice, rows: Rows, seen: Seen, street: int) -> None:
        blueprint, board = self.blueprint, seen.board[:, : street + 2]
        readings = self.tree.follow(seen._observations.setup, _histories(seen))
        readings = readings[readings["is_in_step"] > 0]
        places, nodes, moves = readings["row"], readings["node"], readings["moves"]
        if street == PREFLOP:
            features = read_before_flop(seen.hand, seen.game)
        elif street == FLOP:
            features = (discards := read_on_flop(seen.hand, board, seen.game)).best
        else:
            features = read_after_draw(seen.hand, board, seen.game)
        buckets = blueprint.grid.bucket(street, features)[places]
        by_child = _chances(self.tree, blueprint.weights[street], nodes, buckets)

        draws = seen.legal[places, 0]

        def add_values(which: NDArray[np.bool], actions: Any, payoffs: NDArray[Any]) -> None:
            own = places[which]
            values = self.tree.in_chips(payoffs, nodes[which], seen.seat[own], seen.pot[own])
            advice.add_values(rows[own], readings[which], actions, values)

        if advice.with_values and (table := blueprint.values_on(street)) is not None:
            payoffs = _gather(self.tree, table, nodes, buckets, np.nan)
            add_values(~draws, moves[~draws], payoffs[~draws])
        if draws.any():
            steps, first_rows = steps_for(blueprint, discards), self.tree.rows_of(nodes[draws])[0]
            steps = None if steps is None else steps[places[draws]]
            draw = choose_discards(blueprint, discards.masks[places[draws]], steps, first_rows)
            counts = slice(len(draw.masks))
            moves[draws, counts] = draw.masks.T
            by_child[draws, counts] = draw.allowing(by_child[draws, counts].T, blueprint.margin).T
            if advice.with_values and steps is not None:
                add_values(draws, np.arange(32), value_discards(blueprint, steps, first_rows))
        advice.add(rows[places], readings["chance"], moves, by_child)

    def _by_solving(
        self, advice: Advice, rows: Rows, seen: Seen, firsts: Rows, open_cards: Bytes
    ) -> None:
        """For rows on one street. `firsts` has the first street that each may be solved from."""
        street = int(seen.street[0])
        buckets = self.blueprint.grid.bucket(
            street, read_after_draw(seen.hand, seen.board[:, : street + 2], seen.game)
        )
        public = np.hstack(
            [seen.board, open_cards, seen.history, seen.history_amounts, seen.starting_stacks]
        )
        alike: dict[bytes, list[int]] = {}
        for place, facts in enumerate(public):
            alike.setdefault(facts.tobytes(), []).append(place)
        for places in alike.values():
            one = seen[places[:1]]
            starts = range(firsts[places[0]], street + 1)
            streets = (self._real_street(one, each, open_cards[places[0]]) for each in starts)
            if (real := next(filter(self.resolver.can_solve, streets), None)) is None:
                self._by_tables(advice, rows[places], seen[places], street)
                continue
            tree, table, payoffs, readings = self._solve(one, real, advice.with_values)
            readings = np.repeat(readings[readings["is_in_step"] > 0], len(places))
            each = np.resize(places, len(readings))
            nodes, moves = readings["node"], readings["moves"]
            chances = _chances(tree, table, nodes, buckets[each])
            advice.add(rows[each], readings["chance"], moves, chances)
            if payoffs is not None:
                payoffs = _gather(tree, payoffs, nodes, buckets[each], np.nan)
                values = tree.in_chips(payoffs, nodes, _live_before(seen)[each], seen.pot[each])
                advice.add_values(rows[each], readings, moves, values)

    def _real_street(self, seen: Seen, street: int, open_cards: Bytes) -> RealStreet:
        """Of one row, at the start of a street's betting."""
        before = ~_bets_on(seen, street, RIVER) & (seen.history[0] >= 0)
        actions, amounts = (
            seen.history[0, before].tolist(),
            seen.history_amounts[0, before].tolist(),
        )
        moves = tuple(
            (min(action, RAISE), amount * (action >= RAISE))
            for action, amount in zip(actions, amounts, strict=True)
        )
        board = Cards(seen.board[0, : street + 2].tolist())
        shown = tuple(None if card == NO_CARD else card for card in open_cards.tolist())
        return self.resolver.real_street(_own_stacks(seen), moves, board, shown, int(seen.seat[0]))

    def _solve(
        self, seen: Seen, real: RealStreet, with_values: bool
    ) -> tuple[Tree, Bytes, Any, NDArray[Any]]:
        """For one row: the tree, the street's table and any values, and the hand's readings
        there."""
        street, first, board = int(seen.street[0]), real.spot.street, seen.board[0].tolist()
        seat = int(_live_before(seen)[0])
        tree, tables, values = self.resolver.solve(real, seat, with_values and street == first)

        real_betting = spot_betting(seen.betting, real.spot.betting.stacks)
        setup = Setup(seen.game, real_betting).start_midway(first, real.spot.pot)

        def follow(last: int) -> NDArray[Any]:
            histories = _histories(seen, _bets_on(seen, first, last))
            return tree.follow(setup, histories._replace(seats=np.array([seat], np.uint8)))

        if street == first:
            return tree, tables[0], values, follow(RIVER)
        if with_values:
            values = self.resolver.river_values(real, seat, likeliest(follow(TURN)), Cards(board))
        return tree, tables[1 + river_number(Cards(board))], values, follow(RIVER)


def _live_before(seen: Seen) -> NDArray[np.intp]:
    """Each row's seat, counted among those that have not folded."""
    is_earlier = np.arange(seen.betting.seats) < seen.seat[:, None]
    return np.asarray((is_earlier & ~seen.folded).sum(axis=1))


def _own_stacks(seen: Seen) -> Betting:
    terms: dict[str, Any] = vars(seen.betting) | {"stacks": seen.starting_stacks[0].tolist()}
    return stored_betting(**terms)


def _bets_on(seen: Seen, first: int, last: int) -> NDArray[np.bool]:
    """Which of one row's actions are the betting of these streets."""
    streets = seen.history_streets[0]
    return np.asarray((seen.history[0] >= FOLD) & (streets >= first) & (streets <= last))
