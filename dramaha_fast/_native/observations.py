"""What the players to act can see at many tables: dramaha_observation, as plain arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .bit_sets import list_hands, members
from .library import lib, pointer
from .play import Setup
from .structs import StructType

OBSERVATION = StructType("dramaha_observation")
PROMPT = StructType("dramaha_prompt")
CHOICES = StructType("dramaha_choices")


class Choices(NamedTuple):
    to_call: NDArray[np.int64]
    least_raise_to: NDArray[np.int64]
    most_raise_to: NDArray[np.int64]
    raise_to: NDArray[np.int64]


class Observations:
    """It never changes, and each method returns a new array."""

    def __init__(self, setup: Setup, structs: NDArray[np.void], prompts: NDArray[np.void]) -> None:
        self.setup, self._structs, self.prompts = setup, structs, prompts

    @property
    def structs(self) -> NDArray[np.void]:
        return self._structs

    def __len__(self) -> int:
        return len(self.prompts)

    def select(self, rows: NDArray[np.intp]) -> "Observations":
        return Observations(
            self.setup.select(rows), self.structs.take(rows), self.prompts.take(rows)
        )

    def _field(self, part: str, name: str) -> NDArray[Any]:
        field: NDArray[Any] = OBSERVATION.fields(self.structs)[part][name]
        return field

    def _by_seat_and_draw(self, part: str, name: str) -> NDArray[Any]:
        return self._field(part, name)[:, : self.setup.seats, : self.setup.draws].copy()

    def _seats_by_draw(self, part: str, name: str) -> NDArray[np.bool]:
        by_draw = members(self._field(part, name)[:, : self.setup.draws], self.setup.seats)
        return by_draw.transpose(0, 2, 1).copy()

    def player(self) -> NDArray[np.int64]:
        return np.array(PROMPT.fields(self.prompts)["player"])

    def random(self) -> NDArray[np.float64]:
        return np.array(PROMPT.fields(self.prompts)["random"])

    def legal(self) -> NDArray[np.bool]:
        return members(PROMPT.fields(self.prompts)["legal"], self.setup.actions)

    def hand(self) -> NDArray[np.uint8]:
        return list_hands(self._field("own", "hole"))

    def discards(self) -> NDArray[np.uint8]:
        return list_hands(self._field("own", "discards")[:, : self.setup.draws])

    def board(self) -> NDArray[np.uint8]:
        return np.array(OBSERVATION.fields(self.structs)["board"])

    def street(self) -> NDArray[np.int64]:
        return self._field("play", "street").astype(np.int64)

    def draws_left(self) -> NDArray[np.int64]:
        return self.setup.draws - self._field("play", "draws_done").astype(np.int64)

    def pot(self) -> NDArray[np.int64]:
        return self._field("play", "pot").copy()

    def committed(self) -> NDArray[np.int64]:
        stakes: NDArray[np.int64] = self._field("play", "stakes")[:, : self.setup.seats]
        return stakes + self.setup.dead_antes()

    def folded(self) -> NDArray[np.bool]:
        return ~members(self._field("play", "live"), self.setup.seats)

    def drew(self) -> NDArray[np.int8]:
        return self._by_seat_and_draw("play", "drew")

    def open_cards(self) -> NDArray[np.uint8]:
        return self._by_seat_and_draw("dealing", "open_cards")

    def refused(self) -> NDArray[np.bool]:
        return self._seats_by_draw("play", "refused")

    def reshuffled_discards(self) -> NDArray[np.bool]:
        return self._seats_by_draw("dealing", "reshuffled_discards")

    def reshuffled_open_cards(self) -> NDArray[np.bool]:
        return self._seats_by_draw("dealing", "reshuffled_open_cards")

    def choices(self) -> Choices:
        structs = CHOICES.empty(len(self))
        lib.dramaha_observed_choices(
            self.setup.struct,
            OBSERVATION.pointer(self.structs),
            len(self),
            CHOICES.pointer(structs),
        )
        fields = CHOICES.fields(structs)
        return Choices(
            to_call=fields["to_call"].copy(),
            least_raise_to=fields["least_raise_to"].copy(),
            most_raise_to=fields["most_raise_to"].copy(),
            raise_to=fields["raise_to"][:, : self.setup.actions - lib.DRAMAHA_RAISE].copy(),
        )

    def write_features(self, dense: NDArray[np.float32]) -> None:
        structs = OBSERVATION.pointer(self.structs)
        lib.dramaha_features(self.setup.struct, structs, len(self), pointer(dense))

    def random_actions(self) -> NDArray[np.int64]:
        actions = np.empty(len(self), np.int64)
        lib.dramaha_random_actions(PROMPT.pointer(self.prompts), len(self), pointer(actions))
        return actions
