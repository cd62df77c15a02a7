"""Sets up a hand."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pokerkit import Automation, Deck, Opening, Street

from .._chunks import read_seed
from ..games import GameLike, as_game
from ..play import Betting
from .betting import STRUCTURES
from .dealing import phases_by_street
from .hands import OmahaHand, draw_hand_type
from .state import DramahaState


def create_state(
    game: GameLike,
    stacks: Sequence[int] = (200,) * 6,
    blinds: Sequence[int] = (1, 2),
    betting: Literal["limit", "pot-limit", "no-limit"] = "limit",
    antes: int | Sequence[int] = 0,
    seed: int | None = None,
    *,
    bets: Sequence[int] | None = None,
    raise_cap: int | None = None,
    bomb_pot: bool = False,
    dead_antes: bool | None = None,
    posts: Sequence[int] = (),
    rake: float = 0,
    rake_cap: int | None = None,
    automations: Iterable[Automation] = tuple(Automation),
) -> DramahaState:
    """Starts a hand. All amounts are whole chips.

    Args:
        game: The game, with any house rules.
        stacks: Two to nine stacks, from the button's left.
        blinds: The small blind, the big blind and any straddles. Heads-up, the button posts the
            small blind.
        betting: "limit", "pot-limit" or "no-limit".
        antes: One ante for every seat, or a list in the order of `blinds`: (0, 2) is a big-blind
            ante. Unequal antes are dead money.
        seed: Fixes the shuffle. By default it is random, and kept as the state's `seed`.
        bets: The small and big bet, or without a fixed limit the least bet early and late. By
            default both are the big blind, but limit doubles the second.
        raise_cap: The most bets in a round, counting the big blind as one. By default it is 4 in
            limit, and otherwise there is none.
        bomb_pot: All ante, with no blinds and no betting before the flop.
        dead_antes: True makes equal antes dead money too.
        posts: By seat, the live blinds of players who come in out of turn.
        rake: The part of the pots that the house takes once there is a flop, such as 0.05.
        rake_cap: The most chips that the hand is raked.
        automations: What PokerKit does by itself: by default, all but the players' decisions.
            Leave out `HOLE_DEALING` and `BOARD_DEALING` to deal by hand.

    Returns:
        The state, which has been played up to the first thing that is not automatic.

    Raises:
        GameError: The game is unknown.
        DramahaError: The seats, amounts or betting do not make a table.
        TypeError: An amount is not a whole number, or a list of them is a dict or a set.

    Example:
        >>> from dramaha_fast.pokerkit import create_state
        >>> state = create_state("2-7", [200, 200, 200], blinds=(1, 2), betting="pot-limit")
        >>> state.actor_index, state.max_completion_betting_or_raising_to_amount
        (2, 7)
    """
    rules = as_game(game)
    table = Betting(
        betting,
        stacks,
        blinds,
        antes,
        bets,
        raise_cap,
        bomb_pot=bomb_pot,
        dead_antes=dead_antes,
        posts=posts,
        rake=rake,
        rake_cap=rake_cap,
    )
    (small, big), cap = table.bet_sizes, table.cap
    raises_of_the_blind = cap - 1 if cap and table.big_blind else cap
    _, flop_draw, turn_draw, river_draw = (
        "declarations" in phases for phases in phases_by_street(rules)
    )
    first = Opening.POSITION
    streets = (
        Street(False, (False,) * 5, 0, False, first, small, raises_of_the_blind),
        Street(False, (), 3, flop_draw, first, small, cap),
        Street(False, (), 1, turn_draw, first, big, cap),
        Street(False, (), 1, river_draw, first, big, cap),
    )
    return DramahaState(
        automations=tuple(automations),
        deck=Deck.STANDARD,
        hand_types=(draw_hand_type(rules), OmahaHand),
        streets=streets,
        betting_structure=STRUCTURES[table.structure],
        ante_trimming_status=not table._has_dead_antes,  # PokerKit's name for live antes
        raw_antes=table.antes,
        raw_blinds_or_straddles=table._signed_blinds,
        bring_in=0,
        raw_starting_stacks=table.stacks,
        player_count=table.seats,
        game=rules,
        seed=read_seed(seed),
        bomb_pot=table.bomb_pot,
        _rake=table.rake,
        _rake_cap=table.rake_cap,
    )
