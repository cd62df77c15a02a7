"""The draw forwards: from the hands that were dealt, to the weights of final hands."""

import functools
from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._arrays import Floats
from .._chunks import Progress, Runner
from .._native.draws import Draw
from ..cards import CardsLike
from ..errors import quoted
from .blind_draw import blind_policy
from .draws import read_counts
from .hand_sets import TOPS
from .hand_values import HandValues
from .induction import KEPT_TOPS, cards_needed
from .inputs import read_board, read_numbers
from .policies import Policy, chances_at, check_covers, choices_at, own_values


def after_draw(
    weights: ArrayLike,
    policy: Policy,
    board: CardsLike,
    dead: CardsLike | None = (),
    drew: int | Sequence[int] | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Floats:
    """Plays the draw for a whole range: the exact weights of the hands that it ends with.

    Args:
        weights: A hand vector of the hands before the draw, or a `Range`.
        policy: How each hand draws. It also names the game.
        board: 0, 3, 4 or 5 cards, which nobody holds or draws. For the ranges on the turn or river,
            pass the whole board, though the draw came before it. Pass "" for none.
        dead: Other cards that nobody holds or draws.
        drew: Keeps only the hands that took this many cards. With three draws, a list has a count
            for each draw taken so far, and the result is the weights after those draws.
        threads: How many threads to use. By default, one for each core.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        A float64 hand vector. Without `drew`, it adds up to the weight of the live hands.

    Raises:
        CardError: The board or dead cards are bad, or leave too few cards to draw.
        GameError: The game does not allow `drew`, or a card that the policy was made without is in
            play.
        RangeError: `weights` is not a hand vector of finite numbers from 0 up.
        TypeError: `policy` is not a `Policy`, or `drew` is a set.

    Example:
        >>> dealt = df.Range("7s5h4d2cAh")
        >>> final = df.after_draw(dealt, df.draw_policy("2-7"), "Kd 8c 3h")
        >>> print(np.count_nonzero(final), round(final.sum(), 6))  # one for each card left
        44 1.0
    """
    if not isinstance(policy, Policy):
        raise TypeError(f"policy must be a Policy (see Policy.from_masks), not {quoted(policy)}")
    game, runner = policy.game, Runner(threads, progress)
    _, live = read_board(board, dead, cards_needed(game))
    check_covers(policy, live)
    counts: Sequence[int | None] = [None] * game.draws if drew is None else read_counts(drew, game)
    result = read_numbers(weights, "weights")
    opened = sum(game._is_face_up(count) for count in counts)
    runner.expect(len(counts) * 2 * len(TOPS) + opened * len(KEPT_TOPS))
    for draw, count in enumerate(counts):
        result = _draw_once(result, policy, draw, count, live, runner)
    return result


def open_card_values(policy: Policy, draw: int, live: int) -> HandValues:
    """What a policy decides an open card by. One without values borrows the blind policy's."""
    return (own_values(policy, live) or own_values(blind_policy(policy.game), live))[draw]


def _draw_once(
    weights: Floats, policy: Policy, draw: int, count: int | None, live: int, runner: Runner
) -> Floats:
    face_down = set(range(6)) if count is None else {count}
    if opens := policy.game._is_face_up(count):
        face_down.remove(1)
    play = Draw(weights, choices_at(policy, draw), chances_at(policy, draw), live)
    runner.run(functools.partial(play.throw_discards, face_down), TOPS, in_turn=True)
    runner.run(play.deal_replacements, TOPS)
    if opens:
        finals = open_card_values(policy, draw, live).native()
        runner.run(functools.partial(play.deal_open_card, finals), KEPT_TOPS, in_turn=True)
    return play.after
