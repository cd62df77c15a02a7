"""Lets the environment choose the instruction set."""

import os

from ._native import backend, use_backend
from .errors import DramahaError, quoted


def choose_backend() -> None:
    name = os.environ.get("DRAMAHA_BACKEND")
    if name and not use_backend(name.strip().lower()):
        usable = " and ".join(sorted({backend(), "portable"}))
        raise DramahaError(f"DRAMAHA_BACKEND is {quoted(name)}, but this machine has {usable}")
