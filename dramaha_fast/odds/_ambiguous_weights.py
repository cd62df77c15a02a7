"""Checks on parsed range text, for weights and lists as other programs write them.

The trees are those of the grammar in _range_text.py.
"""

import itertools
import re
from typing import TypeAlias

from lark import Token, Tree

from ._ambiguous_patterns import TextError, loose_cards, two_meanings
from ._hand_text import CARD_PATTERN, NUMBER_PATTERN, read_number

Node: TypeAlias = Tree[Token]

_CARD = re.compile(CARD_PATTERN)
_HAND = re.compile(rf"(?:{CARD_PATTERN}\s*+){{5}}")
_NUMBER = re.compile(rf"({NUMBER_PATTERN}%?)[^\S\n]*+(?:\n|\Z)")
_READABLE_NUMBER = re.compile(r"(?:10|[2-9])+|.*%")


def subtrees(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def weight_of(branch: Node) -> Token | None:
    last = branch.children[-1]
    return last if isinstance(last, Token) else None


def signed_terms(branch: Node) -> list[tuple[str, Node]]:
    """Each term of a branch with the sign before it. The first counts as an "and"."""
    signs = [child for child in branch.children if child in (":", "!")]
    return list(zip(map(str, [":", *signs]), subtrees(branch), strict=True))


def check_either(either: Node) -> float | None:
    """Refuses what has two likely meanings. Returns the largest weight given, if any is."""
    branches = subtrees(either)
    patterns = [_lone_pattern(branch) for branch in branches]
    for pattern, following in itertools.pairwise(patterns):
        if pattern and following and _HAND.fullmatch(pattern):
            _check_number(pattern, ",", following)
    cards = [pattern for pattern in patterns if pattern and _CARD.fullmatch(pattern.rstrip())]
    if len(cards) == len(branches) and len(cards) % 5 == 0:
        raise loose_cards(",".join(card.rstrip() for card in cards[:5]), cards[0].start_pos or 0)
    weights = [_check_branch(branch) for branch in branches]
    return max(_on_one_scale(weights, branches), default=None)


def _check_branch(branch: Node) -> float | None:
    terms, weight = signed_terms(branch), weight_of(branch)
    if len(terms) > 1 and terms[-1][0] == ":" and weight is None:
        before, last = (_lone_pattern(term) for _, term in terms[-2:])
        # AA:15% is "aces among the best 15%", but one hand is not narrowed like that.
        if last and ("%" not in last or (before and _HAND.fullmatch(before))):
            _check_number(before if len(terms) == 2 else None, ":", last)
    weights, parts = [], []
    for sign, term in terms:
        for part in term.children:
            largest = check_either(part) if isinstance(part, Tree) else None
            if sign == ":":
                weights.append(largest)
                parts.append(term)
    smallest = min(_on_one_scale(weights, parts), default=None)
    if weight is None:
        return smallest
    return read_number(weight) * (1 if smallest is None else smallest)


def _lone_pattern(node: Node) -> Token | None:
    """The pattern that is the whole of a branch or term, with no brackets around it."""
    if len(node.children) > 1:
        return None
    (child,) = node.children
    if isinstance(child, Tree):
        return None if child.data == "either" else _lone_pattern(child)
    return child if child.type == "PATTERN" else None


def _check_number(before: str | None, sign: str, pattern: Token) -> None:
    """`AA:75` and `AsAhKdQc2s,25`, where the digits may be a weight."""
    found = _NUMBER.match(pattern)
    if not found or (value := read_number(found[1])) > 100:
        return
    number, at = found[1], pattern.start_pos or 0
    hands = " ".join(before.split()) if before and before.isprintable() else ""
    weighted = f"{hands[:60]}@{value / 100 if value > 1 else value:g} for a weight"
    if not _READABLE_NUMBER.fullmatch(number):
        raise TextError(f"write {weighted}, or read a saved list with Range.read", at)
    purpose = "the best hands" if "%" in number else "cards"
    raise two_meanings(weighted, f"{hands[:60]}{sign}({number}) for {purpose}", at)


def _on_one_scale(weights: list[float | None], nodes: list[Node]) -> list[float]:
    """The weights of parts that meet, with 1 for a part that has none, or [] if no part has one.

    In `AA@50,KK` the 50 may be a percentage, and then kings would have 100 rather than 1.
    """
    given = [weight for weight in weights if weight is not None]
    if not given or len(given) == len(weights):
        return given
    if (largest := max(given)) > 1:
        branches = nodes[weights.index(largest)].find_data("branch")
        token = max(filter(None, map(weight_of, branches)), key=read_number)
        value = read_number(token)
        raise two_meanings(
            f"@{value / 100:g} for {value:g}%",
            f"a weight such as @1 on every part beside it for {value:g} times as much",
            token.start_pos or 0,
        )
    return [*given, 1]
