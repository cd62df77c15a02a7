"""Who is ahead: each seat's share of the pot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._arrays import ArrayResult, Floats
from .._chunks import Progress, Runner, read_seed
from ..cards import CardsLike
from ..games import GameLike, as_game
from ._exact import enumerate_deals, exact_size
from ._known_hands import measure_if_known
from ._method import Method, check_method, choose_method, should_sweep
from ._reading import counted, read_seats, read_spot
from ._river import measure_river
from ._sampling import Goal, SampleJob, sample
from .seats import SeatLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_PRECISION = 0.001


@dataclass(frozen=True, eq=False)
class Equity(ArrayResult):
    """The result of `equity`. Each array has one entry for each seat, from 0 to 1.

    Attributes:
        equity: The share of the pot, which is the mean of the next two.
        draw, omaha: The share of each half.
        scoop: The chance of winning the whole pot alone.
        draw_win, omaha_win: The chance of winning that half alone.
        draw_tie, omaha_tie: The chance of sharing it.
        stderr: The standard error of `equity`. It is 0 only for an exact result.
        assumed: In words, what each seat was taken to hold and to do.
        exact: Whether every deal was counted.
        deals: How many deals were counted or sampled.
        seed: The seed that repeats a sampled result, and None for an exact one.

    Example:
        >>> result = df.equity(["As Ah Ks Qh 7c", "9d 8d 7h 6s 2c"], "Kd 8c 3h", "high")
        >>> result.draw.tolist(), result.assumed, result.deals
        ([1.0, 0.0], ('stands pat', 'stands pat'), 741)
    """

    equity: Floats
    draw: Floats
    omaha: Floats
    scoop: Floats
    draw_win: Floats
    draw_tie: Floats
    omaha_win: Floats
    omaha_tie: Floats
    stderr: Floats
    assumed: tuple[str, ...]
    exact: bool
    deals: int
    seed: int | None

    def __str__(self) -> str:
        lines = ["seat   equity    draw   Omaha   scoop  assumed"]
        for seat, assumed in enumerate(self.assumed):
            shares = (self.equity, self.draw, self.omaha, self.scoop)
            lines.append(f"{seat:<5}{''.join(f'{s[seat]:8.2%}' for s in shares)}  {assumed}")
        return "\n".join([*lines, how_found(self.exact, self.deals, self.stderr.max(), self.seed)])


def how_found(exact: bool, deals: int, stderr: float, seed: int | None) -> str:
    count = counted(deals, "deal")
    if exact:
        return f"exact, over {count}"
    return f"sampled, ±{format_error(stderr)} over {count}, seed {seed}"


def format_error(stderr: float) -> str:
    """A percentage that is never rounded down to zero."""
    return f"{max(stderr, 0.0001):.2%}"


def equity(
    seats: Sequence[SeatLike],
    board: CardsLike,
    game: GameLike,
    dead: CardsLike | None = (),
    draws_left: int | None = None,
    method: Method = "auto",
    samples: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Equity:
    """Finds each seat's share of the pot, with the remaining draws played and no more betting.

    An unknown hand draws for both halves: by `draw_policy(game, board)`, or before the flop by the
    quick draw on each deal's own flop. A draw that it was seen to make is evidence about its cards.

    Args:
        seats: Two to nine players, in the order that they are served. Each is five cards that stand
            pat, fewer cards that draw the rest, "" for a random hand, a `Range` or a `Seat`.
        board: 0, 3, 4 or 5 cards, the flop first. Pass "" for none.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        dead: Cards that are known to be out of play.
        draws_left: How many draws are still to come. With one draw, the default is 1 up to the
            flop and 0 after it. With three it must be given once there is a board.
        method: "exact" counts every deal, and "sample" deals at random. "auto" is exact when that
            is quick.
        samples: The most deals to sample.
        precision: The standard error at which to stop sampling. With neither limit it is 0.001.
        seed: From 0 to 2**64 - 1, to repeat a sample. By default a new one is chosen.
        threads: How many threads to use. By default, one for each core.
        executor: A `concurrent.futures.Executor` or a Dask `Client`, to run the work there.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        An `Equity`, which prints as a table.

    Raises:
        CardError: A card is bad or in two places, or too few are left to deal.
        GameError: The game is unknown, or does not allow a seat's draw or `draws_left`.
        RangeError: A range has no hand left, or the seats cannot be dealt together.
        DramahaError: There are not two to nine seats, or an exact answer is out of reach.

    Example:
        >>> result = df.equity(["7s 5h 4d 2c", "Jh 9c 8d 6s 3h"], "Kd 8c 3s", "2-7", dead="Qs")
        >>> result.equity.round(4).tolist(), result.exact
        ([0.3379, 0.6621], True)
    """
    check_method(method)
    goal = Goal.read(samples, precision, DEFAULT_PRECISION)
    runner, seed = Runner(threads, progress, executor), read_seed(seed)
    game = as_game(game)
    is_plain = method != "sample" and progress is None
    if is_plain and (known := measure_if_known(seats, board, game, dead, draws_left)):
        return _exact_result(*known, assumed=("stands pat",) * len(seats))

    spot = read_spot(read_seats(seats, "seats"), board, game, dead, draws_left).simplified()
    assumed = tuple(plan.assumed for plan in spot.plans)
    if should_sweep(method, spot, goal) and (
        swept := measure_river(spot, Runner(threads, progress))
    ):
        return _exact_result(*swept, assumed)
    job = choose_method(method, spot, exact_size, goal, seed, runner.threads)
    if not isinstance(job, SampleJob):
        tally = enumerate_deals(spot, job, runner)
        return _exact_result(tally.means, tally.deals, assumed)
    tally = sample(job, goal, runner)
    return Equity(
        **tally.means,
        stderr=tally.stderr(),
        assumed=assumed,
        exact=False,
        deals=tally.deals,
        seed=job.seed,
    )


def _exact_result(measures: dict[str, Floats], deals: int, assumed: tuple[str, ...]) -> Equity:
    no_error = np.zeros(len(assumed))
    return Equity(**measures, stderr=no_error, assumed=assumed, exact=True, deals=deals, seed=None)
