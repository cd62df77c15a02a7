"""Spots, as C samples and enumerates them: csrc/equity/. Its header explains each field."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NewType

import numpy as np
from numpy.typing import NDArray

from . import scenarios
from .alias import alias_table
from .draws import MASKS, Choices
from .library import Floats, ffi, lib, omaha_tables, pointer
from .measures import OUTCOMES
from .structs import struct_dtype

Decisions = NewType("Decisions", NDArray[Any])  # the default opponent's, one for each hand

_FATES = {None: lib.DRAMAHA_NOT_SEEN, True: lib.DRAMAHA_SEEN_KEPT, False: lib.DRAMAHA_SEEN_REFUSED}


class NativeMove(NamedTuple):
    """With neither `discards` nor `choices`, the default opponent picks the discard."""

    discards: int | None = None
    choices: Choices | None = None
    chances: NDArray[np.float32] | None = None
    decisions: Decisions | None = None
    board: Any = None  # a prepared board, whose `pointer` is valid while it lives
    quick: Any = None  # likewise
    finals: Any = None
    drawn: int | None = None
    shown: int = 0
    kept: bool | None = None


class Chunk(NamedTuple):
    seed: int
    stream: int
    deals: int
    spare_tries: float
    tries_a_deal: float


class Sampled(NamedTuple):
    deals: int
    outcomes: Floats
    moments: Floats
    tries: float
    rarest_tries: float


class Rivals(NamedTuple):
    draw_rank: int
    draw_holders: int
    omaha_holders: int


class NativeSpot:
    """A dramaha_spot, with all the memory that it points to. Set its seats before using it."""

    def __init__(
        self,
        *,
        ranking: Any,
        busts_play_omaha: bool,
        open_card: bool,
        max_draw: int,
        draws: int,
        draws_left: int,
        board: int,
        stub: int,
        stub_lasts: bool,
        deal_order: Sequence[int],
    ) -> None:
        self._alive: list[Any] = [ranking]
        self._seat_count = len(deal_order)
        self._spot = spot = ffi.new("dramaha_spot *")
        showdown = spot.showdown
        showdown.tables, showdown.ranking = omaha_tables(), ranking
        showdown.busts_play_omaha, showdown.seat_count = busts_play_omaha, len(deal_order)
        spot.open_card, spot.draws, spot.next_draw = open_card, draws, draws - draws_left
        spot.max_draw = max_draw
        spot.board, spot.stub, spot.stub_lasts = board, stub, stub_lasts
        spot.deal_order, spot.dealt_together = deal_order, 1
        self._options, self._option_count = ffi.NULL, 0

    def set_seat(self, seat: int, held: int, unknown: int, moves: Sequence[NativeMove]) -> None:
        """`moves` are for the game's last draws."""
        target = self._spot.seats[seat]
        target.held, target.unknown = held, unknown
        target.first_draw = first = self._spot.draws - len(moves)
        for draw, move in enumerate(moves, first):
            _fill_move(target.moves[draw], self._keep(move))

    def list_range(self, seat: int, hands: NDArray[np.uint64], weights: Floats | None) -> None:
        target = self._spot.seats[seat]
        target.listed, target.hands = len(hands), self._keep(pointer(hands))
        target.weights = self._keep(pointer(weights))

    def pick_from_range(self, seat: int, hands: NDArray[np.uint64], weights: Floats) -> None:
        target = self._spot.seats[seat]
        target.listed, target.aliases = len(hands), self._keep(alias_table(hands, weights))

    def reject_from_range(
        self, seat: int, hands: NDArray[np.uint64], weights: Floats | None, largest: float
    ) -> None:
        """Only for sampling by tiles. The hands may hold known cards."""
        self.list_range(seat, hands, weights)
        self._spot.seats[seat].largest_weight = largest

    def accept_by_range(self, seat: int, chances: Floats) -> None:
        self._spot.seats[seat].chances = self._keep(pointer(chances))

    def set_options(self, options: Sequence[NativeMove]) -> None:
        """Makes `sample` compare these moves for seat 0, with a row for each."""
        self._options, self._option_count = ffi.new("dramaha_move[]", len(options)), len(options)
        for target, move in zip(self._options, options, strict=True):
            _fill_move(target, self._keep(move))

    def deal_together(self, seats: int) -> None:
        """Makes one step of dealing the first so many seats in `deal_order`."""
        self._spot.dealt_together = seats

    def sample(self, chunk: Chunk, by_tiles: bool) -> Sampled:
        rows = self._option_count or self._seat_count
        outcomes, moments = np.zeros((rows, OUTCOMES)), np.zeros((rows + 1, rows + 1))
        tally = ffi.new("dramaha_tally *")
        tally.outcomes, tally.moments = pointer(outcomes), pointer(moments)
        wanted = ffi.new("dramaha_chunk *", chunk._asdict())
        kernels = lib.dramaha_equity_kernels()
        if by_tiles:
            deals = kernels.sample_tiles(self._spot, wanted, tally)
        else:
            deals = kernels.sample(self._spot, self._options, self._option_count, wanted, tally)
        return Sampled(deals, outcomes, moments, tally.tries, tally.rarest_tries)

    def enumerate(self, part: int, parts: int) -> tuple[int, Floats]:
        """How many deals this part has, and their outcomes."""
        outcomes = np.zeros((self._seat_count, OUTCOMES))
        deals = lib.dramaha_equity_kernels().enumerate(self._spot, part, parts, pointer(outcomes))
        return int(deals), outcomes

    def tally_discards(
        self, deck: Sequence[int], tops: range, listed: scenarios.Scenarios, rivals: Rivals
    ) -> Floats:
        """Outcomes by discard mask, where `deck` is the stub and then seat 0's sorted cards."""
        outcomes, batches = np.zeros((MASKS, OUTCOMES)), scenarios.mark_batches(listed, deck)
        best = ffi.new("dramaha_rivals *", rivals._asdict())
        marked = scenarios.BATCH * len(batches)
        for top in tops:
            counts = scenarios.count_batches(batches, top)
            lib.dramaha_equity_kernels().tally_discards(
                self._spot, deck, top, counts, marked, best, pointer(outcomes)
            )
        return outcomes

    def _keep(self, memory: Any) -> Any:
        self._alive.append(memory)
        return memory


