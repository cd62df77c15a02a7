"""The stakes of a table."""

import functools
import itertools
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from .._chips import read_chips
from .._native.play import LARGEST_SIZE, MAX_CHIPS, MAX_SIZES, RAKE_PARTS, STRUCTURES, Terms
from ..errors import DramahaError, check_ordered, quoted, whole_number
from ..pots import check_seat_count

LIMIT_CAP = 4
LEAST_PERCENTAGE = 10  # a size from here up was probably not meant in pots


@dataclass(frozen=True, init=False)
class Betting:
    """The stacks, forced bets and betting structure that every hand at a table starts with.

    Chips are whole numbers up to 10**17. Seats are listed from the button's left, so the button is
    the last. Each argument is kept as an attribute, with lists as tuples.

    Args:
        structure: "limit", "pot-limit" or "no-limit".
        stacks: The chips of each of 2 to 9 seats.
        blinds: The small blind, the big blind and any straddles. Heads-up, the button posts the
            small blind.
        antes: One amount that every seat pays, or a list in the order of the blinds: `(0, 2)` is a
            big-blind ante. Unequal antes are dead money.
        bets: In limit, the small and the big bet, by default one and two big blinds. Otherwise the
            least bet before the turn and from it on, by default the big blind.
        raise_cap: The most bets in a round, where the big blind counts as one. By default 4 in
            limit, and otherwise no cap.
        sizes: Up to 16 bets and raises that `Tables` offers as actions, as parts of the pot after
            calling, each under 10. No-limit adds all-in, and limit ignores them.
        bomb_pot: Whether all ante and go straight to the flop. It ignores `blinds`.
        dead_antes: True makes equal antes dead money too, so that a stack too short for its ante
            can still win all the others.
        posts: By seat, the live blinds of players who come in out of turn. Each is at most the big
            blind, and a seat with a blind has none. They change neither the price nor the order.
        rake: The part of the pots that the house takes once there is a flop, such as 0.05. It is
            read to the nearest millionth, and the chips are rounded down.
        rake_cap: The most chips that one hand is raked. By default there is no cap.

    Raises:
        DramahaError: An amount is out of range, or there is neither a blind nor an ante.
        TypeError: An amount is not whole, or a list is given as a dict or a set.

    Example:
        >>> betting = df.Betting("pot-limit", stacks=[200] * 6, antes=(0, 2), sizes=(0.5, 1))
        >>> betting.seats, betting.big_blind, betting.bet_sizes, betting.cap
        (6, 2, (2, 2), None)
    """

    structure: str
    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    antes: int | tuple[int, ...]
    bets: tuple[int, int] | None
    raise_cap: int | None
    sizes: tuple[float, ...]
    bomb_pot: bool
    dead_antes: bool | None
    posts: tuple[int, ...]
    rake: float
    rake_cap: int | None

    def __init__(
        self,
        structure: str = "limit",
        stacks: Sequence[int] = (200, 200),
        blinds: Sequence[int] = (1, 2),
        antes: int | Sequence[int] = 0,
        bets: Sequence[int] | None = None,
        raise_cap: int | None = None,
        sizes: Sequence[float] = (1.0,),
        bomb_pot: bool = False,
        *,
        posts: Sequence[int] = (),
        rake: float = 0,
        rake_cap: int | None = None,
        dead_antes: bool | None = None,
        _is_stored: bool = False,
    ) -> None:
        if not isinstance(dead_antes, bool | np.bool | None):
            raise TypeError(f"dead_antes must be True, False or None, not {quoted(dead_antes)}")
        if not isinstance(bomb_pot, bool | np.bool):
            raise TypeError(f"bomb_pot must be True or False, not {quoted(bomb_pot)}")
        if raise_cap is not None:
            raise_cap = whole_number(raise_cap, "raise_cap", 1, MAX_CHIPS)
        vars(self).update(
            structure=_read_structure(structure),
            stacks=_read_amounts(stacks, "stacks", "a stack", 1),
            blinds=_read_amounts(blinds, "blinds", "a blind", 0),
            antes=_read_amounts(antes, "antes", "an ante", 0)
            if np.iterable(antes)
            else read_chips(antes, "an ante", 0),
            bets=None if bets is None else _read_amounts(bets, "bets", "a bet", 1),
            raise_cap=raise_cap,
            sizes=tuple(map(_read_size, _listed(sizes, "sizes"))),
            bomb_pot=bool(bomb_pot),
            dead_antes=None if dead_antes is None else bool(dead_antes),
            posts=_read_amounts(posts, "posts", "a post", 0),
            rake=_read_rake(rake),
            rake_cap=None if rake_cap is None else read_chips(rake_cap, "rake_cap", 0),
        )
        self._check_together()
        self._check_posts()
        if max(self.sizes, default=0) >= LEAST_PERCENTAGE and not _is_stored:
            parts = (size if size < LEAST_PERCENTAGE else size / 100 for size in self.sizes)
            raise DramahaError(
                f"sizes are parts of the pot, under {LEAST_PERCENTAGE}, and not percentages or "
                f"chips: write {tuple(float(f'{part:g}') for part in parts)}"
            )

    def _check_together(self) -> None:
        check_seat_count(self.seats)
        forced = {"blinds": self._posted_blinds, "antes": self._listed_antes, "posts": self.posts}
        for name, amounts in forced.items():
            if len(amounts) > self.seats:
                raise DramahaError(f"there are {len(amounts)} {name} but only {self.seats} seats")
        if self.bomb_pot and not self.unit:
            raise DramahaError("a bomb pot needs antes, such as antes=2")
        if not self.unit:
            raise DramahaError("a hand needs blinds or antes")
        if self.dead_antes is False and self._has_dead_antes:
            raise DramahaError("unequal antes are always dead money: leave out dead_antes=False")
        if self.bets is not None and len(self.bets) != 2:
            raise DramahaError(f"bets must be the small and the big bet, not {quoted(self.bets)}")
        read_chips(sum(self._listed_antes), "the sum of the antes", 0)
        read_chips(self.bet_sizes[1], "the big bet", 1)
        if len(self.sizes) > MAX_SIZES:
            raise DramahaError(f"there can be at most {MAX_SIZES} sizes, not {len(self.sizes):,}")
        if self.structure == "pot-limit" and not self.sizes:
            raise DramahaError("pot-limit needs at least one size, such as sizes=(1.0,)")

    def _check_posts(self) -> None:
        posts = self._in_blinds_order(self.posts)
        for post, blind in itertools.zip_longest(posts, self._posted_blinds, fillvalue=0):
            if post and not self.big_blind:
                raise DramahaError("a post is a blind out of turn, and this hand has no blinds")
            if post > self.big_blind:
                raise DramahaError(
                    f"a post is at most the big blind, {self.big_blind:,}, not {post:,}"
                )
            if post and blind:
                raise DramahaError(
                    "a seat with a blind posts nothing more: list posts by seat from the button's "
                    f"left, with 0 for the blinds, such as posts=(0, 0, {post})"
                )

    def _in_blinds_order(self, by_seat: tuple[int, ...]) -> tuple[int, ...]:
        """Heads-up, the button comes first."""
        amounts = by_seat + (0,) * (self.seats - len(by_seat))
        return amounts[::-1] if self.seats == 2 else amounts

    @property
    def seats(self) -> int:
        """How many seats the table has."""
        return len(self.stacks)

    @property
    def big_blind(self) -> int:
        """The larger of the first two blinds, or 0 in a bomb pot."""
        return max(self._posted_blinds[:2], default=0)

    @property
    def unit(self) -> int:
        """The chips that results are counted in: the big blind, or else the largest ante."""
        return self.big_blind or max(self._listed_antes, default=0)

    @property
    def bet_sizes(self) -> tuple[int, int]:
        """`bets`, with its default filled in."""
        return self.bets or (self.unit, 2 * self.unit if self.structure == "limit" else self.unit)

    @property
    def cap(self) -> int | None:
        """`raise_cap`, with its default filled in. None means that there is no cap."""
        return self.raise_cap or (LIMIT_CAP if self.structure == "limit" else None)

    @property
    def _posted_blinds(self) -> tuple[int, ...]:
        return () if self.bomb_pot else self.blinds

    @property
    def _signed_blinds(self) -> tuple[int, ...]:
        """As PHH and PokerKit list them: one for each seat, with a post as a negative blind."""
        posts = self._in_blinds_order(self.posts)
        pairs = itertools.zip_longest(self._posted_blinds, posts, fillvalue=0)
        return tuple(blind - post for blind, post in pairs)

    @property
    def _listed_antes(self) -> tuple[int, ...]:
        return self.antes if isinstance(self.antes, tuple) else (self.antes,) * self.seats

    @property
    def _has_dead_antes(self) -> bool:
        antes = self._listed_antes + (0,) * (self.seats - len(self._listed_antes))
        return self.dead_antes or len(set(antes)) > 1

    @property
    def _terms(self) -> Terms:
        return Terms(
            structure=self.structure,
            stacks=self.stacks,
            blinds=self._posted_blinds,
            antes=self._listed_antes,
            bets=self.bet_sizes,
            cap=self.cap,
            sizes=self.sizes,
            bomb_pot=self.bomb_pot,
            dead_antes=bool(self.dead_antes),
            posts=self.posts,
            rake=round(self.rake * RAKE_PARTS),
            rake_cap=self.rake_cap,
        )

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(vars(stored_betting(**stored)))


