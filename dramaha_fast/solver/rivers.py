"""Solves one river between two ranges, and grades the result exactly."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._chips import read_chips
from .._chunks import Progress, Runner
from ..cards import Cards, CardsLike, read_cards
from ..errors import DramahaError, RangeError, check_ordered, quoted, whole_number
from ..games import Game, GameLike, as_game
from ..play import Betting
from ..play.stakes import as_betting, refuse_posts_and_rake
from ..ranges import Range
from ..vectors import omaha_table
from .river_learning import FEWEST_LEVELS, learn_river
from .river_solutions import RiverSolution
from .river_spots import Holding, RiverSpot

MOST_ITERATIONS = 10**6


def solve_river(
    board: CardsLike,
    game: GameLike,
    betting: Betting,
    pot: int,
    ranges: Sequence[Range | str | ArrayLike],
    *,
    target: float | None = None,
    iterations: int | None = None,
    progress: Progress | None = None,
) -> RiverSolution:
    """Solves the last round of betting between two ranges, and grades the result exactly.

    Wide ranges are solved on a grid of strengths. Narrow ones, and any that the grid leaves short
    of the target, are solved hand by hand with exact card removal. Full ranges in limit take a few
    seconds. Nothing is sampled. Pots are split exactly, with no odd chip.

    Args:
        board: Five cards.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting` for two seats. Its `stacks` are the chips still behind, and its blinds
            and antes only set the default `bets`.
        pot: The chips already in the middle.
        ranges: The final hands of the seat that acts first, and of the other. Each is a `Range`,
            range text or a hand vector. Hands that hold a board card are left out.
        target: The exploitability to stop at. None means 0.002, or 0.0001 for ranges with up to
            2,000 hands between them.
        iterations: The most iterations to make hand by hand. None allows about a minute's worth.
        progress: A function to call with (done, total). It skips ahead if the target is met.

    Returns:
        A `RiverSolution`. If the iterations run out, its `exploitability` is above the target.

    Raises:
        CardError: The board is not five different cards.
        DramahaError: There are more than two seats, the tree is too large for memory, or a number
            is out of range.
        GameError: The game is unknown.
        RangeError: A range is bad or empty on this board, or the two cannot be dealt together.
        TypeError: `betting` is not a `Betting`, `ranges` is not a pair, or `pot` is not whole.

    Example:
        >>> ranges = ["AsQsAhAdAc, 7h6h5d3d3h", "JhJdTcTh5c"]  # the nuts or nothing, and two pair
        >>> betting = df.Betting("pot-limit", stacks=[20, 20])
        >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", betting, 20, ranges)
        >>> river.frequencies([]).round(2), river.frequencies([36]).round(2)
        (array([0.25, 0.75]), array([0.5, 0.5]))
    """
    shown, game = read_cards(board, "the board", (5,)), as_game(game)
    if as_betting(betting).seats != 2:
        raise DramahaError(
            f"solve_river is for two seats, and this betting has {betting.seats} stacks"
        )
    refuse_posts_and_rake(betting, "solve_river")
    pot = read_chips(pot, "the pot", 1)
    if target is not None:
        _check_target(target)
    if iterations is not None:
        iterations = whole_number(iterations, "iterations", 0, MOST_ITERATIONS)
    runner, holdings = Runner(progress=progress), _read_ranges(ranges, shown, game)
    # The grid, and the default iterations, shrink to suit the tree. Given iterations cannot.
    cells = sum(len(each.indexes) for each in holdings) if iterations else 0
    spot = RiverSpot(shown, game, betting, pot, holdings, max(cells, FEWEST_LEVELS**2))
    return RiverSolution(spot, *learn_river(spot, target, iterations, runner))


def _check_target(target: Any) -> None:
    if isinstance(target, bool) or not isinstance(target, numbers.Real):
        raise TypeError(f"target must be a part of the pot, such as 0.001, not {quoted(target)}")
    if not 0 <= float(target) < 1:
        raise DramahaError(f"target must be from 0 up to 1, such as 0.001 for 0.1%, not {target}")


def _read_ranges(ranges: Any, board: Cards, game: Game) -> list[Holding]:
    check_ordered(ranges, "ranges")
    if isinstance(ranges, str | Range) or not hasattr(ranges, "__len__"):
        raise TypeError(f"ranges must be a pair, one for each seat, not {quoted(ranges)}")
    if len(ranges) != 2:
        raise RangeError(f"ranges must be a pair, one for each seat, not {len(ranges):,} things")
    holdings, is_live = [], omaha_table(board) > 0
    for seat, given in enumerate(ranges):
        weights = Range(given, game).weights
        indexes = np.flatnonzero(is_live & (weights > 0)).astype(np.int32)
        if not len(indexes):
            raise RangeError(f"seat {seat}'s range has no hand that is possible on {board}")
        holdings.append(Holding(indexes, weights[indexes]))
    return holdings
