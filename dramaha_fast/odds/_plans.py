"""Turns a seat into a plan: its cards, its move at each draw, and those assumptions in words."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from ..cards import NAMES, Cards, card_set, cards_in, cards_in_mask
from ..errors import CardError, GameError
from ..games import Game
from ..solver import Policy
from ..solver.draws import read_count
from ..solver.hand_sets import hand_sets
from ..solver.prepared_boards import boards_by_draw
from ._default_opponent import DefaultPolicy
from .ranges import Range
from .seats import Drawn, OpenCard, Seat


class Move(NamedTuple):
    """What a seat does at one draw."""

    policy: Policy | DefaultPolicy  # picks a discard that is not named, and judges an open card
    discards: int | None = None
    drawn: int | None = None  # how many cards, where that is known
    shown: int = 0  # its open card, where that is known
    kept: bool | None = None  # what it was seen to do with that card

    @property
    def is_evidence(self) -> bool:
        """Does it say something of the hand? Named discards don't."""
        return self.discards is None and self.drawn is not None

    def named_for(self, hand: int) -> "Move":
        """The same move with its discards named, if the default has just one for this hand."""
        if self.discards is not None or self.is_evidence or isinstance(self.policy, Policy):
            return self
        masks = self.policy.masks(hand)
        if len(masks) > 1:
            return self
        thrown = cards_in_mask(cards_in(hand), masks[0])
        return self._replace(discards=card_set(thrown), drawn=len(thrown))

    def most_cards(self, game: Game) -> int:
        """The most that it can take from the stub. A refused open card makes one card two."""
        count = game.max_draw if self.drawn is None else self.drawn
        return 2 if game.open_card and count == 1 else count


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
        return any(isinstance(move.policy, Policy) and move.is_evidence for move in self.moves)


def plan_seat(seat: Seat, name: str, game: Game, board: Cards, draws_left: int) -> Plan:
    """`name` is the seat's, for messages."""
    policies, how = _policies(seat, name, game, board)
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


@functools.lru_cache(maxsize=16)  # each seat asks, and a bot asks again at each decision
def default_policies(game: Game, board: Cards) -> Sequence[DefaultPolicy]:
    """One for each draw."""
    seen = enumerate(boards_by_draw(game, board))
    return [DefaultPolicy(game, draw, Cards(sorted(cards))) for draw, cards in seen]


def _policies(
    seat: Seat, name: str, game: Game, board: Cards
) -> tuple[Sequence[Policy | DefaultPolicy], str]:
    """What the seat plays by at each draw, and that in words."""
    if not isinstance(seat.discard, Policy):
        where = "this flop" if game.draws == 1 else "this board"
        how = f"for both halves on {where}" if board else "for the draw half alone"
        return default_policies(game, board), how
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
        elif thrown and (hand_sets()[seat.hand._hands.indexes] & thrown != thrown).any():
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
