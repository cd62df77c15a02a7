"""Every hand's equity against one weighted range."""

import functools
import operator
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import ArrayResult, Floats
from .._chunks import Progress, Runner, read_seed
from .._native.alias import alias_table
from .._native.scenarios import BATCH, Marks, count_results, mark_batches, sampled_scenarios
from ..cards import Cards, CardsLike, card_set, cards_in
from ..errors import CardError, RangeError, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .card_removal import exact_halves
from .hand_sets import hand_sets, hands_with_top, live_hands, sorted_hands
from .hands import draw_table, omaha_table
from .inputs import read_board, read_numbers
from .showdown import heads_up_draw_ranks

ROUND = 32 * BATCH  # scenarios whose bit strings are held at once
MAX_SAMPLES = 10**9


@dataclass(frozen=True, eq=False)
class HandEquities(ArrayResult):
    """What `hand_equities` returns. Its arrays are float64 hand vectors, all 0 where `faced` is.

    Attributes:
        equity: Each hand's share of the pot, from 0 to 1: the mean of `draw` and `omaha`.
        draw: Its share of the draw half.
        omaha: Its share of the Omaha half.
        faced: The opponent's weight that shares no card with it.
        stderr: The standard error of `equity`.
        exact: Whether nothing was sampled, which is so on the river.
        seed: The seed that repeats this result, or None if it is exact.

    Example:
        >>> values = df.hand_equities(df.Range("AhThTsKh8d"), "As Kd Qc Jh 9s", "2-7")
        >>> hand = df.hand_index("7c 5d 4h 3s 2c")
        >>> print(values.draw[hand], values.omaha[hand], values.equity[hand], values.exact)
        1.0 0.0 0.5 True
    """

    equity: Floats
    draw: Floats
    omaha: Floats
    faced: Floats
    stderr: Floats
    exact: bool
    seed: int | None


