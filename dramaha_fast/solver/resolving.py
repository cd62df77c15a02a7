"""Re-solving: a strategy solves the turn and the river again when it gets there.

Its tables are learnt on the mean of many boards, and a real one leaves other ranges. So it samples
the hands that its own play would have brought here in each seat, and solves the real pot for those,
in the blueprint's buckets. csrc/solver/resolve.c also guards against a rival who comes with others.

What it finds depends only on public facts, so all of a seat's decisions fit together.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import add_up
from .._cache import cached, cached_method
from .._native.models import Bytes, Floats32, Street, level_endings
from .._native.passes import Gadget, Pass
from .._native.play import Play, Setup
from .._native.trees import RIVER, TURN, Root
from ..cards import Cards, card_set
from ..play.stakes import Betting, stored_betting
from .blueprint_holes import RangeSampler
from .blueprints import Blueprint
from .bucket_models import Bucketed, in_every_box, turn_model
from .cfr import Learner, Model, total
from .endgames import Endgame, Moment, OpenCards, chances_in
from .holdings import avoid, rivers_after
from .seeds import Stream
from .spots import Spot
from .trees import Path, Tree, grow_tree
from .turn_resolving import TREMBLE, with_strays

FINALS = 3000  # in each seat's sample
ITERATIONS = {TURN: 30, RIVER: 50}
COMMON_REACH = 0.01  # a river after a line of the turn that is this likely is walked every time
INTRUDERS = 0.4  # at most this part of the range again, and as much of all hands
INTRUDING_RATE = 24  # the part of a bucket's intruders that come in for each pot above its bound


class RealStreet(NamedTuple):
    """The start of a real turn or river. `node` is the blueprint's nearest. A river also has its
    `turn`, and its own first node in the tree that the turn was played by."""

    spot: Spot
    node: int
    open_cards: OpenCards
    turn: "RealStreet | None" = None
    line: int = 0


class Resolved(NamedTuple):
    """One seat's play of a street, and that of the rival which it was learnt against."""

    tree: Tree
    table: Bytes
    values: Floats32 | None


def spot_betting(table: Betting, stacks: Sequence[int], solved: Betting | None = None) -> Betting:
    """A table's betting with these chips behind, and as far as it allows, a strategy's own
    sizes."""
    caps = [each.cap for each in (table, solved or table) if each.cap]
    return stored_betting(
        table.structure,
        stacks,
        bets=table.bet_sizes,
        raise_cap=min(caps, default=None),
        sizes=(solved or table).sizes,
        rake=table.rake,
        rake_cap=table.rake_cap,
    )


def _on_any_board(spot: Spot) -> Spot:
    return spot._replace(board=Cards(range(len(spot.board))))


