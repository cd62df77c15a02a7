"""The state of one hand. Its pots are paid by `settle`."""

import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from pokerkit import (
    Card,
    ChipsPushing,
    Hand,
    HoleCardsShowingOrMucking,
    Pot,
    RunoutCountSelection,
    State,
)

from .._native.play import share_chips
from ..errors import CardError, GameError, quoted
from ..pots import Settlement, chips_in_pots, settle
from .betting import BettingState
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
class DramahaState(BettingState):
    """One hand of Dramaha, as a PokerKit `State`. Make one with `create_state` or `from_phh`.

    Play it with PokerKit's own methods, such as `fold`, `check_or_call`,
    `complete_bet_or_raise_to` and `stand_pat_or_discard`, and with `keep_open_card` and
    `refuse_open_card`. `turn_index` is the seat that must decide, and `status` is False at the end.
    An illegal move raises a `ValueError` and changes nothing.

    Attributes:
        game: The game, with its house rules.
        betting: The stacks, forced bets, limits and rake that the hand began with, as a `Betting`.
        bomb_pot: Whether the hand began on the flop.
        seed: Given to `create_state`, it shuffles the same deck again.
        open_card: The card that must now be kept or refused, or None.
        open_card_index: The seat that must decide, or None.
        draws: For each seat, a record of each of its draws.
        mucked_discards: For each seat, its discards that have not been reshuffled.
        shuffle_count: 1 until the stub runs out.
        beaten_hands: The hands that lost at the showdown and were mucked, by seat.
        settlement: The pots and their winners after a showdown, and otherwise None.
        rake_chips: The chips that the house took, once the pots are paid.

    Example:
        >>> from dramaha_fast.pokerkit import create_state
        >>> state = create_state("badugi", [200, 200], blinds=(1, 2))
        >>> _ = state.complete_bet_or_raise_to(4)
        >>> _ = state.fold()
        >>> state.status, state.payoffs
        (False, [-2, 2])
    """

    beaten_hands: dict[int, tuple[Card, ...]] = field(default_factory=dict, init=False)
    settlement: Settlement | None = field(default=None, init=False)
    rake_chips: int = field(default=0, init=False)
    _told_rake: int = field(default=0, init=False, compare=False)  # by a history, in chips

    if not TYPE_CHECKING:
        starting_board_count = _Fixed(1, "Dramaha has one board")
        rake = _Fixed(State.rake, "give create_state a rake and a rake_cap")
        divmod = _Fixed(State.divmod, "odd chips go by the game's odd_chip rule")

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
        named: Any = ()
        if not isinstance(status_or_hole_cards, bool | None):
            named = status_or_hole_cards = to_pokerkit(status_or_hole_cards)
            if not all(named) or len(set(named)) != 5:
                raise CardError("a player must show five different cards, or muck")
        seat = self.showdown_index if player_index is None else player_index
        hole = [] if seat is None else self.hole_cards[seat]
        if not named and status_or_hole_cards is not False and not all(hole):
            raise CardError(f"seat {seat} has unknown cards: name them to show them, or muck")
        verdict = super().verify_hole_cards_showing_or_mucking(status_or_hole_cards, player_index)
        shows, shown, _, _, seat = verdict
        if shows and (missing := [card for card in hole if card and card not in shown]):
            raise CardError(f"seat {seat} holds {missing[0]!r}, and must show it")
        if not shows and len(self.board_cards) < 5:
            raise GameError("all-in hands are shown before the board is finished")
        if not shows and any(pot.player_indices == (seat,) for pot in self.pots):
            raise GameError(f"seat {seat} has the last hand in a pot, and must show it")
        return verdict

    def get_up_hand(self, player_index: int, board_index: int, hand_type_index: int) -> Hand | None:
        """PokerKit asks for every seat's at each show, and few have five cards face up."""
        if sum(self.hole_card_statuses[player_index]) < 5:
            return None
        return super().get_up_hand(player_index, board_index, hand_type_index)

    def _expose(self, seat: int, cards: tuple[Card, ...], commentary: str | None) -> None:
        """For histories: names some of a hand's cards, and leaves it to show at the showdown."""
        hole = self.hole_cards[seat]
        unknown = [place for place, card in enumerate(hole) if not card]
        new = [card for card in cards if card and card not in hole]
        if len(cards) > len(hole) or len(new) > len(unknown):
            raise CardError(f"seat {seat} holds {hole}, and cannot show those cards")
        self._consume_cards(self._verify_cards_consumption(new))
        for place, card in zip(unknown, new, strict=False):
            hole[place] = card
        self._update(HoleCardsShowingOrMucking(seat, cards, commentary=commentary))

    def _skip_shows(self) -> None:
        """For histories: all-in hands wait for the whole board, or the last one wins unseen."""
        self.showdown_indices.clear()
        if sum(self.statuses) > 1:
            self._update_showdown()
        else:
            self.folded_status = True
            self._begin_chips_pushing()

    def _muck_hole_cards(self, player_index: int) -> None:
        """A hand that lost at the showdown still marks where a side pot begins. PokerKit would
        merge the two pots, and that moves odd chips."""
        hand = tuple(self.hole_cards[player_index])
        is_fold = any(self.bets) or (self._play is not None and self._play.phase == "betting")
        at_showdown = len(self.board_cards) == 5 and not is_fold
        if at_showdown and all(hand) and not self.can_win_now(player_index):
            self.beaten_hands[player_index] = hand
        super()._muck_hole_cards(player_index)

    def _begin_chips_pushing(self) -> None:
        self.rake_chips = self._find_rake()
        self.street_index = None
        self._pots = self._pot_of_lone_hand() if self.folded_status else self._settled_pots()
        self._update_chips_pushing()

    def _find_rake(self) -> int:
        if 0 < self._told_rake < chips_in_pots(self._stakes(), sum(self._dead_antes())):
            return self._told_rake
        return 0 if self._play is None else self._play.rake

    def _dead_antes(self) -> list[int]:
        are_live = self.ante_trimming_status
        return [0 if are_live else self.get_effective_ante(seat) for seat in self.player_indices]

    def _stakes(self) -> list[int]:
        return [-paid - ante for paid, ante in zip(self.payoffs, self._dead_antes(), strict=True)]

    def _pot_of_lone_hand(self) -> list[Pot]:
        """PokerKit leaves the winner's last bet in front of it, though a rake may reach that."""
        winner, collected = self.statuses.index(True), -sum(self.payoffs) - sum(self.bets)
        self.bets[winner] -= max(self.rake_chips - collected, 0)
        if won := max(collected - self.rake_chips, 0):
            self._sub_pots.append((won, 0, None, None))
        return [Pot(self.rake_chips, won, (winner,))] if collected or self.rake_chips else []

    def _settled_pots(self) -> list[Pot]:
        hands = {**dict(enumerate(self.hole_cards)), **self.beaten_hands}
        self.settlement = settle(
            [from_pokerkit(hand) if hand else None for hand in hands.values()],
            from_pokerkit(self.get_board_cards(0)),
            self.game,
            self._stakes(),
            dead_money=sum(self._dead_antes()),
            rake_chips=self.rake_chips,
        )
        pots = []
        for number, pot in enumerate(self.settlement.pots):
            raked = 0 if number else self.rake_chips  # all of it is listed with the main pot
            pots.append(Pot(raked, pot.amount, tuple(s for s in pot.seats if self.statuses[s])))
            halves = enumerate((pot.draw_amount, pot.omaha_amount))
            self._sub_pots += [(chips, number, 0, half) for half, chips in halves if chips]
        return pots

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
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
