"""numba's entry point. It stands outside dramaha_fast so that it loads none of that by itself:
a program that never imports the package is left as it is."""

import sys


def init() -> None:
    if "dramaha_fast" in sys.modules:
        sys.modules["dramaha_fast._numba"].extend_numba()
