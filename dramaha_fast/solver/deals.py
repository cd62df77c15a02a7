"""Real deals on a flop, played out for every way to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native.duels import Bytes, Words, deal_around
from .._native.trees import DECLARED, FLOP, PREFLOP, RIVER, TURN
from ..games import Game
from ..ranks import draw_rank, omaha_rank
from .flops import DealtFlop
from .pars import SPARES, make_draws
from .readings import Reading, read_after_draw, read_before_flop, read_on_flop

HANDS_A_BOARD = 128


@dataclass(frozen=True)
class Hands:
    """Readings on one flop, by stage. Those from the draw on have a column for each way."""

    flop: Bytes
    readings: dict[int, Reading]


@dataclass(frozen=True)
class DrawnHands(Hands):
    """Hands that have been played to the river. `finals` has an axis of five cards."""

    finals: Bytes
    boards: Bytes
    refused: NDArray[np.bool]

    def ranks(self, game: Game) -> tuple[Words, Words]:
        by_board = self.finals.reshape(len(self.boards), -1, 5)
        omaha = omaha_rank(by_board, self.boards[:, None]).reshape(self.refused.shape)
        return draw_rank(self.finals, game), omaha


def read_holes(holes: Bytes, flop: Bytes, game: Game, styles: int) -> tuple[Hands, Bytes]:
    """Sorted holes up to the draw, and their masks."""
    discards = read_on_flop(holes, flop, game, styles)
    early = {PREFLOP: read_before_flop(holes, game), FLOP: discards.best}
    return Hands(flop, {**early, DECLARED: discards.declared}), discards.masks


def draw_and_read(
    holes: Bytes, masks: Bytes, spares: Bytes, boards: Bytes, game: Game
) -> DrawnHands:
    """Plays masks (rows, ways) to the river. Each board has an equal run of the rows."""
    flop = boards[0, :3]
    finals, refused = make_draws(holes, masks, spares, flop, game)
    by_board, readings = finals.reshape(len(boards), -1, 5), {}
    for street, size in ((TURN, 4), (RIVER, 5)):
        reading = read_after_draw(by_board, boards[:, None, :size], game)
        readings[street] = Reading(*(_shaped(part, masks.shape) for part in reading))
    return DrawnHands(flop, readings, finals, boards, refused)


def _shaped(part: Any, shape: Sequence[int]) -> Any:
    return part.reshape(shape) if np.ndim(part) else part


def deal_hands(
    flop: DealtFlop, game: Game, board_count: int, styles: int = 1, drawn_styles: int = 1
) -> DrawnHands:
    """HANDS_A_BOARD hands on each of some boards. Neighbouring rows are two seats of one deal.

    The discards of `styles` styles are read, and those of the first `drawn_styles` are played.
    """
    flops = np.tile(flop.cards, (board_count, 1))
    boards = np.hstack([flops, deal_around(flop.seed, flops, 2)])
    by_deal = np.repeat(boards, HANDS_A_BOARD // 2, axis=0)
    cards = deal_around(flop.seed + 1, by_deal, 2 * (5 + SPARES)).reshape(-1, 5 + SPARES)
    holes, spares = np.sort(cards[:, :5]), cards[:, 5:]
    early, masks = read_holes(holes, flop.cards, game, styles)
    hands = draw_and_read(
        holes, masks[:, : drawn_styles * (game.max_draw + 1)], spares, boards, game
    )
    hands.readings.update(early.readings)
    return hands
