"""Carries exceptions out of two kinds of call in which numba drops them, even on one thread."""

from typing import Any

from numba import types
from numba.core.callconv import CPUCallConv
from numba.core.cpu import CPUContext
from numba.core.dispatcher import Dispatcher
from numba.np import npyimpl

from .guarding import calls_changed, may_call_us

_lower_constant = CPUContext.get_constant_generic
_call_element = npyimpl._Kernel.generate
_call_function = CPUCallConv.call_function


def _guarded_constant(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A jitted function in a constant tuple is called through its C wrapper, which cannot raise.
    One that is converted from its own type to a function pointer is called directly, and can."""
    if isinstance(kind, types.FunctionType) and isinstance(value, Dispatcher):
        signature = kind.get_precise().signature
        if signature.is_precise() and may_call_us(value.get_compile_result(signature)):
            own_kind = types.Dispatcher(value)
            function = _lower_constant(context, builder, own_kind, value)
            return context.cast(builder, function, own_kind, kind)
    return _lower_constant(context, builder, kind, value)


def _call_and_check(convention: Any, builder: Any, *args: Any, **options: Any) -> Any:
    status, result = _call_function(convention, builder, *args, **options)
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return status, result


def _guarded_element(kernel: Any, *arguments: Any) -> Any:
    """Compiled code that calls a vectorize or a guvectorize ignores each element's status."""
    if not may_call_us(kernel.cres):
        return _call_element(kernel, *arguments)
    with calls_changed("call_function", _call_and_check):
        return _call_element(kernel, *arguments)


CPUContext.get_constant_generic = _guarded_constant
npyimpl._Kernel.generate = _guarded_element
