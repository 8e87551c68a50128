"""How a kernel is declared, the types of its parameters, and intrinsics for raw memory."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numba
from llvmlite import ir
from numba import extending, types

OPTIONS: Any = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
NOINLINE: Any = {"_dbg_optnone": True}  # it gives `noinline optnone`, and the build drops the second
I64 = ir.IntType(64)

# Pointers. They are indexed like arrays, with no bounds checks.
Floats = Annotated[Any, types.CPointer(types.float32)]
Doubles = Annotated[Any, types.CPointer(types.float64)]
Ints = Annotated[Any, types.CPointer(types.int32)]
Longs = Annotated[Any, types.CPointer(types.int64)]

# numba hides an intrinsic's first parameter from its callers, which its type hints do not say.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
record: Callable[[Any], Any] = numba.from_dtype  # `Annotated[Any, record(dtype)]` is a pointer to one such record


class EntryPoint(NamedTuple):
    function: Callable[..., int]
    is_stage: bool


def stage(function: Callable[..., int]) -> EntryPoint:
    """An entry point for the scheduler, which returns an `Outcome`.

    Python gives its arguments by name, all but two that it may take: `item`, the index of the piece of work, and
    `scratch`, the address of the running thread's scratch.
    """
    return EntryPoint(function, is_stage=True)


def callback(function: Callable[..., int]) -> EntryPoint:
    """An entry point that is a plain C function of 64-bit integers."""
    return EntryPoint(function, is_stage=False)


def inlined(function: Callable[..., Any]) -> Any:
    return numba.njit(forceinline=True, **OPTIONS)(function)


def routine(function: Callable[..., Any]) -> Any:
    """A large helper with several callers. It is never inlined, since each copy would lengthen a user's first start."""
    return numba.njit(forceinline=False, **NOINLINE, **OPTIONS)(function)


@intrinsic
def pointer(_: Any, address: Any, dtype: Any) -> Any:
    """A pointer to a dtype such as `np.float32`."""
    result = types.CPointer(dtype.instance_type)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(result))

    return result(types.int64, dtype), generate


@intrinsic
def record_at(_: Any, address: Any, dtype: Any, index: Any) -> Any:
    """One of the consecutive records at an address. Its fields can be read and assigned."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        offset = builder.mul(arguments[2], I64(dtype.dtype.size))
        return builder.inttoptr(builder.add(arguments[0], offset), context.get_value_type(dtype.dtype))

    return dtype.dtype(types.int64, dtype, types.int64), generate


@intrinsic
def address_of(_: Any, target: Any) -> Any:
    return types.int64(target), lambda context, builder, signature, arguments: builder.ptrtoint(arguments[0], I64)


@intrinsic
def offset_by(_: Any, target: Any, count: Any) -> Any:
    """The pointer, so many elements further on."""
    return target(target, types.int64), lambda context, builder, signature, values: builder.gep(values[0], values[1:])


@intrinsic(prefer_literal=True)  # type: ignore[call-arg]
def stack_longs(_: Any, count: Any) -> Any:
    """Room for a constant number of 64-bit integers, on the caller's stack."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            return builder.alloca(I64, count.literal_value)

    return types.CPointer(types.int64)(count), generate


@intrinsic
def call(_: Any, address: Any, operands: Any) -> Any:
    """Call the C function at an address with a tuple of 64-bit integers. It returns another."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = ir.FunctionType(I64, [I64] * len(operands))
        values = [builder.extract_value(arguments[1], index) for index in range(len(operands))]
        return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), values)

    return types.int64(types.int64, types.UniTuple(types.int64, len(operands))), generate


@intrinsic
def float_bits(_: Any, number: Any) -> Any:
    """The bits of a number in single precision."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], ir.IntType(32))

    return types.int32(types.float32), generate


@intrinsic
def atomic_load(_: Any, words: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(builder.gep(arguments[0], [arguments[1]]), "acquire", 8)

    return types.int64(words, types.int64), generate


@intrinsic
def atomic_add(_: Any, words: Any, index: Any, amount: Any) -> Any:
    """Returns the previous value."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.atomic_rmw("add", builder.gep(arguments[0], [arguments[1]]), arguments[2], "acq_rel")

    return types.int64(words, types.int64, types.int64), generate


@intrinsic
def compare_and_swap(_: Any, words: Any, index: Any, expected: Any, new: Any) -> Any:
    """Whether the word had the expected value, and so now has the new one."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = builder.gep(arguments[0], [arguments[1]])
        return builder.extract_value(builder.cmpxchg(word, arguments[2], arguments[3], "acq_rel", "acquire"), 1)

    return types.boolean(words, types.int64, types.int64, types.int64), generate
