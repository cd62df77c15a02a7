"""What a strategy does where it has no table to read."""

import numpy as np
from numpy.typing import NDArray

from ..play import Action, Seen
from ..strengths import default_discards, default_keeps


def call_or_draw(seen: Seen) -> NDArray[np.int64]:
    """Checks or calls, and makes the exact draw, which a strategy's tables were counted with."""
    actions = np.full(len(seen), Action.CALL, np.int64)
    discarding = np.flatnonzero(seen.legal[:, 0])
    actions[discarding] = default_discards(
        seen.hand[discarding], seen.board[discarding, :3], seen.game
    )
    offered = np.flatnonzero(seen.legal[:, Action.KEEP])
    if len(offered):
        actions[offered] = np.where(_keeps(seen[offered]), Action.KEEP, Action.REFUSE)
    return actions


def _keeps(seen: Seen) -> NDArray[np.bool]:
    card = seen.open_cards[np.arange(len(seen)), seen.seat, 0]
    kept = seen.hand[seen.hand != card[:, None]].reshape(-1, 4)
    return np.asarray(
        default_keeps(kept, seen.discards[:, 0, 0], card, seen.board[:, :3], seen.game)
    )
