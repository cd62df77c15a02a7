"""Where PokerKit's dealing differs from Dramaha's: the shuffle, the order of a draw, the draw cap,
the open card and the reshuffle."""

import functools
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import indexOf
from typing import Any

from pokerkit import Card, Deck, HoleDealing, Operation, StandingPatOrDiscarding, State

from .._native.play import reshuffle, street_order
from ..cards import card_set, refuse_bare_number
from ..deals import deal
from ..errors import CardError, GameError
from ..games import Game
from .hands import DECK, card_key, from_pokerkit, to_pokerkit


def phases_by_street(game: Game) -> list[list[str]]:
    """What comes before each street's betting: "board", "declarations" and "hole cards"."""
    streets = [["hole cards"]]
    for phase in street_order(game):
        if phase == "betting":
            streets.append([])
        else:
            streets[-1].append("hole cards" if phase == "replacements" else phase)
    return streets[:4]


@dataclass(frozen=True)
class OpenCardDecision(Operation):
    """The entry in a state's `operations` for keeping or refusing an open card.

    Attributes:
        player_index: The seat that decided.
        card: The open card.
        kept: False if it was refused.
        commentary: The caller's note, as on any of PokerKit's operations.

    Example:
        >>> from dramaha_fast.pokerkit import OpenCardDecision, to_pokerkit
        >>> OpenCardDecision(0, *to_pokerkit("Jh"), kept=True)
        OpenCardDecision(commentary=None, player_index=0, card=Jh, kept=True)
    """

    player_index: int
    card: Card
    kept: bool


@dataclass
class Draw:
    """One seat's part in one draw. All but `discards` is public."""

    street_index: int
    discards: tuple[Card, ...]
    open_card: Card | None = None
    kept: bool | None = None
    shuffles_before: int = 0  # the state's `shuffle_count` when the open card was dealt


