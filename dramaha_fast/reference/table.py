"""Dealing and drawing, one card at a time."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from ..cards import CardsLike, check_distinct, read_cards
from ..errors import GameError
from ..games import GameLike, as_game
from .pots import exact_shares

# Given the seat, its four kept cards, its discard and the open card: does it keep that card?
KeepsOpenCard = Callable[[int, list[int], int, int], bool]


class Table:
    """One deal. Hands and board are filled up to five cards from a shuffled stub.

    The whole board is set aside at once, so that no draw can use up the turn and river.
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
        """All declare, and then each is served in turn from the button's left."""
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

    def _next_card(self, seat: int, own: Sequence[int], waiting: list[list[int]]) -> int:
        """Nobody gets back a card that they have just thrown, while there is any other."""
        others = [pile for other, pile in enumerate(waiting) if other != seat]
        for piles in ([self.muck], others):
            if all(card in own for card in self.stub):
                self._shuffle_in(piles)
        fresh = [card for card in self.stub if card not in own]
        if not fresh:
            self._shuffle_in([waiting[seat]])
        if not self.stub:
            self._shuffle_in([self.refused])
        card = self.random.choice(fresh or self.stub)
        self.stub.remove(card)
        return card

    def _shuffle_in(self, piles: list[list[int]]) -> None:
        for pile in piles:
            self.stub += pile
            pile.clear()

    def shares(self) -> list[tuple[Fraction, Fraction]]:
        return exact_shares(self.hands, self.board, self.game)


def equity(
    holes: Sequence[CardsLike], board: CardsLike, game: GameLike, dead: CardsLike = ()
) -> list[dict[str, Fraction]]:
    """Each seat's exact results over every way to fill the hands and the board to five cards."""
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
