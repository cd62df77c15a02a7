"""What to throw: every legal discard, best first."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

import numpy as np

from .._arrays import Floats
from .._chunks import Progress, Runner, read_seed
from ..cards import Cards, CardsLike, card_set, read_cards
from ..errors import GameError
from ..games import GameLike, as_game
from ._default_opponent import default_policies
from ._exact_options import enumerate_options, options_size
from ._method import Method, check_method, choose_method
from ._reading import read_seats, read_spot
from ._sampling import Goal, SampleJob, sample
from ._spot import Move, Spot
from ._tallies import Tally
from .equities import how_found
from .seats import Seat, SeatLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_PRECISION = 0.002
CLEAR_LEAD = 2.0  # standard errors


@dataclass(frozen=True)
class DiscardOption:
    """One row of `DiscardOptions`.

    Attributes:
        discard, keep: The cards that are thrown, and the others.
        equity, draw, omaha, scoop, stderr: As in `Equity`, for the hand that makes this discard.
        behind: The equity that it gives up against the best discard.
        behind_stderr: The standard error of that gap. It is often smaller than `stderr`, since all
            discards are tried on the same deals.

    Example:
        >>> rows = df.discard_options("Ac 2d 3h 9h Jc", "Qc 7h 5h", "badugi", ["Ks 4s 4d 8c Th"])
        >>> rows[0].discard, rows[0].behind
        (Cards('3h Jc'), 0.0)
    """

    discard: Cards
    keep: Cards
    equity: float
    draw: float
    omaha: float
    scoop: float
    stderr: float
    behind: float
    behind_stderr: float


class _Column:
    """One field of every row, as an array."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, options: "DiscardOptions", owner: type) -> Floats:
        return np.array([getattr(row, self.name) for row in options or ()])


@dataclass(frozen=True)
class DiscardOptions(Sequence[DiscardOption]):
    """The result of `discard_options`: a sequence of `DiscardOption`, best first.

    Attributes:
        rows: The same sequence, as a tuple.
        discard, keep, equity, draw, omaha, scoop, stderr: That field of every row.
        too_close: Whether another discard is within two standard errors of the best.
        assumed: In words, what each opponent was taken to hold and to do.
        exact, deals, seed: As in `Equity`.

    Example:
        >>> rows = df.discard_options("Ac 2d 3h 9h Jc", "Qc 7h 5h", "badugi", ["Ks 4s 4d 8c Th"])
        >>> len(rows), rows.equity[:2].round(3).tolist(), rows.too_close
        (26, [0.506, 0.501], False)
    """

    rows: tuple[DiscardOption, ...]
    too_close: bool
    assumed: tuple[str, ...]
    exact: bool
    deals: int
    seed: int | None

    equity, draw, omaha, scoop, stderr = _Column(), _Column(), _Column(), _Column(), _Column()

    @property
    def discard(self) -> tuple[Cards, ...]:
        return tuple(row.discard for row in self.rows)

    @property
    def keep(self) -> tuple[Cards, ...]:
        return tuple(row.keep for row in self.rows)

    @overload
    def __getitem__(self, index: int) -> DiscardOption: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[DiscardOption]: ...
    def __getitem__(self, index: int | slice) -> DiscardOption | Sequence[DiscardOption]:
        return self.rows[index]

    def __iter__(self) -> Iterator[DiscardOption]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        lines = ["discard           equity    draw   Omaha   scoop"]
        for row in self.rows:
            shares = "".join(f"{s:8.2%}" for s in (row.equity, row.draw, row.omaha, row.scoop))
            lines.append(f"{row.discard or 'stand pat':<16}{shares}")
        lines.append(how_found(self.exact, self.deals, self.stderr.max(), self.seed))
        if self.too_close:
            lines.append("the leaders are too close to call")
        return "\n".join(lines)


