"""Reads and checks the arguments of `equity` and `discard_options`, once, into a `Spot`."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from ..cards import (
    DECK,
    FULL_DECK,
    NAMES,
    Cards,
    CardsLike,
    card_set,
    cards_in,
    check_distinct,
    read_cards,
    read_dead,
)
from ..errors import CardError, GameError, check_ordered, quoted, whole_number
from ..games import Game
from ..pots import MAX_SEATS, check_seat_count
from ..ranges import Range
from ..rankings import HANDS
from ..ranks import ANY_STREET
from ..vectors import Policy
from ..vectors.draws import read_count
from ..vectors.policies import check_covers
from ._default_opponent import DefaultPolicy, default_policies
from ._spot import Move, Moves, Plan, SeatRange, Spot
from .seats import Drawn, OpenCard, Seat, SeatLike


def read_seats(seats: Sequence[SeatLike], name: str) -> list[Seat]:
    if isinstance(seats, str | bytes) or not isinstance(seats, Sequence | np.ndarray):
        raise TypeError(f"{name} must be a list of seats, not {quoted(seats)}")
    read = [seat if isinstance(seat, Seat) else Seat(seat) for seat in islice(seats, MAX_SEATS + 1)]
    loose = [_loose_card(*both) for both in zip(seats, read, strict=False)]
    if any(first and second for first, second in pairwise(loose)):
        cards = [card for card in loose if card]
        raise CardError(
            f"{name} must be a list of seats, but has loose cards side by side. For one hand, "
            f'write ["{" ".join(cards[:5])}"]; for a seat with one known card, Seat("{cards[0]}")'
        )
    if len(seats) > MAX_SEATS:
        check_seat_count(len(seats))
    return read


def _loose_card(given: SeatLike, seat: Seat) -> str:
    """The name of a card that was given by itself, not in a list or a Seat. Otherwise ""."""
    is_bare = isinstance(given, str) or not (isinstance(given, Seat) or np.iterable(given))
    is_one_card = isinstance(seat.hand, Cards) and len(seat.hand) == 1
    return str(seat.hand) if is_bare and is_one_card else ""


def read_spot(
    seats: list[Seat], board: CardsLike, game: Game, dead: CardsLike | None, draws_left: int | None
) -> Spot:
    check_seat_count(len(seats))
    shown = read_cards(board, "the board", ANY_STREET)
    groups = {"the board": shown, "the dead cards": read_dead(dead)}
    for i, seat in enumerate(seats):
        if isinstance(seat.hand, Cards):
            groups[f"seat {i}"] = seat.hand
        if seat.drew:
            opened = [drawn for drawn in seat.drew if isinstance(drawn, OpenCard)]
            refused = {drawn.card for drawn in opened if drawn.kept is False}
            groups["the dead cards"] = Cards(set(groups["the dead cards"]) - refused)
            groups[f"seat {i}'s open cards"] = Cards(drawn.card for drawn in opened)
    known = sum(groups.values(), start=())
    stub = FULL_DECK & ~card_set(known)
    if len(known) + stub.bit_count() > DECK:
        check_distinct(groups)

    draws_left = _read_draws_left(draws_left, len(shown), game)
    defaults = default_policies(game, shown)
    plans = tuple(
        _plan_seat(seat, f"seat {i}", game, defaults, stub, draws_left)
        for i, seat in enumerate(seats)
    )
    needed = 5 - len(shown) + sum(5 - plan.held.bit_count() for plan in plans)
    if needed > stub.bit_count():
        raise CardError(
            f"the hands and board need {needed} more cards, and {stub.bit_count()} are left"
        )
    for plan in plans:
        if plan.moves and isinstance(plan.moves[0].policy, Policy):
            check_covers(plan.moves[0].policy, stub | plan.held)
    if len(shown) > 3 and any(plan.moves for plan in plans):
        check_ordered(board, "the board, whose first three cards are the flop")
    gone = card_set(groups["the dead cards"])
    return Spot(game, shown, card_set(shown), gone, stub, draws_left, plans)


def _read_draws_left(draws_left: int | None, board_size: int, game: Game) -> int:
    street = max(board_size - 3, 0)
    if draws_left is not None:
        # Some rooms deal the turn before the replacements, and that changes no odds.
        most = game.draws - street if game.draws > 1 else int(street < 2)
        name = f"draws_left, on a board of {board_size} cards in {game.name},"
        return whole_number(draws_left, name, 0, most, GameError)
    if game.draws > 1 and board_size:
        raise GameError(
            "with three draws, pass draws_left: the board does not tell whether this street's "
            "draw is over"
        )
    return max(game.draws - street, 0)


def _plan_seat(
    seat: Seat, name: str, game: Game, defaults: Sequence[DefaultPolicy], stub: int, draws_left: int
) -> Plan:
    """`name` is the seat's, for messages."""
    policies, how = _policies(seat, name, game, defaults)
    to_come = policies[game.draws - draws_left :]
    names_discards = isinstance(seat.discard, Cards)
    names_kept_cards = isinstance(seat.hand, Cards) and seat.discard is None and seat.drew is None
    if names_discards or names_kept_cards:
        moves, does = _named_draw(seat, _check_named(seat, name, game, draws_left), to_come)
        if len(moves) > 1:
            does = f"{does}, then plays {how}"
    elif seat.drew is not None:
        moves, did = _seen_draws(seat.drew, name, game, policies, game.draws - draws_left)
        does = f"{did}, playing {how}" if did else f"draws {how}"
    else:
        moves = tuple(map(Move, to_come))
        does = f"draws {how}" if moves else "no draw"

    if not game.max_draw:  # no flop can change such a draw, so the answer may still be exact
        moves = tuple(Move(move.policy, 0, 0) if move.needs_each_flop else move for move in moves)

    if isinstance(seat.hand, Range):
        listed = seat.hand._hands
        if len(listed.indexes) == HANDS and listed.uneven_weights is None:
            return Plan(0, 5, None, moves, f"random hand, {does}")
        return Plan(0, 5, SeatRange(listed, stub, name), moves, f"range, {does}")
    # The cards that a seat lacks either come in its draw, or were dealt to it unseen.
    unknown = 0 if names_kept_cards and moves else 5 - len(seat.hand)
    if unknown:
        does = f"{counted(unknown, 'unknown card')}, {does}"
    return Plan(card_set(seat.hand), unknown, None, moves, does)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _policies(
    seat: Seat, name: str, game: Game, defaults: Sequence[DefaultPolicy]
) -> tuple[Sequence[Policy | DefaultPolicy], str]:
    """What the seat plays by at each draw, and that in words."""
    if not isinstance(seat.discard, Policy):
        which = "this" if defaults[0].board else "each"
        return defaults, f"for both halves on {which} {'flop' if game.draws == 1 else 'board'}"
    made_for = seat.discard.game
    same_draw = (made_for.draws, made_for.open_card) == (game.draws, game.open_card)
    if not same_draw or made_for.max_draw > game.max_draw:
        raise GameError(f"{name}'s policy is for {made_for}, whose draw differs from {game}")
    return [seat.discard] * game.draws, "by its policy"


