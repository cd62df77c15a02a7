"""Cards as numbers and as text. A card is `4 * rank + suit`."""

import functools
import math
import operator
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from .errors import CardError, DramahaError, check_ordered, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = 52
FULL_DECK = (1 << DECK) - 1
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
MAX_TEXT = 10_000
MAX_AXES = 16

CardsLike: TypeAlias = str | Collection[Any] | NDArray[np.integer[Any]]

# The cards whose type shows how many rows they are. A list of strings may be one row or many.
# Overloads list `Rows` first, so that an array of unknown shape is taken for many rows.
_Integers: TypeAlias = np.dtype[np.integer[Any]]
OneRow: TypeAlias = str | Sequence[int] | Set[int] | np.ndarray[tuple[int], _Integers]
Rows: TypeAlias = Sequence[Sequence[int]] | np.ndarray[tuple[int, int], _Integers]

RANK_SPELLINGS = {"10": 8} | {
    letter: rank for rank, name in enumerate(RANKS) for letter in (name, name.lower())
}
SUIT_SPELLINGS = {
    letter: suit
    for suit, letters in enumerate(("cC♣♧", "dD♦♢", "hH♥♡", "sS♠♤"))
    for letter in letters
}
RANK_PATTERN = "10|[2-9TJQKAtjqka]"
SUIT_PATTERN = f"[{''.join(SUIT_SPELLINGS)}][\ufe0e\ufe0f]?"
_TOKEN = re.compile(
    rf"({RANK_PATTERN})({SUIT_PATTERN})|[\s,\-\u2010-\u2015()\[\]{{}}]+|(.)", re.DOTALL
)


class Cards(tuple[int, ...]):
    """A tuple of card numbers that prints as text. Results hold their cards in these.

    It can be passed wherever cards are taken.

    Args:
        cards: Text, or card numbers, each `4 * rank + suit`. They are checked where they are used.

    Example:
        >>> cards = df.Cards([51, 45])
        >>> cards, cards[0]
        (Cards('As Kd'), 51)
    """

    __slots__ = ()

    def __new__(cls, cards: Iterable[int] | str = ()) -> Self:
        return tuple.__new__(cls, _scan(cards) if isinstance(cards, str) else cards)

    def __str__(self) -> str:
        return " ".join(NAMES[card] for card in self)

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def parse_cards(text: CardsLike) -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    """Turns one row of cards into card numbers, `4 * rank + suit`.

    Ranks count from 0 in the order 23456789TJQKA, and suits in the order cdhs.

    Args:
        text: Text such as "As Kd 10h", "askd" or "[A♠, K♦]", or a list whose items are card
            numbers, card strings or PokerKit cards.

    Returns:
        A uint8 array, in the order given.

    Raises:
        CardError: A card is unreadable, is not from 0 to 51, or appears twice.
        TypeError: An item is of another type, such as a float.

    Example:
        >>> df.parse_cards("A♠ kd, 10h")
        array([51, 45, 34], dtype=uint8)
    """
    return np.array(read_cards(text, "the cards"), np.uint8)


@overload
def format_cards(cards: Rows) -> list[str]: ...
@overload
def format_cards(cards: OneRow | int) -> str: ...
@overload
def format_cards(cards: CardsLike) -> str | list[Any]: ...
def format_cards(cards: CardsLike | int) -> str | list[Any]:
    """Turns card numbers into text.

    Args:
        cards: One card, one row of cards, or rows of cards along the last axis.

    Returns:
        A string such as "As Kd Th" for one card or one row. Rows give a list with a string for
        each, nested as they are.

    Raises:
        CardError: A card is unreadable or is not from 0 to 51, or the rows differ in length.
        TypeError: A card is of the wrong type, or the rows are in a set.

    Example:
        >>> df.format_cards([51, 45, 34])
        'As Kd Th'
        >>> df.format_cards([[0, 1], [50, 51]])
        ['2c 2d', 'Ah As']
    """
    array = card_array(cards, "the cards")
    for *row, place in np.argwhere((array < 0) | (array >= DECK))[:1].tolist():
        _in_deck(int(array[(*row, place)]), "the cards", row_label(tuple(row)))
    texts = [str(Cards(array[row].tolist())) for row in np.ndindex(array.shape[:-1])]
    nested: str | list[Any] = np.array(texts, object).reshape(array.shape[:-1]).tolist()
    return nested


