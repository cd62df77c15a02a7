"""Names for the ranks of the draw half, for building ranges by what a hand makes."""

import numpy as np
from numpy.typing import NDArray

from .._cache import cached
from ..cards import RANKS
from ..descriptions import HalfDescription, describe
from ..games import Game, GameLike, as_game
from ..rankings import HANDS, Ranking
from ..vectors.hands import draw_table, hand_at


def categories(game: GameLike) -> NDArray[np.str_]:
    """A label for each rank of the game's draw half, so that `labels[draw_rank(...)]` names a hand.

    The ranks of one label are neighbours, and later labels beat earlier ones. The labels are:

    - High: "high card", "one pair", "two pair" and so on, to "straight flush". Those of "high"
      also fit Omaha ranks.
    - 2-7 and A-5: "7-low", "8-low", "T-low" and so on by the top card, and "one pair" and so on.
    - Badugi: "7-badugi", "three-card 7", "two-card 7" and "one-card 7", by the top card that plays.
    - 49 and Zero: "23 points".
    - 21: "five-card 21", "three-card 20" and so on.
    - A house ranking: "rank 1", "rank 2" and so on.

    Args:
        game: A game's name, a `Game` or a `Ranking`.

    Returns:
        A new array of text, one longer than the best rank. Entry 0 is "bust" in a game where hands
        can bust, and otherwise "", since no hand has that rank.

    Raises:
        GameError: If the game is unknown.

    Example:
        >>> labels = df.categories("2-7")
        >>> print(labels[df.draw_rank("8s 6h 4d 3c 2c", "2-7")])
        8-low
        >>> sevens = df.Range((labels == "7-low")[df.draw_table("2-7")])
        >>> len(sevens)
        4080
    """
    rules = as_game(game)
    if isinstance(rules.ranking, Ranking):
        best = int(rules.ranking.ranks.max())
        return np.array(["", *(f"rank {rank}" for rank in range(1, best + 1))])
    return _built_in_labels(rules).copy()


@cached
def _built_in_labels(game: Game) -> NDArray[np.str_]:
    """Describes one hand of each rank."""
    ranks = draw_table(game)
    examples = np.full(int(ranks.max()) + 1, -1, np.int32)
    examples[ranks] = np.arange(HANDS, dtype=np.int32)
    labels = [_label(describe(hand, "", game).draw, game) for hand in hand_at(examples[1:])]
    return np.array(["bust" if examples[0] >= 0 else "", *labels])


def _label(half: HalfDescription, game: Game) -> str:
    if game.ranking in ("49", "zero", "21"):
        return half.text
    if half.category == "no pair":
        return f"{RANKS[half.cards[0] // 4]}-low"
    if game.ranking == "badugi":
        top = RANKS[half.cards[0] // 4]
        return f"{top}-badugi" if half.category == "badugi" else f"{half.category} {top}"
    return half.category
