"""A spot to solve, and the reading of its arguments."""

import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._arrays import Floats
from .._chips import read_chips
from .._chunks import Runner
from .._native.play import Play, Setup
from .._native.trees import EVERY_SIZE, FLOP, RIVER, TURN, Node, Root, Sizes, TreeSize
from ..cards import Cards, CardsLike, format_cards, read_cards, unmasked
from ..errors import DramahaError, GameError, RangeError, check_ordered, quoted, whole_number
from ..games import Game, GameLike, as_game
from ..play.stakes import Betting, as_betting, refuse_posts
from ..ranges import Range
from ..rankings import HANDS
from ..vectors import omaha_table
from .cfr import total
from .endgames import Listed
from .holdings import Hands, cards_of, faced
from .trees import Tree, grow_tree

STREET_NAMES = {FLOP: "flop", TURN: "turn", RIVER: "river"}
MOST_ITERATIONS = 10**6

# Card removal is by sums that cancel. If fewer pairs of hands fit, rounding would spoil the grade.
RAREST_FIT = 1e-8


class Spot(NamedTuple):
    board: Cards
    game: Game
    betting: Betting
    pot: int
    sizes: Sizes = Sizes()

    @property
    def street(self) -> int:
        return len(self.board) - 2

    def play(self, history: Sequence[int] = ()) -> Play:
        play = Play(Setup(self.game, self.betting).start_midway(self.street, self.pot))
        for action in history:
            play.step(action)
        return play

    def tree(self, other_bytes: Callable[[TreeSize], int], advice: str = "") -> Tree:
        return grow_tree(Root(self.play(), self.street, self.sizes), other_bytes, advice)


class Effort(NamedTuple):
    """None stands for a solver's own default."""

    target: float | None
    iterations: int | None
    seed: int
    runner: Runner


def read_spot(
    street: int, board: CardsLike, game: GameLike, betting: Any, pot: Any, sizes: Any
) -> Spot:
    solver = f"solve_{STREET_NAMES[street]}"
    shown, rules = read_cards(board, "the board", (street + 2,)), as_game(game)
    if as_betting(betting).seats != 2:
        raise DramahaError(
            f"{solver} is for two seats, and this betting has {betting.seats} stacks"
        )
    refuse_posts(betting, solver)
    if rules.draws > 1 and street < RIVER:
        raise GameError(
            f"{rules} draws again after the {STREET_NAMES[street]}, so only its river can be solved"
        )
    return Spot(shown, rules, betting, read_chips(pot, "the pot", 1), _read_sizes(sizes, betting))


def _read_sizes(sizes: Any, betting: Betting) -> Sizes:
    keys = [*STREET_NAMES.values(), "raises"]
    if not isinstance(sizes, Mapping | None):
        raise TypeError(f'sizes must be a dict such as {{"river": [0.5, 1]}}, not {quoted(sizes)}')
    allowed: dict[str, int] = {}
    for given, listed in (sizes or {}).items():
        if (key := str(given).strip().lower()) not in keys or key in allowed:
            raise DramahaError(
                f"sizes takes each of {', '.join(keys)} at most once, not {quoted(given)}"
            )
        is_list = np.iterable(listed) and not isinstance(listed, str)
        allowed[key] = sum(
            {1 << _size_number(size, betting) for size in (listed if is_list else [listed])}
        )
    *bets, raises = (allowed.get(key, EVERY_SIZE) for key in keys)
    return Sizes((EVERY_SIZE, *bets), raises)


def _size_number(size: Any, betting: Betting) -> int:
    has_all_in = betting.structure == "no-limit"
    if isinstance(size, str):
        if (
            has_all_in
            and size.lower().replace("-", "").replace("_", "").replace(" ", "") == "allin"
        ):
            return len(betting.sizes)
    elif isinstance(size, bool) or not isinstance(size, numbers.Real):
        raise TypeError(f'a size must be a part of the pot, or "all-in", not {quoted(size)}')
    else:
        for number, known in enumerate(betting.sizes):
            if size < known + 1e-7 and not size < known - 1e-7:
                return 0 if betting.structure == "limit" else number
    names = [f"{each:g}" for each in betting.sizes] + ["all-in"] * has_all_in
    raise DramahaError(
        f"{quoted(size)} is not one of this betting's sizes, which are {', '.join(names)}"
    )


def read_target(target: Any) -> float | None:
    if isinstance(target, bool) or not isinstance(target, numbers.Real | None):
        raise TypeError(f"target must be a part of the pot, such as 0.001, not {quoted(target)}")
    if target is not None and (target < 0 or not target < 1):
        raise DramahaError(f"target must be from 0 up to 1, such as 0.001 for 0.1%, not {target}")
    return None if target is None else float(target)


def read_iterations(iterations: Any) -> int | None:
    return (
        None if iterations is None else whole_number(iterations, "iterations", 0, MOST_ITERATIONS)
    )


