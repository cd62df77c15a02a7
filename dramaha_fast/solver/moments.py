"""Reads where a question to a solution is asked: its history, its board and its open cards."""

from collections.abc import Sized
from typing import Any

from .._native.trees import TURN, Node
from ..cards import Cards, CardsLike, check_distinct, read_cards
from ..errors import CardError, DramahaError, check_ordered, quoted
from .endgames import Moment, OpenCards
from .spots import STREET_NAMES, Spot, read_history
from .trees import Tree


def read_moment(
    spot: Spot, tree: Tree, history: Any, board: CardsLike | None, open_cards: Any, decides: bool
) -> Moment:
    """Unless a seat `decides` there, the hand may be over, and a card that nobody has acted on may
    be left out."""
    path, node = tree.follow_actions(played := read_history(history))
    if decides and not node.actions:
        raise DramahaError(f"the hand is over after {played}")
    nodes = [*(each for each, _ in path), node]
    # The tree deals the turn after any open card, whichever the table sees first.
    streets = [
        TURN if each.kind == "open card" and spot.game.turn_first else each.street for each in nodes
    ]
    earliest = streets[-1] if decides or not path else streets[-2]
    shown, start = spot.board if board is None else read_cards(board, "the board"), len(spot.board)
    if not earliest <= len(shown) - 2 <= streets[-1]:
        raise CardError(
            f"{played} leads to the {STREET_NAMES[streets[-1]]}, so the board must have "
            f"{streets[-1] + 2} cards, not {len(shown)}"
        )
    if set(shown[:start]) != set(spot.board):
        raise CardError(f"the board must start with this spot's {spot.board}, not {shown}")
    cards = _read_open_cards(open_cards, nodes, decides)
    at = Moment(path, node, Cards(spot.board + shown[start:]), cards)
    check_distinct({"the board": at.board, "the open cards": at.shown})
    return at


def _read_open_cards(given: Any, nodes: list[Node], decides: bool) -> OpenCards:
    """Seat 1's may be named while seat 0 is deciding, but it has not been dealt yet."""
    check_ordered(given, "open_cards")
    pair: Any = (None, None) if given is None else given
    if isinstance(pair, str) or not isinstance(pair, Sized) or len(pair) != 2:
        raise TypeError(f'open_cards must be a pair, such as ("Kd", None), not {quoted(given)}')
    cards: list[int | None] = []
    for seat, card in enumerate(pair):  # type: ignore[arg-type, var-annotated]
        offers = [each.kind == "open card" and each.player == seat for each in nodes]
        is_to_come = nodes[-1].kind == "open card" and nodes[-1].drew[seat] == 1
        if card is None and any(offers if decides else offers[:-1]):
            raise CardError(f"seat {seat} has been dealt an open card: name it in open_cards")
        if card is not None and not (any(offers) or is_to_come):
            raise CardError(
                f"seat {seat} has had no open card, so its place in open_cards takes None"
            )
        named = None if card is None else read_cards(card, "an open card", (1,))[0]
        cards.append(named if any(offers) else None)
    return tuple(cards)
