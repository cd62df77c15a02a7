"""The quick draw, which looks at the board and needs next to nothing prepared."""

from .._cache import cached
from .._native.quick_draws import QuickDraw
from ..games import Game
from .prepared_boards import strength_game


@cached
def quick_draw(game: Game) -> QuickDraw:
    return QuickDraw(strength_game(game))
