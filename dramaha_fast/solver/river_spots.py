"""A river to solve: its betting tree, the two seats' hands, and the exact grade of any play."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.play import MAX_CHIPS, Play, Setup
from .._native.rivers import RankedHands, RiverPass
from .._native.trees import RIVER, Node
from ..cards import Cards
from ..errors import DramahaError, RangeError
from ..games import Game, as_game
from ..play import Betting
from ..play.stakes import stored_betting
from ..rankings import HANDS
from ..ranks import omaha_rank
from ..vectors.hand_sets import sorted_hands
from ..vectors.showdown import heads_up_draw_ranks
from .regrets import grow_tree

# Once the draws are over, all games are bet alike.
ANY_GAME = as_game("high")

# Card removal is by sums that cancel. If fewer pairs of hands fit, rounding would spoil the grade.
RAREST_FIT = 1e-8


class Holding(NamedTuple):
    """A seat's hands, by rising hand index, and their weights. None holds a board card."""

    indexes: NDArray[np.int32]
    weights: Floats


class SeatPlay(NamedTuple):
    """How a seat plays. `weights` is (rows of the tree, columns), and an action's chance is its
    part of its decision's. `columns` has each hand's, or is None if each hand has its own."""

    weights: NDArray[Any]
    columns: NDArray[np.uint16] | None = None

    def chances(self, node: Node) -> Floats:
        """(actions, hands)"""
        weights = self.weights[node.rows].astype(np.float64)
        weights /= weights.sum(axis=0)
        return weights if self.columns is None else weights.take(self.columns, axis=1)


class Grade(NamedTuple):
    """By seat, in chips: what it wins, and what a best reply would win in its place."""

    values: tuple[float, ...]
    best_replies: tuple[float, ...]

    @property
    def gain(self) -> float:
        return max((sum(self.best_replies) - sum(self.values)) / 2, 0.0)


def betting_with_pot(betting: Betting, pot: int) -> Betting:
    """A bomb pot that, checked down, comes to the river with this pot and these stacks behind.

    Seat 0 posts the whole pot as a dead ante, so that it may be odd. The pot is then the unit.
    """
    first, second = betting.stacks
    if first + pot > MAX_CHIPS:
        raise DramahaError(f"the pot and the first stack must add up to at most {MAX_CHIPS:,}")
    return stored_betting(
        betting.structure,
        stacks=(first + pot, second),
        antes=(0, pot),
        bets=betting.bet_sizes,
        raise_cap=betting.raise_cap,
        sizes=betting.sizes,
        bomb_pot=True,
    )


def _check_to_river(setup: Setup) -> Play:
    play = Play(setup)
    while play.street < RIVER:
        if play.phase == "betting":
            play.call()
        else:
            play.declare(0)
    return play


