"""Where the classes and functions that released pickles name are now."""

import importlib
import sys
from types import ModuleType

# Modules that are gone. Their public names are the package's own, and the rest are listed.
_OLD_MODULES: dict[str, dict[str, str]] = {
    "dealing": {},
    "play.betting": {"Betting": "play.stakes.stored_betting"},
}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        package, _, old_module = self.__name__.partition(".")
        if name.startswith("__"):
            raise AttributeError(name)
        module, _, name = f"{package}.{_OLD_MODULES[old_module].get(name, name)}".rpartition(".")
        return getattr(importlib.import_module(module), name)


def register_old_modules() -> None:
    for name in (f"{__package__}.{old_module}" for old_module in _OLD_MODULES):
        sys.modules[name] = _OldModule(name)
