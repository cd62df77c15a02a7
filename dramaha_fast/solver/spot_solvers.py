"""Solves a user's own spot: two ranges on a flop, a turn or a river."""

import functools
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from .._chunks import Progress, Runner, read_seed
from .._native.trees import FLOP, RIVER, TURN
from ..cards import CardsLike
from ..games import GameLike
from ..play import Betting
from ..ranges import Range
from . import endgame_learning, flop_learning
from .solution_files import Solved
from .solutions import RiverSolution, Solution
from .spots import Effort, Spot, apply_locks, read_iterations, read_ranges, read_spot, read_target

Ranges: TypeAlias = Sequence[Range | str | ArrayLike]
BetSizes: TypeAlias = Mapping[str, Sequence[float | str]]
Locks: TypeAlias = Mapping[tuple[int, ...], ArrayLike]


def _solve(
    spot: Spot, ranges: Any, locks: Any, target: Any, iterations: Any, seed: Any, runner: Runner
) -> Solved:
    effort = Effort(read_target(target), read_iterations(iterations), read_seed(seed), runner)
    seats = read_ranges(ranges, spot)
    learning: Any = flop_learning if spot.street == FLOP else endgame_learning
    advice = ", or leave some streets fewer of them with sizes"
    tree = spot.tree(functools.partial(learning.bytes_needed, spot, seats, effort), advice)
    seats, locked = apply_locks(locks, tree, seats)
    play, (grade, bounds, gap, aim) = learning.solve_spot(spot, tree, seats, effort)
    runner.finish()
    if gap > aim:
        what = "exploitable for" if bounds.at_most == gap else "at a gap in its model of"
        warnings.warn(
            f"the iterations ran out with the solution {what} {gap / spot.pot:.3%} of the pot, "
            f"which misses the target of {aim / spot.pot:.3%}: allow more iterations",
            stacklevel=3,
        )
    values, best_responses = (tuple(each + spot.pot / 2 for each in payoffs) for payoffs in grade)
    return Solved(spot, play, locked, values, best_responses, bounds)


