"""Every card and action of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import ArrayResult, frozen
from .._native.history import PADDING
from .._native.play import NO_CARD
from .._native.tables import NativeTables
from ..games import Game
from ._hands import Hands
from .seen import Seen
from .stakes import Betting

Arrays = dict[str, NDArray[Any]]

BYTES_A_SEAT = 600  # of a recorded hand, while the chunks are joined

# The arrays that are as wide as the longest hand, and what fills them out.
_PADDED = {
    "actions": PADDING["action"],
    "action_seats": PADDING["seat"],
    "action_streets": PADDING["street"],
    "amounts": PADDING["amount"],
}


@dataclass(frozen=True, eq=False, repr=False)
class MatchRecord(ArrayResult):
    """The hands of a `match`, a row for each. `dramaha_fast.pokerkit.write_phh` writes them out.

    Row `deal * seats + rotation` is that rotation of that deal. Seats count from the button's left,
    and a card that was not dealt is 255.

    Attributes:
        game: The `Game`.
        betting: The `Betting`.
        bots: (hands, seats), the number of the bot in each seat.
        holes: (hands, draws + 1, seats, 5), each hand as dealt and after each draw, lowest card
            first. A seat has none after a draw that it did not reach.
        open_cards: (hands, seats, draws), each card that was dealt face up.
        board: (hands, 5), in the order dealt.
        actions: (hands, width), the action numbers, with each discard's real mask, and then -1.
        action_seats: (hands, width), who made each action, and then -1.
        action_streets: (hands, width), the street of each, and then -1.
        amounts: (hands, width), the seat's total for the round after each, or the number of cards
            that it threw.
        payoffs: (hands, seats), the chips that each seat won or lost.

    Example:
        >>> result = df.match([df.bots.raiser] * 2, "2-7", df.Betting(), 10, seed=1, record=True)
        >>> result.record.holes.shape, result.record.actions[0, :4].tolist()
        ((10, 2, 2, 5), [36, 36, 36, 35])
    """

    game: Game
    betting: Betting
    bots: NDArray[np.int8]
    holes: NDArray[np.uint8]
    open_cards: NDArray[np.uint8]
    board: NDArray[np.uint8]
    actions: NDArray[np.int8]
    action_seats: NDArray[np.int8]
    action_streets: NDArray[np.int8]
    amounts: NDArray[np.int64]
    payoffs: NDArray[np.int64]

    def __repr__(self) -> str:
        return f"<MatchRecord of {len(self.bots):,} hands of {self.game}>"


class Recorder:
    """Follows some tables through one hand, and keeps what their histories do not."""

    def __init__(self, hands: Hands, game: Game, betting: Betting) -> None:
        self._hands, self._game, self._betting = hands, game, betting
        dealt = hands.read(NativeTables.holes)
        self._holes = np.full((len(dealt), game.draws + 1, *dealt.shape[1:]), NO_CARD, np.uint8)
        self._holes[:, 0] = dealt
        self._draws_done = np.zeros(len(dealt), np.int64)
        self._actions: list[NDArray[np.int8]] = []

    def _seen(self) -> Seen:
        return Seen(self._game, self._betting, *self._hands.observe())

    def note_step(self, actions: NDArray[np.int64]) -> None:
        """Once it is played. No step ends more than one draw."""
        self._actions.append(actions.astype(np.int8))
        seen = self._seen()
        draws_done = self._game.draws - seen.draws_left
        if len(rows := np.flatnonzero(draws_done > self._draws_done)):
            holes = self._hands.read(NativeTables.holes)[rows]
            holes[seen.folded[rows]] = NO_CARD
            self._holes[rows, draws_done[rows]], self._draws_done = holes, draws_done

    def arrays(self, seat_of: NDArray[np.int64]) -> Arrays:
        """Once every hand is over."""
        seen, played = self._seen(), slice(len(self._actions))
        seats = seen.history_seats[:, played].copy()
        return {
            "bots": seat_of.argsort(axis=0).T.astype(np.int8),
            "holes": self._holes,
            "open_cards": seen.open_cards,
            "board": seen.board,
            "actions": np.where(seats < 0, seats, np.stack(self._actions, axis=1)),
            "action_seats": seats,
            "action_streets": seen.history_streets[:, played].copy(),
            "amounts": seen.history_amounts[:, played].copy(),
            "payoffs": self._hands.read(NativeTables.payoffs),
        }


def join_records(game: Game, betting: Betting, chunks: Sequence[Sequence[Arrays]]) -> MatchRecord:
    """Each chunk of deals has the arrays of each rotation."""
    hands = sum(len(part["bots"]) for chunk in chunks for part in chunk)
    joined = {}
    for name, first in chunks[0][0].items():
        width = max(part[name].shape[1] for chunk in chunks for part in chunk)
        whole = np.full((hands, width, *first.shape[2:]), _PADDED.get(name, 0), first.dtype)
        start = 0
        for chunk in chunks:
            end = start + len(chunk) * len(chunk[0][name])
            for rotation, part in enumerate(chunk):
                whole[start + rotation : end : len(chunk), : part[name].shape[1]] = part[name]
            start = end
        joined[name] = frozen(whole)
    return MatchRecord(game, betting, **joined)
