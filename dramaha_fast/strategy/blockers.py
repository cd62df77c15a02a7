"""The attack on the river, with real ranks and blockers.

It plays a real deal up to the river. Then it samples, for each seat, the hands that would have
played just that way on that board. csrc/strategy/blockers.c measures how much more the attacker's
hands win when each finds its own best reply than when it plays by its cell.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.duels import STYLES, Bytes, Duel, RiverRange, Words, deal_around
from .._native.passes import noted_options
from .._native.trees import FLOP, PREFLOP, RIVER, TURN, Node
from ..play import Action
from .deals import draw_and_read, read_holes
from .flops import DealtFlop, new_seed
from .grids import Grid
from .pars import SPARES
from .solutions import Solution

HOLES = 1 << 16  # on each flop, from which the ranges are sampled
DEALS = 6  # on each flop, with the attacker in each seat by turns
VICTIM_DRAWS, ATTACKER_DRAWS = 1 << 14, 1 << 9  # for a range, before the turn's betting thins them
ATTACKER_HANDS = 64


class _Holes(NamedTuple):
    """Hands on the flop. Their cells are in the grid of the player that they stand for."""

    cards: Bytes
    masks: Bytes
    cells: dict[int, Words]

    def take(self, rows: Any) -> "_Holes":
        cells = {street: self.cells[street][rows] for street in (PREFLOP, FLOP)}
        return _Holes(self.cards[rows], self.masks[rows], cells)


@dataclass
class _Player:
    """One seat of one deal, and what the table has seen it do."""

    duel: Duel
    grid: Grid
    is_attacker: bool
    moves: list[tuple[Node, int]] = field(default_factory=list)  # each decision, and its child
    open_card: int | None = None
    refused: bool = False

    def _options(self, node: Node) -> Bytes:
        passive = node.actions.index(Action.CALL) if node.kind == "bet" else 0
        return noted_options(self.duel.choices[node.street][node.decision], passive)

    def chances(self, node: Node) -> Floats:
        """(children, cells)."""
        children = len(node.children)
        if self.is_attacker:
            return np.eye(children)[:, self._options(node) % children]
        weights = self.duel.strategy[node.street][node.rows]
        chances: Floats = weights / weights.sum(axis=0)
        return chances

    def likelihood(self, street: int, cells: Words) -> Floats:
        """The chance that a hand in each of these cells makes its moves on a street."""
        by_cell = np.ones(self.grid.cell_counts[street])
        for node, child in self.moves:
            if node.street == street:
                by_cell *= self.chances(node)[child]
        return by_cell[cells]

    def ways(self, flop_cells: Words) -> NDArray[Any]:
        """How hands in these cells make the draw that it declared."""
        node, count = next(move for move in self.moves if move[0].kind == "declare")
        if self.is_attacker:
            return self._options(node)[flop_cells]
        return np.full(np.shape(flop_cells), count)


@dataclass(frozen=True)
class BlockerAttack:
    """Gives, for a flop, what the attack adds to the gain of the duel for its texture."""

    victim: Solution
    grid: Grid
    by_fine_texture: Sequence[Duel]

    def __call__(self, flop: DealtFlop) -> float:
        duel, random = self.by_fine_texture[flop.fine_texture], np.random.default_rng(flop.seed)
        cards = np.sort(deal_around(new_seed(random), np.tile(flop.cards, (HOLES, 1)), 5))
        hands, masks = read_holes(cards, flop.cards, self.victim.game, STYLES)
        own, others = (
            _Holes(cards, masks, grid.locate(hands)) for grid in (self.grid, self.victim.grid)
        )
        samples = own, others.take(slice(HOLES // 2)), others.take(slice(HOLES // 2, HOLES))

        gains = []
        for deal in range(DEALS):
            seat = deal % 2
            attacker = _Player(duel, self.grid, is_attacker=True)
            victim = _Player(duel, self.victim.grid, is_attacker=False)
            players = [attacker, victim] if seat == 0 else [victim, attacker]
            board, node = self._play_to_the_river(flop, players, random)
            if node is None:
                continue
            shown = [each.open_card for each in players if each.open_card is not None]
            ranges = [
                self._sample_range(player, holes, board, shown, random)
                for player, holes in zip((attacker, victim, victim), samples, strict=True)
            ]
            gains.append(duel.gain_with_blockers(node, seat, ranges))
        return math.fsum(gains) / DEALS

    def _play_to_the_river(
        self, flop: DealtFlop, players: Sequence[_Player], random: np.random.Generator
    ) -> tuple[Bytes, int | None]:
        """The board, and the river's first decision if the deal gets to one."""
        game, tree = self.victim.game, players[0].duel.tree
        dealt = deal_around(new_seed(random), flop.cards[None], 2 + 2 * (5 + SPARES))[0]
        board, cards = np.concatenate([flop.cards, dealt[:2]]), dealt[2:].reshape(2, -1)
        holes, spares = np.sort(cards[:, :5]), cards[:, 5:]
        early, masks = read_holes(holes, flop.cards, game, STYLES)
        drawn = draw_and_read(holes, masks, spares, board[None], game)
        cells = [each.grid.locate(early) | each.grid.locate(drawn) for each in players]

        number = tree.past_deals(0, flop.texture)
        while (node := tree.node(number)).children:
            seat, player = node.player, players[node.player]
            if node.kind == "bet" and node.street == RIVER:
                return board, number
            has_declared = node.street > FLOP
            way = int(player.ways(cells[seat][FLOP][seat])) if has_declared else 0
            if node.kind == "open card":
                player.open_card = int(spares[seat, int(masks[seat, way]).bit_length() - 1])
                player.refused = bool(drawn.refused[seat, way])
                child = int(player.refused)
            else:
                cell = cells[seat][node.street][(seat, way) if has_declared else seat]
                child = int(_pick(player.chances(node)[:, cell], 1, random)[0])
                player.moves.append((node, child))
            number = tree.past_deals(node.children[child], flop.texture)
        return board, None

    def _sample_range(
        self,
        player: _Player,
        holes: _Holes,
        board: Bytes,
        shown: Sequence[int],
        random: np.random.Generator,
    ) -> RiverRange:
        game, public = self.victim.game, np.array([*board, *shown], np.uint8)
        weights = player.likelihood(PREFLOP, holes.cells[PREFLOP])
        weights *= player.likelihood(FLOP, holes.cells[FLOP])
        for card in public[3:]:
            weights[np.flatnonzero(holes.cards == card) // 5] = 0
        cell_count = player.grid.cell_counts[RIVER]
        if not weights.any():
            return RiverRange(cell_count, np.empty(0, np.uint64), *np.empty((3, 0), np.uint16))
        holes = holes.take(
            _pick(weights, ATTACKER_DRAWS if player.is_attacker else VICTIM_DRAWS, random)
        )

        rows = np.arange(len(holes.cards))
        masks = holes.masks[rows, player.ways(holes.cells[FLOP])][:, None]
        known = np.hstack([holes.cards, np.tile(public, (len(rows), 1))])
        spares = deal_around(new_seed(random), known, SPARES)
        if player.open_card is not None:
            spares[:, :5] = player.open_card
        drawn = draw_and_read(holes.cards, masks, spares, board[None], game)
        cells = player.grid.locate(drawn)

        fits = np.where(drawn.refused == player.refused, player.likelihood(TURN, cells[TURN]), 0)[
            :, 0
        ]
        kept = np.flatnonzero(random.random(len(fits)) * fits.max() < fits)
        if player.is_attacker:
            kept = random.permutation(kept)[:ATTACKER_HANDS]
        held = np.hstack([holes.cards[kept], drawn.finals[kept, 0]])
        cards = np.bitwise_or.reduce(np.uint64(1) << held.T, axis=0)
        columns = (each[kept, 0] for each in (cells[RIVER], *drawn.ranks(game)))
        return RiverRange(cell_count, cards, *columns)


def _pick(weights: Floats, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """Rows in proportion to their weights, at even steps from a random start."""
    running = np.cumsum(weights)
    points = (np.arange(count) + random.random()) / count * running[-1]
    last = int(np.flatnonzero(weights)[-1])  # which rounding could pass
    return np.asarray(np.searchsorted(running[:last], points, "right"))
