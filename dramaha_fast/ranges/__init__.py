"""Ranges, their text and their files."""

from .._old_names import publish
from .hand_categories import categories
from .ranges import Range

__all__ = ["Range", "categories"]
publish(globals())
