"""Tells a hand of the local best response in players' words."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..cards import DECK, Cards, cards_in_mask, format_cards
from ..play import Action, Seen, Tables
from ..play.matches import Integers
from ..play.what_if import Moves

STREETS = "preflop", "flop", "draw", "turn", "river"
_DRAW = STREETS.index("draw")


class Decision(NamedTuple):
    """One step at all tables: the bot's `usual` moves, and those that were made."""

    seen: Seen
    usual: Moves
    made: Moves

    @property
    def is_departure(self) -> NDArray[np.bool]:
        return np.asarray(np.not_equal(self.usual, self.made).any(axis=0))


def streets_of(seen: Seen) -> Integers:
    """Places in `STREETS`. Every discard and open card belongs to the draw."""
    return np.where(seen.legal[:, Action.CALL], seen.street + (seen.street >= _DRAW), _DRAW)


def tell(decisions: Sequence[Decision], tables: Tables, row: int, seat: int, chips: int) -> str:
    """`tables` are finished, and `seat` won so many more `chips` there than the bot would have."""
    played = [each for each in decisions if each.seen.seat[row] >= 0]
    dealt = next(each.seen.hand[row] for each in played if each.seen.seat[row] == seat)
    lines = [
        f"{chips / tables.betting.unit:+g} for the attacker in seat {seat}, with {_cards(dealt)}"
    ]
    for street, group in itertools.groupby(played, lambda each: streets_of(each.seen)[row]):
        moves = []
        for each in group:
            seen = each.seen
            is_attacker, words = seen.seat[row] == seat, _words(each.seen, row, each.made, seat)
            moves.append(f"attacker {words}" if is_attacker else f"seat {seen.seat[row]} {words}")
            if each.is_departure[row]:
                moves[-1] += f" (the bot {_words(seen, row, each.usual, seat)})"
        board = f" {_cards(seen.board[row])}" if street not in (0, _DRAW) else ""
        lines.append(f"{STREETS[street]}{board}: {', '.join(moves)}")
    live = np.flatnonzero(~tables.folded[row])
    names = ("attacker" if each == seat else f"seat {each}" for each in live)
    holes = (
        f"{name} {_cards(tables.holes[row, each])}" for name, each in zip(names, live, strict=True)
    )
    board = f" {_cards(tables.board[row])}" if street < len(STREETS) - 1 else ""
    return "\n  ".join([*lines, f"at the end{board}: {', '.join(holes)}"])


def _words(seen: Seen, row: int, moves: Moves, attacker: int) -> str:
    action = int(moves.actions[row])
    if action == 0:
        return "stands pat"
    if action < Action.KEEP:
        thrown = format_cards(cards_in_mask(seen.hand[row].tolist(), action))
        return f"throws {thrown}" if seen.seat[row] == attacker else f"draws {action.bit_count()}"
    if action < Action.FOLD:
        card = seen.open_cards[row, seen.seat[row], seen.game.draws - seen.draws_left[row]]
        return f"{'keeps' if action == Action.KEEP else 'refuses'} {format_cards(int(card))}"
    if action < Action.RAISE:
        return "folds" if action == Action.FOLD else "calls" if seen.to_call[row] else "checks"
    total = moves.totals[row] or seen.raise_to[row, action - Action.RAISE]
    return f"raises to {total}" if seen.to_call[row] or not seen.street[row] else f"bets {total}"


def _cards(cards: NDArray[np.uint8]) -> str:
    return str(Cards(cards[cards < DECK].tolist()))
