"""Fresh copies of bots, so that what one chunk of a match does to them reaches no other."""

import io
import pickle
from collections.abc import Sequence
from typing import Any

import numpy as np


class Copier:
    """Gives new bots at each call, and can itself be sent to another process.

    Unlike `copy.deepcopy`, cloudpickle copies what a closure or a script's function refers to.
    Objects that say that they never change are shared, since a strategy is hundreds of megabytes.
    """

    def __init__(self, bots: Sequence[Any]) -> None:
        import cloudpickle  # slow to import

        self._shared: list[Any] = []
        pickler = cloudpickle.Pickler(file := io.BytesIO())
        pickler.persistent_id = self._share
        try:
            pickler.dump(bots)
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(
                f"an executor plays copies of the bots, and these can't be copied ({error}). "
                "To play your own on many threads, pass threads= instead"
            ) from error
        self._pickled = np.frombuffer(file.getvalue(), np.uint8)  # a worker is sent an array once

    def _share(self, part: object) -> int | None:
        if not getattr(type(part), "_never_changes", False):
            return None
        self._shared.append(part)
        return len(self._shared) - 1

    def __call__(self) -> Any:
        unpickler = pickle.Unpickler(io.BytesIO(self._pickled.data))
        unpickler.persistent_load = self._shared.__getitem__  # type: ignore[method-assign]
        return unpickler.load()
