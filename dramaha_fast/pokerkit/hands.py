"""PokerKit `Hand` types for both halves, ranked in C."""

import copyreg
import functools
import re
from abc import ABCMeta, abstractmethod
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, ClassVar, Self, cast

from pokerkit import Card, Deck, Entry, Hand, Label

from ..cards import MAX_TEXT, Cards, read_cards
from ..descriptions import HalfDescription, describe_draw, describe_omaha
from ..errors import CardError
from ..games import GAMES, Game, GameLike, as_game
from ..ranks import draw_rank, omaha_rank

DECK: tuple[Card, ...] = tuple(Deck.STANDARD)  # in the order of our card numbers
# A Card compares and hashes in Python code. This stands in for it wherever many are searched.
card_key = attrgetter("rank", "suit")
_NUMBERS = {card_key(card): number for number, card in enumerate(DECK)}
_UNKNOWN = re.compile(r"([2-9TJQKA]\?|\?[cdhs?])")  # PokerKit lets half of a card be unknown too
_LABELS = {label.lower(): label for label in Label}


def to_pokerkit(cards: Any) -> tuple[Card, ...]:
    """PokerKit's cards, from its own or from anything that this package reads as cards.

    Args:
        cards: Text, card numbers or PokerKit's cards. In text, "??" is an unknown card.

    Returns:
        A tuple of `pokerkit.Card`, in the order given.

    Raises:
        CardError: A card is unreadable or repeated.

    Example:
        >>> from dramaha_fast.pokerkit import to_pokerkit
        >>> to_pokerkit("A♠ 10h ??")
        (As, Th, ??)
    """
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str) and len(cards) <= MAX_TEXT and _UNKNOWN.search(cards):
        return tuple(
            card
            for part in _UNKNOWN.split(cards)
            for card in (Card.parse(part) if _UNKNOWN.fullmatch(part) else to_pokerkit(part))
        )
    if not isinstance(cards, (str, bytes)) and isinstance(cards, Iterable):
        cards = tuple(cards)
        if all(isinstance(card, Card) for card in cards):
            return tuple(cards)
    return tuple(DECK[number] for number in read_cards(cards, "the cards"))


def from_pokerkit(cards: Any) -> Cards:
    """Card numbers, from PokerKit's cards.

    Args:
        cards: One `pokerkit.Card` or several, or anything else that `to_pokerkit` takes.

    Returns:
        A tuple of card numbers that prints as text, in the order given.

    Raises:
        CardError: A card is unknown or unreadable.

    Example:
        >>> from dramaha_fast.pokerkit import from_pokerkit, to_pokerkit
        >>> list(from_pokerkit(to_pokerkit("2c As")))
        [0, 51]
    """
    return Cards(_numbers(cards))


def _numbers(cards: Any) -> tuple[int, ...]:
    try:
        return tuple([_NUMBERS[key] for key in map(card_key, to_pokerkit(cards))])
    except KeyError:
        raise CardError("an unknown card has no number") from None


class _RankedHand(Hand):
    """Compares by `rank`. Words and the cards that play are worked out only when asked for."""

    low = False
    rank: int

    @abstractmethod
    def describe(self) -> HalfDescription: ...

    @property
    def cards(self) -> tuple[Card, ...]:
        return to_pokerkit(self.describe().cards)

    @property
    def entry(self) -> Entry:
        return Entry(self.rank, _LABELS.get(self.describe().category, Label.HIGH_CARD))

    def __eq__(self, other: Any) -> bool:
        return self.rank == other.rank if type(other) is type(self) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return self.rank < other.rank if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rank)

    def __str__(self) -> str:
        return str(self.describe())


