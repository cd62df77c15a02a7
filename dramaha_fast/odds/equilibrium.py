"""The heads-up equilibrium of one draw, by fictitious play."""

from dataclasses import dataclass

import numpy as np

from .._arrays import Floats
from .._chunks import Progress, read_seed
from ..cards import CardsLike, read_cards
from ..errors import GameError, whole_number
from ..games import GameLike, as_game
from ..rankings import HANDS
from ..solver import HandEquities, Policy, after_draw, best_discards, draw_policy, hand_equities
from ..solver.range_equity import MAX_SAMPLES


@dataclass(frozen=True, eq=False)
class DrawSolution:
    """`weights` are the final hands that `policy` makes from a weight of 1 on each live hand.

    `gap` is the share of the pot that a best reply to the policy gains, measured on fresh samples.
    """

    policy: Policy
    weights: Floats
    gap: float
    seed: int


def solve_draw(
    board: CardsLike,
    game: GameLike,
    dead: CardsLike = (),
    iterations: int = 8,
    samples: int = 65_536,
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> DrawSolution:
    """How two random hands should draw on this flop, if both then check to the showdown.

    Both declare at once, so neither reacts to the other's count, and discards block nothing. Each
    iteration replies to the average so far. The last uses `samples`, as does measuring the gap, and
    earlier ones use a quarter. `progress(done, total)` counts iterations.
    """
    game, flop, seed = as_game(game), read_cards(board, "the board", (3,)), read_seed(seed)
    if game.draws > 1:
        raise GameError("solve_draw solves a single draw, and this game has three")
    iterations = whole_number(iterations, "iterations", 1, 10_000)
    samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
    dealt = np.ones(HANDS)

    def final_hands(policy: Policy) -> Floats:
        return after_draw(dealt, policy, flop, dead, threads=threads)

    def reply(weights: Floats, step: int) -> tuple[HandEquities, Policy]:
        count = samples if step >= iterations else max(samples // 4, 1)
        own_seed = (seed * 0x9E3779B97F4A7C15 + step) % 2**64
        values = hand_equities(weights, flop, game, dead, count, own_seed, threads=threads)
        policy = best_discards(values, flop, game, dead, threads=threads)
        if progress is not None:
            progress(step, iterations + 1)
        return values, policy

    average = final_hands(draw_policy(game))
    for step in range(1, iterations + 1):
        policy = reply(average, step)[1]
        weights = final_hands(policy)
        # Later replies count for more, which soon forgets the baseline.
        average *= 1 - 2 / (step + 1)
        average += weights * (2 / (step + 1))
    del average

    values, best_reply = reply(weights, iterations + 1)
    gap = _mean_equity(final_hands(best_reply), values) - _mean_equity(weights, values)
    return DrawSolution(policy, weights, max(gap, 0.0), seed)


def _mean_equity(weights: Floats, values: HandEquities) -> float:
    matchups = weights * values.faced
    total = matchups.sum()
    matchups *= values.equity
    return float(matchups.sum() / total)
