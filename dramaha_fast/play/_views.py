"""A row of `Seen` as a `View`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._native.play import NO_CARD
from ..cards import Cards
from ..odds.seats import Drawn, OpenCard
from ..odds.views import Rival, View, build_view

if TYPE_CHECKING:
    from .seen import Seen


def view_of(seen: "Seen") -> View:
    """For a `Seen` of one row."""
    player = int(seen.seat[0])
    own_draws = _draws_of(seen, player)
    is_reshuffled = seen._observations.reshuffled_discards()[0, player]
    dead = [
        drawn.card for drawn in own_draws if isinstance(drawn, OpenCard) and drawn.kept is False
    ]
    dead += _dealt(seen.discards[0, ~is_reshuffled].ravel().tolist())
    rivals = [
        Rival(not seen.folded[0, seat], _draws_of(seen, seat))
        for seat in range(seen.betting.seats)
        if seat != player
    ]
    hand, board = _dealt(seen.hand[0].tolist()), _dealt(seen.board[0].tolist())
    # A player who has declared is next asked to act once it holds five cards again.
    return build_view(seen.game, hand, board, dead, rivals, seen.game.draws - len(own_draws))


def _dealt(cards: Iterable[int]) -> Cards:
    return Cards(card for card in cards if card != NO_CARD)


def _draws_of(seen: "Seen", seat: int) -> list[Drawn]:
    is_untraceable = seen._observations.reshuffled_open_cards()[0, seat]
    draws: list[Drawn] = []
    for draw, count in enumerate(seen.drew[0, seat].tolist()):
        card = int(seen.open_cards[0, seat, draw])
        if card != NO_CARD and not is_untraceable[draw]:
            draws.append(OpenCard(card, kept=not seen.refused[0, seat, draw]))
        elif count >= 0:
            draws.append(count)
    return draws
