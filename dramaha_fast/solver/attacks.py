"""Attacks a bot with real cards, for a lower bound on how much it can lose."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._chunks import Progress, Runner, read_seed
from .._lazy import lazy
from .._machine import require_memory
from .._native.features import deal_around
from .._native.models import Floats32, Words
from .._native.trees import Node
from ..cards import Cards, card_set
from ..errors import quoted, whole_number
from ..games import Game
from ..vectors.hands import hand_indexes_of
from .blueprint_holes import BlueprintHoles, read_holes
from .bot_play import Player
from .endgames import Endgame, Moment
from .features import read_after_draw
from .flop_draws import for_live_hands, mean_tables, table_after, value_draws
from .flops import DealtFlop, sample_flops
from .grids import DECLARED
from .holdings import Indexes, cards_of
from .models import (
    BYTES_A_FLOP,
    BYTES_TO_START,
    PathFinder,
    count_chain,
    heads_up_model,
    value_early_play,
)
from .opening_attacks import Gains, SeatAttack, mean_and_error
from .openings import Dealt, Draw
from .seeds import Stream
from .strategies import Strategy
from .trees import Tree

FLOPS = 300
LEAST_FLOPS, MOST_FLOPS = 8, 5000
STUDIED_A_LINE = 3  # flops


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
    attacks = _attack_tree(strategy, count, Stream(seed, 0, 1), runner)  # no solve's flops
    best = max(attacks.values(), key=lambda attack: attack.gain)
    return Exploitability(best.gain, best.stderr, attacks, seed)


@dataclass(frozen=True)
class _OnFlop:
    """A strategy as an opening. The values are the attacker's, from a model of its own counting."""

    player: Player
    flop: Cards
    texture: int
    values: Sequence[Floats32]
    drawn_values: Floats32

    @property
    def tree(self) -> Tree:
        return self.player.tree

    @property
    def game(self) -> Game:
        return self.player.blueprint.game

    @lazy
    def _drawn_buckets(self) -> Words:
        return for_live_hands(
            self.flop, functools.partial(self.player.blueprint.grid.boxes, self.game, self.flop)
        )

    def deal(self, seat: int, count: int, stream: Stream) -> Dealt:
        holes = deal_around(stream.seed(), np.full(count, card_set(self.flop), np.uint64), 5)
        read = read_holes(self.player.blueprint, self.flop, hand_indexes_of(holes))
        return BlueprintHoles(self.player.blueprint, seat, self.flop, read, self.values)

    def best_draw(self, node: Node, dealt: Dealt) -> Draw:
        tables = mean_tables(self.tree, self.drawn_values, node, dealt.seat)
        return value_draws(self.game, self.flop, self._drawn_buckets, tables, dealt.hands.indexes)

    def guess(self, at: Moment, seat: int, finals: Indexes) -> NDArray[Any]:
        features = read_after_draw(cards_of(finals), np.array(at.board, np.uint8), self.game)
        buckets = self.player.blueprint.grid.box(DECLARED, features)
        return table_after(self.tree, self.drawn_values, at, seat).take(buckets)

    def endgame(self, at: Moment) -> Endgame:
        return self.player.resolver.endgame(at)


def _attack_tree(
    strategy: Strategy, count: int, stream: Stream, runner: Runner
) -> dict[str, Attack]:
    require_memory(BYTES_TO_START + BYTES_A_FLOP * count, "this attack", "Use fewer flops")
    blueprint, tree, _ = player = strategy._player
    game, grid = blueprint.game, blueprint.grid
    studied, played = (
        sample_flops(count, stream),
        sample_flops(max(count // STUDIED_A_LINE, LEAST_FLOPS), stream),
    )
    runner.expect(len(studied) + 1 + len(played))
    chain = count_chain(game, grid, list(runner.map(PathFinder(game, grid), studied)))
    model = heads_up_model(tree, game, grid, chain)
    for number, street in model.streets():
        street.play_by(blueprint.weights[number])
    # A final hand goes on as one that stood pat does, whatever was drawn to make it.
    deals = [dict.fromkeys(each.draw, each.draw[0]) for each in chain.by_texture]
    values = value_early_play(model, chain, deals, runner)

    def play(numbered: tuple[int, DealtFlop]) -> Gains:
        number, flop = numbered
        opening, stream = (
            _OnFlop(player, Cards(flop.cards.tolist()), flop.texture, *values),
            Stream(flop.seed),
        )
        return SeatAttack(opening, number % 2, stream).sample(stream.seed())

    by_line = np.array(list(runner.map(play, list(enumerate(played))))) / strategy.betting.unit
    names = "turn and river", "every street"
    return {
        name: Attack(*mean_and_error(gains))
        for name, gains in zip(names, by_line.T.tolist(), strict=True)
    }
