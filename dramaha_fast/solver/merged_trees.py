"""The tree of three seats or more, in which decisions that look alike share a node."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._native.multiway import FACTS, FIXING_FACTS, Keys, NativeMergedTree, first_facts
from .._native.play import CALL, FOLD, RAISE, Play, Setup
from .._native.trees import PREFLOP, RIVER, TURN, Node, Root
from ..games import Game
from ..play.stakes import Betting, stored_betting
from .cfr import total
from .trees import Moves, Path, Tree, child_for, replay

MOST_MERGED_NODES = 30_000
CHEAP = 3  # times less than the nearest raise of the tree
NO_KEYS = np.empty(0, np.uint64)


class Line(NamedTuple):
    """A real hand so far, and the two `seats` that will be left in it."""

    betting: Betting
    moves: Moves
    texture: int
    seats: tuple[int, ...]


class MergedTree(NativeMergedTree):
    def __init__(self, game: Game, betting: Betting, keys: Keys = NO_KEYS) -> None:
        super().__init__(Root(Play(Setup(game, betting)), PREFLOP), keys)
        self._game, self._betting = game, betting

    def for_census(self, keys: Keys, weights: Floats, least: float) -> tuple[Self, Floats]:
        """A tree for decisions that were met so often, and the weight of each of its nodes.

        A decision that weighs the `least` has a node to itself. The others forget their last fact,
        and try again together. So common lines are told apart, and every node has enough to learn
        from.
        """
        kept, kept_weights, least = [], [], max(least, total(weights) / MOST_MERGED_NODES)
        for count in range(FACTS, FIXING_FACTS - 1, -1):
            keys, groups = np.unique(first_facts(keys, count), return_inverse=True)
            weights = add_up(groups, weights)
            is_kept = weights >= least * (count > FIXING_FACTS)
            kept.append(keys[is_kept])
            kept_weights.append(weights[is_kept])
            keys, weights = keys[~is_kept], weights[~is_kept]
        tree = type(self)(self._game, self._betting, keys := np.concatenate(kept))
        return tree, add_up(tree.nodes_for(keys), np.concatenate(kept_weights), len(tree.keys))

    def follow_actions(self, history: Sequence[int], texture: int = 0) -> tuple[Path, Node]:
        """As in a `Tree`."""
        play, path = self.root.play.copy(), []
        for count, action in enumerate(history):
            node = self.node_at(play, texture)
            path.append((node, child_for(node, history, count)))
            play.step(action)
        return path, self.node_at(play, texture)

    # For solving again, which sees only the two seats that are left, as seats 0 and 1.

    def line_of(
        self, table: Betting, moves: Moves, texture: int, seats: Sequence[int], _: int
    ) -> Line:
        """At the real table, but with the tree's sizes."""
        terms: dict[str, Any] = vars(table) | {"sizes": self._betting.sizes}
        return Line(stored_betting(**terms), moves, texture, tuple(seats))

    def after_draw(self, line: Line) -> Line:
        last = max(place for place, (action, _) in enumerate(line.moves) if action < FOLD)
        return line._replace(moves=line.moves[: last + 1])

    def along(self, line: Line) -> tuple[Path, Node]:
        """A real raise is read as the nearest in size. One that is far smaller, or that the tree
        has no room for, tells nothing. Nor do the calls of it."""
        play, path, is_cheap = Play(Setup(self._game, line.betting)), [], False
        for action, amount in line.moves:
            node, nearest = self.node_at(play, line.texture), action
            if action == RAISE:
                totals = {each: play.raise_total(each) for each in node.actions if each > CALL}
                nearest = min(totals, key=lambda each: abs(totals[each] - amount), default=CALL)
                is_cheap = amount * CHEAP < totals.get(nearest, math.inf)
            elif not play.to_call:
                is_cheap = False
            if node.player in line.seats and not is_cheap:
                own = node._replace(player=line.seats.index(node.player))
                path.append((own, node.actions.index(nearest)))
            play.step(action, amount)
        node = self.node_at(play, line.texture)
        return path, node._replace(drew=tuple(node.drew[seat] for seat in line.seats))

    def rows_like(self, line: Line, other: Tree) -> dict[int, NDArray[np.intp]] | None:
        """By street, its own row for each of a heads-up tree's that starts here, if it has one."""
        rows = {street: np.zeros(other.size.rows[street], np.intp) for street in (TURN, RIVER)}
        waiting = [(other.node(0), replay(self._game, line.betting, line.moves))]
        while waiting:
            node, play = waiting.pop()
            if (own := self.node_at(play, line.texture)).actions != node.actions:
                return None
            rows[node.street][node.rows] = range(own.rows.start, own.rows.stop)
            children = map(other.past_deals, node.children)
            for child, action in zip(children, node.actions, strict=True):
                if child.children:
                    waiting.append((child, play.copy()))
                    waiting[-1][1].step(action)
        return rows
