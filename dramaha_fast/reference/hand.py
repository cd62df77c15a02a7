"""A whole hand, from the blinds to the payout."""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..cards import NAMES, CardsLike, read_cards
from ..errors import CardError, GameError, whole_number
from ..games import Game, GameLike, as_game
from ..pots import Settlement
from .betting import Chips
from .pots import settle
from .stub import refill

if TYPE_CHECKING:
    from ..play import Betting

Phase: TypeAlias = Literal[
    "hole", "board", "betting", "discard", "replacement", "open card", "over"
]

KEEP, REFUSE, FOLD, CALL, RAISE = 32, 33, 34, 35, 36

BOARD_SIZES = (0, 3, 4, 5)  # by street


def order_of_play(game: Game, bomb_pot: bool) -> list[tuple[int, Phase]]:
    """Each part of a hand, with its street."""
    preflop: list[Phase] = ["hole"] if bomb_pot else ["hole", "betting"]
    flop: list[Phase]
    turn: list[Phase]
    river: list[Phase]
    if game.draws == 3:
        flop = turn = river = ["board", "discard", "replacement", "betting"]
    else:
        flop = river = ["board", "betting"]
        if game.turn_first:
            turn = ["discard", "board", "replacement", "betting"]
        else:
            turn = ["discard", "replacement", "board", "betting"]
    streets = enumerate((preflop, flop, turn, river))
    return [(street, phase) for street, phases in streets for phase in phases]


