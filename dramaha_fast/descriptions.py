"""Hands in a dealer's words."""

import itertools
from collections import Counter
from dataclasses import dataclass

from ._native.ranks import Verdict, judge
from .cards import RANKS, Cards, CardsLike, check_distinct, read_cards
from .errors import printable
from .games import GAMES, Game, GameLike, as_game
from .rankings import Ranking
from .ranks import ANY_STREET, draw_rank

_ACE = 12
_RANK_WORDS = (
    *("deuce", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
_COUNT_WORDS = ("zero", "one", "two", "three", "four", "five")

# The card ranks come most important first.
_POKER_HANDS = {
    "high card": "{one} high",
    "one pair": "pair of {many}",
    "two pair": "two pair, {many} and {others}",
    "three of a kind": "three of a kind, {many}",
    "straight": "straight, {one} high",
    "flush": "flush, {one} high",
    "full house": "full house, {many} full of {others}",
    "four of a kind": "four of a kind, {many}",
    "straight flush": "straight flush, {one} high",
}


@dataclass(frozen=True)
class HalfDescription:
    """One half of a hand, in a dealer's words.

    Attributes:
        rank: The number that `draw_rank` or `omaha_rank` gives. Higher wins.
        category: The kind of hand, such as "two pair" or "three-card".
        text: The hand in full, such as "two pair, aces and sevens".
        cards: The cards that play, the most important first.

    Example:
        >>> half = df.describe("7c 7d As Ah 2c", "", "high").draw
        >>> half.category, half.text, half.cards
        ('two pair', 'two pair, aces and sevens', Cards('As Ah 7d 7c 2c'))
    """

    rank: int
    category: str
    text: str
    cards: Cards

    def __str__(self) -> str:
        return f"{self.text} ({self.cards})"


@dataclass(frozen=True)
class Description:
    """Both halves of a hand, as `describe` gives them.

    Attributes:
        omaha: The `HalfDescription` of the Omaha half, or None before the flop.
        draw: The `HalfDescription` of the draw half.

    Example:
        >>> print(df.describe("7c 5d 4h 3s 2c", "", "2-7"))
        draw: 7-5-4-3-2 low (7c 5d 4h 3s 2c)
    """

    omaha: HalfDescription | None
    draw: HalfDescription

    def __str__(self) -> str:
        return f"draw: {self.draw}" + (f"; Omaha: {self.omaha}" if self.omaha else "")


def describe(hole: CardsLike, board: CardsLike, game: GameLike) -> Description:
    """Names both halves of one hand, and the cards that play in each.

    Args:
        hole: Five cards.
        board: Three, four or five cards, or "" before the flop.
        game: A name such as "2-7", a `Game` or a `Ranking`.

    Returns:
        A `Description`, with `.draw` and `.omaha`.

    Raises:
        CardError: A card is bad or repeated, or there are too many or too few.
        GameError: The game is unknown.
        TypeError: The cards are not integers or text.

    Example:
        >>> hand = df.describe("7c 5d 4h 3s 2c", "7d 7h Ks", "2-7")
        >>> hand.draw.text, hand.omaha.text
        ('7-5-4-3-2 low', 'three of a kind, sevens')
    """
    game = as_game(game)
    hand, shown = read_cards(hole, "the hole", (5,)), read_cards(board, "the board", ANY_STREET)
    check_distinct({"the hole": hand, "the board": shown})
    return Description(describe_omaha(hand, shown) if shown else None, describe_draw(hand, game))


def describe_omaha(hole: Cards, board: Cards) -> HalfDescription:
    fives = (
        two + three
        for two in itertools.combinations(sorted(hole), 2)
        for three in itertools.combinations(sorted(board), 3)
    )
    return describe_draw(Cards(max(fives, key=lambda five: draw_rank(five, "high"))), GAMES["high"])


def describe_draw(hole: Cards, game: Game) -> HalfDescription:
    hand = sorted(hole, reverse=True)
    rank = draw_rank(hand, game)
    if isinstance(game.ranking, Ranking):
        name = printable(game.ranking.name)
        return HalfDescription(rank, name, f"{name}, rank {rank}", Cards(hand))
    verdict = judge(*game._order_and_rules, hand)
    if game.ranking in ("high", "2-7"):
        ace_low = "straight" in verdict.poker_hand and hand[1] // 4 == 3
    else:
        ace_low = True
    cards = _in_speaking_order(
        verdict.playing, ace_low, by_groups=game.ranking in ("high", "2-7", "a-5")
    )
    return HalfDescription(rank, *_words(game, rank, verdict, cards), cards)


def _in_speaking_order(cards: list[int], ace_low: bool, by_groups: bool) -> Cards:
    copies = Counter(card // 4 for card in cards)

    def importance(card: int) -> tuple[int, int]:
        rank = card // 4
        group = copies[rank] if by_groups else 0
        return group, -1 if ace_low and rank == _ACE else rank

    return Cards(sorted(cards, key=importance, reverse=True))


def _words(game: Game, rank: int, verdict: Verdict, cards: Cards) -> tuple[str, str]:
    """The category and the full text."""
    name, points = verdict.poker_hand, verdict.points
    spelled = "-".join(RANKS[card // 4] for card in cards)
    size = f"{_COUNT_WORDS[len(cards)]}-card"
    if game.ranking == "badugi":
        return ("badugi", f"{spelled} badugi") if len(cards) == 4 else (size, f"{size} {spelled}")
    if game.ranking in ("49", "zero"):
        return "points", "1 point" if points == 1 else f"{points} points"
    if game.ranking == "21":
        return (size, f"{size} {points}") if rank else ("bust", f"bust with {points}")
    if game.ranking != "high" and name == "high card":
        return "no pair", f"{spelled} low"
    first, second, *_ = (_RANK_WORDS[r] for r in dict.fromkeys(card // 4 for card in cards))
    if name == "straight flush" and first == "ace":
        return name, "royal flush"
    return name, _POKER_HANDS[name].format(one=first, many=_plural(first), others=_plural(second))


def _plural(word: str) -> str:
    return word + ("es" if word == "six" else "s")
