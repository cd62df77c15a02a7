"""Reads locks in players' words, such as "check bet: fold 60%, call 40% with range:KK"."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from ..errors import DramahaError, quoted
from ..play import Action
from ..ranges import Range, categories
from ..rankings import HANDS
from ..solver.spots import Spot
from ..vectors import draw_table, omaha_table
from .choices import STREET_NAMES, Choices, choices_in
from .moves import follow, read_action, split_phrases
from .seats import as_range, read_seat

_PERCENTAGE = re.compile(r"(?<![0-9.])(?<![0-9],)([0-9]{1,3}(?:\.[0-9]{1,20})?) ?%")
_WITH = re.compile(r"\swith\s", re.IGNORECASE)


def read_locks(
    texts: Sequence[str], spot: Spot, ranges: Sequence[Range]
) -> dict[tuple[int, ...], Floats]:
    """Where several are for one decision, a hand goes by the first that has it."""
    if not texts:
        return {}
    tree, locks = spot.tree(lambda _: 0), dict[tuple[int, ...], Floats]()

    def choices_after(history: list[int]) -> Choices | None:
        return choices_in(spot, history, tree.follow_actions(history)[1].actions)

    for text in texts:
        rule, *hands = _WITH.split(text, maxsplit=1)
        line, _, play = rule.rpartition(":")
        try:
            history, choices = follow(line, choices_after)
            if choices.street != spot.street or choices.actions[0] < Action.FOLD:
                raise DramahaError(
                    f"only the betting on the {STREET_NAMES[spot.street]} can be locked"
                )
            chances, key = _read_chances(play, choices), tuple(each["action"] for each in history)
            if key not in locks:
                locks[key] = np.full((len(chances), HANDS), np.nan)
            is_named = (ranges[choices.seat].weights > 0) & (omaha_table(spot.board) > 0)
            if hands and not (is_named := is_named & _read_hands(hands[0], spot)).any():
                raise DramahaError(f"the {choices.position} has no such hand")
            if is_named.any() and not (is_named := is_named & np.isnan(locks[key][0])).any():
                raise DramahaError("an earlier lock has all its hands: put the narrower one first")
            locks[key][:, is_named] = chances[:, None]
        except DramahaError as error:
            raise DramahaError(f"--lock {quoted(text)}: {error}") from None
    return locks


def _read_chances(text: str, choices: Choices) -> Floats:
    parts = [float(each) for each in _PERCENTAGE.findall(text)] or [100.0]
    words = _PERCENTAGE.sub(",", text)
    phrases = (
        []
        if re.search(r"[%]|[0-9]\.[0-9]|\.[0-9]", words)
        else split_phrases(words.replace("=", " "))
    )
    if len(phrases) != len(parts):
        raise DramahaError(
            "after the actions so far and a colon, give one action, or each with its percentage, "
            "as in 'bet: fold 62.5%, call 37.5%'"
        )
    actions = [read_action(phrase, choices) for phrase in phrases]
    if len(set(actions)) < len(actions):
        raise DramahaError("it names an action twice")
    if abs(sum(parts) - 100) > 1:  # thirds may be rounded
        raise DramahaError(f"its chances add up to {sum(parts):g}%, and not 100%")
    by_action = dict(zip(actions, parts, strict=True))
    return np.array([by_action.get(each, 0) / sum(parts) for each in choices.actions])


def _read_hands(text: str, spot: Spot) -> NDArray[np.bool]:
    half, _, listed = (part.strip().lower() for part in text.partition(":"))
    if half not in ("draw", "omaha"):
        if half and half in {
            label.lower() for each in (spot.game, "high") for label in categories(each)
        }:
            raise DramahaError(f"say which half it goes by, as in draw:{half} or omaha:{half}")
        seat = read_seat(text, spot.game)
        if seat.drew is not None or seat.discard is not None:
            raise DramahaError("it takes hands as they are now, with no draw after a /")
        weights = as_range(seat.hand).weights
        if len(np.unique(weights[weights > 0])) > 1 or 0 < weights.max() < 1:
            raise DramahaError("its hands take no weights: give the actions percentages")
        return weights > 0
    labels = categories(spot.game if half == "draw" else "high")
    known = {label.lower(): label for label in labels[::-1].tolist() if label}
    names = [" ".join(name.split()) for name in listed.split(",")]
    for name in names:
        if name not in known:
            choices = ", ".join(list(known.values())[:24]) + ", ..." * (len(known) > 24)
            raise DramahaError(f"{quoted(name)} is not a category. This half has {choices}")
    ranks = draw_table(spot.game) if half == "draw" else omaha_table(spot.board)
    return np.asarray(np.isin(labels, [known[name] for name in names])[ranks])
