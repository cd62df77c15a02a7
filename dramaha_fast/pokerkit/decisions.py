"""A decision at the PokerKit table, as a bot takes it."""

import dataclasses
from collections.abc import Iterator, Sequence

from pokerkit import (
    BoardDealing,
    Card,
    CheckingOrCalling,
    CompletionBettingOrRaisingTo,
    Folding,
    HoleDealing,
    Operation,
    StandingPatOrDiscarding,
)

from ..errors import DramahaError, quoted
from ..play import Action, LiveHand, Seen
from .dealing import OpenCardDecision
from .hands import from_pokerkit
from .state import DramahaState


def seen(state: DramahaState, sizes: Sequence[float] = (1.0,), seed: int | None = None) -> Seen:
    """What the seat to act sees, as the one row that `Tables` would show, for any bot or strategy.

    PokerKit knows a bet only by its amount, so the history has each as action 36.

    Args:
        state: A hand from `create_state` or `from_phh`. Other seats' cards may be unknown.
        sizes: The bets that the row offers as actions, as in `Betting`.
        seed: From 0 to 2**64 - 1, for `seen.random`. One seed gives each decision of a hand its own
            number. None picks one at random.

    Returns:
        A `Seen` of one row.

    Raises:
        DramahaError: Nobody has a bet, a discard or an open card to decide on, or that seat has
            unknown cards.
        TypeError: The state is not a Dramaha hand.

    Example:
        >>> from dramaha_fast.pokerkit import create_state, seen
        >>> state = create_state("2-7", [200, 200, 200], betting="pot-limit", seed=1)
        >>> row = seen(state, sizes=(0.5, 1))
        >>> row.seat, row.raise_to
        (array([2]), array([[4, 7]]))
    """
    if not isinstance(state, DramahaState):
        raise TypeError(f"state must come from create_state, not {quoted(state)}")
    seat = state.turn_index
    if seat is None or state.showdown_index is not None or state._phase in ("board", "hole cards"):
        now = "the dealer's work or the showdown comes next" if state.status else "it is over"
        raise DramahaError(f"nobody has a decision to make in this hand: {now}")

    if not all(dealt_to(state, seat)):
        raise DramahaError(f"seat {seat} has unknown cards, so what it sees is unknown too")
    *_, (live, _) = _replay(state, seat, sizes, seed)
    return live.seen()


def dealt_to(state: DramahaState, seat: int) -> list[Card]:
    """Its hole, and then its replacements."""
    return [
        card
        for each in state.operations
        if isinstance(each, HoleDealing) and each.player_index == seat
        for card in each.cards
    ]


def _replay(
    state: DramahaState, seat: int, sizes: Sequence[float], seed: int | None
) -> Iterator[tuple[LiveHand, Operation | None]]:
    """One seat's hand before each operation is told to it, and then with None at the end."""
    betting = dataclasses.replace(state.betting, sizes=sizes)  # type: ignore[arg-type]
    live = LiveHand(state.game, betting, seat, from_pokerkit(dealt_to(state, seat)[:5]), seed)
    is_drawing = False
    for operation in state.operations:
        is_drawing |= isinstance(operation, StandingPatOrDiscarding)
        if is_drawing or not isinstance(operation, HoleDealing):
            yield live, operation
            _tell(live, operation)
    yield live, None


def moves_of(
    state: DramahaState, seat: int, sizes: Sequence[float]
) -> Iterator[tuple[Seen, int, int | None]]:
    """Each decision that a seat has made: what it saw, its action, and a bet's amount."""
    for live, operation in _replay(state, seat, sizes, 0):
        if live.player != seat:
            continue
        match operation:
            case CheckingOrCalling():
                yield live.seen(), Action.CALL, None
            case Folding():
                yield live.seen(), Action.FOLD, None
            case CompletionBettingOrRaisingTo(amount=total):
                yield live.seen(), Action.RAISE, total
            case OpenCardDecision(kept=kept):
                yield live.seen(), Action.KEEP if kept else Action.REFUSE, None
            case StandingPatOrDiscarding(cards=cards):
                row, thrown = live.seen(), from_pokerkit(cards)
                yield row, sum(1 << i for i in range(5) if row.hand[0, i] in thrown), None


def _tell(live: LiveHand, operation: Operation) -> None:
    match operation:
        case CheckingOrCalling():
            live.step(Action.CALL)
        case Folding():
            live.step(Action.FOLD)
        case CompletionBettingOrRaisingTo(amount=total):
            live.step(Action.RAISE, total)
        case BoardDealing(cards=cards):
            live.deal(board=from_pokerkit(cards))
        case StandingPatOrDiscarding(player_index=seat, cards=cards) if seat == live.seat:
            live.discard(from_pokerkit(cards))
        case StandingPatOrDiscarding(cards=cards):
            live.step(2 ** len(cards) - 1)
        case HoleDealing(cards=cards, statuses=face_up) if any(face_up):
            if not all(cards):
                raise DramahaError(f"seat {live.player}'s open card is unknown, yet all saw it")
            live.deal(open_card=from_pokerkit(cards))
        case HoleDealing(player_index=seat, cards=cards) if seat == live.seat:
            live.deal(hole=from_pokerkit(cards))
        case OpenCardDecision(kept=kept):
            live.step(Action.KEEP if kept else Action.REFUSE)