def read_cards(cards: CardsLike | int, name: str, sizes: Collection[int] | None = None) -> Cards:
    """One group of different cards, in the order given."""
    if isinstance(cards, str):
        try:
            group = _scan(cards)
        except CardError as error:
            raise CardError(f"{name}: {error}") from None
    elif isinstance(cards, tuple) and (not cards or type(cards) is Cards):
        group = Cards(_in_deck(card, name) for card in cards)
    else:
        array = card_array(cards, name)
        if array.ndim > 1 or array.size > DECK:
            raise CardError(f"{name} must be one row of cards, not an array of shape {array.shape}")
        group = Cards(_in_deck(card, name) for card in array.tolist())
    if len(set(group)) < len(group):
        check_distinct({name: group})
    if sizes is not None:
        check_size(len(group), name, sizes)
    return group


def refuse_bare_number(discard: object) -> None:
    if isinstance(discard, int | np.integer | np.ndarray) and np.ndim(discard) == 0:
        raise CardError(
            f"a bare {quoted(discard)} may be a count, a mask or a card: name the cards to throw, "
            "as text or in a list"
        )


def read_dead(dead: CardsLike | None) -> Cards:
    return read_cards(() if dead is None else dead, "the dead cards")


def check_size(size: int, name: str, sizes: Collection[int]) -> None:
    if size not in sizes:
        *others, last = map(str, sizes)
        allowed = f"{', '.join(others)} or {last}" if others else last
        raise CardError(f"{name} must have {allowed} cards, not {size}")


def check_distinct(groups: Mapping[str, Iterable[int]], where: str = "") -> None:
    """Raises for the first card that is out of range or in two places."""
    owners: dict[int, str] = {}
    for name, cards in groups.items():
        for card in cards:
            if _in_deck(card, name, where) in owners:
                owner = owners[card]
                places = f"twice in {name}" if owner == name else f"in both {owner} and {name}"
                raise CardError(f"{where}{NAMES[card]} is {places}")
            owners[card] = name


def card_set(cards: Iterable[int]) -> int:
    """Bit `c` for card `c`."""
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


def cards_in(bits: int) -> Cards:
    return Cards(card for card in range(DECK) if bits >> card & 1)


def cards_in_mask(hand: Iterable[int], mask: int) -> Cards:
    """The cards that a discard mask throws: bit `i` for the hand's `i`-th lowest."""
    return Cards(card for place, card in enumerate(sorted(hand)) if mask >> place & 1)


def card_array(cards: CardsLike | int, name: str) -> NDArray[np.integer[Any]]:
    """Cards along the last axis. An integer array comes back as it is, for C to check."""
    if not isinstance(cards, np.ndarray) and hasattr(cards, "__array__"):
        cards = np.asarray(cards)
    if isinstance(cards, np.ndarray):
        cards = unmasked(cards, name)
        if cards.dtype.kind in "iu":
            return np.atleast_1d(cards)
        if cards.size == 0:
            return np.empty(cards.shape, np.uint8)
        if cards.dtype.kind not in "UOT":
            is_hand_vector = cards.shape == (math.comb(DECK, 5),)
            found = "a Range or other hand vector" if is_hand_vector else cards.dtype
            raise TypeError(f"{name} must be integers or text, not {found}")
    if (plain := _plain_rows(cards)) is not None:
        return plain
    nested = _nested_numbers(cards, name, ())
    try:
        return np.array(nested, np.uint8, ndmin=1)
    except ValueError:
        raise CardError(f"{name}: rows are nested to different depths or lengths") from None


def unmasked(array: Any, name: str) -> NDArray[Any]:
    """`np.asarray` would drop a mask, and expose whatever lies beneath it."""
    if hasattr(array, "mask") and np.ma.is_masked(array):
        raise DramahaError(f"there are masked entries in {name}")
    return np.asarray(array)


