"""The draw forwards: from the hands that were dealt, to the weights of final hands."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats
from .._chunks import Progress, Runner
from .._native.draws import Draw
from ..cards import CardsLike
from ..errors import GameError, quoted, whole_number
from ..games import Game
from .default_policy import open_card_worth
from .draws import KEPT_TOPS, cards_needed, has_open_card, read_count
from .hand_sets import TOPS
from .inputs import read_board, read_numbers
from .policies import Policy, check_covers, choices_at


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
    _, live = read_board(board, dead, cards_needed(game))
    check_covers(policy, live)
    counts: Sequence[int | None] = [None] * game.draws
    if drew is not None:
        counts = [read_count(count, game) for count in (drew if np.iterable(drew) else [drew])]
        whole_number(len(counts), "the number of counts in drew", 1, game.draws, GameError)
    result = read_numbers(weights, "weights")
    opened = sum(_deals_open_card(game, count) for count in counts)
    runner.expect(len(counts) * 2 * len(TOPS) + opened * len(KEPT_TOPS))
    for draw, count in enumerate(counts):
        result = _draw_once(result, policy, draw, count, live, runner)
    return result


def _deals_open_card(game: Game, count: int | None) -> bool:
    return has_open_card(game) and count in (None, 1)


def _draw_once(
    weights: Floats, policy: Policy, draw: int, count: int | None, live: int, runner: Runner
) -> Floats:
    face_down = set(range(6)) if count is None else {count}
    if opens := _deals_open_card(policy.game, count):
        face_down.remove(1)
    play = Draw(weights, choices_at(policy, draw), live)
    runner.run(functools.partial(play.throw_discards, face_down), TOPS, in_turn=True)
    runner.run(play.deal_replacements, TOPS)
    if opens:
        finals = open_card_worth(policy, draw).native()
        runner.run(functools.partial(play.deal_open_card, finals), KEPT_TOPS, in_turn=True)
    return play.after
