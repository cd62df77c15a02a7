"""What this copy of the package runs on, and where its C header is."""

import os

from ..errors import DramahaError, quoted
from .library import PACKAGE, ffi, lib


def backend() -> str:
    """Names the instruction set in use. All give the same results.

    The default is the widest that the CPU can run, but "avx512" only on AMD Zen 4, where it is
    known to be faster. Set `DRAMAHA_BACKEND` before importing to choose another.

    Returns:
        "avx512", "avx2", "neon" or "portable".

    Example:
        >>> df.backend() in ("avx512", "avx2", "neon", "portable")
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


def usable_backends() -> list[str]:
    """Those that this machine has, widest first."""
    active = backend()
    usable = [name for name in ("avx512", "avx2", "neon", "portable") if use_backend(name)]
    use_backend(active)
    return usable


if (_wanted := os.environ.get("DRAMAHA_BACKEND")) and not use_backend(_wanted.strip().lower()):
    _usable = " and ".join(usable_backends())
    raise DramahaError(f"DRAMAHA_BACKEND is {quoted(_wanted)}, but this machine has {_usable}")
