"""Describes the extension module to cffi. setup.py runs this from the project's root."""

import re
import sys
import sysconfig
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")

# Each folder's own header has what Python calls there. A later one may use an earlier one's types.
FOLDERS = ["base", "rank", "index", "vectors", "strength", "game", "equity", "solver"]
HEADERS = ["dramaha.h", *(f"{folder}/{folder}.h" for folder in FOLDERS)]
HEADERS += ["game/live.h", "solver/multiway.h"]

# Fused multiply-adds would make a seed's results differ between machines.
GNU_FLAGS = ["-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fno-trapping-math"]
FLAGS = ["/std:c11", "/O2"] if sys.platform == "win32" else [*GNU_FLAGS, "-fvisibility=hidden"]

# Only a debugger needs local symbols or unwind tables, and the wheel has a limit of 1.2 MB.
IS_SLIM = sys.platform == "linux"

# Free-threaded Python has no stable ABI.
LIMITED_API = not sysconfig.get_config_var("Py_GIL_DISABLED")


def declarations(header: str) -> str:
    """A header without the preprocessor lines, which cffi cannot read."""
    text = (CSRC / header).read_text(encoding="utf-8")
    return re.sub(r"(?ms)^#ifdef __cplusplus.*?^#endif|^#[^\n]*", "", text)


ffi = FFI()
ffi.cdef("".join(map(declarations, HEADERS)))
ffi.set_source(
    "dramaha_fast._binding",
    "".join(f'#include "{header}"\n' for header in HEADERS),
    sources=sorted(path.as_posix() for path in (*CSRC.glob("*.c"), *CSRC.glob("python/*.c"))),
    depends=sorted(path.as_posix() for path in CSRC.rglob("*.[ch]")),
    include_dirs=[str(CSRC)],
    extra_compile_args=FLAGS + ["-fno-asynchronous-unwind-tables"] * IS_SLIM,
    extra_link_args=["-s"] * IS_SLIM,
    define_macros=[("NDEBUG", "1"), *([("Py_LIMITED_API", "0x030B0000")] if LIMITED_API else [])],
    py_limited_api=LIMITED_API,
)
