"""A solved spot, and what can be asked of it."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._files import PathLike, write_whole
from .._native.play import FOLD
from .._native.trees import FLOP, RIVER
from .._rows import card_rows
from ..cards import Cards, CardsLike
from ..errors import CardError, DramahaError
from ..games import Game
from ..play import Betting
from ..ranges import Range
from ..ranges.hand_lists import HandList, every_hand
from ..vectors.hands import hand_indexes_of
from .cfr import ratio
from .endgames import Moment
from .flop_play import FlopPlay
from .holdings import Hands, Indexes, faced
from .moments import read_moment
from .reports import Report, make_report
from .solution_files import Solved, from_release_2, load_solved, save_solved
from .spots import read_history

History = Sequence[int]
OpenCards = Sequence[CardsLike | int | None]


class Solution:
    """How both seats play a spot, and how good that is. Made by `solve_flop`, `solve_turn` and
    `solve_river`. It never changes, and any number of threads may share it.

    Seat 0 acts first. A *history* is the action numbers from the spot's start: 34 folds, 35 checks
    or calls, and 36 and up bet or raise. A draw of `k` cards is `2**k - 1`, and 32 keeps an open
    card and 33 refuses it. On a later street, `board` is all the cards so far. Once an open card is
    dealt, `open_cards` is seat 0's and seat 1's, with None for a seat that had none.

    Attributes:
        board: The cards at the start.
        game: The `Game`.
        betting: The `Betting`, as given.
        pot: The chips in the middle at the start.
        values: By seat, the chips that it expects back, less what it bets. They add up to the pot,
            less any rake. Where the grade is sampled, they are the model's.
        bounds: At least and at most how exploitable it is with real cards: the mean of what the two
            seats would gain by a best response, as a part of the pot. The two are equal if exact.
        bounds_stderr: The standard error of each bound, or 0.

    Example:
        >>> ranges = df.Range("AAAA"), df.Range("QQQQ")
        >>> turn = df.solve_turn("Ks 9s 8d 4s", "high", df.Betting(raise_cap=1), 20, ranges)
        >>> turn.actions([36]), turn.bounds[1] <= 0.001
        ((34, 35), True)
    """

    def __init__(self, _solved: Solved) -> None:
        if not isinstance(_solved, Solved):
            raise TypeError("a Solution is made by df.solve_flop, df.solve_turn or df.solve_river")
        self._solved, self._spot, self._play = _solved, _solved.spot, _solved.play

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
    def values(self) -> tuple[float, ...]:
        return self._solved.values

    @property
    def bounds(self) -> tuple[float, float]:
        return self._solved.bounds.at_least / self.pot, self._solved.bounds.at_most / self.pot

    @property
    def bounds_stderr(self) -> float:
        return self._solved.bounds.stderr / self.pot

    def player(self, history: History = ()) -> int:
        """The seat to act.

        Args:
            history: The action numbers so far.

        Returns:
            0 or 1, or -1 once the hand is over.

        Raises:
            DramahaError: An action of the history is not legal.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.player([]), river.player([36]), river.player([36, 34])
            (0, 1, -1)
        """
        return self._play.tree.follow_actions(read_history(history))[1].player

    def actions(self, history: History = ()) -> tuple[int, ...]:
        """The actions of the seat to act.

        Args:
            history: The action numbers so far.

        Returns:
            Their numbers, rising. There are none once the hand is over.

        Raises:
            DramahaError: An action of the history is not legal.
            TypeError: An action is not a whole number.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.actions([]), river.actions([36, 35])
            ((35, 36), ())
        """
        return self._play.tree.follow_actions(read_history(history))[1].actions

    def amounts(self, history: History = ()) -> tuple[int, ...]:
        """What each of `actions(history)` bets or raises to.

        Args:
            history: The action numbers so far.

        Returns:
            The seat's total for the round, in chips, or 0 for any other action.

        Raises:
            DramahaError: An action of the history is not legal.

        Example:
            >>> ranges, betting = (df.Range("AAAA"), df.Range("QQQQ")), df.Betting("pot-limit")
            >>> df.solve_river("Ks 9s 8d 4s 2c", "high", betting, 20, ranges).amounts([36])
            (0, 0, 80)
        """
        actions = self.actions(played := read_history(history))
        return tuple(map(self._spot.play(played).raise_total, actions))

    def probabilities(
        self,
        history: History = (),
        board: CardsLike | None = None,
        hands: CardsLike | None = None,
        *,
        open_cards: OpenCards | None = None,
    ) -> Floats:
        """How the seat to act plays each hand.

        Args:
            history: The action numbers so far.
            board: All the cards so far. None means the spot's own.
            hands: Rows of five cards. None means every hand. At a keep or refuse, a hand includes
                the card on offer.
            open_cards: By seat, once any has been dealt.

        Returns:
            Chances (actions, 2598960), or (actions, len(hands)). They add up to 1 for each hand
            that the seat can hold, and are 0 for the others. After a draw, that is any live hand.

        Raises:
            CardError: The board or the open cards do not fit the history.
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.probabilities([36], hands=["Qs Qh Qd Qc 3c"]).round(2).tolist()
            [[1.0], [0.0], [0.0]]
        """
        at = self._decision(history, board, open_cards)
        return self._by_hand(at, hands, 0.0, lambda indexes: self._play.chances(at, indexes))

    def action_values(
        self,
        history: History = (),
        board: CardsLike | None = None,
        hands: CardsLike | None = None,
        *,
        open_cards: OpenCards | None = None,
    ) -> Floats:
        """What each action is worth to each hand of the seat to act, if both then play as solved.

        On a river, and on a narrow turn, these are exact. Elsewhere they are the model's.

        Args:
            history: The action numbers so far.
            board: All the cards so far. None means the spot's own.
            hands: Rows of five cards. None means every hand.
            open_cards: By seat, once any has been dealt.

        Returns:
            Chips, counted as in `values`, in the shape of `probabilities`. They are NaN for a hand
            that the seat cannot hold, or that blocks all that the other seat can hold here.

        Raises:
            CardError: The board or the open cards do not fit the history.
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.action_values([36])[:2, df.hand_index("Qs Qh Qd Qc 3c")]  # fold, and call
            array([ 0., -4.])
        """
        at = self._decision(history, board, open_cards)
        return self._by_hand(at, hands, np.nan, lambda indexes: self._action_values(at, indexes))

    def _meet(self, at: Moment, indexes: Indexes) -> tuple[Hands, Floats]:
        """The rival's range, and how much of it each of these hands leaves. Sums lose any weight
        that is tiny beside 1, so it is scaled, and a weight that none of them meets is left out."""
        rivals = self._play.range_at(at, 1 - at.node.player)
        if not (rivals := rivals.take(rivals.weights > 0)).weights.any():
            return rivals, np.zeros(len(indexes))
        met = faced(indexes, rivals := rivals.normalised())
        if met.max(initial=0) > 0.01:
            return rivals, met
        is_met = faced(rivals.indexes, Hands(indexes, np.ones(len(indexes)))) > 0
        rivals = rivals.take(is_met).normalised() if is_met.any() else rivals
        return rivals, faced(indexes, rivals)

    def _action_values(self, at: Moment, indexes: Indexes) -> Floats:
        seat, (rivals, met) = at.node.player, self._meet(at, indexes)
        values, can_meet = np.full((len(at.node.actions), len(indexes)), np.nan), met > 0
        if can_meet.any():
            values[:, can_meet] = self._play.values(at, indexes[can_meet], rivals, met[can_meet])
        if at.node.actions[0] == FOLD:  # exactly, where sums would leave their rounding
            values[0, can_meet] = self._play.tree.node(at.node.children[0]).payoffs[seat]
        return np.asarray(values + self.pot / 2)

    def discards(self, history: History, hands: CardsLike | None = None) -> NDArray[np.uint8]:
        """Which cards each hand throws at a draw, for each number that it might take.

        Args:
            history: The action numbers up to a seat's draw.
            hands: Rows of five cards. None means every hand.

        Returns:
            Masks in the shape of `probabilities`, where bit `i` throws the hand's `i`-th lowest
            card. They are 0 for a hand that is not in the range.

        Raises:
            DramahaError: The history is not legal, or does not lead to a draw.

        Example:
            >>> ranges, betting = ["7c5d4h3sKc", "8c6d4c3h2s"], df.Betting(raise_cap=1)
            >>> flop = df.solve_flop("Qs Js 9d", "2-7", betting, 20, ranges)  # doctest: +SKIP
            >>> flop.discards([35, 35], ["7c5d4h3sKc"])[1]  # the highest goes  # doctest: +SKIP
            array([16], dtype=uint8)
        """
        play, played = self._play, read_history(history)
        node = play.tree.follow_actions(played)[1]
        if node.kind != "declare" or not isinstance(play, FlopPlay):
            raise DramahaError(f"nobody is choosing a discard after {played}")
        at = self._decision(played, None, None)
        return self._by_hand(
            at, hands, np.uint8(0), lambda each: play.holes(node.player, each).draw(node).masks
        )

    def frequencies(
        self,
        history: History = (),
        board: CardsLike | None = None,
        *,
        open_cards: OpenCards | None = None,
    ) -> Floats:
        """How often the seat to act takes each action, over all the deals that come this way.

        Args:
            history: The action numbers so far.
            board: All the cards so far. None means the spot's own.
            open_cards: By seat, once any has been dealt.

        Returns:
            A chance for each of `actions(history)`. They are NaN if no deal comes this way.

        Raises:
            CardError: The board or the open cards do not fit the history.
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.frequencies([]).shape
            (2,)
        """
        at = self._decision(history, board, open_cards)
        indexes, weights = self._dealt(at)
        taken = (self._play.chances(at, indexes) * weights).sum(axis=1)
        return ratio(taken, taken.sum())

    def _dealt(self, at: Moment) -> tuple[Indexes, Floats]:
        """The hands of the seat to act, in proportion to the deals that come this way."""
        own = self._play.range_at(at, at.node.player)
        own = own.take(own.weights > 0)
        own = own.times(self._meet(at, own.indexes)[1])
        return own.indexes[own.weights > 0], own.weights[own.weights > 0]

    def ranges(
        self,
        history: History = (),
        board: CardsLike | None = None,
        *,
        open_cards: OpenCards | None = None,
    ) -> tuple[Range, ...]:
        """What each seat can still hold. Once the draw is over, those are its final hands.

        Args:
            history: The action numbers so far. They may end the hand.
            board: All the cards so far. It may leave out a card that nobody has acted on.
            open_cards: By seat, once any has been dealt.

        Returns:
            By seat, its starting weights times each hand's chance of having played this way.

        Raises:
            CardError: The board or the open cards do not fit the history.
            DramahaError: An action of the history is not legal.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.ranges([])[0]  # without the hands that hold a board card
            <Range of 43 hands>
        """
        at = read_moment(self._spot, self._play.tree, history, board, open_cards, decides=False)
        by_seat = (self._play.range_at(at, seat) for seat in (0, 1))
        return tuple(Range(HandList(*each.take(each.weights > 0)[:2])) for each in by_seat)

    def report(
        self,
        history: History = (),
        board: CardsLike | None = None,
        *,
        open_cards: OpenCards | None = None,
    ) -> Report:
        """A decision in players' terms: what each category of hand does, in either half.

        Args:
            history: The action numbers so far.
            board: All the cards so far. None means the spot's own.
            open_cards: By seat, once any has been dealt.

        Returns:
            A `Report`, which prints as a table.

        Raises:
            CardError: The board or the open cards do not fit the history.
            DramahaError: An action of the history is not legal, or the hand is over.

        Example:
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> river.report([36]).draw["four of a kind"].share
            1.0
        """
        at = self._decision(history, board, open_cards)
        indexes, weights = self._dealt(at)
        play = self._spot.play([node.actions[child] for node, child in at.path])
        found = self._play.chances(at, indexes), self._action_values(at, indexes)
        return make_report(self.game, at, play, indexes, weights, *found)

    def _by_hand(
        self, at: Moment, hands: CardsLike | None, elsewhere: Any, find: Any
    ) -> NDArray[Any]:
        """`find` gives (actions, hands) for rising hands that the seat can hold."""
        indexes = every_hand().indexes
        copies: Any = slice(None)
        if hands is not None:
            rows = card_rows(hands, "hands", (5,))
            if rows.ndim > 2:
                raise CardError(f"hands must have shape (n, 5), not {rows.shape}")
            indexes, copies = np.unique(hand_indexes_of(rows.reshape(-1, 5)), return_inverse=True)
        is_held = self._play.holds(at, at.node.player, indexes)
        found = np.full((len(at.node.actions), len(indexes)), elsewhere)
        if is_held.any():
            found[:, is_held] = find(indexes[is_held])
        return found[:, copies]

    def _decision(
        self, history: History, board: CardsLike | None, open_cards: OpenCards | None
    ) -> Moment:
        return read_moment(self._spot, self._play.tree, history, board, open_cards, decides=True)

    def save(self, path: PathLike) -> None:
        """Writes it as a zip of arrays, with no pickle. A failed save leaves any old file whole.

        Args:
            path: Where to write.

        Raises:
            OSError: The file cannot be written.

        Example:
            >>> import tempfile
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     river.save(f"{folder}/river.solution")
        """
        with write_whole(path) as file:
            save_solved(self._solved, file)

    @classmethod
    def load(cls, path: PathLike) -> "Solution":
        """Reads a file that `save` wrote. It has all that queries need, a house ranking too.

        Args:
            path: The file.

        Returns:
            A `Solution`, which for a river is a `RiverSolution`.

        Raises:
            DramahaError: The file is damaged, is not a solution, or needs a newer version.
            OSError: It cannot be read.

        Example:
            >>> import tempfile
            >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     river.save(f"{folder}/river.solution")
            ...     df.Solution.load(f"{folder}/river.solution").values == river.values
            True
        """
        return as_solution(load_solved(path))

    def __getstate__(self) -> bytes:
        save_solved(self._solved, file := io.BytesIO())
        return file.getvalue()

    def __setstate__(self, stored: bytes | dict[str, Any]) -> None:
        solved = (
            load_solved(io.BytesIO(stored)) if isinstance(stored, bytes) else from_release_2(stored)
        )
        Solution.__init__(self, solved)

    def __repr__(self) -> str:
        least, most = self.bounds
        grade = (
            f"at least {least:.2%}" if self._spot.street == FLOP else f"{least:.2%} to {most:.2%}"
        )
        grade = f"{least:.3%}" if least == most else grade
        spot = f"{self.game} on {self.board}"
        return f"<{type(self).__name__} for {spot}, exploitable for {grade} of the pot>"


class RiverSolution(Solution):
    """A `Solution` of a river, whose grade is always exact. Made by `solve_river`.

    Attributes:
        exploitability: Either of `bounds`. It counts every pair of hands that share no card.
        best_reply_values: By seat, its `values` if it alone switched to a best response.

    Example:
        >>> river = df.solve_river("Ks 9s 8d 4s 2c", "high", df.Betting(), 20, ["AAAA", "QQQQ"])
        >>> river.actions([36]), river.exploitability < 0.001
        ((34, 35, 36), True)
    """

    @property
    def exploitability(self) -> float:
        return self.bounds[1]

    @property
    def best_reply_values(self) -> tuple[float, ...]:
        return self._solved.best_responses


def as_solution(solved: Solved) -> Solution:
    return RiverSolution(solved) if solved.spot.street == RIVER else Solution(solved)
