"""The draw backwards: from what final hands are worth, to every hand's best discard."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._chunks import Progress, Runner
from .._native import draws as kernels
from ..cards import DECK, CardsLike
from ..errors import GameError, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .hand_sets import TOPS
from .inputs import MAX_MAGNITUDE, read_board, read_numbers
from .policies import Policy
from .range_equity import HandEquities
from .worth import HandWorth, tolerance_for

KEPT_TOPS = range(3, DECK)  # the highest of four kept cards


def best_discards(
    values: ArrayLike | HandEquities,
    board: CardsLike,
    game: GameLike,
    dead: CardsLike = (),
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Policy:
    """The best legal discard for every hand, given what each final hand is worth.

    With a plain hand vector, replacements count equally. With the result of `hand_equities`, each
    counts in proportion to `faced`. Pass "" as the board for none.
    """
    game, runner = as_game(game), Runner(threads, progress)
    _, live = read_board(board, dead, cards_needed(game))
    if isinstance(values, HandEquities):
        worth, weights = (
            read_numbers(values.equity, "equity"),
            read_numbers(values.faced, "faced", most=HANDS * MAX_MAGNITUDE),
        )
    else:
        worth, weights = read_numbers(values, "values", signed=True), None
    if has_open_card(game):  # the policy keeps them
        worth, weights = worth.copy(), None if weights is None else weights.copy()
    tolerance = tolerance_for(worth, live)

    choices = kernels.choices_of(np.zeros((game.draws, HANDS), np.uint8))
    expected = np.zeros((game.draws, HANDS))
    by_draw: list[HandWorth] = []
    runner.expect(game.draws * (len(TOPS) + (len(KEPT_TOPS) if has_open_card(game) else 0)))
    for draw in reversed(range(game.draws)):
        finals = HandWorth.of(worth, weights, live, tolerance)
        _choose(finals, game, choices[draw], expected[draw], runner)
        by_draw.insert(0, finals)
        worth = expected[draw]
    return Policy(game, choices, expected, by_draw if has_open_card(game) else (), live)


def _choose(
    finals: HandWorth, game: Game, choices: kernels.Choices, expected: Floats, runner: Runner
) -> None:
    native = finals.native()
    runner.run(
        functools.partial(kernels.best_discards, native, game.max_draw, choices, expected), TOPS
    )
    if has_open_card(game):
        offer = functools.partial(kernels.offer_open_card, native, choices, expected)
        runner.run(offer, KEPT_TOPS, in_turn=True)


def read_count(count: object, game: Game) -> int:
    return whole_number(
        count, "the number of cards drawn in this game", 0, game.max_draw, GameError
    )


def has_open_card(game: Game) -> bool:
    return game.open_card and game.max_draw > 0


def cards_needed(game: Game) -> int:
    """For one hand and its replacements. A refused open card takes two."""
    return 5 + max(game.max_draw, 2 if has_open_card(game) else 0)
