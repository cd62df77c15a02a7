"""Holes on one flop, and how a blueprint plays them up to the turn."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.features import rename_to_class, value_by_strengths
from .._native.models import Bytes, Floats32, Words
from .._native.trees import FLOP, PREFLOP, Node
from ..cards import DECK, Cards, card_set
from ..strengths import default_keeps
from ..strengths.prepared_boards import strength_game
from ..vectors.hands import hand_indexes_of
from .blueprints import Blueprint
from .endgames import Moment, chances_in
from .features import Discards, read_before_flop, read_on_flop
from .grids import declared_places
from .holdings import Hands, Indexes, cards_of
from .openings import Dealt, Draw, best_of_count
from .seeds import Stream

_CLUBS = np.uint64(card_set(range(0, DECK, 4)))


def value_discards(blueprint: Blueprint, steps: Words, first_rows: NDArray[np.int32]) -> Floats32:
    """(hands, 32): payoffs by what each discard expects, at draws whose rows start there."""
    given = blueprint.values[2], declared_places(), blueprint.game.max_draw
    return value_by_strengths(*given, steps, first_rows)


def choose_discards(
    blueprint: Blueprint, masks: Bytes, steps: Words | None, first_rows: NDArray[np.int32]
) -> Draw:
    """A blueprint with no values throws the default draw's `masks`, and all look alike to it."""
    if steps is None:
        return Draw(masks.T, np.zeros(masks.T.shape))
    by_mask = value_discards(blueprint, steps, first_rows)
    return Draw(
        *map(
            np.array,
            zip(*(best_of_count(by_mask, count) for count in range(masks.shape[1])), strict=True),
        )
    )


def steps_for(blueprint: Blueprint, discards: Discards) -> Words | None:
    return discards.steps() if blueprint.values else None


class Read(NamedTuple):
    """Holes as a blueprint sees them on one flop. `boxes` are before the flop, and on it."""

    indexes: Indexes
    boxes: tuple[Words, Words]
    masks: Bytes
    steps: Words | None


def read_holes(blueprint: Blueprint, flop: Cards, indexes: Indexes) -> Read:
    game, grid, cards = blueprint.game, blueprint.grid, cards_of(indexes)
    found = read_on_flop(cards, np.array(flop, np.uint8), game, keeps_board=False)
    boxes = grid.box(PREFLOP, read_before_flop(cards, game)), grid.box(FLOP, found.best)
    return Read(indexes, boxes, found.masks, steps_for(blueprint, found))


class BlueprintHoles(Dealt):
    """`values` stands in for the blueprint's own tables of payoffs."""

    def __init__(
        self, blueprint: Blueprint, seat: int, flop: Cards, read: Read, values: Any = None
    ) -> None:
        hands = Hands(read.indexes, np.full(len(read.indexes), 1 / len(read.indexes)))
        super().__init__(seat, hands, blueprint.margin)
        self._blueprint, self._flop, self.read = blueprint, flop, read
        self._values = values or blueprint.values
        self._buckets = [
            blueprint.grid.join(street, read.boxes[street]) for street in (PREFLOP, FLOP)
        ]

    def by_bucket(self, node: Node) -> Floats:
        table = self._blueprint.weights[node.street]
        return chances_in(table, node, np.arange(table.shape[1])).take(
            self._buckets[node.street], axis=1
        )

    def values(self, node: Node) -> NDArray[Any]:
        return np.asarray(
            self._values[node.street][node.rows].take(self._buckets[node.street], axis=1)
        )

    def _draw(self, node: Node) -> Draw:
        first_rows = np.full(len(self.cards), node.rows.start, np.int32)
        return choose_discards(self._blueprint, self.read.masks, self.read.steps, first_rows)

    def keeps(self, at: Moment, kept: Bytes, discards: Bytes, offered: Bytes) -> NDArray[np.bool]:
        return np.asarray(default_keeps(kept, discards, offered, self._flop, self._blueprint.game))


class HoleSample:
    """Each seat's holes. They are `read` on the flop that stands for this one's suit class, so that
    every flop of the class has the same."""

    def __init__(self, blueprint: Blueprint, flop: Cards, read: Callable[[Cards], Read]) -> None:
        cards = np.array([[*flop, *range(DECK)]], np.uint8)
        self._names = rename_to_class(strength_game(blueprint.game), cards)[0, 3:]
        flop = Cards(sorted(self._names[list(flop)].tolist()))
        holes = read(flop)
        self.seats = [
            BlueprintHoles(blueprint, seat, flop, holes) for seat in range(blueprint.betting.seats)
        ]

    def final_hands(
        self, at: Moment, seat: int, count: int, stream: Stream, tremble: float
    ) -> Hands:
        """In the real flop's suits."""
        names = self._names
        open_cards = tuple(None if card is None else int(names[card]) for card in at.open_cards)
        renamed = at._replace(board=Cards(names[list(at.board)].tolist()), open_cards=open_cards)
        finals = self.seats[seat].final_hands(renamed, count, stream, tremble)
        real_names = np.argsort(names).astype(np.uint8)
        held = sum(
            (finals.sets >> np.uint64(suit) & _CLUBS) << np.uint64(real_names[suit])
            for suit in range(4)
        )
        return Hands(
            hand_indexes_of(real_names[cards_of(finals.indexes)]), finals.weights, np.asarray(held)
        )
