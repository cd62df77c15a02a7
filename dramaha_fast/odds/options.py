"""What to throw: every legal discard, best first."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

import numpy as np

from .._arrays import Floats
from .._chunks import Progress, Runner, read_seed
from ..cards import FULL_DECK, Cards, CardsLike, card_set, read_cards
from ..errors import GameError
from ..games import GameLike, as_game
from ._exact_options import cards_worth_keeping, enumerate_options, options_size
from ._method import Method, choose_method
from ._plans import Move
from ._sampling import MAX_SAMPLES, Goal, SampleJob, sample
from ._spot import Spot, read_spot
from ._tallies import Tally
from .equities import how_found
from .seats import Seat, SeatLike, read_seats

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_PRECISION = 0.002
CLEAR_LEAD = 2.0  # standard errors
OPEN_CARD_DEALS = 4_096, 32_768


@dataclass(frozen=True)
class DiscardOption:
    """One discard. `behind` is the equity it gives up against the best, with its own error."""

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
    """A sequence of rows, best first. The cards, shares and `stderr` are also here as columns.

    `too_close` says that another discard is within two standard errors of the best. `assumed` has
    one entry for each opponent.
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
    """Every legal discard at the next draw, best first, against a list of seats.

    The default opponent is one random hand. The other arguments are those of `equity`, and the
    default precision is 0.002. When sampled, all discards share the same deals.
    """
    goal, runner = (
        Goal.read(samples, precision, DEFAULT_PRECISION),
        Runner(threads, progress, executor),
    )
    cards, game, seed = read_cards(hand, "the hand", (5,)), as_game(game), read_seed(seed)
    rivals = read_seats([""] if against is None else against, "against")
    spot = _with_open_discard(read_spot([Seat(cards), *rivals], board, game, dead, draws_left))
    discards = [
        Cards(thrown)
        for count in range(game.max_draw + 1)
        for thrown in itertools.combinations(cards, count)
    ]
    moves = [Move(None, card_set(thrown), len(thrown), keeps=FULL_DECK) for thrown in discards]

    known = all(not plan.unknown and not plan.moves for plan in spot.plans[1:])
    measure = functools.partial(options_size, moves)
    job = choose_method(method, spot, measure, goal, seed, moves, prefers_exact=known)
    exact = not isinstance(job, SampleJob)
    if isinstance(job, SampleJob):
        if game.open_card:
            moves = _deciding_on_open_cards(
                spot, moves, seed, None if goal.is_default else goal.most_deals()
            )
            job = SampleJob(spot, seed, moves, job.dealt_together)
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
        raise GameError("no draw remains, so there is nothing to discard")
    for seat, plan in enumerate(spot.plans):
        later = plan.moves[len(plan.moves) - spot.draws_left + 1 :]
        if any(move.drawn is not None for move in later):
            raise GameError(f"seat {seat}'s drew goes past the next draw, where nobody has seen it")
    hero = spot.plans[0]._replace(moves=(Move(), *spot.plans[0].moves[1:]))
    return spot.with_plan(0, hero).simplified().with_plan(0, hero)


def _deciding_on_open_cards(
    spot: Spot, moves: list[Move], seed: int, deals: float | None
) -> list[Move]:
    """Values each open card on deals of its own, so that the choice does not flatter the result."""
    singles = [move for move in moves if move.drawn == 1]
    by_card = np.zeros((len(singles), 52, 2))
    if singles:
        job, (fewest, most) = SampleJob(spot, seed, singles), OPEN_CARD_DEALS
        for start in range(0, int(min(max(deals or most, fewest), most)), 1024):
            job.run(MAX_SAMPLES + start, 1024, by_card)  # streams that sampling never reaches
    keeps = dict(zip(singles, (cards_worth_keeping(*row.T) for row in by_card), strict=True))
    return [move._replace(keeps=keeps.get(move, 0)) for move in moves]


def _rank_rows(
    hand: Cards, discards: list[Cards], tally: Tally, exact: bool
) -> tuple[DiscardOption, ...]:
    means = tally.means()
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
