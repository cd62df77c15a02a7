"""How both seats play a solved flop: by tables up to the draw, and then by solving the turn."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, add_up
from .._cache import cached_method
from .._lazy import lazy
from .._native.models import Bytes, Floats32, Words
from .._native.trees import FLOP, ONE_REFUSED, TURN, Node, Root
from ..cards import Cards, card_set
from ..games import Game
from ..rankings import HANDS
from ..vectors import Policy, after_draw
from ..vectors.hands import hand_indexes_of
from .dominance import Guard
from .endgames import Endgame, Listed, Moment, OpenCards, chances_in
from .flop_draws import DrawnBuckets, mean_tables, table_after, value_draws, value_open_card
from .holdings import Hands, Indexes, avoid, cards_of, places_in
from .openings import IS_THROWN, Dealt, Draw, with_replacement
from .seeds import Stream
from .spots import Spot, weigh
from .trees import Tree, grow_tree
from .turn_resolving import resolve_turn

MARGIN = 0.02  # of the pot
HOLES = 1 << 15  # of each seat, that a turn's ranges are sampled from


@dataclass(frozen=True, eq=False)
class FlopPlay:
    """`table` and `flop_values` are for the flop's decisions. `drawn_values` is in
    flop_draws.py."""

    spot: Spot
    tree: Tree
    listed: Sequence[Listed]
    table: Floats32
    flop_values: Floats32
    drawn: DrawnBuckets
    drawn_values: Floats32
    seed: int

    texture = 0

    @property
    def game(self) -> Game:
        return self.spot.game

    @property
    def flop(self) -> Cards:
        return self.spot.board

    @lazy
    def guard(self) -> Guard:
        return Guard(self.tree, self.game)

    @cached_method
    def drawn_buckets(self, board: Cards) -> Words:
        return self.drawn.of_all_hands(self.game, board)

    def value_open_card(self, at: Moment, kept: Bytes, offered: Bytes) -> Floats:
        board = Cards(at.board[: 3 + self.game.turn_first])
        tables = mean_tables(self.tree, self.drawn_values, at.node, at.node.player)
        earlier = [card for card in at.open_cards[: at.node.player] if card is not None]
        return value_open_card(self.drawn_buckets(board), tables, kept, offered, [*board, *earlier])

    # As an opening.

    @lazy
    def _dealable(self) -> list[Hands]:
        """So that no sample is spent on hands that can never be dealt."""
        return weigh(self.listed)[0]

    def deal(self, seat: int, count: int, stream: Stream) -> Dealt:
        return _Holes(self, seat, with_replacement(*self._dealable[seat][:2], count, stream))

    def best_draw(self, node: Node, dealt: Dealt) -> Draw:
        return dealt.draw(node)

    def guess(self, at: Moment, seat: int, finals: Indexes) -> NDArray[Any]:
        buckets = self.drawn.of(self.game, at.board, finals)
        return table_after(self.tree, self.drawn_values, at, seat).take(buckets)

    def endgame(self, at: Moment) -> Endgame:
        return self._solve_turn(*_up_to_the_turn(at))

    @cached_method
    def _solve_turn(self, history: tuple[int, ...], board: Cards, open_cards: OpenCards) -> Endgame:
        at = Moment(*self.tree.follow_actions(history), board, open_cards)
        tree = grow_tree(Root(self.spot.play(history), TURN, self.spot.sizes), lambda _: 0)
        stream = Stream(self.seed, card_set(board))
        endgame = resolve_turn(tree, self.game, at, self._sampled_holes, stream)
        return dataclasses.replace(endgame, is_guarded=True)

    @lazy
    def _sampled_holes(self) -> list[Dealt]:
        stream = Stream(self.seed)
        return [_Holes(self, seat, self._dealable[seat].sample(HOLES, stream)) for seat in (0, 1)]

    # As a solution's play.

    def holes(self, seat: int, indexes: Indexes) -> Dealt:
        return _Holes(self, seat, Hands(indexes, np.ones(len(indexes))))

    def _on_the_turn(self, at: Moment) -> tuple[Endgame, Moment]:
        endgame = self.endgame(at)
        history = [node.actions[child] for node, child in at.path if node.street > FLOP]
        return endgame, Moment(*endgame.tree.follow_actions(history), at.board)

    def holds(self, at: Moment, seat: int, indexes: Indexes) -> NDArray[np.bool]:
        if at.node.street == FLOP and at.node.kind != "open card":
            return places_in(self.listed[seat].indexes, indexes) >= 0
        own = at.open_cards[seat] if at.node.drew[seat] != ONE_REFUSED else None
        is_live = avoid(indexes, [*at.board, *(card for card in at.shown if card != own)])
        return is_live if own is None else is_live & ~avoid(indexes, [own])

    def chances(self, at: Moment, indexes: Indexes) -> Floats:
        if at.node.street > FLOP:
            endgame, later = self._on_the_turn(at)
            return endgame.chances(later, indexes)
        if at.node.kind != "open card":
            return self.holes(at.node.player, indexes).chances(at.node)
        if_kept, if_refused = self._value_offer(at, indexes)
        return np.array([if_kept >= if_refused, if_kept < if_refused], np.float64)

    def _value_offer(self, at: Moment, indexes: Indexes) -> Floats:
        cards = cards_of(indexes)
        is_offered = cards == at.open_cards[at.node.player]
        return self.value_open_card(at, cards[~is_offered].reshape(-1, 4), cards[is_offered])

    def values(self, at: Moment, indexes: Indexes, rivals: Hands, faced: Floats) -> NDArray[Any]:
        if at.node.street > FLOP:
            endgame, later = self._on_the_turn(at)
            return endgame.values(later, indexes, rivals, faced)
        if at.node.kind == "open card":
            return self._value_offer(at, indexes)
        holes = self.holes(at.node.player, indexes)
        return holes.values(at.node) if at.node.kind == "bet" else holes.draw(at.node).values

    def range_at(self, at: Moment, seat: int) -> Hands:
        """Of final hands, once both seats have declared and this one has been served."""
        hands = self._range_by_the_turn(seat, *_up_to_the_turn(at))
        if len(at.board) < 5 and all(node.street == FLOP for node, _ in at.path):
            return hands
        endgame, later = self._on_the_turn(at)
        return endgame.range_at(later, seat, hands)

    @cached_method
    def _range_by_the_turn(
        self, seat: int, history: tuple[int, ...], board: Cards, open_cards: OpenCards
    ) -> Hands:
        at = Moment(*self.tree.follow_actions(history), board, open_cards)
        holes = _Holes(self, seat, self.listed[seat].hands)
        hands = holes.hands._replace(weights=holes.reach(at.path))
        is_possible = avoid(hands.indexes, [*at.board[3:], *at.shown])
        counts, card = (
            [child for node, child in at.path if node.kind == "declare"],
            at.open_cards[seat],
        )
        if len(counts) < 2 or (self.game._is_face_up(counts[seat]) and card is None):
            return hands.take(is_possible)

        hands, masks = hands.take(is_possible), holes.masks(at.path)[is_possible]
        if card is not None:
            cards, thrown = cards_of(hands.indexes), IS_THROWN[masks]
            if offer := holes.offer(at):
                keeps = holes.keeps(
                    offer,
                    cards[~thrown].reshape(-1, 4),
                    cards[thrown],
                    np.full(len(cards), card, np.uint8),
                )
                hands = hands.times(keeps != (at.node.drew[seat] == ONE_REFUSED))
            if at.node.drew[seat] != ONE_REFUSED:
                finals = hand_indexes_of(np.where(thrown, np.uint8(card), cards))
                return _listed(add_up(finals, hands.weights, HANDS))
        weights, all_masks = np.zeros(HANDS), np.zeros(HANDS, np.uint8)
        weights[hands.indexes], all_masks[hands.indexes] = hands.weights, masks
        policy = Policy.from_masks(all_masks, dataclasses.replace(self.game, open_card=False))
        return _listed(after_draw(weights, policy, at.board, at.shown, threads=1))


def _up_to_the_turn(at: Moment) -> tuple[tuple[int, ...], Cards, OpenCards]:
    history = tuple(node.actions[child] for node, child in at.path if node.street == FLOP)
    return history, Cards(at.board[:4]), at.open_cards


def _listed(weights: Floats) -> Hands:
    indexes = np.flatnonzero(weights > 0).astype(np.int32)
    return Hands(indexes, weights[indexes])


class _Holes(Dealt):
    def __init__(self, play: FlopPlay, seat: int, hands: Hands) -> None:
        super().__init__(seat, hands, MARGIN * play.spot.pot)
        self._play, self._listed = play, play.listed[seat]
        self._places = places_in(self._listed.indexes, hands.indexes)
        self._mend = play.guard.mender(seat, hands.indexes, play.flop)

    def by_bucket(self, node: Node) -> Floats:
        chances = chances_in(self._play.table, node, self._listed.columns(self._places), self._mend)
        return self._listed.with_lock(self._play.tree, node, chances, self._places)

    def is_free(self, node: Node) -> Any:
        rows, locks = self._play.tree.lock_rows(node), self._listed.locks
        return rows is None or locks is None or ~locks[rows, self._places].any(axis=0)

    def values(self, node: Node) -> NDArray[Any]:
        return self._play.flop_values[node.rows].take(self._listed.columns(self._places), axis=1)

    def _draw(self, node: Node) -> Draw:
        play = self._play
        tables = mean_tables(play.tree, play.drawn_values, node, self.seat)
        return value_draws(
            play.game, play.flop, play.drawn_buckets(play.flop), tables, self.hands.indexes
        )

    def keeps(self, at: Moment, kept: Bytes, discards: Bytes, offered: Bytes) -> NDArray[np.bool]:
        if_kept, if_refused = self._play.value_open_card(at, kept, offered)
        return np.asarray(if_kept >= if_refused)
