"""Asks a bot what it would do, with its own cards or with others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._native.what_if import CardSets, give_cards
from .._pools import raise_if_stopped
from ..errors import DramahaError
from ._copies import Copier
from .actions import Action, explain_refusal, read_answer
from .matches import Bot, Integers, _name_of
from .seen import Seen


class Moves(NamedTuple):
    """As `Tables.step` takes them."""

    actions: Integers
    totals: Integers

    def take(self, rows: NDArray[np.intp]) -> "Moves":
        return Moves(self.actions[rows], self.totals[rows])


def bot_maker(bot: Bot, is_copied: bool) -> Callable[[], tuple[Bot]]:
    return Copier((bot,)) if is_copied else lambda: (bot,)


def holding(seen: Seen, rows: NDArray[np.intp], cards: CardSets, random: Floats) -> Seen:
    """Those rows, if each player to act had this hole, these discards and this `random`."""
    supposed = seen._select(rows)
    give_cards(supposed._observations, cards, random)
    return supposed


def answer(bot: Bot, seen: Seen) -> Moves:
    """The bot's moves, which are checked to be legal. Only action 36 has a total."""
    raise_if_stopped()
    label = f"the bot ({_name_of(bot)})"
    try:
        given = bot(seen)
    except Exception as error:
        error.add_note(f"raised by {label}")
        raise
    actions, amounts = read_answer(given, label, len(seen))
    totals = seen.raise_to[:, 0] if amounts is None else amounts
    known = actions.clip(0, seen.legal.shape[1] - 1)
    is_legal = seen.legal[np.arange(len(seen)), known] & (actions == known)
    is_in_range = (seen.least_raise_to <= totals) & (totals <= seen.most_raise_to)
    for row in np.flatnonzero(~is_legal | (actions == Action.RAISE) & ~is_in_range)[:1].tolist():
        reason = explain_refusal(seen, row, int(actions[row]), int(totals[row]))
        raise DramahaError(f"{label} made an illegal move: {reason}")
    return Moves(actions, np.where(actions == Action.RAISE, totals, 0))
