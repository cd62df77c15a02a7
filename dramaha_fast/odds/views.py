"""What one seat can see, as arguments for `equity` and `discard_options`."""

from dataclasses import dataclass

from ..cards import Cards
from ..games import Game
from .seats import Seat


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
    """

    hand: Cards
    board: Cards
    dead: Cards
    against: tuple[Seat, ...]
    draws_left: int
    game: Game
