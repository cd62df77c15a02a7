"""Turns a seat into a plan: its cards, its move at each draw, and those assumptions in words."""

from typing import NamedTuple

from ..cards import NAMES, Cards, card_set, cards_in
from ..errors import CardError, GameError
from ..games import Game
from ..solver import Policy, draw_policy
from ..solver.draws import read_count
from ..solver.hand_sets import hand_sets
from .ranges import Range
from .seats import Drawn, OpenCard, Seat


class Move(NamedTuple):
    """What a seat does at one draw."""

    policy: Policy | None = None
    discards: int = 0
    drawn: int | None = None  # how many cards, where that is known
    shown: int = 0
    keeps: int | None = None  # None: the policy, or else the baseline, decides on an open card
    kept: bool | None = None  # what it was seen to do with the card `shown`

    def most_cards(self, game: Game) -> int:
        """The most that it can take from the stub."""
        counts = range(game.max_draw + 1) if self.drawn is None else (self.drawn,)
        return max(count + (game.open_card and count == 1) for count in counts)


Moves = tuple[Move, ...]


class Plan(NamedTuple):
    held: int
    unknown: int  # cards dealt to it before any draw, from `hands` or else at random
    hands: Range | None
    moves: Moves  # for the game's last draws
    assumed: str

    @property
    def must_draw_as_seen(self) -> bool:
        """Does it leave out the deals where its policy would have drawn otherwise?"""
        return any(move.policy is not None and move.drawn is not None for move in self.moves)


def plan_seat(seat: Seat, name: str, game: Game, draws_left: int) -> Plan:
    """`name` is the seat's, for messages."""
    names_discards = isinstance(seat.discard, Cards)
    names_kept_cards = isinstance(seat.hand, Cards) and seat.discard is None and seat.drew is None
    if names_discards or names_kept_cards:
        moves, does = _named_draw(seat, name, game, draws_left)
    elif seat.drew is not None:
        moves, does = _seen_draws(seat, seat.drew, name, game, draws_left)
    else:
        moves, does = _policy_draws(seat, name, game, draws_left)

    if isinstance(seat.hand, Range):
        if seat.hand._is_any_hand:
            return Plan(0, 5, None, moves, f"random hand, {does}")
        return Plan(0, 5, seat.hand, moves, f"range, {does}")
    # The cards that a seat lacks either come in its draw, or were dealt to it unseen.
    unknown = 0 if names_kept_cards and moves else 5 - len(seat.hand)
    if unknown:
        does = f"{counted(unknown, 'unknown card')}, {does}"
    return Plan(card_set(seat.hand), unknown, None, moves, does)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _named_draw(seat: Seat, name: str, game: Game, draws_left: int) -> tuple[Moves, str]:
    """For a seat that names what it throws or keeps at the next draw."""
    count = _check_named(seat, name, game, draws_left)
    does = f"draws {count}" if count else "stands pat"
    if not count and draws_left <= 1:
        return (), does
    thrown = seat.discard if isinstance(seat.discard, Cards) else ()
    later = baseline_moves(game, draws_left - 1)
    if later:
        does += ", then baseline draws"
    return (Move(discards=card_set(thrown), drawn=count), *later), does


def _policy_draws(seat: Seat, name: str, game: Game, draws_left: int) -> tuple[Moves, str]:
    if not draws_left:
        return (), "no draw"
    whose = "policy" if isinstance(seat.discard, Policy) else "baseline"
    moves = (Move(_policy(seat, name, game)),) * draws_left
    return moves, f"{whose} draws" if draws_left > 1 else f"{whose} draw"


def baseline_moves(game: Game, count: int) -> Moves:
    return (Move(draw_policy(game)),) * count if count else ()


def _policy(seat: Seat, name: str, game: Game) -> Policy:
    if not isinstance(seat.discard, Policy):
        return draw_policy(game)
    made_for = seat.discard.game
    if made_for.max_draw > game.max_draw or any(
        getattr(made_for, rule) != getattr(game, rule) for rule in ("draws", "open_card")
    ):
        raise GameError(f"{name}'s policy is for {made_for}, whose draw differs from {game}")
    return seat.discard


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
        elif thrown and (hand_sets()[seat.hand._hands.indexes] & thrown != thrown).any():
            raise CardError(f"{name} cannot throw {seat.discard}: part of its range lacks them")
    else:
        count = 5 - len(seat.hand) if draws_left else 0
    if count > game.max_draw:
        raise GameError(f"{name} draws {count}, but {game.name} allows at most {game.max_draw}")
    return count


def _seen_draws(
    seat: Seat, drew: tuple[Drawn, ...], name: str, game: Game, draws_left: int
) -> tuple[Moves, str]:
    past = game.draws - draws_left
    if not past <= len(drew) <= game.draws:
        raise GameError(
            f"{name}'s drew has {len(drew)} counts, and needs one for each draw from the first: "
            f"{past} of this game's {game.draws} are over"
        )
    policy = _policy(seat, name, game)
    moves, words = [], []
    for drawn in drew:
        if not isinstance(drawn, OpenCard):
            moves.append(Move(policy, drawn=read_count(drawn, game)))
            words.append(str(drawn))
            continue
        if not game.open_card:
            raise GameError(f"{name} was dealt an open card, but {game.name} has none")
        moves.append(
            Move(policy, drawn=read_count(1, game), shown=1 << drawn.card, kept=drawn.kept)
        )
        fate = {True: "kept", False: "refused", None: "shown"}[drawn.kept]
        words.append(f"1 ({fate} {NAMES[drawn.card]})")
    moves += [Move(policy)] * (game.draws - len(drew))
    how = "its policy" if isinstance(seat.discard, Policy) else "the baseline"
    verb = "drew" if len(drew) <= past else "draws"
    return tuple(moves), f"{verb} {' then '.join(words)} by {how}" if words else f"draws by {how}"
