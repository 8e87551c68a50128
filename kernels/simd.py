"""Explicit SIMD for numba kernels: vectors of eight lanes.

A kernel says which operations are vectorised, and LLVM picks the instructions for the CPU, so no result depends on it.
`+ - * /`, `< <= > >= == !=` and `& | ^` work lane by lane, and a scalar is broadcast to all lanes.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from flock3d.engine.table import TILE as LANES
from kernels.jit import intrinsic


class Lanes(types.Type):
    def __init__(self, element: Any, llvm_element: Any) -> None:
        self.element, self.llvm = element, ir.VectorType(llvm_element, LANES)
        super().__init__(f"lanes({element})")


@extending.register_model(Lanes)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.llvm)  # type: ignore[no-untyped-call]


FLOATS = Lanes(types.float32, ir.FloatType())
KEYS = Lanes(types.int64, ir.IntType(64))
MASK = Lanes(types.boolean, ir.IntType(1))
INDEX = ir.IntType(32)
INTEGERS = Lanes(types.int32, INDEX)
EXPONENT_BIAS, MANTISSA_BITS = 127, 23  # of a float
# For each bit mask, the indices of its set lanes in order, followed by the others.
COMPRESS_TABLE = np.argsort(~np.arange(1 << LANES)[:, None] >> np.arange(LANES) & 1, kind="stable").astype(np.int32)


def _splat(context: Any, builder: Any, value: Any, source: Any, wanted: Lanes) -> Any:
    if isinstance(source, Lanes):
        return value
    first = builder.insert_element(wanted.llvm(None), context.cast(builder, value, source, wanted.element), INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INDEX, LANES)(None))


def _emit(
    result: Any, argument_types: tuple[Any, ...], build: Callable[..., Any], splat_to: Lanes | None = None
) -> Any:
    """What an intrinsic returns: its signature, and code that calls `build(builder, *arguments)`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def prepared(value: Any, numba_type: Any) -> Any:
            return _splat(context, builder, value, numba_type, splat_to) if splat_to else value

        return build(builder, *map(prepared, arguments, argument_types)) or context.get_dummy_value()

    return result(*argument_types), generate


def _overload_operator(operation: Any, result: Lanes | None, build: Callable[..., Any]) -> None:
    @intrinsic
    def lanewise(_: Any, a: Any, b: Any) -> Any:
        lanes = a if isinstance(a, Lanes) else b
        return _emit(result or lanes, (a, b), build, lanes)

    @extending.overload(operation, strict=False)
    def choose(a: Any, b: Any) -> Any:
        return (lambda a, b: lanewise(a, b)) if isinstance(a, Lanes) or isinstance(b, Lanes) else None


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: (builder.fcmp_ordered if a.type == FLOATS.llvm else builder.icmp_signed)(sign, a, b)


for _name, _instruction in {
    "add": "fadd",
    "sub": "fsub",
    "mul": "fmul",
    "truediv": "fdiv",
    "and_": "and_",
    "or_": "or_",
    "xor": "xor",
}.items():
    for _operator in (_name, "i" + _name.rstrip("_")):
        _overload_operator(getattr(operator, _operator), None, getattr(ir.IRBuilder, _instruction))
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _overload_operator(getattr(operator, _name), MASK, _comparison(_sign))


def _unary_intrinsic(name: str) -> Any:
    def build(builder: Any, a: Any) -> Any:
        signature = ir.FunctionType(FLOATS.llvm, [FLOATS.llvm])
        return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f32"), [a])

    return intrinsic(lambda _, a: _emit(FLOATS, (a,), build))


sqrt = _unary_intrinsic("sqrt")
absolute = _unary_intrinsic("fabs")
rint = _unary_intrinsic("rint")