def row_label(row: tuple[int, ...]) -> str:
    return f"row {row[0] if len(row) == 1 else row}: " if row else ""


def _in_deck(card: int, name: str, where: str = "") -> int:
    if not 0 <= card < DECK:
        raise CardError(f"{where}{quoted(card)} in {name} is not a card: cards are 0 to 51")
    return operator.index(card)  # a NumPy integer would overflow in a card set


def _plain_rows(rows: Any) -> NDArray[np.uint8] | None:
    """A list of equal rows of card numbers, with no loop in Python. None for anything else."""
    if type(rows) is not list or not set(map(type, rows)) <= {list, tuple, Cards}:
        return None
    if len(set(map(len, rows))) != 1 or set(map(type, chain.from_iterable(rows))) != {int}:
        return None
    if not set(chain.from_iterable(rows)) <= set(range(DECK)):
        return None
    return np.fromiter(chain.from_iterable(rows), np.uint8).reshape(len(rows), -1)


def _nested_numbers(item: Any, name: str, path: tuple[int, ...]) -> Any:
    """Nested lists of card numbers. Within a list, text is one card or else a whole row."""
    if isinstance(item, np.ndarray | np.generic):
        item = item.tolist()
    elif _is_pokerkit_card(item):
        item = f"{item.rank}{item.suit}"
    if isinstance(item, int) and not isinstance(item, bool):
        return _in_deck(item, name, row_label(path[:-1]))
    if isinstance(item, str):
        try:
            cards = _scan(item)
        except CardError as error:
            row = path if len(item) > 3 else path[:-1]
            raise CardError(f"{row_label(row)}{error}") from None
        return cards[0] if len(cards) == 1 else cards
    if not isinstance(item, Collection) or isinstance(item, bytes | bytearray | Mapping):
        advice = ": pass it through list()" if isinstance(item, Iterator) else ""
        raise TypeError(
            f"{row_label(path[:-1])}{name} must be integers or text, not {quoted(item)}{advice}"
        )
    if len(path) >= MAX_AXES:
        raise CardError(f"{name} is nested more than {MAX_AXES} deep")
    rows = [
        part if type(part) is int and 0 <= part < DECK else _nested_numbers(part, name, (*path, i))
        for i, part in enumerate(item)
    ]
    sizes = [None if isinstance(row, int) else len(row) for row in rows]
    if any(size is not None for size in sizes):
        check_ordered(item, f"rows of cards ({name})")
    if len(set(sizes)) > 1:
        usual = 5 if 5 in sizes else sizes[0]
        odd = next(i for i, size in enumerate(sizes) if size != usual)
        here, there = (1 if size is None else size for size in (sizes[odd], usual))
        raise CardError(
            f"{row_label((*path, odd))}a length of {here} in {name}, where another row has {there}"
        )
    return rows


def _is_pokerkit_card(item: Any) -> bool:
    """Whoever holds such a card has imported PokerKit, so there is no need to import it here."""
    pokerkit = sys.modules.get("pokerkit")
    return pokerkit is not None and isinstance(item, pokerkit.Card)


def _scan(text: str) -> Cards:
    if len(text) > MAX_TEXT:
        raise CardError(f"card text is limited to {MAX_TEXT:,} characters, not {len(text):,}")
    return _scan_short(text)


@functools.lru_cache(maxsize=512)  # in C: a lookup in the shared cache would slow one-hand calls
def _scan_short(text: str) -> Cards:
    cards = []
    for token in _TOKEN.finditer(text):
        rank, suit, stray = token.groups()
        if stray:
            raise CardError(
                f"cannot read {quoted(text[token.start() : token.start() + 2])} at position "
                f"{token.start()} of {quoted(text)}: a card is a rank ({RANKS} or 10) and then "
                f"a suit ({SUITS})"
            )
        if rank:
            cards.append(4 * RANK_SPELLINGS[rank] + SUIT_SPELLINGS[suit[0]])
    return Cards(cards)
