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
from ._method import Method, choose_method
from ._plans import counted
from ._sampling import Goal, SampleJob, sample
from ._spot import read_spot
from .seats import SeatLike, read_seats

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_PRECISION = 0.001


@dataclass(frozen=True, eq=False)
class Equity(ArrayResult):
    """One entry for each seat. `equity` is the mean of the shares `draw` and `omaha`.

    A win is outright, a tie is shared, and a scoop is the whole pot alone. `stderr` is the standard
    error of `equity`. `seed` is None for an exact result.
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
    """Each seat's equity in both halves, with the remaining draws played and no more betting.

    A seat is cards, "" for a random hand, a `Range` or a `Seat`. `draws_left` defaults to 1 up to
    the flop and 0 after it. Sampling stops at `samples` deals or at a standard error of
    `precision`, and by default at 0.001. `progress(done, total)` counts chunks of work.
    """
    goal = Goal.read(samples, precision, DEFAULT_PRECISION)
    runner, seed = Runner(threads, progress, executor), read_seed(seed)
    spot = read_spot(read_seats(seats, "seats"), board, as_game(game), dead, draws_left)
    spot = spot.simplified()
    job = choose_method(method, spot, exact_size, goal, seed)
    if isinstance(job, SampleJob):
        tally = sample(job, goal, runner)
    else:
        tally = enumerate_deals(spot, job, runner)
    exact = not isinstance(job, SampleJob)
    return Equity(
        **tally.means(),
        stderr=np.zeros(len(spot.plans)) if exact else tally.stderr(),
        assumed=tuple(plan.assumed for plan in spot.plans),
        exact=exact,
        deals=tally.deals,
        seed=None if exact else seed,
    )
