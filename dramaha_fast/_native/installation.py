"""What this copy of the package runs on, and where its C header is."""

import os

from ..errors import DramahaError, quoted
from .library import PACKAGE, ffi, lib


def backend() -> str:
    """Names the instruction set in use. All give the same results.

    The fastest is the default. Set `DRAMAHA_BACKEND` before importing to choose another.

    Returns:
        "avx2", "neon" or "portable".

    Example:
        >>> df.backend() in ("avx2", "neon", "portable")
        True
    """
    name: bytes = ffi.string(lib.dramaha_backend())
    return name.decode()


def get_include() -> str:
    """Finds `dramaha.h`, the public C header.

    Returns:
        The path of the folder that holds it.

    Example:
        >>> import os
        >>> os.listdir(df.get_include())
        ['dramaha.h']
    """
    return str(PACKAGE / "include")


def use_backend(name: str) -> bool:
    """Tells whether this machine has it."""
    return bool(lib.dramaha_use_backend(ascii(name)[1:-1].encode()) == lib.DRAMAHA_OK)


if (_wanted := os.environ.get("DRAMAHA_BACKEND")) and not use_backend(_wanted.strip().lower()):
    _usable = " and ".join(sorted({backend(), "portable"}))
    raise DramahaError(f"DRAMAHA_BACKEND is {quoted(_wanted)}, but this machine has {_usable}")
