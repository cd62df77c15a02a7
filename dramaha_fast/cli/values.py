"""Numbers as they are typed after an option."""

import argparse
import re

from ..errors import quoted


def count(text: str) -> int:
    is_number = re.fullmatch(r"[0-9][0-9_]{0,29}(\.[0-9]+)?([eE][0-9]{1,2})?", text.strip())
    number = float(text) if is_number else 0.0
    if number < 1 or not number.is_integer():
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {quoted(text)}")
    return int(number)


def numbers(text: str) -> list[int]:
    parts = re.split(r"\s*[,;/]\s*|\s+", text.strip())
    if not all(re.fullmatch("-?(0|[1-9][0-9]{0,29})", each) for each in parts):
        raise argparse.ArgumentTypeError(
            f"expected whole numbers such as 20,60, with no thousands separator: {quoted(text)}"
        )
    return [int(each) for each in parts]


def chips(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text.strip()):
        raise argparse.ArgumentTypeError(f"expected a whole number of chips, not {quoted(text)}")
    return int(text)


def part(text: str) -> float:
    found = re.fullmatch(
        r"((?:[0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)(?:e-[0-9]{1,2})?)\s*(%?)", text.strip()
    )
    if not found:
        raise argparse.ArgumentTypeError(
            f"expected a part of the pot such as 4.5% or 0.045: {quoted(text)}"
        )
    return float(found[1]) / (100 if found[2] else 1)


def sizes(text: str) -> list[float]:
    found = []
    for size in re.split(r"\s*[,;]\s*|\s+", text.strip().lower()):
        if size == "pot":
            found.append(1.0)
        elif fraction := re.fullmatch("([0-9]{1,6})/([1-9][0-9]{0,5})", size):
            found.append(int(fraction[1]) / int(fraction[2]))
        elif re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?%", size):
            found.append(float(size[:-1]) / 100)
        elif re.fullmatch(r"[0-9]?\.[0-9]+|[1-9]", size):  # 50 could mean 50% or fifty pots
            found.append(float(size))
        else:
            raise argparse.ArgumentTypeError(
                f"expected parts of the pot such as 0.5,1 or 1/2,pot or 50%,100%: {quoted(text)}"
            )
    return found


def street_sizes(text: str) -> list[float | str]:
    """As `sizes`, with all-in, or none."""
    if text.strip().lower() == "none":
        return []
    rest, all_ins = re.subn("(?i)all[ _-]?in", "", text)
    rest = rest.strip(",; ")
    return [
        *(sizes(re.sub(r"[,;]\s*[,;]", ",", rest)) if rest or not all_ins else ()),
        *["all-in"] * all_ins,
    ]


def target(text: str) -> float:
    if (found := part(text)) >= 0.1 and "%" not in text:
        raise argparse.ArgumentTypeError(f"write {found:g}% if that is meant, or {found / 100:g}")
    return found