class Resolver:
    def __init__(self, blueprint: Blueprint, tree: Tree) -> None:
        self._blueprint, self._tree = blueprint, tree
        self.sampler = RangeSampler(blueprint)

    def tree(self, spot: Spot) -> Tree:
        return _grow(_on_any_board(spot))

    @cached_method
    def _finals(self, turn: RealStreet) -> list[Bucketed]:
        board, (game, grid) = turn.spot.board, (self._blueprint.game, self._blueprint.grid)
        at = Moment(
            self._tree.path_to(turn.node), self._tree.node(turn.node), board, turn.open_cards
        )
        stream, seats = Stream(card_set(board)), []
        for seat in (0, 1):
            hands = with_strays(
                self.sampler.final_hands(at, seat, FINALS, stream, TREMBLE), at, FINALS // 8, stream
            )
            seats.append(
                in_every_box(hands, grid.boxes(game, board, hands.indexes), grid.count(TURN))
            )
        return seats

    @cached_method
    def _on_river(self, turn: RealStreet, board: Cards) -> list[list[NDArray[Any]]]:
        """By seat, for the hands that are still live: their weights, and their turn and river
        buckets."""
        game, grid, found = self._blueprint.game, self._blueprint.grid, []
        for hands, buckets, *_ in self._finals(turn):
            is_live = avoid(hands.indexes, board[4:])
            found.append(
                [
                    hands.weights[is_live],
                    buckets[is_live],
                    grid.boxes(game, board, hands.indexes[is_live]),
                ]
            )
        return found

    def ranges_on_river(self, river: RealStreet, seat: int) -> list[NDArray[Any]]:
        """Each seat's weight in each bucket, as this seat sees it."""
        assert river.turn is not None
        tree, table = self._tree, self._blueprint.weights[TURN]
        if self._blueprint.resolves_turns:
            tree, table, _ = self.solve(river.turn, seat, False)
        reaches = np.ones((2, table.shape[1]))
        for node, child in tree.path_to(river.line):
            if node.street == TURN:
                reaches[node.player] *= (
                    chances_in(table, node, np.arange(table.shape[1]))[child] + TREMBLE
                )
        seats, count = (
            self._on_river(river.turn, river.spot.board),
            self._blueprint.grid.count(RIVER),
        )
        ranges = [
            add_up(now, weights * reach[before], count)
            for reach, (weights, before, now) in zip(reaches, seats, strict=True)
        ]
        return [each / total(each) for each in ranges]

    @cached_method
    def solve(self, street: RealStreet, seat: int, with_values: bool) -> Resolved:
        spot, tree, grid = street.spot, self.tree(street.spot), self._blueprint.grid
        if spot.street == TURN:
            is_limit = spot.betting.structure == "limit"  # larger bets make blockers matter
            model = turn_model(
                tree, spot.game, spot.board, grid, self._finals(street), not is_limit
            )
            learner = Learner(model, 1, COMMON_REACH * is_limit)
        else:
            endings = level_endings(grid.levels.omaha, spot.game._busts_play_omaha)
            model = Model(
                tree, Street([grid.count(RIVER)] * 2, endings), self.ranges_on_river(street, seat)
            )
            learner = Learner(model, 1)
        learner.resolve(seat, self._gadget(model, street, seat), ITERATIONS[spot.street])
        table = learner.finish(np.uint8, first_only=not with_values)[0]
        return Resolved(tree, table, model.action_values(1, TREMBLE) if with_values else None)

    @cached_method
    def _blueprint_rows(self, node: int, spot: Spot) -> dict[int, slice] | None:
        return self._tree.rows_like(node, self.tree(spot))

    def _gadget(self, model: Model, street: RealStreet, seat: int) -> Gadget:
        """A bucket's bound is what a best response wins with it from the blueprint, on this board.
        Where the real chips make another tree than the blueprint's, there are none."""
        own, rival = model.starts[seat], model.starts[1 - seat]
        rows = self._blueprint_rows(street.node, _on_any_board(street.spot))
        if rows is None:
            return Gadget(own, rival, 0 * rival, 0 * rival, 0)
        for number, each in model.streets():
            each.play_by(self._blueprint.weights[number][rows[number]])
        bounds = Pass(model.tree, model.street, 1 - seat, "respond").walk(0, own)[1]
        dealt = self._blueprint.dealt[street.spot.street].sum(axis=0)
        most_intruders = INTRUDERS * (rival + dealt / max(dealt.sum(), 1))
        return Gadget(own, rival, most_intruders, bounds, INTRUDING_RATE / street.spot.pot)

    # The strategy's own table, where every line is one of its tree's.

    def _play_along(self, path: Path) -> Play:
        play = Play(Setup(self._blueprint.game, self._blueprint.betting))
        for node, child in path:
            play.step(node.actions[child])
        return play

    def own_street(self, at: Moment) -> RealStreet:
        """At the first node of a turn or a river."""
        (path, node, board, open_cards), (game, betting) = at, self._blueprint[:2]
        play = self._play_along(path)
        spot = Spot(board, game, spot_betting(betting, play.stacks), play.pot)
        if len(board) == 4:
            return RealStreet(spot, node.number, open_cards)
        on_turn = [step for step in path if step[0].street == TURN]
        turn = self.own_street(
            Moment(path[: -len(on_turn)], on_turn[0][0], Cards(board[:4]), open_cards)
        )
        line = node.number
        if self._blueprint.resolves_turns:
            line = (
                self.tree(turn.spot)
                .follow_actions([each.actions[child] for each, child in on_turn])[1]
                .number
            )
        return RealStreet(spot, node.number, open_cards, turn, line)

    def both_seats(self, street: RealStreet) -> Bytes:
        """A table in which each seat's rows are its own play."""
        first, second = (self.solve(street, seat, False) for seat in (0, 1))
        return np.where(_rows_of_seat_0(first.tree, street.spot.street), first.table, second.table)

    def endgame(self, at: Moment) -> Endgame:
        """All of its play from a turn's first decision on."""
        blueprint = self._blueprint
        if not at.node.children:  # all-in
            tree = grow_tree(Root(self._play_along(at.path), TURN), lambda _: 0)
            rivers = [blueprint.weights[RIVER][:0]] * len(rivers_after(at.board))
            tables = [blueprint.weights[TURN][:0], *rivers]
            return Endgame(tree, blueprint.game, at.board, tables, abstraction=blueprint.grid)
        turn = self.own_street(at)
        tree = self.tree(turn.spot)
        rows = self._tree.rows_like(turn.node, tree)
        assert rows is not None
        table = (
            self.both_seats(turn)
            if blueprint.resolves_turns
            else blueprint.weights[TURN][rows[TURN]]
        )
        deals = (self._tree.past_deals(leaf) for leaf in self._tree.leaves(turn.node).tolist())
        any_board = rivers_after(at.board)[0]
        lines = [
            self.own_street(Moment(self._tree.path_to(node.number), node, any_board, at.open_cards))
            for node in deals
            if node.children
        ]

        def river_table(board: Cards) -> Bytes:
            if not (blueprint.resolves_rivers and lines):
                return blueprint.weights[RIVER][rows[RIVER]]
            return np.vstack(
                [
                    self.both_seats(each._replace(spot=each.spot._replace(board=board)))
                    for each in lines
                ]
            )

        tables = [table, *map(river_table, rivers_after(at.board))]
        return Endgame(tree, blueprint.game, at.board, tables, abstraction=blueprint.grid)


@cached
def _grow(spot: Spot) -> Tree:
    return spot.tree(lambda _: 0)


@cached
def _rows_of_seat_0(tree: Tree, street: int) -> NDArray[np.bool]:
    return np.asarray(tree.players(street)[:, None] == 0)
