"""Where a replacement comes from when the stub runs out."""

from collections.abc import Sequence


def refill(
    stub: list[int],
    seat: int,
    thrown: Sequence[int],
    muck: list[int],
    waiting: list[list[int]],
    refused: list[int],
) -> list[int]:
    """Moves piles into the stub until it can serve a seat, and gives the cards that could be next.

    `thrown` is what that seat has just discarded. `muck` has the folded hands, earlier draws and
    the discards of those already served, and `waiting` has the rest of this draw's, by seat.
    """

    def shuffle_in(*piles: list[int]) -> None:
        for pile in piles:
            stub.extend(pile)
            pile.clear()

    def not_just_thrown() -> list[int]:
        return [card for card in stub if card not in thrown]

    for piles in ([muck], waiting[:seat] + waiting[seat + 1 :], [waiting[seat]]):
        if cards := not_just_thrown():
            return cards
        shuffle_in(*piles)
    if not stub:
        shuffle_in(refused)
    return not_just_thrown() or list(stub)
