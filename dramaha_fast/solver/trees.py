"""Betting trees, and the way through one."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._machine import require_memory
from .._native.play import Play, Setup
from .._native.trees import (
    FLOP,
    MOST_NODES,
    Histories,
    NativeTree,
    Node,
    Root,
    TreeSize,
    measure_tree,
)
from ..errors import DramahaError
from ..games import Game
from ..play.stakes import Betting

Path: TypeAlias = Sequence[tuple[Node, int]]  # each node on the way, and which child it led to
Moves: TypeAlias = tuple[tuple[int, int], ...]  # each real action, and what any raise went to

SMALLER_TREE = "Use fewer sizes, a lower raise_cap or shorter stacks"


def replay(game: Game, betting: Betting, moves: Moves) -> Play:
    play = Play(Setup(game, betting))
    for move in moves:
        play.step(*move)
    return play


def child_for(node: Node, history: Sequence[int], count: int) -> int:
    """For the action that follows so many others."""
    if (action := history[count]) not in node.actions:
        legal = f"the actions are {list(node.actions)}" if node.actions else "it is over"
        raise DramahaError(f"{action} is not legal after {list(history[:count])}: {legal}")
    return node.actions.index(action)


class Tree(NativeTree):
    def past_deals(self, number: int, texture: int = 0) -> Node:
        while (node := self.node(number)).kind == "deal":
            number = node.children[texture if len(node.children) > 1 else 0]
        return node

    def follow_actions(self, history: Sequence[int], texture: int = 0) -> tuple[Path, Node]:
        """The path of the tree's own actions, without its deals, and where it leads."""
        path, node = [], self.past_deals(0, texture)
        for count in range(len(history)):
            path.append((node, child_for(node, history, count)))
            node = self.past_deals(node.children[path[-1][1]], texture)
        return path, node

    def path_to(self, number: int) -> Path:
        """The tree grew depth first, so a node lies below the last child whose own children start
        no later than it."""
        found = [0]
        while (parent := found[-1]) != number:
            children = self.children(parent)
            early = (child for child in reversed(children) if self.children(child).start <= number)
            found.append(number if number in children else next(early))
        steps = ((self.node(parent), child) for parent, child in itertools.pairwise(found))
        return [(node, node.children.index(child)) for node, child in steps if node.kind != "deal"]

    def decisions(self, number: int, leaf: int = 0) -> Iterator[tuple[Node, list[slice]]]:
        """Those of one street, from a node down, each with its children's runs of leaves."""
        node = self.node(number)
        if node.kind in ("bet", "declare", "open card"):
            counts = (self.node(child).leaves for child in node.children)
            runs = list(
                itertools.starmap(
                    slice, itertools.pairwise(itertools.accumulate(counts, initial=leaf))
                )
            )
            if node.kind != "open card":
                yield node, runs
            for child, run in zip(node.children, runs, strict=True):
                yield from self.decisions(child, run.start)

    # For solving again. A merged tree has the same, but its lines are more than a node's number.

    def line_of(self, table: Betting, moves: Moves, texture: int, _: object, seat: int) -> int:
        """The likeliest node, as this seat reads a real hand."""
        actions, amounts = np.array(moves, np.int64).reshape(-1, 2).T[:, None]
        by_row = np.array([[seat], [texture]], np.uint8)
        setup = Setup(self.root.play._setup._game, table)
        return likeliest(self.follow(setup, Histories(actions.astype(np.int8), amounts, *by_row)))

    def after_draw(self, number: int) -> int:
        node, child = [step for step in self.path_to(number) if step[0].street == FLOP][-1]
        return node.children[child]

    def along(self, number: int) -> tuple[Path, Node]:
        return self.path_to(number), self.node(number)


def likeliest(readings: NDArray[Any]) -> int:
    return int(readings["node"][readings["chance"].argmax()])


def grow_tree(root: Root, other_bytes: Callable[[TreeSize], int], advice: str = "") -> Tree:
    """Refuses at once a tree that memory cannot hold, with what else its size calls for."""
    size = measure_tree(root)
    if size is None:
        raise DramahaError(
            f"this betting is too large to solve: its tree has over {MOST_NODES:,} nodes, or a "
            f"hand with over a hundred actions. {SMALLER_TREE}"
        )
    task = f"this betting, with a tree of {size.nodes:,} nodes,"
    require_memory(size.bytes + other_bytes(size), task, SMALLER_TREE + advice)
    return Tree(root, size)
