"""Who gets what at a showdown: as fractions for many deals, and in chips for one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._chips import read_chips
from ._native import ranks
from ._native.play import pay
from ._rows import card_rows, leading_shape, run_rows
from .cards import Cards, CardsLike, card_set, check_distinct, read_cards
from .errors import CardError, DramahaError, quoted, whole_number
from .games import GameLike, as_game
from .ranks import ANY_STREET

MAX_SEATS = 9


@dataclass(frozen=True)
class Pot:
    """A main or side pot of a `Settlement`.

    Attributes:
        amount: The chips in the pot, after any rake.
        seats: The live seats that paid into it in full, and so could win it.
        draw_winners: The seats that share the draw half. There are none if all are bust and the
            whole pot goes to the Omaha half.
        omaha_winners: The seats that share the Omaha half.
        draw_amount: The chips in the draw half.
        omaha_amount: The chips in the Omaha half.

    Example:
        >>> holes = ["7c 5d 4h 3s 2c", None, "Ah Th Ts Kh 8d"]
        >>> (pot,) = df.settle(holes, "As Kd Qc Jh 9s", "2-7", [20, 5, 20]).pots
        >>> pot.amount, pot.draw_winners, pot.draw_amount
        (45, (0,), 23)
    """

    amount: int
    seats: tuple[int, ...]
    draw_winners: tuple[int, ...]
    omaha_winners: tuple[int, ...]
    draw_amount: int
    omaha_amount: int


@dataclass(frozen=True)
class Settlement:
    """How `settle` paid one hand.

    Attributes:
        payouts: All the chips that each seat takes back, `returned` included.
        pots: Each `Pot`, the main pot first.
        returned: Each seat's chips that nobody matched, and that never joined a pot.
        rake: The chips that the house took from the pots.

    Example:
        >>> holes = ["7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d"]
        >>> paid = df.settle(holes, "As Kd Qc Jh 9s", "2-7", [20, 60])
        >>> paid.payouts, paid.returned
        ((20, 60), (0, 40))
    """

    payouts: tuple[int, ...]
    pots: tuple[Pot, ...]
    returned: tuple[int, ...]
    rake: int = 0


def check_seat_count(count: int) -> None:
    if not 2 <= count <= MAX_SEATS:
        raise DramahaError(f"a table has 2 to {MAX_SEATS} seats, not {count}")


def shares(holes: CardsLike, board: CardsLike, game: GameLike) -> NDArray[np.float64]:
    """Each player's share of each half of the pot, for one showdown or for many.

    Args:
        holes: Five cards for each of 2 to 9 players, with shape (..., players, 5).
        board: Five cards, with shape (..., 5). The leading axes of the two broadcast.
        game: A name such as "2-7", a `Game` or a `Ranking`.

    Returns:
        Floats with shape (..., players, 2): the share of the draw half, then of the Omaha half.
        Each half adds up to 1 over the players, so a player's share of the pot is their mean.

    Raises:
        CardError: A showdown has a bad or repeated card, or the shapes do not fit.
        GameError: The game is unknown.
        DramahaError: There are fewer than 2 players or more than 9.
        TypeError: The cards are not integers or text, or the hands are in a set.

    Example:
        >>> df.shares(["7c 5d 4h 3s 2c", "Ah Th Ts Kh 8d"], "As Kd Qc Jh 9s", "2-7")
        array([[1., 0.],
               [0., 1.]])
    """
    rules = as_game(game)
    hands, boards = card_rows(holes, "each hole", (5,)), card_rows(board, "the board", (5,))
    if hands.ndim < 2:
        raise CardError("holes must have shape (..., players, 5), but this is a single hand")
    seats = hands.shape[-2]
    check_seat_count(seats)
    shape = leading_shape(hands.shape[:-2], boards.shape[:-1])
    halves = np.empty((*shape, seats, 2))
    run_rows(
        ranks.shares(rules._native, rules._busts_play_omaha, seats),
        shape,
        {"seat {}": hands, "the board": boards},
        halves,
        block=1 << 18,
    )
    return halves


def settle(
    holes: Sequence[CardsLike | None],
    board: CardsLike,
    game: GameLike,
    stakes: Sequence[int],
    fouled: Collection[int] = (),
    dead_money: int = 0,
    rake_chips: int = 0,
) -> Settlement:
    """Pays one hand in whole chips, with side pots, odd chips and any uncalled bet.

    Args:
        holes: The five cards of each of 2 to 9 seats, from the button's left, or None for a seat
            that folded.
        board: Five cards. If only one hand is live, it may be as far as it was dealt.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        stakes: The chips that each seat put in during the whole hand, each at most 10**17.
        fouled: The numbers of the seats whose hands are dead, counted from 0.
        dead_money: Chips that are in no stake, such as a big-blind ante. They join the main pot,
            and are never matched or returned.
        rake_chips: The chips that the house takes, from the main pot first.

    Returns:
        A `Settlement`, whose payouts and rake add up to the stakes and the dead money.

    Raises:
        CardError: A card is bad or repeated, or a live hand does not have five.
        GameError: The game is unknown.
        DramahaError: No hand is live, an amount is out of range, the pots hold less than the rake,
            or seats and stakes do not match.
        TypeError: An amount is not whole, or the holes or stakes are not in a list.

    Example:
        >>> holes = ["7c 5d 4h 3s 2c", None, "Ah Th Ts Kh 8d"]
        >>> df.settle(holes, "As Kd Qc Jh 9s", "2-7", stakes=[20, 5, 60]).payouts
        (23, 0, 62)
    """
    rules = as_game(game)
    live, table, paid = read_showdown(holes, board, stakes, fouled)
    hands = [card_set(live.get(seat, ())) for seat in range(len(paid))]
    dead = read_chips(dead_money, "dead_money", 0)
    rake = read_rake_chips(rake_chips, paid, dead)
    payouts, pots, returned = pay(rules, hands, card_set(table), paid, dead, rake)
    return Settlement(payouts, tuple(Pot(**fields) for fields in pots), returned, rake)


def chips_in_pots(stakes: Sequence[int], dead_money: int) -> int:
    """The largest stake counts as far as the next matches it."""
    *others, _ = sorted(stakes)
    return dead_money + sum(others) + others[-1]


def read_rake_chips(rake_chips: int, stakes: Sequence[int], dead_money: int) -> int:
    rake = whole_number(rake_chips, "rake_chips", 0)
    if rake and rake > (held := chips_in_pots(stakes, dead_money)):
        raise DramahaError(f"the pots hold {held:,} chips, too few for a rake of {quoted(rake)}")
    return rake


def read_showdown(
    holes: Sequence[CardsLike | None],
    board: CardsLike,
    stakes: Sequence[int],
    fouled: Collection[int],
) -> tuple[dict[int, Cards], Cards, list[int]]:
    """The live hands by seat, the board and the stakes, all checked."""
    for name, listed in (("holes", holes), ("stakes", stakes)):
        if not isinstance(listed, Sequence | np.ndarray) or isinstance(listed, str | bytes):
            raise TypeError(f"{name} must be a list with one entry a seat, not {quoted(listed)}")
    if not isinstance(fouled, Collection) or isinstance(fouled, str | Mapping):
        raise TypeError(f"fouled must be a list of seat numbers, not {quoted(fouled)}")
    check_seat_count(len(holes))
    if len(stakes) != len(holes):
        raise DramahaError(f"there are {len(holes)} seats but {len(stakes)} stakes")
    paid = [read_chips(stake, f"seat {seat}'s stake", 0) for seat, stake in enumerate(stakes)]
    dead = {whole_number(seat, "a fouled seat", 0, len(holes) - 1) for seat in fouled}
    hands = {
        seat: read_cards(hole, f"seat {seat}", None if seat in dead else (5,))
        for seat, hole in enumerate(holes)
        if hole is not None
    }
    live = {seat: hand for seat, hand in hands.items() if seat not in dead}
    if not live:
        raise DramahaError("every hand is folded or fouled, so nobody can be paid")
    table = read_cards(board, "the board", (5,) if len(live) > 1 else ANY_STREET)
    check_distinct({f"seat {seat}": hand for seat, hand in hands.items()} | {"the board": table})
    return live, table, paid
