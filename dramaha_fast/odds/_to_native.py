"""Hands a spot to C, with each range in the form that is quickest to deal from."""

import enum
from collections.abc import Sequence
from math import comb

from .._chunks import Runner
from .._native.equity import NativeMove, NativeSpot
from ..cards import FULL_DECK
from ..vectors import Policy
from ..vectors.final_weights import open_card_values
from ..vectors.policies import chances_at, choices_at
from ._spot import Move, Plan, SeatRange, Spot

SHORT_RUN_TRIES, LONG_RUN_TRIES = 50, 3  # the most for each hand from a range, on average


class Dealing(enum.Enum):
    EVERY_DEAL = enum.auto()  # csrc/equity/exact.h
    GROUPS = enum.auto()  # sampler.h
    TILES = enum.auto()  # tile_sampler.h


def can_deal_tiles(spot: Spot) -> bool:
    """Tiles are the quickest way to sample, and csrc/equity/tile_dealer.h needs all this."""
    needed, ranges = spot.board_missing, 0
    for plan in spot.plans:
        was_seen = any(move.is_evidence for move in plan.moves)
        needed, ranges = needed + plan.unknown, ranges + (was_seen or plan.hands is not None)
        if plan.moves:
            has_five = plan.held.bit_count() + plan.unknown == 5
            if not has_five or len(plan.moves) > 1 or (was_seen and not _only_weighs_hands(plan)):
                return False
            needed += 5
    return ranges <= 2 and needed <= spot.stub.bit_count()


def _only_weighs_hands(plan: Plan) -> bool:
    """Is its seen draw no more than a likelihood for each hand of five unknown cards?"""
    (move,) = plan.moves
    return not (plan.held or plan.must_draw_as_seen or move.needs_each_flop or move.shown)


def to_native(
    spot: Spot, dealing: Dealing, options: Sequence[Move] = (), tabulate: Runner | None = None
) -> NativeSpot:
    """`options` are seat 0's moves to compare at the next draw, if any. A long run passes
    `tabulate`, to have the default opponent's decisions on unknown hands made ahead of time."""
    game = spot.game
    order = sorted(range(len(spot.plans)), key=lambda seat: _freedom(spot.plans[seat]))
    native = NativeSpot(
        ranking=game._native,
        busts_play_omaha=game._busts_play_omaha,
        open_card=game.open_card,
        max_draw=game.max_draw,
        draws=game.draws,
        draws_left=spot.draws_left,
        board=spot.board,
        stub=spot.stub,
        stub_lasts=spot.stub_lasts,
        deal_order=order,
    )
    for turn, seat in enumerate(order):
        plan = spot.plans[seat]
        first = game.draws - len(plan.moves)
        is_known = not plan.unknown and len(plan.moves) == 1
        runner = None if is_known else tabulate
        moves = [_move(move, spot, draw, runner) for draw, move in enumerate(plan.moves, first)]
        native.set_seat(seat, plan.held, plan.unknown, moves)
        if plan.hands is not None:
            _set_range(native, plan.hands, seat, turn, dealing, tabulate is not None)
    if options:
        native.set_options(
            [_move(move, spot, game.draws - spot.draws_left, None) for move in options]
        )
    return native


def _freedom(plan: Plan) -> tuple[int, int]:
    """The hardest seats to fit are dealt first: small ranges, then seats whose draw was seen."""
    if plan.hands is not None:
        return 0, len(plan.hands.listed.indexes)
    if plan.moves and plan.moves[0].is_evidence:
        return 1, 0
    return 2, 0


def _move(move: Move, spot: Spot, draw: int, tabulate: Runner | None) -> NativeMove:
    policy, may_open = move.policy, spot.game._is_face_up(move.drawn)
    if isinstance(policy, Policy):
        native = NativeMove(
            choices=choices_at(policy, draw), chances=chances_at(policy, draw), drawn=move.drawn
        )
        if may_open and policy.game.max_draw:
            live = FULL_DECK & ~spot.board & ~spot.dead
            native = native._replace(finals=open_card_values(policy, draw, live).native())
    elif move.discards is None:
        native = policy.move(move.drawn, tabulate)
    else:
        native = policy.open_card_judge() if may_open else NativeMove()
        native = native._replace(discards=move.discards)
    return native._replace(shown=move.shown, kept=move.kept)


def _set_range(
    native: NativeSpot, hands: SeatRange, seat: int, turn: int, dealing: Dealing, is_long: bool
) -> None:
    if dealing is Dealing.EVERY_DEAL:
        sets, weights = hands.live_hands()
        native.list_range(seat, sets, weights / weights.max())
        return
    listed = hands.listed
    # Picking from a plain list, and rejecting by weight, needs no alias table but may miss often.
    if dealing is Dealing.TILES:
        largest, uneven = listed.extreme_weights[1], listed.uneven_weights
        if not is_long and len(listed.indexes) <= SHORT_RUN_TRIES * hands.weight:
            native.reject_from_range(seat, listed.sets, uneven, largest)
            return
        if hands.count <= LONG_RUN_TRIES * hands.weight:
            sets, weights = hands.live_hands()
            native.reject_from_range(seat, sets, None if uneven is None else weights, largest)
            return
    # A later range can be picked from its list, and may clash, or be dealt from the stub, and may
    # miss. These two sides are those chances of success, times the number of live hands.
    elif turn and hands.weight > comb(hands.stub.bit_count() - 5 * turn, 5):
        native.accept_by_range(seat, listed.chances)
        return
    native.pick_from_range(seat, *hands.live_hands())
