"""One decision as everyone can see it, at a table or in a spot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..play import Action, Betting, Seen
from ..solver.reports import name_action
from ..solver.spots import Spot
from .reports import Report

STREET_NAMES = ("preflop", "flop", "turn", "river")
SPOT_SEATS = ("first seat", "second seat")

_FROM_THE_BUTTON = ("button", "cutoff", "hijack", "lojack")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Choices(NamedTuple):
    """`actions` has one mask for each number of cards to draw, and `totals` what each raise goes
    to. `bets` has the totals that this round's bets went to, where the big blind counts as one."""

    betting: Betting
    seat: int
    position: str
    street: int
    pot: int
    behind: int
    to_call: int
    actions: Sequence[int]
    totals: dict[int, int]
    raise_range: tuple[int, int]
    bets: list[int]

    def name(self, action: int, amount: int | None = None) -> str:
        """In words that `split_phrases` reads back."""
        total = amount or self.totals.get(action, 0)
        return name_action(action, self.to_call, total, bool(self.bets))

    @property
    def names(self) -> list[str]:
        return [self.name(action) for action in self.actions]

    @property
    def board_size(self) -> int:
        return self.street + 2 if self.street else 0

    @property
    def turn(self) -> Report:
        stage = "draw" if self.actions[0] < Action.FOLD else STREET_NAMES[self.street]
        return {"round": stage, "seat": self.seat, "position": self.position}


def is_drawing(seen: Seen) -> bool:
    return bool(seen.legal[0, 0])


def choices_at(seen: Seen) -> Choices:
    seat, street, betting = int(seen.seat[0]), int(seen.street[0]), seen.betting
    counts = [2**count - 1 for count in range(seen.game.max_draw + 1)]
    actions = counts if is_drawing(seen) else np.flatnonzero(seen.legal[0]).tolist()
    is_bet = (seen.history_streets[0] == street) & (seen.history[0] >= Action.RAISE)
    bets = 0 if street else betting.big_blind, *seen.history_amounts[0][is_bet].tolist()
    return Choices(
        betting=betting,
        seat=seat,
        position=seat_name(seat, betting),
        street=street,
        pot=int(seen.pot[0]),
        behind=int(seen.stacks[0, seat]),
        to_call=int(seen.to_call[0]),
        actions=actions,
        totals={
            each: total
            for each, total in enumerate(seen.raise_to[0].tolist(), Action.RAISE)
            if total
        },
        raise_range=(int(seen.least_raise_to[0]), int(seen.most_raise_to[0])),
        bets=[total for total in bets if total],
    )


def choices_in(spot: Spot, history: Sequence[int], actions: Sequence[int]) -> Choices | None:
    """`actions` are the tree's after this history. None once the hand is over."""
    play, bets = spot.play(), []
    for action in history:
        bets.append((play.street, play.raise_total(action)))
        play.step(action)
    if play.player is None or not actions:
        return None
    return Choices(
        betting=spot.betting,
        seat=play.player,
        position=SPOT_SEATS[play.player],
        street=play.street,
        pot=play.pot,
        behind=play.stacks[play.player],
        to_call=play.to_call,
        actions=actions,
        totals={each: play.raise_total(each) for each in actions if each >= Action.RAISE},
        raise_range=play.raise_range or (0, 0),
        bets=[total for street, total in bets if total and street == play.street],
    )


def seat_name(seat: int, betting: Betting) -> str:
    from_the_button = betting.seats - 1 - seat
    if not from_the_button:
        return "button"
    if not betting.big_blind:
        return f"{_ORDINALS[seat]} seat"
    if betting.seats == 2:
        return "big blind"
    if seat < (blinds := len(betting.blinds)):
        return "straddler" if seat > 1 else "big blind" if seat or blinds == 1 else "small blind"
    if from_the_button < len(_FROM_THE_BUTTON):
        return _FROM_THE_BUTTON[from_the_button]
    return "UTG seat" if seat == blinds else f"UTG+{seat - blinds} seat"
