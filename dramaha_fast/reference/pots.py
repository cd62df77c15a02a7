"""Paying the pot."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from ..cards import CardsLike, read_cards
from ..errors import whole_number
from ..games import Game, GameLike, as_game
from ..pots import Pot, Settlement, read_rake_chips, read_showdown
from .rankings import BUST, Value, draw_value, omaha_value


def best(values: Mapping[int, Value]) -> tuple[int, ...]:
    return tuple(seat for seat, value in values.items() if value == max(values.values()))


def winners(
    hands: Mapping[int, Sequence[int]], board: Sequence[int], game: Game
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The winners of the draw half and of the Omaha half. The first may have none."""
    draw = {seat: draw_value(hand, game) for seat, hand in hands.items()}
    omaha = best({seat: omaha_value(hand, board) for seat, hand in hands.items()})
    if game.all_bust == "omaha" and all(value == BUST for value in draw.values()):
        return (), omaha
    return best(draw), omaha


def exact_shares(
    hands: Sequence[Sequence[int]], board: Sequence[int], game: Game
) -> list[tuple[Fraction, Fraction]]:
    draw, omaha = winners(dict(enumerate(hands)), board, game)
    draw = draw or omaha
    return [
        (Fraction(seat in draw, len(draw)), Fraction(seat in omaha, len(omaha)))
        for seat in range(len(hands))
    ]


def shares(holes: Sequence[CardsLike], board: CardsLike, game: GameLike) -> list[list[float]]:
    """Each player's share of [the draw half, the Omaha half], for one deal.

    Args:
        holes: Five cards for each of two to nine players.
        board: Five cards.
        game: The game, with any house rules.

    Returns:
        A pair of fractions for each player.

    Raises:
        CardError: A card is unreadable or in two places, or there are too many or too few.

    Example:
        >>> df.reference.shares(["7c 5d 4h 3s 2c", "As Ah Kd Kc Qs"], "Ad Ac 9h 9s Jd", "2-7")
        [[1.0, 0.0], [0.0, 1.0]]
    """
    holes = [read_cards(hole, f"seat {seat}") for seat, hole in enumerate(holes)]  # none folds
    hands, table, _ = read_showdown(holes, board, [0] * len(holes), ())
    halves = exact_shares(list(hands.values()), table, as_game(game))
    return [[float(draw), float(omaha)] for draw, omaha in halves]


def settle(
    holes: Sequence[CardsLike | None],
    board: CardsLike,
    game: GameLike,
    stakes: Sequence[int],
    fouled: Collection[int] = (),
    dead_money: int = 0,
    rake_chips: int = 0,
) -> Settlement:
    """Pays one hand, step by step as a dealer would.

    Args:
        holes: Each seat's five cards, from the button's left, or None if it folded.
        board: Five cards, or fewer if only one hand is live.
        game: The game, with any house rules.
        stakes: What each seat put in during the whole hand, but for dead money.
        fouled: The seats whose hands are dead.
        dead_money: Chips that join the main pot and are never matched, such as a big-blind ante.
        rake_chips: The chips that the house takes.

    Returns:
        Each seat's payout, and the pots.

    Raises:
        CardError: A card is unreadable or in two places, or there are too many or too few.
        DramahaError: No hand is live, an amount is negative, or the pots hold less than the rake.

    Example:
        >>> holes = ["7c 5d 4h 3s 2c", "As Ah Kd Kc Qs"]
        >>> df.reference.settle(holes, "Ad Ac 9h 9s Jd", "2-7", [20, 20], dead_money=5).payouts
        (23, 22)
    """
    rules = as_game(game)
    live, table, in_front = read_showdown(holes, board, stakes, fouled)
    dead_money = whole_number(dead_money, "dead_money", 0)
    rake = rake_owed = read_rake_chips(rake_chips, in_front, dead_money)
    seats = range(len(in_front))

    # 1. What nobody matched goes back.
    returned = [max(0, in_front[s] - max(in_front[o] for o in seats if o != s)) for s in seats]
    in_front = [in_front[seat] - returned[seat] for seat in seats]
    payouts = list(returned)

    pots = []
    contenders = dict(live)
    while contenders:
        # 2. The shortest live stake sets each pot. The last pot sweeps up whatever is left.
        level = min(in_front[seat] for seat in contenders)
        deeper = {seat: hand for seat, hand in contenders.items() if in_front[seat] > level}
        taken = [min(chips, level) if deeper else chips for chips in in_front]
        in_front = [in_front[seat] - taken[seat] for seat in seats]
        gathered = sum(taken) + dead_money
        dead_money = 0  # all of it is in the main pot

        # The rake comes from the main pot first.
        amount, rake_owed = max(gathered - rake_owed, 0), max(rake_owed - gathered, 0)

        # 3. It is halved by itself.
        lone = tuple(live)
        draw, omaha = winners(contenders, table, rules) if len(live) > 1 else (lone, lone)
        half, odd = divmod(amount, 2)
        draw_amount = 0 if not draw else half + odd if rules.odd_chip == "draw" else half
        omaha_amount = amount - draw_amount

        # 4. Tied hands share, and leftover chips go one each from the button's left.
        for chips, tied in ((draw_amount, draw), (omaha_amount, omaha)):
            for place, seat in enumerate(tied):
                each, leftover = divmod(chips, len(tied))
                payouts[seat] += each + 1 if place < leftover else each

        if gathered:
            pots.append(Pot(amount, tuple(contenders), draw, omaha, draw_amount, omaha_amount))
        contenders = deeper
    return Settlement(tuple(payouts), tuple(pots), tuple(returned), rake)
