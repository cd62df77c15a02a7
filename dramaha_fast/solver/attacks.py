"""Attacks a strategy with real cards, for a lower bound on how much it can lose.

An attacker learns its reply on one sample of flops, in a model finer than the solver's, and is
scored on another with real hands. Whatever its model gets wrong can only cost it. Duels score whole
hands quickly, by cells and tables. blockers.py then corrects that for real play on the river.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Progress, Runner, read_seed
from .._machine import require_memory
from .._native.duels import STYLES, Duel, PlayedHands
from .._native.passes import ByteTables, Chain
from .._native.trees import PREFLOP
from ..errors import quoted, whole_number
from ..games import Game
from .blockers import RiverAttack
from .deals import deal_hands
from .flops import FINE_TEXTURES, TEXTURE_OF_FINE, TEXTURES, DealtFlop, sample_flops
from .grids import Grid
from .mean_rivers import mean_tables
from .models import (
    BYTES_TO_START,
    PathFinder,
    Paths,
    count_chain,
    count_moves,
    join_rare_flops,
    showdown_shares,
    survey,
)
from .regrets import best_reply
from .seeds import Stream
from .strategies import Strategy

ATTACKS = "finer cells", "other discards", "texture", "blockers"

FLOPS = 300
LEAST_FLOPS, MOST_FLOPS = 8, 5000
SURVEYED_FLOPS = 12
BYTES_A_FLOP = 2_500_000  # its counted deals and its tables, as measured
BOARDS_STUDIED, BOARDS_PLAYED = 96, 16  # on each flop
RIVERS_WATCHED = 200  # on each flop, to learn how the strategy re-solves
LEAST_DEALT = 800  # hands in a flop cell
FLOPS_A_RIVER_FLOP = 4  # the attack on the river takes longer over a flop, and needs fewer


@dataclass(frozen=True)
class Attack:
    """What one attacker won, as part of an `Exploitability`.

    Attributes:
        gain: Its mean winnings over both seats, in big blinds a hand, or antes without blinds.
        stderr: The standard error of that, measured between flops.

    Example:
        >>> df.Attack(0.012, 0.002).gain
        0.012
    """

    gain: float
    stderr: float


@dataclass(frozen=True)
class Exploitability:
    """What `exploit` found. It prints as a table.

    Attributes:
        gain: The most that an attack won, in big blinds a hand, or antes without blinds. It is a
            lower bound: a perfect opponent wins at least this, give or take `stderr`.
        stderr: The standard error of that attack's gain.
        attacks: Each `Attack` by name. "finer cells" has more levels and traits than the solver.
            "other discards" may also favour either half in its draw. "texture" also has a reply
            for six kinds of flop, where the solver has three. All three find each hand's
            best reply on each real river, and "blockers" also uses the cards that it has seen.
        seed: The seed that repeats it.

    Example:
        >>> print(df.Exploitability(0.02, 0.003, {"texture": df.Attack(0.02, 0.003)}, seed=1))
        texture  +0.020 +- 0.003
        exploitable for at least 0.020 +- 0.003 a hand, seed 1
    """

    gain: float
    stderr: float
    attacks: dict[str, Attack]
    seed: int

    def __str__(self) -> str:
        width = max(map(len, self.attacks))
        lines = [
            f"{name:{width}}  {attack.gain:+.3f} +- {attack.stderr:.3f}"
            for name, attack in self.attacks.items()
        ]
        bound = f"exploitable for at least {self.gain:.3f} +- {self.stderr:.3f} a hand"
        return "\n".join([*lines, f"{bound}, seed {self.seed}"])


def exploit(
    strategy: Strategy,
    seed: int | None = None,
    *,
    flops: int = FLOPS,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Exploitability:
    """Attacks a strategy with real cards, on fresh deals over fresh flops.

    The attackers know the strategy, and more of their cards and the board than it does. They keep
    to its bet sizes. The result is a lower bound on what a perfect opponent would win. Limit at the
    defaults takes about four CPU minutes.

    Args:
        strategy: From `solve` or `Strategy.load`.
        seed: From 0 to 2**64 - 1. None picks one at random.
        flops: How many flops the attackers study, and how many others they play, from 8 to 5,000.
            More make them stronger and the error smaller, for more time and memory.
        threads: How many threads to use. None uses every core.
        progress: A function to call with (done, total) as the work goes on.

    Returns:
        An `Exploitability`, which for one seed is the same on any threads or CPU.

    Raises:
        DramahaError: A number is out of range.
        TypeError: `strategy` is not a `Strategy`, or a number is not whole.

    Example:
        >>> weak = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, iterations=1, seed=1)
        >>> df.exploit(weak, seed=1, flops=8).gain > 0.3
        True
    """
    if not isinstance(strategy, Strategy):
        raise TypeError(f"exploit takes a Strategy from df.solve, not {quoted(strategy)}")
    count, seed = whole_number(flops, "flops", LEAST_FLOPS, MOST_FLOPS), read_seed(seed)
    runner = Runner(threads, progress)
    require_memory(BYTES_TO_START + BYTES_A_FLOP * count, "this attack", "Use fewer flops")
    stream = Stream(seed, 0, 1)  # so no seed repeats the flops of a solve
    river_count = max(count // FLOPS_A_RIVER_FLOP, LEAST_FLOPS)
    counts = min(count, SURVEYED_FLOPS), count, river_count, count, river_count
    surveyed, studied, watched, played, on_rivers = (sample_flops(each, stream) for each in counts)
    runner.expect(sum(counts) + 2 + len(FINE_TEXTURES))

    attackers = _train(strategy, surveyed, studied, watched, runner)
    in_duels = np.array(list(runner.map(attackers.play, played)))
    on_the_river = np.array(list(runner.map(attackers.play_rivers, on_rivers)))
    attacks = {}
    for name, duel_gains, river_gains in zip(ATTACKS, in_duels.T, on_the_river.T, strict=True):
        before, more = _mean_of(duel_gains), _mean_of(river_gains)
        stderr = math.sqrt(before.stderr**2 + more.stderr**2)
        attacks[name] = Attack(before.gain + more.gain, stderr)
    best = max(attacks.values(), key=lambda attack: attack.gain)
    return Exploitability(best.gain, best.stderr, attacks, seed)


def _mean_of(by_flop: Floats) -> Attack:
    """Deals that share a flop are not independent, so each flop counts as one sample."""
    mean = math.fsum(by_flop) / len(by_flop)
    variance = math.fsum((by_flop - mean) ** 2) / (len(by_flop) - 1)
    return Attack(mean, math.sqrt(variance / len(by_flop)))


class _Attackers(NamedTuple):
    strategy: Strategy
    grid: Grid
    finer_cells: Duel
    other_discards: Duel
    by_fine_texture: Sequence[Duel]

    def _duels(self, flop: DealtFlop) -> list[Duel]:
        return [self.finer_cells, self.other_discards, self.by_fine_texture[flop.fine_texture]]

    def play(self, flop: DealtFlop) -> list[float]:
        """The mean gain of each of ATTACKS on the same deals, with all play by cells and tables."""
        game = self.strategy.game
        hands = deal_hands(flop, game, BOARDS_PLAYED, STYLES, STYLES)
        ranks = hands.ranks(game)
        attacker, victim = (
            PlayedHands(grid.cell_counts, grid.locate(hands), *ranks, hands.refused)
            for grid in (self.grid, self.strategy._solution.grid)
        )
        gains = [duel.play(attacker, victim, flop.texture) for duel in self._duels(flop)]
        return [math.fsum(each) / len(each) for each in (*gains, gains[-1])]

    def play_rivers(self, flop: DealtFlop) -> list[float]:
        """What each of ATTACKS adds to that, once both sides play the real river."""
        gains = RiverAttack(self.strategy, self.grid).gains(flop, self._duels(flop))
        return [*(each.by_ranks for each in gains), gains[-1].by_blockers]


def _train(
    strategy: Strategy,
    surveyed: Sequence[DealtFlop],
    studied: Sequence[DealtFlop],
    watched: Sequence[DealtFlop],
    runner: Runner,
) -> _Attackers:
    game, tree, solution = strategy.game, strategy._tree, strategy._solution
    sample = survey(game, surveyed, runner)
    levels = strategy.levels + max(strategy.levels // 2, 4)
    grid = Grid.fitted(sample, levels, game, fine_traits=True)
    finder = PathFinder(game, BOARDS_STUDIED, [(grid, STYLES), (solution.grid, 1)])
    own_paths, victim_paths = zip(*runner.map(finder, studied), strict=True)
    grid = join_rare_flops(grid, own_paths, LEAST_DEALT)
    shares = showdown_shares(game, sample, grid, solution.grid)
    own, victim = count_chain(game, grid, own_paths), count_chain(game, solution.grid, victim_paths)
    tables = mean_tables(strategy, victim, watched, min(len(studied), RIVERS_WATCHED), runner)

    def reply(hero: Chain, rival: Chain) -> list[NDArray[np.uint8]]:
        return best_reply(tree, tables, hero, rival, shares, runner.threads)[0]

    def duel(choices: ByteTables) -> Duel:
        return Duel(tree, tables, choices, shares.busts_play_omaha)

    def on_fine_texture(fine: int) -> Duel:
        if not any(flop.fine_texture == fine for flop in studied):
            return other_discards
        choices = reply(
            _narrowed(game, grid, own, own_paths, fine),
            _narrowed(game, solution.grid, victim, victim_paths, fine),
        )
        # This reply knew the texture before the flop, which no real player can.
        choices[PREFLOP] = other_discards.choices[PREFLOP]
        return duel(choices)

    in_one_style = [moves and moves._replace(declare=moves.declare[:1]) for moves in own.moves]
    heroes = own._replace(moves=in_one_style), own
    finer_cells, other_discards = runner.map(
        lambda hero: duel(reply(hero, victim)), heroes, in_turn=True
    )
    by_fine_texture = list(runner.map(on_fine_texture, range(len(FINE_TEXTURES)), in_turn=True))
    return _Attackers(strategy, grid, finer_cells, other_discards, by_fine_texture)


def _narrowed(game: Game, grid: Grid, chain: Chain, paths: Sequence[Paths], fine: int) -> Chain:
    """The chain in which every flop is of one fine texture."""
    texture = int(TEXTURE_OF_FINE[fine])
    found = [each for each in paths if each.flop.fine_texture == fine]
    moves = count_moves(game, grid, found, 1, chain.moves[texture])
    return chain._replace(
        moves=[moves if each == texture else None for each in range(len(TEXTURES))]
    )