def discard_options(
    hand: CardsLike,
    board: CardsLike,
    game: GameLike,
    against: Sequence[SeatLike] | None = None,
    dead: CardsLike | None = (),
    draws_left: int | None = None,
    method: Method = "auto",
    samples: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> DiscardOptions:
    """Values every legal discard at the next draw, each as `equity` would.

    When they are sampled, all discards share the same deals, which makes their order sharp.

    Args:
        hand: The five cards to draw to. This player is served first.
        board: 0, 3, 4 or 5 cards, the flop first. Pass "" for none.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        against: A list of one to eight seats, as in `equity`. By default, one random hand.
        dead: Cards that are known to be out of play.
        draws_left: How many draws are still to come. With one draw, the default is 1 up to the
            flop and 0 after it. With three it must be given once there is a board.
        method: "exact" counts every deal, and "sample" deals at random. "auto" is exact when that
            is quick.
        samples: The most deals to sample.
        precision: The standard error at which to stop sampling. With neither limit it is 0.002.
        seed: From 0 to 2**64 - 1, to repeat a sample. By default a new one is chosen.
        threads: How many threads to use. By default, one for each core.
        executor: A `concurrent.futures.Executor` or a Dask `Client`, to run the work there.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        A `DiscardOptions`, best first, which prints as a table.

    Raises:
        CardError: A card is bad or in two places, or too few are left to deal.
        GameError: The game is unknown, or does not allow a seat's draw or `draws_left`, or no draw
            remains.
        RangeError: A range has no hand left, or the seats cannot be dealt together.
        DramahaError: There are not two to nine seats, or an exact answer is out of reach.

    Example:
        >>> rows = df.discard_options("Ac 2d 3h 9h Jc", "Qc 7h 5h", "badugi", ["Ks 4s 4d 8c Th"])
        >>> print(rows[0].discard, round(rows[0].equity, 3))
        3h Jc 0.506
    """
    check_method(method)
    goal = Goal.read(samples, precision, DEFAULT_PRECISION)
    runner = Runner(threads, progress, executor)
    cards, game, seed = read_cards(hand, "the hand", (5,)), as_game(game), read_seed(seed)
    rivals = read_seats([""] if against is None else against, "against")
    spot = _with_open_discard(read_spot([Seat(cards), *rivals], board, game, dead, draws_left))
    discards = [
        Cards(thrown)
        for count in range(game.max_draw + 1)
        for thrown in itertools.combinations(cards, count)
    ]
    policy = spot.plans[0].moves[0].policy
    moves = [Move(policy, card_set(thrown), len(thrown)) for thrown in discards]

    known = all(not plan.unknown and not plan.moves for plan in spot.plans[1:])
    measure = functools.partial(options_size, moves)
    job = choose_method(
        method, spot, measure, goal, seed, runner.threads, moves, prefers_exact=known
    )
    exact = not isinstance(job, SampleJob)
    if isinstance(job, SampleJob):
        tally = sample(job, goal, runner)
    else:
        tally = enumerate_options(spot, moves, runner)
    rows = _rank_rows(cards, discards, tally, exact)
    return DiscardOptions(
        rows,
        too_close=not exact
        and any(row.behind <= CLEAR_LEAD * row.behind_stderr for row in rows[1:]),
        assumed=tuple(plan.assumed for plan in spot.plans[1:]),
        exact=exact,
        deals=tally.deals,
        seed=None if exact else seed,
    )


def _with_open_discard(spot: Spot) -> Spot:
    """Leaves seat 0's next move open, and simplifies the others around the most it could take."""
    if not spot.draws_left:
        raise GameError(
            "no draw remains, so there is nothing to discard: if one does, give draws_left"
        )
    for seat, plan in enumerate(spot.plans):
        later = plan.moves[len(plan.moves) - spot.draws_left + 1 :]
        if any(move.drawn is not None for move in later):
            raise GameError(f"seat {seat}'s drew goes past the next draw, where nobody has seen it")
    policy = default_policies(spot.game, spot.shown)[-spot.draws_left]
    hero = spot.plans[0]._replace(moves=(Move(policy, discards=0), *spot.plans[0].moves[1:]))
    spot = spot.with_plan(0, hero).simplified().with_plan(0, hero)
    for seat, plan in enumerate(spot.plans):
        to_come = plan.moves[-spot.draws_left :]
        if not spot.stub_lasts and any(move.kept is not None for move in to_come):
            raise GameError(
                f"seat {seat} cannot have decided on an open card before all have declared: "
                "say drew=1"
            )
    return spot


def _rank_rows(
    hand: Cards, discards: list[Cards], tally: Tally, exact: bool
) -> tuple[DiscardOption, ...]:
    means = tally.means
    equity = means["equity"]
    order = np.argsort(-equity, kind="stable")  # among equals, the fewest cards
    best = order[0]
    no_error = np.zeros(len(order))
    stderr, gap_stderr = (no_error, no_error) if exact else (tally.stderr(), tally.gap_stderr(best))
    columns = [means[name] for name in ("equity", "draw", "omaha", "scoop")]
    fields = np.array([*columns, stderr, equity[best] - equity, gap_stderr]).T.tolist()
    return tuple(
        DiscardOption(discards[i], Cards(c for c in hand if c not in discards[i]), *fields[i])
        for i in order
    )
