"""Policies: what every hand throws."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Floats, frozen
from .._cache import size_of
from .._chunks import Runner
from .._lazy import lazy
from .._native.draws import MASKS, Choices, MaskRows, equal_chances, lowest_masks
from ..cards import FULL_DECK, Cards, CardsLike, card_set, cards_in, cards_in_mask, read_cards
from ..errors import DramahaError, GameError, whole_number
from ..games import Game, GameLike, as_game
from ..rankings import HANDS
from .hand_values import HandValues
from .hands import hand_at, hand_index, hand_indexes_of
from .induction import DrawValues, ValuesLike, work_backwards
from .inputs import row_for
from .policy_tables import read_chances, read_masks


class Policy:
    """What every hand throws, for `after_draw` and for a `Seat`.

    Get one from `best_discards`, `draw_policy`, `solve_draw`, `Policy.from_masks`,
    `Policy.from_probabilities` or `Policy.load`. The constructor is not for callers.

    A discard is a *mask* from 0 to 31, in which bit `i` throws the hand's `i`-th lowest card. With
    three draws, a policy's arrays have a leading axis, first draw first.

    Attributes:
        game: The `Game` that it plays.
        discards: Each hand's likeliest mask, as a read-only uint8 hand vector.
        expected: Each hand's mean value after its discard, from `best_discards`. It is None for a
            policy made from masks or probabilities.
        nbytes: The memory of its tables.

    Example:
        >>> policy = df.draw_policy("2-7")
        >>> policy.discard("7s 5h 4d 2c Ah")
        Cards('Ah')
        >>> print(bin(policy.discards[df.hand_index("7s 5h 4d 2c Ah")]))
        0b10000
    """

    def __init__(
        self,
        game: Game,
        choices: Choices,
        expected: Floats | None = None,
        finals: Sequence[HandValues] = (),
        live: int = FULL_DECK,
        chances: MaskRows | None = None,
        values: DrawValues | None = None,
    ) -> None:
        self._game = game
        self._choices = np.broadcast_to(frozen(choices), (game.draws, HANDS))
        self._expected = None if expected is None else frozen(expected)
        self._live = live
        self._chances = None if chances is None else frozen(chances)  # for all draws, or for each
        self._remake: tuple[Callable[..., Policy], tuple[Any, ...]] | None = None

        # An open card is decided by `finals`, one for each draw. A mixed policy is made without a
        # board, so it keeps the `values` instead, and works those out for the latest live cards.
        self._finals, self._values = finals, values
        self._latest_finals: Sequence[HandValues] = ()

    @classmethod
    def from_masks(cls, masks: ArrayLike, game: GameLike) -> "Policy":
        """Makes a policy in which each hand has one discard.

        Any open card is kept or refused as `draw_policy(game)` would.

        Args:
            masks: A hand vector of integers, where bit `i` throws the `i`-th lowest card. With
                three draws, give one for each, or one for all.
            game: A name such as "2-7", a `Game` or a `Ranking`.

        Returns:
            A policy that works on any board.

        Raises:
            GameError: The game is unknown, the shape is wrong, or a mask is past the game's cap.
            TypeError: The masks are not integers.

        Example:
            >>> policy = df.Policy.from_masks(np.full(2_598_960, 0b10000), "2-7")
            >>> policy.discard("Ks 5h 4d 2c 9h")
            Cards('Ks')
        """
        game = as_game(game)
        return Policy(game, read_masks(masks, game))

    @classmethod
    def from_probabilities(
        cls,
        chances: ArrayLike,
        game: GameLike,
        values: ValuesLike | None = None,
        faced: ArrayLike | None = None,
    ) -> "Policy":
        """Makes a mixed policy, in which each hand has a chance for each discard.

        Args:
            chances: Shape (2598960, 32), by hand index and mask. Every row adds up to 1, within
                1e-4, and has 0 past the game's cap. With three draws, give one table for each, or
                one for all. The policy keeps a float32 copy, which takes 333 MB a table.
            game: A name such as "2-7", a `Game` or a `Ranking`.
            values: What hands are worth, as for `discard_values`. An open card is then kept or
                refused as that function assumes, and otherwise as `draw_policy(game)` would. A game
                without the open card has no use for them.
            faced: The weights that go with `values`, as for `discard_values`.

        Returns:
            A policy that works on any board.

        Raises:
            GameError: The game is unknown, the shape is wrong, or a row is not as described.
            RangeError: `values` or `faced` has the wrong shape or is not finite.
            DramahaError: `faced` is given without `values`.
            TypeError: The chances are not numbers.

        Example:
            >>> row = np.zeros(32, np.float32)
            >>> row[0b00000], row[0b10000] = 0.25, 0.75  # stand pat, or throw the highest card
            >>> policy = df.Policy.from_probabilities(np.broadcast_to(row, (2_598_960, 32)), "2-7")
            >>> policy.discard("Ks 5h 4d 2c 9h")
            Cards('Ks')
        """
        game = as_game(game)
        if values is None and faced is not None:
            raise DramahaError("faced is the weight behind values: pass both, or neither")
        given = None if values is None else DrawValues.read(values, faced, game)
        choices, tables = read_chances(chances, game)
        kept = given.copy() if given is not None and game._is_face_up() else None
        return Policy(game, choices, chances=tables, values=kept)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Policy":
        """Reads a policy that `save` wrote. Nothing in the file is run as code.

        Args:
            path: The file.

        Returns:
            A policy that plays exactly as the saved one did.

        Raises:
            DramahaError: The file is damaged, is not a policy, or has a newer format.
            OSError: It cannot be opened.

        Example:
            >>> import tempfile
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     df.Policy.from_masks(np.zeros(2_598_960, int), "49").save(f"{folder}/pat.npz")
            ...     df.Policy.load(f"{folder}/pat.npz")
            <Policy for game('49')>
        """
        from .policy_files import load_policy  # zipfile is slow to import

        return Policy(*load_policy(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the policy and its game as versioned arrays, in NumPy's `.npz` form.

        An existing file is replaced in one step, and is left as it was if the save fails.

        Args:
            path: The file, to which no suffix is added.

        Raises:
            DramahaError: The path is a folder or a device.
            OSError: The file cannot be written.

        Example:
            >>> import tempfile
            >>> with tempfile.TemporaryDirectory() as folder:
            ...     df.Policy.from_masks(np.zeros(2_598_960, int), "49").save(f"{folder}/pat.npz")
        """
        from .policy_files import PolicyParts, save_policy

        save_policy(path, PolicyParts(*self._parts()))

    @property
    def game(self) -> Game:
        """The game that it plays."""
        return self._game

    @lazy
    def discards(self) -> NDArray[np.uint8]:
        """Each hand's likeliest mask. Of masks that are equally likely, this is the lowest."""
        masks = [self._likeliest(draw, slice(None)) for draw in range(self.game.draws)]
        return frozen(self._by_draw(np.stack(masks)))

    @property
    def expected(self) -> Floats | None:
        """Each hand's mean value after its discard. None if made from masks or probabilities."""
        return None if self._expected is None else self._by_draw(self._expected)

    def discard(self, hand: CardsLike, draw: int = 0) -> Cards:
        """Names the cards that `discards` throws from one hand.

        Args:
            hand: Five cards, in any order.
            draw: Which draw, counting from 0.

        Returns:
            The cards, lowest first. There are none if the hand stands pat.

        Raises:
            CardError: The hand is not five different cards.
            GameError: It holds a board or dead card that the policy was made without.
            DramahaError: The game has no such draw.

        Example:
            >>> df.draw_policy("high").discard("As Ah 9d 5c 2h")
            Cards('2h 5c 9d')
        """
        cards = read_cards(hand, "the hand", (5,))
        check_covers(self, card_set(cards))
        draw = whole_number(draw, "draw", 0, self.game.draws - 1)
        mask = int(self._likeliest(draw, hand_index(cards)))
        return cards_in_mask(cards, mask)

    def probabilities(self, hands: CardsLike | None = None) -> NDArray[np.float32]:
        """Gives the chance of each discard, for any kind of policy.

        Args:
            hands: Five cards, or rows of them with shape (..., 5). By default all 2,598,960 hands
                in index order, among which those that the policy has no plan for stand pat.

        Returns:
            A new float32 array of shape (..., 32), by mask. Three draws add a leading axis.

        Raises:
            CardError: A row is not five different cards.
            GameError: One of `hands` holds a board or dead card that the policy was made without.

        Example:
            >>> chances = df.draw_policy("2-7").probabilities("7s 5h 4d 2c Ah")
            >>> chances.shape, float(chances[0b10000])
            ((32,), 1.0)
        """
        if hands is None:
            indexes = np.arange(HANDS, dtype=np.int32)
        else:
            indexes = hand_indexes_of(hands)
            check_covers(self, card_set(np.unique(hand_at(indexes)).tolist()))
        if self._chances is not None:
            tables = np.broadcast_to(self._chances, (self.game.draws, HANDS, MASKS))
            return self._by_draw(tables[:, indexes])
        return self._by_draw(equal_chances(self._choices[:, indexes]))

    def _likeliest(self, draw: int, hands: int | slice) -> NDArray[np.uint8]:
        if (chances := chances_at(self, draw)) is None:
            return lowest_masks(self._choices[draw, hands])
        return np.asarray(chances[hands].argmax(axis=-1), np.uint8)

    def _by_draw(self, array: NDArray[Any]) -> NDArray[Any]:
        return array if self.game.draws > 1 else array.reshape(array.shape[1:])

    def _parts(self) -> tuple[Any, ...]:
        mixed = self._chances, self._values
        return self.game, self._choices, self._expected, self._finals, self._live, *mixed

    @property
    def nbytes(self) -> int:
        """The memory of its tables."""
        return size_of(self._parts())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake or (Policy, self._parts())

    def __repr__(self) -> str:
        return f"<Policy for {self.game}>"


# The equity layer plays policies too, and reads them through these.


def check_covers(policy: Policy, cards: int) -> None:
    if unplanned := cards & ~policy._live:
        raise GameError(
            f"this policy has no plan for hands with {cards_in(unplanned)}: it was made with "
            "those cards on the board or dead"
        )


def choices_at(policy: Policy, draw: int) -> Choices:
    """For each hand, the masks that it may play."""
    choices: Choices = policy._choices[draw]
    return choices


def chances_at(policy: Policy, draw: int) -> MaskRows | None:
    """A mixed policy's row for each hand. None where a hand's choices are equally likely."""
    return None if policy._chances is None else row_for(policy._chances, draw)


def own_values(policy: Policy, live: int) -> Sequence[HandValues]:
    """By draw, what decides an open card among these live cards. Empty if it has no values."""
    if (values := policy._values) is None:
        return policy._finals
    finals = policy._latest_finals
    if not finals or finals[0].live != live:
        later = values.missing_draws(policy.game)
        finals = work_backwards(values, policy.game, live, later, Runner(1)).finals
        policy._latest_finals = finals
    return finals
