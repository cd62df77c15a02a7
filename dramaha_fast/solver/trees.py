"""Finds the way through a betting tree."""

import itertools
from collections.abc import Sequence

from .._native.trees import RIVER, NativeTree, Node

Path = Sequence[tuple[Node, int]]  # each node on the way from the root, and which child it led to


class Tree(NativeTree):
    def past_deals(self, number: int, texture: int = 0) -> int:
        while (node := self.node(number)).kind == "deal":
            number = node.children[texture if len(node.children) > 1 else 0]
        return number

    def node_after(self, history: Sequence[int], texture: int = 0) -> int | None:
        """Where the tree's own actions lead. A draw of k cards is the action 2**k - 1."""
        number = self.past_deals(0, texture)
        for action in history:
            node = self.node(number)
            if action not in node.actions:
                return None
            number = self.past_deals(node.children[node.actions.index(action)], texture)
        return number

    def path_to(self, number: int) -> Path:
        return [
            (self.node(parent), self.children(parent).index(child))
            for parent, child in itertools.pairwise(self._ancestry(number))
        ]

    def _ancestry(self, number: int) -> list[int]:
        """The root, and so on down to the node. The tree grew depth first, so the node lies below
        the last child whose own children start no later than it."""
        found = [0]
        while (parent := found[-1]) != number:
            children = self.children(parent)
            early = (child for child in reversed(children) if self.children(child).start <= number)
            found.append(number if number in children else next(early))
        return found

    def first_on_river(self, number: int) -> int:
        """The decision that opens the river on which this one lies."""
        return next(each for each in self._ancestry(number) if self.street(each) == RIVER)
