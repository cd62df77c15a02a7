"""The slots of a pattern, and the cards that may fill them.

A pattern is up to five slots, each the set of cards that may fill it. Variables and braces tie
slots together, so each way to settle them gives one list of plain card sets. C finds the hands
that fit such a list.
"""

import functools
import itertools
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ..cards import FULL_DECK, RANKS, SUITS

RANK_VARIABLES, SUIT_VARIABLES = "ronp", "wxyz"

_CARDS_OF_RANK = [0b1111 << 4 * rank for rank in range(13)]
_CARDS_OF_SUIT = [sum(1 << card for card in range(suit, 52, 4)) for suit in range(4)]


@dataclass(frozen=True)
class Slot:
    """One card of a pattern. A rank or suit is a number, a variable's letter or None for any."""

    rank: int | str | None = None
    suit: int | str | None = None
    members: frozenset["Slot"] = frozenset()  # of a set in brackets, which stands for the rank
    braces: int | None = None  # the slots within one pair of braces share a number

    @property
    def is_whole_card(self) -> bool:
        return isinstance(self.rank, int) and isinstance(self.suit, int)

    def variables(self) -> set[str]:
        own = {part for part in (self.rank, self.suit) if isinstance(part, str)}
        return own.union(*(member.variables() for member in self.members))

    def cards(self, values: dict[str, int]) -> int:
        """The set of cards that fit, given a value for each of the pattern's variables."""
        cards = _cards_with(self.rank, _CARDS_OF_RANK, RANK_VARIABLES, values)
        cards &= _cards_with(self.suit, _CARDS_OF_SUIT, SUIT_VARIABLES, values)
        if self.members:
            cards &= functools.reduce(operator.or_, (each.cards(values) for each in self.members))
        return cards

    def __str__(self) -> str:
        """The text of a slot that is no set."""
        rank = RANKS[self.rank] if isinstance(self.rank, int) else (self.rank or "*").upper()
        return rank + (SUITS[self.suit] if isinstance(self.suit, int) else self.suit or "")


Slots: TypeAlias = tuple[Slot, ...]
CardSets: TypeAlias = tuple[int, ...]


def _cards_with(
    part: int | str | None, cards_of: list[int], variables: str, values: dict[str, int]
) -> int:
    """The cards that have a slot's rank, or its suit."""
    if part is None:
        return FULL_DECK
    if isinstance(part, str):
        return cards_of[values[part]]
    # A variable differs from what is named, whichever member of a set that is.
    if part in map(values.get, variables):
        return 0
    return cards_of[part]


def card_sets(slots: Slots) -> Iterator[CardSets]:
    """One sorted list of card sets for each way to settle the variables and braces. Some repeat."""
    groups = [[s for s in slots if s.braces == braces] for braces in {s.braces for s in slots}]
    for values in _variable_values(slots):
        choices = []
        for group in groups:
            sets = tuple(slot.cards(values) for slot in group)
            choices.append({sets} if group[0].braces is None else _with_different_ranks(sets))
        for choice in itertools.product(*choices):
            yield tuple(sorted(itertools.chain(*choice)))


def _variable_values(slots: Slots) -> Iterator[dict[str, int]]:
    letters = set().union(*(slot.variables() for slot in slots))
    ranks = [letter for letter in RANK_VARIABLES if letter in letters]
    suits = [letter for letter in SUIT_VARIABLES if letter in letters]
    for rank_values in itertools.permutations(range(13), len(ranks)):
        for suit_values in itertools.permutations(range(4), len(suits)):
            yield dict(zip(ranks + suits, rank_values + suit_values, strict=True))


def _with_different_ranks(sets: CardSets) -> set[CardSets]:
    """Every way to narrow each set to one rank of its own.

    If there is none, it gives sets that no hand fits, so that the search still counts as work.
    """
    ways: set[CardSets] = {()}
    for cards in sorted(sets, key=int.bit_count):
        ways = {
            tuple(sorted((*way, cards & of_rank)))
            for way in ways
            for of_rank in _CARDS_OF_RANK
            if cards & of_rank and not sum(way) & of_rank
        }
    return ways or {(0,) * len(sets)}
