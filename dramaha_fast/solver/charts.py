"""What a strategy does at one decision, by level of strength."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import ArrayResult, Floats, add_up, frozen
from .._native.features import FEATURE_STEPS, deal_around
from .._native.models import Bytes, Floats32
from .._native.play import FOLD
from .._native.trees import FLOP, PREFLOP, RIVER, TURN, Node
from ..cards import Cards, card_set
from .blueprints import Blueprint
from .bot_play import Player
from .cfr import ratio, total
from .endgames import Moment, chances_in
from .flops import TEXTURES, sample_flops, texture_of
from .holdings import river_number, with_sorted_flop
from .seeds import Stream
from .trees import Path

FLOPS = 16  # for a chart of all flops
FINALS = 2000  # on each board
UNREACHED = 1e-9  # the weight of all hands, which shows where none gets there


@dataclass(frozen=True, eq=False)
class Chart(ArrayResult):
    """What a strategy does at one decision, by level of strength. Made by `Strategy.chart`.

    Up to the draw, a hand's strengths are those that its best discard expects, except that before
    the flop its Omaha strength is that of all five cards. From the flop on, Omaha strengths are
    rescaled so that the mean hand after the draw has 0.5 on every board.

    Attributes:
        seat: The seat to act.
        street: 0 before the flop, then 1, 2 and 3.
        actions: The action numbers. A draw of `k` cards shows as the mask `2**k - 1`.
        probabilities: (actions, draw levels, Omaha levels), weakest first. It is the mean over the
            hands at those levels that get here, and NaN at levels that are never dealt.
        dealt: (draw levels, Omaha levels), the part of all hands that is there on this street,
            whatever the betting and the draw.
        draw_edges: (levels + 1,), the draw strengths that bound the levels, from 0 to 1.
        omaha_edges: The same for Omaha.
        reach: (draw levels, Omaha levels), the part of the hands that get here. After the flop is
            dealt, it is from a sample.
        frequencies: (actions,), how often each is taken by all those hands.
        values: In the shape of `probabilities`, each action's chips from here on. NaN where the
            strategy has no values: see `Strategy.action_values`.

    Example:
        >>> strategy = df.solve("2-7", df.Betting("limit", raise_cap=1), 2, 50, seed=1)
        >>> chart = strategy.chart([])
        >>> chart.seat, chart.actions, chart.probabilities.shape
        (1, (34, 35), (2, 2, 2))
    """

    seat: int
    street: int
    actions: tuple[int, ...]
    probabilities: Floats
    dealt: Floats
    draw_edges: Floats
    omaha_edges: Floats
    reach: Any = None  # in a chart that 0.2.0 pickled
    frequencies: Any = None
    values: Any = None


def _boards(given: Cards, street: int) -> Iterator[Cards]:
    """The given cards, with any that are missing dealt at random."""
    stream = Stream(0)
    starts = (
        [given[: street + 2]] * FLOPS
        if given
        else [each.cards.tolist() for each in sample_flops(FLOPS, stream)]
    )
    for start in starts[: 1 if len(given) >= street + 2 else None]:
        more = deal_around(
            stream.seed(), np.array([card_set(start)], np.uint64), street + 2 - len(start)
        )
        yield Cards((*start, *more[0].tolist()))


class _Played(NamedTuple):
    """Some hands of the seat to act, or whole boxes. The last two are (actions, hands)."""

    boxes: NDArray[Any]
    weights: Floats
    chances: Floats
    values: Any = np.nan


def _by_tables(blueprint: Blueprint, node: Node, weights: Floats) -> _Played:
    boxes = np.arange(len(weights), dtype=np.uint16)
    buckets = blueprint.grid.join(node.street, boxes)
    played = _Played(boxes, weights, chances_in(blueprint.weights[node.street], node, buckets))
    if node.street > PREFLOP or not blueprint.values:
        return played
    return played._replace(values=node.in_chips(blueprint.values[PREFLOP][node.rows][:, buckets]))


def _before_the_flop(blueprint: Blueprint, path: Path, node: Node, dealt: Floats) -> _Played:
    for each, child in path:
        if each.player == node.player:
            dealt = dealt * _by_tables(blueprint, each, dealt).chances[child]
    return _by_tables(blueprint, node, dealt)


def _on_the_flop(player: Player, at: Moment) -> _Played:
    node, holes = at.node, player.resolver.sample_on(at.board).seats[at.node.player]
    played = _Played(holes.read.boxes[FLOP], holes.reach(at.path), holes.chances(node))
    if not player.blueprint.values:
        return played
    payoffs = holes.values(node) if node.kind == "bet" else holes.draw(node).values
    return played._replace(values=node.in_chips(payoffs))


class _LatePlay(NamedTuple):
    """A seat's own steps to a decision, each street's table on it, and any payoffs for the last
    street."""

    path: Path
    node: Node
    tables: dict[int, Bytes]
    payoffs: Floats32 | None = None


def _own(path: Path, seat: int) -> list[tuple[Node, int]]:
    return [step for step in path if step[0].player == seat]


def _solved_again(player: Player, at: Moment) -> _LatePlay | None:
    """From some street on, its nodes are those of the tree that was solved again. None if none
    is."""
    blueprint, _, resolver = player
    steps = np.array([(each.actions[child], each.street) for each, child in at.path])
    for first in range(resolver.first_streets(*steps.T), at.node.street + 1):
        before = [step for step in at.path if step[0].street < first]
        real = resolver.own_street(Moment(before, at.node, Cards(at.board[: first + 2])))
        if resolver.can_solve(real):
            break
    else:
        return None
    since = at.path[len(before) :]
    folded = [node.player for node, child in before if node.actions[child] == FOLD]
    seat = at.node.player - sum(each < at.node.player for each in folded)
    tree, solved, payoffs = resolver.solve(real, seat, first == at.node.street)
    since, node = tree.follow_actions([each.actions[child] for each, child in since])
    tables = {TURN: blueprint.weights[TURN]} if first == RIVER else {}
    tables[first] = solved[0]
    if first < node.street:
        river = next((each for each, _ in since if each.street == RIVER), node)
        tables[RIVER] = solved[1 + river_number(at.board)]
        payoffs = resolver.river_values(real, seat, river.number, at.board)
    return _LatePlay(_own(before, at.node.player) + _own(since, seat), node, tables, payoffs)


def _after_the_draw(player: Player, at: Moment, is_real: bool) -> _Played:
    """By whole boxes. Only on a board that `is_real` are streets solved again."""
    blueprint, seat = player.blueprint, at.node.player
    board = with_sorted_flop(at.board)
    sample = player.resolver.sample_on(Cards(board[:3]))
    hands = sample.final_hands(at, seat, FINALS, Stream(card_set(board)), 0)
    weights = hands.weights * total(sample.seats[seat].reach(at.path))

    if is_real and (solved := _solved_again(player, at._replace(board=board))):
        path, node, tables, payoffs = solved
    else:
        tables = {each: blueprint.weights[each] for each in range(TURN, at.node.street + 1)}
        path, node, payoffs = _own(at.path, seat), at.node, blueprint.values_on(at.node.street)
    for street, table in tables.items():
        boxes = blueprint.grid.boxes(blueprint.game, Cards(board[: street + 2]), hands.indexes)
        for each, child in path:
            if each.street == street:
                weights = weights * chances_in(table, each, boxes)[child]
    every_box = np.arange(table.shape[1])
    values = np.nan if payoffs is None else node.in_chips(payoffs[node.rows])
    reach = add_up(boxes, weights, len(every_box))
    return _Played(every_box, reach, chances_in(table, node, every_box), values)


def _by_levels(
    shape: tuple[int, ...], parts: Sequence[_Played], field: str | None = None
) -> Floats:
    """The weight at each draw and Omaha level, or with a field, its mean there for each action."""
    sums = []
    for part in parts:
        rows = np.broadcast_to(getattr(part, field), part.chances.shape) if field else [1]
        sums.append([add_up(part.boxes, part.weights * row, math.prod(shape)) for row in rows])
    by_levels = np.reshape(sums, (len(parts), -1, *shape)).sum(axis=(0, 3))
    return ratio(by_levels, _by_levels(shape, parts)) if field else np.asarray(by_levels[0])


def make_chart(player: Player, history: list[int], board: Cards) -> Chart:
    blueprint, tree, _ = player
    path, node = tree.follow_actions(history)
    street, shape = node.street, blueprint.grid.shape(node.street)
    textures = [int(texture_of(np.array(board[:3])))] if board else list(range(len(TEXTURES)))
    dealt = blueprint.dealt[street][textures] / blueprint.dealt[street][textures].sum()
    nodes = (tree.follow_actions(history, each)[1] for each in textures)
    everyone = [_by_tables(blueprint, *each) for each in zip(nodes, dealt, strict=True)]

    is_real, found = len(board) >= street + 2, []
    for each in _boards(board, street) if street > PREFLOP else ():
        at = Moment(*tree.follow_actions(history, int(texture_of(np.array(each[:3])))), each)
        found.append(
            _on_the_flop(player, at) if street == FLOP else _after_the_draw(player, at, is_real)
        )
    if street == PREFLOP:
        found = [_before_the_flop(blueprint, path, node, dealt.sum(axis=0))]
    elif street > FLOP and is_real:
        everyone = [found[0]._replace(weights=dealt[0])]

    unreached = [each._replace(weights=UNREACHED * each.weights) for each in everyone]
    chances, reach = _by_levels(shape, found + unreached, "chances"), _by_levels(shape, found)
    reach = ratio(reach, total(reach))
    edges = (
        np.minimum([0, *each / (FEATURE_STEPS - 1), 1], 1)
        for each in blueprint.grid.edges[street][::2]
    )
    totals = np.array([total(np.nan_to_num(each) * reach) for each in chances])
    arrays = (
        chances,
        _by_levels(shape, everyone),
        *edges,
        reach,
        totals,
        _by_levels(shape, found, "values"),
    )
    return Chart(node.player, street, node.actions, *map(frozen, arrays))
