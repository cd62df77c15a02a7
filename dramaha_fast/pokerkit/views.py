"""What one seat can see, as arguments for `equity` and `discard_options`."""

from dataclasses import dataclass, replace

from ..cards import Cards
from ..errors import CardError, DramahaError, quoted, whole_number
from ..games import Game
from ..odds import OpenCard, Seat
from ..odds._sampling import is_easily_dealt
from ..odds._spot import read_spot
from ..solver import draw_policy
from .hands import from_pokerkit
from .state import DramahaState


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
    if not state.board_cards and len(state.hole_cards[seat]) < 5:
        raise DramahaError(f"seat {seat} has not been dealt its five cards yet")
    draws_left = state.game.draws - len(state.draws[seat]) + _awaits_draw(state, seat)
    others = [other for other in state.player_indices if other != seat]
    rivals = [other for other in others if state.statuses[other]]
    dead = from_pokerkit(filter(None, state.burn_cards + state.mucked_discards[seat]))
    mucked = [card for other in others for card in _mucked_face_up(state, other)]
    spare = 52 - 5 * (len(rivals) + 2)  # any more, and a reshuffle is about to need them
    seen = View(
        hand=from_pokerkit(state.hole_cards[seat]),
        board=from_pokerkit(state.get_board_cards(0)),
        dead=Cards((*dead, *mucked)[:spare]),
        against=tuple(_by_its_draws(state, other) for other in rivals),
        draws_left=draws_left,
        game=state.game,
    )
    if _has_an_answer(seen):
        return seen
    # Somebody is not playing the baseline. Use as many seats' draws as can be explained by it.
    fitting = replace(seen, against=tuple(_by_its_cards(state, s, draws_left) for s in rivals))
    for i, rival in enumerate(seen.against):
        more = replace(fitting, against=(*fitting.against[:i], rival, *fitting.against[i + 1 :]))
        if _has_an_answer(more):
            fitting = more
    return fitting


def _has_an_answer(seen: View) -> bool:
    if not any(rival.drew for rival in seen.against):
        return True
    seats = [Seat(seen.hand), *seen.against]
    try:
        return is_easily_dealt(read_spot(seats, seen.board, seen.game, seen.dead, seen.draws_left))
    except CardError:
        return False


def _awaits_draw(state: DramahaState, seat: int) -> bool:
    """Has it declared in a draw that is not yet over for it?"""
    if not state.draws[seat] or state.draws[seat][-1].street_index != state.street_index:
        return False
    unserved = bool(state.hole_dealing_statuses[seat]) and state.draws[seat][-1].open_card is None
    return unserved or any(state.standing_pat_or_discarding_statuses)


def _mucked_face_up(state: DramahaState, seat: int) -> Cards:
    """Open cards that a seat kept and then threw or folded, unless there was a reshuffle since."""
    return from_pokerkit(
        draw.open_card
        for draw in state.draws[seat]
        if draw.kept
        and draw.shuffles_before == state.shuffle_count
        and draw.open_card not in list(state.get_up_cards(seat))
    )


def _has_shown(state: DramahaState, seat: int) -> bool:
    return len(state.hole_cards[seat]) == 5 and all(state.hole_card_statuses[seat])


def _by_its_cards(state: DramahaState, seat: int, draws_left: int) -> Seat:
    """An opponent as a random hand, but for any cards that are face up."""
    if _has_shown(state, seat):
        return Seat(from_pokerkit(state.hole_cards[seat]))
    if not state.draws[seat]:
        return Seat("")
    # A random hand that throws cards by no known rule is still a random hand.
    declared = len(state.draws[seat]) > state.game.draws - draws_left
    discard = "" if declared or not draws_left else draw_policy(state.game)
    return Seat(from_pokerkit(state.get_up_cards(seat)) or "", discard)


def _by_its_draws(state: DramahaState, seat: int) -> Seat:
    """An opponent as a random hand that drew, by the baseline, what it was seen to."""
    draws = state.draws[seat]
    if not draws or _has_shown(state, seat):
        return _by_its_cards(state, seat, 0)
    drew: list[int | OpenCard] = []
    for draw in draws:
        in_sight = state.burn_cards if draw.kept is False else state.get_up_cards(seat)
        if draw.open_card in in_sight:
            drew.append(OpenCard(from_pokerkit(draw.open_card), draw.kept))
        else:
            drew.append(len(draw.discards))
    return Seat("", drew=drew)
