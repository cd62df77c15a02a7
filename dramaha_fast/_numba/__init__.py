"""Lets numba-compiled code call this package, in programs that import both.

If numba was imported first, the package calls `extend_numba`. Otherwise numba does, through the
entry point in _dramaha_numba.py, before it compiles anything.
"""

import importlib
import sys
import warnings

OLDEST_NUMBA = 0, 61


def extend_numba() -> None:
    try:
        version = sys.modules["numba"].version_info.short
        if None not in version and version < OLDEST_NUMBA:  # a build from source may have none
            raise ImportError("it needs numba {}.{} or later".format(*OLDEST_NUMBA))
        # The guards go first: without them, the functions must not be callable.
        for module in (".parallel", ".indirect", ".functions", ".strength_functions"):
            importlib.import_module(module, __name__)
    except (ImportError, AttributeError) as error:  # a program may want numba for something else
        warnings.warn(f"this version of numba cannot call dramaha_fast: {error}", stacklevel=2)
