"""Carries exceptions out of the parallel loops that may call this package.

numba runs prange, and vectorize and guvectorize with target="parallel", in the same way:

    the caller -> a kernel, which starts the threads -> a wrapper on each thread -> the loop's body

When the body fails, the wrapper raises on its own thread, where nobody is listening, and the caller
gets unfinished results. numba's extension API has no hook for this, and bad cards must never give a
number, so three of its functions are wrapped here.

The kernel hands every wrapper a `data` pointer, which numba leaves unused. We point it at a
*failure*, a small struct on the caller's stack. A wrapper writes there instead of raising, and the
caller raises what it finds. Each run of a loop has its own, so loops cannot fail each other. The
code that this adds refers to nothing in this package, so a cached loop loads without it.
"""

from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils
from numba.np.ufunc import parallel
from numba.parfors import parfor_lowering

from .guarding import calls_changed, may_call_us

# numba's status code, which is 0 until a thread fails, and its description of the exception.
FAILURE = ir.LiteralStructType([callconv.errcode_t, callconv.excinfo_ptr_t])
CODE, EXCEPTION = range(2)
DATA = 3  # kernels and wrappers both take (arguments, dimensions, steps, data)

_build_ufunc = parallel.build_ufunc_wrapper
_build_gufunc = parallel.build_gufunc_wrapper
_call_prange = parfor_lowering.call_parallel_gufunc


def _new_failure(builder: Any) -> Any:
    failure = cgutils.alloca_once(builder, FAILURE)
    builder.store(FAILURE(None), failure)
    return failure


def _record_failure(convention: Any, builder: Any, python_api: Any, status: Any) -> None:
    """Takes the place of numba's `raise_error` in a wrapper. The first thread to fail is kept."""
    failure = builder.bitcast(builder.function.args[DATA], FAILURE.as_pointer())
    code = cgutils.gep_inbounds(builder, failure, 0, CODE)
    swap = builder.cmpxchg(code, callconv.RETCODE_OK, status.code, "monotonic")
    with builder.if_then(builder.extract_value(swap, 1)):
        builder.store(status.excinfoptr, cgutils.gep_inbounds(builder, failure, 0, EXCEPTION))


def _status_of(failure: Any, builder: Any, context: Any) -> Any:
    code, exception = cgutils.unpack_tuple(builder, builder.load(failure), 2)
    return context.call_conv._get_return_status(builder, code, exception)


def _raising(kernel: Any, context: Any) -> Any:
    """For NumPy to call: a kernel that runs `kernel`, and then raises any failure in Python."""
    library = context.codegen().create_library("raising_kernel")
    module = library.create_ir_module("raising_kernel")
    signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * 4)
    function = ir.Function(module, signature, f"{kernel.name}.raising")
    builder = ir.IRBuilder(function.append_basic_block())

    failure = _new_failure(builder)
    arguments = [*function.args[:DATA], builder.bitcast(failure, cgutils.voidptr_t)]
    builder.call(ir.Function(module, signature, kernel.name), arguments)
    status = _status_of(failure, builder, context)
    with builder.if_then(status.is_error, likely=False):
        python_api = context.get_python_api(builder)
        gil = python_api.gil_ensure()
        context.call_conv.raise_error(builder, python_api, status)
        python_api.gil_release(gil)
    builder.ret_void()

    library.add_ir_module(module)
    library.add_linking_library(kernel.library)
    return kernel._replace(library=library, name=function.name)


def _guarded_ufunc(library: Any, context: Any, name: str, signature: Any, body: Any) -> Any:
    """Builds the kernel of a vectorize."""
    if not may_call_us(body):
        return _build_ufunc(library, context, name, signature, body)
    with calls_changed("raise_error", _record_failure):
        kernel = _build_ufunc(library, context, name, signature, body)
    return _raising(kernel, context)


def _guarded_gufunc(
    function: Any, body: Any, inputs: Any, outputs: Any, cache: bool, is_parfors: bool
) -> Any:
    """Builds the kernel of a guvectorize, or of a prange (which numba calls a parfor)."""
    if not may_call_us(body):
        return _build_gufunc(function, body, inputs, outputs, cache, is_parfors)
    with calls_changed("raise_error", _record_failure):
        # The cache could not tell this wrapper from a plain one. The body is still cached.
        kernel = _build_gufunc(function, body, inputs, outputs, False, is_parfors)
    return kernel if is_parfors else _raising(kernel, body.target_context)


def _guarded_prange(lowerer: Any, body: Any, *args: Any, **options: Any) -> None:
    """Writes the call to a prange's kernel, and after it a return with any failure."""
    if not may_call_us(body):
        _call_prange(lowerer, body, *args, **options)
        return
    builder = lowerer.builder
    failure = _new_failure(builder)
    data = builder.bitcast(failure, cgutils.voidptr_t)
    _call_prange(lowerer, body, *args, **options)

    # numba has just written that call, with a null for `data`.
    call = next(
        instruction
        for instruction in reversed(builder.block.instructions)
        if isinstance(instruction, ir.CallInstr) and instruction.callee.name.startswith(".kernel.")
    )
    call.replace_usage(call.args[DATA], data)
    status = _status_of(failure, builder, lowerer.context)
    with builder.if_then(status.is_error, likely=False):
        lowerer.context.call_conv.return_status_propagate(builder, status)


parallel.build_ufunc_wrapper = _guarded_ufunc
parallel.build_gufunc_wrapper = _guarded_gufunc
parfor_lowering.call_parallel_gufunc = _guarded_prange