def _address(builder: Any, data: Any, index: Any, lanes: Lanes) -> Any:
    return builder.bitcast(builder.gep(data, [index]), lanes.llvm.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight consecutive elements, from a pointer."""
    lanes = FLOATS if array.dtype == types.float32 else KEYS
    return _emit(
        lanes, (array, index), lambda builder, data, at: builder.load(_address(builder, data, at, lanes), align=4)
    )


@intrinsic
def store(_: Any, array: Any, index: Any, values: Any) -> Any:
    def build(builder: Any, data: Any, at: Any, new: Any) -> None:
        builder.store(new, _address(builder, data, at, values), align=4)

    return _emit(types.void, (array, index, values), build)


@intrinsic
def where(_: Any, mask: Any, a: Any, b: Any) -> Any:
    return _emit(a, (mask, a, b), ir.IRBuilder.select, a)


@intrinsic
def mask_to_bits(_: Any, mask: Any) -> Any:
    """An integer with a bit for each lane."""
    return _emit(
        types.int64, (mask,), lambda builder, m: builder.zext(builder.bitcast(m, ir.IntType(LANES)), ir.IntType(64))
    )


@intrinsic
def sort_keys(_: Any, squares: Any, index: Any) -> Any:
    """64-bit keys that sort by squared distance, then by index. A non-negative float sorts as its bits do."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = builder.zext(builder.bitcast(arguments[0], ir.VectorType(INDEX, LANES)), KEYS.llvm)
        return builder.or_(
            builder.shl(wide, KEYS.llvm([32] * LANES)), _splat(context, builder, arguments[1], index, KEYS)
        )

    return KEYS(squares, index), generate


@intrinsic
def ordered(_: Any, a: Any, b: Any) -> Any:
    """The lesser and the greater of two `sort_keys`. They also sort as doubles, for which there are instructions."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, y = (builder.bitcast(each, ir.VectorType(ir.DoubleType(), LANES)) for each in arguments)
        lesser = builder.select(builder.fcmp_ordered("<", x, y), x, y)
        greater = builder.select(builder.fcmp_ordered(">", x, y), x, y)
        pair = [builder.bitcast(each, KEYS.llvm) for each in (lesser, greater)]
        return context.make_tuple(builder, signature.return_type, pair)

    return types.UniTuple(KEYS, 2)(a, b), generate


@intrinsic
def key_distances(_: Any, keys: Any) -> Any:
    """The squared distances in `sort_keys`."""

    def build(builder: Any, each: Any) -> Any:
        high = builder.trunc(builder.lshr(each, KEYS.llvm([32] * LANES)), ir.VectorType(INDEX, LANES))
        return builder.bitcast(high, FLOATS.llvm)

    return _emit(FLOATS, (keys,), build)


@intrinsic
def bits_to_mask(_: Any, number: Any) -> Any:
    """The inverse of `mask_to_bits`."""
    return _emit(MASK, (number,), lambda builder, n: builder.bitcast(builder.trunc(n, ir.IntType(LANES)), MASK.llvm))


def _horizontal(combine: Callable[[Any, Any, Any], Any]) -> Any:
    """An intrinsic that reduces the lanes to one number, in a fixed order."""

    def build(builder: Any, values: Any) -> Any:
        for distance in (4, 2, 1):
            partners = ir.VectorType(INDEX, LANES)([lane ^ distance for lane in range(LANES)])
            values = combine(builder, values, builder.shuffle_vector(values, values, partners))
        return builder.extract_element(values, INDEX(0))

    return intrinsic(lambda _, values: _emit(types.float32, (values,), build))


horizontal_max = _horizontal(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), b, a))
horizontal_sum = _horizontal(ir.IRBuilder.fadd)


@intrinsic
def first_lanes(_: Any, count: Any) -> Any:
    """The mask of the first so many lanes, or of all."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = _splat(context, builder, arguments[0], count, INTEGERS)
        return builder.icmp_signed("<", INTEGERS.llvm(list(range(LANES))), counts)

    return MASK(count), generate


@intrinsic
def has_bit(_: Any, bits: Any, words: Any, at: Any) -> Any:
    """For eight consecutive words, each from 0 to 30, whether that bit of an integer is set.

    WebAssembly cannot shift each lane by its own count, so the power of two is made as a float's exponent.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shifts = builder.load(_address(builder, arguments[1], arguments[2], INTEGERS), align=4)
        exponents = builder.add(shifts, INTEGERS.llvm([EXPONENT_BIAS] * LANES))
        powers = builder.bitcast(builder.shl(exponents, INTEGERS.llvm([MANTISSA_BITS] * LANES)), FLOATS.llvm)
        wanted = _splat(context, builder, arguments[0], bits, INTEGERS)
        common = builder.and_(builder.fptosi(powers, INTEGERS.llvm), wanted)
        return builder.icmp_signed("!=", common, INTEGERS.llvm([0] * LANES))

    return MASK(bits, words, types.int64), generate


@intrinsic
def compress_store(_: Any, words: Any, at: Any, first: Any, lane_bits: Any) -> Any:
    """Write `first + lane` for each lane that is set, from `words[at]` on, and return the index after the last.

    It always overwrites eight words.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data, place, start, mask = arguments
        numba_type = types.Array(types.int32, 2, "C")
        constant = context.make_constant_array(builder, numba_type, COMPRESS_TABLE)
        table = context.make_array(numba_type)(context, builder, constant).data
        lanes = builder.load(_address(builder, table, builder.mul(mask, mask.type(LANES)), INTEGERS), align=4)
        values = builder.add(lanes, _splat(context, builder, start, types.int64, INTEGERS))
        builder.store(values, _address(builder, data, place, INTEGERS), align=4)
        return builder.add(place, builder.ctpop(mask))

    return types.int64(words, types.int64, types.int64, types.int64), generate