@dataclass
class DealingState(State):
    """The board comes off the back of `deck_cards`, so a draw can never use it up. Refused open
    cards lie in `burn_cards`."""

    game: Game = field(kw_only=True)
    seed: int = field(kw_only=True)
    draws: list[list[Draw]] = field(default_factory=list, init=False)  # by seat
    mucked_discards: list[list[Card]] = field(default_factory=list, init=False)  # by seat
    shuffle_count: int = field(default=0, init=False)
    open_card_index: int | None = field(default=None, init=False)  # the seat that must decide
    _taken_back: tuple[Card, ...] = field(default=(), init=False)  # discards that must come back

    def _setup(self) -> None:
        # PokerKit would shuffle with the global generator. An empty deck leaves that alone.
        no_cards: Any = ()
        self.deck = no_cards
        super()._setup()
        self.deck = Deck.STANDARD
        self.deck_cards.extend(self._shuffled(DECK))
        self.draws = [[] for _ in self.player_indices]
        self.mucked_discards = [[] for _ in self.player_indices]

    def _shuffled(self, cards: tuple[Card, ...]) -> list[Card]:
        seed = (self.seed + self.shuffle_count * 0x9E3779B97F4A7C15) % 2**64
        self.shuffle_count += 1
        return [cards[i] for i in deal(1, len(DECK), seed=seed)[0].tolist() if i < len(cards)]

    # The order of a street

    @functools.cached_property
    def _phases_by_street(self) -> list[list[str]]:
        return phases_by_street(self.game)

    @property
    def _phase(self) -> str | None:
        if self.open_card_index is not None:
            return "open card"
        if self.street_index is None:
            return None
        due: dict[str, list[Any]] = {
            "board": self.board_dealing_counts,
            "declarations": self.standing_pat_or_discarding_statuses,
            "hole cards": self.hole_dealing_statuses,
        }
        for phase in self._phases_by_street[self.street_index]:
            if any(due[phase]):
                return phase
        return None

    def _require(self, phase: str) -> None:
        if (now := self._phase) != phase:
            raise ValueError(
                f"it is not time for the {phase}" + (f", but the {now}" if now else "")
            )

    def _verify_board_dealing(self) -> None:
        self._require("board")

    def _verify_hole_dealing(self) -> None:
        self._require("hole cards")

    def _verify_standing_pat_or_discarding(self) -> None:
        self._require("declarations")

    def _update_dealing(self, operation: Operation | None = None) -> None:
        if isinstance(operation, StandingPatOrDiscarding):
            self._record_declaration(operation.player_index, operation.cards)
        elif isinstance(operation, HoleDealing) and any(operation.statuses):
            draw = self.draws[operation.player_index][-1]
            draw.open_card, draw.shuffles_before = operation.cards[0], self.shuffle_count
            self.open_card_index = operation.player_index
            self._update(operation)
            return
        if self.street_index and (seat := self.hole_dealee_index) is not None:
            self._refill_stub(seat)
        super()._update_dealing(operation)

    # Declarations

    def verify_standing_pat_or_discarding(self, cards: Any = ()) -> tuple[Card, ...]:
        refuse_bare_number(cards)
        discards = super().verify_standing_pat_or_discarding(to_pokerkit(cards))
        seat = self.stand_patter_or_discarder_index
        assert seat is not None
        if twice := Counter(discards) - Counter(self.hole_cards[seat]):
            raise CardError(f"{next(iter(twice))!r} is twice in the discard")
        if len(discards) > self.game.max_draw:
            raise GameError(
                f"{self.game.name} draws at most {self.game.max_draw}, not {len(discards)}"
            )
        return discards

    def _record_declaration(self, seat: int, discards: tuple[Card, ...]) -> None:
        assert self.street_index is not None
        self.draws[seat].append(Draw(self.street_index, discards))
        self.mucked_discards[seat] += discards
        self._taken_back = ()
        face_up = self.game._is_face_up(len(discards))
        self.hole_dealing_statuses[seat] = deque([face_up] * len(discards))

    # The open card

    @property
    def open_card(self) -> Card | None:
        """The card that seat `open_card_index` must now keep or refuse, if any."""
        return (
            None if self.open_card_index is None else self.draws[self.open_card_index][-1].open_card
        )

    @property
    def turn_index(self) -> int | None:
        return super().turn_index if self.open_card_index is None else self.open_card_index

    def keep_open_card(self, *, commentary: str | None = None) -> OpenCardDecision:
        """Keeps the open card, which stays face up.

        Args:
            commentary: A note to keep with the operation.

        Returns:
            The decision, which is also added to `operations`.

        Raises:
            GameError: No open card is waiting.

        Example:
            >>> from dramaha_fast.pokerkit import create_state
            >>> state = create_state("sviten", [9, 9], blinds=(), antes=9, seed=1)
            >>> _ = state.stand_pat_or_discard(state.hole_cards[0][:1])
            >>> _ = state.stand_pat_or_discard()
            >>> state.keep_open_card().kept
            True
        """
        return self._decide(True, commentary)

    def refuse_open_card(self, *, commentary: str | None = None) -> OpenCardDecision:
        """Refuses the open card. It is dead, and the next one comes face down and must be kept.

        Args:
            commentary: A note to keep with the operation.

        Returns:
            The decision, which is also added to `operations`.

        Raises:
            GameError: No open card is waiting.

        Example:
            >>> from dramaha_fast.pokerkit import create_state
            >>> state = create_state("sviten", [9, 9], blinds=(), antes=9, seed=1)
            >>> _ = state.stand_pat_or_discard(state.hole_cards[0][:1])
            >>> _ = state.stand_pat_or_discard()
            >>> state.refuse_open_card().card in state.burn_cards
            True
        """
        return self._decide(False, commentary)

    def _decide(self, kept: bool, commentary: str | None) -> OpenCardDecision:
        seat, card = self.open_card_index, self.open_card
        if seat is None or card is None:
            raise GameError("there is no open card to keep or refuse")
        self.draws[seat][-1].kept, self.open_card_index = kept, None
        if not kept:
            self.burn_cards.append(self.hole_cards[seat].pop())
            self.hole_card_statuses[seat].pop()
            self.hole_dealing_statuses[seat].append(False)
        operation = OpenCardDecision(seat, card, kept, commentary=commentary)
        self._update_dealing(operation)
        return operation

    # The stub

    def _just_thrown(self, seat: int) -> tuple[Card, ...]:
        draws = self.draws[seat]
        return draws[-1].discards if draws and draws[-1].street_index == self.street_index else ()

    def _stub(self) -> list[Card]:
        """The deck, less the cards kept back for the board."""
        return list(self.deck_cards)[: len(self.deck_cards) - (5 - len(self.board_cards))]

    def _stub_for(self, seat: int) -> tuple[list[Card], list[Card]]:
        """The stub's cards that this seat is dealt first, and its own discards, which can wait."""
        stub = self._stub()
        if self.shuffle_count == 1:
            return stub, []
        own = set(self._just_thrown(seat)).difference(self._taken_back)
        return [card for card in stub if card not in own], [card for card in stub if card in own]

    def _refill_stub(self, seat: int) -> None:
        """Shuffles in one pile after another, behind the stub, until this seat can be served."""
        needed = len(self.hole_dealing_statuses[seat])
        if len(self._stub_for(seat)[0]) >= needed:
            return
        waiting = [
            card for other in range(seat, self.player_count) for card in self._just_thrown(other)
        ]
        discards = [card for pile in self.discarded_cards for card in pile]
        out_of_play, refused = list(self.reserved_cards), _card_set(self.burn_cards)
        piles = reshuffle(
            stub=_card_set(self._stub()),
            muck=_card_set(self.mucked_cards + discards) & ~_card_set(waiting),
            waiting=_card_set(discards) & _card_set(waiting),
            refused=refused,
            own=_card_set(self._just_thrown(seat)),
            count=needed,
        )
        for pile in piles:
            if pile & refused:  # these come after even the seat's own discards
                self._taken_back = tuple(self._stub_for(seat)[1])
            self._shuffle_in(tuple(card for card in out_of_play if _card_set([card]) & pile))

    def _take_from_piles(self, cards: tuple[Card, ...]) -> None:
        piles = self.mucked_cards, self.burn_cards, *self.discarded_cards, *self.mucked_discards
        for pile in piles:
            pile[:] = [card for card in pile if card not in cards]

    def _shuffle_in(self, cards: tuple[Card, ...]) -> None:
        self._take_from_piles(cards)
        kept_back = 5 - len(self.board_cards)
        self.deck_cards.rotate(kept_back)
        self.deck_cards.extend(self._shuffled(cards))
        self.deck_cards.rotate(-kept_back)

    def get_dealable_cards(
        self, deal_count: int | None = 0, warning_status: bool = True
    ) -> Iterator[Card]:
        """The cards that may be dealt now, in the order that they would be."""
        phase = self._phase
        if phase == "board":
            return reversed(self.deck_cards)
        seat = self.hole_dealee_index if phase == "hole cards" and self.street_index else None
        if seat is None:
            return iter(self.deck_cards)
        fresh, own = self._stub_for(seat)
        short = len(fresh) < len(self.hole_dealing_statuses[seat])
        kept_back = list(self.deck_cards)[len(fresh) + len(own) :]
        return iter(fresh + own * short + kept_back)

    # Cards that the caller names

    def verify_board_dealing(self, cards: Any = None) -> tuple[Card, ...]:
        dealt = super().verify_board_dealing(cards)
        if not all(dealt):
            raise CardError("the board is dealt face up, so its cards cannot be unknown")
        return dealt

    def verify_hole_dealing(
        self, cards: Any = None, player_index: int | None = None
    ) -> tuple[tuple[Card, ...], int]:
        dealt, seat = super().verify_hole_dealing(cards, player_index)
        if self.street_index and player_index is not None and seat != self.hole_dealee_index:
            raise ValueError(f"replacements go in turn, and seat {self.hole_dealee_index} is next")
        return dealt, seat

    def _verify_cards_consumption(self, cards: Any) -> tuple[Card, ...]:
        """PokerKit only warns of a card that is already in play."""
        if isinstance(cards, int):
            return super()._verify_cards_consumption(cards)
        chosen, dealable = to_pokerkit(cards), set(map(card_key, self.get_dealable_cards()))
        if not dealable.issuperset(map(card_key, chosen)) and self._reshuffled_unseen():
            dealable.update(map(card_key, self.reserved_cards))
        for card in filter(None, chosen):
            if card_key(card) not in dealable:
                raise CardError(f"{card!r} cannot be dealt: it is not in the stub")
            dealable.remove(card_key(card))
        return chosen

    def _reshuffled_unseen(self) -> bool:
        """Unknown cards stay in `deck_cards`, so the real stub can run out while this one has not.
        From then on, any card that is out of play may have come back."""
        draws = [draw for seat in self.draws for draw in seat]
        drawn = sum(len(draw.discards) for draw in draws) + [d.kept for d in draws].count(False)
        return 5 * self.player_count + drawn > len(DECK) - 5 and any(
            isinstance(operation, HoleDealing) and not all(operation.cards)
            for operation in self.operations
        )

    def _consume_cards(self, cards: tuple[Card, ...]) -> None:
        """Without PokerKit's own reshuffle."""
        if self.street_index and (seat := self.hole_dealee_index) is not None:
            self._keep_back_others(cards, seat)
        deck = self.deck_cards
        for card in filter(None, cards):
            try:
                is_last = deck and card is deck[-1]
                del deck[-1 if is_last else indexOf(map(card_key, deck), card_key(card))]
            except ValueError:
                self._take_from_piles((card,))

    def _keep_back_others(self, named: tuple[Card, ...], seat: int) -> None:
        """Nobody knows which cards are kept back for the board, so a dealer may name one as a
        replacement. It changes places with the card that would have been dealt instead."""
        deck = self.deck_cards
        for place in range(len(self.board_cards) - 5, 0):
            if deck[place] in named:
                fresh, own = self._stub_for(seat)
                instead = deck.index(next(card for card in fresh + own if card not in named))
                deck[place], deck[instead] = deck[instead], deck[place]


def _card_set(cards: Iterable[Card]) -> int:
    return card_set(from_pokerkit(filter(None, cards)))
