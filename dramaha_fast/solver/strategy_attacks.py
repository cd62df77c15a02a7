"""Attacks a heads-up strategy at its own table, as an opening on each of many flops."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._chunks import Runner
from .._lazy import lazy
from .._machine import require_memory
from .._native.features import deal_around
from .._native.models import Floats32, Words
from .._native.trees import Node
from ..cards import Cards, card_set
from ..games import Game
from ..vectors.hands import hand_indexes_of
from .blueprint_holes import BlueprintHoles, read_holes
from .bot_play import Player
from .endgames import Endgame, Moment
from .features import read_after_draw
from .flop_draws import for_live_hands, mean_tables, table_after, value_draws
from .flops import DealtFlop, sample_flops
from .grids import DECLARED
from .holdings import Indexes, cards_of
from .models import (
    BYTES_A_FLOP,
    BYTES_TO_START,
    PathFinder,
    count_chain,
    heads_up_model,
    value_early_play,
)
from .opening_attacks import Gains, SeatAttack, mean_and_error
from .openings import Dealt, Draw
from .seeds import Stream
from .strategies import Strategy
from .trees import Tree

STUDIED_A_LINE, FEWEST_LINES = 3, 8  # flops for each that is played


@dataclass(frozen=True)
class _OnFlop:
    """A strategy as an opening. The values are the attacker's, from a model of its own counting."""

    player: Player
    tree: Tree
    flop: Cards
    texture: int
    values: Sequence[Floats32]
    drawn_values: Floats32

    @property
    def game(self) -> Game:
        return self.player.blueprint.game

    @lazy
    def _drawn_buckets(self) -> Words:
        return for_live_hands(
            self.flop, functools.partial(self.player.blueprint.grid.boxes, self.game, self.flop)
        )

    def deal(self, seat: int, count: int, stream: Stream) -> Dealt:
        holes = deal_around(stream.seed(), np.full(count, card_set(self.flop), np.uint64), 5)
        read = read_holes(self.player.blueprint, self.flop, hand_indexes_of(holes))
        return BlueprintHoles(self.player.blueprint, seat, self.flop, read, self.values)

    def best_draw(self, node: Node, dealt: Dealt) -> Draw:
        tables = mean_tables(self.tree, self.drawn_values, node, dealt.seat)
        return value_draws(self.game, self.flop, self._drawn_buckets, tables, dealt.hands.indexes)

    def guess(self, at: Moment, seat: int, finals: Indexes) -> NDArray[Any]:
        features = read_after_draw(cards_of(finals), np.array(at.board, np.uint8), self.game)
        buckets = self.player.blueprint.grid.box(DECLARED, features)
        return table_after(self.tree, self.drawn_values, at, seat).take(buckets)

    def endgame(self, at: Moment) -> Endgame:
        return self.player.resolver.endgame(at)


def attack_strategy(
    strategy: Strategy, count: int, stream: Stream, runner: Runner
) -> list[tuple[float, float]]:
    """The mean and error of each of the `Gains`, in big blinds, after studying so many flops."""
    require_memory(BYTES_TO_START + BYTES_A_FLOP * count, "this attack", "Use fewer flops")
    blueprint, tree, _ = player = strategy._player
    assert isinstance(tree, Tree)
    game, grid = blueprint.game, blueprint.grid
    studied, played = (
        sample_flops(count, stream),
        sample_flops(max(count // STUDIED_A_LINE, FEWEST_LINES), stream),
    )
    runner.expect(len(studied) + 1 + len(played))
    chain = count_chain(game, grid, list(runner.map(PathFinder(game, grid), studied)))
    model = heads_up_model(tree, game, grid, chain)
    for number, street in model.streets():
        street.play_by(blueprint.weights[number])
    # A final hand goes on as one that stood pat does, whatever was drawn to make it.
    deals = [dict.fromkeys(each.draw, each.draw[0]) for each in chain.by_texture]
    values = value_early_play(model, chain, deals, runner)

    def play(numbered: tuple[int, DealtFlop]) -> Gains:
        number, flop = numbered
        opening, stream = (
            _OnFlop(player, tree, Cards(flop.cards.tolist()), flop.texture, *values),
            Stream(flop.seed),
        )
        return SeatAttack(opening, number % 2, stream).sample(stream.seed())

    by_line = np.array(list(runner.map(play, list(enumerate(played))))) / strategy.betting.unit
    return list(map(mean_and_error, by_line.T.tolist()))
