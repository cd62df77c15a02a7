"""How both seats play the rest of a hand once their cards are final: from a turn, or a river."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._cache import size_of
from .._lazy import lazy
from .._native.models import Floats32, Street, Words
from .._native.passes import Pass
from .._native.play import FOLD
from .._native.trees import RIVER, Node
from ..cards import Cards
from ..games import Game
from .abstraction import Boxes
from .cfr import Model, counterfactual_values
from .dominance import Guard, Mend
from .holdings import (
    Hands,
    Indexes,
    avoid,
    places_in,
    real_endings,
    river_number,
    rivers_after,
)
from .trees import Path, Tree

OpenCards = tuple[int | None, ...]  # by seat, with None where there was none or it is not known


class Moment(NamedTuple):
    """A point in a hand: the way to a node, and the cards that the table has seen by then."""

    path: Path
    node: Node
    board: Cards
    open_cards: OpenCards = (None, None)

    @property
    def shown(self) -> list[int]:
        return [card for card in self.open_cards if card is not None]


class Listed(NamedTuple):
    """A seat's range at the start of a spot. `buckets` has each hand's on the first street, or is
    None if each has its own. `locks` is (rows, hands), with what is fixed of each action's
    chance."""

    indexes: Indexes
    weights: Floats
    buckets: Words | None = None
    locks: Floats | None = None

    @property
    def hands(self) -> Hands:
        return Hands(self.indexes, self.weights)

    def columns(self, places: Indexes) -> NDArray[Any]:
        return places if self.buckets is None else self.buckets[places]

    def with_lock(self, tree: Tree, node: Node, chances: Floats, places: Indexes) -> Floats:
        """`chances` is (actions, places), and keeps what any lock at this decision leaves free."""
        if (rows := tree.lock_rows(node)) is None or self.locks is None:
            return chances
        locked = self.locks[rows, places]
        return np.asarray(locked + np.maximum(1 - locked.sum(axis=0), 0) * chances)


def chances_in(
    table: NDArray[Any], node: Node, columns: NDArray[Any], mend: Mend | None = None
) -> Floats:
    """(actions, columns)"""
    weights = table[node.rows].take(columns, axis=1)
    if mend is not None and FOLD in node.actions:
        mend(node, weights)
    weights = weights.astype(np.float64)
    return np.asarray(weights / weights.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Endgame:
    """`tables` has the first street's, and after a turn's one for each of `rivers_after(board)`.

    A spot's hands are `listed`. Any other endgame takes every hand, by its box on the
    turn. With no `abstraction`, a hand keeps its column on the river. `turn_values` is a table of
    each action's payoff. If it `is_guarded`, a hand leaves out its column's dominated actions.
    """

    tree: Tree
    game: Game
    board: Cards
    tables: Sequence[NDArray[Any]]
    listed: Sequence[Listed] = ()
    abstraction: Boxes | None = None
    turn_values: Floats32 | None = None
    is_guarded: bool = False

    @property
    def nbytes(self) -> int:
        return size_of(list(vars(self).values()))

    @lazy
    def _guard(self) -> Guard:
        return Guard(self.tree, self.game, [each.indexes for each in self.listed])

    def _first_columns(self, seat: int, indexes: Indexes) -> NDArray[Any]:
        if not self.listed:
            assert self.abstraction is not None
            return self.abstraction.boxes(self.game, self.board, indexes)
        return self.listed[seat].columns(places_in(self.listed[seat].indexes, indexes))

    def _river_columns(self, seat: int, indexes: Indexes, board: Cards) -> NDArray[Any]:
        """(rivers_after(board), hands)"""
        if self.abstraction is None or len(self.board) == 5:
            return np.tile(self._first_columns(seat, indexes), (len(rivers_after(board)), 1))
        if len(board) == 5:
            return self.abstraction.boxes(self.game, board, indexes)[None]
        return self.abstraction.river_boxes(self.game, board, indexes)

    def _river(self, board: Cards) -> int:
        """The place of a whole board's table."""
        return 1 + river_number(board) if len(self.board) == 4 else 0

    def holds(self, at: Moment, seat: int, indexes: Indexes) -> NDArray[np.bool]:
        """Which of these hands the seat has a play for."""
        is_live = avoid(indexes, at.board)
        return (
            is_live & (places_in(self.listed[seat].indexes, indexes) >= 0)
            if self.listed
            else is_live
        )

    def chances(self, at: Moment, indexes: Indexes) -> Floats:
        return self._chances([at.node], at.board, indexes)[0]

    def _chances(self, nodes: Sequence[Node], board: Cards, indexes: Indexes) -> list[Floats]:
        """At some decisions of one seat, in order."""
        found = []
        for street, alike in itertools.groupby(nodes, lambda node: node.street):
            seat, shown = nodes[0].player, Cards(board[: street + 2])
            if shown == self.board:
                table, columns = self.tables[0], self._first_columns(seat, indexes)
            else:
                table = self.tables[self._river(board)]
                columns = self._river_columns(seat, indexes, board)[0]
            mend = self._guard.mender(seat, indexes, shown) if self.is_guarded else None
            for node in alike:
                chances = chances_in(table, node, columns, mend)
                if self.tree.lock_rows(node) is not None:
                    places = places_in(self.listed[seat].indexes, indexes)
                    chances = self.listed[seat].with_lock(self.tree, node, chances, places)
                found.append(chances)
        return found

    def range_at(self, at: Moment, seat: int, start: Hands | None = None) -> Hands:
        """The seat's hands, each weighed by its chance of having played this way."""
        hands = self.listed[seat].hands if start is None else start
        hands = hands.take(avoid(hands.indexes, at.board[len(self.board) :]))
        own = [(node, child) for node, child in at.path if node.player == seat]
        by_node = self._chances([node for node, _ in own], at.board, hands.indexes)
        for chances, (_, child) in zip(by_node, own, strict=True):
            hands = hands.times(chances[child])
        return hands

    def values(self, at: Moment, indexes: Indexes, rivals: Hands, faced: Floats) -> Floats:
        """(actions, hands): the payoffs of rising hands, against the rival's range at this moment,
        of which they have `faced` so much."""
        node, seat = at.node, at.node.player
        if node.street < RIVER:
            assert self.turn_values is not None
            return (
                self.turn_values[node.rows]
                .take(self._first_columns(seat, indexes), axis=1)
                .astype(np.float64)
            )
        seats = in_seats(seat, Hands(indexes, np.ones(len(indexes))), rivals)
        one_pass = Pass(self.tree, self.real_model(seats, at.board).street, seat, "play")
        won = [
            counterfactual_values(one_pass, rivals.weights, 1, child)[0] for child in node.children
        ]
        return np.asarray(np.array(won) / faced)

    def real_model(self, seats: Sequence[Hands], board: Cards | None = None) -> Model:
        """This play by some real hands. With a whole `board`, its street is only that river."""
        board = board or self.board
        entries = [len(hands.indexes) for hands in seats]
        locks: list[Floats | None] = [None, None]
        for seat, listed in enumerate(self.listed):
            if listed.locks is not None and board == self.board:
                locks[seat] = listed.locks.take(
                    places_in(listed.indexes, seats[seat].indexes), axis=1
                )

        def street(shown: Cards, columns: Sequence[NDArray[Any]], **more: Any) -> Street:
            table = self.tables[self._river(shown) if len(shown) == 5 else 0]
            if self.is_guarded:
                hands = [each.indexes for each in seats]
                table, columns = self._guard.mend_table(table, columns, hands, shown)
            made = Street(entries, columns=columns, **more)
            made.play_by(table)
            return made

        endings = real_endings(self.game, board, seats)
        columns = zip(
            *(self._river_columns(seat, seats[seat].indexes, board) for seat in (0, 1)), strict=True
        )
        starts = [hands.weights for hands in seats]
        if len(board) == 5:
            river = street(board, next(columns), endings=endings[0], locks=locks)
            return Model(self.tree, river, starts)
        by_river = zip(rivers_after(board), columns, endings, strict=True)
        rivers = [street(shown, each, endings=ends) for shown, each, ends in by_river]
        first = [self._first_columns(seat, seats[seat].indexes) for seat in (0, 1)]
        return Model(self.tree, street(board, first, following=rivers, locks=locks), starts)


def in_seats(seat: int, own: Any, other: Any) -> tuple[Any, Any]:
    return (other, own) if seat else (own, other)
