"""How unknown hands draw, made ready for C. csrc/equity/default_opponent.h has the model.

C can judge each hand as it is dealt, which suits a short run. A long one first has it judge all
hands into a table. The results are the same, so which is used is only a matter of speed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._chunks import Runner
from .._native.draws import Choices, times_played
from .._native.equity import Decisions, NativeMove, choices_in, decide_by_default, new_decisions
from ..cards import Cards
from ..games import Game
from ..rankings import HANDS
from ..solver import draw_policy
from ..solver.default_policy import blind_worth
from ..solver.hand_sets import TOPS, hand_sets, hands_with_top
from ..solver.policies import choices_at
from ..solver.prepared_boards import prepared_board

TABLES_KEPT = 8  # of 21 MB for a seen count, and otherwise 10 MB

_tables: dict[tuple["DefaultPolicy", int | None], NativeMove] = {}  # the latest used comes last


class DefaultPolicy(NamedTuple):
    """The default opponent at one draw."""

    game: Game
    draw: int
    board: Cards  # what it has seen by then, sorted. With no flop it plays for the draw half alone

    def judge(self) -> NativeMove:
        """A move that knows what hands are worth, and no more."""
        if not self.board:
            return NativeMove(finals=blind_worth(self.game, self.draw).native())
        return NativeMove(board=prepared_board(self.game, self.board, self.game.draws - self.draw))

    def move(self, drawn: int | None, tabulate: Runner | None) -> NativeMove:
        """With a runner, makes the table if it is not at hand."""
        if not self.board and drawn is None:
            judge = self.judge() if self.game.open_card else NativeMove()
            return judge._replace(choices=choices_at(draw_policy(self.game), self.draw))
        table = _tables.pop((self, drawn), None)
        if table is None:
            if tabulate is None:
                return self.judge()._replace(drawn=drawn)
            table = self._tabulate(drawn, tabulate)
        _tables[self, drawn] = table
        for stale in list(_tables)[:-TABLES_KEPT]:
            _tables.pop(stale, None)
        return self.judge()._replace(drawn=drawn, choices=table.choices, decisions=table.decisions)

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