class OmahaHand(_RankedHand):
    """The best high hand from exactly two of five hole cards and three board cards.

    As with PokerKit's own types, `OmahaHand(cards)` takes the five cards that play, and
    `from_game` finds them. Hands compare with `<` and `==`.

    Args:
        cards: The five cards that play.

    Attributes:
        rank: As `omaha_rank` gives it. Higher wins.

    Raises:
        CardError: These are not five known and different cards.

    Example:
        >>> from dramaha_fast.pokerkit import OmahaHand
        >>> OmahaHand("As Ks Qs Js Ts").rank
        7462
    """

    def __init__(self, cards: Any) -> None:
        self._hole = _numbers(cards)
        self._board: tuple[int, ...] = ()
        self.rank = draw_rank(self._hole, "high")

    @classmethod
    def from_game(cls, hole_cards: Any, board_cards: Any = ()) -> Self:
        """The best hand that a hole makes on a board.

        Args:
            hole_cards: Five cards.
            board_cards: Three to five cards.

        Returns:
            The hand.

        Raises:
            CardError: A card is unknown or repeated, or there are too many or too few.

        Example:
            >>> from dramaha_fast.pokerkit import OmahaHand
            >>> OmahaHand.from_game("As Ks 7d 4c 2h", "Qs Js Ts").rank
            7462
        """
        hand = cls.__new__(cls)
        hand._hole, hand._board = _five(hole_cards), _numbers(board_cards)
        hand.rank = omaha_rank(hand._hole, hand._board)
        return hand

    def describe(self) -> HalfDescription:
        """The hand in words.

        Returns:
            Its category, its name and the cards that play.

        Example:
            >>> from dramaha_fast.pokerkit import OmahaHand
            >>> OmahaHand("7c 7d 4h 4s Kc").describe().category
            'two pair'
        """
        if self._board:
            return describe_omaha(Cards(self._hole), Cards(self._board))
        return describe_draw(Cards(self._hole), GAMES["high"])


class _DrawHandType(ABCMeta):
    """Lets pickle name a class that is made at run time."""


class DrawHand(_RankedHand, metaclass=_DrawHandType):
    """The five hole cards alone: the board never plays. This type ranks them for high, and
    `draw_hand_type` gives the others. Hands of one type compare with `<` and `==`.

    Args:
        cards: The five hole cards.

    Attributes:
        game: The game that ranks this type.
        rank: As `draw_rank` gives it. Higher wins.

    Raises:
        CardError: These are not five known and different cards.

    Example:
        >>> from dramaha_fast.pokerkit import DrawHand
        >>> DrawHand("7c 7d 4h 4s Kc") > DrawHand("Ac Ad Kh Qs Jc")
        True
    """

    game: ClassVar[Game] = GAMES["high"]

    def __init__(self, cards: Any) -> None:
        self._hole = _five(cards)
        self.rank = draw_rank(self._hole, self.game)

    @classmethod
    def from_game(cls, hole_cards: Any, board_cards: Any = ()) -> Self:
        """The hand that a hole makes, as PokerKit asks for it.

        Args:
            hole_cards: Five cards.
            board_cards: Ignored, since the board never plays.

        Returns:
            The hand.

        Raises:
            CardError: The hole is not five known and different cards.

        Example:
            >>> from dramaha_fast.pokerkit import DrawHand
            >>> print(DrawHand.from_game("7c 7d 4h 4s Kc", "7h Kd Ks"))
            two pair, sevens and fours (7d 7c 4s 4h Kc)
        """
        return cls(hole_cards)

    def describe(self) -> HalfDescription:
        """The hand in words.

        Returns:
            Its category, its name and the cards that play.

        Example:
            >>> from dramaha_fast.pokerkit import DrawHand
            >>> DrawHand("7c 7d 4h 4s Kc").describe().category
            'two pair'
        """
        return describe_draw(Cards(self._hole), self.game)


def _five(cards: Any) -> tuple[int, ...]:
    """PokerKit asks about face-down hands all the time, so this refuses them quickly."""
    numbers = _numbers(cards)
    if len(numbers) != 5:
        raise CardError(f"the hole must have 5 cards, not {len(numbers)}")
    return numbers


def draw_hand_type(game: GameLike) -> type[DrawHand]:
    """The `Hand` type of a game's draw half. A bust is a hand too, the weakest.

    Args:
        game: The game, with any house rules.

    Returns:
        `DrawHand` or a subclass of it, the same one for equal games.

    Raises:
        GameError: The game is unknown.

    Example:
        >>> from dramaha_fast.pokerkit import draw_hand_type
        >>> low = draw_hand_type("2-7")
        >>> low("7c 5d 4h 3s 2c") > low("8c 5d 4h 3s 2c")
        True
    """
    return _draw_hand_type(as_game(game))


@functools.cache
def _draw_hand_type(game: Game) -> type[DrawHand]:
    if game == DrawHand.game:
        return DrawHand
    made = _DrawHandType(f"DrawHand[{game.name}]", (DrawHand,), {"game": game})
    return cast(type[DrawHand], made)


def _name_type(cls: Any) -> Any:
    made_here = cls.__name__.startswith("DrawHand[")
    return (draw_hand_type, (cls.game,)) if made_here else cls.__qualname__


copyreg.pickle(_DrawHandType, _name_type)
