"""Dealing and drawing, one card at a time."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from ..cards import CardsLike, check_distinct, read_cards
from ..errors import GameError
from ..games import GameLike, as_game
from .pots import exact_shares
from .stub import refill

# Given the seat, its four kept cards, its discard and the open card: does it keep that card?
KeepsOpenCard = Callable[[int, list[int], int, int], bool]


class Table:
    """One deal. Hands and board are filled up to five cards from a shuffled stub.

    The whole board is set aside at once, so that no draw can use up the turn and river. Nobody
    bets or folds here: `Hand` plays those too.

    Args:
        holes: Each seat's known cards, from none to five, from the button's left.
        board: The board's known cards.
        game: The game, with any house rules.
        random: Shuffles and deals.
        dead: Cards that are out of play, and never come back.

    Attributes:
        hands: Each seat's five card numbers.
        board: The five board cards.
        stub: The cards that can still be dealt.
        muck: The discards that have not been shuffled back in.
        refused: The open cards that were refused.

    Raises:
        CardError: A card is unreadable or in two places, or a hand has more than five.

    Example:
        >>> from random import Random
        >>> table = df.reference.Table(["As Ks", ""], "Qs Js Ts", "high", Random(1))
        >>> len(table.hands[0]), len(table.board), len(table.stub)
        (5, 5, 37)
    """

    def __init__(
        self,
        holes: Sequence[CardsLike],
        board: CardsLike,
        game: GameLike,
        random: Random,
        dead: CardsLike = (),
    ) -> None:
        self.game, self.random = as_game(game), random
        known, self.stub = _known_cards(holes, board, dead)
        random.shuffle(self.stub)
        *self.hands, self.board = (
            cards + [self.stub.pop() for _ in range(5 - len(cards))] for cards in known
        )
        self.muck: list[int] = []
        self.refused: list[int] = []

    def draw(
        self, discards: Sequence[Sequence[int]], keeps: KeepsOpenCard = lambda *_: True
    ) -> None:
        """All declare, and then each is served in turn from the button's left.

        Args:
            discards: The card numbers that each seat throws.
            keeps: Given a seat, its four kept cards, its discard and its open card, says whether
                it keeps that card. By default it does.

        Raises:
            GameError: A seat throws more than the game's cap.
            ValueError: A seat does not hold a card that it throws.

        Example:
            >>> from random import Random
            >>> table = df.reference.Table(["", ""], "", "2-7", Random(1))
            >>> table.draw([table.hands[0][:2], []])
            >>> len(table.muck)
            2
        """
        for hand, thrown in zip(self.hands, discards, strict=True):
            if len(thrown) > self.game.max_draw:
                raise GameError(f"the game allows a draw of at most {self.game.max_draw} cards")
            for card in thrown:
                hand.remove(card)
        waiting = [list(thrown) for thrown in discards]
        for seat, (hand, thrown) in enumerate(zip(self.hands, discards, strict=True)):
            if self.game.open_card and len(thrown) == 1:
                card = self._next_card(seat, thrown, waiting)
                (hand if keeps(seat, hand, thrown[0], card) else self.refused).append(card)
            while len(hand) < 5:
                hand.append(self._next_card(seat, thrown, waiting))
            self.muck += waiting[seat]
            waiting[seat].clear()

    def _next_card(self, seat: int, thrown: Sequence[int], waiting: list[list[int]]) -> int:
        card = self.random.choice(refill(self.stub, seat, thrown, self.muck, waiting, self.refused))
        self.stub.remove(card)
        return card

    def shares(self) -> list[tuple[Fraction, Fraction]]:
        """The showdown of the hands as they are now.

        Returns:
            Each seat's share of the draw half and of the Omaha half.

        Example:
            >>> from random import Random
            >>> holes = ["7c 5d 4h 3s 2c", "As Ah Kd Kc Qs"]
            >>> df.reference.Table(holes, "Ad Ac 9h 9s Jd", "2-7", Random(1)).shares()[0]
            (Fraction(1, 1), Fraction(0, 1))
        """
        return exact_shares(self.hands, self.board, self.game)


def equity(
    holes: Sequence[CardsLike], board: CardsLike, game: GameLike, dead: CardsLike = ()
) -> list[dict[str, Fraction]]:
    """Each seat's exact results over every way to fill the hands and the board to five cards.

    Args:
        holes: Each seat's known cards. Nobody discards.
        board: The board's known cards. Each deal takes milliseconds, so leave few cards unknown.
        game: The game, with any house rules.
        dead: Cards that cannot be dealt.

    Returns:
        For each seat, fractions under "equity", "draw", "omaha", "scoop", "draw_win", "draw_tie",
        "omaha_win" and "omaha_tie".

    Raises:
        CardError: A card is unreadable or in two places, or a hand has more than five.

    Example:
        >>> holes = ["7c 5d 4h 3s 2c", "As Ah Kd Kc Qs"]
        >>> df.reference.equity(holes, "Ad Ac 9h 9s", "2-7")[0]["equity"]
        Fraction(1, 2)
    """
    rules = as_game(game)
    showdowns = [
        exact_shares(hands, table, rules)
        for *hands, table in _completions(*_known_cards(holes, board, dead))
    ]
    measures: dict[str, Callable[[Fraction, Fraction], Fraction | bool]] = {
        "equity": lambda draw, omaha: (draw + omaha) / 2,
        "draw": lambda draw, omaha: draw,
        "omaha": lambda draw, omaha: omaha,
        "scoop": lambda draw, omaha: draw == omaha == 1,
        "draw_win": lambda draw, omaha: draw == 1,
        "draw_tie": lambda draw, omaha: 0 < draw < 1,
        "omaha_win": lambda draw, omaha: omaha == 1,
        "omaha_tie": lambda draw, omaha: 0 < omaha < 1,
    }
    return [
        {
            name: Fraction(sum(measure(*halves) for halves in results), len(results))
            for name, measure in measures.items()
        }
        for results in zip(*showdowns, strict=True)
    ]


def _known_cards(
    holes: Sequence[CardsLike], board: CardsLike, dead: CardsLike
) -> tuple[list[list[int]], list[int]]:
    """The hands and then the board, and the cards that are in none of them and not dead."""
    named = {f"seat {seat}": hole for seat, hole in enumerate(holes)} | {"the board": board}
    groups = {name: list(read_cards(cards, name, range(6))) for name, cards in named.items()}
    gone = read_cards(dead, "the dead cards")
    check_distinct({**groups, "the dead cards": gone})
    return list(groups.values()), sorted(set(range(52)).difference(gone, *groups.values()))


def _completions(groups: list[list[int]], stub: list[int]) -> Iterator[list[list[int]]]:
    if not groups:
        yield []
        return
    for cards in combinations(stub, 5 - len(groups[0])):
        for rest in _completions(groups[1:], [card for card in stub if card not in cards]):
            yield [[*groups[0], *cards], *rest]
