"""Local best response (Lisý and Bowling, 2017): an attack on a bot known only by its answers.

One seat knows how the bot plays, and so the others' ranges. At each decision it values a few moves,
and leaves the bot's own only for one that is clearly better. It is scored by real hands alone, so
whatever its values get wrong can only cost it.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from .._chunks import Runner
from .._native.strengths import new_mask_strengths
from ..games import Game, GameLike
from ..play import Action, Betting, Seen, Tables
from ..play.matches import Bot, Integers
from ..play.what_if import Moves, answer, bot_maker
from ..strengths.quick_draw import quick_draw
from .local_ranges import Ranges
from .local_stories import STREETS, Decision, streets_of, tell
from .local_values import WORLDS, Worlds, luck
from .seeds import Stream

HANDS = 6000
DEALS_PER_CHUNK = 32
EXAMPLES = 3
DISCARDS_TRIED = 4
LEAST_RANGE = 8  # hands. With fewer left, the attacker has lost track and keeps to the bot's play
HANDS_WATCHED = 64  # to learn how much the bot bets on later streets
MARGIN = 0.03  # of those later bets, which the values ignore. A move must seem better by so much


class LocalResult(NamedTuple):
    """`gain` and `stderr` are in big blinds a hand, or antes without blinds.

    A street's part of the gain is what the attacker wins by leaving the bot's play up to that
    street and then keeping to it, less what it wins if it goes back one street sooner.
    """

    gain: float
    stderr: float
    by_street: dict[str, float]
    examples: tuple[str, ...]


def local_best_response(
    bot: Bot,
    game: GameLike,
    betting: Betting,
    hands: int,
    seed: int,
    runner: Runner,
    *,
    odd_sizes: bool = True,
) -> LocalResult:
    """Attacks each deal from every seat, for `hands` in all, rounded up to whole deals.

    As in `match`, an executor plays copies of the bot, and only threads that were asked for by
    number share one that may keep state.
    """
    deals = -(-hands // betting.seats)
    new_bot = bot_maker(bot, is_copied=runner.executor is not None)
    watched = Tables(min(deals, HANDS_WATCHED), game, betting, seed, auto_reset=False)
    margins = MARGIN * _later_bets(*new_bot(), watched)
    job = _Attack(new_bot, watched.game, betting, deals, seed, odd_sizes, margins)
    chunks = list(itertools.product(range(0, deals, DEALS_PER_CHUNK), range(betting.seats)))
    in_turn = runner.threads is None and not getattr(bot, "_never_changes", False)
    chips, stories = np.zeros((deals, len(STREETS))), []
    for (first, _), (gains, told) in zip(chunks, runner.map(job, chunks, in_turn), strict=True):
        chips[first : first + len(gains)] += gains
        stories += told
    gains = chips / (betting.seats * betting.unit)
    stderr = gains.sum(axis=1).std(ddof=1) / math.sqrt(deals) if deals > 1 else math.inf
    by_street = dict(zip(STREETS, gains.mean(axis=0).tolist(), strict=True))
    examples = tuple(story for _, story in sorted(stories, reverse=True)[:EXAMPLES])
    return LocalResult(sum(by_street.values()), float(stderr), by_street, examples)


@dataclass(frozen=True)
class _Attack:
    new_bot: Callable[[], tuple[Bot]]
    game: Game
    betting: Betting
    deals: int
    seed: int
    odd_sizes: bool
    margins: Floats  # by street, as parts of the pot

    def __call__(self, chunk: tuple[int, int]) -> tuple[Floats, list[tuple[int, str]]]:
        """One seat's gains in chips, by deal and street, and its best hands with their gains."""
        (first, seat), (bot,) = chunk, self.new_bot()
        count, stream = min(DEALS_PER_CHUNK, self.deals - first), Stream(self.seed, first, 1 + seat)
        tables = Tables(count, self.game, self.betting, Stream(self.seed, first).seed(), False)
        ranges, gains = Ranges(tables, seat, stream), np.zeros((count, len(STREETS)))
        decisions, departures = [], []
        while not tables.done.all():
            seen = tables.seen()
            usual = _ask(bot, seen)
            moves = self._choose(bot, tables, usual, ranges, stream)
            decisions.append(Decision(seen, usual, moves))
            if len(rows := np.flatnonzero(decisions[-1].is_departure)):
                streets, seed = streets_of(seen)[rows], stream.seed()
                departures.append((rows, streets, _play_out(bot, tables.take(rows))[:, seat]))
                gains[rows, streets] -= luck(bot, tables, rows, moves.take(rows), seed)
                gains[rows, streets] += luck(bot, tables, rows, usual.take(rows), seed)
            is_watched = (seen.seat >= 0) & (seen.seat != seat) & ~seen.folded[:, seat]
            ranges.watch(
                bot, seen, np.flatnonzero(is_watched & (moves.actions != Action.FOLD)), moves
            )
            tables.step(*moves)
            ranges.look(tables)

        # Each departure gains what staying from the next one on would win, over staying from it on.
        chips = tables.payoffs[:, seat].copy()
        for rows, streets, by_staying in reversed(departures):
            gains[rows, streets] += chips[rows] - by_staying
            chips[rows] = by_staying
        won = (tables.payoffs[:, seat] - chips).tolist()
        best = [
            row for row in sorted(range(count), key=won.__getitem__)[-EXAMPLES:] if won[row] > 0
        ]
        return gains, [(won[row], tell(decisions, tables, row, seat, won[row])) for row in best]

    def _choose(
        self, bot: Bot, tables: Tables, usual: Moves, ranges: Ranges, stream: Stream
    ) -> Moves:
        """The bot's `usual` moves, but for those that the attacker can better."""
        seen, moves = tables.seen(), usual.take(np.arange(len(tables)))
        sizes = np.where(seen.folded, np.inf, ranges.sizes()).min(axis=1)
        is_free = (seen.seat == ranges.seat) & (sizes >= LEAST_RANGE)
        for is_bet in (True, False):
            if not len(rows := np.flatnonzero(is_free & (seen.legal[:, Action.CALL] == is_bet))):
                continue
            here, worlds = seen[rows], Worlds(tables, rows, ranges, stream)
            tried = _bets(here, self.odd_sizes) if is_bet else _draws(here)
            options = _side_by_side(usual.take(rows), tried)
            values = [worlds.values(bot, option) for option in options]
            advantages = np.array(values) - values[0]
            errors = advantages.std(axis=2) * np.sqrt(1 / WORLDS + 1 / sizes[rows])
            # The more moves are tried, the likelier one is to look good by chance.
            doubt = np.log1p(np.not_equal(options, options[0]).any(axis=1).sum(axis=0))
            margins = self.margins[here.street] * here.pot * is_bet
            scores = advantages.mean(axis=2) - doubt * errors - margins
            scores[0] = 0
            best = np.array(options)[scores.argmax(axis=0), :, np.arange(len(rows))]
            moves.actions[rows], moves.totals[rows] = best.T
        return moves


