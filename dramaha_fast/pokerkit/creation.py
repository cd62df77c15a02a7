"""Sets up a hand."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Literal

from pokerkit import Automation, BettingStructure, Deck, Opening, Street

from .._chunks import read_seed
from ..errors import DramahaError, quoted, whole_number
from ..games import GameLike, as_game
from ..pots import check_seat_count
from .hands import OmahaHand, draw_hand_type
from .state import DramahaState

STRUCTURES = {
    "limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}
LIMIT_CAP = 4


def create_state(
    game: GameLike,
    stacks: Sequence[int] = (200,) * 6,
    blinds: Sequence[int] = (1, 2),
    betting: Literal["limit", "pot-limit", "no-limit"] = "limit",
    antes: int = 0,
    seed: int | None = None,
    *,
    bets: Sequence[int] | None = None,
    raise_cap: int | None = None,
    automations: Iterable[Automation] = tuple(Automation),
) -> DramahaState:
    """Starts a hand. Seats are listed from the button's left, and each pays `antes`.

    `bets` is the small and big bet, or without a fixed limit the least bet early and late.
    `raise_cap` is the most bets in a round, counting the big blind as one. By default all is
    automatic but the players' decisions: leave out the dealing automations to deal by hand.
    """
    rules = as_game(game)
    structure = STRUCTURES.get("-".join(str(betting).lower().replace("_", " ").split()))
    if structure is None:
        raise DramahaError(f"betting must be one of {', '.join(STRUCTURES)}, not {quoted(betting)}")
    chips = [_chips(stack, "a stack", 1) for stack in _in_order(stacks, "stacks")]
    check_seat_count(len(chips))
    forced = [_chips(blind, "a blind", 0) for blind in _in_order(blinds, "blinds")]
    ante = _chips(antes, "antes, which every seat pays alike,", 0)
    if len(forced) > len(chips):
        raise DramahaError(f"there are {len(forced)} blinds but only {len(chips)} seats")
    big_blind = max(forced[:2], default=0)
    if not big_blind and not ante:
        raise DramahaError("a hand needs blinds or antes")

    limit = structure is BettingStructure.FIXED_LIMIT
    if bets is None:
        bets = (big_blind or ante, (big_blind or ante) * (2 if limit else 1))
    if len(_in_order(bets, "bets")) != 2:
        raise DramahaError(f"bets must be the small and the big bet, not {quoted(bets)}")
    small, big = (_chips(bet, "a bet", 1) for bet in bets)
    cap = LIMIT_CAP if limit else None
    if raise_cap is not None:
        cap = whole_number(raise_cap, "raise_cap", 1)

    triple, first = rules.draws > 1, Opening.POSITION
    streets = (
        Street(False, (False,) * 5, 0, False, first, small, cap and cap - bool(big_blind)),
        Street(False, (), 3, triple, first, small, cap),
        Street(False, (), 1, True, first, big, cap),
        Street(False, (), 1, triple, first, big, cap),
    )
    return DramahaState(
        automations=tuple(automations),
        deck=Deck.STANDARD,
        hand_types=(draw_hand_type(rules), OmahaHand),
        streets=streets,
        betting_structure=structure,
        ante_trimming_status=True,
        raw_antes=ante,
        raw_blinds_or_straddles=forced,
        bring_in=0,
        raw_starting_stacks=chips,
        player_count=len(chips),
        game=rules,
        seed=read_seed(seed),
    )


def _in_order(amounts: Sequence[int], name: str) -> Sequence[int]:
    if isinstance(amounts, Mapping | Set):
        raise TypeError(f"{name} must be a list in order, such as [1, 2], not {quoted(amounts)}")
    return amounts


def _chips(amount: int, name: str, least: int) -> int:
    if isinstance(amount, float):
        raise TypeError(f"{name} must be a whole number, not {amount}: count money in cents")
    return whole_number(amount, name, least)
