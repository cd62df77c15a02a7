"""The draw backwards: from what final hands are worth, to what each discard is worth."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._chunks import Progress, Runner
from .._native.draws import MASKS, Valuation
from ..cards import CardsLike, card_set, cards_in, check_distinct, row_label
from ..errors import GameError, check_ordered, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .hand_sets import TOPS, live_hands
from .hands import hand_at, hand_indexes_of
from .induction import (
    KEPT_TOPS,
    DrawValues,
    ValuesLike,
    cards_needed,
    chunks_to_choose,
    work_backwards,
)
from .inputs import read_board
from .policies import Policy

MAX_FLOAT32 = 1e38
LISTED_CHUNK = 1 << 14  # hands


def best_discards(
    values: ValuesLike,
    board: CardsLike,
    game: GameLike,
    dead: CardsLike | None = (),
    faced: ArrayLike | None = None,
    drew: int | Sequence[int] | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Policy:
    """Finds every hand's best legal discard, given what each final hand is worth.

    Of equally good discards, the fewest cards win, and the rest are played with equal chances.

    Args:
        values: A hand vector of what final hands are worth, of any sign, or the result of
            `hand_equities`, which gives both `values` and `faced`. With three draws, shape
            (3, 2598960) instead gives the values of hands just after each draw.
        board: 0, 3, 4 or 5 cards, which cannot be drawn. Pass "" for none.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        dead: Other cards that cannot be drawn.
        faced: A hand vector of the opponent's weight that each final hand does not block, or with
            three draws one for each. `values` are then for each unit of that weight, and
            replacements count in proportion to it. Without it they count equally.
        drew: Makes every hand throw exactly this many cards. With three draws, a list has a count
            for each draw from the first, and any later draws are free.
        threads: How many threads to use. By default, one for each core.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        A `Policy`, whose `expected` is each hand's mean value after its discard.

    Raises:
        CardError: The board or dead cards are bad, or leave too few cards to draw.
        GameError: The game is unknown, or does not allow `drew`.
        RangeError: `values` or `faced` is misshapen or not finite, or `faced` is negative.
        DramahaError: `faced` is given beside the result of `hand_equities`.

    Example:
        >>> policy = df.best_discards(df.draw_table("2-7"), "Kd 8c 3h", "2-7")
        >>> policy.discard("7s 5h 4d 2c Ah")
        Cards('Ah')
    """
    game, runner = as_game(game), Runner(threads, progress)
    _, live = read_board(board, dead, cards_needed(game))
    counts: dict[int, int | None] = dict.fromkeys(range(game.draws))
    if drew is not None:
        counts.update(enumerate(read_counts(drew, game)))
    given = DrawValues.read(values, faced, game)
    keeps_values = game._is_face_up()
    result = work_backwards(given.copy() if keeps_values else given, game, live, counts, runner)
    expected = result.expected
    if result.offset:
        expected = np.where(live_hands(live), expected + result.offset, 0)
    return Policy(game, result.choices, expected, result.finals if keeps_values else (), live)


def discard_values(
    values: ValuesLike,
    board: CardsLike,
    game: GameLike,
    dead: CardsLike | None = (),
    faced: ArrayLike | None = None,
    hands: CardsLike | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """Values every discard of every hand, as the mean value of the hands that it can draw to.

    With the open card, a one-card discard includes the choice to refuse. With three draws, each
    draw's values assume the best discards at the later ones.

    Args:
        values: A hand vector of what final hands are worth, from -1e38 to 1e38, or the result of
            `hand_equities`, which gives both `values` and `faced`. With three draws, shape
            (3, 2598960) instead gives the values of hands just after each draw.
        board: 0, 3, 4 or 5 cards, which cannot be drawn. Pass "" for none.
        game: A name such as "2-7", a `Game` or a `Ranking`.
        dead: Other cards that cannot be drawn.
        faced: A hand vector of the opponent's weight that each final hand does not block, or with
            three draws one for each. `values` are then for each unit of that weight, and
            replacements count in proportion to it. Without it they count equally.
        hands: Five cards, or rows of them with shape (..., 5). By default all 2,598,960 hands in
            index order, which takes 333 MB for each draw.
        threads: How many threads to use. By default, one for each core.
        progress: A function of (done, total), called as chunks of the work finish.

    Returns:
        A float32 array of shape (..., 32), by mask: bit `i` throws the hand's `i`-th lowest card,
        whatever order its cards came in. Masks past the game's cap hold NaN, and hands with a board
        or dead card otherwise hold 0. Three draws add a leading axis, first draw first.

    Raises:
        CardError: A card is bad, too few are left to draw, or one of `hands` holds a board or dead
            card.
        GameError: The game is unknown.
        RangeError: `values` or `faced` has the wrong shape or is too large, or `faced` is negative.
        DramahaError: `faced` is given beside the result of `hand_equities`.

    Example:
        >>> is_flush = df.Range("xxxxx").weights
        >>> row = df.discard_values(is_flush, "", "high", hands="2c 5s 9s Js As")
        >>> print(f"{row[0b00000]:.3f} {row[0b00001]:.3f}")  # stand pat, or throw the deuce
        0.000 0.191
    """
    game, runner = as_game(game), Runner(threads, progress)
    shown, live = read_board(board, dead, cards_needed(game))
    given = DrawValues.read(values, faced, game, MAX_FLOAT32)
    indexes = None if hands is None else _live_indexes(hands, shown, live)
    shape = (HANDS,) if indexes is None else indexes.shape
    rows = np.empty((game.draws, *shape, MASKS), np.float32)

    later, opens = given.missing_draws(game), game._is_face_up()
    if indexes is None:
        steps = len(TOPS) + (len(KEPT_TOPS) if opens else 0)
    else:
        chunks = [slice(i, i + LISTED_CHUNK) for i in range(0, indexes.size, LISTED_CHUNK)]
        steps = len(chunks)
    runner.expect(chunks_to_choose(game, later) + game.draws * steps)
    result = work_backwards(given, game, live, later, runner)
    for finals, out in zip(result.finals, rows, strict=True):
        valuation = Valuation(finals.native(), game.max_draw, result.offset)
        if indexes is None:
            runner.run(functools.partial(valuation.all_hands, out), TOPS)
            if opens:
                runner.run(functools.partial(valuation.open_cards, out), KEPT_TOPS)
        else:
            listed = indexes.reshape(-1), opens, out.reshape(-1, MASKS)
            runner.run(functools.partial(valuation.listed, *listed), chunks)
    return rows if game.draws > 1 else rows.reshape(rows.shape[1:])


def _live_indexes(hands: CardsLike, board: Sequence[int], live: int) -> NDArray[np.int32]:
    indexes = hand_indexes_of(hands)
    is_live = live_hands(live)[indexes]
    if not is_live.all():
        row = tuple(map(int, np.unravel_index(np.argmin(is_live), indexes.shape)))
        dead = cards_in(~live & ~card_set(board))
        groups = {"the hand": hand_at(indexes[row]).tolist(), "the board": board}
        check_distinct({**groups, "the dead cards": dead}, row_label(row))
    return indexes


def read_counts(drew: int | Sequence[int], game: Game) -> list[int]:
    """How many cards are thrown at each draw, from the first."""
    check_ordered(drew, "drew")
    counts = [read_count(count, game) for count in (drew if np.iterable(drew) else [drew])]
    whole_number(len(counts), "the number of counts in drew", 1, game.draws, GameError)
    return counts


def read_count(count: object, game: Game) -> int:
    return whole_number(
        count, "the number of cards drawn in this game", 0, game.max_draw, GameError
    )
