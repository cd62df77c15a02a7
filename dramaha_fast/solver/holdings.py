"""Lists of real hands, and streets whose entries they are."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.models import Bytes, Fields, Ranks, Sweep, Words, pair_endings
from .._native.sweeps import sort_by_rank, sweep
from ..cards import DECK, Cards, card_set
from ..games import Game
from ..rankings import HANDS
from ..ranks import omaha_rank
from ..vectors.hand_sets import sorted_hands
from ..vectors.showdown import heads_up_draw_ranks
from .cfr import total
from .seeds import Stream

Indexes = NDArray[np.int32]
CardSets = NDArray[np.uint64]

SET_OF_CARD = np.array([1 << card if card < 52 else 0 for card in range(256)], np.uint64)


def as_sets(cards: NDArray[Any]) -> CardSets:
    """Of each row of cards, which may be padded."""
    return union(SET_OF_CARD.take(cards))


def union(sets: CardSets) -> CardSets:
    """Along the last axis, which is too short for NumPy's own reduction to be quick."""
    return np.asarray(reduce(np.bitwise_or, np.moveaxis(sets, -1, 0)))


def cards_of(indexes: Indexes) -> Bytes:
    return sorted_hands().take(indexes, axis=0)


def avoid(indexes: Indexes, cards: Sequence[int]) -> NDArray[np.bool]:
    """Which hands hold none of these cards."""
    is_free = np.ones(DECK, bool)
    is_free[list(cards)] = False
    held = is_free[cards_of(indexes)] if len(cards) else np.ones((len(indexes), 1), bool)
    return np.asarray(np.logical_and.reduce(held.T.copy()))


def places_in(listed: Indexes, indexes: Indexes) -> Indexes:
    """Each hand's place in a rising list of different hands, or -1."""
    if len(indexes) > HANDS // 32 or not len(listed):
        place_of = np.full(HANDS, -1, np.int32)
        place_of[listed] = np.arange(len(listed))
        return place_of[indexes]
    places = np.searchsorted(listed[:-1], indexes).astype(np.int32)
    return np.where(listed[places] == indexes, places, np.int32(-1))


class Hands(NamedTuple):
    """Hand indexes with their weights. Without `held` they rise. With it they are a sample, and it
    has the set of all the cards that each has had, its discards too."""

    indexes: Indexes
    weights: Floats
    held: CardSets | None = None

    @property
    def sets(self) -> CardSets:
        """Of all the cards that each is known to have had."""
        return as_sets(cards_of(self.indexes)) if self.held is None else self.held

    def take(self, rows: Any) -> Self:
        held = None if self.held is None else self.held[rows]
        return type(self)(self.indexes[rows], self.weights[rows], held)

    def joined(self, more: "Hands") -> Self:
        held = None if self.held is None else np.concatenate([self.held, more.sets])
        return type(self)(
            np.concatenate([self.indexes, more.indexes]),
            np.concatenate([self.weights, more.weights]),
            held,
        )

    def times(self, chances: Any) -> Self:
        return self._replace(weights=self.weights * chances)

    def normalised(self) -> Self:
        return self.times(1 / total(self.weights))

    def sample(self, count: int, stream: Stream, strata: NDArray[Any] | None = None) -> Self:
        """About so many of them, whose weights add up to 1. Each stratum gets its share."""
        if len(self.indexes) <= count:
            return self.normalised()
        order = (
            np.arange(len(self.indexes)) if strata is None else np.argsort(strata, kind="stable")
        )
        rows, times = np.unique(order[stream.pick(self.weights[order], count)], return_counts=True)
        return self.take(rows)._replace(weights=times / count)


def faced(indexes: Indexes, rivals: Hands) -> Floats:
    """The rivals' weight that each hand does not block."""
    heroes, villains = (
        sort_by_rank(cards_of(each), np.ones(len(each), np.uint16))
        for each in (indexes, rivals.indexes)
    )
    weights, found = np.append(rivals.weights, 0), np.zeros(len(indexes))
    sweep(heroes, villains, weights, weights[places_in(rivals.indexes, indexes)], None, found)
    return found


def rivers_after(board: Cards) -> list[Cards]:
    """The whole boards that a turn can become, by their last card. A river is only itself."""
    if len(board) == 5:
        return [board]
    return [Cards((*board, card)) for card in range(DECK) if card not in board]


def with_sorted_flop(board: Sequence[int]) -> Cards:
    """The order in which a flop fell must not change how it is solved."""
    return Cards((*sorted(board[:3]), *board[3:]))


def river_number(board: Cards) -> int:
    """A whole board's place among the rivers after its turn."""
    return board[4] - sum(card < board[4] for card in board[:4])


def on_rivers(board: Cards, indexes: Indexes) -> tuple[Bytes, Bytes, NDArray[np.bool]]:
    """The hands (rivers, hands, 5) and boards (rivers, 1, 5) of `rivers_after(board)`, and which
    hands are live. One that is blocked has a stand-in, so that all can be ranked in one call."""
    boards, cards = np.array(rivers_after(board), np.uint8), cards_of(indexes)
    is_live = as_sets(cards) & as_sets(boards)[:, None] == 0
    hands, free = (
        np.tile(cards, (len(boards), 1, 1)),
        [card for card in range(11) if card not in board],
    )
    for row, is_blocked, river in zip(hands, ~is_live, boards[:, 4].tolist(), strict=True):
        row[np.flatnonzero(is_blocked)] = [card for card in free if card != river][:5]
    return hands, boards[:, None], is_live


def omaha_ranks(board: Cards, indexes: Indexes) -> Words:
    """(rivers_after(board), hands), with 0 where the hand is blocked."""
    hands, boards, is_live = on_rivers(board, indexes)
    ranks: Words = (
        np.array([omaha_rank(*each) for each in zip(hands, boards[:, 0], strict=True)]) * is_live
    )
    return ranks


def real_endings(game: Game, board: Cards, seats: Sequence[Hands]) -> list[Fields]:
    """For each of `rivers_after(board)`, with exact card removal."""
    cards, held = [cards_of(hands.indexes) for hands in seats], [hands.held for hands in seats]
    both = omaha_ranks(board, np.concatenate([hands.indexes for hands in seats]))
    by_seat = []
    for seat, omahas in enumerate(np.hsplit(both, [len(cards[0])])):
        if (sets := held[seat]) is not None:
            whole_boards = np.array(list(map(card_set, rivers_after(board))), np.uint64)
            omahas = omahas * (sets & whole_boards[:, None] == 0)
        by_seat.append(
            [Ranks(heads_up_draw_ranks(cards[seat], game, each > 0, each), each) for each in omahas]
        )
    by_river = list(zip(*by_seat, strict=True))
    if held[0] is not None and held[1] is not None:
        return [pair_endings((held[0], held[1]), ranks) for ranks in by_river]
    same = [places_in(seats[1 - seat].indexes, seats[seat].indexes) for seat in (0, 1)]
    return list(map(Sweep(cards, same).endings, by_river))
