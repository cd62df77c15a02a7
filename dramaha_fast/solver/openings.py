"""An *opening* is how both seats play up to the turn, on one flop. A solved flop is one, and so is
a whole-game strategy. This plays its hands through the draw."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.features import deal_around
from .._native.models import Bytes
from .._native.trees import FLOP, ONE_REFUSED, Node
from ..cards import Cards, card_set
from ..games import Game
from ..vectors.hands import hand_indexes_of
from .endgames import Endgame, Moment
from .holdings import Hands, Indexes, as_sets, cards_of
from .seeds import Stream
from .trees import Path, Tree

# The cards that may come to a hand: one for each place in it, and one for a refused open card.
SPARES = 6
IS_THROWN = np.arange(32)[:, None] >> np.arange(5) & 1 == 1  # by mask and place
_MASKS_BY_COUNT = [[mask for mask in range(32) if mask.bit_count() == count] for count in range(6)]


class Draw(NamedTuple):
    """Each is (counts, hands): the best discard of each count, and its payoff."""

    masks: Bytes
    values: NDArray[Any]

    def allowing(self, chances: Floats, margin: float) -> Floats:
        """A bucket's counts may not suit each of its hands. This leaves out those that cost a hand
        more than the margin, and plays its best if that is all of them."""
        kept = chances * (self.values >= self.values.max(axis=0) - margin)
        totals = kept.sum(axis=0)
        is_best = np.arange(len(kept))[:, None] == self.values.argmax(axis=0)
        return np.asarray(np.where(totals > 0, kept / np.maximum(totals, 1e-300), is_best))


def best_of_count(by_mask: NDArray[Any], count: int) -> tuple[Bytes, NDArray[Any]]:
    """From values (hands, 32): each hand's best mask of so many cards, and its value."""
    masks = np.array(_MASKS_BY_COUNT[count], np.uint8)
    values = by_mask[:, masks]
    return masks[values.argmax(axis=1)], values.max(axis=1)


class Dealt(ABC):
    """Some holes of one seat, and how an opening plays each of them."""

    def __init__(self, seat: int, hands: Hands, margin: float) -> None:
        """`margin` is the most chips by which a count may fall short of a hole's best."""
        self.seat, self.hands, self.margin = seat, hands, margin
        self._draws: dict[int, Draw] = {}
        self.cards = cards_of(hands.indexes)
        self.sets = as_sets(self.cards)

    @abstractmethod
    def by_bucket(self, node: Node) -> Floats:
        """(actions, holes): the tables' chances, at a bet or a declaration."""

    @abstractmethod
    def values(self, node: Node) -> NDArray[Any]:
        """(actions, holes): their payoffs for the holes' buckets, in the model."""

    @abstractmethod
    def _draw(self, node: Node) -> Draw: ...

    @abstractmethod
    def keeps(self, at: Moment, kept: Bytes, discards: Bytes, offered: Bytes) -> NDArray[np.bool]:
        """For rows of four cards, whether the open card stays. `at` is that decision."""

    def is_free(self, node: Node) -> Any:
        """Which holes no lock holds at a decision."""
        return True

    def draw(self, node: Node) -> Draw:
        if node.number not in self._draws:
            self._draws[node.number] = self._draw(node)
        return self._draws[node.number]

    def chances(self, node: Node) -> Floats:
        chances = self.by_bucket(node)
        return chances if node.kind == "bet" else self.draw(node).allowing(chances, self.margin)

    def reach(self, path: Path, tremble: float = 0) -> Floats:
        """Each hole's weight, times its chance of the path's bets up to the draw, and its count."""
        reach = self.hands.weights
        for node, child in path:
            if node.player == self.seat and node.kind != "open card" and node.street <= FLOP:
                reach = reach * (self.chances(node)[child] + tremble)
        return reach

    def masks(self, path: Path) -> Bytes:
        own = ((node, child) for node, child in path if node.player == self.seat)
        node, count = next(each for each in own if each[0].kind == "declare")
        masks: Bytes = self.draw(node).masks[count]
        return masks

    def offer(self, at: Moment) -> Moment | None:
        """The moment on the way here at which the seat decided on an open card."""
        for count, (node, _) in enumerate(at.path):
            if node.kind == "open card" and node.player == self.seat:
                return at._replace(path=at.path[:count], node=node)
        return None

    def draw_to(
        self, at: Moment, rows: NDArray[np.intp], spares: Bytes
    ) -> tuple[Hands, NDArray[np.bool]]:
        """The final hands of some rows, and whether each did with any open card what the table
        saw."""
        holes, thrown = self.cards[rows], IS_THROWN[self.masks(at.path)[rows]]
        finals, held = np.where(thrown, spares[:, :5], holes), self.sets[rows]
        agrees = np.ones(len(rows), bool)
        if offer := self.offer(at):
            card, refused = at.open_cards[self.seat], at.node.drew[self.seat] == ONE_REFUSED
            offered = finals[thrown] if card is None else np.full(len(rows), card, np.uint8)
            agrees = (
                self.keeps(offer, holes[~thrown].reshape(-1, 4), holes[thrown], offered) != refused
            )
            finals[thrown], held = (
                spares[:, 5] if refused else offered,
                held | as_sets(offered[:, None]),
            )
        return Hands(hand_indexes_of(finals), np.ones(len(rows)), held | as_sets(finals)), agrees

    def pick(
        self, at: Moment, reach: Floats, count: int, stream: Stream
    ) -> tuple[NDArray[np.intp], Bytes]:
        """Rows in proportion to their reach, and spare cards for each. None holds a public card."""
        public = np.uint64(card_set([*at.board, *at.shown]))
        reach = reach * (self.sets & public == 0)
        rows = stream.pick(reach, count) if reach.any() else np.empty(0, np.intp)
        return rows, deal_around(stream.seed(), self.sets[rows] | public, SPARES)

    def final_hands(self, at: Moment, count: int, stream: Stream, tremble: float = 0) -> Hands:
        """A sample of the seat's range once the draw is over. It may be empty."""
        finals, agrees = self.draw_to(
            at, *self.pick(at, self.reach(at.path, tremble), count, stream)
        )
        return finals.times(agrees + tremble).take(agrees | (tremble > 0))


class Opening(Protocol):
    @property
    def tree(self) -> Tree: ...
    @property
    def game(self) -> Game: ...
    @property
    def flop(self) -> Cards: ...
    @property
    def texture(self) -> int: ...

    def deal(self, seat: int, count: int, stream: Stream) -> Dealt:
        """A sample of the seat's holes, in a random order and of equal weight."""

    def best_draw(self, node: Node, dealt: Dealt) -> Draw:
        """By the mean value of every hand that a discard can make."""

    def guess(self, at: Moment, seat: int, finals: Indexes) -> NDArray[Any]:
        """At the payoffs of final hands on a turn."""

    def endgame(self, at: Moment) -> Endgame:
        """How it plays on from the turn's first node."""


def with_replacement(indexes: Indexes, weights: Floats, count: int, stream: Stream) -> Hands:
    rows = stream.pick(weights, count)[np.argsort(stream.fractions(count), kind="stable")]
    return Hands(indexes[rows], np.full(count, 1 / count))
