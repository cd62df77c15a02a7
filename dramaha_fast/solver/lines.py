"""A *line* is all that the table has seen one seat do. This samples the hands that play it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.duels import Bytes, Words, deal_around
from .._native.passes import ByteTables
from .._native.trees import FLOP, PREFLOP, RIVER, TURN, Node
from ..cards import card_set
from ..games import Game
from .deals import DrawnHands, draw_and_read
from .grids import Grid
from .pars import SPARES
from .seeds import Stream
from .trees import Path


def chances_at(weights: ByteTables, node: Node) -> Floats:
    """(children, cells), by a strategy's tables."""
    by_child = weights[node.street][node.rows]
    chances: Floats = by_child / by_child.sum(axis=0)
    return chances


class Line(NamedTuple):
    """`likelihoods` has, by street, each cell's chance of making the seat's moves there. `ways`
    has each flop cell's way to draw: a style and a count, as in readings.py."""

    likelihoods: dict[int, Floats]
    ways: NDArray[Any]
    open_card: int | None
    refused: bool


def line_of(
    path: Path, seat: int, grid: Grid, chances: Callable[[Node], Floats], open_card: int | None
) -> Line:
    """For a path to the river. With no `open_card`, it may have been any."""
    likelihoods = {street: np.ones(grid.cell_counts[street]) for street in (PREFLOP, FLOP, TURN)}
    count, refused = 0, False
    for node, child in path:
        if node.player != seat or node.kind == "deal":
            continue
        if node.kind == "open card":
            refused = bool(child)
            continue
        likelihoods[node.street] *= chances(node)[child]
        count = child if node.kind == "declare" else count
    return Line(likelihoods, np.full(grid.cell_counts[FLOP], count), open_card, refused)


class Holes(NamedTuple):
    """A sample of sorted holes, with their masks by way and their cells up to one flop."""

    cards: Bytes
    sets: NDArray[np.uint64]
    masks: Bytes
    preflop_cells: Words
    flop_cells: Words

    def take(self, rows: Any) -> "Holes":
        return Holes(*(column[rows] for column in self))


class RangeSample(NamedTuple):
    """Hands on a river, with a weight for each. It is as good as so many independent hands."""

    holes: Bytes
    drawn: DrawnHands
    cells: Words
    weights: Floats
    effective_size: float


def sample_range(
    line: Line,
    holes: Holes,
    board: Sequence[int],
    shown: Sequence[int],
    game: Game,
    grid: Grid,
    count: int,
    stream: Stream,
) -> RangeSample | None:
    """Picks holes by their play up to the draw, draws to them, and weighs them by their play on
    the turn. `shown` are both seats' open cards. None if no hand plays this line."""
    public = [*board, *shown]
    early = line.likelihoods[PREFLOP].take(holes.preflop_cells)
    early *= line.likelihoods[FLOP].take(holes.flop_cells)
    early *= holes.sets & np.uint64(card_set(public)) == 0
    if not early.any():
        return None
    rows = stream.pick(early, count)
    cards = holes.cards.take(rows, axis=0)
    masks = holes.masks[rows, line.ways[holes.flop_cells[rows]]]

    known = np.hstack([cards, np.broadcast_to(np.array(public, np.uint8), (count, len(public)))])
    spares = deal_around(stream.seed(), known, SPARES)
    if line.open_card is not None:
        spares[:, :5] = line.open_card  # whichever place it fills. The sixth follows a refusal
    drawn = draw_and_read(cards, masks[:, None], spares, np.array([board], np.uint8), game)
    cells = grid.locate(drawn)
    weights = line.likelihoods[TURN].take(cells[TURN][:, 0]) * (drawn.refused[:, 0] == line.refused)
    if not weights.any():
        return None
    # The draws to one hole are alike, so they count as one heavier hand.
    by_hole = np.bincount(np.cumsum(np.diff(rows, prepend=rows[0]) > 0), weights)
    size = np.cumsum(by_hole)[-1] ** 2 / np.cumsum(by_hole * by_hole)[-1]
    return RangeSample(cards, drawn, cells[RIVER][:, 0], weights, float(size))
