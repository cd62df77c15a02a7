"""How unknown hands draw."""

import numpy as np

from .._cache import cached
from ..cards import FULL_DECK, Cards, CardsLike, card_set, read_cards
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ..ranks import ANY_STREET
from ..vectors.blind_draw import blind_policy
from ..vectors.hand_sets import TOPS
from ..vectors.hand_values import TOLERANCE, HandValues
from ..vectors.policies import Policy
from .prepared_boards import boards_by_draw, prepared_board


def draw_policy(game: GameLike, board: CardsLike = "") -> Policy:
    """How unknown hands draw by default, once there is a flop.

    With a board, each hand makes the discard with the best sum of its `discard_strengths`, and
    keeps an open card by the same sum. Without one it is blind to the board, and plays for the draw
    half against one dealt hand. Among equal discards it throws the fewest cards.

    Args:
        game: A name, `Game` or `Ranking`.
        board: Three to five cards, the flop first, or "" for none. A single draw goes by the flop
            alone. With three, the second also goes by the turn and the third by the river, as far
            as they are given.

    Returns:
        A `Policy`, which can be used with any further board cards or dead cards. With a board, its
        `expected` is the sum of the two strengths, from 0 to 2. It is cached, and a new
        one takes about a fifth of a second for each draw.

    Raises:
        CardError: The board has a bad or repeated card, or the wrong number of cards.
        GameError: The game is unknown.

    Example:
        >>> print(df.draw_policy("2-7").discard("As Ks 2c 3d 7h"))
        Ks As
        >>> len(df.draw_policy("2-7", "Qs Js Ts").discard("As Ks 2c 3d 7h"))  # a royal flush
        0
    """
    game, cards = as_game(game), read_cards(board, "the board", ANY_STREET)
    if cards:
        cards = boards_by_draw(game, cards)[-1]
        cards = Cards([*sorted(cards[:3]), *cards[3:]])
    policy = _by_strength(game, game.name, cards) if cards else blind_policy(game)
    policy._remake = draw_policy, (game, cards)  # quicker to make again than to send
    return policy


@cached
def _by_strength(game: Game, name: str, board: Cards) -> Policy:
    """`name` is for the cache: equal games may differ in it, and a policy shows its game's."""
    choices, expected = np.ones((game.draws, HANDS), np.uint32), np.zeros((game.draws, HANDS))
    finals = []
    for draw, seen in enumerate(boards_by_draw(game, board)):
        prepared = prepared_board(game, seen, game.draws - draw)
        for top in TOPS:
            prepared.choose(choices[draw], expected[draw], top)
        if game._is_face_up():
            live = FULL_DECK & ~card_set(seen)
            finals.append(HandValues.of(prepared.values_after_draw(), None, live, TOLERANCE))
    return Policy(game, choices, expected, finals, FULL_DECK & ~card_set(board))
