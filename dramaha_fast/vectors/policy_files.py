"""A policy as a file of arrays. docs/vectors.md describes the format.

Loading checks all that C relies on, as if the file were a caller's input.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._array_files import ArrayFile, Arrays, load_game, open_arrays, store_game, write_arrays
from .._arrays import Floats
from .._files import PathLike
from .._native.draws import Choices, MaskRows, are_legal, check_chances, played_masks
from ..cards import FULL_DECK, card_set, cards_in, read_cards
from ..errors import whole_number
from ..games import Game
from ..rankings import HANDS
from .hand_values import HandValues
from .induction import MAX_FACED, DrawValues, cards_needed
from .inputs import MAX_MAGNITUDE, read_numbers

KIND, VERSION = "policy", 1

# A stored value may be one less the least value, which is up to twice the limit on values.
MAX_VALUE = 4 * MAX_MAGNITUDE


class PolicyParts(NamedTuple):
    """The arguments of `Policy`, in its order."""

    game: Game
    choices: Choices
    expected: Floats | None
    finals: Sequence[HandValues]
    live: int
    chances: MaskRows | None
    values: DrawValues | None


def save_policy(path: PathLike, policy: PolicyParts) -> None:
    arrays: Arrays = {"choices": policy.choices}
    fields: dict[str, Any] = {
        "game": store_game(policy.game, arrays),
        "out_of_play": _out_of_play(policy.live),
        "open_card": [_store_finals(*item, arrays) for item in enumerate(policy.finals)],
    }
    if policy.expected is not None:
        arrays["expected"] = policy.expected
    if policy.chances is not None:
        fields["chance_tables"] = len(policy.chances)
        arrays["chances"] = policy.chances[policy.chances > 0]  # the choices say where they go
    if (values := policy.values) is not None:
        arrays["values"], fields["value_rows"] = values.value, len(values.value)
        fields["values_are_shares"] = values.are_shares
        if values.faced is not None:
            arrays["faced"], fields["faced_rows"] = values.faced, len(values.faced)
    write_arrays(path, KIND, VERSION, fields, arrays)


def _out_of_play(live: int) -> str:
    return str(cards_in(FULL_DECK & ~live))


def _store_finals(draw: int, finals: HandValues, arrays: Arrays) -> dict[str, Any]:
    arrays[f"worth_{draw}"] = finals.value[None]
    if finals.weights is not None:
        arrays[f"weights_{draw}"] = finals.weights[None]
    return {"out_of_play": _out_of_play(finals.live), "tolerance": finals.tolerance}


def load_policy(path: PathLike) -> PolicyParts:
    with open_arrays(path, KIND, VERSION) as file:
        game = load_game(file.fields["game"], file)
        choices = file.array("choices", np.uint32, (game.draws, HANDS))
        if not are_legal(choices, game.max_draw):
            raise ValueError("a hand has no discard, or an illegal one")
        if len(file.fields["open_card"]) not in (0, game.draws):
            raise ValueError("the open card is not decided at every draw")
        return PolicyParts(
            game=game,
            choices=choices,
            expected=_numbers(file, "expected", game.draws) if "expected" in file else None,
            finals=[
                _load_finals(file, game, draw) for draw in range(len(file.fields["open_card"]))
            ],
            live=_live(file.fields["out_of_play"], game),
            chances=_load_chances(file, game, choices) if "chances" in file else None,
            values=_load_values(file, game) if "values" in file else None,
        )


def _live(out_of_play: str, game: Game) -> int:
    live = FULL_DECK & ~card_set(read_cards(out_of_play, "the cards out of play"))
    if live.bit_count() < cards_needed(game):
        raise ValueError("too few cards are in play")
    return live


def _numbers(file: ArrayFile, name: str, rows: int, are_weights: bool = False) -> Floats:
    array = file.array(name, np.float64, (rows, HANDS))
    for row in array:
        read_numbers(
            row, name, signed=not are_weights, most=MAX_FACED if are_weights else MAX_VALUE
        )
    return array


def _rows(file: ArrayFile, field: str, game: Game) -> int:
    """One row serves all draws, or each has its own."""
    rows = whole_number(file.fields[field], field, 1, game.draws)
    if rows not in (1, game.draws):
        raise ValueError(f"{field} must be 1 or {game.draws}")
    return rows


def _load_finals(file: ArrayFile, game: Game, draw: int) -> HandValues:
    stored = file.fields["open_card"][draw]
    tolerance = float(stored["tolerance"])
    if not 0 <= tolerance <= MAX_VALUE:
        raise ValueError(f"the tolerance is {tolerance}")
    value, weights = _numbers(file, f"worth_{draw}", 1)[0], None
    if f"weights_{draw}" in file:
        weights = _numbers(file, f"weights_{draw}", 1, are_weights=True)[0]
    return HandValues.of(value, weights, _live(stored["out_of_play"], game), tolerance)


def _load_chances(file: ArrayFile, game: Game, choices: Choices) -> MaskRows:
    played = played_masks(choices[: _rows(file, "chance_tables", game)])
    chances = np.zeros(played.shape, np.float32)
    chances[played] = file.array("chances", np.float32, (int(np.count_nonzero(played)),))
    found = np.empty(played.shape[:-1], np.uint32)
    for table, found_choices in zip(chances, found, strict=True):
        if (hand := check_chances(table, game.max_draw, found_choices)) is not None:
            raise ValueError(f"the chances of hand {hand} are not positive with a sum of 1")
    if (found != choices).any():
        raise ValueError("the chances do not match the choices")
    return chances


def _load_values(file: ArrayFile, game: Game) -> DrawValues:
    value, faced = _numbers(file, "values", _rows(file, "value_rows", game)), None
    if "faced" in file:
        faced = _numbers(file, "faced", _rows(file, "faced_rows", game), are_weights=True)
    return DrawValues(value, faced, bool(file.fields["values_are_shares"]))
