"""One real hand, followed from one seat."""

from typing import Any

import numpy as np

from .._chips import read_chips
from .._chunks import read_seed
from .._native.live import NativeLive, Refusal, Untold
from .._native.play import NO_CARD, RAISE, Setup
from ..cards import NAMES, Cards, CardsLike, card_set, read_cards, refuse_bare_number
from ..errors import CardError, DramahaError, whole_number
from ..games import Game, GameLike, as_game
from ._history import History
from ._pickles import read_rules, stored_form
from .actions import Action, explain_refusal
from .seen import Seen
from .stakes import Betting, as_betting

LAST_ACTION = 63

_TOO_MANY: dict[Refusal, str] = {
    "board": "the board has only five cards: tell each once, and not the whole board again",
    "hole": "that is more replacements than this seat has drawn: step its discard, and then tell "
    "only the new cards",
    "open_card": "no open card is due: one comes after a discard of one card is stepped, in a game "
    "with the open card",
}


class LiveHand:
    """One hand at a real table, as one seat sees it. Tell it each move and each card that the seat
    sees, and `seen()` gives any bot the row that `Tables` would.

    Moves are told in the order of `Tables`, which `player` keeps. Cards may be told at any time
    from when the seat sees them until `seen()` needs them. A call that is refused changes nothing.
    A hand can be copied and pickled.

    Args:
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting`, with the stacks that this hand began with.
        seat: The seat to follow, from 0 at the button's left.
        hole: Its first five cards.
        seed: From 0 to 2**64 - 1, for `seen.random`. Give each hand its own. None picks one at
            random.

    Attributes:
        game: The `Game`.
        betting: The `Betting`.
        seat: The seat that it follows.
        seed: The seed, as given or picked.
        player: The seat to act, or -1 once the hand is over.
        done: Whether nobody has a move left.

    Raises:
        CardError: The hole is not five different cards.
        DramahaError: There is no such seat, or `seed` is out of range.
        GameError: The game is unknown.
        TypeError: `betting` is not a `Betting`, or a number is not whole.

    Example:
        >>> live = df.LiveHand("2-7", df.Betting("no-limit"), 0, "7c 5d 4h 3s Kc")
        >>> live.step(df.Action.RAISE, 7)
        >>> live.player, live.seen().to_call
        (0, array([5]))
    """

    def __init__(
        self, game: GameLike, betting: Betting, seat: int, hole: CardsLike, seed: int | None = None
    ) -> None:
        self._game, self._betting, self._seed = as_game(game), as_betting(betting), read_seed(seed)
        self._seat = whole_number(seat, "seat", 0, betting.seats - 1)
        self._hole = read_cards(hole, "the hole", (5,))
        setup = Setup(self._game, betting)
        self._native = NativeLive(setup, self._seat, card_set(self._hole), self._seed)
        self._told: list[tuple[Any, ...]] = []  # each call's name and arguments, for copies

    def step(self, action: int, amount: int | None = None) -> None:
        """Tells the move of whoever is to act. A fold is accepted even where a check was free.

        Args:
            action: An action number: see `Action`. This seat's discard is its real mask, and
                another's discard of `k` cards is `2**k - 1`.
            amount: The total for the round that action 36 raises to, in place of its size. Other
                actions ignore it.

        Raises:
            CardError: An open card is kept, though the cards told so far show that it was refused.
            DramahaError: The move is illegal, the hand is over, or this seat discards before all
                its cards are told.
            TypeError: The action or the amount is not a whole number.

        Example:
            >>> live = df.LiveHand("2-7", df.Betting("limit"), 1, "7c 5d 4h 3s Kc")
            >>> live.step(df.bots.raiser(live.seen())[0])
            >>> live.step(df.Action.FOLD)
            >>> live.done
            True
        """
        action = whole_number(_sole(action), "action", 0, LAST_ACTION)
        is_sized = action != RAISE or amount is None
        total = None if is_sized else read_chips(_sole(amount), "amount", 1)
        if (refusal := self._native.step(action, total or 0)) is not None:
            raise self._refused_step(refusal, action, total)
        self._told.append(("step", action, total))

    def discard(self, cards: CardsLike) -> None:
        """Steps this seat's own discard, by its cards in place of their mask.

        Args:
            cards: The cards that it throws. With none it stands pat.

        Raises:
            CardError: A card is bad, or is not in its hand.
            DramahaError: It is not this seat's turn to discard, or those are too many cards.
            TypeError: The cards are not integers or text.

        Example:
            >>> live = df.LiveHand("2-7", df.Betting(bomb_pot=True, antes=2), 0, "7c 5d 4h 3s Kc")
            >>> live.step(df.Action.CALL)
            >>> live.step(df.Action.CALL)
            >>> live.discard("Kc")
            >>> live.player
            1
        """
        refuse_bare_number(cards)
        thrown, (seen, untold) = read_cards(cards, "the discard"), self._observe()
        if self.player != self._seat or not seen.legal[0, 0]:
            raise DramahaError(f"it is not seat {self._seat}'s turn to discard")
        if NO_CARD in (hand := seen.hand[0].tolist()):
            raise self._missing(seen, untold)
        for card in sorted(set(thrown) - set(hand))[:1]:
            raise CardError(f"seat {self._seat} holds {Cards(hand)}, and not {NAMES[card]}")
        self.step(sum(1 << hand.index(card) for card in thrown))

    def deal(
        self, board: CardsLike = "", hole: CardsLike = "", open_card: CardsLike | int | None = None
    ) -> None:
        """Tells cards that the seat has seen. `seen()` holds them back until `Tables` shows them.

        Dealers reshuffle in their own ways. So a card that was thrown, refused or in a folded hand
        may come back once the stub could have run out, on the board too.

        Args:
            board: The next cards of the board.
            hole: This seat's replacements, some or all, once its discard is stepped.
            open_card: The next open card, whoever's it is, once that seat's discard is stepped.

        Raises:
            CardError: A card is bad, cannot have come again, or is one more than was dealt.
            TypeError: The cards are not integers or text.

        Example:
            >>> live = df.LiveHand("2-7", df.Betting(bomb_pot=True, antes=2), 0, "7c 5d 4h 3s Kc")
            >>> live.deal(board="As Qd 9c")
            >>> for action in (35, 35, 0b10000):  # two checks, and this seat throws its king
            ...     live.step(action)
            >>> live.deal(hole="2h")
            >>> live.step(0b11)  # the other seat draws two
            >>> live.deal(board="Jh")
            >>> df.format_cards(live.seen().hand[0])
            '2h 3s 4h 5d 7c'
        """
        shared, own = read_cards(board, "the board"), read_cards(hole, "the replacements")
        face_up = () if open_card is None else read_cards(open_card, "the open card", (0, 1))
        refusal = self._native.deal(shared, card_set(own), face_up[0] if face_up else NO_CARD)
        if isinstance(refusal, int):
            raise CardError(
                f"{NAMES[refusal]} has been dealt already. A card comes back only if it was "
                "thrown, refused or folded, and the stub could have run out"
            )
        if refusal is not None:
            raise CardError(_TOO_MANY[refusal])
        self._told.append(("deal", shared, own, face_up))

    def seen(self) -> Seen:
        """What this seat sees, when it is to act.

        Returns:
            A `Seen` of one row. But for `random`, it is what `Tables` shows after the same play.

        Raises:
            DramahaError: This seat is not to act, or cards are missing, which the message names.

        Example:
            >>> live = df.LiveHand("2-7", df.Betting("limit"), 1, "7c 5d 4h 3s Kc")
            >>> np.flatnonzero(live.seen().legal[0])
            array([34, 35, 36])
        """
        if (player := self._native.player) != self._seat:
            now = "the hand is over" if player < 0 else f"seat {player} is to act"
            raise DramahaError(f"{now}, so seat {self._seat} has no decision to see")
        seen, untold = self._observe()
        if any(untold):
            raise self._missing(seen, untold)
        return seen

    def _observe(self) -> tuple[Seen, Untold]:
        observations, age, untold = self._native.observe()
        history = History(self._native.entries, age, np.array([age], np.int64))
        return Seen(self._game, self._betting, observations, history), untold

    def _missing(self, seen: Seen, untold: Untold) -> DramahaError:
        names = []
        if untold.board:
            told = int((seen.board[0] != NO_CARD).sum())
            streets = ["the flop", "the turn", "the river"][max(told - 2, 0) : seen.street[0]]
            if told in (1, 2):
                streets[0] = "the rest of the flop"
            names.append(f"{' and '.join(streets)}, by deal(board=...)")
        for seat in range(self._betting.seats):
            if untold.open_cards >> seat & 1:
                names.append(f"seat {seat}'s open card, by deal(open_card=...)")
        if count := untold.face_down:
            names.append(f"{count} replacement{'s' * (count > 1)}, by deal(hole=...)")
        return DramahaError(f"cards are missing: tell {'; '.join(names)}")

    def _refused_step(self, refusal: Refusal, action: int, total: int | None) -> DramahaError:
        if self.done:
            return DramahaError("the hand is over")
        seen, untold = self._observe()
        if refusal == "illegal":
            return DramahaError(explain_refusal(seen, 0, action, total))
        if refusal == "hand untold":
            return self._missing(seen, untold)
        if refusal == "not a count":
            return DramahaError(
                f"seat {self.player}'s cards are hidden, so its discard of k cards is 2**k - 1: "
                f"0, 1, 3, 7, 15 or 31, and not {action}"
            )
        assert action == Action.KEEP  # no other move can contradict a card
        proof = f"{NAMES[refusal]} came again" if isinstance(refusal, int) else "it got another"
        return CardError(f"seat {self.player} cannot have kept its open card, since {proof}")

    @property
    def game(self) -> Game:
        return self._game

    @property
    def betting(self) -> Betting:
        return self._betting

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def player(self) -> int:
        return self._native.player

    @property
    def done(self) -> bool:
        return self._native.player < 0

    def __getstate__(self) -> dict[str, Any]:
        start = self._seat, self._hole, self._seed
        return stored_form(self._game, self._betting, start=start, told=tuple(self._told))

    def __setstate__(self, stored: dict[str, Any]) -> None:
        LiveHand.__init__(self, *read_rules(stored, "start", "told"), *stored["start"])
        for name, *arguments in stored["told"]:
            (self.step if name == "step" else self.deal)(*arguments)

    def __repr__(self) -> str:
        now = "over" if self.done else f"seat {self.player} to act"
        return f"<LiveHand of {self._game} from seat {self._seat}, {now}>"


def _sole(value: Any) -> Any:
    """A bot answers one row with an array or a list of one."""
    is_row = isinstance(value, np.ndarray | list) and np.size(value) == 1
    return np.asarray(value).item() if is_row else value
