"""Decorators that compile numba kernels, and intrinsics with which kernels use raw addresses."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import event
from numba.core.ccallback import CFunc

from flock3d.engine.kernels.cache import KernelCache

log = logging.getLogger(__name__)

# Numba hides an intrinsic's first parameter from its callers, which its type hints do not say.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use. fastmath is off, since with it cached and fresh code give different bits."""
    return _with_cache(numba.njit(error_model="numpy", nogil=True)(function), function)


def callback(function: Callable[[int], int]) -> Any:
    """Compile now, as a C function that formulas can call."""
    compiled = _with_cache(CFunc(function, ((types.int64,), types.int64), {}, {"error_model": "numpy"}), function)
    compiled.compile()  # `numba.cfunc` would have done so before it could be given a cache
    return compiled


def inlined(function: Callable[..., Any]) -> Any:
    """A helper for kernels. It is inlined by LLVM, which compiles faster than numba's own inlining."""
    only_for_kernels: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, error_model="numpy", **only_for_kernels)(function)


def _with_cache(compiled: Any, function: Callable[..., Any]) -> Any:
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache can be written to
        compiled._cache = KernelCache(function)
    return compiled


class _CompileNotice(event.Listener):
    """Warns once that compiling takes a while. numba reports a compile only on a cache miss."""

    was_shown = False

    def on_start(self, event: Any) -> None:
        if not _CompileNotice.was_shown and event.data["dispatcher"].py_func.__module__.startswith("flock3d.engine."):
            _CompileNotice.was_shown = True
            log.warning(
                "Compiling the step for this machine. It takes ten seconds or more, once.", extra={"passing": True}
            )

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


@intrinsic
def address_of(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(context.make_array(array)(context, builder, arguments[0]).data, ir.IntType(64))

    return types.int64(array), generate


@intrinsic
def fetch_and_add(_: Any, counter: Any, step: Any) -> Any:
    """Atomically add to an array's first element, and return its previous value."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", first, arguments[1], "monotonic")

    return types.int64(counter, types.int64), generate


@intrinsic
def pointer(_: Any, address: Any, dtype: Any) -> Any:
    """A pointer to a dtype such as `np.float32`. It can be indexed like an array, with no bounds checks."""
    result = types.CPointer(dtype.instance_type)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(result))

    return result(types.int64, dtype), generate


@intrinsic
def call_formula(_: Any, address: Any, arguments: Any, old: Any, new: Any, tile: Any, end: Any, scratch: Any) -> Any:
    """Call the function that `backends/llvm/emitter.py` wrote."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        function = ir.FunctionType(ir.VoidType(), [ir.IntType(64)] * 6)
        builder.call(builder.inttoptr(values[0], function.as_pointer()), values[1:])
        return context.get_dummy_value()

    return types.void(*[types.int64] * 7), generate
