"""Range text that the grammar would read one way, and that players often mean another."""

import re

from ..cards import RANK_PATTERN, SUIT_PATTERN
from ._hand_text import CARD_PATTERN, NUMBER_PATTERN

SET_PATTERN = r"\[[^\[\]]*\]|\$(?i:[bmzlfrw]|n(?![pt]))"  # $np and $nt are shapes
ANY_RANK_PATTERN = rf"{RANK_PATTERN}|[RONPronp*]|{SET_PATTERN}"
ANY_SUIT_PATTERN = rf"{SUIT_PATTERN}|[w-zW-Z]"

TWO_MEANINGS = "this has two likely meanings"


class TextError(Exception):
    """A problem with range text, and its position."""

    def __init__(self, problem: str, position: int) -> None:
        super().__init__(problem, position)
        self.problem, self.position = problem, position


def two_meanings(spellings: str, position: int) -> TextError:
    return TextError(f"{TWO_MEANINGS}: write {spellings}", position)


# What each <NAME> stands for in the regular expressions below.
_PARTS = {
    "RANK": RANK_PATTERN,
    "NAMED": f"{RANK_PATTERN}|{SET_PATTERN}",
    "LETTER": f"{RANK_PATTERN}|[RONPronp]",
    "ANY_RANK": ANY_RANK_PATTERN,
    "SUIT": SUIT_PATTERN,
    "ANY_SUIT": ANY_SUIT_PATTERN,
    "CARD": rf"{CARD_PATTERN}\s*+",
    "NUMBER": rf"{NUMBER_PATTERN}\s*+",
    "TO_100": r"(?:100|[0-9]{1,2})(?:\.[0-9]*+)?|\.[0-9]++",
    "START": r"(?:\A|(?<=[,(]))\s*+",  # of a comma branch
    "END": r"(?=[^\S\n]*+(?:[,)\n]|\Z))",
}


def _compiled(regex: str) -> re.Pattern[str]:
    return re.compile(re.sub("<([A-Z_0-9]+)>", lambda name: f"(?:{_PARTS[name[1]]})", regex))


_VARIABLES_FIRST = "or put rank variables first, as in NAK and ROAK"
_SUITS_FIRST = "or put cards with a suit first, as in KsA and Kd*sAAK"

# Patterns whose last letters may describe the hand as a whole, each with what to write instead.
_ENDINGS = {
    r"(?ai:any|rand|pat|draw|wrap|top|two|nan)": "* for any hand, or these cards in another order",
    r"(\w{0,8})\$m([st])": "{0}:xxxxx for monotone, or {0}[T-7]{1} for a middle card",
    r"(<NAMED>{0,5})((?ai:np|op|tp|nt))": "{0}${1} for the shape, " + _VARIABLES_FIRST,
    r"(?:<NAMED>{2,5}(?ai:o|r|os|ns)|[orOR])": "AxKy for offsuit, AxKyQzJw for rainbow, "
    + _VARIABLES_FIRST,
    r"(<SUIT>{0,4}(?:<ANY_RANK><SUIT>{0,5}){1,5}+)(?:[xX]{2,5}|(?<=[cdhsCDHS♠-♧\ufe0f])[xX])": (
        "{0} if x is any card, or *x for each card of suit x"
    ),
    r"(<ANY_RANK>{0,5}(?=[dD])|<ANY_RANK>{2,5})((?ai:ds|ss))": "{0}${1} for the shape, "
    + _SUITS_FIRST,
    r"(<LETTER>)(?!\1)(<LETTER>)[sS]": (
        "{0}x{1}x for suited, or {1}s{0} for a suit on that card alone"
    ),
    r"(<ANY_RANK>{2,5}(?=<ANY_SUIT>{2})|<ANY_RANK>{1,4}<LETTER>(?=<SUIT>))(<ANY_SUIT>{1,5})": (
        "each card's suit, as in AhKh, {0}:{1} for those suits anywhere, " + _SUITS_FIRST
    ),
}
_ENDING_CHECKS = [(_compiled(rf"{key}\s*+(?:[+-]|\Z)"), to) for key, to in _ENDINGS.items()]

# Numbers and lists as other programs, and other countries, write them.
_AS_ONE_HAND = "AsAhKdQc2s or 75432 for one hand, or [As,Ah,Kd,Qc,2s]* for any of such cards"
_PHRASES = {
    r"@\s*+(0(?=,[0-9])|[0-9]++(?=,[0-9]{1,2}%?<END>)),([0-9]+%?)": (
        "@{0}.{1} with a decimal point, or @{0}, {1} for more hands"
    ),
    r"(?<![^\s,:!(])((?:<NUMBER>%?\s*+-\s*+)?[0-9]{1,2}),([0-9]++\s*+(?:-\s*+<NUMBER>)?%)": (
        "{0}.{1} with a decimal point, or {0}, {1} for both"
    ),
    r":\s*+<TO_100><END>": "a weight as in AA@0.75, or cards as in AA:(75)",
    r"<START>(<CARD>{5})([,:])\s*+(<TO_100>%?)<END>": (
        "a weight as in {0}@0.25, or {0}{1}({2}) for other hands. Range.read takes a saved list"
    ),
    r"\A\s*+\(?\s*+(?:<RANK>\s*+,\s*+){4}<RANK>\s*+\)?\s*+\Z": _AS_ONE_HAND,
}
# Beside "and" or "except", five cards are plainly single ones, as in *!(Kd,8c,3h,2s,Td).
_LOOSE_CARDS = r"<START>(?:(?:<CARD>,\s*+){4}<CARD>|\[\s*+(?:<CARD>,\s*+){4}<CARD>\])(?=<END>|@)"
# MonkerSolver's lists put suited cards in brackets. After a comma, (25) is our own spelling.
_SUITED = r"(?:\A|(?<=,)(?!\s*+\([0-9]{2}\)))\s*+((?:<RANK>|\(<RANK>{2,5}\)){1,4})(?=<END>|@)"


def check_ending(pattern: str, at: int) -> None:
    for regex, spellings in _ENDING_CHECKS:
        if found := regex.match(pattern, at):
            raise _refusal(found, spellings)


def check_phrases(text: str) -> None:
    phrases = _PHRASES if ":" in text or "!" in text else {_LOOSE_CARDS: _AS_ONE_HAND} | _PHRASES
    for regex, spellings in phrases.items():
        # A set is matched too, so that the commas inside it are passed over.
        for found in _compiled(rf"{regex}|(?P<set>{SET_PATTERN})").finditer(text):
            if not found["set"]:
                raise _refusal(found, spellings)
    for found in _compiled(_SUITED).finditer(text) if "(" in text else ():
        groups = [re.findall(RANK_PATTERN, g) for g in re.findall(r"\((\w+)\)", found[1].upper())]
        if groups and all(len(set(ranks)) == len(ranks) for ranks in groups):
            suited = "".join(
                r + suit for ranks, suit in zip(groups, "xyzw", strict=False) for r in ranks
            )
            others, plain = re.sub(r"\(\w+\)", "", found[1]), re.sub("[()]", "", found[1])
            raise two_meanings(
                f"{suited}{others} if brackets mean one suit, or {plain} for any suits",
                found.start(1),
            )


def _refusal(found: re.Match[str], spellings: str) -> TextError:
    """A set is not read yet, and may hold anything."""
    parts = [part if len(part) <= 60 and part.isprintable() else "..." for part in found.groups("")]
    return two_meanings(spellings.format(*(part or "*" for part in parts)), found.start())
