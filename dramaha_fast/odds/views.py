"""What one seat can see, as arguments for `equity` and `discard_options`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import DECK, Cards
from ..games import Game
from .seats import Drawn, OpenCard, Seat


@dataclass(frozen=True)
class View:
    """One seat's knowledge of a hand in play.

    Attributes:
        hand: Its own cards. In the middle of a draw, those that it kept.
        board: The board so far.
        dead: The cards that it knows to be out of play.
        against: The live opponents, in the order of their seats.
        draws_left: The draws to come. It counts a draw until this seat is served.
        game: The game.

    Example:
        >>> view = df.Tables(1, "2-7", df.Betting("limit"), seed=1).seen().view(0)
        >>> len(view.hand), len(view.against), view.draws_left
        (5, 1, 1)
    """

    hand: Cards
    board: Cards
    dead: Cards
    against: tuple[Seat, ...]
    draws_left: int
    game: Game


class Rival(NamedTuple):
    """What the whole table has seen of another seat.

    `drew` has an entry for each draw that it has declared: an `OpenCard` while that card can still
    be traced, and otherwise a count. `shown` is its hand, once all five cards are face up.
    """

    is_live: bool
    drew: Sequence[Drawn] = ()
    shown: Cards | None = None


def build_view(
    game: Game,
    hand: Cards,
    board: Cards,
    seen_dead: Iterable[int],
    rivals: Sequence[Rival],
    draws_left: int,
) -> View:
    """`seen_dead` is the seat's own discards and refused cards, and any other card that it saw go
    out of play, until a reshuffle takes them. The rivals' open cards need not be in it."""
    live = [rival for rival in rivals if rival.is_live]
    # `equity` deals each hand and the board in full, without the cards that are named here. So a
    # full table can afford to name only a few, and a reshuffle is about to take the rest.
    spare = DECK - 5 * (len(live) + 2)
    named = [card for rival in live if not rival.shown for card in _open_cards(rival)][:spare]
    out_of_play = [
        each.card
        for rival in rivals
        for each in _open_cards(rival)
        if each not in named and (each.kept is False or not rival.is_live)
    ]
    others = list(dict.fromkeys([*seen_dead, *out_of_play]))[: spare - len(named)]
    refused = [each.card for each in named if each.kept is False]
    dead = Cards(dict.fromkeys(refused + others))
    against = tuple(_as_seat(rival, named) for rival in live)
    return View(hand, board, dead, against, draws_left, game)


def _open_cards(rival: Rival) -> list[OpenCard]:
    return [drawn for drawn in rival.drew if isinstance(drawn, OpenCard)]


def _as_seat(rival: Rival, named: Sequence[OpenCard]) -> Seat:
    if rival.shown:
        return Seat(rival.shown)
    drew = [1 if isinstance(each, OpenCard) and each not in named else each for each in rival.drew]
    return Seat("", drew=drew or None)
