"""Attacks a bot with real cards, for a lower bound on how much it can lose."""

from dataclasses import dataclass, field

from .._chunks import Progress, Runner, read_seed
from ..errors import quoted, whole_number
from ..games import GameLike, as_game
from ..play import Betting
from ..play.matches import Bot
from ..play.stakes import as_betting
from .local_response import HANDS, local_best_response
from .seeds import Stream
from .strategies import Strategy
from .strategy_attacks import attack_strategy

FLOPS = 300
LEAST_FLOPS, MOST_FLOPS = 8, 5000
SLOW_BOT = 20  # a strategy that solves again plays this many times fewer hands

LATE, WHOLE, LOCAL = "turn and river", "every street", "local best response"


@dataclass(frozen=True)
class Attack:
    """What one attacker won, as part of an `Exploitability`.

    Attributes:
        gain: Its mean winnings over the seats, in big blinds a hand, or antes without blinds.
        stderr: The standard error of that.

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
        gain: What the best attack won, in big blinds a hand, or antes without blinds: one seat's
            winnings by leaving the bot's play, less those by staying, as a mean over the seats. It
            is a lower bound: a perfect opponent wins at least this, give or take `stderr`.
        stderr: The standard error of that attack's gain.
        attacks: Each `Attack` by name. "local best response" is made on any bot. A heads-up
            `Strategy` at its own table also meets "turn and river", a best response from the turn
            on, and "every street", which changes the earlier bets and the discards too. The best is
            the one whose gain is greatest after two standard errors are taken off.
        seed: The seed that repeats it.
        by_street: Where the best attack's gain came from, by name.
        examples: The hands in which the local best response gained the most, in words.

    Example:
        >>> print(df.Exploitability(0.02, 0.003, {"every street": df.Attack(0.02, 0.003)}, 1))
        every street  +0.020 +- 0.003
        exploitable for at least 0.020 +- 0.003 a hand, seed 1
    """

    gain: float
    stderr: float
    attacks: dict[str, Attack]
    seed: int
    by_street: dict[str, float] = field(default_factory=dict)
    examples: tuple[str, ...] = ()

    def __setstate__(self, stored: dict[str, object]) -> None:
        vars(self).update({"by_street": {}, "examples": ()} | stored)  # which 0.2.0 lacked

    def __str__(self) -> str:
        width = max(map(len, self.attacks))
        lines = [
            f"{name:{width}}  {attack.gain:+.3f} +- {attack.stderr:.3f}"
            for name, attack in self.attacks.items()
        ]
        bound = f"exploitable for at least {self.gain:.3f} +- {self.stderr:.3f} a hand"
        lines.append(f"{bound}, seed {self.seed}")
        if self.by_street:
            lines.append(", ".join(f"{name} {gain:+.3f}" for name, gain in self.by_street.items()))
        return "\n".join([*lines, *self.examples])


def exploit(
    strategy: Bot,
    seed: int | None = None,
    *,
    flops: int = FLOPS,
    threads: int | None = None,
    progress: Progress | None = None,
    game: GameLike | None = None,
    betting: Betting | None = None,
) -> Exploitability:
    """Attacks a strategy or any bot with real cards, on fresh deals.

    The attacker knows how the bot plays: from its `probabilities(seen)`, or else by asking it with
    many values of `seen.random`. In pot-limit and no-limit it also tries bets that are not among
    the table's sizes. The result is a lower bound on what a perfect opponent would win. At the
    defaults a quick bot takes about one CPU minute, and a limit `Strategy` four.

    Args:
        strategy: A `Strategy`, or any bot that `match` takes.
        seed: From 0 to 2**64 - 1. None picks one at random.
        flops: The effort, from 8 to 5,000. More makes the error smaller, for more time and memory.
        threads: How many threads to use. None uses every core, but only one for a bot of your own.
        progress: A function to call with (done, total) as the work goes on.
        game: The table's game. A `Strategy` knows its own.
        betting: Its `Betting`, for two to nine seats. A `Strategy` knows its own.

    Returns:
        An `Exploitability`, which for one seed is the same on any threads or CPU.

    Raises:
        DramahaError: A number is out of range, or the bot made an illegal move.
        TypeError: `strategy` is not a bot, its game or betting is missing, or a number is not
            whole.

    Example:
        >>> found = df.exploit(df.bots.raiser, 1, flops=8, game="2-7", betting=df.Betting())
        >>> found.gain > 0.5, list(found.by_street)
        (True, ['preflop', 'flop', 'draw', 'turn', 'river'])
    """
    if not callable(strategy):
        raise TypeError(f"exploit takes a Strategy or a bot, not {quoted(strategy)}")
    own = strategy if isinstance(strategy, Strategy) else None
    if own is not None:
        game, betting = (
            own.game if game is None else game,
            own.betting if betting is None else betting,
        )
    if game is None or betting is None:
        raise TypeError('exploit needs this bot\'s table, such as game="2-7", betting=df.Betting()')
    table = as_game(game), as_betting(betting)
    count, seed = whole_number(flops, "flops", LEAST_FLOPS, MOST_FLOPS), read_seed(seed)
    runner, attacks, by_street = Runner(threads, progress), {}, {}
    hands = HANDS * count // FLOPS // (SLOW_BOT if own and own.resolves_rivers else 1)
    hands = max(hands, 8 * table[1].seats)
    if own and own.betting.seats == 2 and table == (own.game, own.betting):
        # No seed repeats the flops of a solve.
        late, whole = (
            Attack(*each) for each in attack_strategy(own, count, Stream(seed, 0, 1), runner)
        )
        attacks = {LATE: late, WHOLE: whole}
        by_street = {
            LATE: {LATE: late.gain},
            WHOLE: {"before the turn": whole.gain - late.gain, LATE: late.gain},
        }
    local = local_best_response(strategy, *table, hands, seed, runner)
    attacks[LOCAL], by_street[LOCAL] = Attack(local.gain, local.stderr), local.by_street
    best = max(attacks, key=lambda name: attacks[name].gain - 2 * attacks[name].stderr)
    return Exploitability(
        attacks[best].gain, attacks[best].stderr, attacks, seed, by_street[best], local.examples
    )
