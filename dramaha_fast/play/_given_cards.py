"""Reads the cards of `Tables.from_cards`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native.play import NO_CARD
from .._native.tables import lay_out_decks
from .._rows import leading_shape
from ..cards import DECK, CardsLike, card_array, check_distinct, check_size, read_cards
from ..errors import CardError


def read_decks(
    holes: CardsLike, board: CardsLike, stub: CardsLike, seats: int, count: int | None
) -> NDArray[np.uint8]:
    hands, boards, stubs = (
        _read_holes(holes),
        card_array(board, "the board"),
        card_array(stub, "stub"),
    )
    if hands.shape[-2:] != (seats, 5):
        raise CardError(
            f"holes must have shape (..., {seats}, 5) for {seats} seats, not {hands.shape}"
        )
    check_size(boards.shape[-1], "the board", range(6))
    if stubs.shape[-1] > (room := DECK - 5 * (seats + 1)):
        raise CardError(f"with {seats} seats the stub has {room} cards, not {stubs.shape[-1]}")

    wanted = (1 if count is None else count,)
    shape = leading_shape(wanted, hands.shape[:-2], boards.shape[:-1], stubs.shape[:-1])
    if len(shape) > 1 or (count is not None and shape != wanted):
        raise CardError(f"the cards must have one row for each table, not {shape}")
    hands = np.broadcast_to(hands, (*shape, seats, 5))
    boards, stubs = (np.broadcast_to(cards, (*shape, cards.shape[-1])) for cards in (boards, stubs))
    named = {f"seat {seat}": hands[:, seat] for seat in range(seats)}
    _check_rows(named | {"the board": boards, "the stub": stubs})
    return lay_out_decks(hands, boards, stubs)


def _read_holes(holes: CardsLike) -> NDArray[Any]:
    """One table's hands, as text, may leave some cards to chance."""
    if not isinstance(holes, Sequence) or isinstance(holes, str):
        return card_array(holes, "holes")
    if not any(hole is None or isinstance(hole, str) for hole in holes):
        return card_array(holes, "holes")
    hands = np.full((len(holes), 5), NO_CARD, np.uint8)
    for seat, hole in enumerate(holes):
        cards = read_cards("" if hole is None else hole, f"seat {seat}", range(6))
        hands[seat, : len(cards)] = cards
    return hands


def _check_rows(groups: dict[str, NDArray[Any]]) -> None:
    cards = np.sort(np.concatenate(list(groups.values()), axis=1, dtype=np.int64, casting="unsafe"))
    is_given = cards != NO_CARD
    is_faulty = (cards < 0) | (cards >= DECK)
    is_faulty[:, 1:] |= cards[:, 1:] == cards[:, :-1]
    for row in np.flatnonzero((is_faulty & is_given).any(axis=1))[:1]:
        given = {
            name: [card for card in group[row].tolist() if card != NO_CARD]
            for name, group in groups.items()
        }
        check_distinct(given, f"table {row}: ")
