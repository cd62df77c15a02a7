"""What the players to act can see."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Item, frozen
from .._lazy import lazy
from .._native.observations import Observations
from .._native.play import Setup
from .._native.storing import restore_observations, store_observations
from .._rows import is_dense, output
from ..cards import unmasked
from ..errors import DramahaError, check_ordered, quoted, whole_number
from ..games import Game
from ..strengths import DiscardStrengths, Strength
from ..strengths.quick_draw import quick_draw
from ._history import History
from ._pickles import read_rules, stored_form
from ._strengths import discard_strengths_of, strength_of
from .stakes import Betting

if TYPE_CHECKING:
    from ..odds.views import View

Chips = NDArray[np.int64]

HISTORY_PER_SEAT = 25  # room for any limit hand with the usual cap


def read_rows(indexes: ArrayLike | slice, count: int) -> NDArray[np.intp]:
    """New row numbers, from 0, for any one-dimensional NumPy index. One number is a list of one."""
    if isinstance(indexes, slice):
        return np.arange(*indexes.indices(count))
    check_ordered(indexes, "indexes")
    rows = np.atleast_1d(unmasked(indexes, "indexes"))
    if rows.dtype.kind not in "biu" and rows.size:
        raise TypeError(f"indexes must be integers or booleans, not {rows.dtype}")
    if rows.ndim > 1 or (rows.dtype.kind == "b" and len(rows) != count):
        raise DramahaError(f"indexes of shape {rows.shape} do not fit {count:,} tables")
    if rows.dtype.kind == "b":
        return np.flatnonzero(rows)
    rows = rows.copy()  # since C will trust what is checked here
    for row in rows[(rows < -count) | (rows >= count)][:1]:
        raise DramahaError(f"there is no table {row} among {count:,}")
    rows = rows.astype(np.intp, copy=False)
    return np.where(rows < 0, rows + count, rows)


def _observed(read: Callable[[Observations], NDArray[Item]]) -> lazy[NDArray[Item]]:
    return lazy(lambda seen: frozen(read(seen._observations)))


class Seen:
    """What the player to act can see at each table, with one row for each. Made by `Tables.seen`.

    It shows no hidden card, and never changes. Its arrays are read-only, and each is worked out on
    first use. Cards that are missing are 255, and seats count from the button's left. `len(seen)`
    is the number of rows, and `seen[indexes]` has only those rows. A finished table's row has a
    `seat` of -1, no cards of its own and no legal action.

    Attributes:
        game: The `Game`.
        betting: The `Betting`.
        seat: (rows,), the seat to act.
        legal: (rows, actions), whether each action is legal.
        random: (rows,), a seeded uniform number from 0 up to 1, new at each decision.
        hand: (rows, 5), its cards, lowest first. An open card on offer is among them.
        discards: (rows, draws, 5), the cards that it threw at each draw.
        board: (rows, 5), in the order dealt.
        street: (rows,), 0 before the flop, then 1, 2 and 3 as the flop, turn and river come.
        draws_left: (rows,), the draws that are not over, counting one that is under way.
        pot: (rows,), all the chips put in, this round's too.
        to_call: (rows,), what a call costs.
        least_raise_to: (rows,), the least total for this round of a raise, or 0 if none is legal.
        most_raise_to: (rows,), the largest.
        raise_to: (rows, actions - 36), the total of action `36 + i`, or 0 if that is not legal.
        stacks: (rows, seats), the chips that each seat has left.
        starting_stacks: (rows, seats), the chips that each began the hand with.
        committed: (rows, seats), the chips that each has put in during the whole hand.
        folded: (rows, seats).
        drew: (rows, seats, draws), how many cards each seat threw, or -1 if it has not declared.
        open_cards: (rows, seats, draws), each card that was dealt face up.
        refused: (rows, seats, draws), whether that card was refused.
        history: (rows, width), the hand's action numbers so far, and then -1. A discard of `k`
            cards shows as the mask `2**k - 1`. The width is 25 for each seat, and doubles as often
            as the longest hand needs.
        history_seats: (rows, width), who made each of those actions, and then -1.
        history_streets: (rows, width), the street of each, and then -1.
        history_amounts: (rows, width), the seat's total for the round after each, or the number of
            cards that it threw.

    Example:
        >>> seen = df.Tables(1000, "2-7", df.Betting("limit"), seed=1).seen()
        >>> seen.hand.shape, int(seen.pot[0]), int(seen.to_call[0])
        ((1000, 5), 3, 1)
        >>> np.flatnonzero(seen.legal[0])
        array([34, 35, 36])
    """

    def __init__(
        self, game: Game, betting: Betting, observations: Observations, history: History
    ) -> None:
        self._game, self._betting = game, betting
        self._observations, self._history = observations, history

    @property
    def game(self) -> Game:
        return self._game

    @property
    def betting(self) -> Betting:
        return self._betting

    seat = _observed(Observations.player)
    legal = _observed(Observations.legal)
    random = _observed(Observations.random)
    hand = _observed(Observations.hand)
    discards = _observed(Observations.discards)
    board = _observed(Observations.board)
    street = _observed(Observations.street)
    draws_left = _observed(Observations.draws_left)
    pot = _observed(Observations.pot)
    committed = _observed(Observations.committed)
    folded = _observed(Observations.folded)
    drew = _observed(Observations.drew)
    open_cards = _observed(Observations.open_cards)
    refused = _observed(Observations.refused)

    @lazy
    def starting_stacks(self) -> Chips:
        own = self._observations.setup.row_stacks
        stacks = np.array(self.betting.stacks, np.int64) if own is None else own
        return np.broadcast_to(stacks, (len(self), self.betting.seats))

    _choices = lazy(lambda seen: seen._observations.choices())
    to_call: lazy[Chips] = lazy(lambda seen: frozen(seen._choices.to_call))
    least_raise_to: lazy[Chips] = lazy(lambda seen: frozen(seen._choices.least_raise_to))
    most_raise_to: lazy[Chips] = lazy(lambda seen: frozen(seen._choices.most_raise_to))
    raise_to: lazy[Chips] = lazy(lambda seen: frozen(seen._choices.raise_to))
    stacks: lazy[Chips] = lazy(lambda seen: frozen(seen.starting_stacks - seen.committed))

    _columns = lazy(lambda seen: seen._history.columns(HISTORY_PER_SEAT * seen.betting.seats))
    history: lazy[NDArray[np.int8]] = lazy(lambda seen: frozen(seen._columns["action"]))
    history_seats: lazy[NDArray[np.int8]] = lazy(lambda seen: frozen(seen._columns["seat"]))
    history_streets: lazy[NDArray[np.int8]] = lazy(lambda seen: frozen(seen._columns["street"]))
    history_amounts: lazy[Chips] = lazy(lambda seen: frozen(seen._columns["amount"]))

    def array(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """One flat row of floats for each table, for a neural network.

        It has the cards as planes of 52, the betting and the draws so far, and the legal actions,
        but not `random`. Chips are in big blinds. The layout never changes: see docs/tables.md.

        Args:
            out: A float32 array of the result's shape, to write over.

        Returns:
            A float32 array of shape (rows, width). The width depends only on the game and betting.

        Raises:
            DramahaError: `out` has the wrong shape, or is read-only.
            TypeError: `out` is not a float32 array.

        Example:
            >>> seen = df.Tables(1000, "2-7", df.Betting("limit"), seed=1).seen()
            >>> seen.array().shape
            (1000, 348)
        """
        result = output(out, (len(self), self._observations.setup.features), np.float32)
        dense = result if is_dense(result) else np.empty(result.shape, np.float32)
        self._observations.write_features(dense)
        if dense is not result:
            result[...] = dense
        return result

    def strength(self) -> Strength:
        """The `strength` of each hand that is to act, on its own table's street.

        Returns:
            A `Strength` of float32 arrays, shape (rows,). A finished table's row has NaN.

        Example:
            >>> tables = df.Tables.from_cards(["7c 5d 4h 3s 2c", ""], "", "2-7", df.Betting())
            >>> tables.step(df.Action.CALL)
            >>> tables.seen().strength().draw.round(2)
            array([1.], dtype=float32)
        """
        return strength_of(self)

    def discard_strengths(self) -> DiscardStrengths:
        """The `discard_strengths` of each hand that is choosing a discard.

        With one draw they are exact, and each new class of flop takes some milliseconds. With three
        they are the estimates that `quick_draw` goes by.

        Returns:
            A `DiscardStrengths` of float32 arrays, shape (rows, 32). Other rows have NaN, and so
            have the masks past the game's cap.

        Example:
            >>> tables = df.Tables(2, "2-7", df.Betting("limit", bomb_pot=True, antes=1), seed=1)
            >>> tables.step(df.Action.CALL)
            >>> tables.step([df.Action.CALL, df.Action.RAISE])
            >>> np.isnan(tables.seen().discard_strengths().omaha[:, 0])
            array([False,  True])
        """
        return discard_strengths_of(self)

    def quick_draw(self) -> NDArray[np.int64]:
        """A good discard, or answer to an open card, for each hand that has one to choose.

        It looks at the board, needs no seed, and prepares next to nothing for a new board. For what
        it gives up against `draw_policy(game, board)`, see docs/strength.md.

        Returns:
            An action for each row, or -1 where the player is betting or the table is finished.

        Example:
            >>> holes = ["7c 5d 4h 3s Kc", ""]
            >>> tables = df.Tables.from_cards(holes, "As Qd 9c", "2-7", df.Betting())
            >>> for _ in range(4):
            ...     tables.step(df.Action.CALL)
            >>> f"{tables.seen().quick_draw()[0]:05b}"  # the highest card goes
            '10000'
        """
        return quick_draw(self.game).actions(self._observations)

    def view(self, row: int) -> "View":
        """One row, as the arguments of `equity` and `discard_options`.

        Each live opponent is a random hand that drew what it was seen to draw.

        Args:
            row: The number of the row.

        Returns:
            A `View`.

        Raises:
            DramahaError: There is no such row, or its table is finished.
            TypeError: `row` is not a whole number.

        Example:
            >>> view = df.Tables(1, "2-7", df.Betting("limit"), seed=1).seen().view(0)
            >>> seats = [view.hand, *view.against]
            >>> odds = df.equity(seats, view.board, view.game, view.dead, view.draws_left, seed=1,
            ...                  samples=1000)
            >>> odds.equity.shape
            (2,)
        """
        from ._views import view_of  # which loads all of `equity`

        row = whole_number(row, "row", -len(self), len(self) - 1)
        if self.seat[row] < 0:
            raise DramahaError(f"table {row} is finished, so it has no player to act")
        return view_of(self[row])

    def __len__(self) -> int:
        return len(self._observations)

    def __getitem__(self, indexes: ArrayLike | slice) -> "Seen":
        return self._select(read_rows(indexes, len(self)))

    def _select(self, rows: NDArray[np.intp]) -> "Seen":
        return Seen(
            self.game, self.betting, self._observations.select(rows), self._history.select(rows)
        )

    __iter__ = None  # or Python would index until an IndexError

    def __getstate__(self) -> dict[str, Any]:
        return stored_form(
            self.game, self.betting, rows=store_observations(self._observations, self._columns)
        )

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._game, self._betting = read_rules(stored, "rows")
        setup = Setup(self.game, self.betting)
        self._observations, entries = restore_observations(setup, stored["rows"])
        self._history = History.from_entries(entries)

    def __repr__(self) -> str:
        return f"<Seen at {len(self):,} tables of {self.game}>"


def as_seen(seen: object) -> Seen:
    if not isinstance(seen, Seen):
        raise TypeError(f"a bot takes tables.seen(), not {quoted(seen)}")
    return seen
