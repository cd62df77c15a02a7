"""What one seat can see, as arguments for `equity` and `discard_options`."""

from pokerkit import Card

from ..errors import DramahaError, quoted, whole_number
from ..odds.seats import Drawn, OpenCard
from ..odds.views import Rival, View, build_view
from .dealing import Draw
from .hands import from_pokerkit
from .state import DramahaState

__all__ = ["View", "view"]  # pickles from 0.1.0 look for View here


def view(state: DramahaState, seat: int) -> View:
    """What one seat knows: its own cards and discards, and what the whole table has seen.

    Args:
        state: A hand from `create_state` or `from_phh`.
        seat: A seat that is still in the hand, from 0 at the button's left.

    Returns:
        A `View`, whose fields are arguments for `equity` and `discard_options`.

    Raises:
        DramahaError: The seat has folded, has not been dealt its cards yet or has unknown ones.
        TypeError: The state is not a Dramaha hand.

    Example:
        >>> from dramaha_fast.pokerkit import create_state, view
        >>> seen = view(create_state("2-7", [200, 200, 200], seed=1), 0)
        >>> len(seen.hand), len(seen.against), seen.draws_left
        (5, 2, 1)
    """
    if not isinstance(state, DramahaState):
        raise TypeError(f"state must come from create_state, not {quoted(state)}")
    seat = whole_number(seat, "seat", 0, state.player_count - 1)
    if not state.statuses[seat]:
        raise DramahaError(f"seat {seat} is out of the hand")
    if not state.board_cards and len(state.hole_cards[seat]) < 5:
        raise DramahaError(f"seat {seat} has not been dealt its five cards yet")
    if not all(state.hole_cards[seat]):
        raise DramahaError(f"seat {seat} has unknown cards, so what it sees is unknown too")
    others = [other for other in state.player_indices if other != seat]
    refused = [draw.open_card for draw in state.draws[seat] if draw.open_card in state.burn_cards]
    mucked = [card for other in others for card in _mucked_face_up(state, other)]
    dead = dict.fromkeys([*refused, *state.mucked_discards[seat], *mucked])
    return build_view(
        state.game,
        hand=from_pokerkit(state.hole_cards[seat]),
        board=from_pokerkit(state.get_board_cards(0)),
        seen_dead=from_pokerkit(filter(None, dead)),
        rivals=[_rival(state, other) for other in others],
        draws_left=state.game.draws - len(state.draws[seat]) + _awaits_draw(state, seat),
    )


def _awaits_draw(state: DramahaState, seat: int) -> bool:
    """Has it declared in a draw that is not yet over for it?"""
    if not state.draws[seat] or state.draws[seat][-1].street_index != state.street_index:
        return False
    unserved = bool(state.hole_dealing_statuses[seat]) and state.draws[seat][-1].open_card is None
    return unserved or any(state.standing_pat_or_discarding_statuses)


def _mucked_face_up(state: DramahaState, seat: int) -> list[Card | None]:
    """Open cards that a seat kept and then threw or folded, unless a reshuffle may have taken them.
    One in the card's own draw can't have, since the seat still held it."""
    latest = max((draw.street_index for draws in state.draws for draw in draws), default=0)
    return [
        draw.open_card
        for draw in state.draws[seat]
        if draw.kept
        and (draw.shuffles_before == state.shuffle_count or draw.street_index == latest)
        and draw.open_card not in list(state.get_up_cards(seat))
    ]


def _rival(state: DramahaState, seat: int) -> Rival:
    face_up = list(filter(None, state.get_up_cards(seat)))
    drew = [_drawn(state, draw, face_up) for draw in state.draws[seat]]
    return Rival(state.statuses[seat], drew, from_pokerkit(face_up) if len(face_up) == 5 else None)


def _drawn(state: DramahaState, draw: Draw, face_up: list[Card]) -> Drawn:
    """An open card for as long as it lies where this draw left it, and otherwise a count."""
    in_sight = state.burn_cards if draw.kept is False else face_up
    dealt_again = any(
        later.open_card == draw.open_card and later.shuffles_before > draw.shuffles_before
        for draws in state.draws
        for later in draws
    )
    if draw.open_card and draw.open_card in in_sight and not dealt_again:
        return OpenCard(from_pokerkit(draw.open_card), draw.kept)
    return len(draw.discards)
