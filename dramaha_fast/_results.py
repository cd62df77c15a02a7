"""A base for the frozen dataclasses that hold arrays."""

import numpy as np


class ArrayResult:
    """Compares by value, which a dataclass's own `==` cannot do with arrays."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, getattr(other, name)) for name, value in vars(self).items()
        )
