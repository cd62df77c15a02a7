"""The heads-up equilibrium of one draw, by fictitious play."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._chunks import Progress, read_seed
from ..cards import CardsLike, read_cards, read_dead
from ..errors import GameError, RangeError, check_ordered, quoted, whole_number
from ..games import Game, GameLike, as_game
from ..ranges.ranges import Range
from ..rankings import HANDS
from ..strengths import draw_policy
from ..vectors import HandEquities, Policy, after_draw, best_discards, faced, hand_equities
from ..vectors.range_equity import MAX_SAMPLES


@dataclass(frozen=True, eq=False)
class DrawSolution:
    """What `solve_draw` returns.

    Attributes:
        policies: A `Policy` for each of the two players, in the order of `ranges`. Players with the
            same range share one.
        final_weights: For each player, a hand vector of the final hands that their policy makes
            from their range. Without `ranges`, each live hand starts with a weight of 1.
        policy: The first of `policies`.
        weights: The first of `final_weights`.
        gap: The share of the pot that a best reply gains, as a mean over the two players. It is
            measured on fresh samples, whose noise makes it a little too high.
        seed: The seed that repeats this result.

    Example:
        >>> solution = df.solve_draw("Kd 8c 3h", "2-7", iterations=1, samples=700, seed=1)
        >>> solution.policy.discard("7s 5h 4d 2c Qh")
        Cards('Qh')
    """

    policy: Policy
    weights: Floats
    gap: float
    seed: int
    _second: tuple[Policy, Floats] | None = field(default=None, repr=False)  # where it differs

    @property
    def policies(self) -> tuple[Policy, Policy]:
        """Each player's policy."""
        return self.policy, self.policy if self._second is None else self._second[0]

    @property
    def final_weights(self) -> tuple[Floats, Floats]:
        """Each player's final hands, as a hand vector."""
        return self.weights, self.weights if self._second is None else self._second[1]


def solve_draw(
    board: CardsLike,
    game: GameLike,
    dead: CardsLike | None = (),
    iterations: int = 8,
    samples: int = 65_536,
    seed: int | None = None,
    ranges: Sequence[Range | str | ArrayLike] | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> DrawSolution:
    """Finds how two players should draw on this flop, if both then check to the showdown.

    Both declare at once, so neither reacts to the other's count, and discards block nothing. In
    each iteration, each player makes the best reply to the other's average draw so far.

    Args:
        board: The three cards of the flop.
        game: A name such as "2-7", a `Game` or a `Ranking`, with one draw.
        dead: Cards that are in no hand and cannot come.
        iterations: How many replies each player makes.
        samples: As for `hand_equities`, in the last iteration and in measuring the gap. Earlier
            iterations use a quarter as many.
        seed: From 0 to 2**64 - 1, to repeat a result. By default one is chosen.
        ranges: The two players' hands before the draw, each a `Range`, range text or a hand vector.
            By default both hold random hands. Two different ranges take twice as long.
        threads: How many threads to use. By default, one for each core.
        progress: A function of (done, total), called after each iteration and after the gap.

    Returns:
        A `DrawSolution`, with a policy for each player.

    Raises:
        CardError: The board or dead cards are bad, or leave too few cards.
        GameError: The game is unknown, or has three draws.
        RangeError: There are not two ranges, one is unreadable, or they cannot be dealt together.
        DramahaError: `iterations`, `samples` or `seed` is out of range.

    Example:
        >>> ranges = [df.Range("AA"), df.Range("*")]
        >>> solution = df.solve_draw("Kd 8c 3h", "high", (), 1, 700, seed=1, ranges=ranges)
        >>> [len(policy.discard("As Ah 9d 5c 2h")) for policy in solution.policies]
        [3, 3]
    """
    game, flop, seed = as_game(game), read_cards(board, "the board", (3,)), read_seed(seed)
    if game.draws > 1:
        raise GameError("solve_draw solves a single draw, and this game has three")
    iterations = whole_number(iterations, "iterations", 1, 10_000)
    samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
    dead = read_dead(dead)

    # Two players with the same range are solved as one, who is their own opponent. So a player's
    # opponent is at [player - 1] in a list of either length.
    dealt, scales = ([np.ones(HANDS)], [1.0]) if ranges is None else _read_ranges(ranges, game)
    players = range(len(dealt))
    if ranges is not None and not (dealt[0] * faced(dealt[-1], flop, dead)).any():
        raise RangeError("the two ranges cannot be dealt together with this board and dead cards")

    def final_hands(player: int, policy: Policy) -> Floats:
        return after_draw(dealt[player], policy, flop, dead, threads=threads)

    def reply(player: int, opponent: Floats, step: int) -> tuple[HandEquities, Policy]:
        count = samples if step >= iterations else max(samples // 4, 1)
        own_seed = (seed * 0x9E3779B97F4A7C15 + player * (iterations + 1) + step) % 2**64
        values = hand_equities(opponent, flop, game, dead, count, own_seed, threads=threads)
        policy = best_discards(values, flop, game, dead, threads=threads)
        if progress is not None and player == players[-1]:
            progress(step, iterations + 1)
        return values, policy

    averages = [final_hands(player, draw_policy(game)) for player in players]
    policies: dict[int, Policy] = {}
    weights: dict[int, Floats] = {}
    for step in range(1, iterations + 1):
        for player in players:
            policies[player] = reply(player, averages[player - 1], step)[1]
            weights[player] = final_hands(player, policies[player])
            # Later replies count for more, which soon forgets the baseline.
            averages[player] *= 1 - 2 / (step + 1)
            averages[player] += weights[player] * (2 / (step + 1))
    del averages

    def gain(player: int) -> float:
        values, best = reply(player, weights[players[player - 1]], iterations + 1)
        gained = _mean_equity(final_hands(player, best), values)
        return max(gained - _mean_equity(weights[player], values), 0.0)

    gap = sum(map(gain, players)) / len(players)
    for player in players:
        weights[player] *= scales[player]
    second = (policies[1], weights[1]) if len(players) == 2 else None
    return DrawSolution(policies[0], weights[0], gap, seed, second)


def _read_ranges(
    ranges: Sequence[Range | str | ArrayLike], game: Game
) -> tuple[list[Floats], list[float]]:
    """The distinct ranges, each divided by its largest weight so that products stay in range."""
    check_ordered(ranges, "ranges")
    if isinstance(ranges, str | Range) or not np.iterable(ranges) or len(ranges) != 2:
        raise RangeError(f"ranges must be a list of two, one for each player, not {quoted(ranges)}")
    first, second = (Range(hands, game).weights for hands in ranges)
    vectors = [first] if np.array_equal(first, second) else [first, second]
    scales = [float(vector.max()) or 1.0 for vector in vectors]
    return [vector / scale for vector, scale in zip(vectors, scales, strict=True)], scales


def _mean_equity(weights: Floats, values: HandEquities) -> float:
    matchups = weights * values.faced
    total = matchups.sum()
    matchups *= values.equity
    return float(matchups.sum() / total)
