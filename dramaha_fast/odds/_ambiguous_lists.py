"""Checks on parsed range text, for weights and lists as other programs write them.

The trees are those of the grammar in _range_text.py.
"""

import re
from typing import TypeAlias

from lark import Token, Tree

from ..cards import RANK_PATTERN
from ._ambiguous_patterns import TextError, two_meanings
from ._hand_text import CARD_PATTERN, NUMBER_PATTERN, read_number

Node: TypeAlias = Tree[Token]

_CARD = re.compile(CARD_PATTERN)
_CARD_OR_RANK = re.compile(f"{CARD_PATTERN}|{RANK_PATTERN}")
_SET_OF_FIVE = re.compile(rf"\[((?:\s*+{CARD_PATTERN}\s*+,){{4}}\s*+{CARD_PATTERN})\s*+\]\s*+")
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


def check_weights(either: Node) -> float | None:
    """Refuses weights with two likely meanings. Returns the largest weight given, if any is."""
    branches = subtrees(either)
    patterns = [_lone_pattern(branch) for branch in branches]
    for branch, pattern, following in zip(branches, patterns, patterns[1:], strict=False):
        if pattern and following and _HAND.fullmatch(pattern):
            _check_number(branch, ",", following)
    weights = [_check_branch(branch) for branch in branches]
    return max(_on_one_scale(weights, branches), default=None)


def check_loose_cards(either: Node) -> None:
    """Refuses `As,Ah,Kd,Qc,2s`, `[As,Ah,Kd,Qc,2s]` and `7,5,4,3,2`, which may be one hand.

    Beside "and" or "except" they are plainly single cards, as in `*!(Kd,8c,3h,2s,Td)`.
    """
    branches = subtrees(either)
    one_card = _CARD_OR_RANK if len(branches) == 5 else _CARD
    cards: list[Token] = []
    for branch in branches:
        pattern = _lone_pattern(branch)
        cards = [*cards, pattern] if pattern and one_card.fullmatch(pattern.rstrip()) else []
        if len(cards) == 5:
            raise _one_hand_or_any_card(",".join(cards), cards[0])
        term, *other_terms = subtrees(branch)
        part = term.children[0]
        if other_terms:
            continue
        if isinstance(part, Tree):
            check_loose_cards(part)
        elif found := _SET_OF_FIVE.fullmatch(part):
            raise _one_hand_or_any_card(found[1], part)


def _one_hand_or_any_card(cards: str, first: Token) -> TextError:
    cards = "".join(cards.split())
    one_hand = f"{cards.replace(',', '')} for one hand"
    return two_meanings(one_hand, f"[{cards}]* for any of these cards", first.start_pos or 0)


def _check_branch(branch: Node) -> float | None:
    """As `check_weights`. An "and" takes the smaller weight, and an "except" has no say in it."""
    terms, weight = signed_terms(branch), weight_of(branch)
    if len(terms) > 1 and terms[-1][0] == ":" and weight is None:
        before, last = (_lone_pattern(term) for _, term in terms[-2:])
        # AA:15% is "aces among the best 15%", but one hand is not narrowed like that.
        if last and ("%" not in last or (before and _HAND.fullmatch(before))):
            _check_number(terms[0][1] if len(terms) == 2 else branch, ":", last)
    weights, parts = [], []
    for sign, term in terms:
        for part in term.children:
            largest = check_weights(part) if isinstance(part, Tree) else None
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


def _check_number(before: Node, sign: str, pattern: Token) -> None:
    """`AA:75` and `AsAhKdQc2s,25`, where the digits may be a weight."""
    found = _NUMBER.match(pattern)
    if not found or (value := read_number(found[1])) > 100:
        return
    number, at = found[1], pattern.start_pos or 0
    hands = _short_text(before)
    weighted = f"{hands}@{value / 100 if value > 1 else value:g} for a weight"
    if not _READABLE_NUMBER.fullmatch(number):
        raise TextError(f"write {weighted}, or read a saved list with Range.read", at)
    purpose = "the best hands" if "%" in number else "cards"
    raise two_meanings(weighted, f"{hands}{sign}({number}) for {purpose}", at)


def _on_one_scale(weights: list[float | None], nodes: list[Node]) -> list[float]:
    """The weights of parts that meet, with 1 for a part that has none, or [] if no part has one.

    In `AA@50,KK` the 50 may be a percentage, and then kings would have 100 rather than 1.
    """
    given = [weight for weight in weights if weight is not None]
    if not given or len(given) == len(weights):
        return given
    if max(given) <= 1:
        return [*given, 1]
    branches = nodes[weights.index(max(given))].find_data("branch")
    weighted = [(token, branch) for branch in branches if (token := weight_of(branch))]
    token, heaviest = max(weighted, key=lambda pair: read_number(pair[0]))
    weight, bare = read_number(token), nodes[weights.index(None)]
    raise two_meanings(
        f"{_short_text(heaviest)}@{weight / 100:g} for {weight:g}%",
        f"give all beside it a weight, as in {_short_text(bare)}@1, for {weight:g} times as much",
        token.start_pos or 0,
    )


def _short_text(node: Node) -> str:
    """For messages: the text of a branch or term that is one short pattern, or else dots."""
    terms = [node] if node.data == "term" else subtrees(node)
    pattern = _lone_pattern(terms[0]) if len(terms) == 1 else None
    text = (pattern or "").rstrip()
    return text if 0 < len(text) <= 30 and text.isprintable() else "..."
