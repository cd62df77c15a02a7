"""The rules of play for one hand, and the payout: csrc/game/game.h."""

import copy
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from ..errors import DramahaError
from .library import allocated, expect_success, ffi, lib, pointer

MAX_CHIPS: int = lib.DRAMAHA_MAX_CHIPS
MAX_SIZES: int = lib.DRAMAHA_MAX_SIZES
LARGEST_SIZE = FINEST_SIZE = 10**6  # of a dramaha_bet_size, and of its denominator
RAKE_PARTS: int = lib.DRAMAHA_MILLION
NO_CARD: int = lib.DRAMAHA_NO_CARD

KEEP: int = lib.DRAMAHA_KEEP
REFUSE: int = lib.DRAMAHA_REFUSE
FOLD: int = lib.DRAMAHA_FOLD
CALL: int = lib.DRAMAHA_CALL
RAISE: int = lib.DRAMAHA_RAISE

most_cards_taken: Callable[[bool, int], int] = lib.dramaha_most_cards_taken

STRUCTURES = {
    "limit": lib.DRAMAHA_LIMIT,
    "pot-limit": lib.DRAMAHA_POT_LIMIT,
    "no-limit": lib.DRAMAHA_NO_LIMIT,
}

Phase = Literal["betting", "declarations", "replacements", "board", "over"]
_PHASES: dict[int, Phase] = {
    lib.DRAMAHA_BETTING: "betting",
    lib.DRAMAHA_DECLARATIONS: "declarations",
    lib.DRAMAHA_REPLACEMENTS: "replacements",
    lib.DRAMAHA_BOARD: "board",
    lib.DRAMAHA_OVER: "over",
}


class Rules(Protocol):
    """What C needs of a `Game`."""

    @property
    def _native(self) -> Any: ...
    @property
    def max_draw(self) -> int: ...
    @property
    def draws(self) -> int: ...
    @property
    def open_card(self) -> bool: ...
    @property
    def turn_first(self) -> bool: ...
    @property
    def odd_chip(self) -> str: ...
    @property
    def _busts_play_omaha(self) -> bool: ...


class Terms(NamedTuple):
    """A `Betting` with every default filled in. Its lists of forced bets may be short."""

    structure: str
    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    antes: tuple[int, ...]
    bets: tuple[int, int]
    cap: int | None
    sizes: tuple[float, ...]
    bomb_pot: bool
    dead_antes: bool
    posts: tuple[int, ...]
    rake: int  # in RAKE_PARTS
    rake_cap: int | None


class HasTerms(Protocol):
    @property
    def _terms(self) -> Terms: ...


def _game_struct(game: Rules) -> Any:
    fields = {
        "ranking": game._native,
        "max_draw": game.max_draw,
        "draws": game.draws,
        "open_card": game.open_card,
        "turn_first": game.turn_first,
        "odd_chip_to_omaha": game.odd_chip == "omaha",
        "busts_play_omaha": game._busts_play_omaha,
    }
    return ffi.new("dramaha_game *", fields)


def _betting_struct(terms: Terms) -> Any:
    # As fractions, 0.7 of a pot of 90 is 63. In floating point it would be rounded down to 62.
    sizes = [Fraction(size).limit_denominator(FINEST_SIZE) for size in terms.sizes]
    fields = {
        "structure": STRUCTURES[terms.structure],
        "seats": len(terms.stacks),
        "bomb_pot": terms.bomb_pot,
        "dead_antes": terms.dead_antes,
        "stacks": terms.stacks,
        "blinds": terms.blinds,
        "antes": terms.antes,
        "posts": terms.posts,
        "rake": 0 if terms.rake_cap == 0 else terms.rake,
        "rake_cap": terms.rake_cap or 0,
        "bets": terms.bets,
        "raise_cap": terms.cap or 0,
        "size_count": len(sizes),
        "sizes": [{"numerator": size.numerator, "denominator": size.denominator} for size in sizes],
    }
    return ffi.new("dramaha_betting *", fields)


class Setup:
    """A game and its betting, as C holds them. `row_stacks` is None unless each row has its own."""

    def __init__(self, game: Rules, betting: HasTerms) -> None:
        made = lib.dramaha_setup_new(_game_struct(game), _betting_struct(betting._terms))
        self.struct = ffi.gc(allocated(made), lib.dramaha_setup_free)
        self.seats = len(betting._terms.stacks)
        self.draws = game.draws
        self.actions: int = lib.dramaha_action_count(made)
        self.features: int = lib.dramaha_feature_count(made)
        self._game = game  # keeps a house ranking's table alive
        self.row_stacks: NDArray[np.int64] | None = None

    def start_midway(self, street: int, pot: int) -> Self:
        """Has its hands start at a street's betting, with this pot and the stacks behind."""
        lib.dramaha_start_midway(self.struct, street, pot)
        return self

    def with_stacks(self, stacks: NDArray[np.int64] | None) -> Self:
        """For rows that each have their own: checked, dense, and never to change."""
        if stacks is None:
            return self
        twin = copy.copy(self)
        twin.struct, twin.row_stacks = ffi.new("dramaha_setup *", self.struct[0]), stacks
        lib.dramaha_seat_row_stacks(twin.struct, pointer(stacks), len(stacks))
        return twin

    def select(self, rows: NDArray[np.intp]) -> Self:
        return self if self.row_stacks is None else self.with_stacks(self.row_stacks.take(rows, 0))

    def dead_antes(self) -> NDArray[np.int64]:
        """By seat, for each row or as one row for all."""
        rows = 1 if self.row_stacks is None else len(self.row_stacks)
        antes = np.empty((rows, self.seats), np.int64)
        lib.dramaha_dead_antes(self.struct, rows, pointer(antes))
        return antes

    def by_seat(self, amounts: Any) -> tuple[int, ...]:
        return tuple(amounts[0 : self.seats])


