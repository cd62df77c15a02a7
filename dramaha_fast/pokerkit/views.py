"""What one seat can see, as arguments for `equity` and `discard_options`."""

import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..cards import Cards
from ..dealing import deal
from ..errors import DramahaError, quoted, whole_number
from ..games import Game
from ..odds import OpenCard, Seat
from ..solver import draw_policy, hand_index
from .hands import from_pokerkit
from .state import DramahaState

TRIAL_HANDS = 50_000
PLAUSIBLE = 0.003  # of those hands


@dataclass(frozen=True)
class View:
    """`against` has the live opponents in the order of their seats. In the middle of a draw, `hand`
    is the cards kept, and `draws_left` counts that draw until this seat is served."""

    hand: Cards
    board: Cards
    dead: Cards
    against: tuple[Seat, ...]
    draws_left: int
    game: Game


def view(state: DramahaState, seat: int) -> View:
    """Uses only this seat's own cards and discards, and what the whole table has seen."""
    if not isinstance(state, DramahaState):
        raise TypeError(f"state must come from create_state, not {quoted(state)}")
    seat = whole_number(seat, "seat", 0, state.player_count - 1)
    if not state.statuses[seat]:
        raise DramahaError(f"seat {seat} is out of the hand")
    draws_left = state.game.draws - len(state.draws[seat]) + _awaits_draw(state, seat)
    others = [other for other in state.player_indices if other != seat]
    against = tuple(
        _opponent(state, other, draws_left) for other in others if state.statuses[other]
    )

    folded = [
        card for other in others if not state.statuses[other] for card in _kept_open(state, other)
    ]
    dead = from_pokerkit(filter(None, state.burn_cards + state.mucked_discards[seat])) + tuple(
        folded
    )
    # Cards that a reshuffle is about to need cannot be dead.
    reserved = sum(isinstance(drawn, OpenCard) for other in against for drawn in other.drew or ())
    spare = 52 - 5 * (len(against) + 2)
    if reserved > spare:
        against = tuple(map(_without_open_cards, against))
        reserved = 0
    return View(
        hand=from_pokerkit(state.hole_cards[seat]),
        board=from_pokerkit(state.get_board_cards(0)),
        dead=Cards(dead[: spare - reserved]),
        against=against,
        draws_left=draws_left,
        game=state.game,
    )


def _awaits_draw(state: DramahaState, seat: int) -> bool:
    """Has it declared in a draw that is not yet over for it?"""
    if not state.draws[seat] or state.draws[seat][-1].street_index != state.street_index:
        return False
    unserved = bool(state.hole_dealing_statuses[seat]) and state.draws[seat][-1].open_card is None
    return unserved or any(state.standing_pat_or_discarding_statuses)


def _kept_open(state: DramahaState, seat: int) -> Cards:
    """The open card of a seat's latest draw, unless it was refused or may have been reshuffled."""
    draw = state.draws[seat][-1] if state.draws[seat] else None
    if not draw or not draw.open_card or draw.kept is False:
        return Cards()
    held = state.statuses[seat] or draw.shuffles_before == state.shuffle_count
    return from_pokerkit(draw.open_card) if held else Cards()


def _opponent(state: DramahaState, seat: int, draws_left: int) -> Seat:
    game, draws = state.game, state.draws[seat]
    if len(state.hole_cards[seat]) == 5 and all(state.hole_card_statuses[seat]):
        return Seat(from_pokerkit(state.hole_cards[seat]))
    counts = tuple(len(draw.discards) for draw in draws)
    if not counts:
        return Seat("")
    shown = _kept_open(state, seat)
    if counts not in _baseline_counts(game):
        # It does not play the baseline, so its draws say nothing that the model can use.
        declared = len(counts) > game.draws - draws_left
        return Seat(shown, discard="" if declared or not draws_left else draw_policy(game))
    last: int | OpenCard = counts[-1]
    if shown:
        last = OpenCard(shown, draws[-1].kept)
    elif draws[-1].kept is False and draws[-1].open_card in state.burn_cards:
        last = OpenCard(from_pokerkit(draws[-1].open_card), kept=False)
    return Seat("", drew=(*counts[:-1], last))


def _without_open_cards(seat: Seat) -> Seat:
    if not seat.drew:
        return seat
    return Seat("", drew=[1 if isinstance(drawn, OpenCard) else drawn for drawn in seat.drew])


@functools.lru_cache(maxsize=64)
def _baseline_counts(game: Game) -> set[tuple[int, ...]]:
    """The sequences of draw counts that the baseline makes often enough to condition on."""
    hands, *replacements = np.split(deal(TRIAL_HANDS, 20, seed=0), 4, axis=1)
    counts = []
    for masks, cards in zip(np.atleast_2d(draw_policy(game).discards), replacements, strict=False):
        hands = np.sort(hands)
        thrown = masks[hand_index(hands), None] >> np.arange(5) & 1
        hands = np.where(thrown, cards, hands)
        counts.append(thrown.sum(axis=1).tolist())
    seen = Counter(row[:n] for row in zip(*counts, strict=True) for n in range(1, game.draws + 1))
    return {row for row, times in seen.items() if times >= PLAUSIBLE * TRIAL_HANDS}
