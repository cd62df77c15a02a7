"""A solved strategy, as a bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import ArrayResult, Floats, frozen
from .._files import PathLike
from .._native.duels import READING_STEPS, Bytes, Words
from .._native.play import NO_CARD, Setup
from .._native.trees import FLOP, MOST_CHILDREN, PREFLOP, RIVER, STREETS
from ..cards import CardsLike, read_cards
from ..errors import DramahaError, GameError, check_ordered, whole_number
from ..games import Game
from ..play import Action, Betting, Seen
from ..play.seen import as_seen
from ..ranks import ANY_STREET
from .default_play import call_or_draw
from .flops import TEXTURES, texture_of
from .grids import DRAW, OMAHA
from .readings import read_after_draw, read_before_flop, read_on_flop
from .resolving import OpenCards, RealRiver, Resolver
from .solutions import Solution, load_solution, save_solution, tree_for
from .trees import Tree


@dataclass(frozen=True, eq=False)
class Chart(ArrayResult):
    """What a strategy does at one decision, by level of strength. Made by `Strategy.chart`.

    Up to the draw, a hand's strengths are those that its best discard expects, except that before
    the flop its Omaha strength is that of all five cards. From the flop on, Omaha strengths are
    rescaled so that the mean hand after the draw has 0.5 on every board.

    Attributes:
        seat: The seat to act.
        street: 0 before the flop, then 1, 2 and 3.
        actions: The action numbers. A draw of `k` cards shows as the mask `2**k - 1`.
        probabilities: (actions, draw levels, Omaha levels), weakest first. Where hands at the same
            levels play differently, it is their mean. It is NaN at levels that are never dealt.
        dealt: (draw levels, Omaha levels), the part of all hands that is there on this street,
            whatever the betting and the draw.
        draw_edges: (levels + 1,), the draw strengths that bound the levels, from 0 to 1.
        omaha_edges: The same for Omaha.

    Example:
        >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
        >>> chart = strategy.chart([])
        >>> chart.seat, chart.actions, chart.probabilities.shape
        (1, (34, 35), (2, 2, 2))
    """

    seat: int
    street: int
    actions: tuple[int, ...]
    probabilities: Floats
    dealt: Floats
    draw_edges: Floats
    omaha_edges: Floats


class Strategy:
    """A heads-up strategy for both seats, made by `solve` or `Strategy.load`. It is a bot: call it
    with a `Seen` to get a legal action for each row, drawn by `seen.random`.

    It plays from tables up to the turn, and solves each river again for the real board, which takes
    a few milliseconds. `blueprint()` gives one that does not.

    The tables may have other stacks, blinds, sizes and cap than it was solved for. It reads each
    bet as the nearest in its tree, and makes the legal bet nearest to the one that it wants. It
    never changes, and any number of threads may share it.

    Attributes:
        game: The `Game` that it was solved for.
        betting: The `Betting`.
        levels: How many levels each half's strength is cut into.
        iterations: How many iterations it had.
        seed: The seed that repeats it.
        gap: What a best reply wins from it in the solver's own model, in big blinds a hand. This
            shows whether it had enough iterations. It is not the real game's figure: see `exploit`.
        resolves_rivers: False for a `blueprint()`.

    Example:
        >>> betting = df.Betting("limit", raise_cap=1)
        >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
        >>> tables = df.Tables(100, "2-7", betting, seed=1)
        >>> tables.step(strategy(tables.seen()))
    """

    _never_changes = True

    def __init__(self, _solution: Solution, _tree: Tree | None = None) -> None:
        if not isinstance(_solution, Solution):
            raise TypeError("a Strategy is made by df.solve or df.Strategy.load")
        self._solution = _solution
        self._tree = _tree or tree_for(self.game, self.betting, _solution.grid)
        self._resolver = Resolver(_solution, self._tree)

    @property
    def game(self) -> Game:
        return self._solution.game

    @property
    def betting(self) -> Betting:
        return self._solution.betting

    @property
    def levels(self) -> int:
        return self._solution.grid.levels

    @property
    def iterations(self) -> int:
        return self._solution.iterations

    @property
    def seed(self) -> int:
        return self._solution.seed

    @property
    def gap(self) -> float:
        return self._solution.gap

    @property
    def resolves_rivers(self) -> bool:
        return self._solution.resolves_rivers

    def blueprint(self) -> "Strategy":
        """The same strategy, but playing the river from its tables instead of solving it again.

        Returns:
            A `Strategy` that shares this one's memory. It is many times quicker, but `exploit`
            wins more from it.

        Example:
            >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
            >>> strategy.resolves_rivers, strategy.blueprint().resolves_rivers
            (True, False)
        """
        return Strategy(self._solution._replace(resolves_rivers=False), self._tree)

    def __call__(self, seen: Seen) -> NDArray[np.int64]:
        running = self.probabilities(seen).cumsum(axis=1)
        actions = (running > seen.random[:, None] * running[:, -1:]).argmax(axis=1)
        return np.where(seen.seat < 0, Action.CALL, actions).astype(np.int64)

    def probabilities(self, seen: Seen) -> Floats:
        """The chance of each action. The first use of a flop takes up to a tenth of a second.

        Args:
            seen: What the players to act can see, at heads-up tables of this game and structure.

        Returns:
            An array of shape (rows, actions). Illegal actions have 0, as have finished tables.

        Raises:
            DramahaError: The tables have more seats or another structure, or one of the two is a
                bomb pot and the other is not.
            GameError: The tables play another game.
            TypeError: `seen` is not a `Seen`.

        Example:
            >>> betting = df.Betting("limit", raise_cap=1)
            >>> strategy = df.solve("2-7", betting, levels=2, iterations=50, seed=1)
            >>> strategy.probabilities(df.Tables(2, "2-7", betting, seed=1).seen()).sum(axis=1)
            array([1., 1.])
        """
        self._check_tables(as_seen(seen))
        return self._probabilities(seen, seen.open_cards[..., 0])

    def _probabilities(self, seen: Seen, open_cards: Bytes) -> Floats:
        """`open_cards` is (rows, seats). NO_CARD may also stand for one that is not known."""
        setup, textures = Setup(seen.game, seen.betting), texture_of(seen.board[:, :3])
        nodes, moves = self._tree.follow(setup, seen.history, seen.history_amounts, textures)
        chances, has_open_card = np.zeros(seen.legal.shape), seen.legal[:, Action.KEEP]
        is_in_tree = (nodes >= 0) & ~has_open_card
        for street in STREETS:
            rows = np.flatnonzero(is_in_tree & (seen.street == street))
            if len(rows):
                cells, moves_here = self._read(seen[rows], street, moves[rows])
                weights = self._tabled(street, nodes[rows], cells)
                if street == RIVER and self.resolves_rivers:
                    self._resolve(weights, nodes[rows], cells, seen.board[rows], open_cards[rows])
                by_child = weights / weights.sum(axis=1, keepdims=True)
                np.add.at(chances, (rows[:, None], moves_here), by_child)
        # An open card goes by the default rule, and a bet that the tree has no room for is called.
        others = np.flatnonzero(~is_in_tree & (seen.seat >= 0))
        if len(others):
            chances[others, call_or_draw(seen[others])] = 1
        return chances

    def _check_tables(self, seen: Seen) -> None:
        if seen.game != self.game:
            raise GameError(f"this strategy plays {self.game}, and the tables play {seen.game}")
        for name in ("seats", "structure", "bomb_pot"):
            solved, found = getattr(self.betting, name), getattr(seen.betting, name)
            if solved != found:
                raise DramahaError(
                    f"this strategy was solved for {name}={solved!r}, and the tables have {found!r}"
                )

    def _read(self, seen: Seen, street: int, moves: Bytes) -> tuple[Words, Bytes]:
        """Each row's cell, and its moves with each count to draw replaced by its own discard."""
        board = seen.board[:, : street + 2]
        if street == PREFLOP:
            reading = read_before_flop(seen.hand, self.game)
        elif street == FLOP:
            reading, masks, _ = read_on_flop(seen.hand, board, self.game)
            is_declaring = seen.legal[:, 0]
            moves[is_declaring, : masks.shape[1]] = masks[is_declaring]
        else:
            reading = read_after_draw(seen.hand, board, self.game)
        return self._solution.grid.cells(street, reading), moves

    def _tabled(self, street: int, nodes: NDArray[np.int32], cells: Words) -> Bytes:
        """Weights (rows, MOST_CHILDREN), with 0 past each node's last child."""
        first_rows, children = self._tree.rows_of(nodes)
        is_child = np.arange(MOST_CHILDREN) < children[:, None]
        rows = first_rows[:, None] + np.where(is_child, np.arange(MOST_CHILDREN), 0)
        return np.where(is_child, self._solution.weights[street][rows, cells[:, None]], 0)

    def _resolve(
        self, weights: Bytes, nodes: NDArray[np.int32], cells: Words, boards: Bytes, opened: Bytes
    ) -> None:
        """Replaces each row's weights by those of its real river."""
        for row, node in enumerate(nodes.tolist()):
            open_cards = tuple(None if card == NO_CARD else card for card in opened[row].tolist())
            resolved = self._resolved(node, boards[row].tolist(), open_cards)
            weights[row, : len(resolved)] = resolved[:, cells[row]]

    def _resolved(self, number: int, board: Sequence[int], open_cards: OpenCards) -> Bytes:
        """The weights (actions, cells) of a decision on a real river."""
        first = self._tree.first_on_river(number)
        weights = self._resolver.weights(RealRiver(first, tuple(board), open_cards))
        rows, start = self._tree.node(number).rows, self._tree.node(first).rows.start
        return weights[rows.start - start : rows.stop - start]

    def chart(self, history: Sequence[int], board: CardsLike = "") -> Chart:
        """What it does after some actions, by draw and Omaha level.

        Args:
            history: Action numbers from the start of the hand, as in `seen.history`. Only the
                number of cards in a discard's mask matters.
            board: Three to five cards. On the river, five give that board's own play, for unknown
                open cards. Otherwise only the flop's texture matters, and with no cards the chart
                is the mean over all flops.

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
        cards, played = read_cards(board, "the board", ANY_STREET), self._read_history(history)
        textures = [int(texture_of(np.array(cards[:3])))] if cards else list(range(len(TEXTURES)))
        numbers = [self._tree.node_after(played, each) or 0 for each in textures]
        nodes = list(map(self._tree.node, numbers))
        node, grid = nodes[0], self._solution.grid
        # The axes are action, texture, draw level, trait and Omaha level.
        weights = np.stack([self._solution.weights[node.street][each.rows] for each in nodes], 1)
        if node.street == FLOP:
            weights = weights[..., grid.flop_cells]
        elif node.street == RIVER and len(cards) == 5:
            weights = self._resolved(numbers[0], cards, (None, None))[:, None]
        dealt = self._solution.dealt[node.street][textures].reshape(-1, *grid.shape(node.street))
        by_box = (weights / weights.sum(axis=0)).reshape(-1, *dealt.shape)
        by_levels = dealt.sum(axis=(0, 2))
        with np.errstate(invalid="ignore"):
            chances = (by_box * dealt).sum(axis=(1, 3)) / by_levels
        edges = (
            np.minimum([0, *grid.edges[node.street][axis] / (READING_STEPS - 1), 1], 1)
            for axis in (DRAW, OMAHA)
        )
        arrays = map(frozen, (chances, by_levels / dealt.sum(), *edges))
        return Chart(node.player, node.street, node.actions, *arrays)

    def _read_history(self, history: Sequence[int]) -> list[int]:
        """The tree's own actions, which must lead to a decision."""
        check_ordered(history, "history")
        played: list[int] = []
        number = self._tree.past_deals(0)
        for each in history:
            action = whole_number(each, "an action", 0)
            played.append(2 ** action.bit_count() - 1 if action < Action.KEEP else action)
            following = self._tree.node_after(played)
            if following is None:
                known = list(self._tree.node(number).actions)
                raise DramahaError(f"after {played[:-1]} the actions are {known}, not {action}")
            number = following
        kind = self._tree.node(number).kind
        if kind == "open card":
            raise DramahaError(f"{played} leads to an open card: add 32 to keep it or 33 to refuse")
        if kind not in ("bet", "declare"):
            raise DramahaError(f"the hand is over after {played}")
        return played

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
        save_solution(self._solution, path)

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
        return cls(*load_solution(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return Strategy, (self._solution,)

    def __repr__(self) -> str:
        return f"<Strategy for {self.game}, {self.betting.structure}, at {self.levels} levels>"
