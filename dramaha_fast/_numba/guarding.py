"""What the guards in `parallel` and `indirect` share."""

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any

from numba.core.callconv import CPUCallConv
from numba.core.compiler_lock import global_compiler_lock

# In LLVM's text: the name of one of our functions or errors, or else a call through a pointer to
# any jitted function. Those return a status, as in `call i32 %pointer(...)`.
_MAY_CALL_US = re.compile(r'dramaha_|\bi32 %(?:[-\w.$]+|"[^"\n]*")\(')


def may_call_us(compiled: Any) -> bool:
    """Code for which this is false is left to compile exactly as it would without this package."""
    # Unlike get_llvm_str(), this has the code of a function that came from the cache.
    return _MAY_CALL_US.search(str(compiled.library._get_module_for_linking())) is not None


@contextlib.contextmanager
def calls_changed(name: str, method: Callable[..., Any]) -> Iterator[None]:
    """Replaces a method of numba's calling convention, while no other thread can be compiling."""
    with global_compiler_lock:
        usual = getattr(CPUCallConv, name)
        setattr(CPUCallConv, name, method)
        try:
            yield
        finally:
            setattr(CPUCallConv, name, usual)
