"""Re-solving: a strategy solves the rest of a hand again, from the turn or the river.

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
from .._native.play import FOLD, RAISE, Play, Setup
from .._native.trees import RIVER, TURN, Root, measure_tree
from ..cards import Cards, card_set
from ..play.stakes import Betting, stored_betting
from ..rankings import HANDS
from .blueprint_holes import HoleSample, Read, read_holes
from .blueprints import Blueprint
from .bucket_models import Bucketed, in_every_box, river_classes, turn_model
from .cfr import Learner, Model, total
from .deflated import Deflated
from .endgames import Endgame, Moment, OpenCards, chances_in
from .flops import texture_of
from .holdings import avoid, river_number, rivers_after, with_sorted_flop
from .seeds import Stream
from .spots import Spot
from .trees import Moves, Path, Tree, grow_tree, replay
from .turn_resolving import TREMBLE, with_strays

HOLE_STEP = 251  # between the hand indexes that ranges start from. A prime follows no pattern
FINALS = 3000  # in each seat's sample
ITERATIONS = {TURN: 30, RIVER: 50}
MOST_RIVER_ROWS = {TURN: 1200, RIVER: 50_000}  # which take a few seconds, and half a second
COMMON_REACH = 0.01  # a river after a line of the turn that is this likely is walked every time
STARTING_REGRET = 1e-4  # in pots, for each unit of a weight in the blueprint
INTRUDERS = 0.1  # at most this part of the range again, and as much of all hands
INTRUDING_RATE = 24  # the part of a bucket's intruders that come in for each pot above its bound


class RealStreet(NamedTuple):
    """The start of a real turn or river. `line` is how the blueprint's tree tells of it.
    The open cards of the spot's two seats come before those of any that folded."""

    spot: Spot
    line: Any
    open_cards: OpenCards


class Resolved(NamedTuple):
    """One seat's play, and that of the rival which it was learnt against. The tables are as in an
    `Endgame`, and `values` is for the first."""

    tree: Tree
    tables: Sequence[Bytes]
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


@cached
def _tree_of(spot: Spot) -> Tree:
    return spot.tree(lambda _: 0)


@cached
def _is_small(spot: Spot) -> bool:
    size = measure_tree(Root(spot.play(), spot.street))
    return size is not None and size.rows[RIVER] <= MOST_RIVER_ROWS[spot.street]


