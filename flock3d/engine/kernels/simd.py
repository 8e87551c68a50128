"""Eight numbers at a time, for numba kernels.

With these types a kernel says which operations run side by side, and LLVM picks the instructions for any CPU.
`+ - * /`, `< <= > >= !=` and `& |` work lane by lane, and a plain number stands for eight of itself.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from flock3d.engine.kernels.jit import intrinsic
from flock3d.engine.table import TILE as LANES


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
# For each mask's bits, its lanes in order, and then the rest.
CHOSEN_FIRST = np.argsort(~np.arange(1 << LANES)[:, None] >> np.arange(LANES) & 1, kind="stable").astype(np.int32)


def _spread(context: Any, builder: Any, value: Any, given: Any, wanted: Lanes) -> Any:
    if isinstance(given, Lanes):
        return value
    first = builder.insert_element(wanted.llvm(None), context.cast(builder, value, given, wanted.element), INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INDEX, LANES)(None))


def _emit(result: Any, given: tuple[Any, ...], build: Callable[..., Any], spread_to: Lanes | None = None) -> Any:
    """What an intrinsic returns: its signature, and code that calls `build(builder, *arguments)`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def prepared(value: Any, kind: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            return _spread(context, builder, value, kind, spread_to) if spread_to else value

        return build(builder, *map(prepared, arguments, given)) or context.get_dummy_value()

    return result(*given), generate


def _define(operation: Any, result: Lanes | None, build: Callable[..., Any]) -> None:
    @intrinsic
    def lane_by_lane(_: Any, a: Any, b: Any) -> Any:
        lanes = a if isinstance(a, Lanes) else b
        return _emit(result or lanes, (a, b), build, lanes)

    @extending.overload(operation, strict=False)
    def choose(a: Any, b: Any) -> Any:
        return (lambda a, b: lane_by_lane(a, b)) if isinstance(a, Lanes) or isinstance(b, Lanes) else None


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: (builder.fcmp_ordered if a.type == FLOATS.llvm else builder.icmp_signed)(sign, a, b)


for _name, _instruction in {
    "add": "fadd",
    "sub": "fsub",
    "mul": "fmul",
    "truediv": "fdiv",
    "and_": "and_",
    "or_": "or_",
}.items():
    for _operator in (_name, "i" + _name.rstrip("_")):
        _define(getattr(operator, _operator), None, getattr(ir.IRBuilder, _instruction))
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "ne": "!="}.items():
    _define(getattr(operator, _name), MASK, _comparison(_sign))


def _function(name: str) -> Any:
    def build(builder: Any, a: Any) -> Any:
        signature = ir.FunctionType(FLOATS.llvm, [FLOATS.llvm])
        return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f32"), [a])

    return intrinsic(lambda _, a: _emit(FLOATS, (a,), build))


sqrt, absolute, rint = _function("sqrt"), _function("fabs"), _function("rint")


def _address(builder: Any, data: Any, index: Any, lanes: Lanes) -> Any:
    return builder.bitcast(builder.gep(data, [index]), lanes.llvm.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight values from an index past a pointer, or into a contiguous array taken as flat."""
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
def floats(_: Any, value: Any) -> Any:
    return _emit(FLOATS, (value,), lambda builder, each: each, FLOATS)


@intrinsic
def where(_: Any, mask: Any, a: Any, b: Any) -> Any:
    return _emit(a, (mask, a, b), ir.IRBuilder.select, a)


@intrinsic
def bits(_: Any, mask: Any) -> Any:
    """A whole number with a bit for each lane."""
    return _emit(
        types.int64, (mask,), lambda builder, m: builder.zext(builder.bitcast(m, ir.IntType(LANES)), ir.IntType(64))
    )


@intrinsic
def keyed(_: Any, squares: Any, index: Any) -> Any:
    """Keys that sort by a square and then by an index: the bits of a float that is not negative sort as it does."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = builder.zext(builder.bitcast(arguments[0], ir.VectorType(INDEX, LANES)), KEYS.llvm)
        return builder.or_(
            builder.shl(wide, KEYS.llvm([32] * LANES)), _spread(context, builder, arguments[1], index, KEYS)
        )

    return KEYS(squares, index), generate


@intrinsic
def squares_of(_: Any, keys: Any) -> Any:
    def build(builder: Any, each: Any) -> Any:
        high = builder.trunc(builder.lshr(each, KEYS.llvm([32] * LANES)), ir.VectorType(INDEX, LANES))
        return builder.bitcast(high, FLOATS.llvm)

    return _emit(FLOATS, (keys,), build)


@intrinsic
def lanes_of(_: Any, number: Any) -> Any:
    """The mask that `bits` gave."""
    return _emit(MASK, (number,), lambda builder, n: builder.bitcast(builder.trunc(n, ir.IntType(LANES)), MASK.llvm))


@intrinsic
def greatest(_: Any, values: Any) -> Any:
    def build(builder: Any, most: Any) -> Any:
        for apart in (4, 2, 1):
            partners = ir.VectorType(INDEX, LANES)([lane ^ apart for lane in range(LANES)])
            others = builder.shuffle_vector(most, most, partners)
            most = builder.select(builder.fcmp_ordered("<", most, others), others, most)
        return builder.extract_element(most, INDEX(0))

    return _emit(types.float32, (values,), build)


@intrinsic
def append(_: Any, words: Any, at: Any, first: Any, chosen: Any) -> Any:
    """Write `first` plus each lane that has its bit in `chosen`, and return the place after them. It spoils eight."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data, place, start, mask = arguments
        wholes = Lanes(types.int32, INDEX)
        kind = types.Array(types.int32, 2, "C")
        table = context.make_array(kind)(
            context, builder, context.make_constant_array(builder, kind, CHOSEN_FIRST)
        ).data
        lanes = builder.load(_address(builder, table, builder.mul(mask, mask.type(LANES)), wholes), align=4)
        values = builder.add(lanes, _spread(context, builder, start, types.int64, wholes))
        builder.store(values, _address(builder, data, place, wholes), align=4)
        return builder.add(place, builder.ctpop(mask))

    return types.int64(words, types.int64, types.int64, types.int64), generate
