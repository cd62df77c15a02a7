"""Hands a spot to C, with each range in the form that is quickest to deal from."""

from collections.abc import Sequence
from math import comb

from .._chunks import Runner
from .._native.equity import NativeMove, NativeSpot
from ..cards import FULL_DECK
from ..solver import Policy
from ..solver.final_weights import open_card_worth
from ..solver.policies import chances_at, choices_at
from ._plans import Move, Plan
from ._spot import Spot


def to_native(
    spot: Spot, sampled: bool, options: Sequence[Move] = (), tabulate: Runner | None = None
) -> NativeSpot:
    """`options` are seat 0's moves to compare at the next draw, if any. With `tabulate`, the
    default opponent's decisions on unknown hands are made ahead of time."""
    game = spot.game
    order = sorted(range(len(spot.plans)), key=lambda seat: _freedom(spot.plans[seat]))
    native = NativeSpot(
        ranking=game._native,
        busts_play_omaha=game.all_bust == "omaha",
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
            _set_range(native, spot, seat, turn, sampled)
    if options:
        native.set_options(
            [_move(move, spot, game.draws - spot.draws_left, None) for move in options]
        )
    return native


def _freedom(plan: Plan) -> tuple[int, int]:
    """The hardest seats to fit are dealt first: small ranges, then seats whose draw was seen."""
    if plan.hands is not None:
        return 0, len(plan.hands)
    if plan.moves and plan.moves[0].is_evidence:
        return 1, 0
    return 2, 0


def _move(move: Move, spot: Spot, draw: int, tabulate: Runner | None) -> NativeMove:
    policy, may_open = move.policy, spot.game.open_card and move.most_cards(spot.game) > 1
    if isinstance(policy, Policy):
        native = NativeMove(
            choices=choices_at(policy, draw), chances=chances_at(policy, draw), drawn=move.drawn
        )
        if may_open and policy.game.max_draw:
            live = FULL_DECK & ~spot.board & ~spot.dead
            native = native._replace(finals=open_card_worth(policy, draw, live).native())
    elif move.discards is None:
        native = policy.move(move.drawn, tabulate)
    else:
        native = policy.judge() if may_open and move.drawn == 1 else NativeMove()
        native = native._replace(discards=move.discards)
    return native._replace(shown=move.shown, kept=move.kept)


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