# What was stored is checked again, but its sizes meant pots when they were played.
stored_betting = functools.partial(Betting, _is_stored=True)


def as_betting(betting: object) -> Betting:
    if not isinstance(betting, Betting):
        example = 'df.Betting("limit", stacks=[200, 200])'
        raise TypeError(f"betting must be a Betting, such as {example}, not {quoted(betting)}")
    return betting


def refuse_posts(betting: Betting, solver: str) -> None:
    if any(betting.posts):
        raise DramahaError(f"{solver} takes no posts: leave them out of the betting")


def _read_structure(name: str) -> str:
    structure = "-".join(str(name).lower().replace("_", " ").split())
    if structure not in STRUCTURES:
        raise DramahaError(f"betting must be one of {', '.join(STRUCTURES)}, not {quoted(name)}")
    return structure


def _listed(values: Any, name: str) -> list[Any]:
    check_ordered(values, name)
    if isinstance(values, str | bytes) or not np.iterable(values):
        raise TypeError(f"{name} must be a list, not {quoted(values)}")
    return list(values)


def _read_amounts(amounts: Any, name: str, each: str, least: int) -> tuple[int, ...]:
    return tuple(read_chips(amount, each, least) for amount in _listed(amounts, name))


def _read_rake(rake: Any) -> float:
    if isinstance(rake, bool) or not isinstance(rake, numbers.Real | Decimal):
        raise TypeError(f"rake must be a part of the pot, such as 0.05, not {quoted(rake)}")
    part = -1 if isinstance(rake, int) and abs(rake) > 100 else float(rake)
    if 1 <= part < 100:
        raise DramahaError(
            f"rake is a part of the pot, below 1, and not a percentage or chips: write "
            f"{part / 100:g} for {part:g}%, and give the most chips as rake_cap"
        )
    if not 0 <= part < 1 or round(part * RAKE_PARTS) == RAKE_PARTS:
        raise DramahaError(f"rake must be from 0 to below 1, such as 0.05, not {quoted(rake)}")
    return round(part * RAKE_PARTS) / RAKE_PARTS


def _read_size(size: Any) -> float:
    if isinstance(size, bool) or not isinstance(size, numbers.Real):
        raise TypeError(f"a size must be a part of the pot, such as 0.5, not {quoted(size)}")
    if not 0 < size <= LARGEST_SIZE:  # type: ignore[operator]
        raise DramahaError(
            f"a size must be above 0 and at most {LARGEST_SIZE:,} pots, not {quoted(size)}"
        )
    return float(size)
