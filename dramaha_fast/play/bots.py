"""Simple bots. A bot is a function from a `Seen` to an action number for each of its rows.

Example:
    >>> seen = df.Tables(3, "2-7", df.Betting("limit"), seed=1).seen()
    >>> df.bots.random(seen).shape
    (3,)
"""

import numpy as np
from numpy.typing import NDArray

from ..errors import quoted
from .seen import Seen

__all__ = ["random"]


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
    return _checked(seen)._observations.random_actions()


def _checked(seen: Seen) -> Seen:
    if not isinstance(seen, Seen):
        raise TypeError(f"a bot takes tables.seen(), not {quoted(seen)}")
    return seen
