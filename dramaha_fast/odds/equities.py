"""Who is ahead: each seat's share of the pot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._arrays import ArrayResult, Floats
from .._chunks import Progress, Runner, read_seed
from ..cards import CardsLike
from ..games import GameLike, as_game
from ._exact import Method, enumerate_deals, exact_size, size_if_exact
from ._sampling import Goal, SampleJob, sample, seconds_a_deal
from ._spot import read_seats, read_spot
from .seats import SeatLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_GOAL = Goal(None, 0.001)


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
    count = f"{deals:,} deal{'s' * (deals != 1)}"
    return f"exact, over {count}" if exact else f"sampled, ±{stderr:.2%} over {count}, seed {seed}"


def equity(
    seats: Sequence[SeatLike],
    board: CardsLike,
    game: GameLike,
    dead: CardsLike = (),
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
    goal, runner = Goal.read(samples, precision), Runner(threads, progress, executor)
    seed = read_seed(seed)
    spot = read_spot(
        read_seats(seats, "seats"), board, as_game(game), dead, draws_left
    ).simplified()
    deals = goal.most_deals()
    size = size_if_exact(method, spot, exact_size, deals and deals * seconds_a_deal(spot))
    if size:
        tally = enumerate_deals(spot, size, runner)
    else:
        tally = sample(SampleJob(spot, seed), goal if deals else DEFAULT_GOAL, runner)
    return Equity(
        **tally.means(),
        stderr=np.zeros(len(spot.plans)) if size else tally.stderr(),
        assumed=tuple(plan.assumed for plan in spot.plans),
        exact=size is not None,
        deals=tally.deals,
        seed=None if size else seed,
    )