class Play:
    """One hand's betting and turns, without its cards. A round in which nobody can act is skipped.

    `player` is None once the hand is over. `raise_range` is the least and the most that it may
    raise to in this round, or None. As at a real table, a fold is accepted even if not `may_fold`.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._struct = ffi.new("dramaha_play *")
        lib.dramaha_start_play(setup.struct, self._struct)
        self._read_choices()

    def _read_choices(self) -> None:
        play, choices = self._struct, ffi.new("dramaha_choices *")
        lib.dramaha_list_choices(self._setup.struct, play, choices)
        self.phase = _PHASES[play.phase]
        self.street: int = play.street
        self.player: int | None = None if self.phase == "over" else play.player
        self.to_call: int = choices.to_call
        self.may_fold = bool(choices.legal >> FOLD & 1)
        self._choices = choices
        self.raise_range: tuple[int, int] | None = None
        if choices.legal >> RAISE & 1:
            self.raise_range = choices.least_raise_to, choices.most_raise_to

    @property
    def antes(self) -> tuple[int, ...]:
        """By seat, as really posted."""
        return self._setup.by_seat(self._setup.struct.antes)

    @property
    def blinds(self) -> tuple[int, ...]:
        """By seat, as really posted."""
        return self._setup.by_seat(self._setup.struct.blinds)

    @property
    def stakes(self) -> tuple[int, ...]:
        """All that each seat has put in, but for dead money."""
        return self._setup.by_seat(self._struct.stakes)

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has behind."""
        playable = self._setup.by_seat(self._setup.struct.playable)
        return tuple(chips - stake for chips, stake in zip(playable, self.stakes, strict=True))

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return tuple(seat for seat in range(self._setup.seats) if self._struct.live >> seat & 1)

    @property
    def pot(self) -> int:
        return int(self._struct.pot)

    def raise_total(self, action: int) -> int:
        """What a legal action bets or raises to in this round, or 0."""
        return int(self._choices.raise_to[action - RAISE]) if action >= RAISE else 0

    @property
    def rake(self) -> int:
        """Once the hand is over."""
        return int(lib.dramaha_rake(self._setup.struct, self._struct))

    def _play(self, action: int, name: str, total: int = 0) -> None:
        status = lib.dramaha_follow_action(self._setup.struct, self._struct, action, total)
        if status != lib.DRAMAHA_OK:
            raise DramahaError(f"{name} is not legal now")
        self._read_choices()

    def step(self, action: int, total: int = 0) -> None:
        self._play(action, f"action {action}", total)

    def fold(self) -> None:
        self._play(FOLD, "a fold")

    def call(self) -> None:
        self._play(CALL, "a check or call")

    def raise_to(self, total: int) -> None:
        if not 0 < total <= MAX_CHIPS:
            raise DramahaError(f"a raise must be to an amount from 1 to {MAX_CHIPS:,}")
        self._play(RAISE, "that raise", total)

    def declare(self, count: int) -> None:
        if not 0 <= count <= 5:
            raise DramahaError(f"a draw is of 0 to 5 cards, not {count}")
        self._play((1 << count) - 1, "that draw")

    def decide(self, kept: bool) -> None:
        self._play(KEEP if kept else REFUSE, "deciding on an open card")

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _struct=ffi.new("dramaha_play *", self._struct[0]))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()


def street_order(game: Rules) -> tuple[Phase, ...]:
    """The phases of a hand after the deal. A bomb pot leaves out the first."""
    numbers = ffi.new("uint8_t[]", lib.DRAMAHA_MAX_PHASES)
    lib.dramaha_list_phases(game.draws, game.turn_first, False, numbers)
    phases = [_PHASES[number] for number in numbers]
    return tuple(phases[: phases.index("over")])


def reshuffle(stub: int, muck: int, waiting: int, refused: int, own: int, count: int) -> list[int]:
    """The card sets that join the stub, in order, before a seat that has just thrown `own` can be
    dealt `count`. `waiting` holds the discards of all who are still to be served, its own too."""
    joining = ffi.new("uint64_t[4]")
    piles = lib.dramaha_list_reshuffles(stub, muck, waiting, refused, own, count, joining)
    return list(joining[0:piles])


def share_chips(amount: int, winners: Sequence[int]) -> dict[int, int]:
    """Each winner's part of one half of a pot."""
    payouts = ffi.new("int64_t[]", lib.DRAMAHA_MAX_SEATS)
    lib.dramaha_share_chips(amount, sum(1 << seat for seat in winners), payouts)
    return {seat: payouts[seat] for seat in winners}


def pay(
    game: Rules, holes: Sequence[int], board: int, stakes: Sequence[int], dead_money: int, rake: int
) -> tuple[tuple[int, ...], list[dict[str, Any]], tuple[int, ...]]:
    """The payouts, the fields of each pot and the returned bets. A folded hole is the empty set."""
    seats, paid = len(holes), ffi.new("dramaha_settlement *")
    expect_success(
        lib.dramaha_settle_raked(
            _game_struct(game), seats, holes, board, stakes, dead_money, rake, paid
        )
    )

    def seats_in(bits: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(seats) if bits >> seat & 1)

    pots = [
        {
            "amount": pot.amount,
            "seats": seats_in(pot.seats),
            "draw_winners": seats_in(pot.draw_winners),
            "omaha_winners": seats_in(pot.omaha_winners),
            "draw_amount": pot.draw_amount,
            "omaha_amount": pot.omaha_amount,
        }
        for pot in paid.pots[0 : paid.pot_count]
    ]
    return tuple(paid.payouts[0:seats]), pots, tuple(paid.returned[0:seats])
