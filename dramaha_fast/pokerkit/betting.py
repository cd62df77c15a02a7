"""PokerKit moves the chips, and the C state says who acts and what they may do."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from pokerkit import (
    BettingStructure,
    CheckingOrCalling,
    CompletionBettingOrRaisingTo,
    Folding,
    Operation,
    StandingPatOrDiscarding,
)

from .._native.play import Play, Setup
from ..errors import DramahaError, GameError, whole_number
from ..play import Betting
from .dealing import DealingState

STRUCTURES = {
    "limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}
_STRUCTURE_NAMES: dict[BettingStructure, Any] = {value: name for name, value in STRUCTURES.items()}


@dataclass
class BettingState(DealingState):
    """`_play` follows the hand without its cards, and is rebuilt from `operations` on unpickling.

    It is None in a hand stored by 0.1.0 that has already broken the rules. No rule says how such
    a hand goes on, so PokerKit's betting, which began it, finishes it.
    """

    bomb_pot: bool = field(default=False, kw_only=True)
    _rake: float = field(default=0.0, kw_only=True)
    _rake_cap: int | None = field(default=None, kw_only=True)
    _play: Play | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def betting(self) -> Betting:
        """The stacks, forced bets, limits and rake that the hand began with."""
        flop, turn = self.streets[1:3]
        blinds, posts = blinds_and_posts(self.blinds_or_straddles)
        return Betting(
            _STRUCTURE_NAMES[self.betting_structure],
            self.starting_stacks,
            blinds,
            self.antes,
            [street.min_completion_betting_or_raising_amount for street in (flop, turn)],
            flop.max_completion_betting_or_raising_count,
            bomb_pot=self.bomb_pot,
            dead_antes=(len(set(self.antes)) == 1 and not self.ante_trimming_status) or None,
            posts=posts,
            rake=self._rake,
            rake_cap=self._rake_cap,
        )

    # Keeping in step

    def _setup_betting(self) -> None:
        self._play = Play(Setup(self.game, self.betting))

    def _update(self, operation: Operation | None = None) -> None:
        if operation is not None:
            self.operations.append(operation)
            if self._play is not None:
                _follow(self._play, operation)

    def _update_betting(self, operation: Operation | None = None, status: bool = False) -> None:
        """Called as a round begins, and after each action."""
        if self._play is None:
            super()._update_betting(operation, status)
            return
        self._update(operation)
        first = self._bettor(self._play)
        if first is None:
            self._end_betting()
        elif operation is None:
            clockwise = [*self.player_indices[first:], *self.player_indices[:first]]
            self.actor_indices = deque(s for s in clockwise if self.statuses[s] and self.stacks[s])

    def _bettor(self, play: Play) -> int | None:
        """The C state deals at once, so it may be a street ahead."""
        in_this_round = play.phase == "betting" and play.street == self.street_index
        return play.player if in_this_round else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_play": None}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        try:
            self._play = self._replayed()
        except ValueError:
            self._play = None

    def _replayed(self) -> Play:
        play = Play(Setup(self.game, self.betting))
        for operation in self.operations:
            if not _fits(play, operation):
                raise GameError(f"{operation} is against the rules")
            _follow(play, operation)
        if self.actor_indices and self.actor_index != self._bettor(play):
            raise GameError(f"seat {self.actor_index} is out of turn")
        return play

    # PokerKit's questions

    def get_effective_ante(self, player_index: int) -> int:
        if self._play is None:
            return super().get_effective_ante(player_index)
        return self._play.antes[player_index]

    def get_effective_blind_or_straddle(self, player_index: int) -> int:
        if self._play is None:
            return super().get_effective_blind_or_straddle(player_index)
        return self._play.blinds[player_index]

    def verify_folding(self) -> None:
        if self._play is None or not self.actor_indices:
            super().verify_folding()

    def can_fold(self) -> bool:
        """Whether there is a bet to fold to. `fold` also accepts a player who could check."""
        return super().can_fold() and (self._play is None or self._play.may_fold)

    @property
    def checking_or_calling_amount(self) -> int | None:
        if self._play is None or not self.actor_indices:
            return super().checking_or_calling_amount
        return self._play.to_call

    def _verify_completion_betting_or_raising(self) -> None:
        if self._play is None or not self.actor_indices:
            super()._verify_completion_betting_or_raising()
        elif self._play.raise_range is None:
            raise GameError(f"seat {self.actor_index} may not bet or raise now")

    @property
    def min_completion_betting_or_raising_to_amount(self) -> int | None:
        if self._play is None or not self.actor_indices:
            return super().min_completion_betting_or_raising_to_amount
        least, _ = self._play.raise_range or (None, None)
        return least

    @property
    def pot_completion_betting_or_raising_to_amount(self) -> int | None:
        """PokerKit takes the largest bet for the price, which is too low after a short blind."""
        seat, least = self.actor_index, self.min_completion_betting_or_raising_to_amount
        if seat is None or least is None:
            return None
        call = self.checking_or_calling_amount or 0
        pot_raise = self.bets[seat] + call + (self.total_pot_amount + call)
        return min(max(least, pot_raise), self.bets[seat] + self.stacks[seat])

    @property
    def max_completion_betting_or_raising_to_amount(self) -> int | None:
        if self._play is None or not self.actor_indices:
            return super().max_completion_betting_or_raising_to_amount
        _, most = self._play.raise_range or (None, None)
        return most

    def verify_completion_betting_or_raising_to(self, amount: Any = None) -> int:
        """PokerKit takes fractions of a chip, which no pot could be paid in."""
        chips = None if amount is None else whole_chips(amount, "a bet")
        return super().verify_completion_betting_or_raising_to(chips)


def blinds_and_posts(signed: Sequence[int]) -> tuple[list[int], list[int]]:
    """PHH and PokerKit list a post as a negative blind, and heads-up the button's first."""
    posts = [max(-blind, 0) for blind in (signed[::-1] if len(signed) == 2 else signed)]
    return [max(blind, 0) for blind in signed], posts if any(posts) else []


def whole_chips(amount: Any, name: str, least: int = 0) -> int:
    """Takes 3.0 for 3, since bots multiply the pot and hand histories allow it."""
    if isinstance(amount, float | np.floating | Decimal | Fraction):
        if not (math.isfinite(amount) and amount == int(amount)):
            raise DramahaError(
                f"{name} must be a whole number of chips, not {amount}: count money in cents"
            )
        amount = int(amount)
    return whole_number(amount, name, least)


def _follow(play: Play, operation: Operation) -> None:
    """By exact type, since `match` is slow on the subclasses of an abstract class."""
    if type(operation) is CheckingOrCalling:
        play.call()
    elif type(operation) is Folding:
        play.fold()
    elif type(operation) is CompletionBettingOrRaisingTo:
        play.raise_to(int(operation.amount))
    elif type(operation) is StandingPatOrDiscarding:
        play.declare(0)  # no draw changes the betting


def _fits(play: Play, operation: Operation) -> bool:
    """`_follow` checks all but whose action it was, and how much a call cost."""
    match operation:
        case CheckingOrCalling(player_index=seat, amount=chips):
            return (seat, chips) == (play.player, play.to_call)
        case Folding(player_index=seat) | CompletionBettingOrRaisingTo(player_index=seat):
            return seat == play.player
    return True
