"""Matches between bots, on duplicate deals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats, frozen
from .._chunks import Progress, Runner, read_seed
from .._machine import require_memory
from .._native.play import Setup
from .._native.ranks import deal
from .._native.stats import COUNT_NAMES, count_play
from .._native.tables import NativeTables
from .._pools import raise_if_stopped
from ..cards import FULL_DECK
from ..errors import DramahaError, check_ordered, printable, quoted, whole_number
from ..games import Game, GameLike, as_game
from ._copies import Copier
from ._hands import Hands
from .actions import explain_refusal, read_answer
from .match_records import BYTES_A_SEAT, Arrays, Recorder, join_records
from .match_results import BotStats, MatchResult
from .seen import Seen
from .stakes import Betting, as_betting

if TYPE_CHECKING:
    from concurrent.futures import Executor

Bot: TypeAlias = Callable[[Seen], ArrayLike | tuple[ArrayLike, ArrayLike]]
Integers = NDArray[np.int64]

DEALS_PER_CHUNK = 4096
MAX_HANDS = 10**12
MOST_DEALS_LISTED = 10**7
SEATING_STREAMS = 1 << 62  # of the seed, far from those of the cards and the bots' luck


def match(
    bots: Sequence[Bot],
    game: GameLike,
    betting: Betting,
    hands: int,
    seed: int | None = None,
    *,
    threads: int | None = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    record: bool = False,
) -> MatchResult:
    """Plays bots against each other, with each deal in every rotation of the seats.

    A deal keeps its holes, its board and each seat's replacements, so much of the luck cancels. The
    bots' order round the table changes from deal to deal.

    Args:
        bots: One for each seat. A bot is a function from a `Seen` to an action for each row, and is
            shown only its own decisions. It may return a pair of arrays, `(actions, amounts)`, as
            `Tables.step` takes them. To repeat a match, take any chance from `seen.random`.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting`.
        hands: How many hands, counting every rotation. It is rounded up to whole deals.
        seed: From 0 to 2**64 - 1. None picks one at random.
        threads: How many threads call the bots at once. None uses every core. The default is one,
            since a bot that keeps buffers or other state may not be safe for more.
        executor: Any `concurrent.futures.Executor` to play on. Each chunk of deals then gets a
            fresh copy of the bots, so they must pickle, as functions and closures do.
        progress: A function to call with (done, total) as the work goes on.
        record: Whether to keep every hand, as the result's `record`.

    Returns:
        A `MatchResult`. For bots that keep no state, it is the same on any threads or executor.

    Raises:
        DramahaError: A bot makes an illegal move, which the message names, or there is not one bot
            for each seat, a number is out of range, or the record would not fit in memory.
        GameError: The game is unknown.
        TypeError: A bot is not a function or returns no integers, or `betting` is not a `Betting`.

    Example:
        >>> def passive(seen):
        ...     return np.where(seen.legal[:, 35], 35, 0)  # call, and stand pat
        >>> result = df.match([passive, df.bots.random], "2-7", df.Betting("limit"), 50_000, seed=1)
        >>> bool(result.mean[0] > 3 * result.stderr[0])
        True
    """
    rules, betting = as_game(game), as_betting(betting)
    players = _read_bots(bots, betting.seats)
    deals = -(-whole_number(hands, "hands", 1, MAX_HANDS) // betting.seats)
    if not isinstance(record, bool | np.bool):
        raise TypeError(f"record must be True or False, not {quoted(record)}")
    if record:
        needed = deals * betting.seats**2 * BYTES_A_SEAT
        require_memory(needed, f"a record of {deals * betting.seats:,} hands", "Record fewer")
    new_bots = (lambda: players) if executor is None else Copier(players)
    job = _Match(new_bots, rules, betting, deals, read_seed(seed), bool(record))
    total = _Scores(0, np.zeros(len(players)), np.zeros(len(players)))
    by_deal = np.empty((deals, len(players))) if deals <= MOST_DEALS_LISTED else None
    counts, records = np.zeros((len(players), len(COUNT_NAMES)), np.int64), []
    for chunk in Runner(threads, progress, executor).map(job, range(0, deals, DEALS_PER_CHUNK)):
        if by_deal is not None:
            by_deal[total.deals : total.deals + chunk.scores.deals] = chunk.by_deal
        total = total.joined(chunk.scores)
        counts += chunk.counts
        records += [chunk.rotations] if record else []

    stderr = np.full(len(players), math.inf)
    if deals > 1:
        stderr = np.sqrt(total.squared_deviations / (deals - 1) / deals)
    hands = deals * betting.seats
    named_counts = (dict(zip(COUNT_NAMES, row, strict=True)) for row in counts.tolist())
    return MatchResult(
        frozen(total.mean),
        frozen(stderr),
        hands,
        job.seed,
        names=tuple(map(_name_of, players)),
        by_deal=None if by_deal is None else frozen(by_deal),
        stats=tuple(BotStats._from_counts(each, hands) for each in named_counts),
        record=join_records(rules, betting, records) if record else None,
    )


def _read_bots(bots: Sequence[Bot], seats: int) -> tuple[Bot, ...]:
    check_ordered(bots, "bots")
    if not np.iterable(bots):
        raise TypeError(f"bots must be a list with one for each seat, not {quoted(bots)}")
    players = tuple(bots)
    for number, bot in enumerate(players):
        if not callable(bot):
            raise TypeError(f"bot {number} must be a function of a Seen, not {quoted(bot)}")
    if len(players) != seats:
        raise DramahaError(f"there are {len(players)} bots, but the betting has {seats} stacks")
    return players


def _name_of(bot: Bot) -> str:
    return printable(str(getattr(bot, "__name__", type(bot).__name__)))


class _Scores(NamedTuple):
    """Each bot's mean over some deals, and the sum of their squared distances from it."""

    deals: int
    mean: Floats
    squared_deviations: Floats

    def joined(self, other: "_Scores") -> "_Scores":
        deals, shift = self.deals + other.deals, other.mean - self.mean
        between = shift**2 * (self.deals * other.deals / deals)
        within = self.squared_deviations + other.squared_deviations
        return _Scores(deals, self.mean + shift * (other.deals / deals), within + between)


class _Chunk(NamedTuple):
    scores: _Scores
    by_deal: Floats
    counts: Integers
    rotations: list[Arrays]  # if the match is recorded


@dataclass(frozen=True)
class _Match:
    new_bots: Callable[[], Sequence[Bot]]
    game: Game
    betting: Betting
    deals: int
    seed: int
    is_recorded: bool

    def __call__(self, first_deal: int) -> _Chunk:
        bots, seats, setup = self.new_bots(), self.betting.seats, Setup(self.game, self.betting)
        count = min(DEALS_PER_CHUNK, self.deals - first_deal)
        order, chips = self._seating(first_deal, count), np.zeros((count, seats), np.int64)
        counts, rotations = np.zeros((seats, len(COUNT_NAMES)), np.int64), []
        # One rotation at a time, so that no bot is shown both sides of a deal at once.
        for rotation in range(seats):
            hands = Hands(NativeTables.deal(setup, count, self.seed, first_deal, rotation))
            seat_of = (order + rotation) % seats
            recorder = Recorder(hands, self.game, self.betting) if self.is_recorded else None
            payoffs = np.zeros_like(chips)
            while not hands.now.step.done.all():
                actions = self._step(hands, bots, seat_of)
                payoffs += hands.now.step.rewards  # which spares judging each showdown again
                if recorder:
                    recorder.note_step(actions)
            chips += np.take_along_axis(payoffs, seat_of.T, axis=1)
            counts += count_play(hands.tables, hands.now.history.recent_steps(), seat_of)
            if recorder:
                rotations.append(recorder.arrays(seat_of))
        scores = chips / (seats * self.betting.unit)
        mean = scores.mean(axis=0)
        summary = _Scores(count, mean, ((scores - mean) ** 2).sum(axis=0))
        return _Chunk(summary, scores, counts, rotations)

    def _seating(self, first_deal: int, count: int) -> NDArray[np.int64]:
        """(bots, deals): how many seats each sits to the left of the first bot.

        Rotations keep neighbours, and it matters who sits behind whom. So each pair of deals has
        a random order, once each way round.
        """
        seats = self.betting.seats
        places = np.empty((-(-count // 2), seats - 1), np.uint8)
        deal(self.seed, SEATING_STREAMS + first_deal, FULL_DECK & -(1 << seats - 1), places)
        order = np.zeros((seats, 2 * len(places)), np.int64)
        order[1:, ::2], order[1:, 1::2] = 1 + places.T, seats - 1 - places.T
        return order[:, :count]

    def _step(self, hands: Hands, bots: Sequence[Bot], seat_of: NDArray[np.int64]) -> Integers:
        """Returns the actions."""
        seen = Seen(self.game, self.betting, *hands.observe())
        actions, is_due = np.zeros(len(seen), np.int64), seat_of == seen.seat
        totals = None
        for number, rows in enumerate(map(np.flatnonzero, is_due)):
            if len(rows):
                raise_if_stopped()
                actions[rows], amounts = _ask(bots, number, seen._select(rows))
                if amounts is not None:
                    # The other bots raise by the first size.
                    totals = seen.raise_to[:, 0].copy() if totals is None else totals
                    totals[rows] = amounts
        del seen  # or the step would keep a copy for it
        row = hands.step(actions, totals, auto_reset=False)
        if row is not None:
            culprit = _label(bots, int(is_due[:, row].argmax()))
            total = None if totals is None else int(totals[row])
            seen = Seen(self.game, self.betting, *hands.observe())
            reason = explain_refusal(seen, row, int(actions[row]), total)
            raise DramahaError(f"{culprit} made an illegal move: {reason}")
        return actions


def _ask(bots: Sequence[Bot], number: int, seen: Seen) -> tuple[Integers, Integers | None]:
    try:
        answer = bots[number](seen)
    except Exception as error:
        error.add_note(f"raised by {_label(bots, number)}")
        raise
    return read_answer(answer, _label(bots, number), len(seen))


def _label(bots: Sequence[Bot], number: int) -> str:
    return f"bot {number} ({_name_of(bots[number])})"