def _named_draw(
    seat: Seat, count: int, policies: Sequence[Policy | DefaultPolicy]
) -> tuple[Moves, str]:
    """For a seat that names what it throws or keeps at the next draw."""
    does = f"draws {count}" if count else "stands pat"
    if not count and len(policies) <= 1:
        return (), does
    thrown = card_set(seat.discard) if isinstance(seat.discard, Cards) else 0
    return (Move(policies[0], thrown, count), *map(Move, policies[1:])), does


def _check_named(seat: Seat, name: str, game: Game, draws_left: int) -> int:
    """How many cards a seat draws that names what it throws, or what it keeps."""
    if isinstance(seat.discard, Cards):
        count, thrown = len(seat.discard), card_set(seat.discard)
        if count and not draws_left:
            raise GameError(f"{name} throws {seat.discard}, but no draw remains")
        if seat.drew not in (None, (count,)) or (seat.drew and game.draws > 1):
            raise GameError(f"{name} names its discards, so drew cannot say otherwise")
        if isinstance(seat.hand, Cards):
            if missing := thrown & ~card_set(seat.hand):
                raise CardError(f"{name} cannot throw {cards_in(missing)}, which it does not hold")
        elif thrown and (seat.hand._hands.sets & thrown != thrown).any():
            raise CardError(f"{name} cannot throw {seat.discard}: part of its range lacks them")
    else:
        count = 5 - len(seat.hand) if draws_left else 0
    if count > game.max_draw:
        raise GameError(f"{name} draws {count}, but {game.name} allows at most {game.max_draw}")
    return count


def _seen_draws(
    drew: tuple[Drawn, ...],
    name: str,
    game: Game,
    policies: Sequence[Policy | DefaultPolicy],
    past: int,
) -> tuple[Moves, str]:
    """Moves for every draw of the game, the past ones too."""
    if not past <= len(drew) <= game.draws:
        raise GameError(
            f"{name}'s drew has {len(drew)} counts, and needs one for each draw from the first: "
            f"{past} of this game's {game.draws} are over"
        )
    moves, words = list(map(Move, policies)), []
    for draw, drawn in enumerate(drew):
        if not isinstance(drawn, OpenCard):
            moves[draw] = Move(policies[draw], drawn=read_count(drawn, game))
            words.append(str(drawn))
            continue
        if not game.open_card:
            raise GameError(f"{name} was dealt an open card, but {game.name} has none")
        moves[draw] = Move(policies[draw], None, read_count(1, game), 1 << drawn.card, drawn.kept)
        fate = {True: "kept", False: "refused", None: "shown"}[drawn.kept]
        words.append(f"1 ({fate} {NAMES[drawn.card]})")
    verb = "drew" if len(drew) <= past else "draws"
    return tuple(moves), f"{verb} {' then '.join(words)}" if words else ""
