"""The draw, for all hands at once: backwards to the best discards, forwards to final weights."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._chunks import Progress, Runner
from .._native import kernels, lib, pointer
from ..cards import DECK, FULL_DECK, CardsLike
from ..errors import GameError, quoted, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from ._vectors import (
    MAX_MAGNITUDE,
    TOPS,
    Floats,
    live_hands,
    read_numbers,
    read_table,
    sorted_hands,
)
from .equities import HandEquities, exact_halves
from .policies import Outlook, Policy
from .showdown import draw_keys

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
    rules, runner = as_game(game), Runner(threads, progress)
    _, live = read_table(board, dead, _cards_needed(rules))
    if isinstance(values, HandEquities):
        worth, weights = (
            read_numbers(values.equity, "equity"),
            read_numbers(values.faced, "faced", most=HANDS * MAX_MAGNITUDE),
        )
    else:
        worth, weights = read_numbers(values, "values", signed=True), None
    if _has_open_card(rules):  # the policy keeps them
        worth, weights = worth.copy(), None if weights is None else weights.copy()
    largest = _largest_live(worth, live)

    choices, expected = np.ones((rules.draws, HANDS), np.uint32), np.zeros((rules.draws, HANDS))
    outlooks: list[Outlook] = []
    runner.expect(rules.draws * (len(TOPS) + _has_open_card(rules) * len(KEPT_TOPS)))
    for draw in reversed(range(rules.draws)):
        outlook = Outlook.of(worth, weights, live, largest)
        _choose(outlook, rules, choices[draw], expected[draw], runner)
        outlooks.insert(0, outlook)
        worth = expected[draw]
    return Policy(rules, choices, expected, outlooks if _has_open_card(rules) else (), live)


def _choose(
    outlook: Outlook, game: Game, choices: NDArray[np.uint32], expected: Floats, runner: Runner
) -> None:
    native, results = outlook.native(), (pointer(choices), pointer(expected))
    runner.run(lambda top: kernels().best_discards(native, game.max_draw, top, *results), TOPS)
    if _has_open_card(game):
        runner.run(
            lambda top: kernels().offer_open_card(native, top, *results), KEPT_TOPS, in_turn=True
        )


def draw_policy(game: GameLike) -> Policy:
    """The baseline: blind to the board, it plays for the draw half against one dealt hand."""
    rules = as_game(game)
    return _baseline(rules, rules.name)


@functools.lru_cache(maxsize=9)
def _baseline(game: Game, name: str) -> Policy:
    """Equal games may have different names, and the policy shows its game's."""
    keys = draw_keys(sorted_hands(), game, np.ones(HANDS, bool), None)
    _, (share,) = exact_halves([keys], np.ones(HANDS), Runner(1))
    policy = best_discards(share, "", game, threads=1)  # calls that asked for one thread land here
    policy._remake = draw_policy, (game,)  # quicker to make again than to send
    return policy


def open_card_outlook(policy: Policy, draw: int) -> Outlook:
    return (policy._outlooks or draw_policy(policy.game)._outlooks)[draw]


def after_draw(
    weights: ArrayLike,
    policy: Policy,
    board: CardsLike,
    dead: CardsLike = (),
    drew: int | Sequence[int] | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Floats:
    """The exact weights of final hands, when hands with these weights draw by the policy.

    `drew=k` keeps only those who took k cards. With three draws it lists one count for each draw
    taken so far, and the result is the weights after those draws.
    """
    if not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy (see Policy.from_masks), not {quoted(policy)}")
    game, runner = policy.game, Runner(threads, progress)
    _, live = read_table(board, dead, _cards_needed(game))
    policy._check_covers(live)
    counts: Sequence[int | None] = [None] * game.draws
    if drew is not None:
        counts = [read_count(count, game) for count in (drew if np.iterable(drew) else [drew])]
        whole_number(len(counts), "the number of counts in drew", 1, game.draws, GameError)
    result = read_numbers(weights, "weights")
    opened = sum(count in (None, 1) for count in counts) * _has_open_card(game)
    runner.expect(len(counts) * 2 * len(TOPS) + opened * len(KEPT_TOPS))
    for draw, count in enumerate(counts):
        result = _draw_once(result, policy, draw, count, live, runner)
    return result


def _draw_once(
    weights: Floats, policy: Policy, draw: int, count: int | None, live: int, runner: Runner
) -> Floats:
    sizes = set(range(6)) if count is None else {count}
    opens = _has_open_card(policy.game) and 1 in sizes
    masks = sum(1 << m for m in range(32) if m.bit_count() in sizes - ({1} if opens else set()))
    result = np.zeros(HANDS)
    before = pointer(weights), pointer(policy._choices[draw]), live
    kept, after = pointer(np.zeros((lib.DRAMAHA_SUBSETS, 2))), pointer(result)
    runner.run(
        lambda top: kernels().throw_discards(*before, masks, top, kept, after), TOPS, in_turn=True
    )
    runner.run(lambda top: kernels().deal_replacements(kept, live, top, after), TOPS)
    if opens:
        outlook = open_card_outlook(policy, draw)
        runner.run(
            lambda top: kernels().deal_open_card(*before, outlook.native(), top, after),
            KEPT_TOPS,
            in_turn=True,
        )
    return result


def read_count(count: object, game: Game) -> int:
    return whole_number(
        count, "the number of cards drawn in this game", 0, game.max_draw, GameError
    )


def _has_open_card(game: Game) -> bool:
    return game.open_card and game.max_draw > 0


def _cards_needed(game: Game) -> int:
    return 5 + max(game.max_draw, 2 * _has_open_card(game))


def _largest_live(values: Floats, live: int) -> float:
    """The scale of the tolerance. What blocked hands hold must not matter."""
    where = True if live == FULL_DECK else live_hands(live)
    return float(max(values.max(where=where, initial=0), -values.min(where=where, initial=0)))
