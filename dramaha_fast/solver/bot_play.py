"""What a strategy does at real tables: each action's chance, and its value."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.models import Bytes
from .._native.play import CALL, FOLD, KEEP, NO_CARD, RAISE, Play, Setup
from .._native.trees import FLOP, MOST_CHILDREN, PREFLOP, RIVER, STREETS, TURN, Histories
from ..cards import Cards
from ..play import Seen
from ..play.stakes import Betting, stored_betting
from .blueprint_holes import MARGIN, choose_discards, steps_for, value_discards
from .blueprints import Blueprint
from .default_play import call_or_draw
from .features import read_after_draw, read_before_flop, read_on_flop
from .flops import texture_of
from .holdings import river_number, with_sorted_flop
from .resolving import RealStreet, Resolver, spot_betting
from .spots import Spot
from .sure_calls import is_sure_to_gain
from .trees import Tree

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

    def add_values(
        self, rows: Rows, tree: Tree, readings: NDArray[Any], moves: Any, payoffs: NDArray[Any]
    ) -> None:
        """Counts the payoffs from here on, and scales them from the tree's pot to the real one."""
        given_up = tree.payoffs(readings["node"])
        own = given_up[np.arange(len(rows)), self.seen.seat[rows]]
        values = (payoffs - own[:, None]) * (self.seen.pot[rows] / -given_up.sum(axis=1))[:, None]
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
    tree: Tree, table: NDArray[Any], nodes: NDArray[np.int32], buckets: Any, elsewhere: float
) -> NDArray[Any]:
    """(nodes, MOST_CHILDREN), from each one's rows of a table."""
    first_rows, children = tree.rows_of(nodes)
    is_child = np.arange(MOST_CHILDREN) < children[:, None]
    rows = first_rows[:, None] + np.where(is_child, np.arange(MOST_CHILDREN), 0)
    return np.where(is_child, table[rows, buckets[:, None]], elsewhere)