def hand_equities(
    weights: ArrayLike,
    board: CardsLike,
    game: GameLike,
    dead: CardsLike | None = (),
    samples: int = 16_384,
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> HandEquities:
    """Values every final hand against one opponent, whose final hand follows `weights`.

    It is exact on the river. Before it, `faced` and the draw half are exact and the Omaha half is
    sampled. All hands share the same samples, so their errors do not average out.

    Args:
        weights: A hand vector of the opponent's final hands, or a `Range`. Nobody draws.
        board: 0, 3, 4 or 5 cards. Pass "" for none.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        dead: Cards that are in no hand and cannot come on the board.
        samples: How many opponents' hands to sample, each with a run-out of the board.
        seed: From 0 to 2**64 - 1, to repeat a result. By default one is chosen.
        threads: How many threads to use. By default, one for each core.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        A `HandEquities`, which `best_discards` and `discard_values` take as it is.

    Raises:
        CardError: The board or dead cards are bad, or leave too few cards for two hands.
        GameError: The game is unknown.
        RangeError: `weights` is not a hand vector of finite numbers from 0 up, or has no live hand.
        DramahaError: `samples` or `seed` is out of range.

    Example:
        >>> values = df.hand_equities(df.Range("AA"), "Kd 8c 3h", "2-7", samples=700, seed=1)
        >>> print(f"{values.draw[df.hand_index('7s 5h 4d 3c 2c')]:.3f}")  # aces are a poor low
        1.000
    """
    game, runner = as_game(game), Runner(threads, progress)
    shown, live = read_board(board, dead, 10)
    if live.bit_count() + len(shown) < 15:
        raise CardError(f"only {live.bit_count()} cards are left for two hands and the board")
    samples, seed = whole_number(samples, "samples", 1, MAX_SAMPLES), read_seed(seed)
    is_live = live_hands(live)
    villain = read_numbers(weights, "weights")
    in_range = is_live & (villain > 0)
    if not in_range.any():
        raise RangeError("the range has no weight on any hand that the board and dead cards allow")

    if len(shown) == 5:
        omaha_ranks = omaha_table(shown) * is_live
        ranks = [heads_up_draw_ranks(sorted_hands(), game, is_live, omaha_ranks), omaha_ranks]
        faced, (draw, omaha) = exact_halves(ranks, villain, runner)
        return HandEquities((draw + omaha) / 2, draw, omaha, faced, np.zeros(HANDS), True, None)

    sampling = _Sampling(shown, live, samples, seed, runner)
    return sampling.equities(villain, is_live, in_range, game)


@dataclass
class _Sampling:
    """The Omaha half before the river. A scenario is one opponent's hand and one run-out, and
    csrc/vectors/scenarios.h plays every live hand against each."""

    board: Cards
    live: int
    samples: int
    seed: int
    runner: Runner

    def equities(
        self, weights: Floats, is_live: NDArray[np.bool_], in_range: NDArray[np.bool_], game: Game
    ) -> HandEquities:
        """Opponents are sampled as one stratum, except where two busts play Omaha for the whole
        pot. There bust opponents are a second one, since a bust's draw share depends on them alone.
        """
        deck = cards_in(self.live)
        bust = draw_table(game) == 0 if game._busts_play_omaha else None
        strata = [in_range] if bust is None else [in_range & ~bust, in_range & bust]
        steps = ceil(self.samples / BATCH) + ceil(self.samples / ROUND) * (len(deck) - 4)
        self.runner.expect(steps * sum(map(np.any, strata)) + 2 * len(strata) + len(deck) - 4)

        # The exact sums and the alias tables are independent, so they share the threads.
        ranks = [heads_up_draw_ranks(sorted_hands(), game, is_live, None)]
        preparations: list[Callable[[], Any]] = [
            lambda: exact_halves(ranks, weights, Runner(1)),
            *(functools.partial(_aliases, weights, hands) for hands in strata),
        ]
        if bust is not None:
            preparations.insert(1, lambda: exact_halves(ranks, weights * bust, Runner(1))[0])
        in_turn = bust is not None  # side by side, these four would need too much memory
        (faced, (draw,)), *prepared = self.runner.map(operator.call, preparations, in_turn)
        bust_faced = None if bust is None else prepared.pop(0)
        counts = [self._count(prepared.pop(0), stratum) for stratum in range(len(strata))]
        omaha, stderr = np.zeros(HANDS), np.zeros(HANDS)
        equity = np.zeros(HANDS) if bust_faced is None else bust_faced  # reused, to save memory

        def finish(top: int) -> None:
            """Counts are indexed among live hands only, and `rows` are their hand indexes."""
            hands = hands_with_top(deck[top])
            rows = hands.start + np.flatnonzero(is_live[hands])
            share, variance = _estimate(counts[0][:, hands_with_top(top)])
            possible = faced[rows] > 0
            if bust is not None and bust_faced is not None:
                # Mix the strata by the exact chance that this hand's opponent is bust. A bust hand
                # plays that showdown for both halves, which doubles its error.
                against_bust, bust_variance = _estimate(counts[1][:, hands_with_top(top)])
                chance = np.minimum(bust_faced[rows] / np.where(possible, faced[rows], np.inf), 1)
                draw[rows] = np.where(bust[rows], chance * against_bust, draw[rows])
                share = (1 - chance) * share + chance * against_bust
                variance *= (1 - chance) ** 2
                variance += bust_variance * (chance * np.where(bust[rows], 2, 1)) ** 2
            omaha[rows] = np.where(possible, share, 0)
            stderr[rows] = np.where(possible, np.sqrt(variance) / 2, 0)
            equity[hands] = (draw[hands] + omaha[hands]) / 2

        self.runner.run(finish, range(4, len(deck)))
        return HandEquities(equity, draw, omaha, faced, stderr, False, self.seed)

    def _count(self, aliases: Any, stratum: int) -> NDArray[Any]:
        """Each live hand's wins, wins or ties, and showdowns, against an alias table's hands."""
        deck = cards_in(self.live)
        totals = np.zeros((3, comb(len(deck), 5)), np.min_scalar_type(self.samples))
        if aliases is None:
            return totals

        def mark(start: int) -> Marks:
            size, stream = min(BATCH, self.samples - start), 2 * start + stratum
            board = card_set(self.board)
            scenarios = sampled_scenarios(aliases, board, self.live, self.seed, stream, size)
            return mark_batches(scenarios, deck)[0]

        def count(batches: list[Marks], top: int) -> None:
            parts = count_results(batches, top)
            for total, part in zip(totals[:, hands_with_top(top)], parts, strict=True):
                np.add(total, part, out=total, casting="unsafe")

        for start in range(0, self.samples, ROUND):
            starts = range(start, min(start + ROUND, self.samples), BATCH)
            batches = list(self.runner.map(mark, starts))
            self.runner.run(functools.partial(count, batches), range(len(deck) - 1, 3, -1))
        return totals


def _aliases(weights: Floats, listed: NDArray[np.bool_]) -> Any:
    return alias_table(hand_sets()[listed], weights[listed]) if listed.any() else None


def _estimate(counts: NDArray[Any]) -> tuple[Floats, Floats]:
    """The mean share and its variance. The variance counts one more win and one more loss, so that
    a hand with few showdowns, or with none lost, does not claim to be certain."""
    won, not_lost, showdowns = counts.astype(np.float64)
    # A win scores 1 and a tie a half, whose square is a quarter.
    total, squares = (won + not_lost) / 2, (3 * won + not_lost) / 4
    share = np.divide(total, showdowns, out=np.full_like(total, 0.5), where=showdowns > 0)
    spread = (squares + 1) / (showdowns + 2) - ((total + 1) / (showdowns + 2)) ** 2
    return share, spread / np.maximum(showdowns, 1)
