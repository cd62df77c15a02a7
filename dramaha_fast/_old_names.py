"""The names under which classes and functions are pickled, today and by earlier releases."""

import importlib
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

# The modules that released pickles name, and that are gone. Their public names are the package's.
_OLD_MODULES = {
    "": "dealing",
    "odds.": "_hand_lists hand_categories ranges",
    "play.": "betting",
    "solver.": "card_removal default_draws default_policy draws equities final_weights hands "
    "indexer induction policies range_equity showdown strengths worth",
    "strategy.": "attacks grids river_solutions river_spots rivers solutions solving strategies",
}
# The other names in those pickles, with the module that has each now, and any new name.
_MOVED = {
    "Betting": "play.stakes.stored_betting",
    "HandList": "ranges.hand_lists.StoredHandList",
    "_unpack_range": "ranges.ranges.stored_range",
    "default_discards": "strengths.default_discards",
    "default_keeps": "strengths.default_keeps",
    "DrawValues": "vectors.induction.DrawValues",
    "HandWorth": "vectors.hand_values.HandValues",
    "Outlook": "vectors.hand_values.HandValues",
    "Grid": "solver.grids.Grid",
    "Solution": "solver.blueprints.Blueprint",
    "Grade": "solver.solution_files.StoredParts",
    "Holding": "solver.solution_files.StoredParts",
    "RiverSpot": "solver.solution_files.StoredParts",
    "SeatPlay": "solver.solution_files.StoredParts",
}


class _OldModule(ModuleType):
    """It imports nothing until a name is asked for."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        module, _, name = f"{__package__}.{_MOVED.get(name, name)}".rpartition(".")
        return getattr(importlib.import_module(module), name)


def register_old_modules() -> None:
    for folder, modules in {**_OLD_MODULES, "strategy": ""}.items():
        for name in (f"{__package__}.{folder}{module}" for module in modules.split(" ")):
            sys.modules[name] = _OldModule(name)


def publish(names: Mapping[str, Any], module: str = "dramaha_fast") -> None:
    """Has a package's `__all__` pickle under the public module, so that a move breaks no pickle."""
    for item in (names[name] for name in names["__all__"] if name in names):
        is_its_own = callable(item) and (item.__module__ or module).startswith(names["__name__"])
        if is_its_own and item.__module__ != "dramaha_fast.errors":  # which is public itself
            item.__module__ = module