class Hand:
    """One whole hand, a card or a decision at a time. Seats are numbered from the button's left.

    Args:
        game: The game, with any house rules.
        betting: The stacks, forced bets and limits.
        random: Deals the cards. Without it you are the dealer, and call `deal` for each card.

    Attributes:
        phase: What comes next. A card is dealt in "hole", "board" and "replacement", and a player
            decides in "betting", "discard" and "open card". The last is "over".
        player: The seat that decides or is dealt to, or None.
        street: 0 before the flop, then 1, 2 and 3. A single draw is on the turn's street.
        holes: Each seat's cards. A folded seat has none.
        board: The board so far.
        open_card: The card that `player` must keep or refuse, or None.
        chips: The `stacks`, `stakes`, `dead_money` and `folded` seats.
        settlement: Who was paid what, once the hand is over.

    Raises:
        GameError: The game is unknown.

    Example:
        >>> from random import Random
        >>> hand = df.reference.Hand("2-7", df.Betting("limit", [200, 200]), Random(1))
        >>> hand.player, hand.legal_actions()
        (1, [34, 35, 36])
        >>> hand.step(34)
        >>> hand.phase, hand.rewards()
        ('over', [1, -1])
    """

    def __init__(self, game: GameLike, betting: "Betting", random: Random | None = None) -> None:
        self.game, self.betting, self.random = as_game(game), betting, random
        seats = range(len(betting.stacks))
        blinds = () if betting.bomb_pot else betting.blinds
        antes = [betting.antes] * len(seats) if isinstance(betting.antes, int) else betting.antes
        self.chips = Chips(
            betting.structure,
            betting.stacks,
            blinds,
            antes,
            betting.bets,
            betting.raise_cap,
            betting.dead_antes,
            betting.posts,
        )
        self.holes: list[list[int]] = [[] for _ in seats]
        self.board: list[int] = []
        self.open_card: int | None = None
        self.settlement: Settlement | None = None

        self._unseen = list(range(52))
        self._reshuffled: list[int] = []
        self._muck: list[int] = []
        self._refused: list[int] = []
        self._waiting: list[list[int]] = [[] for _ in seats]
        self._thrown: dict[int, list[int]] = {}  # in this draw, by those who have declared
        self._face_up: set[int] = set()  # the seats whose next card is open

        self._to_come = order_of_play(self.game, betting.bomb_pot)
        self.phase: Phase
        self.player: int | None
        self.street, self.phase = self._to_come.pop(0)
        self._play_on()

    # The dealer

    def dealable(self) -> list[int]:
        """The cards that the rules allow to come next, each as likely as the others.

        Returns:
            Card numbers. There are none while a player must decide.

        Example:
            >>> len(df.reference.Hand("high", df.Betting("limit", [200, 200])).dealable())
            52
        """
        return list(self._next_cards()) if self.phase in ("hole", "board", "replacement") else []

    def deal(self, cards: CardsLike | int) -> None:
        """Deals the next cards. Each seat in turn gets all of its hole cards or replacements.

        Args:
            cards: One card, or several in the order that they come.

        Raises:
            CardError: A card is not `dealable` when its turn comes. Those before it are dealt.

        Example:
            >>> hand = df.reference.Hand("high", df.Betting("limit", [200, 200]))
            >>> hand.deal("As Ks Qs Js Ts 7c 5d 4h 3s 2c")
            >>> df.format_cards(hand.holes[1])
            '7c 5d 4h 3s 2c'
        """
        for card in read_cards(cards, "the cards"):
            if card not in self.dealable():
                raise CardError(f"{NAMES[card]} cannot be dealt now")
            self._give(card)
            self._play_on()

    def _next_cards(self) -> list[int]:
        kept_back = 5 - len(self.board)
        if self.player is None or len(self._unseen) > kept_back:
            return self._unseen
        piles = self._muck, self._waiting, self._refused
        return refill(self._reshuffled, self.player, self._thrown[self.player], *piles)

    def _give(self, card: int) -> None:
        (self._unseen if card in self._unseen else self._reshuffled).remove(card)
        if self.player is None:
            self.board.append(card)
        elif self.player in self._face_up:
            self._face_up.remove(self.player)
            self.phase, self.open_card = "open card", card
        else:
            self._take(self.player, card)

    def _take(self, seat: int, card: int) -> None:
        self.holes[seat].append(card)
        if len(self.holes[seat]) == 5:
            self._muck += self._waiting[seat]
            self._waiting[seat].clear()

    # The players

    def legal_actions(self) -> list[int]:
        """What `player` may do.

        Returns:
            The action numbers of `Tables`: 0 to 31 discard by mask, 32 and 33 keep and refuse the
            open card, 34 folds, 35 checks or calls, and from 36 they bet or raise.

        Example:
            >>> from random import Random
            >>> df.reference.Hand("high", df.Betting("limit", [9, 9]), Random(1)).legal_actions()
            [34, 35, 36]
        """
        if self.phase == "discard":
            return [mask for mask in range(32) if mask.bit_count() <= self.game.max_draw]
        if self.phase == "open card":
            return [KEEP, REFUSE]
        if self.phase != "betting" or self.player is None:
            return []
        calls = [FOLD, CALL] if self.chips.to_call(self.player) else [CALL]
        return [*calls, *self._sized_raises(self.player)]

    def legal_amounts(self) -> range:
        """What `player` may bet or raise to.

        Returns:
            Totals for this round. The range is empty when no bet or raise is allowed.

        Example:
            >>> from random import Random
            >>> hand = df.reference.Hand("high", df.Betting("pot-limit", [9, 9]), Random(1))
            >>> list(hand.legal_amounts())
            [4, 5, 6]
        """
        if self.phase != "betting" or self.player is None:
            return range(0)
        return self.chips.raises(self.player)

    def _sized_raises(self, seat: int) -> dict[int, int]:
        """The total that each legal action bets or raises to."""
        if not (legal := self.chips.raises(seat)):
            return {}
        if self.betting.structure == "limit":
            return {RAISE: legal[0]}
        pot = self.chips.pot_raise(seat)
        # 0.7 means seven tenths, although as a float it is a little less.
        sizes = [Fraction(size).limit_denominator(10**6) for size in self.betting.sizes]
        totals = [self.chips.price + math.floor(size * pot) for size in sizes]
        if self.betting.structure == "no-limit":
            totals.append(self.chips.all_in(seat))
        totals = [min(max(total, legal[0]), legal[-1]) for total in totals]
        return {RAISE + i: total for i, total in enumerate(totals) if total not in totals[:i]}

    def step(self, action: int, amount: int | None = None) -> None:
        """Makes the decision of `player`.

        Args:
            action: One of `legal_actions`.
            amount: With action 36, the total to bet or raise to: one of `legal_amounts`.

        Raises:
            GameError: The action or the amount is not legal.

        Example:
            >>> from random import Random
            >>> hand = df.reference.Hand("high", df.Betting("no-limit", [50, 50]), Random(1))
            >>> hand.step(36, 20)
            >>> hand.chips.stakes
            [2, 20]
        """
        seat, action = self.player, whole_number(action, "action", 0, error=GameError)
        if seat is None or action not in self.legal_actions():
            raise GameError(f"action {action} is not legal: use one of {self.legal_actions()}")
        if amount is not None:
            amount = whole_number(amount, "amount", 1, error=GameError)
            if action != RAISE or amount not in self.legal_amounts():
                raise GameError(f"action {action} cannot bet or raise to {amount}")

        if self.phase == "discard":
            self._discard(seat, action)
        elif self.open_card is not None:
            if action == KEEP:
                self._take(seat, self.open_card)
            else:
                self._refused.append(self.open_card)
            self.phase, self.open_card = "replacement", None
        elif action == FOLD:
            self._muck += self.holes[seat]
            self.holes[seat] = []
            self.chips.fold(seat)
        elif action == CALL:
            self.chips.call(seat)
        else:
            self.chips.raise_to(seat, amount or self._sized_raises(seat)[action])
        self._play_on()

    def _discard(self, seat: int, mask: int) -> None:
        thrown = [card for i, card in enumerate(sorted(self.holes[seat])) if mask >> i & 1]
        self.holes[seat] = [card for card in self.holes[seat] if card not in thrown]
        self._thrown[seat], self._waiting[seat] = thrown, thrown.copy()
        if self.game.open_card and len(thrown) == 1:
            self._face_up.add(seat)

    # The order of play

    def _play_on(self) -> None:
        """Goes on to the next decision, or to the next card that the caller must deal."""
        while self.phase not in ("open card", "over"):
            live = [seat for seat in self.chips.seats if not self.chips.folded[seat]]
            due = self._due(live)
            if len(live) == 1 or not (due or self._to_come):
                self._pay()
            elif not due:
                self._begin(*self._to_come.pop(0))
            else:
                self.player = due[0]
                if self.phase in ("betting", "discard") or self.random is None:
                    return
                self._give(self.random.choice(self._next_cards()))

    def _due(self, live: list[int]) -> Sequence[int | None]:
        """The seats that this phase is waiting for, in turn. None stands for the board."""
        if self.phase == "board":
            return [None] * (BOARD_SIZES[self.street] - len(self.board))
        if self.phase == "betting":
            return [seat for seat in live if seat == self.chips.player]
        if self.phase == "discard":
            return [seat for seat in live if seat not in self._thrown]
        return [seat for seat in live if len(self.holes[seat]) < 5]

    def _begin(self, street: int, phase: Phase) -> None:
        self.street, self.phase = street, phase
        if phase == "betting":
            self.chips.start_round(street)
        elif phase == "discard":
            self._thrown.clear()

    def _pay(self) -> None:
        self.phase, self.player = "over", None
        holes = [hole or None for hole in self.holes]
        showdown = holes, self.board, self.game, self.chips.stakes, (), self.chips.dead_money
        self.settlement = settle(*showdown)
        if self.board and self.betting.rake:
            pots = sum(pot.amount for pot in self.settlement.pots)
            rake = math.floor(Fraction(str(self.betting.rake)) * pots)
            cap = self.betting.rake_cap
            self.settlement = settle(*showdown, rake if cap is None else min(rake, cap))

    def rewards(self) -> list[int]:
        """What each seat won or lost.

        Returns:
            Net chips by seat, which with the rake add up to 0.

        Raises:
            GameError: The hand is not over.

        Example:
            >>> from random import Random
            >>> hand = df.reference.Hand("high", df.Betting("limit", [9, 9, 9]), Random(1))
            >>> hand.step(34), hand.step(34), hand.rewards()
            (None, None, [-1, 1, 0])
        """
        if self.settlement is None:
            raise GameError("the hand is not over")
        ends = zip(self.chips.stacks, self.settlement.payouts, self.betting.stacks, strict=True)
        return [behind + paid - start for behind, paid, start in ends]
