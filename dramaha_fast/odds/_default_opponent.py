"""How unknown hands draw, made ready for C. csrc/equity/default_opponent.h has the model.

C can judge each hand as it is dealt, which suits a short run. A long one first has it judge all
hands into a table. The results are the same, so which is used is only a matter of speed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._cache import find, has_paid_for, keep
from .._chunks import Runner
from .._native.draws import Choices, times_played
from .._native.equity import Decisions, NativeMove, choices_in, decide_by_default, new_decisions
from ..cards import Cards
from ..games import Game
from ..rankings import HANDS
from ..strengths.prepared_boards import boards_by_draw, prepared_board
from ..strengths.quick_draw import quick_draw
from ..vectors.blind_draw import blind_values
from ..vectors.hand_sets import TOPS, hand_sets, hands_with_top

DEALS_WORTH_A_TABLE = 100_000


class DefaultPolicy(NamedTuple):
    """The default opponent at one draw."""

    game: Game
    draw: int
    board: Cards  # what it has seen by then, sorted. With no flop, it makes the quick draw

    def judge(self) -> NativeMove:
        """A move that knows what hands are worth, and no more."""
        if not self.board:
            return NativeMove(quick=quick_draw(self.game))
        return NativeMove(board=prepared_board(self.game, self.board, self.game.draws - self.draw))

    def open_card_judge(self) -> NativeMove:
        """For a named discard. Before the flop it is blind, so that the answer can be exact."""
        if not self.board:
            return NativeMove(finals=blind_values(self.game, self.draw).native())
        return self.judge()

    def move(self, drawn: int | None, tabulate: Runner | None) -> NativeMove:
        """With a runner, makes the table if it is not at hand."""
        if not self.board:
            return self.judge()._replace(drawn=drawn)
        table = find((self, drawn))
        if table is None and tabulate is not None:
            table = keep((self, drawn), self._tabulate(drawn, tabulate))
        judge = self.judge()._replace(drawn=drawn)
        return judge._replace(choices=table.choices, decisions=table.decisions) if table else judge

    def note_short_run(self, drawn: int | None, deals: float, runner: Runner) -> None:
        """Short runs on one board add up. Once they have cost as much as its table, it is made."""
        if has_paid_for((self, drawn), deals, DEALS_WORTH_A_TABLE):
            self.move(drawn, runner)

    def choices(self, hands: NDArray[np.uint64]) -> Choices:
        """Of a few card sets, when no count was seen."""
        decisions = new_decisions(len(hands))
        decide_by_default(self.judge(), self.game.max_draw, self.game.open_card, hands, decisions)
        return choices_in(decisions)

    def masks(self, hand: int) -> list[int]:
        played = times_played(self.choices(np.array([hand], np.uint64)))
        return [mask for mask, times in enumerate(played) if times]

    def _tabulate(self, drawn: int | None, runner: Runner) -> NativeMove:
        move, game, table = self.judge()._replace(drawn=drawn), self.game, new_decisions(HANDS)

        def fill(top: int) -> None:
            rows = hands_with_top(top)
            part = Decisions(table[rows])
            decide_by_default(move, game.max_draw, game.open_card, hand_sets()[rows], part)

        runner.run(fill, TOPS)
        return (
            NativeMove(choices=choices_in(table)) if drawn is None else NativeMove(decisions=table)
        )


def default_policies(game: Game, board: Cards) -> list[DefaultPolicy]:
    """One for each draw."""
    seen = enumerate(boards_by_draw(game, board))
    return [DefaultPolicy(game, draw, Cards(sorted(cards))) for draw, cards in seen]
