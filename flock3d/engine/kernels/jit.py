"""Compiling numba kernels, running them on every core, and letting them reach memory by its address."""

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
    """Compile on first use. Without fastmath, which gives other bits from the cache than when fresh."""
    return _with_cache(numba.njit(error_model="numpy", nogil=True)(function), function)


def callback(function: Callable[[int], int]) -> Any:
    """Compile now, as a C function that formulas can call."""
    compiled = _with_cache(CFunc(function, ((types.int64,), types.int64), {}, {"error_model": "numpy"}), function)
    compiled.compile()  # `numba.cfunc` would have done so before it could be given a cache
    return compiled


def inlined(function: Callable[..., Any]) -> Any:
    """A part of a kernel. LLVM inlines it, which compiles sooner than when numba does."""
    only_for_kernels: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, error_model="numpy", **only_for_kernels)(function)


def _with_cache(compiled: Any, function: Callable[..., Any]) -> Any:
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache can be written to
        compiled._cache = KernelCache(function)
    return compiled


class _CompileNotice(event.Listener):
    """Numba reports a compile only when its cache has nothing to load."""

    given = False

    def on_start(self, event: Any) -> None:
        if not _CompileNotice.given and event.data["dispatcher"].py_func.__module__.startswith("flock3d.engine."):
            _CompileNotice.given = True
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
def take_next(_: Any, counter: Any, step: Any) -> Any:
    """Add to an array's first number and return what it was, as one act that no other thread can come between."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", first, arguments[1], "monotonic")

    return types.int64(counter, types.int64), generate


@intrinsic
def pointer(_: Any, address: Any, kind: Any) -> Any:
    """To numbers of a kind such as `np.float32`. It can be indexed like an array, with no checks."""
    result = types.CPointer(kind.instance_type)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(result))

    return result(types.int64, kind), generate


@intrinsic
def call_formula(_: Any, address: Any, arguments: Any, old: Any, new: Any, tile: Any, end: Any, scratch: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        function = ir.FunctionType(ir.VoidType(), [ir.IntType(64)] * 6)
        builder.call(builder.inttoptr(values[0], function.as_pointer()), values[1:])
        return context.get_dummy_value()

    return types.void(*[types.int64] * 7), generate
