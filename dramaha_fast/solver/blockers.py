"""The attack on the river, with real ranks and blockers.

It plays a real deal up to the river. Then it samples, for each seat, the hands that would have
played just that way on that board. csrc/solver/blockers.c measures how much more the attacker's
hands win than the duel gave them, when each finds its own best reply to the victim's real play.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._arrays import Floats
from .._native.duels import STYLES, Bytes, Duel, RiverRange, deal_around
from .._native.passes import chosen_options
from .._native.trees import FLOP, PREFLOP, RIVER, Node
from ..play import Action
from .deals import draw_and_read, read_holes
from .flops import DealtFlop
from .grids import Grid
from .lines import Holes, chances_at, line_of, sample_range
from .pars import SPARES, as_sets
from .resolving import RealRiver
from .seeds import Stream
from .strategies import Strategy

HOLES = 1 << 16  # on each flop, from which the ranges are sampled
DEALS = 6  # for each duel on each flop, with the attacker in each seat by turns
VICTIM_DRAWS, ATTACKER_DRAWS = 1 << 14, 1 << 9  # for a range, before the turn's betting thins them
ATTACKER_HANDS = 64


class _Player(NamedTuple):
    """`chances` gives (children, cells) at a decision. `ways` gives, at its declaration, the way
    that each cell draws. The victim has only one style, so its way is just its count."""

    grid: Grid
    chances: Callable[[Node], Floats]
    ways: Callable[[Node], Bytes] | None = None


def _attacker(duel: Duel, grid: Grid) -> _Player:
    def options(node: Node) -> Bytes:
        passive = node.actions.index(Action.CALL) if node.kind == "bet" else 0
        return chosen_options(duel.choices[node.street][node.decision], passive)

    def chances(node: Node) -> Floats:
        return np.eye(len(node.children))[:, options(node) % len(node.children)]

    return _Player(grid, chances, options)


class RiverGain(NamedTuple):
    """What the river adds to a duel's gain, for an attacker that ignores blockers or uses them."""

    by_ranks: float
    by_blockers: float


@dataclass(frozen=True)
class RiverAttack:
    """`grid` is the attacker's."""

    victim: Strategy
    grid: Grid

    def gains(self, flop: DealtFlop, duels: Sequence[Duel]) -> list[RiverGain]:
        stream = Stream(flop.seed)
        cards = np.sort(deal_around(stream.seed(), np.tile(flop.cards, (HOLES, 1)), 5))
        hands, masks = read_holes(cards, flop.cards, self.victim.game, STYLES)
        own, others = (
            Holes(cards, as_sets(cards), masks, cells[PREFLOP], cells[FLOP])
            for cells in (self.grid.locate(hands), self.victim._solution.grid.locate(hands))
        )
        samples = own, others.take(slice(HOLES // 2)), others.take(slice(HOLES // 2, HOLES))
        seeds = [stream.seed() for _ in range(DEALS)]  # so that the duels meet the same cards

        def mean_gain(duel: Duel) -> RiverGain:
            by_deal = [
                self._gain_on_deal(flop, duel, deal % 2, samples, Stream(seed))
                for deal, seed in enumerate(seeds)
            ]
            return RiverGain(*(math.fsum(gains) / DEALS for gains in zip(*by_deal, strict=True)))

        return list(map(mean_gain, duels))

    def _gain_on_deal(
        self, flop: DealtFlop, duel: Duel, seat: int, samples: Sequence[Holes], stream: Stream
    ) -> RiverGain:
        """`samples` are the attacker's holes, the ones that it studies and the ones it meets."""
        attacker = _attacker(duel, self.grid)
        victim = _Player(self.victim._solution.grid, functools.partial(chances_at, duel.strategy))
        players = [attacker, victim] if seat == 0 else [victim, attacker]
        river = self._play_to_the_river(flop, players, stream)
        if river is None:
            return RiverGain(0, 0)
        ranges = [
            self._sample_range(players[each], each, holes, river, stream)
            for each, holes in zip((seat, 1 - seat, 1 - seat), samples, strict=True)
        ]
        weights = self.victim._resolver.weights(river)
        gain = functools.partial(duel.gain_on_river, river.node, seat, weights, ranges)
        return RiverGain(gain(blockers=False), gain(blockers=True))

    def _play_to_the_river(
        self, flop: DealtFlop, players: Sequence[_Player], stream: Stream
    ) -> RealRiver | None:
        """None if the deal gets to no decision there."""
        game, tree = self.victim.game, self.victim._tree
        dealt = deal_around(stream.seed(), flop.cards[None], 2 + 2 * (5 + SPARES))[0]
        board, cards = np.concatenate([flop.cards, dealt[:2]]), dealt[2:].reshape(2, -1)
        holes, spares = np.sort(cards[:, :5]), cards[:, 5:]
        early, masks = read_holes(holes, flop.cards, game, STYLES)
        drawn = draw_and_read(holes, masks, spares, board[None], game)
        cells = [each.grid.locate(early) | each.grid.locate(drawn) for each in players]

        ways = [0, 0]
        open_cards: list[int | None] = [None, None]
        number = tree.past_deals(0, flop.texture)
        while (node := tree.node(number)).children:
            seat, player, way = node.player, players[node.player], ways[node.player]
            if node.kind == "bet" and node.street == RIVER:
                return RealRiver(number, tuple(board.tolist()), tuple(open_cards))
            if node.kind == "open card":
                open_cards[seat] = int(spares[seat, int(masks[seat, way]).bit_length() - 1])
                child = int(drawn.refused[seat, way])
            else:
                cell = cells[seat][node.street][(seat, way) if node.street > FLOP else seat]
                child = int(stream.pick(player.chances(node)[:, cell], 1)[0])
                if node.kind == "declare":
                    ways[seat] = int(player.ways(node)[cell]) if player.ways else child
            number = tree.past_deals(node.children[child], flop.texture)
        return None

    def _sample_range(
        self, player: _Player, seat: int, holes: Holes, river: RealRiver, stream: Stream
    ) -> RiverRange:
        """Hands of equal weight."""
        game, grid, path = self.victim.game, player.grid, self.victim._tree.path_to(river.node)
        line = line_of(path, seat, grid, player.chances, river.open_cards[seat])
        if player.ways:
            declarations = [node for node, _ in path if node.kind == "declare"]
            line = line._replace(ways=player.ways(declarations[seat]))
        draws = ATTACKER_DRAWS if player.ways else VICTIM_DRAWS
        sample = sample_range(line, holes, river.board, river.shown, game, grid, draws, stream)
        cell_count = grid.cell_counts[RIVER]
        if sample is None:
            return RiverRange(cell_count, np.empty(0, np.uint64), *np.empty((3, 0), np.uint16))

        kept = np.flatnonzero(stream.fractions(draws) * sample.weights.max() < sample.weights)
        if player.ways:
            kept = kept[np.argsort(stream.fractions(len(kept)))[:ATTACKER_HANDS]]
        held = as_sets(np.hstack([sample.holes[kept], sample.drawn.finals[kept, 0]]))
        ranks = (half[kept, 0] for half in sample.drawn.ranks(game))
        return RiverRange(cell_count, held, sample.cells[kept], *ranks)
