"""Simple bots. A bot is a function from a `Seen` to an action number for each of its rows.

Example:
    >>> seen = df.Tables(3, "2-7", df.Betting("limit"), seed=1).seen()
    >>> df.bots.random(seen).shape
    (3,)
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..strengths import default_discards, default_keeps
from .actions import Action
from .seen import Seen, as_seen

__all__ = ["caller", "raiser", "random"]


def random(seen: Seen) -> NDArray[np.int64]:
    """Picks uniformly among the legal actions, by `seen.random`.

    Args:
        seen: What the players to act can see.

    Returns:
        An action for each row. A finished table gets 35, which it ignores.

    Raises:
        TypeError: `seen` is not a `Seen`.

    Example:
        >>> seen = df.Tables(1000, "2-7", df.Betting("limit"), seed=1).seen()
        >>> np.unique(df.bots.random(seen))
        array([34, 35, 36])
    """
    return as_seen(seen)._observations.random_actions()


def caller(seen: Seen) -> NDArray[np.int64]:
    """Always checks or calls, and draws as `draw_policy(game, board)` does.

    The first draw on a flop prepares that flop's suit class, which takes some milliseconds.
    With three draws that holds for every turn and river too, and takes longer.

    Args:
        seen: What the players to act can see.

    Returns:
        An action for each row. A finished table gets 35, which it ignores.

    Raises:
        TypeError: `seen` is not a `Seen`.

    Example:
        >>> df.bots.caller(df.Tables(3, "2-7", df.Betting("limit"), seed=1).seen())
        array([35, 35, 35])
    """
    actions = np.full(len(as_seen(seen)), Action.CALL, np.int64)
    is_discarding, has_open_card = seen.legal[:, 0], seen.legal[:, Action.KEEP]
    for draws_left in range(1, seen.game.draws + 1):
        is_at_draw = seen.draws_left == draws_left
        for decide, is_due in ((_discard, is_discarding), (_keep_or_refuse, has_open_card)):
            rows = np.flatnonzero(is_due & is_at_draw)
            if len(rows):
                actions[rows] = decide(seen[rows], draws_left)
    return actions


def raiser(seen: Seen) -> NDArray[np.int64]:
    """Plays action 36, the first bet or raise, whenever it may, and otherwise as `caller` does.

    Args:
        seen: What the players to act can see.

    Returns:
        An action for each row. A finished table gets 35, which it ignores.

    Raises:
        TypeError: `seen` is not a `Seen`.

    Example:
        >>> df.bots.raiser(df.Tables(3, "2-7", df.Betting("limit"), seed=1).seen())
        array([36, 36, 36])
    """
    actions = caller(seen)
    actions[seen.legal[:, Action.RAISE]] = Action.RAISE
    return actions


def _board_at_declaration(seen: Seen, draws_left: int) -> NDArray[np.uint8]:
    return seen.board[:, : 3 + seen.game.draws - draws_left]


def _discard(seen: Seen, draws_left: int) -> NDArray[np.integer[Any]]:
    board = _board_at_declaration(seen, draws_left)
    return np.asarray(default_discards(seen.hand, board, seen.game, draws_left))


def _keep_or_refuse(seen: Seen, draws_left: int) -> NDArray[np.integer[Any]]:
    draw = seen.game.draws - draws_left
    offered = seen.open_cards[np.arange(len(seen)), seen.seat, draw]
    kept = seen.hand[seen.hand != offered[:, None]].reshape(-1, 4)
    thrown, board = seen.discards[:, draw, 0], _board_at_declaration(seen, draws_left)
    # With nothing else left to deal, a full table can offer a player the card that it just threw.
    is_new = offered != thrown
    keeps = np.zeros(len(seen), np.bool)
    keeps[is_new] = default_keeps(
        kept[is_new], thrown[is_new], offered[is_new], board[is_new], seen.game, draws_left
    )
    return np.where(keeps, Action.KEEP, Action.REFUSE)
