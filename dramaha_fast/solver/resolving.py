"""Re-solving: a strategy solves each river again when it gets there, on the real board.

Its tables are learnt on the mean of many boards, and a real one leaves other ranges. A river that
fills a flush spoils the hands that bet the turn, and a blank one does not. So it samples the hands
that its tables would have brought here in each seat, and solves the river for those.
csrc/solver/resolve.c also guards against a rival who comes with others.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from .._lazy import lazy
from .._native.duels import Bytes, Words, rename_to_class
from .._native.passes import RiverModel
from .._native.trees import FLOP, PREFLOP, RIVER
from ..cards import card_set, cards_in
from ..games import Game
from ..rankings import HANDS
from ..strengths.prepared_boards import strength_game
from ..vectors import hand_at
from .grids import Grid
from .lines import Holes, chances_at, line_of, sample_range
from .pars import as_sets
from .readings import read_before_flop, read_on_flop
from .regrets import higher_level_wins, learning_step
from .seeds import Stream
from .solutions import Solution
from .trees import Tree

HOLE_STEP = 251  # between the hand indexes that ranges start from. A prime follows no pattern
DRAWS = 2048  # for each range
FEWEST_HANDS = 15  # as an effective sample size. Fewer tell less than the tables know
STRAY_PART = 0.01  # of a range, spread over all cells, since the sample misses the rare ones
INTRUDERS = 0.4  # at most this part of the range again, and as much of all hands
ITERATIONS = 50


OpenCards = tuple[int | None, ...]  # by seat, with None where there was none or it is not known


class RealRiver(NamedTuple):
    """A river's first node, the board in the order dealt, and the open cards."""

    node: int
    board: tuple[int, ...]
    open_cards: OpenCards

    @property
    def shown(self) -> list[int]:
        return [card for card in self.open_cards if card is not None]


class _HoleReader:
    """Reads one fixed sample of holes on any flop. Those that a flop blocks stay in their places,
    so that all flops share the cards."""

    def __init__(self, game: Game, grid: Grid) -> None:
        self._game, self._grid = game, grid

    @lazy
    def _before_flop(self) -> tuple[Bytes, NDArray[np.uint64], Words]:
        cards = hand_at(np.arange(0, HANDS, HOLE_STEP))
        return cards, as_sets(cards), self._grid.cells(PREFLOP, read_before_flop(cards, self._game))

    def __call__(self, flop: int) -> Holes:
        cards, sets, preflop_cells = self._before_flop
        is_live = sets & np.uint64(flop) == 0
        found = read_on_flop(cards[is_live], np.array(cards_in(flop), np.uint8), self._game)
        masks = np.zeros((len(cards), self._game.max_draw + 1), np.uint8)
        cells = np.zeros(len(cards), np.uint16)
        masks[is_live], cells[is_live] = found.masks, self._grid.cells(FLOP, found.best)
        return Holes(cards, sets, masks, preflop_cells, cells)


class _RiverSolver:
    """Solves a river whose flop stands for its class. None where the samples are too thin."""

    def __init__(self, solution: Solution, tree: Tree) -> None:
        self._solution, self._tree = solution, tree
        game, grid = solution.game, solution.grid
        steps = [learning_step(each + 1) for each in range(ITERATIONS)]
        shares = higher_level_wins(grid.levels)
        self._model = RiverModel(solution.weights[RIVER], shares, game._busts_play_omaha, steps)
        dealt = solution.dealt[RIVER].sum(axis=0)
        self._all_hands = (dealt / max(dealt.sum(), 1)).astype(np.float32)
        self._holes_on = cached(_HoleReader(game, grid))

    def __call__(self, river: RealRiver) -> Bytes | None:
        game, grid = self._solution.game, self._solution.grid
        holes = self._holes_on(card_set(river.board[:3]))
        path, stream = self._tree.path_to(river.node), Stream(card_set(river.board))
        chances = functools.partial(chances_at, self._solution.weights)

        ranges = np.empty((2, grid.cell_counts[RIVER]), np.float32)
        for seat, open_card in enumerate(river.open_cards):
            line = line_of(path, seat, grid, chances, open_card)
            sample = sample_range(line, holes, river.board, river.shown, game, grid, DRAWS, stream)
            if sample is None or sample.effective_size < FEWEST_HANDS:
                return None
            by_cell = np.bincount(sample.cells, sample.weights, ranges.shape[1])
            ranges[seat] = by_cell / math.fsum(by_cell) + STRAY_PART / len(by_cell)
        most_intruders = np.float32(INTRUDERS) * (ranges + self._all_hands)
        return self._model.solve(self._tree, river.node, ranges, most_intruders)


class Resolver:
    """What it gives depends only on public facts, so all of a river's decisions fit together."""

    def __init__(self, solution: Solution, tree: Tree) -> None:
        self._solution, self._tree = solution, tree
        self._solve = cached(_RiverSolver(solution, tree))

    def weights(self, river: RealRiver) -> Bytes:
        """(rows from that node's first, cells), as in the river's table."""
        resolved = self._solve(self._renamed(river)) if self._solution.resolves_rivers else None
        if resolved is None:
            return self._solution.weights[RIVER][self._tree.rows_below(river.node)]
        return resolved

    def _renamed(self, river: RealRiver) -> RealRiver:
        """The same river on the flop that stands for its class."""
        cards = np.array([[*river.board, *river.shown]], np.uint8)
        renamed = rename_to_class(strength_game(self._solution.game), cards)[0].tolist()
        new_name = dict(zip(river.shown, renamed[5:], strict=True))
        open_cards = tuple(None if card is None else new_name[card] for card in river.open_cards)
        return RealRiver(river.node, (*sorted(renamed[:3]), *renamed[3:5]), open_cards)