def read_ranges(ranges: Any, spot: Spot) -> list[Listed]:
    check_ordered(ranges, "ranges")
    if isinstance(ranges, str | Range) or not hasattr(ranges, "__len__"):
        raise TypeError(f"ranges must be a pair, one for each seat, not {quoted(ranges)}")
    if len(ranges) != 2:
        raise RangeError(f"ranges must be a pair, one for each seat, not {len(ranges):,} things")
    seats, is_live = [], omaha_table(spot.board) > 0
    for seat, given in enumerate(ranges):
        weights = Range(given, spot.game).weights
        indexes = np.flatnonzero(is_live & (weights > 0)).astype(np.int32)
        if not len(indexes):
            raise RangeError(f"seat {seat}'s range has no hand that is possible on {spot.board}")
        seats.append(Listed(indexes, weights[indexes]))
    return seats


def weigh(seats: Sequence[Listed]) -> tuple[list[Hands], float]:
    """Each seat's hands with weights that add up to 1, and the weight of the pairs that fit."""
    hands = [each.hands.normalised() for each in seats]
    fit = total(hands[0].weights * faced(hands[0].indexes, hands[1]))
    if fit > 0.01:
        return hands, fit
    # The weight may lie on hands that can never be dealt, and those count for nothing.
    for seat, own in enumerate(seats):
        other = seats[1 - seat].indexes
        is_possible = faced(own.indexes, Hands(other, np.ones(len(other)))) > 0
        if not is_possible.any():
            raise RangeError(
                "the two ranges cannot be dealt together: every pair of hands shares a card"
            )
        hands[seat] = own.hands.times(is_possible).normalised()
    fit = total(hands[0].weights * faced(hands[0].indexes, hands[1]))
    if fit < RAREST_FIT:
        raise RangeError(
            f"the two ranges share a card in all but under {RAREST_FIT:g} of their weight, "
            "which is too little to grade exactly: give more weight to the hands that fit"
        )
    return hands, fit


def read_history(history: Any) -> list[int]:
    check_ordered(history, "history")
    if isinstance(history, str) or not np.iterable(history):
        raise TypeError(
            f"a history must be action numbers, such as (35, 36), not {quoted(history)}"
        )
    return [whole_number(each, "an action", 0) for each in history]


def apply_locks(locks: Any, tree: Tree, seats: Sequence[Listed]) -> tuple[list[Listed], list[int]]:
    """Marks the tree. Returns the seats with their locks, and the locked nodes in order."""
    if not isinstance(locks, Mapping | None):
        raise TypeError(f"locks must be a dict from histories to chances, not {quoted(locks)}")
    by_node = {}
    for history, chances in (locks or {}).items():
        node = tree.follow_actions(played := read_history(history))[1]
        if node.kind != "bet" or node.street != tree.root.street:
            street = STREET_NAMES[tree.root.street]
            raise DramahaError(
                f"only the betting on the {street} can be locked, and {played} leads past it"
            )
        by_node[node.number] = _read_lock(chances, node, seats[node.player], played)
    nodes = sorted(by_node)
    tree.lock(nodes)
    rows = [[by_node[each] for each in nodes if tree.node(each).player == seat] for seat in (0, 1)]
    locked = [
        each._replace(locks=np.vstack(own) if own else None)
        for each, own in zip(seats, rows, strict=True)
    ]
    return locked, nodes


def _read_lock(chances: Any, node: Node, seat: Listed, history: list[int]) -> Floats:
    """(actions, hands), with 0 for a hand that stays free."""
    name, count = f"the lock after {history}", len(node.actions)
    if isinstance(chances, list | tuple) and len(set(map(np.shape, chances))) > 1:
        raise DramahaError(
            f"{name} needs a number for every action, or a hand vector for every one"
        )
    given = unmasked(chances, name)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {given.dtype}")
    if given.shape not in ((count,), (count, HANDS)):
        raise DramahaError(
            f"{name} needs a chance for each of the actions {list(node.actions)}, in the shape "
            f"({count},) or ({count}, {HANDS}), not {given.shape}"
        )
    by_hand = np.empty((count, len(seat.indexes)))
    by_hand[:] = given[:, None] if given.ndim == 1 else given.take(seat.indexes, axis=1)
    is_free = np.isnan(by_hand).any(axis=0)
    by_hand[:, is_free] = 0
    is_sound = is_free | (by_hand >= 0).all(axis=0) & (
        np.abs(np.abs(by_hand).sum(axis=0) - 1) < 1e-4
    )
    if not is_sound.all():
        place = int(is_sound.argmin())
        hand = "" if given.ndim == 1 else f" for {format_cards(cards_of(seat.indexes)[place])}"
        raise DramahaError(
            f"{name} must be chances that add up to 1, not {by_hand[:, place].tolist()}{hand}"
        )
    return np.asarray(by_hand / np.where(is_free, 1, by_hand.sum(axis=0)))