def solve_river(
    board: CardsLike,
    game: GameLike,
    betting: Betting,
    pot: int,
    ranges: Ranges,
    *,
    target: float | None = None,
    iterations: int | None = None,
    progress: Progress | None = None,
    sizes: BetSizes | None = None,
    locks: Locks | None = None,
    seed: int | None = 0,
    threads: int | None = None,
) -> RiverSolution:
    """Solves the last round of betting between two ranges, and grades the result exactly.

    Wide ranges are solved in buckets. Narrow ones, and any that the buckets leave short of the
    target, are solved hand by hand. Pots are split exactly, with no odd chip.

    Args:
        board: Five cards.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting` for two seats. Its `stacks` are the chips still behind, and its blinds
            and antes only set the default `bets`. Its rake is taken from the whole pot.
        pot: The chips already in the middle.
        ranges: The final hands of the seat that acts first, and of the other. Each is a `Range`,
            range text or a hand vector. Hands that hold a board card are left out.
        target: The exploitability to stop at. None means 0.002, or 0.0001 for ranges with up to
            2,000 hands between them. A target that is missed gives a warning.
        iterations: The most iterations to make hand by hand. None allows about a minute's worth.
        progress: A function to call with (done, total). It skips ahead if the target is met.
        sizes: Which of `betting.sizes` to allow, such as {"river": [0.5, "all-in"], "raises": [1]}.
            The keys are "flop", "turn" and "river" for bets, and "raises". A missing key allows
            all.
        locks: Fixed play, by history, at betting decisions of the first street. Each has a chance
            for each action, or a hand vector for each, where a hand with NaN stays free.
        seed: For the samples that buckets are made from. None picks one at random.
        threads: How many threads to use. None uses every core.

    Returns:
        A `RiverSolution`, which for one seed is the same on any threads or CPU.

    Raises:
        CardError: The board is not five different cards.
        DramahaError: There are more than two seats or a post, the tree is too large for memory, or
            a size, a lock or a number is not possible.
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
    spot = read_spot(RIVER, board, game, betting, pot, sizes)
    return RiverSolution(
        _solve(spot, ranges, locks, target, iterations, seed, Runner(threads, progress))
    )


def solve_turn(
    board: CardsLike,
    game: GameLike,
    betting: Betting,
    pot: int,
    ranges: Ranges,
    *,
    target: float | None = None,
    iterations: int | None = None,
    progress: Progress | None = None,
    sizes: BetSizes | None = None,
    locks: Locks | None = None,
    seed: int | None = 0,
    threads: int | None = None,
) -> Solution:
    """Solves the turn and all 48 rivers between two ranges, and grades the result with real cards.

    With up to 2,000 hands between the ranges, it goes hand by hand and the grade is exact. Wider
    ranges are solved in buckets, and graded on samples.

    Args:
        board: Four cards.
        game: A name such as "2-7", a `Game` or a `Ranking`, with one draw.
        betting: A `Betting` for two seats, as for `solve_river`.
        pot: The chips already in the middle.
        ranges: The final hands of the seat that acts first, and of the other.
        target: The exploitability to stop at, by default 0.001. For wide ranges it is the gap in
            the model, by default 0.0005. A target that is missed gives a warning.
        iterations: The most iterations. None allows about a minute's worth.
        progress: A function to call with (done, total). It skips ahead if the target is met.
        sizes: Which of `betting.sizes` to allow, as for `solve_river`.
        locks: Fixed play on the turn, as for `solve_river`.
        seed: For the samples. None picks one at random.
        threads: How many threads to use. None uses every core.

    Returns:
        A `Solution`, which for one seed is the same on any threads or CPU.

    Raises:
        CardError: The board is not four different cards.
        DramahaError: As for `solve_river`, or the game has three draws.

    Example:
        >>> ranges, betting = ["AAAA", "QQQQ"], df.Betting(raise_cap=1)
        >>> turn = df.solve_turn("Ks 9s 8d 4s", "high", betting, 20, ranges)
        >>> turn.probabilities([35, 35], "Ks 9s 8d 4s 2c", ["As Ah Ad Ac 3c"]).shape
        (2, 1)
    """
    spot = read_spot(TURN, board, game, betting, pot, sizes)
    return Solution(
        _solve(spot, ranges, locks, target, iterations, seed, Runner(threads, progress))
    )


def solve_flop(
    board: CardsLike,
    game: GameLike,
    betting: Betting,
    pot: int,
    ranges: Ranges,
    *,
    target: float | None = None,
    iterations: int | None = None,
    progress: Progress | None = None,
    sizes: BetSizes | None = None,
    locks: Locks | None = None,
    seed: int | None = 0,
    threads: int | None = None,
) -> Solution:
    """Solves the flop's betting and the draw between two ranges, and attacks it with real cards.

    It chooses how many cards each hand throws, which ones, and whether it keeps an open card. Each
    turn is solved when it is first asked about, in under a second. Limit takes over a minute.

    Args:
        board: Three cards.
        game: A name such as "2-7", a `Game` or a `Ranking`, with one draw.
        betting: A `Betting` for two seats, as for `solve_river`.
        pot: The chips already in the middle.
        ranges: The hands before the draw, of the seat that acts first and of the other.
        target: The gap in the model to stop at, by default 0.001 of the pot. A target that is
            missed gives a warning.
        iterations: The most iterations, by default 400. Fewer also shorten the attack.
        progress: A function to call with (done, total). It skips ahead if the target is met.
        sizes: Which of `betting.sizes` to allow, as for `solve_river`.
        locks: Fixed play in the flop's betting, as for `solve_river`.
        seed: For the samples. None picks one at random.
        threads: How many threads to use. None uses every core.

    Returns:
        A `Solution`, which for one seed is the same on any threads or CPU. Its upper bound is
        `inf`.

    Raises:
        CardError: The board is not three different cards.
        DramahaError: As for `solve_river`, or the game has three draws.

    Example:
        >>> ranges, betting = ["*", "*"], df.Betting()
        >>> flop = df.solve_flop("Qs Js 9d", "2-7", betting, 20, ranges)  # doctest: +SKIP
        >>> flop.actions([35, 35])  # the first seat's draw  # doctest: +SKIP
        (0, 1, 3, 7, 15, 31)
    """
    spot = read_spot(FLOP, board, game, betting, pot, sizes)
    return Solution(
        _solve(spot, ranges, locks, target, iterations, seed, Runner(threads, progress))
    )
