"""What each hand is worth. A value is a tuple, and the greater value wins."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import TypeAlias

from ..cards import CardsLike, check_distinct, read_cards
from ..games import GAMES, Game, GameLike, as_game
from ..rankings import Ranking

Value: TypeAlias = tuple[int, ...]
BUST: Value = ()

TEN, ACE = 10, 14

# Each category is a pattern of repeated ranks, a straight or not, and a flush or not.
WEAKEST_FIRST = [
    ((1, 1, 1, 1, 1), False, False),  # high card
    ((2, 1, 1, 1), False, False),  # one pair
    ((2, 2, 1), False, False),  # two pair
    ((3, 1, 1), False, False),  # three of a kind
    ((1, 1, 1, 1, 1), True, False),  # straight
    ((1, 1, 1, 1, 1), False, True),  # flush
    ((3, 2), False, False),  # full house
    ((4, 1), False, False),  # four of a kind
    ((1, 1, 1, 1, 1), True, True),  # straight flush
]


def ace_high(card: int) -> int:
    return card // 4 + 2


def ace_low(card: int) -> int:
    return 1 if ace_high(card) == ACE else ace_high(card)


def suit(card: int) -> int:
    return card % 4


def poker_value(ranks: Sequence[int], straight: bool, flush: bool) -> Value:
    return _sorted_poker_value(tuple(sorted(ranks)), straight, flush)


@functools.cache  # there are few of these, and one Omaha hand asks for up to a hundred
def _sorted_poker_value(ranks: tuple[int, ...], straight: bool, flush: bool) -> Value:
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    pattern = tuple(count for count, _ in groups)
    return WEAKEST_FIRST.index((pattern, straight, flush)), *(rank for _, rank in groups)


def in_a_row(ranks: Sequence[int]) -> bool:
    return sorted(ranks) == list(range(min(ranks), min(ranks) + 5))


def one_suit(cards: Sequence[int]) -> bool:
    return len(set(map(suit, cards))) == 1


def lowest_wins(value: Sequence[int]) -> Value:
    return tuple(-part for part in value)


def high(cards: Sequence[int]) -> Value:
    """The ace is high, except in A-2-3-4-5, the lowest straight."""
    ranks = [ace_high(card) for card in cards]
    if sorted(ranks) == [2, 3, 4, 5, ACE]:
        ranks = [1, 2, 3, 4, 5]
    return poker_value(ranks, in_a_row(ranks), one_suit(cards))


def deuce_to_seven(cards: Sequence[int]) -> Value:
    """The high order reversed, with the ace always high."""
    ranks = [ace_high(card) for card in cards]
    return lowest_wins(poker_value(ranks, in_a_row(ranks), one_suit(cards)))


def ace_to_five(cards: Sequence[int]) -> Value:
    """The ace is low, pairs count against, and straights and flushes are ignored."""
    return lowest_wins(poker_value([ace_low(card) for card in cards], False, False))


def subsets(cards: Sequence[int]) -> Iterator[tuple[int, ...]]:
    for size in range(len(cards) + 1):
        yield from combinations(cards, size)


def badugi(cards: Sequence[int]) -> Value:
    """The most cards of different ranks and suits, then the lowest from the top card down."""
    for size in (4, 3, 2, 1):
        playable = [
            used
            for used in combinations(cards, size)
            if len(set(map(suit, used))) == size == len(set(map(ace_low, used)))
        ]
        if playable:
            break
    return size, *max(lowest_wins(sorted(map(ace_low, used), reverse=True)) for used in playable)


def points(cards: Sequence[int], game: Game) -> int:
    return sum(ace_low(card) if ace_low(card) <= TEN else game.face_points for card in cards)


def twenty_one(cards: Sequence[int], game: Game) -> Value:
    """The most points up to 21, then the most cards."""
    scores = [points([card], game) for card in cards]
    if not game.count_zero_cards:
        scores = [score for score in scores if score]
    choices = [tuple(scores)] if game.over_21 == "bust" else subsets(scores)
    return max(((sum(used), len(used)) for used in choices if sum(used) <= 21), default=BUST)


def draw_value(cards: Sequence[int], game: Game) -> Value:
    """The value of five valid card numbers in the draw half.

    Args:
        cards: Five different card numbers. They are not checked.
        game: A `Game`, as `game()` makes.

    Returns:
        A tuple, of which the greater wins. A bust is the empty tuple.

    Example:
        >>> df.reference.draw_value(df.parse_cards("Ac Kd Qh Ts Tc").tolist(), df.game("21"))
        (21, 5)
    """
    match game.ranking:
        case Ranking(ranks=ranks):
            return (int(ranks[hand_index(cards)]),)
        case "high":
            return high(cards)
        case "2-7":
            return deuce_to_seven(cards)
        case "a-5":
            return ace_to_five(cards)
        case "badugi":
            return badugi(cards)
        case "49":
            return (points(cards, game),)
        case "zero":
            return (-points(cards, game),)
        case _:
            return twenty_one(cards, game)


def omaha_value(hole: Sequence[int], board: Sequence[int]) -> Value:
    """The best high hand from exactly two hole cards and exactly three board cards.

    Args:
        hole: Five card numbers. They are not checked.
        board: Three to five card numbers.

    Returns:
        A tuple, of which the greater wins: the category from 0 to 8, then card ranks up to 14.

    Example:
        >>> hole, board = df.parse_cards("As Ah 7d 4c 2s"), df.parse_cards("Ad Kc Kh")
        >>> df.reference.omaha_value(hole.tolist(), board.tolist())
        (6, 14, 13)
    """
    return max(
        high(two + three) for two in combinations(hole, 2) for three in combinations(board, 3)
    )


def hand_index(cards: Sequence[int]) -> int:
    return sum(comb(card, i + 1) for i, card in enumerate(sorted(cards)))


def every_kind_of_hand() -> Iterator[list[int]]:
    """Enough hands to make every value: all card ranks, each spread over one to four suits."""
    for ranks in combinations_with_replacement(range(13), 5):
        for suits in ("00000", "01230", "01200", "01000", "00123", "00012", "00001"):
            cards = [4 * rank + int(suit) for rank, suit in zip(ranks, suits, strict=True)]
            if len(set(cards)) == 5:
                yield cards


@functools.cache
def ranks_by_value(game: Game) -> dict[Value, int]:
    values = {draw_value(hand, game) for hand in every_kind_of_hand()} - {BUST}
    return {BUST: 0} | {value: rank for rank, value in enumerate(sorted(values), start=1)}


def draw_rank(hole: CardsLike, game: GameLike) -> int:
    """One more than the number of weaker values that five cards can make, or 0 for a bust.

    Args:
        hole: Five cards.
        game: The game, with any house rules. Its first use takes a moment, to list its values.

    Returns:
        The rank in the draw half. Higher wins.

    Raises:
        CardError: The hole is not five different cards.
        GameError: The game is unknown.

    Example:
        >>> df.reference.draw_rank("7c 5d 4h 3s 2c", "2-7")
        7462
    """
    rules = as_game(game)
    value = draw_value(read_cards(hole, "the hole", (5,)), rules)
    return value[0] if isinstance(rules.ranking, Ranking) else ranks_by_value(rules)[value]


def omaha_rank(hole: CardsLike, board: CardsLike) -> int:
    """The rank of `omaha_value` among high hands.

    Args:
        hole: Five cards.
        board: Three to five cards.

    Returns:
        The rank in the Omaha half, from 1 to 7,462. Higher wins.

    Raises:
        CardError: A card is unreadable or in two places, or there are too many or too few.

    Example:
        >>> df.reference.omaha_rank("As Ks 7d 4c 2h", "Qs Js Ts")
        7462
    """
    hand, table = read_cards(hole, "the hole", (5,)), read_cards(board, "the board", (3, 4, 5))
    check_distinct({"the hole": hand, "the board": table})
    return ranks_by_value(GAMES["high"])[omaha_value(hand, table)]
