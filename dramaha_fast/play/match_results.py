"""What a match tells of its bots."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from .._arrays import ArrayResult, Floats
from .match_records import MatchRecord


@dataclass(frozen=True, eq=False)
class BotStats(ArrayResult):
    """How one bot of a `match` played. Each is NaN if the bot never had the occasion.

    Attributes:
        vpip: The part of its hands in which it chose to put chips in before the flop.
        pfr: The part of its hands in which it raised before the flop.
        aggression: From the flop on, its bets and raises, as a part of those, its calls and its
            folds. Checks are left out.
        cards_drawn: The mean number of cards that it threw at a draw.
        showdowns: The part of its hands that it took to a showdown.
        scoops: The part of those showdowns in which it alone had the best hand in both halves.

    Example:
        >>> result = df.match([df.bots.raiser, df.bots.caller], "2-7", df.Betting(), 100, seed=1)
        >>> [(stats.pfr, stats.showdowns) for stats in result.stats]
        [(1.0, 1.0), (0.0, 1.0)]
    """

    vpip: float
    pfr: float
    aggression: float
    cards_drawn: float
    showdowns: float
    scoops: float

    @classmethod
    def _from_counts(cls, counts: Mapping[str, int], hands: int) -> Self:
        def rate(name: str, occasions: int) -> float:
            return counts[name] / occasions if occasions else math.nan

        return cls(
            vpip=rate("entered", hands),
            pfr=rate("raised", hands),
            aggression=rate("bets", counts["bets"] + counts["calls"] + counts["folds"]),
            cards_drawn=rate("cards_drawn", counts["draws"]),
            showdowns=rate("showdowns", hands),
            scoops=rate("scoops", counts["showdowns"]),
        )


# The heading and the format of each of those.
_COLUMNS = {
    "vpip": ("VPIP", ".1%"),
    "pfr": ("PFR", ".1%"),
    "aggression": ("aggression", ".1%"),
    "cards_drawn": ("cards drawn", ".2f"),
    "showdowns": ("showdowns", ".1%"),
    "scoops": ("scoops", ".1%"),
}


@dataclass(frozen=True, eq=False)
class MatchResult(ArrayResult):
    """How the bots did in a `match`. It prints as a table.

    Attributes:
        mean: Each bot's winnings, in big blinds a hand, or in antes if there are no blinds. With a
            rake they add up to less than 0.
        stderr: The standard error of each mean. It is measured between deals, since the hands of
            one deal are not independent, and is infinite for a single deal.
        hands: How many hands were played.
        seed: The seed that repeats the match.
        names: The name of each bot.
        by_deal: (deals, bots), each bot's mean over that deal's rotations, in the units of `mean`.
            It is None past 10 million deals.
        stats: A `BotStats` for each bot.
        record: Every hand, as a `MatchRecord`, if the match had `record=True`. Otherwise None.

    Example:
        >>> result = df.match([df.bots.random] * 2, "2-7", df.Betting("limit"), 1000, seed=1)
        >>> result.hands, result.names, result.by_deal.shape
        (1000, ('random', 'random'), (500, 2))
    """

    mean: Floats
    stderr: Floats
    hands: int
    seed: int
    names: tuple[str, ...]
    by_deal: Floats | None = field(default=None, repr=False)
    stats: tuple[BotStats, ...] = field(default=(), repr=False)
    record: MatchRecord | None = field(default=None, repr=False)

    def __str__(self) -> str:
        means = zip(self.mean, self.stderr, strict=True)
        lines = _table([[f"{mean:+.3f} +- {error:.3f}"] for mean, error in means], self.names)
        lines.append(f"a hand, over {self.hands:,} hands, seed {self.seed}")
        if self.stats:  # a result that 0.2.0 stored has none
            headings = [heading for heading, _ in _COLUMNS.values()]
            lines += ["", *_table([headings, *map(_cells, self.stats)], ["", *self.names])]
        return "\n".join(lines)


def _cells(stats: BotStats) -> list[str]:
    values = ((getattr(stats, name), style) for name, (_, style) in _COLUMNS.items())
    return ["-" if math.isnan(value) else format(value, style) for value, style in values]


def _table(rows: Sequence[Sequence[str]], labels: Sequence[str]) -> list[str]:
    margin = max(map(len, labels))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(margin), *map(str.rjust, row, widths)])
        for label, row in zip(labels, rows, strict=True)
    ]
