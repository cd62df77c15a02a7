"""The state of one hand. Betting is all PokerKit's, and pots are paid by `settle`."""

import copy
import math
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from pokerkit import Card, ChipsPushing, Pot, RunoutCountSelection, State

from ..errors import DramahaError, GameError, quoted, whole_number
from ..pots import Settlement, settle, share_chips
from .dealing import DealingState
from .hands import DECK, from_pokerkit, to_pokerkit


class _Fixed:
    """One of PokerKit's options that the payout cannot follow, and so refuses when it is set."""

    def __init__(self, value: object, reason: str) -> None:
        self.value, self.reason = value, reason

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, state: State, value: object) -> None:
        if value != self.value:
            raise GameError(f"{self.name} cannot be changed: {self.reason}")
        vars(state)[self.name] = value


@dataclass
class DramahaState(DealingState):
    """A PokerKit `State`. Make one with `create_state`. `settlement` is set at a showdown."""

    beaten_hands: dict[int, tuple[Card, ...]] = field(default_factory=dict, init=False)
    settlement: Settlement | None = field(default=None, init=False)

    if not TYPE_CHECKING:
        starting_board_count = _Fixed(1, "Dramaha has one board")
        rake = _Fixed(State.rake, "pots are paid whole, so take any rake from the payoffs")
        divmod = _Fixed(State.divmod, "odd chips go by the game's odd_chip rule")

    def verify_completion_betting_or_raising_to(self, amount: Any = None) -> int:
        """PokerKit takes fractions of a chip, which no pot could be paid in."""
        if isinstance(amount, float | np.floating | Decimal | Fraction):
            if not (math.isfinite(amount) and amount == int(amount)):
                raise DramahaError(
                    f"a bet must be a whole number of chips, not {amount}: count money in cents"
                )
            amount = int(amount)
        chips = None if amount is None else whole_number(amount, "a bet", 1)
        return super().verify_completion_betting_or_raising_to(chips)

    def can_select_runout_count(
        self, runout_count: int | None = None, player_index: int | None = None
    ) -> bool:
        return runout_count in (None, 1) and super().can_select_runout_count(None, player_index)

    def select_runout_count(
        self,
        runout_count: int | None = None,
        player_index: int | None = None,
        *,
        commentary: str | None = None,
    ) -> RunoutCountSelection:
        """Only one run-out can be chosen."""
        if runout_count not in (None, 1):
            raise GameError(f"the board is run out once, not {quoted(runout_count)} times")
        return super().select_runout_count(runout_count, player_index, commentary=commentary)

    def verify_hole_cards_showing_or_mucking(
        self, status_or_hole_cards: Any = None, player_index: int | None = None
    ) -> tuple[bool, tuple[Card, ...], tuple[Card, ...], tuple[bool, ...], int]:
        """PokerKit lets a pot's last claimant muck, which would leave its chips to nobody."""
        if not isinstance(status_or_hole_cards, bool | None):
            status_or_hole_cards = to_pokerkit(status_or_hole_cards)
        verdict = super().verify_hole_cards_showing_or_mucking(status_or_hole_cards, player_index)
        shows, seat = verdict[0], verdict[-1]
        if not shows and len(self.board_cards) < 5:
            raise GameError("all-in hands are shown before the board is finished")
        if not shows and any(pot.player_indices == (seat,) for pot in self.pots):
            raise GameError(f"seat {seat} has the last hand in a pot, and must show it")
        return verdict

    def _muck_hole_cards(self, player_index: int) -> None:
        """A hand that lost at the showdown still marks where a side pot begins. PokerKit would
        merge the two pots, and that moves odd chips."""
        hand = tuple(self.hole_cards[player_index])
        at_showdown = not any(self.bets)  # a fold always faces a bet
        if at_showdown and all(hand) and not self.can_win_now(player_index):
            self.beaten_hands[player_index] = hand
        super()._muck_hole_cards(player_index)

    def _begin_chips_pushing(self) -> None:
        if self.folded_status:
            super()._begin_chips_pushing()
            return
        hands = {**dict(enumerate(self.hole_cards)), **self.beaten_hands}
        self.settlement = settle(
            [from_pokerkit(hand) if hand else None for hand in hands.values()],
            from_pokerkit(self.get_board_cards(0)),
            self.game,
            [-payoff for payoff in self.payoffs],
        )
        self.street_index = None
        self._pots = []
        for number, pot in enumerate(self.settlement.pots):
            self._pots.append(Pot(0, pot.amount, tuple(s for s in pot.seats if self.statuses[s])))
            halves = enumerate((pot.draw_amount, pot.omaha_amount))
            self._sub_pots += [(chips, number, 0, half) for half, chips in halves if chips]
        self._update_chips_pushing()

    def push_chips(self, *, commentary: str | None = None) -> ChipsPushing:
        """Pushes one half of one pot. PokerKit would give all of a tie's leftovers to one seat."""
        if self.settlement is None or self._pots is None:
            return super().push_chips(commentary=commentary)
        self.verify_chips_pushing()
        amount, number, board, half = self._sub_pots.pop(0)
        pot = self.settlement.pots[number]
        won = share_chips(amount, pot.omaha_winners if half else pot.draw_winners)
        for seat, chips in won.items():
            self.bets[seat] += chips
        self._pots[number].unraked_amount -= amount
        self.total_pushed_amount += amount
        amounts = tuple(won.get(seat, 0) for seat in self.player_indices)
        operation = ChipsPushing(amounts, number, board, half, commentary=commentary)
        self._update_chips_pushing(operation)
        return operation

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Shares what never changes, since a search copies states all the time."""
        memo.update({id(part): part for part in (*DECK, *self.operations, *self.streets)})
        twin = memo[id(self)] = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