class Resolver:
    def __init__(self, blueprint: Blueprint, tree: Any) -> None:
        self._blueprint, self._tree = blueprint, tree

    def first_streets(self, actions: NDArray[Any], streets: NDArray[Any]) -> NDArray[np.intp]:
        """For each history, the street that is solved again, or one past the river. Two seats must
        be left as it starts."""
        blueprint, firsts = self._blueprint, np.full(actions.shape[:-1], RIVER + 1)
        for street, resolves in (
            (RIVER, blueprint.resolves_rivers),
            (TURN, blueprint.resolves_turns),
        ):
            folds = ((actions == FOLD) & (streets < street)).sum(axis=-1)
            firsts[resolves & (blueprint.betting.seats - folds == 2)] = street
        return firsts

    def can_solve(self, street: RealStreet) -> bool:
        """A heads-up strategy's whole tree has fitted in memory, but a merged one says nothing."""
        return self._blueprint.keys is None or _is_small(_on_any_board(street.spot))

    def real_street(
        self, table: Betting, moves: Moves, board: Cards, open_cards: OpenCards, seat: int
    ) -> RealStreet:
        """As a seat sees it, after the moves that came before its betting."""
        game, solved = self._blueprint[:2]
        play = replay(game, table, moves)
        betting = spot_betting(table, [play.stacks[each] for each in play.live], solved)
        texture = int(texture_of(np.array(board[:3])))
        folded = (card for each, card in enumerate(open_cards) if each not in play.live)
        return RealStreet(
            Spot(with_sorted_flop(board), game, betting, play.pot),
            self._tree.line_of(table, moves, texture, play.live, seat),
            (*(open_cards[each] for each in play.live), *folded),
        )

    def sample_on(self, flop: Cards) -> HoleSample:
        """With values, a flop's holes take a megabyte, and would push all else out of the cache."""
        return HoleSample(
            self._blueprint, flop, self._read if self._blueprint.values else self._read_once
        )

    def _read(self, flop: Cards) -> Read:
        indexes = np.arange(0, HANDS, HOLE_STEP, dtype=np.int32)
        return read_holes(self._blueprint, flop, indexes[avoid(indexes, flop)])

    _read_once = cached_method(_read)

    @cached_method
    def solve(self, street: RealStreet, seat: int, with_values: bool) -> Resolved:
        spot, tree, blueprint = street.spot, _tree_of(_on_any_board(street.spot)), self._blueprint
        is_quick = spot.betting.structure == "limit"  # larger bets make blockers matter
        if spot.street == TURN:
            seats = self._finals(*self._draw_before(street))
            model = turn_model(tree, spot.game, spot.board, blueprint.grid, seats, not is_quick)
        else:
            path, _ = self._tree.along(street.line)
            model = self._river_model(street, spot.board, path, blueprint.weights[TURN], tree)
        learner = Learner(model, 1, COMMON_REACH * is_quick)
        gadget = self._gadget(model, street, seat)
        learner.resolve(seat, gadget, ITERATIONS[spot.street] * (1 if gadget.rate else 2))
        tables = learner.finish(np.uint8)
        if spot.street == TURN and is_quick:
            tables[1:] = [tables[1 + each] for each in river_classes(spot.board)]
        # A match has thousands of hands in play, and each needs its turn again on the river.
        return Resolved(
            tree,
            Deflated.of(tables) if len(tables) > 1 else tables,
            model.action_values(1, TREMBLE) if with_values else None,
        )

    def river_values(self, turn: RealStreet, seat: int, node: int, board: Cards) -> Floats32:
        """For a solved turn, the table of payoffs from a river's first node on."""
        tree, tables, _ = self.solve(turn, seat, False)
        model = self._river_model(turn, board, tree.path_to(node), tables[0], tree)
        model.street.play_by(tables[1 + river_number(board)])
        return model._replace(root=node).action_values(1, TREMBLE)

    def _draw_before(self, street: RealStreet) -> tuple[Any, Cards, OpenCards]:
        return self._tree.after_draw(street.line), Cards(street.spot.board[:4]), street.open_cards

    @cached_method
    def _finals(self, line: Any, board: Cards, open_cards: OpenCards) -> list[Bucketed]:
        """Each seat's sample on the turn that follows the draw."""
        game, grid = self._blueprint.game, self._blueprint.grid
        path, node = self._tree.along(line)
        at, stream = Moment(path, node, board, open_cards), Stream(card_set(board))
        sample = self.sample_on(Cards(board[:3]))
        drawn = (sample.final_hands(at, seat, FINALS, stream, TREMBLE) for seat in (0, 1))
        seats = [with_strays(each, at, FINALS // 8, stream) for each in drawn]
        return [
            in_every_box(each, grid.boxes(game, board, each.indexes), grid.count(TURN))
            for each in seats
        ]

    @cached_method
    def _on_river(
        self, draw: tuple[Any, Cards, OpenCards], board: Cards
    ) -> list[list[NDArray[Any]]]:
        """By seat, for the hands that are still live: their weights, and their turn and river
        buckets."""
        blueprint, found = self._blueprint, []
        for hands, buckets, *_ in self._finals(*draw):
            is_live = hands.sets & np.uint64(card_set(board)) == 0
            boxes = blueprint.grid.boxes(blueprint.game, board, hands.indexes[is_live])
            found.append([hands.weights[is_live], buckets[is_live], boxes])
        return found

    def _river_model(
        self, street: RealStreet, board: Cards, path: Path, turn_table: Bytes, tree: Tree
    ) -> Model:
        """For the ranges that come by this path, if the turn is played by that table."""
        game, grid = self._blueprint.game, self._blueprint.grid
        reaches, count = np.ones((2, grid.count(TURN))), grid.count(RIVER)
        for node, child in path:
            if node.street == TURN:
                reaches[node.player] *= (
                    chances_in(turn_table, node, np.arange(reaches.shape[1]))[child] + TREMBLE
                )
        seats = zip(reaches, self._on_river(self._draw_before(street), board), strict=True)
        ranges = [
            add_up(now, weights * reach[before], count) for reach, (weights, before, now) in seats
        ]
        river = Street((count, count), level_endings(grid.levels.omaha, game._busts_play_omaha))
        return Model(tree, river, [each / total(each) for each in ranges])

    @cached_method
    def _blueprint_rows(self, line: Any, spot: Spot) -> Any:
        return self._tree.rows_like(line, _tree_of(spot))

    def _gadget(self, model: Model, street: RealStreet, seat: int) -> Gadget:
        """A bucket's bound is what a best response wins with it from the blueprint, on this board.
        Where the real chips make another tree than the blueprint's, there are none, and learning
        starts from nothing."""
        own, rival = model.starts[seat], model.starts[1 - seat]
        rows = self._blueprint_rows(street.line, _on_any_board(street.spot))
        if rows is None:
            return Gadget(own, rival, 0 * rival, 0 * rival, 0)
        for number, each in model.streets():
            each.play_by(self._blueprint.weights[number][rows[number]])
            # Learning starts from the blueprint's play, which saves about a third of the
            # iterations.
            trust = (
                STARTING_REGRET
                * street.spot.pot
                / (1 if each is model.street else len(model.street.following))
            )
            each.regrets[...] = each.table * np.float32(trust)
        bounds = Pass(model.tree, model.street, 1 - seat, "respond").walk(0, own)[1]
        dealt = self._blueprint.dealt[street.spot.street].sum(axis=0)
        most_intruders = INTRUDERS * (rival + dealt / max(dealt.sum(), 1))
        return Gadget(own, rival, most_intruders, bounds, INTRUDING_RATE / street.spot.pot)

    # At the strategy's own table, where every line is one of its tree's.

    def own_street(self, at: Moment) -> RealStreet:
        """For the path to a turn's or a river's first node."""
        game, betting = self._blueprint[:2]
        play, moves = Play(Setup(game, betting)), []
        for action in (node.actions[child] for node, child in at.path):
            moves.append((min(action, RAISE), play.raise_total(action)))
            play.step(action)
        open_cards = (*at.open_cards, *[None] * betting.seats)[: betting.seats]
        return self.real_street(betting, tuple(moves), at.board, open_cards, 0)

    def _both_seats(self, street: RealStreet) -> list[Bytes]:
        """Tables in which each seat's rows are its own play."""
        (tree, first, _), (_, second, _) = (self.solve(street, seat, False) for seat in (0, 1))
        streets = [street.spot.street] + [RIVER] * (len(first) - 1)
        is_first = {each: tree.players(each)[:, None] == 0 for each in set(streets)}
        return [
            np.where(is_first[each], *pair)
            for each, *pair in zip(streets, first, second, strict=True)
        ]

    def endgame(self, at: Moment) -> Endgame:
        """All of a heads-up strategy's play from a turn's first node on."""
        blueprint, rivers = self._blueprint, rivers_after(at.board)
        moves = tuple((node.actions[child], 0) for node, child in at.path)
        tree = grow_tree(Root(replay(*blueprint[:2], moves), TURN), lambda _: 0)
        rows = self._tree.rows_like(at.node.number, tree) or dict.fromkeys((TURN, RIVER), slice(0))
        tables = [blueprint.weights[each][rows[each]] for each in (TURN, *[RIVER] * len(rivers))]
        if blueprint.resolves_turns and len(tables[0]):
            tables = self._both_seats(self.own_street(at))
        elif blueprint.resolves_rivers and len(tables[1]):
            starts = map(self._tree.past_deals, self._tree.leaves(at.node.number).tolist())
            lines = [
                Moment(self._tree.path_to(node.number), node, rivers[0], at.open_cards)
                for node in starts
                if node.children
            ]
            streets = list(map(self.own_street, lines))
            for place, board in enumerate(rivers, 1):
                dealt = [each._replace(spot=each.spot._replace(board=board)) for each in streets]
                tables[place] = np.vstack([self._both_seats(each)[0] for each in dealt])
        return Endgame(tree, blueprint.game, at.board, tables, abstraction=blueprint.grid)