def _ask(bot: Bot, seen: Seen) -> Moves:
    """As in a match, the bot is shown no finished table."""
    moves, rows = Moves(*np.zeros((2, len(seen)), np.int64)), np.flatnonzero(seen.seat >= 0)
    moves.actions[rows], moves.totals[rows] = answer(bot, seen[rows])
    return moves


def _play_out(bot: Bot, tables: Tables) -> Integers:
    while not tables.done.all():
        tables.step(*_ask(bot, tables.seen()))
    return tables.payoffs


def _later_bets(bot: Bot, tables: Tables) -> Floats:
    """By street: the chips that the bot's own play puts in after it, for each chip in the pot."""
    pots = np.zeros((len(tables), 4))  # as each street ends, where the hand goes on
    while not tables.done.all():
        streets = tables.seen().street
        tables.step(*_ask(bot, tables.seen()))
        rows = np.flatnonzero(tables.seen().street > streets)
        pots[rows, streets[rows]] = tables.seen().pot[rows]
    later = (tables.seen().pot[:, None] - pots) * (pots > 0)
    return np.asarray(later.sum(axis=0) / np.maximum(pots.sum(axis=0), 1))


def _bets(seen: Seen, odd_sizes: bool) -> list[list[tuple[int, int]]]:
    """For each row, the (action, total) of every legal move, and of some amounts off the list."""
    sizes = sorted(seen.betting.sizes) if odd_sizes and seen.betting.structure != "limit" else []
    odd = [(low + high) / 2 for low, high in itertools.pairwise([0, *sizes])]
    odd += [0, *(size * times for size in sizes[-1:] for times in (1.5, 3))] if sizes else []
    tried = []
    for row, listed in enumerate(seen.raise_to.tolist()):
        legal = np.flatnonzero(seen.legal[row]).tolist()
        tried.append([(action, listed[0] * (action == Action.RAISE)) for action in legal])
        if Action.RAISE in legal:
            least, most = int(seen.least_raise_to[row]), int(seen.most_raise_to[row])
            pot = int(seen.pot[row] + seen.to_call[row])
            price = _price(seen, row)
            totals = {min(max(price + int(size * pot), least), most) for size in odd}
            tried[-1] += [(Action.RAISE, total) for total in sorted(totals - set(listed))]
    return tried


def _price(seen: Seen, row: int) -> int:
    """The total for the round that a call would match."""
    is_bet = (seen.history_streets[row] == seen.street[row]) & (seen.history[row] >= Action.CALL)
    blind = seen.betting.big_blind if seen.street[row] == 0 else 0
    return int(seen.history_amounts[row, is_bet].max(initial=blind))


def _draws(seen: Seen) -> list[list[tuple[int, int]]]:
    """Both answers to an open card, or the discards that the quick draw likes best."""
    strengths, halves = new_mask_strengths((len(seen),))
    strengths.fill(np.nan)
    quick_draw(seen.game).estimate(seen._observations, strengths)
    masks = np.argsort(-halves["draw"] - halves["omaha"], axis=1, kind="stable")[:, :DISCARDS_TRIED]
    return [
        [(action, 0) for action in (*best, Action.KEEP, Action.REFUSE) if legal[action]]
        for best, legal in zip(masks.tolist(), seen.legal, strict=True)
    ]


def _side_by_side(usual: Moves, tried: list[list[tuple[int, int]]]) -> list[Moves]:
    """Each option for all rows. The usual move comes first, and fills up rows that have fewer."""
    own = list(zip(usual.actions.tolist(), usual.totals.tolist(), strict=True))
    lists = [list(dict.fromkeys([move, *others])) for move, others in zip(own, tried, strict=True)]
    width = max(map(len, lists))
    table = np.array([moves + moves[:1] * (width - len(moves)) for moves in lists])
    return [Moves(*option) for option in table.transpose(1, 2, 0)]
