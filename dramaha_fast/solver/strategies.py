"""A solved strategy, as a bot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._files import PathLike
from .._native.play import KEEP
from ..cards import CardsLike, read_cards
from ..errors import DramahaError, GameError, quoted
from ..games import Game
from ..play import Action, Betting, Seen
from ..play.seen import as_seen
from ..ranks import ANY_STREET
from .blueprints import Blueprint, WholeTree, load_blueprint, save_blueprint, tree_for
from .bot_play import Player
from .charts import Chart, make_chart
from .resolving import Resolver
from .spots import read_history


class Strategy:
    """A strategy for every seat of a table, made by `solve` or `Strategy.load`. It is a bot: call
    it with a `Seen` to get a legal action for each row, drawn by `seen.random`.

    It plays from tables up to the draw. If two seats are left, it then solves the turn again for
    the real board and pot, which takes about a tenth of a second, and the river after it. With
    more, it plays from tables until a street starts with two. `blueprint()` never solves again.

    The tables may have other stacks, blinds, sizes and cap than it was solved for. It reads a bet
    that is not in its tree as a mix of the two nearest, and makes the legal bet nearest to the one
    that it wants. It never changes, and any number of threads may share it.

    Attributes:
        game: The `Game` that it was solved for.
        betting: The `Betting`.
        levels: How many levels each half's strength is cut into.
        iterations: How many iterations it had.
        seed: The seed that repeats it.
        gap: What a best response wins from it in the solver's own model, in big blinds a hand. This
            shows whether it had enough iterations. It is not the real game's figure: see `exploit`.
            With three seats or more it is from noisy samples, and is too high.
        resolves_rivers: False for a `blueprint()`.
        resolves_turns: Whether it solves again from the turn. A file of format 1 does not.

    Example:
        >>> betting = df.Betting("limit", raise_cap=1)
        >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
        >>> tables = df.Tables(100, "2-7", betting, seed=1)
        >>> tables.step(strategy(tables.seen()))
    """

    _never_changes = True

    def __init__(self, _blueprint: Blueprint, _tree: WholeTree | None = None) -> None:
        if not isinstance(_blueprint, Blueprint):
            raise TypeError("a Strategy is made by df.solve or df.Strategy.load")
        self._blueprint = _blueprint
        self._tree = _tree or tree_for(self.game, self.betting, _blueprint.grid, _blueprint.keys)
        self._player = Player(_blueprint, self._tree, Resolver(_blueprint, self._tree))

    @property
    def game(self) -> Game:
        return self._blueprint.game

    @property
    def betting(self) -> Betting:
        return self._blueprint.betting

    @property
    def levels(self) -> int:
        return self._blueprint.grid.levels.draw

    @property
    def iterations(self) -> int:
        return self._blueprint.iterations

    @property
    def seed(self) -> int:
        return self._blueprint.seed

    @property
    def gap(self) -> float:
        return self._blueprint.gap

    @property
    def resolves_rivers(self) -> bool:
        return self._blueprint.resolves_rivers

    @property
    def resolves_turns(self) -> bool:
        return self._blueprint.resolves_turns

    def blueprint(self) -> "Strategy":
        """The same strategy, but playing the turn and the river from its tables.

        Returns:
            A `Strategy` that shares this one's memory. It is thousands of times as quick, but
            `exploit` wins more from it.

        Example:
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> strategy.resolves_rivers, strategy.blueprint().resolves_rivers
            (True, False)
        """
        return Strategy(
            self._blueprint._replace(resolves_rivers=False, resolves_turns=False), self._tree
        )

    def resolving(self, street: str) -> "Strategy":
        """The same strategy, solving again from one street on.

        Args:
            street: "turn", or "river", which is much quicker and more exploitable.

        Returns:
            A `Strategy` that shares this one's memory.

        Raises:
            DramahaError: The street is neither.

        Example:
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> strategy.resolves_turns, strategy.resolving("river").resolves_turns
            (True, False)
        """
        if (name := str(street).strip().lower()) not in ("turn", "river"):
            raise DramahaError(
                f'a strategy solves again from the "turn" or the "river", not {quoted(street)}'
            )
        return Strategy(
            self._blueprint._replace(resolves_rivers=True, resolves_turns=name == "turn"),
            self._tree,
        )

    def __call__(self, seen: Seen) -> NDArray[np.int64]:
        running = self.probabilities(seen).cumsum(axis=1)
        actions = (running > seen.random[:, None] * running[:, -1:]).argmax(axis=1)
        return np.where(seen.seat < 0, Action.CALL, actions).astype(np.int64)

    def probabilities(self, seen: Seen) -> Floats:
        """The chance of each action.

        Args:
            seen: What the players to act can see, at tables of this game, size and structure.

        Returns:
            An array of shape (rows, actions). Illegal actions have 0, as have finished tables.

        Raises:
            DramahaError: The tables have another number of seats or another structure, or only one
                of the two has blinds or is a bomb pot.
            GameError: The tables play another game.
            TypeError: `seen` is not a `Seen`.

        Example:
            >>> betting = df.Betting("limit", raise_cap=1)
            >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
            >>> strategy.probabilities(df.Tables(2, "2-7", betting, seed=1).seen()).sum(axis=1)
            array([1., 1.])
        """
        self._check_tables(as_seen(seen))
        return self._player.advise(seen, seen.open_cards[..., 0], False).chances

    def action_values(self, seen: Seen) -> Floats:
        """What each action is worth, if all seats then play as it expects. These are its model's
        figures: a bet's is that of the hand's bucket, and a discard's goes by what it can make.

        Args:
            seen: As for `probabilities`.

        Returns:
            Chips from here on, of shape (rows, actions), so that a fold is worth 0. An action has
            NaN if it is not legal or not valued: a size that the tree lacks, an open card, a
            heads-up turn or river that is not solved again, or anything before those in a file of
            format 1.

        Raises:
            DramahaError: As for `probabilities`.

        Example:
            >>> betting = df.Betting("limit", raise_cap=1)
            >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
            >>> values = strategy.action_values(df.Tables(1, "2-7", betting, seed=1).seen())
            >>> print(values[0, df.Action.FOLD], values[0, df.Action.CALL] > 0)
            0.0 True
        """
        self._check_tables(as_seen(seen))
        return self._player.advise(seen, seen.open_cards[..., 0], True).values

    def _check_tables(self, seen: Seen) -> None:
        if seen.game != self.game:
            raise GameError(f"this strategy plays {self.game}, and the tables play {seen.game}")
        for name in ("seats", "structure", "bomb_pot"):
            solved, found = getattr(self.betting, name), getattr(seen.betting, name)
            if solved != found:
                raise DramahaError(
                    f"this strategy was solved for {name}={solved!r}, and the tables have {found!r}"
                )
        if bool(self.betting.big_blind) != bool(seen.betting.big_blind):
            has, lacks = (
                ("strategy", "tables") if self.betting.big_blind else ("tables", "strategy")
            )
            raise DramahaError(
                f"there are blinds for the {has} and none for the {lacks}, "
                "so the other seat acts first"
            )

    def chart(self, history: Sequence[int], board: CardsLike = "") -> Chart:
        """What it does after some actions, by draw and Omaha level.

        Args:
            history: Action numbers from the start of the hand, as in `seen.history`. Only the
                number of cards in a discard's mask matters.
            board: Three to five cards. With all of a turn's or a river's, it is that board's own
                play, for unknown open cards. Otherwise it is the tables', over the cards that may
                come.

        Returns:
            A `Chart`.

        Raises:
            CardError: The board has a bad or repeated card, or the wrong number of cards.
            DramahaError: An action is not in the tree, or the history leads to the end of the hand
                or to an open card.
            TypeError: An action is not a whole number.

        Example:
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> strategy.chart([35, 35, 35, 35]).actions  # the first player's draw
            (0, 1, 3, 7, 15, 31)
        """
        cards = read_cards(board, "the board", ANY_STREET)
        played = [
            2 ** each.bit_count() - 1 if each < KEEP else each for each in read_history(history)
        ]
        kind = self._tree.follow_actions(played)[1].kind
        if kind == "open card":
            raise DramahaError(f"{played} leads to an open card: add 32 to keep it or 33 to refuse")
        if kind not in ("bet", "declare"):
            raise DramahaError(f"the hand is over after {played}")
        return make_chart(self._player, played, cards)

    def save(self, path: PathLike) -> None:
        """Writes it as a zip of arrays, with no pickle. A failed save leaves any old file whole.

        Args:
            path: Where to write.

        Raises:
            OSError: The file cannot be written.

        Example:
            >>> import tempfile
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     strategy.save(f"{folder}/deuce.strategy")
        """
        save_blueprint(self._blueprint, self._tree, path)

    @classmethod
    def load(cls, path: PathLike) -> "Strategy":
        """Reads a file that `save` wrote. It has all that playing needs, a house ranking too.

        Args:
            path: The file.

        Returns:
            A `Strategy`.

        Raises:
            DramahaError: The file is damaged, is not a strategy, or needs a newer version.
            OSError: It cannot be read.

        Example:
            >>> import tempfile
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     strategy.save(f"{folder}/deuce.strategy")
            ...     df.Strategy.load(f"{folder}/deuce.strategy").levels
            2
        """
        return cls(*load_blueprint(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return Strategy, (self._blueprint,)

    def __repr__(self) -> str:
        return f"<Strategy for {self.game}, {self.betting.structure}, at {self.levels} levels>"
