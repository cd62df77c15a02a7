"""How unknown hands draw."""

import functools

import numpy as np

from .._arrays import Floats
from .._chunks import Runner
from ..cards import FULL_DECK, Cards, CardsLike, card_set, read_cards
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ..ranks import ANY_STREET
from .card_removal import exact_halves
from .draws import best_discards
from .hand_sets import TOPS, sorted_hands
from .induction import has_open_card
from .policies import Policy
from .prepared_boards import boards_by_draw, prepared_board
from .showdown import heads_up_draw_ranks
from .worth import TOLERANCE, HandWorth

POLICIES_KEPT = 4  # with a board. Each takes 31 MB for each draw, or 54 MB with the open card


def draw_policy(game: GameLike, board: CardsLike = "") -> Policy:
    """How unknown hands draw by default.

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
        `expected` is the sum of the two strengths, from 0 to 2. The latest few are kept, and a new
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
    if not cards:
        return _baseline(game, game.name)
    seen = boards_by_draw(game, cards)[-1]
    return _by_strength(game, game.name, Cards([*sorted(seen[:3]), *seen[3:]]))


@functools.lru_cache(maxsize=POLICIES_KEPT)
def _by_strength(game: Game, name: str, board: Cards) -> Policy:
    """`name` is for the cache: equal games may differ in it, and a policy shows its game's."""
    choices, expected = np.ones((game.draws, HANDS), np.uint32), np.zeros((game.draws, HANDS))
    finals = []
    for draw, seen in enumerate(boards_by_draw(game, board)):
        prepared = prepared_board(game, seen, game.draws - draw).native
        for top in TOPS:
            prepared.choose(choices[draw], expected[draw], top)
        if has_open_card(game):
            live = FULL_DECK & ~card_set(seen)
            finals.append(HandWorth.of(prepared.worths_after_draw(), None, live, TOLERANCE))
    policy = Policy(game, choices, expected, finals, FULL_DECK & ~card_set(board))
    policy._remake = functools.partial(draw_policy, board=board), (game,)
    return policy


@functools.lru_cache(maxsize=9)
def _baseline(game: Game, name: str) -> Policy:
    """`name` is for the cache, as in `_by_strength`."""
    # Calls that asked for one thread land here too.
    policy = best_discards(_share_against_a_dealt_hand(game), "", game, threads=1)
    policy._remake = draw_policy, (game,)  # quicker to make again than to send
    return policy


def _share_against_a_dealt_hand(game: Game) -> Floats:
    ranks = heads_up_draw_ranks(sorted_hands(), game, np.ones(HANDS, bool), None)
    _, (share,) = exact_halves([ranks], np.ones(HANDS), Runner(1))
    return share


@functools.lru_cache(maxsize=3)
def blind_worth(game: Game, draw: int) -> HandWorth:
    """What hands are worth to the board-blind policy, just after one of its draws."""
    policy = draw_policy(game)
    if has_open_card(game):
        return policy._finals[draw]
    if draw + 1 == game.draws:
        return HandWorth.of(_share_against_a_dealt_hand(game), None, FULL_DECK, TOLERANCE)
    assert policy.expected is not None
    return HandWorth.of(policy.expected[draw + 1], None, FULL_DECK, TOLERANCE)