class RiverSpot:
    """`weights` are by seat and add up to 1, with 0 for a hand that can never be dealt. `faced` is
    the rival's weight that each hand does not block."""

    def __init__(
        self,
        board: Cards,
        game: Game,
        betting: Betting,
        pot: int,
        holdings: Sequence[Holding],
        cells: int = 0,
    ) -> None:
        """Refuses a tree that memory cannot hold, with that many cells at each decision."""
        self.board, self.game, self.betting, self.pot = board, game, betting, pot
        self.holdings = holdings
        setup = Setup(ANY_GAME, betting_with_pot(betting, pot))
        self.tree = grow_tree(setup, {RIVER: cells}, root=_check_to_river(setup))
        self.ends = self.tree.size.nodes - self.tree.size.decisions[RIVER]
        self.ranks = [self._ranks_of(holding) for holding in holdings]
        self._hands = [self._sort_hands(seat) for seat in (0, 1)]
        self.weights, self.faced = self._weigh()
        self.fit = total(self.weights[0] * self.faced[0])
        if self.fit < RAREST_FIT:
            raise RangeError(
                f"the two ranges share a card in all but under {RAREST_FIT:g} of their weight, "
                "which is too little to grade exactly: give more weight to the hands that fit"
            )

    def _ranks_of(self, holding: Holding) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
        cards = sorted_hands().take(holding.indexes, axis=0)
        omaha = omaha_rank(cards, self.board)
        return heads_up_draw_ranks(cards, self.game, omaha > 0, omaha), omaha

    def _sort_hands(self, seat: int) -> RankedHands:
        own, rival = self.holdings[seat].indexes, self.holdings[1 - seat].indexes
        places = np.full(HANDS, -1, np.int32)
        places[rival] = np.arange(len(rival))
        return RankedHands(sorted_hands().take(own, axis=0), *self.ranks[seat], places[own])

    def _weigh(self) -> tuple[list[Floats], list[Floats]]:
        passes, weights = [self.new_pass(seat) for seat in (0, 1)], []
        for seat, holding in enumerate(self.holdings):
            rivals = passes[seat].values(1, 0, np.ones_like(self.holdings[1 - seat].weights))
            if not rivals.any():
                raise RangeError(
                    "the two ranges cannot be dealt together: every pair of hands shares a card"
                )
            possible = np.where(rivals > 0, holding.weights, 0)
            weights.append(possible / total(possible))
        return weights, [passes[seat].values(1, 0, weights[1 - seat]) for seat in (0, 1)]

    def new_pass(self, seat: int) -> RiverPass:
        return RiverPass(self.tree, self._hands, seat)

    def grade(self, plays: Sequence[SeatPlay], on_end: Callable[[], object]) -> Grade:
        values, best_replies = [], []
        for seat in (0, 1):
            played, best = Grader(self, plays, seat, on_end).values(0, self.weights[1 - seat])
            values.append(total(played * self.weights[seat]) / self.fit)
            best_replies.append(total(best * self.weights[seat]) / self.fit)
        return Grade(tuple(values), tuple(best_replies))

    def __reduce__(self) -> tuple[Any, ...]:
        return RiverSpot, (self.board, self.game, self.betting, self.pot, self.holdings)


class Grader:
    """Values one seat's hands. It walks the tree in Python, so that Ctrl-C is heard at each end."""

    def __init__(
        self,
        spot: RiverSpot,
        plays: Sequence[SeatPlay],
        seat: int,
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        self._spot, self._plays, self._seat, self._on_end = spot, plays, seat, on_end
        self._pass = spot.new_pass(seat)

    def faced(self, reach: Floats) -> Floats:
        return self._pass.values(1, 0, reach)

    def values(self, number: int, reach: Floats) -> tuple[Floats, Floats]:
        """The chips that each hand wins from the rival's reach, as played and by a best reply."""
        node = self._spot.tree.node(number)
        if not node.children:
            values = self._at_end(node, reach)
            return values, values
        played, best = np.zeros((2, len(self._spot.weights[self._seat])))
        is_own = node.player == self._seat
        if is_own:
            best.fill(-np.inf)
        chances = self._plays[node.player].chances(node)
        for child, chance in zip(node.children, chances, strict=True):
            child_played, child_best = self.values(child, reach if is_own else reach * chance)
            played += chance * child_played if is_own else child_played
            best = np.maximum(best, child_best) if is_own else best + child_best
        return played, best

    def _at_end(self, end: Node, reach: Floats) -> Floats:
        self._on_end()
        if not reach.any():
            return np.zeros(len(self._spot.weights[self._seat]))
        # The tree counts in pots, and takes the starting pot to have been seat 0's.
        pot = self._spot.pot
        worst, best = round(end.worst * pot), round(end.best * pot)
        least = pot + worst if self._seat == 0 else -best
        return self._pass.values(least, best - worst if end.kind == "showdown" else 0, reach)


def total(numbers: Floats) -> float:
    """Added in order, so that the bits are the same on every CPU."""
    return float(np.cumsum(numbers)[-1])
