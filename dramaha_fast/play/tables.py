"""Many tables, played in step."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import frozen
from .._chunks import read_seed
from .._machine import require_memory
from .._native.play import Setup
from .._native.storing import restore_tables, store_tables
from .._native.tables import NativeTables
from ..cards import CardsLike
from ..errors import DramahaError, quoted, whole_number
from ..games import Game, GameLike, as_game
from ._given_cards import read_decks
from ._given_stacks import read_stacks
from ._hands import Hands
from ._history import History
from ._pickles import read_rules, stored_form
from .actions import explain_refusal, one_for_each_row, read_amounts
from .seen import HISTORY_PER_SEAT, Seen, read_rows
from .stakes import Betting, as_betting

MAX_TABLES = 10**8
BYTES_A_TABLE = 800  # as dealt, before anything is read from it


class Tables:
    """Many tables of one game, each with a hand in play. A step makes one decision at every table.

    Every hand at a table starts with the same stacks. Seats count from the button's left, and the
    button never moves. The arrays are read-only, and one that you have kept never changes. Tables
    can be copied and pickled in the middle of a hand.

    Args:
        count: How many tables, at most 10**8. Each takes about 1.5 KB.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting`.
        seed: From 0 to 2**64 - 1. With the same seed, a table's n-th hand has the same cards,
            whatever the actions and the count. None picks one at random.
        auto_reset: Whether a table starts its next hand in the step that ends one. Otherwise it
            stays as it ended, and ignores its actions.
        stacks: (count, seats), each table's own starting stacks, in place of those of `betting`.

    Attributes:
        game: The `Game`.
        betting: The `Betting`.
        seed: The seed, as given or picked, or that of the redeal that made these tables.
        auto_reset: As given, or False after a redeal.
        player: (count,), the seat to act, or -1 at a finished table.
        legal: (count, actions), whether each action is legal. `Action` has their numbers.
        done: (count,), whether the last step ended a hand, or the table is finished.
        rewards: (count, seats), the chips won or lost in the hands that the last step ended.
            They are net of any rake.
        payoffs: (count, seats), the same for every finished table, whenever it ended.
        holes: (count, seats, 5), every hand, lowest card first. 255 is a card not dealt. A folded
            hand stays until a reshuffle takes it.
        board: (count, 5), in the order dealt, and then 255.
        committed: (count, seats), the chips put in during the whole hand.
        folded: (count, seats).

    Raises:
        GameError: The game is unknown.
        DramahaError: `count`, `seed` or a stack is out of range, or `stacks` has the wrong shape.
        TypeError: `betting` is not a `Betting`, or a number is not whole.

    Example:
        >>> tables = df.Tables(1000, "2-7", df.Betting("limit"), seed=1, auto_reset=False)
        >>> while not tables.done.all():
        ...     tables.step(df.bots.random(tables.seen()))
        >>> tables.payoffs.shape, int(tables.payoffs.sum())
        ((1000, 2), 0)
    """

    def __init__(
        self,
        count: int,
        game: GameLike,
        betting: Betting,
        seed: int | None = None,
        auto_reset: bool = True,
        stacks: ArrayLike | None = None,
    ) -> None:
        self._set_up(as_game(game), as_betting(betting), read_seed(seed), auto_reset)
        count = _read_count(count)
        setup = Setup(self.game, betting).with_stacks(read_stacks(stacks, count, betting.seats))
        self._hands = Hands(NativeTables.deal(setup, count, self.seed))

    def _set_up(self, game: Game, betting: Betting, seed: int, auto_reset: bool) -> None:
        if not isinstance(auto_reset, bool | np.bool):
            raise TypeError(f"auto_reset must be True or False, not {quoted(auto_reset)}")
        self._game, self._betting, self._seed = game, betting, seed
        self._auto_reset = bool(auto_reset)
        self._redeals = 0
        self._seen: Seen | None = None

    @classmethod
    def _around(
        cls, hands: Hands, game: Game, betting: Betting, seed: int, auto_reset: bool
    ) -> Self:
        tables = object.__new__(cls)
        tables._set_up(game, betting, seed, auto_reset)
        tables._hands = hands
        return tables

    @classmethod
    def from_cards(
        cls,
        holes: CardsLike,
        board: CardsLike,
        game: GameLike,
        betting: Betting,
        stub: CardsLike = (),
        count: int | None = None,
        seed: int | None = None,
        auto_reset: bool = False,
        stacks: ArrayLike | None = None,
    ) -> Self:
        """Tables whose first hands are dealt from given cards. The rest are left to chance.

        The cards' leading axes broadcast to one row a table. In an array, 255 is a card not given.

        Args:
            holes: Shape (seats, 5) or (count, seats, 5). As one list of text, a hand may be short
                or empty.
            board: The first 0 to 5 cards of the board.
            game: A name such as "2-7", a `Game` or a `Ranking`.
            betting: A `Betting`.
            stub: The first replacements, in the order that they are dealt, to whichever seat.
            count: How many tables. By default, as many as the cards have rows.
            seed: From 0 to 2**64 - 1, for the other cards. None picks one at random.
            auto_reset: Whether to go on to further hands, which are random.
            stacks: (count, seats), each table's own starting stacks.

        Returns:
            The tables, before the first action.

        Raises:
            CardError: A card is bad or repeated, or the shapes do not fit.
            GameError: The game is unknown.
            DramahaError: A stack is out of range, or `stacks` has the wrong shape.
            TypeError: `betting` is not a `Betting`, or the cards are not integers or text.

        Example:
            >>> holes = ["7c 5d 4h 3s Kc", ""]
            >>> tables = df.Tables.from_cards(holes, "As Kd Qc", "2-7", df.Betting(), count=100)
            >>> df.format_cards(tables.holes[99, 0])
            '3s 4h 5d 7c Kc'
        """
        rules, betting, seed = as_game(game), as_betting(betting), read_seed(seed)
        count = None if count is None else _read_count(count)
        decks = read_decks(holes, board, stub, betting.seats, count)
        setup = Setup(rules, betting).with_stacks(read_stacks(stacks, len(decks), betting.seats))
        hands = Hands(NativeTables.deal(setup, len(decks), seed, decks=decks))
        return cls._around(hands, rules, betting, seed, auto_reset)

    def step(self, actions: ArrayLike, amounts: ArrayLike | None = None) -> None:
        """Makes one decision at every table.

        Args:
            actions: An action number for each table, or one for all. See `Action`.
            amounts: For each table, or one for all: the total for the round that action 36 raises
                to, in place of its size. Other actions ignore it.

        Raises:
            DramahaError: An action or an amount is illegal. The message names the first such table,
                and no table changes.
            TypeError: The actions are not integers, or an amount is not whole.

        Example:
            >>> tables = df.Tables(2, "2-7", df.Betting("no-limit"), seed=1)
            >>> tables.step([35, 36], amounts=[0, 7])
            >>> tables.committed
            array([[2, 2],
                   [2, 7]])
        """
        moves = one_for_each_row(actions, "actions", len(self))
        totals = None if amounts is None else read_amounts(amounts, moves)
        self._seen = None  # or the step would keep it whole, though nobody can read it
        row = self._hands.step(moves, totals, self._auto_reset)
        if row is not None:
            total = None if totals is None else int(totals[row])
            reason = explain_refusal(self.seen(), row, int(moves[row]), total)
            raise DramahaError(f"table {row}: {reason}")

    def seen(self) -> Seen:
        """What the player to act can see at each table.

        Returns:
            A `Seen`, which later steps leave as it is.

        Example:
            >>> df.Tables(1000, "2-7", df.Betting("limit"), seed=1).seen().hand.shape
            (1000, 5)
        """
        (observations, history), seen = self._hands.observe(), self._seen
        if seen is None or seen._observations is not observations:
            seen = self._seen = Seen(self.game, self.betting, observations, history)
        return seen

    def take(
        self, indexes: ArrayLike | slice, redeal: bool = False, seed: int | None = None
    ) -> Self:
        """Copies some of the tables, for search. The originals stay as they are.

        Args:
            indexes: Table numbers, which may repeat, or a mask or a slice.
            redeal: Whether each copy shuffles anew all that its player to act cannot see, and gets
                its own `random` numbers from the next step on. Such a copy stops when its hand
                ends. Otherwise copies are exact, down to the cards and numbers still to come.
            seed: For the redeal. By default each call takes the next seed from the tables' own.

        Returns:
            New `Tables`, in the order of `indexes`.

        Raises:
            DramahaError: There is no such table, or `seed` is out of range.
            TypeError: The indexes are not integers or booleans.

        Example:
            >>> tables = df.Tables(1, "2-7", df.Betting("limit"), seed=1)
            >>> worlds = tables.take([0] * 100, redeal=True)
            >>> [len(np.unique(worlds.holes[:, seat], axis=0)) for seat in (0, 1)]
            [100, 1]
        """
        rows = read_rows(indexes, len(self))
        seed = None if seed is None else read_seed(seed)
        if not redeal:
            hands = self._hands.take(rows, None)
            copies = self._around(hands, self.game, self.betting, self.seed, self.auto_reset)
            copies._redeals = self._redeals
            return copies
        if seed is None:
            self._redeals += 1
            sequence = np.random.SeedSequence([self.seed, self._redeals])
            seed = int(sequence.generate_state(1, np.uint64)[0])
        hands = self._hands.take(rows, seed)
        return self._around(hands, self.game, self.betting, seed, auto_reset=False)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def betting(self) -> Betting:
        return self._betting

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def auto_reset(self) -> bool:
        return self._auto_reset

    @property
    def player(self) -> NDArray[np.int64]:
        return self.seen().seat

    @property
    def legal(self) -> NDArray[np.bool]:
        return self.seen().legal

    @property
    def done(self) -> NDArray[np.bool]:
        return frozen(self._hands.now.step.done)

    @property
    def rewards(self) -> NDArray[np.int64]:
        return frozen(self._hands.now.step.rewards)

    @property
    def payoffs(self) -> NDArray[np.int64]:
        return frozen(self._hands.read(NativeTables.payoffs))

    @property
    def holes(self) -> NDArray[np.uint8]:
        return frozen(self._hands.read(NativeTables.holes))

    @property
    def board(self) -> NDArray[np.uint8]:
        return self.seen().board

    @property
    def committed(self) -> NDArray[np.int64]:
        return self.seen().committed

    @property
    def folded(self) -> NDArray[np.bool]:
        return self.seen().folded

    def __len__(self) -> int:
        return len(self._hands.tables.structs)

    def __copy__(self) -> Self:
        return self.take(slice(None))

    def __deepcopy__(self, memo: object) -> Self:
        return self.take(slice(None))

    def __getstate__(self) -> dict[str, Any]:
        with self._hands.lock:
            now = self._hands.now
            hands = store_tables(
                self._hands.tables, now.step, now.history.columns(HISTORY_PER_SEAT)
            )
        return stored_form(
            self.game,
            self.betting,
            seed=self.seed,
            auto_reset=self.auto_reset,
            redeals=self._redeals,
            hands=hands,
        )

    def __setstate__(self, stored: dict[str, Any]) -> None:
        game, betting = read_rules(stored, "seed", "auto_reset", "redeals", "hands")
        self._set_up(game, betting, read_seed(stored["seed"]), stored["auto_reset"])
        self._redeals = whole_number(stored["redeals"], "the count of redeals", 0)
        tables, entries, rewards, done = restore_tables(Setup(game, betting), stored["hands"])
        self._hands = Hands(tables, History.from_entries(entries), rewards, done)

    def __repr__(self) -> str:
        seats, structure = self.betting.seats, self.betting.structure
        return f"<{len(self):,} Tables of {self.game}, {structure}, with {seats} seats>"


def _read_count(count: int) -> int:
    count = whole_number(count, "count", 0, MAX_TABLES)
    require_memory(count * BYTES_A_TABLE, f"a count of {count:,}", "Play fewer tables at once")
    return count
