"""One decision of a solved spot, by category of hand."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import ArrayResult, Floats, add_up
from .._native.play import CALL, KEEP, RAISE, Play
from ..games import Game
from ..play import Action
from ..ranges import categories
from ..ranks import draw_rank, omaha_rank
from .cfr import ratio, total
from .endgames import Moment
from .holdings import Indexes, cards_of


@dataclass(frozen=True, eq=False)
class Category(ArrayResult):
    """What some of a range's hands do, as part of a `Report`.

    Attributes:
        share: Their part of the deals that come this way.
        frequencies: How often they take each action.
        value: The chips that they expect, counted from the spot's start.

    Example:
        >>> df.Category(share=0.25, frequencies=(0.5, 0.5), value=12.0).value
        12.0
    """

    share: float
    frequencies: tuple[float, ...]
    value: float


@dataclass(frozen=True)
class Report:
    """One decision, by category of hand. Made by `Solution.report`. It prints as a table.

    Attributes:
        seat: The seat to act.
        actions: The action numbers.
        names: The same in words, such as "raise to 12".
        total: The whole range, as a `Category`. It has NaN if no deal comes this way.
        draw: A `Category` for each of the draw half's `categories` that the range has, best first.
        omaha: The same for the high hands that are made on the board so far.

    Example:
        >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
        >>> river.report([36]).names
        ('fold', 'call 4', 'raise to 8')
    """

    seat: int
    actions: tuple[int, ...]
    names: tuple[str, ...]
    total: Category
    draw: dict[str, Category]
    omaha: dict[str, Category]

    def __str__(self) -> str:
        def row(name: str, hands: Category) -> list[str]:
            return [
                name,
                *(f"{each:.1%}" for each in (hands.share, *hands.frequencies)),
                f"{hands.value:.2f}",
            ]

        rows = [[f"seat {self.seat}", "share", *self.names, "value"], row("all hands", self.total)]
        for half, by_name in (("draw half", self.draw), ("Omaha half", self.omaha)):
            rows += [[half], *(row(f"  {name}", hands) for name, hands in by_name.items())]
        widths = [max(len(each[i]) for each in rows if i < len(each)) for i in range(len(rows[0]))]
        lines = (
            "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
            for name, *numbers in rows
        )
        return "\n".join(line.rstrip() for line in lines)


def name_action(action: int, to_call: int, total: int, is_raise: bool) -> str:
    """In players' words. `total` is what a bet or raise goes to."""
    if action < KEEP:
        return f"draw {action.bit_count()}" if action else "stand pat"
    if action == CALL:
        return f"call {to_call}" if to_call else "check"
    if action < RAISE:
        return Action(action).name.lower()
    return f"raise to {total}" if is_raise else f"bet {total}"


def make_report(
    game: Game,
    at: Moment,
    play: Play,
    indexes: Indexes,
    weights: Floats,
    chances: Floats,
    values: Floats,
) -> Report:
    """`chances` and `values` are (actions, hands), and every hand has some weight."""
    measures = [weights, *(weights * chances), weights * np.nansum(chances * values, axis=0)]

    def category(sums: NDArray[Any], whole: float) -> Category:
        *frequencies, value = ratio(sums[1:], sums[0]).tolist()
        return Category(float(ratio(sums[0], whole)), tuple(frequencies), value)

    def by_name(labels: NDArray[np.str_], ranks: NDArray[Any]) -> dict[str, Category]:
        starts = np.flatnonzero(np.concatenate([[True], labels[1:] != labels[:-1]]))
        by_rank = np.array([add_up(ranks, each, len(labels)) for each in measures])
        by_label = np.add.reduceat(by_rank, starts, axis=1)
        found, whole = zip(labels[starts].tolist(), by_label.T, strict=True), total(by_label[0])
        return {name: category(sums, whole) for name, sums in reversed(list(found)) if sums[0] > 0}

    totals, cards = np.array(list(map(total, measures))), cards_of(indexes)
    return Report(
        seat=at.node.player,
        actions=at.node.actions,
        names=tuple(
            name_action(each, play.to_call, play.raise_total(each), play.to_call > 0)
            for each in at.node.actions
        ),
        total=category(totals, totals[0]),
        draw=by_name(categories(game), draw_rank(cards, game)),
        omaha=by_name(categories("high"), omaha_rank(cards, at.board)),
    )
