"""Values a seat's options, each in the same worlds: hands from the others' ranges, and a board.

The bot plays out the round of betting. Then the hand is checked down, with the quick draw. So the
bot is asked about no board but the real one, which matters where each new board costs it a solve.
"""

from collections.abc import Callable

import numpy as np

from .._arrays import Floats
from .._native.play import NO_CARD
from .._native.what_if import CardSets, give_showdown, quick_actions, shuffle_to_come
from ..cards import DECK
from ..play import Action, Seen, Tables, bots
from ..play.matches import Bot, Integers
from ..play.what_if import Moves, answer, holding
from ..strengths.quick_draw import quick_draw
from .holdings import SET_OF_CARD, as_sets, union
from .local_ranges import Ranges, Rows, random_cards, thrown_by
from .seeds import Stream

WORLDS = 256
RUNOUTS = 32  # to tell how lucky the real cards were


class Worlds:
    """`WORLDS` guesses at the hidden cards for each of some rows, where the ranges' seat acts."""

    def __init__(self, tables: Tables, rows: Rows, ranges: Ranges, stream: Stream) -> None:
        self._tables, self._rows, self._seat = tables, rows.repeat(WORLDS), ranges.seat
        seen, self._seed = tables.seen()[rows], stream.seed()
        shape = len(rows), seen.betting.seats, WORLDS, 1 + seen.game.draws
        hands: CardSets = np.zeros(shape, np.uint64)
        at, seats = np.nonzero(~seen.folded & (np.arange(shape[1]) != self._seat))
        hands[at, seats] = ranges.sample(rows[at], seats, WORLDS).reshape(-1, *shape[2:])
        hands[:, self._seat] = as_sets(np.hstack([seen.hand[:, None], seen.discards]))[:, None]
        self._hands = hands = hands.transpose(0, 2, 1, 3).reshape(-1, shape[1], shape[3])
        self._holes = hands[..., 0].copy()

        dead = ranges.dead[self._rows, None] | union(hands)
        self._boards = boards = seen.board.repeat(WORLDS, axis=0)
        for place in range(5):
            blank = np.flatnonzero(boards[:, place] >= DECK)
            taken = union(self._holes[blank]) | as_sets(boards[blank])
            boards[blank, place] = random_cards(taken, union(dead[blank]), stream)

        self._dead, self._game = dead, seen.game
        draws = np.minimum(seen.game.draws - seen.draws_left, seen.game.draws - 1)
        offers = seen.open_cards[np.arange(len(rows)), self._seat, draws]
        self._on_offer = SET_OF_CARD[offers].repeat(WORLDS)
        self._draws_left = (seen.drew < 0).sum(axis=2).repeat(WORLDS, axis=0)
        self._draws_left[:, self._seat] = seen.draws_left.repeat(WORLDS)
        for seat in range(shape[1]):
            self._holes[:, seat] = self._drawn(seat)

    def values(self, bot: Bot, moves: Moves) -> Integers:
        """(rows, WORLDS): the seat's chips after a move for each row."""
        tables, holes, stream = self._tables.take(self._rows), self._holes, Stream(self._seed)
        moves = moves.take(np.arange(len(tables)) // WORLDS)
        if (moves.actions < Action.FOLD).any():
            holes = holes.copy()
            holes[:, self._seat] = self._drawn(self._seat, moves.actions)

        def supposed(seen: Seen, rows: Rows) -> Seen:
            random = stream.fractions(len(seen))[rows]
            return holding(seen, rows, self._hands[rows, seen.seat[rows]], random)

        # The tables only move the chips: none of their own cards is shown or ranked.
        _check_down(bot, tables, moves, supposed, _passive)
        give_showdown(tables._hands.tables, holes, self._boards)
        return tables.payoffs[:, self._seat].reshape(-1, WORLDS)

    def _drawn(self, seat: int, first: Integers | None = None) -> CardSets:
        """The seat's holes after its draws to come. Every call has the same replacements."""
        game, stream = self._game, Stream(self._seed, 1 + seat)
        quick, finals = quick_draw(game), self._hands[:, seat, 0].copy()
        left, taken = self._draws_left[:, seat] * (finals != 0), finals | as_sets(self._boards)
        for draw in range(game.draws - left.max(), game.draws):
            rows = np.flatnonzero(left >= game.draws - draw)
            holes, boards = finals[rows], self._boards[rows]
            spares = np.empty((len(rows), 5), np.uint8)
            for spare in spares.T:
                spare[:] = random_cards(taken[rows], self._dead[rows, seat], stream)
                taken[rows] |= SET_OF_CARD[spare]
            actions = quick_actions(quick, holes, boards, draw)
            if first is not None:
                actions = np.where(left[rows] == game.draws - draw, first[rows], actions)
            thrown = thrown_by(actions * (actions < Action.KEEP), holes)
            thrown |= self._on_offer[rows] * (actions == Action.REFUSE)
            counts = np.bitwise_count(thrown)
            holes ^= thrown | as_sets(np.where(np.arange(5) < counts[:, None], spares, NO_CARD))
            at = np.flatnonzero(game.open_card & (counts == 1) & (actions < Action.KEEP))
            answers = quick_actions(quick, holes[at], boards[at], draw, spares[at, 0])
            holes[at] ^= as_sets(spares[at, :2]) * (answers == Action.REFUSE)
            finals[rows] = holes
        return finals


def luck(bot: Bot, tables: Tables, rows: Rows, moves: Moves, seed: int) -> Floats:
    """How much more these moves win by the real cards to come than by others, if the hand is
    checked down after this round. It reads hidden cards, to score and never to choose. Its mean is
    0 for any moves that were chosen without them."""
    each = np.arange(len(rows)).repeat(RUNOUTS)
    seen, copies = tables.seen(), tables.take(rows[each])
    keys = Stream(seed).fractions(DECK * len(copies)).reshape(len(rows), RUNOUTS, DECK)
    keys[:, 0] = np.arange(DECK) / DECK  # the first copy keeps the real order
    shuffle_to_come(copies._hands.tables, seen.board[rows[each]] < DECK, keys.reshape(-1, DECK))
    _check_down(bot, copies, moves.take(each), Seen._select, bots.caller)
    chips = copies.payoffs[np.arange(len(copies)), seen.seat[rows[each]]].reshape(-1, RUNOUTS)
    return np.asarray(chips[:, 0] - chips.mean(axis=1))


def _check_down(
    bot: Bot,
    tables: Tables,
    moves: Moves,
    view: Callable[[Seen, Rows], Seen],
    caller: Callable[[Seen], Integers],
) -> None:
    """Makes the moves. The bot plays the rest of their round, and `caller` the rest of the hand."""
    streets, is_betting = tables.seen().street, tables.legal[:, Action.CALL]
    tables.step(*moves)
    while not tables.done.all():
        seen = tables.seen()
        is_betting = is_betting & seen.legal[:, Action.CALL] & (seen.street == streets)
        actions, totals = caller(seen), np.zeros(len(seen), np.int64)
        if len(rows := np.flatnonzero(is_betting)):
            actions[rows], totals[rows] = answer(bot, view(seen, rows))
        del seen  # or the step would keep a copy for it
        tables.step(actions, totals)


def _passive(seen: Seen) -> Integers:
    """Checks or calls, stands pat, or keeps an open card."""
    return Action.CALL * seen.legal[:, Action.CALL] + Action.KEEP * seen.legal[:, Action.KEEP]