def _fill_move(target: Any, move: NativeMove) -> None:
    """The move must outlive the target."""
    if move.discards is not None:
        target.picked_by, target.discards = lib.DRAMAHA_NAMED, move.discards
    elif move.choices is not None:
        target.picked_by = lib.DRAMAHA_BY_POLICY
        target.choices, target.chances = pointer(move.choices), pointer(move.chances)
    else:
        target.picked_by = lib.DRAMAHA_BY_DEFAULT
        if move.decisions is not None:
            target.decisions = ffi.from_buffer("dramaha_decision[]", move.decisions)
    if move.board is not None:
        target.board = move.board.pointer
    if move.quick is not None:
        target.quick = move.quick.pointer
    if move.finals is not None:
        target.finals = move.finals
    target.count = lib.DRAMAHA_ANY_COUNT if move.drawn is None else move.drawn
    target.shown, target.open_card_fate = move.shown, _FATES[move.kept]


def new_decisions(count: int) -> Decisions:
    return Decisions(np.empty(count, struct_dtype("dramaha_decision")))


def choices_in(decisions: Decisions) -> Choices:
    return np.ascontiguousarray(decisions["choices"])


def decide_by_default(
    move: NativeMove, max_draw: int, open_card: bool, hands: NDArray[np.uint64], out: Decisions
) -> None:
    """What the default opponent does at this move with each of these card sets."""
    spot = ffi.new("dramaha_spot *", {"max_draw": max_draw, "open_card": open_card})
    target = ffi.new("dramaha_move *")
    _fill_move(target, move)
    lib.dramaha_equity_kernels().decide_by_default(
        spot, target, pointer(hands), len(hands), ffi.from_buffer("dramaha_decision[]", out)
    )


def keep_live_hands(
    hands: NDArray[np.uint64], weights: Floats | None, stub: int
) -> tuple[NDArray[np.uint64], Floats | None]:
    live, live_weights = np.empty_like(hands), None if weights is None else np.empty_like(weights)
    count = lib.dramaha_keep_live_hands(
        pointer(hands), pointer(weights), len(hands), stub, pointer(live), pointer(live_weights)
    )
    return live[:count], None if live_weights is None else live_weights[:count]
