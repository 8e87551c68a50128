"""Eight numbers at a time, for numba kernels.

Numba vectorises a sum of floats only under fastmath, which is not repeatable, and then badly for runs as short as a
bird's. With these types a kernel says which operations run side by side, and LLVM picks the instructions for any CPU.
`+ - * /`, `< <= > >= !=` and `& |` work lane by lane, and a plain number stands for eight of itself.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

LANES = 8

# Numba hides an intrinsic's first parameter from its callers, which its type hints do not say.
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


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
    @_intrinsic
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

    return _intrinsic(lambda _, a: _emit(FLOATS, (a,), build))


root, size, nearest_whole = _function("sqrt"), _function("fabs"), _function("rint")


def _address(builder: Any, data: Any, index: Any, lanes: Lanes) -> Any:
    return builder.bitcast(builder.gep(data, [index]), lanes.llvm.as_pointer())


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight values from an index into a contiguous array, taken as flat. They must all lie within it."""
    lanes = FLOATS if array.dtype == types.float32 else KEYS
    return _emit(
        lanes, (array, index), lambda builder, data, at: builder.load(_address(builder, data, at, lanes), align=4)
    )


@_intrinsic
def store(_: Any, array: Any, index: Any, values: Any) -> Any:
    def build(builder: Any, data: Any, at: Any, new: Any) -> None:
        builder.store(new, _address(builder, data, at, values), align=4)

    return _emit(types.void, (array, index, values), build)


@_intrinsic
def floats(_: Any, value: Any) -> Any:
    return _emit(FLOATS, (value,), lambda builder, each: each, FLOATS)


@_intrinsic
def counting(_: Any) -> Any:
    """0, 1, … 7."""
    return _emit(FLOATS, (), lambda builder: FLOATS.llvm(list(map(float, range(LANES)))))


@_intrinsic
def where(_: Any, mask: Any, a: Any, b: Any) -> Any:
    return _emit(a, (mask, a, b), ir.IRBuilder.select, a)


@_intrinsic
def some(_: Any, mask: Any) -> Any:
    bits = ir.IntType(LANES)
    return _emit(
        types.boolean, (mask,), lambda builder, m: builder.icmp_unsigned("!=", builder.bitcast(m, bits), bits(0))
    )


@_intrinsic
def total(_: Any, values: Any) -> Any:
    """The sum of the lanes, always added in the same order."""

    def build(builder: Any, sums: Any) -> Any:
        for apart in (4, 2, 1):
            partners = ir.VectorType(INDEX, LANES)([lane ^ apart for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, INDEX(0))

    return _emit(types.float32, (values,), build)


@_intrinsic
def keyed(_: Any, squares: Any, index: Any) -> Any:
    """Keys that sort by a square and then by an index: the bits of a float that is not negative sort as it does."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.zext(builder.bitcast(arguments[0], ir.VectorType(INDEX, LANES)), KEYS.llvm)
        return builder.or_(
            builder.shl(bits, KEYS.llvm([32] * LANES)), _spread(context, builder, arguments[1], index, KEYS)
        )

    return KEYS(squares, index), generate


@_intrinsic
def squares_of(_: Any, keys: Any) -> Any:
    def build(builder: Any, each: Any) -> Any:
        high = builder.trunc(builder.lshr(each, KEYS.llvm([32] * LANES)), ir.VectorType(INDEX, LANES))
        return builder.bitcast(high, FLOATS.llvm)

    return _emit(FLOATS, (keys,), build)
