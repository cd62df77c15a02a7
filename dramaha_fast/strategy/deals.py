"""Real deals on a sample of flops, played out for every way to draw."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native.duels import Bytes, Words, deal_around
from .._native.trees import DECLARED, FLOP, PREFLOP, RIVER, TURN
from ..games import Game
from ..ranks import draw_rank, omaha_rank
from ..solver import default_keeps
from .readings import Reading, read_after_draw, read_before_flop, read_on_flop

HANDS_A_BOARD = 128

# The cards that may come to a hand: one for each place in it, and one for a refused open card.
SPARES = 6
IS_THROWN = np.arange(32)[:, None] >> np.arange(5) & 1 == 1  # by mask and place

TEXTURES = (
    "paired",
    "one suit",
    "two suits, low",
    "two suits, high",
    "rainbow, low",
    "rainbow, high",
)
_NINE = 7  # a flop is low if its middle card is below this rank


def texture_of(flops: NDArray[Any]) -> NDArray[np.intp]:
    """Each flop's place in TEXTURES."""
    ranks, suits = np.sort(flops // 4), np.sort(flops % 4)
    is_paired = (np.diff(ranks) == 0).any(axis=-1)
    suit_count = 1 + np.count_nonzero(np.diff(suits), axis=-1)
    is_low = ranks[..., 1] < _NINE
    in_order = [is_paired, suit_count == 1, (suit_count == 2) & is_low, suit_count == 2, is_low]
    return np.select(in_order, range(len(in_order)), len(in_order))


@functools.cache
def _flops_by_likeness() -> Bytes:
    flops = np.array(list(itertools.combinations(range(52), 3)), np.uint8)
    return flops[np.lexsort((*(flops // 4).T, texture_of(flops)))]


class DealtFlop(NamedTuple):
    """A flop, and the seed of all that is dealt on it."""

    cards: Bytes
    seed: int

    @property
    def texture(self) -> int:
        return int(texture_of(self.cards))


def sample_flops(count: int, random: np.random.Generator) -> list[DealtFlop]:
    """One flop at random from each of `count` equal runs of similar flops."""
    flops = _flops_by_likeness()
    places = (np.arange(count) * len(flops) + random.integers(len(flops), size=count)) // count
    return [DealtFlop(flops[place], new_seed(random)) for place in places]


def new_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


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
    flop, thrown = boards[0, :3], IS_THROWN[masks]
    finals = np.where(thrown, spares[:, None, :5], holes[:, None])
    refused = np.zeros(masks.shape, np.bool)
    if game.open_card:
        rows, ways = np.nonzero(np.bitwise_count(masks) == 1)
        places = thrown[rows, ways].argmax(axis=1)
        kept = holes[rows][~thrown[rows, ways]].reshape(-1, 4)
        refuses = ~default_keeps(kept, holes[rows, places], spares[rows, places], flop, game)
        refused[rows, ways] = refuses
        finals[rows[refuses], ways[refuses], places[refuses]] = spares[rows[refuses], 5]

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
