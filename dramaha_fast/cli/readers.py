"""Makes the library's arguments of the options that several commands share."""

import argparse
import dataclasses
from collections.abc import Sequence
from typing import Any

from ..cards import Cards, read_cards
from ..errors import DramahaError
from ..games import RULE_VALUES, Game, game
from ..play import Betting
from ..pots import check_seat_count
from ..ranks import ANY_STREET
from .words import split_at_versus

STREETS = {"flop": 3, "turn": 1, "river": 1}
STAKES = ("stacks", "blinds", "antes", "bets", "raise_cap", "sizes", "bomb_pot", "rake", "rake_cap")


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that were typed."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def read_betting(arguments: argparse.Namespace, own: Betting | None = None) -> Betting:
    """The options change `own`, where there is a table already."""
    stakes = given(arguments, *STAKES)
    stacks = list(stakes.get("stacks", (own or Betting()).stacks))
    seats = getattr(arguments, "seat_count", None)
    if "stacks" in stakes and len(stacks) > 1:
        if seats not in (None, len(stacks)):
            raise DramahaError(f"--seats is {seats}, but there are {len(stacks)} --stacks")
    else:
        check_seat_count(seats := seats or (own.seats if own else 2))
        stakes["stacks"] = stacks if len(stacks) == seats else stacks[:1] * seats
    if len(stakes.get("antes", ())) == 1:
        (stakes["antes"],) = stakes["antes"]
    if arguments.betting is not None:
        stakes["structure"] = arguments.betting
    betting = dataclasses.replace(own, **stakes) if own else Betting(**stakes)
    if betting.structure == "limit" and "sizes" in stakes:
        raise DramahaError("--sizes needs --betting pot-limit or --betting no-limit")
    if "rake_cap" in stakes and "rake" not in stakes and not betting.rake:
        raise DramahaError("--rake-cap needs --rake, such as --rake 5%")
    return betting


def read_game(arguments: argparse.Namespace) -> Game:
    return game(arguments.game, **given(arguments, *RULE_VALUES))


def read_board(arguments: argparse.Namespace, start: tuple[int, ...] = ()) -> Cards:
    """The streets that `start` has need not be given again."""
    streets = [street for street in STREETS if getattr(arguments, street) is not None]
    if streets and arguments.board is not None:
        raise DramahaError(f"give the cards with --board or with --{streets[0]}, not both")
    if arguments.board is not None:
        return read_cards(arguments.board, "the board", ANY_STREET)
    known = dict(zip(STREETS, filter(None, (start[:3], start[3:4], start[4:])), strict=False))
    for name in streets:
        known[name] = read_cards(getattr(arguments, name), f"--{name}", [STREETS[name]])
    if list(known) != list(STREETS)[: len(known)]:
        raise DramahaError(f"--{streets[-1]} needs the streets before it")
    return read_cards(sum(known.values(), ()), "the board", ANY_STREET)


def read_seats(words: Sequence[str]) -> list[str]:
    return [seat for side in split_at_versus(words) for seat in side]


def read_hand_and_rivals(arguments: argparse.Namespace) -> tuple[Cards, list[str]]:
    """For `discard`."""
    own, *sides = split_at_versus(arguments.seats)
    lists = [read_seats(words) for words in arguments.against]
    # --against takes all the words after it, so a hand that was typed last has gone there.
    longer = [seats for seats in lists if len(seats) > 1]
    if not own and len(longer) == 1:
        own = [longer[0].pop()]
    if len(own) != 1:
        raise DramahaError("give one hand, and then any opponents: discard HAND vs SEAT SEAT")
    rivals = [seat for seats in sides + lists for seat in seats]
    return read_cards(own[0], "the hand", (5,)), rivals or ["random"]


def read_odds(arguments: argparse.Namespace) -> dict[str, Any]:
    names = ("draws_left", "method", "samples", "precision", "seed", "threads")
    return {"dead": " ".join(arguments.dead)} | {name: getattr(arguments, name) for name in names}
