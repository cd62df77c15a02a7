"""The nine games, their names and their house rules."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ._lazy import lazy
from ._native.play import most_cards_taken
from ._native.ranks import ORDERS, builtin_ranking, rule_flags
from ._native.symbols import address_of
from .errors import GameError, printable, quoted, whole_number
from .rankings import Ranking

# A house rule that is not listed here applies to every ranking.
_APPLIES_TO = {
    "face_points": ("49", "zero", "21"),
    "count_zero_cards": ("21",),
    "over_21": ("21",),
    "all_bust": ("21",),
}
RULE_VALUES: dict[str, tuple[Any, ...]] = {
    "max_draw": (0, 1, 2, 3, 4, 5),
    "draws": (1, 3),
    "open_card": (False, True),
    "turn_first": (False, True),
    "odd_chip": ("draw", "omaha"),
    "face_points": (0, 1),
    "count_zero_cards": (True, False),
    "over_21": ("ignore", "bust"),
    "all_bust": (None, "omaha", "split"),
}


@dataclass(frozen=True, repr=False)
class Game:
    """A draw ranking and its house rules. Make one with `game()`.

    Games with the same ranking and rules are equal, whatever their names.

    Attributes:
        name: The game's usual name, such as "2-7" or "sviten".
        ranking: What wins the draw half: "high", "2-7", "a-5", "badugi", "49", "zero", "21" or a
            `Ranking`.
        max_draw: The most cards that a player may throw in one draw, from 0 to 5.
        draws: How many draws there are, 1 or 3.
        open_card: Whether a one-card draw is dealt face up, and may be refused.
        turn_first: Whether the turn comes between declaring discards and getting replacements.
        odd_chip: The half that gets the odd chip of a pot, "draw" or "omaha".
        face_points: What J, Q and K are worth in 49, Zero and 21: 0 or 1.
        count_zero_cards: Whether cards worth 0 count in 21's tiebreak by number of cards.
        over_21: "ignore" plays the best cards that total up to 21. "bust" counts all five.
        all_bust: Who is paid when all are bust: "omaha" gives the whole pot to the Omaha half,
            and "split" shares the draw half. It is None unless `over_21` is "bust".
        house_rules: A dict of the rules that differ from those of the game with this name.

    Example:
        >>> sviten = df.game("Sviten Special")
        >>> sviten.name, sviten.ranking, sviten.open_card
        ('sviten', 'high', True)
    """

    name: str = dataclasses.field(compare=False)
    ranking: str | Ranking
    max_draw: int = 5
    draws: int = 1
    open_card: bool = False
    turn_first: bool = False
    odd_chip: Literal["draw", "omaha"] = "draw"
    face_points: int = 0
    count_zero_cards: bool = True
    over_21: Literal["ignore", "bust"] = "ignore"
    all_bust: Literal["omaha", "split"] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", printable(self.name))  # a house ranking's may be anything
        if not isinstance(self.ranking, Ranking) and self.ranking not in list(ORDERS):
            raise GameError(f"unknown ranking {quoted(self.ranking)}: make a game with game()")
        for rule, values in RULE_VALUES.items():
            value = _read_rule(rule, getattr(self, rule))
            object.__setattr__(self, rule, value)
            if value != values[0]:
                _check_applies(rule, self)
        if self.over_21 == "bust" and self.all_bust is None:
            raise GameError(
                'over_21="bust" needs all_bust="omaha" or "split", to say who is paid when all bust'
            )
        if self.over_21 != "bust" and self.all_bust is not None:
            raise GameError('all_bust applies only with over_21="bust"')

    @property
    def house_rules(self) -> dict[str, Any]:
        """The rules that differ from those of the game with this name."""
        usual = GAMES.get(self.name) if isinstance(self.ranking, str) else None
        usual = usual or GAMES["high"]
        return {r: getattr(self, r) for r in RULE_VALUES if getattr(self, r) != getattr(usual, r)}

    def _most_cards_taken(self, drawn: int | None = None) -> int:
        """From the stub, by a draw of this many cards, or by any draw."""
        return most_cards_taken(self.open_card, self.max_draw if drawn is None else drawn)

    def _is_face_up(self, drawn: int | None = None) -> bool:
        """Whether a draw of this many cards is dealt face up, or whether any is."""
        drawn = min(self.max_draw, 1) if drawn is None else drawn
        return self._most_cards_taken(drawn) > drawn

    @property
    def _busts_play_omaha(self) -> bool:
        return self.all_bust == "omaha"

    @property
    def _order_and_rules(self) -> tuple[int, int]:
        """How C names a built-in ranking."""
        assert isinstance(self.ranking, str)
        return ORDERS[self.ranking], rule_flags(
            face_points=self.face_points == 1,
            skip_zero_cards=not self.count_zero_cards,
            bust=self.over_21 == "bust",
        )

    @lazy
    def _native(self) -> Any:
        if isinstance(self.ranking, Ranking):
            return self.ranking._native
        return builtin_ranking(*self._order_and_rules)

    @lazy
    def _address(self) -> int:
        return address_of(self._native)

    def __reduce__(self) -> tuple[Any, ...]:
        """Leaves out the cached addresses, which mean nothing in another process."""
        return Game, tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        first = self.ranking if isinstance(self.ranking, Ranking) else self.name
        rules = "".join(f", {rule}={value!r}" for rule, value in self.house_rules.items())
        return f"game({first!r}{rules})"


GameLike: TypeAlias = str | Game | Ranking


def _read_rule(rule: str, value: Any) -> Any:
    values = RULE_VALUES[rule]
    if type(values[-1]) is int:
        value = whole_number(value, rule, values[0], values[-1], GameError)
    elif isinstance(value, str):
        value = value.strip().lower()
    elif value is not None and not isinstance(values[0], bool):
        raise TypeError(f"{rule} must be text, not {quoted(value)}")
    if value not in values:
        allowed = " or ".join(repr(value) for value in values if value is not None)
        raise GameError(f"{rule} must be {allowed}, not {quoted(value)}")
    return values[values.index(value)]


def _check_applies(rule: str, base: Game) -> None:
    if rule in _APPLIES_TO and base.ranking not in _APPLIES_TO[rule]:
        games = ", ".join(_APPLIES_TO[rule])
        raise GameError(f"{rule} does not apply to {quoted(base.name)}, only to {games}")


GAMES = {
    entry.name: entry
    for entry in (
        Game("high", "high"),
        Game("2-7", "2-7"),
        Game("a-5", "a-5"),
        Game("badugi", "badugi", max_draw=3),
        Game("49", "49", max_draw=3),
        Game("zero", "zero", max_draw=3),
        Game("21", "21", max_draw=3),
        Game("triple-draw", "high", draws=3),
        Game("sviten", "high", open_card=True),
    )
}
OTHER_NAMES = {
    "high": ("Dramaha", "Drawmaha", "Dramaha High", "Dramaha Hi"),
    "2-7": ("27", "Deuce-to-Seven"),
    "a-5": ("A5", "Ace-to-Five"),
    "badugi": ("Dramadugi", "Dugi", "Low-Dugi"),
    "49": (),
    "zero": ("0",),
    "21": ("Blackjack",),
    "triple-draw": ("Triple Draw Dramaha",),
    "sviten": ("Sviten Special",),
}


def _bare(name: str) -> str:
    joined = re.sub(r"[\s_\-\u2010-\u2015]", "", name[:200].lower())
    return re.sub("^draw?maha|draw?maha$", "", joined) or ("high" if joined else "")


_BY_BARE_NAME = {
    _bare(other): GAMES[name] for name, others in OTHER_NAMES.items() for other in (name, *others)
}


def game(name: GameLike, **house_rules: Any) -> Game:
    """Finds a game, and applies any house rules.

    Args:
        name: "high", "2-7", "a-5", "badugi", "49", "zero", "21", "triple-draw" or "sviten", or
            another name for one, in any case. A `Game` or a `Ranking` will also do.
        **house_rules: Any of `max_draw`, `draws`, `open_card`, `turn_first`, `odd_chip`,
            `face_points`, `count_zero_cards`, `over_21` and `all_bust`. `help(Game)` explains each.

    Returns:
        A `Game`, to pass wherever a game is taken.

    Raises:
        GameError: The name, a rule or a rule's value is unknown, or a rule does not apply to
            this ranking.
        TypeError: The name or a rule's value is of the wrong type.

    Example:
        >>> df.game("Dramaha Deuce-to-Seven", max_draw=3)
        game('2-7', max_draw=3)
    """
    base = as_game(name)
    for rule in house_rules:
        if rule not in RULE_VALUES:
            raise GameError(f"unknown house rule {quoted(rule)}: use {', '.join(RULE_VALUES)}")
        _check_applies(rule, base)
    return dataclasses.replace(base, **house_rules) if house_rules else base


def as_game(name: GameLike) -> Game:
    if isinstance(name, Game):
        return name
    if isinstance(name, Ranking):
        return Game(name.name, name)
    if not isinstance(name, str):
        raise TypeError(f'a game must be a name such as "2-7" or a Game, not {quoted(name)}')
    if found := GAMES.get(name) or (len(name) <= 200 and _BY_BARE_NAME.get(_bare(name))):
        return found
    problem = f"unknown game {quoted(name)}"
    if _bare(name) in ("lob", "limitomahabadugi"):
        problem = "LOB (Limit Omaha Badugi) is a different, four-card game"
    elif re.fullmatch("hi(gh)?(ba|drama)?dugi|(ba|drama)?dugihi(gh)?", _bare(name)):
        problem = (
            "Badugi High (Hi-dugi) names three different rankings: the highest Badugi, the lowest "
            "with aces high, and four suits in which pairs count. Make yours with Ranking.from_keys"
        )
    raise GameError(f"{problem}. The games are {', '.join(GAMES)}")
