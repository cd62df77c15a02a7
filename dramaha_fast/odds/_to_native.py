"""Hands a spot to C, with each range in the form that is quickest to deal from."""

from collections.abc import Sequence
from math import comb

from .._native.equity import NativeMove, NativeSpot
from ..games import Game
from ..solver import draw_policy
from ..solver.default_policy import open_card_worth
from ..solver.policies import choices_at
from ._plans import Move, Plan
from ._spot import Spot


def to_native(spot: Spot, sampled: bool, options: Sequence[Move] = ()) -> NativeSpot:
    """`options` are seat 0's moves to compare at the next draw, if any."""
    game = spot.game
    order = sorted(range(len(spot.plans)), key=lambda seat: _freedom(spot.plans[seat]))
    native = NativeSpot(
        ranking=game._native,
        busts_play_omaha=game.all_bust == "omaha",
        open_card=game.open_card,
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
        moves = [_move(move, game, draw) for draw, move in enumerate(plan.moves, first)]
        native.set_seat(seat, plan.held, plan.unknown, moves)
        if plan.hands is not None:
            _set_range(native, spot, seat, turn, sampled)
    if options:
        native.set_options([_move(move, game, game.draws - spot.draws_left) for move in options])
    return native


def _freedom(plan: Plan) -> tuple[int, int]:
    """The hardest seats to fit are dealt first: small ranges, then seats whose draw was seen."""
    if plan.hands is not None:
        return 0, len(plan.hands)
    if plan.moves and plan.moves[0].policy and plan.moves[0].drawn is not None:
        return 1, 0
    return 2, 0


def _move(move: Move, game: Game, draw: int) -> NativeMove:
    finals = None
    may_decide = game.open_card and move.drawn in (None, 1) and move.keeps is None
    if may_decide and (policy := move.policy or draw_policy(game)).game.max_draw:
        finals = open_card_worth(policy, draw).native()
    return NativeMove(
        choices=choices_at(move.policy, draw) if move.policy else None,
        discards=move.discards,
        drawn=move.drawn if move.policy else None,
        shown=move.shown,
        finals=finals,
        keeps=move.keeps or 0,
        kept=move.kept,
    )


def _set_range(native: NativeSpot, spot: Spot, seat: int, turn: int, sampled: bool) -> None:
    hands = spot.plans[seat].hands
    assert hands is not None
    sets, live = spot.live(seat)
    sets, weights = sets[live], hands._hands.weights[live]
    if not sampled:
        native.list_range(seat, sets, weights / weights.max())
    # A later range can be picked from its list, and may clash, or be dealt from the stub, and may
    # miss. These two sides are those chances of success, times the number of live hands.
    elif weights.sum() / hands._hands.weights.max() > comb(spot.stub.bit_count() - 5 * turn, 5):
        native.accept_by_range(seat, hands._chances)
    else:
        native.pick_from_range(seat, sets, weights)
