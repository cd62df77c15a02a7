"""The grammar of range text, and its operators. _patterns.py reads what stands between them."""

import functools
import re
from collections.abc import Iterator

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from ..errors import RangeError, quoted
from ..solver._vectors import MAX_MAGNITUDE
from ._hand_lists import HandList, difference, intersection, union
from ._patterns import Matcher, PatternError, macro

MAX_LENGTH = 1_000_000
MAX_NESTING = 20
MAX_WORK = 400_000_000  # hands listed along the way: about 150 times all of them
STEP = 1_000  # what any list costs to make, counted in hands

GRAMMAR = r"""
    either: branch ("," branch)*
    branch: term ((AND | EXCEPT) term)* ("@" WEIGHT)?
    term: (PATTERN | "(" either ")") MACRO* | MACRO+

    AND: ":"
    EXCEPT: "!"
    MACRO: /\$(ds|ss|np)/i
    WEIGHT: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
    PATTERN: /([^\s,:!()@$\[]|\[[^\]]*\])([^,:!()@$\[]+|\[[^\]]*\])*/
    %ignore /\s+/
"""

# A pasted list has one whole hand on each line. Such a line break reads as a comma.
_CARD = r"(?:10|[2-9TJQKA])[cdhs♣♧♦♢♥♡♠♤][\ufe0e\ufe0f]?[^\S\n]*"
_LISTED_HAND = re.compile(
    rf"^([^\S\n]*(?:{_CARD}){{5}}(?:@[^\S\n]*[0-9.e+-]+[^\S\n]*)?)\n(?=\s*[0-9TJQKA])",
    re.IGNORECASE | re.MULTILINE,
)


@functools.cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="either", parser="lalr")


def parse_range(text: str) -> HandList:
    if len(text) > MAX_LENGTH:
        raise RangeError(f"range text is limited to {MAX_LENGTH:,} characters, not {len(text):,}")
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.matcher, self.work = text, Matcher(), 0
        # A long list often narrows each of its hands by the same wide pattern.
        self.recent: dict[str, HandList] = {}

    def error(self, problem: str, at: int) -> RangeError:
        place = quoted(self.text[at : at + 12]) if at < len(self.text) else "the end"
        before = f", after {quoted(self.text[max(0, at - 12) : at])}" if at else ""
        return RangeError(f"range text, position {at} ({place}{before}): {problem}")

    def read(self) -> HandList:
        self._check_pitfalls()
        try:
            tree = _parser().parse(_LISTED_HAND.sub(r"\1,", self.text.replace("\r", "\n")))
        except UnexpectedInput as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            at = len(self.text) if ended else error.pos_in_stream or 0
            problem = "the text stops short" if ended else "this does not belong here"
            if self.text[at : at + 1] == "$":
                problem = "the shapes are $ds, $ss and $np, and follow a pattern"
            raise self.error(problem, at) from None
        return self._either(tree)

    def _check_pitfalls(self) -> None:
        if found := re.search("%", self.text):
            raise self.error(
                "use Range.top(0.15, game) for 15%, and @0.5 for a weight", found.start()
            )
        if found := re.search(r"@\s*0,[0-9]", self.text):
            raise self.error("write a weight with a decimal point, as in @0.5", found.start())
        depth = 0
        for bracket in re.finditer("[()]", self.text):
            depth += 1 if bracket[0] == "(" else -1
            if depth > MAX_NESTING:
                raise self.error(f"brackets nest at most {MAX_NESTING} deep", bracket.start())

    def _charged(self, hands: HandList) -> HandList:
        self.work += STEP + len(hands.indexes)
        if self.work > MAX_WORK:
            raise RangeError(
                f"the terms of this range list more than {MAX_WORK:,} hands between them: "
                "merge some, or give weights instead"
            )
        return hands

    def _either(self, tree: Tree[Token]) -> HandList:
        branches = dict.fromkeys(tree.children) if len(tree.children) > 1 else tree.children
        return union(self._charged(self._branch(branch)) for branch in branches)

    def _branch(self, tree: Tree[Token] | Token) -> HandList:
        assert isinstance(tree, Tree)
        parts = tree.children
        weight = parts[-1] if isinstance(parts[-1], Token) else None
        terms = parts[0 : len(parts) - (weight is not None) : 2]
        signs = [":", *parts[1::2]]
        hands = functools.reduce(
            lambda first, second: self._charged(intersection(first, second)),
            self._lists([term for sign, term in zip(signs, terms, strict=False) if sign == ":"]),
        )
        # Left to right, each "except" removes the same hands wherever it stands in the chain.
        if excepted := [term for sign, term in zip(signs, terms, strict=False) if sign == "!"]:
            removed = union(
                self._charged(functools.reduce(intersection, self._lists([term]), hands))
                for term in excepted
            )
            hands = difference(hands, removed)
        if weight is None:
            return hands
        if float(weight) * max(1, hands.weights.max(initial=0)) > MAX_MAGNITUDE:
            raise self.error(f"a weight is at most {MAX_MAGNITUDE:g}", weight.start_pos or 0)
        return hands.scaled(float(weight))

    def _lists(self, terms: list[Tree[Token] | Token]) -> Iterator[HandList]:
        """The lists that a hand must be in, to be in all these terms."""
        for term in terms:
            assert isinstance(term, Tree)
            for part in term.children:
                if isinstance(part, Tree):
                    yield self._either(part)
                elif part.type == "MACRO":
                    yield macro(part.lower())
                else:
                    try:
                        yield self._pattern(part.rstrip())
                    except PatternError as error:
                        problem, offset = error.args
                        raise self.error(problem, (part.start_pos or 0) + offset) from None

    def _pattern(self, text: str) -> HandList:
        hands = self.recent.pop(text, None) or union(map(self._charged, self.matcher.lists(text)))
        self.recent = dict([*self.recent.items(), (text, hands)][-4:])
        return hands
