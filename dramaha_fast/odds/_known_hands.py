"""A short cut for the smallest call: plain hands of five cards, whose answer takes microseconds.

It takes only what is plainly right. Anything else goes the usual way, which explains any error.
"""

from collections.abc import Sequence
from typing import Any

from .._arrays import Floats
from .._native.measures import measure_known_hands
from ..cards import DECK, FULL_DECK, Cards, CardsLike, card_set, read_cards, read_dead
from ..errors import CardError
from ..games import Game
from ..pots import MAX_SEATS
from ..ranks import ANY_STREET


def measure_if_known(
    seats: Sequence[Any],
    board: CardsLike,
    game: Game,
    dead: CardsLike | None,
    draws_left: int | None,
) -> tuple[dict[str, Floats], int] | None:
    """The shares and chances, and the number of deals."""
    has_no_later_draw = (type(draws_left) is int and draws_left == 0) or (
        draws_left is None and game.draws == 1
    )
    if (
        not has_no_later_draw
        or type(seats) not in (list, tuple)
        or not 2 <= len(seats) <= MAX_SEATS
    ):
        return None
    if not all(type(seat) in (str, Cards, list, tuple) and len(seat) >= 5 for seat in seats):
        return None
    try:
        hands = [card_set(read_cards(seat, "a seat", (5,))) for seat in seats]
        shown, gone = read_cards(board, "the board", ANY_STREET), read_dead(dead)
    except (CardError, TypeError):
        return None
    on_board = card_set(shown)
    stub = FULL_DECK & ~on_board & ~card_set(gone)
    for hand in hands:
        stub &= ~hand
    unknown = DECK - 5 * len(hands) - len(shown) - len(gone)
    if stub.bit_count() != unknown or unknown < 5 - len(shown):
        return None
    return measure_known_hands(game._native, game._busts_play_omaha, hands, on_board, stub)
