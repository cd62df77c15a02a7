"""Lets numba-compiled code call this package, in programs that import both.

numba's entry points would load all this in every program that compiles anything. Instead, the
package calls `join_numba`, which waits for whichever of the two is imported second. This file is
loaded with the package, so it imports nothing heavy.
"""

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

OLDEST_NUMBA = 0, 61


def join_numba() -> None:
    if sys.modules.get("numba"):
        _extend_numba()
    else:
        sys.meta_path.insert(0, _NumbaWatcher())


def _extend_numba() -> None:
    try:
        version = sys.modules["numba"].version_info.short
        if None not in version and version < OLDEST_NUMBA:  # a build from source may have none
            raise ImportError("it needs numba {}.{} or later".format(*OLDEST_NUMBA))
        # The guards go first: without them, the functions must not be callable.
        for module in (".parallel", ".indirect", ".old_caches", ".functions", ".solver_functions"):
            importlib.import_module(module, __name__)
    except (ImportError, AttributeError) as error:  # a program may want numba for something else
        warnings.warn(f"this version of numba cannot call dramaha_fast: {error}", stacklevel=2)


class _NumbaWatcher:
    """An import finder that leaves numba to the others, and extends it as soon as it has loaded."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "numba":
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                _extend_after_loading(spec.loader)
                return spec
        return None


def _extend_after_loading(loader: Any) -> None:
    if loader is None:  # only a folder called numba
        return
    execute = loader.exec_module

    def exec_module(module: ModuleType) -> None:
        execute(module)
        if module.__name__ == "numba":  # an archive has one loader for all its modules
            _extend_numba()

    loader.exec_module = exec_module
