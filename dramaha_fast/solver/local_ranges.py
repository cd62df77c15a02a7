"""What one seat can know of the others' cards: for each, weighted sample hands that play as it did.

A sample hand is a row of card sets: its hole, and then its discards at each draw. Ranges avoid the
cards that the seat has seen, but not each other.
"""

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.bit_sets import list_hands, members
from .._native.play import NO_CARD
from .._native.what_if import CardSets
from ..play import Action, Seen, Tables
from ..play.matches import Bot, Integers
from ..play.what_if import Moves, answer, holding
from .holdings import SET_OF_CARD, as_sets, union
from .seeds import Stream

Rows = NDArray[np.intp]

HANDS_A_RANGE = 2048
LIKE_SIZE = 0.2  # amounts that differ by no more than this part tell the same story


def thrown_by(masks: Integers, holes: CardSets) -> CardSets:
    return as_sets(np.where(members(masks, 5), list_hands(holes), NO_CARD))


def random_cards(taken: CardSets, dead: CardSets, stream: Stream) -> NDArray[np.uint8]:
    """One card for each row. Dead cards come back where few others are left, as in a reshuffle."""
    avoided = np.where(np.bitwise_count(taken | dead) > 46, taken, taken | dead)
    cards, rows = np.empty(len(taken), np.uint8), np.arange(len(taken))
    while len(rows):
        cards[rows] = tried = (stream.fractions(len(rows)) * 52).astype(np.uint8)
        rows = rows[avoided[rows] & SET_OF_CARD[tried] != 0]
    return cards


class Ranges:
    """For one `seat` at many tables. Of their hidden cards, it reads only that seat's hole."""

    def __init__(self, tables: Tables, seat: int, stream: Stream) -> None:
        self.seat, self._stream = seat, stream
        shape = len(tables), tables.betting.seats, HANDS_A_RANGE
        self._hands = np.zeros((*shape, 1 + tables.game.draws), np.uint64)  # dealt when first used
        self._weights = np.ones(shape)
        self._held = np.zeros(len(tables), np.uint64)
        self.look(tables)

    def look(self, tables: Tables) -> None:
        """Rules out the hands that hold a card which the seat has now seen."""
        seen, hole = tables.seen(), as_sets(tables.holes[:, self.seat])
        self._held |= hole
        self._in_view = hole | as_sets(seen.board)
        opened = as_sets(seen.open_cards)
        is_reshuffled = np.asarray(seen._observations.reshuffled_discards().any(axis=(1, 2)))
        self.dead = np.where(
            is_reshuffled, self._in_view, self._in_view | self._held | union(opened)
        )
        blockers = self.dead[:, None] & ~opened | self._in_view[:, None]
        self._weights *= self._hands[..., 0] & blockers[..., None] == 0
        for draw in range(1, self._hands.shape[-1]):
            is_free = self._hands[..., draw] & blockers[..., None] == 0
            self._weights *= is_free | is_reshuffled[:, None, None]

    def sizes(self) -> Floats:
        """(tables, seats): how many independent hands each range is as good as."""
        squares = np.square(self._weights).sum(axis=2)
        sizes: Floats = self._weights.sum(axis=2) ** 2 / np.where(squares, squares, 1)
        return sizes

    def sample(self, rows: Rows, seats: Integers, count: int) -> CardSets:
        """`count` hands in turn from each of these ranges, with any replacements that are due."""
        ranges = zip(rows, seats, strict=True)
        hands = np.concatenate(
            [self._hands[at][self._stream.pick(self._weights[at], count)] for at in ranges]
        )
        holes, tables = hands[:, 0], rows.repeat(count)
        in_view, dead = self._in_view[tables], self.dead[tables] | union(hands)
        while len(short := np.flatnonzero(np.bitwise_count(holes) < 5)):
            cards = random_cards(holes[short] | in_view[short], dead[short], self._stream)
            holes[short] |= SET_OF_CARD[cards]
        return hands

    def watch(self, bot: Bot, seen: Seen, rows: Rows, moves: Moves) -> None:
        """Weighs the ranges of the seats to act in these rows by their chances of those moves."""
        seats, draws = seen.seat, seen.game.draws - seen.draws_left
        on_offer = np.zeros(len(seen), np.uint64)
        for row in rows[seen.legal[rows, Action.KEEP]]:
            on_offer[row] = SET_OF_CARD[seen.open_cards[row, seats[row], draws[row]]]
            hands = self._hands[row, seats[row]]
            self._weights[row, seats[row]] *= union(hands) & on_offer[row] == 0
            hands[:, 0] |= on_offer[row]
        rows = rows[self._weights[rows, seats[rows]].any(axis=1)]
        if not len(rows):
            return
        self._serve(rows, seats[rows])

        at, numbers = np.nonzero(self._weights[rows, seats[rows]])
        tables = rows[at]
        places = tables, seats[tables], numbers
        hands, shown = self._hands[places], moves.take(tables)
        supposed = holding(seen, tables, hands, self._stream.fractions(len(hands)))
        chances, actions = _chances_of(shown, bot, supposed)
        self._weights[places] *= chances

        hands[:, 0] ^= on_offer[tables] * (shown.actions == Action.REFUSE)
        if len(drawing := np.flatnonzero((shown.actions < Action.KEEP) & (chances > 0))):
            thrown = thrown_by(actions[drawing], hands[drawing, 0])
            hands[drawing, 0] ^= thrown
            hands[drawing, 1 + draws[tables[drawing]]] = thrown
        self._hands[places] = hands

    def _serve(self, rows: Rows, seats: Integers) -> None:
        """Deals to the ranges that lack cards. The likelier hands are dealt to many times over."""
        is_short = np.bitwise_count(self._hands[rows, seats, :, 0]) < 5
        is_due = (is_short & (self._weights[rows, seats] > 0)).any(axis=1)
        if is_due.any():
            due = rows[is_due], seats[is_due]
            self._hands[due] = self.sample(*due, HANDS_A_RANGE).reshape(-1, *self._hands.shape[2:])
            self._weights[due] = 1


def _as_shown(actions: Integers) -> Integers:
    """The table sees only how many cards a discard has."""
    return np.where(actions < Action.KEEP, np.bitwise_count(actions), actions)


def _chances_of(shown: Moves, bot: Bot, seen: Seen) -> tuple[Floats, Integers]:
    """Each row's chance of a move that looks like the one `shown`, and such an action."""
    if not hasattr(bot, "probabilities"):
        actions, totals = answer(bot, seen)  # one try each, at the row's own `random`
        is_alike = _as_shown(actions) == _as_shown(shown.actions)
        return 1.0 * is_alike * (abs(totals - shown.totals) <= LIKE_SIZE * shown.totals), actions
    is_alike = _as_shown(np.arange(seen.legal.shape[1])) == _as_shown(shown.actions)[:, None]
    running = (bot.probabilities(seen) * is_alike).cumsum(axis=1)
    return running[:, -1], (running > seen.random[:, None] * running[:, -1:]).argmax(axis=1)