def _chances(tree: Tree, table: Bytes, nodes: NDArray[np.int32], buckets: Any) -> Floats:
    weights = _gather(tree, table, nodes, buckets, 0.0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _histories(seen: Seen, columns: Any = slice(None)) -> Histories:
    actions, amounts = seen.history[:, columns], seen.history_amounts[:, columns]
    return Histories(actions, amounts, seen.seat.astype(np.uint8), texture_of(seen.board[:, :3]))


class Player(NamedTuple):
    blueprint: Blueprint
    tree: Tree
    resolver: Resolver

    def advise(self, seen: Seen, open_cards: Bytes, with_values: bool) -> Advice:
        """`open_cards` is (rows, seats). NO_CARD may also stand for one that is not known."""
        advice, blueprint = Advice(seen, with_values), self.blueprint
        resolves = {TURN: blueprint.resolves_turns, RIVER: blueprint.resolves_rivers}
        is_deciding = (seen.seat >= 0) & ~seen.legal[:, KEEP]
        for street in STREETS:
            rows = np.flatnonzero(is_deciding & (seen.street == street))
            if len(rows):
                play = self._by_solving if resolves.get(street) else self._by_tables
                play(advice, rows, seen[rows], street, open_cards[rows])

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

    def _by_tables(
        self, advice: Advice, rows: Rows, seen: Seen, street: int, open_cards: Bytes
    ) -> None:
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
        if advice.with_values and street <= FLOP and blueprint.values:
            payoffs = _gather(self.tree, blueprint.values[street], nodes, buckets, np.nan)
            advice.add_values(
                rows[places][~draws], self.tree, readings[~draws], moves[~draws], payoffs[~draws]
            )
        if draws.any():
            steps, first_rows = steps_for(blueprint, discards), self.tree.rows_of(nodes[draws])[0]
            steps = None if steps is None else steps[places[draws]]
            draw = choose_discards(blueprint, discards.masks[places[draws]], steps, first_rows)
            counts = slice(len(draw.masks))
            moves[draws, counts] = draw.masks.T
            by_child[draws, counts] = draw.allowing(
                by_child[draws, counts].T, MARGIN * blueprint.betting.unit
            ).T
            if advice.with_values and steps is not None:
                payoffs = value_discards(blueprint, steps, first_rows)
                advice.add_values(
                    rows[places][draws], self.tree, readings[draws], np.arange(32), payoffs
                )
        advice.add(rows[places], readings["chance"], moves, by_child)

    def _by_solving(
        self, advice: Advice, rows: Rows, seen: Seen, street: int, open_cards: Bytes
    ) -> None:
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
            tree, table, values, readings = self._solve(
                seen[places[:1]], open_cards[places[0]], advice.with_values
            )
            readings = np.repeat(readings[readings["is_in_step"] > 0], len(places))
            each, nodes, moves = (
                np.resize(places, len(readings)),
                readings["node"],
                readings["moves"],
            )
            advice.add(
                rows[each], readings["chance"], moves, _chances(tree, table, nodes, buckets[each])
            )
            if values is not None:
                advice.add_values(
                    rows[each],
                    tree,
                    readings,
                    moves,
                    _gather(tree, values, nodes, buckets[each], np.nan),
                )

    def _solve(
        self, seen: Seen, open_cards: Bytes, with_values: bool
    ) -> tuple[Tree, Bytes, Any, NDArray[Any]]:
        """For one row: the tree, the street's table and any values, and the hand's readings
        there."""
        street, seat = int(seen.street[0]), int(seen.seat[0])
        first = TURN if self.blueprint.resolves_turns else RIVER
        real = self._real_street(seen, first, open_cards)
        tree, tables, values = self.resolver.solve(real, seat, with_values and street == first)

        real_betting = spot_betting(seen.betting, real.spot.betting.stacks)
        setup = Setup(seen.game, real_betting).start_midway(first, real.spot.pot)
        readings = tree.follow(setup, _histories(seen, _bets_on(seen, first, RIVER)))
        if street == first:
            return tree, tables[0], values, readings
        board = Cards(seen.board[0].tolist())
        if with_values:
            start = _likeliest(tree.follow(setup, _histories(seen, _bets_on(seen, TURN, TURN))))
            values = self.resolver.river_values(real, seat, start, board)
        return tree, tables[1 + river_number(board)], values, readings

    def _real_street(self, seen: Seen, street: int, open_cards: Bytes) -> RealStreet:
        """Of one row, at the start of a street's betting."""
        play, before = (
            Play(Setup(seen.game, _own_stacks(seen))),
            _histories(seen, ~_bets_on(seen, street, RIVER)),
        )
        for action, amount in zip(
            before.actions[0].tolist(), before.amounts[0].tolist(), strict=True
        ):
            if action >= 0:
                play.step(min(action, RAISE), amount)
        board = seen.board[0, : street + 2].tolist()
        betting = spot_betting(seen.betting, play.stacks, self.blueprint.betting)
        spot = Spot(with_sorted_flop(board), seen.game, betting, play.pot)
        node = _likeliest(self.tree.follow(seen._observations.setup, before))
        return RealStreet(
            spot, node, tuple(None if card == NO_CARD else card for card in open_cards.tolist())
        )


def _own_stacks(seen: Seen) -> Betting:
    terms: dict[str, Any] = vars(seen.betting) | {"stacks": seen.starting_stacks[0].tolist()}
    return stored_betting(**terms)


def _bets_on(seen: Seen, first: int, last: int) -> NDArray[np.bool]:
    """Which of one row's actions are the betting of these streets."""
    streets = seen.history_streets[0]
    return np.asarray((seen.history[0] >= FOLD) & (streets >= first) & (streets <= last))


def _likeliest(readings: NDArray[Any]) -> int:
    return int(readings["node"][readings["chance"].argmax()])
