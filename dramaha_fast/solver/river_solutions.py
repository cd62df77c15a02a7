"""A solved river, and what can be asked of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import Floats
from .._native.trees import RIVER, Node
from ..cards import Cards
from ..errors import DramahaError, check_ordered, whole_number
from ..games import Game
from ..play import Action, Betting, Tables
from ..ranges import Range
from ..rankings import HANDS
from .river_spots import ANY_GAME, Grade, Grader, RiverSpot, SeatPlay, betting_with_pot


class RiverSolution:
    """How both seats play a river, and exactly how good that is. Made by `solve_river`.

    Seat 0 acts first. A *history* is the river's action numbers so far: 34 folds, 35 checks or
    calls, and 36 and up bet or raise. Hand vectors have 0 for hands that are not in the range.

    Attributes:
        board: The five cards.
        game: The `Game`.
        betting: The `Betting`, as given.
        pot: The chips in the middle at the start.
        exploitability: The mean of what the two seats would gain by a best reply, as a part of the
            pot. It counts every pair of hands that share no card.
        values: By seat, the chips that it expects back, less what it bets. They add up to the pot.
        best_reply_values: By seat, the same if it alone switched to a best reply.

    Example:
        >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
        >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
        >>> river.actions([36]), river.exploitability < 0.001
        ((34, 35, 36), True)
    """

    def __init__(self, _spot: RiverSpot, _plays: Sequence[SeatPlay], _grade: Grade) -> None:
        if not isinstance(_spot, RiverSpot):
            raise TypeError("a RiverSolution is made by df.solve_river")
        self._spot, self._plays, self._grade = _spot, _plays, _grade

    @property
    def board(self) -> Cards:
        return self._spot.board

    @property
    def game(self) -> Game:
        return self._spot.game

    @property
    def betting(self) -> Betting:
        return self._spot.betting

    @property
    def pot(self) -> int:
        return self._spot.pot

    @property
    def exploitability(self) -> float:
        return self._grade.gain / self.pot

    @property
    def values(self) -> tuple[float, ...]:
        return self._grade.values

    @property
    def best_reply_values(self) -> tuple[float, ...]:
        return self._grade.best_replies

    def actions(self, history: Sequence[int] = ()) -> tuple[int, ...]:
        """The legal actions of the seat to act, which is `len(history) % 2`.

        Args:
            history: The action numbers so far.

        Returns:
            Their numbers, rising. There are none once the hand is over.

        Raises:
            DramahaError: An action of the history is not legal.
            TypeError: An action is not a whole number.

        Example:
            >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
            >>> river.actions([]), river.actions([36, 35])
            ((35, 36), ())
        """
        return self._follow(history)[-1].actions

    def amounts(self, history: Sequence[int] = ()) -> tuple[int, ...]:
        """What each of `actions(history)` bets or raises to.

        Args:
            history: The action numbers so far.

        Returns:
            The seat's total for the river, in chips, or 0 for a fold, check or call.

        Raises:
            DramahaError: An action of the history is not legal.

        Example:
            >>> ranges, betting = (df.Range("AAAA"), df.Range("QQQQ")), df.Betting("pot-limit")
            >>> df.solve_river("Ks 9s 8d 4s 2c", "high", betting, 20, ranges).amounts([36])
            (0, 0, 80)
        """
        actions = self.actions(history)
        table = Tables(1, ANY_GAME, betting_with_pot(self.betting, self.pot), seed=0)
        while table.seen().street[0] < RIVER:
            table.step(0 if table.legal[0, 0] else Action.CALL)
        for action in history:
            table.step(int(action))
        totals = table.seen().raise_to[0].tolist()
        return tuple(totals[each - Action.RAISE] if each >= Action.RAISE else 0 for each in actions)

    def probabilities(self, history: Sequence[int] = ()) -> Floats:
        """How the seat to act plays each hand.

        Args:
            history: The action numbers so far.

        Returns:
            A hand vector for each of `actions(history)`, with shape (actions, 2598960). The chances
            of each hand in the seat's range add up to 1.

        Raises:
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
            >>> river.probabilities([36])[:, df.hand_index("Qs Qh Qd Qc 3c")].round(2)
            array([1., 0., 0.])
        """
        node = self._decision(history)
        return self._as_vectors(node.player, self._plays[node.player].chances(node))

    def frequencies(self, history: Sequence[int] = ()) -> Floats:
        """How often the seat to act takes each action, over all the deals that come this way.

        Args:
            history: The action numbers so far.

        Returns:
            A chance for each of `actions(history)`. They are NaN if no deal comes this way.

        Raises:
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
            >>> river.frequencies([]).shape
            (2,)
        """
        node, reaches = self._decision(history), self._reaches(history)
        faced = Grader(self._spot, self._plays, node.player).faced(reaches[1 - node.player])
        taken = (self._plays[node.player].chances(node) * (reaches[node.player] * faced)).sum(1)
        return _ratio(taken, taken.sum())

    def action_values(self, history: Sequence[int] = ()) -> Floats:
        """What each action is worth to each hand of the seat to act, if both then play as solved.

        Args:
            history: The action numbers so far.

        Returns:
            Chips, counted as in `values`, with shape (actions, 2598960). They are NaN for a hand
            that is not in the range, or that blocks all that the other seat can hold here.

        Raises:
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
            >>> river.action_values([36])[:2, df.hand_index("Qs Qh Qd Qc 3c")]  # fold, and call
            array([ 0., -4.])
        """
        node = self._decision(history)
        reach = self._reaches(history)[1 - node.player]
        grader = Grader(self._spot, self._plays, node.player)
        values = np.array([grader.values(child, reach)[0] for child in node.children])
        return self._as_vectors(node.player, _ratio(values, grader.faced(reach)), np.nan)

    def ranges(self, history: Sequence[int] = ()) -> tuple[Range, ...]:
        """What each seat can still hold.

        Args:
            history: The action numbers so far. They may end the hand.

        Returns:
            By seat, its starting weights times each hand's chance of having played this way.

        Raises:
            DramahaError: An action of the history is not legal.

        Example:
            >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting("limit"), 20, ranges)
            >>> river.ranges([])[0]  # without the hands that hold a board card
            <Range of 43 hands>
        """
        reaches = self._reaches(history, [each.weights for each in self._spot.holdings])
        return tuple(Range(self._as_vectors(seat, reaches[seat])) for seat in (0, 1))

    def _follow(self, history: Sequence[int]) -> list[Node]:
        """The nodes from the root to the history's end."""
        check_ordered(history, "history")
        tree, played = self._spot.tree, [whole_number(each, "an action", 0) for each in history]
        path = [tree.node(0)]
        for count, action in enumerate(played):
            node = path[-1]
            if action not in node.actions:
                legal = f"the actions are {list(node.actions)}" if node.actions else "it is over"
                raise DramahaError(f"{action} is not legal after {played[:count]}: {legal}")
            path.append(tree.node(node.children[node.actions.index(action)]))
        return path

    def _decision(self, history: Sequence[int]) -> Node:
        node = self._follow(history)[-1]
        if not node.actions:
            raise DramahaError(f"the hand is over after {[int(each) for each in history]}")
        return node

    def _reaches(self, history: Sequence[int], start: Sequence[Floats] = ()) -> list[Floats]:
        reaches = list(start or self._spot.weights)
        for node, action in zip(self._follow(history)[:-1], history, strict=True):
            chances = self._plays[node.player].chances(node)
            reaches[node.player] = reaches[node.player] * chances[node.actions.index(action)]
        return reaches

    def _as_vectors(self, seat: int, by_hand: Floats, elsewhere: float = 0) -> Floats:
        vectors = np.full((*by_hand.shape[:-1], HANDS), elsewhere, np.float64)
        vectors[..., self._spot.holdings[seat].indexes] = by_hand
        return vectors

    def __repr__(self) -> str:
        spot = f"{self.game} on {self.board}, exploitable for {self.exploitability:.3%} of the pot"
        return f"<RiverSolution for {spot}>"


def _ratio(parts: Floats, wholes: Any) -> Floats:
    ratios: Floats = parts / np.where(wholes > 0, wholes, np.nan)
    return ratios
