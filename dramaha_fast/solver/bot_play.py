"""What a strategy does at real tables: each action's chance, and its value."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.models import Bytes
from .._native.play import CALL, FOLD, KEEP, NO_CARD, Setup
from .._native.trees import FLOP, MOST_CHILDREN, PREFLOP, RIVER, STREETS, TURN, Histories
from ..cards import Cards
from ..play import Seen
from .blueprint_holes import MARGIN, choose_discards, steps_for, value_discards
from .blueprints import Blueprint
from .default_play import call_or_draw
from .features import read_after_draw, read_before_flop, read_on_flop
from .flops import texture_of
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


def _histories(seen: Seen, keeps: Any = True) -> Histories:
    actions = np.where(keeps, seen.history, np.int8(-1))
    return Histories(
        actions, seen.history_amounts, seen.seat.astype(np.uint8), texture_of(seen.board[:, :3])
    )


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
        by_child = _gather(self.tree, blueprint.weights[street], nodes, buckets, 0.0)
        by_child /= by_child.sum(axis=1, keepdims=True)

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
            one = seen[places[:1]]
            real = self._real_street(one, street, open_cards[places[0]])
            tree, table, values = self.resolver.solve(real, int(one.seat[0]), advice.with_values)
            readings = self._follow_from(real, tree, one, street)
            readings = np.repeat(readings[readings["is_in_step"] > 0], len(places))
            each = np.resize(np.array(places), len(readings))
            by_child = _gather(tree, table, readings["node"], buckets[each], 0.0)
            advice.add(
                rows[each],
                readings["chance"],
                readings["moves"],
                by_child / by_child.sum(axis=1, keepdims=True),
            )
            if values is not None:
                payoffs = _gather(tree, values, readings["node"], buckets[each], np.nan)
                advice.add_values(rows[each], tree, readings, readings["moves"], payoffs)

    def _real_street(self, seen: Seen, street: int, open_cards: Bytes) -> RealStreet:
        """Of the one row of `seen`, at the start of a street's betting."""
        is_since = (seen.history >= FOLD) & (seen.history_streets >= street)
        readings = self.tree.follow(seen._observations.setup, _histories(seen, ~is_since))
        put_in = [
            sum(
                int(
                    seen.history_amounts[
                        is_since & (seen.history_seats == seat) & (seen.history_streets == each)
                    ].max(initial=0)
                )
                for each in (TURN, RIVER)
            )
            for seat in (0, 1)
        ]
        stacks = [
            behind + chips for behind, chips in zip(seen.stacks[0].tolist(), put_in, strict=True)
        ]
        board, pot = Cards(seen.board[0, : street + 2].tolist()), int(seen.pot[0]) - sum(put_in)
        spot = Spot(
            Cards((*sorted(board[:3]), *board[3:])),
            seen.game,
            spot_betting(seen.betting, stacks, self.blueprint.betting),
            pot,
        )
        node, shown = (
            _likeliest(readings),
            tuple(None if card == NO_CARD else card for card in open_cards.tolist()),
        )
        if street == TURN:
            return RealStreet(spot, node, shown)
        turn, line = self._real_street(seen, TURN, open_cards), node
        if self.blueprint.resolves_turns:
            line = _likeliest(self._follow_from(turn, self.resolver.tree(turn.spot), seen, TURN))
        return RealStreet(spot, node, shown, turn, line)

    def _follow_from(self, real: RealStreet, tree: Tree, seen: Seen, street: int) -> NDArray[Any]:
        """The readings of one street's real betting, in a tree that starts there."""
        spot = real.spot._replace(betting=spot_betting(seen.betting, real.spot.betting.stacks))
        is_here = (seen.history >= FOLD) & (seen.history_streets == street)
        histories = _histories(seen)._replace(
            actions=seen.history[is_here][None], amounts=seen.history_amounts[is_here][None]
        )
        return tree.follow(Setup(spot.game, spot.betting).start_midway(street, spot.pot), histories)


def _likeliest(readings: NDArray[Any]) -> int:
    return int(readings["node"][readings["chance"].argmax()])
