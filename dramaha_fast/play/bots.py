"""Simple bots. A bot is a function from a `Seen` to an action number for each of its rows.

Example:
    >>> seen = df.Tables(3, "2-7", df.Betting("limit"), seed=1).seen()
    >>> df.bots.random(seen).shape
    (3,)
"""

import numpy as np
from numpy.typing import NDArray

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
    """Always checks or calls, and makes the quick draw of `Seen.quick_draw`.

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
    draws = as_seen(seen).quick_draw()
    return np.where(draws < 0, Action.CALL, draws)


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
