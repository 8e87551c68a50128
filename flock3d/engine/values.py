"""The numbers and vectors that a formula works on. They look like one row's, and stand for every row's.

In the numpy engine a value holds an array. While a formula is traced it holds a node, and arithmetic is recorded.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from flock3d.engine.operations import BOOL, FLOAT, INT, OPERATIONS, Kind, Node

# For annotations. numpy's hints do not know that its functions hand these back.
Scalar = Any  # a Value, or a plain number
Mask = Any  # a Value that is true or false
Vector = Any  # a Vec

ELEMENTWISE: dict[Any, Callable[..., Any]] = {}  # numpy's functions, as written for scalars in functions.py
OF_VECTORS: dict[Any, Callable[..., Any]] = {}

PLAIN_KINDS: dict[type, Kind] = {bool: BOOL, int: INT, float: FLOAT}


class FormulaError(Exception):
    """A formula does what cannot be done for all rows at once. The message says what to write instead."""


class _LikeAnArray(NDArrayOperatorsMixin):
    __slots__ = ()

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, out: Any = None, **options: Any) -> Any:
        """A value never changes, so `a += b` makes a new one."""
        return self.__array_function__(ufunc if method == "__call__" else getattr(ufunc, method), (), operands, options)

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        if function in OF_VECTORS:
            return OF_VECTORS[function](*operands, **options)
        if function not in ELEMENTWISE:
            known = ", ".join(sorted(each.__name__ for each in (*ELEMENTWISE, *OF_VECTORS)))
            raise FormulaError(f"numpy's {function.__name__} cannot be used here; write it with these: {known}")
        return _elementwise(partial(ELEMENTWISE[function], **options) if options else ELEMENTWISE[function], operands)

    def __bool__(self) -> NoReturn:
        raise FormulaError(
            "it branches on a value that is not known until the step runs. Write np.where(condition, a, b) for `if`; "
            "&, | and ~ for `and`, `or` and `not`; and np.minimum and np.maximum for min and max"
        )

    def __float__(self) -> NoReturn:
        raise FormulaError(
            "it needs a plain number, of a value that is not known until the step runs. "
            "Write np.sqrt, np.sin and np.floor for math.sqrt, math.sin and int, and loop only a fixed number of times"
        )

    __index__ = __int__ = __float__

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise FormulaError("it puts values into an array; write flock3d.vec(x, y, z) to make a vector")

    def __setitem__(self, *_: Any) -> NoReturn:
        raise FormulaError("it changes a value in place; make a new one with np.where or flock3d.vec(x, y, z)")

    def clip(self, least: Any = None, most: Any = None) -> Any:
        return np.clip(self, least, most)


def _elementwise(function: Callable[..., Scalar], operands: tuple[Any, ...]) -> Any:
    for each in operands:
        if type(each) is not Value and _is_vector(each):
            return Vec(*map(function, *map(vector, operands)))
    return function(*operands)


def _take_short_cut(name: str, ufunc: Any) -> None:
    """The commonest operators skip numpy's dispatch, which costs more than the operation."""
    setattr(_LikeAnArray, f"__{name}__", lambda a, b: _elementwise(ELEMENTWISE[ufunc], (a, b)))
    setattr(_LikeAnArray, f"__r{name}__", lambda b, a: _elementwise(ELEMENTWISE[ufunc], (a, b)))


for _name, _ufunc in {"add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide}.items():
    _take_short_cut(_name, _ufunc)


class Value(_LikeAnArray):
    __slots__ = ("kind", "pairs", "raw")

    def __init__(self, raw: Any, kind: Kind, pairs: Any = None) -> None:
        self.raw, self.kind = raw, kind
        self.pairs = pairs  # if there is one for each neighbour, the search that found them

    def __repr__(self) -> str:
        return "<known when the step runs>" if type(self.raw) is Node else repr(self.raw)

    def astype(self, kind: Any) -> "Value":
        return converted(self, {"b": BOOL, "f": FLOAT}.get(np.dtype(kind).kind, INT))


class Vec(_LikeAnArray):
    __slots__ = ("_parts",)

    def __init__(self, x: Scalar, y: Scalar, z: Scalar) -> None:
        self._parts: tuple[Scalar, ...] = tuple(
            each if type(each) is Value else converted(each, FLOAT) for each in (x, y, z)
        )

    def __repr__(self) -> str:
        return f"vec{self._parts}"

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self._parts)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, axis: int) -> Scalar:
        return self._parts[axis]

    x = property(lambda self: self[0])
    y = property(lambda self: self[1])
    z = property(lambda self: self[2])


def vec(x: Scalar, y: Scalar, z: Scalar) -> Vector:
    """A vector, of plain numbers or of a bird's."""
    return Vec(x, y, z)


def vector(given: Any) -> Vector:
    """A scalar stands for three of itself."""
    if type(given) is Vec:
        return given
    if not _is_vector(given):
        return (given,) * 3
    if len(given) != 3:
        raise FormulaError(f"a vector has three parts, and this has {len(given)}; write flock3d.vec(x, y, z)")
    return Vec(*given)


def _is_vector(given: Any) -> bool:
    return isinstance(given, (Vec, tuple, list)) or (isinstance(given, np.ndarray) and given.ndim > 0)


def kind_of(given: Scalar) -> Kind:
    if type(given) is Value:
        return given.kind
    if type(given) in PLAIN_KINDS:
        return PLAIN_KINDS[type(given)]
    if _is_vector(given) or np.asarray(given).dtype.kind not in "biuf":
        raise FormulaError(f"one number is needed here, not {'a vector' if _is_vector(given) else repr(given)}")
    return {"b": BOOL, "f": FLOAT}.get(np.asarray(given).dtype.kind, INT)


def converted(given: Scalar, kind: Kind) -> Value:
    own = kind_of(given)
    if type(given) is not Value:
        return _literal(given if type(given) in PLAIN_KINDS else np.asarray(given).item(), kind)
    if own is kind:
        return given
    if own is BOOL:
        return apply("select", kind, given, converted(1, kind), converted(0, kind))
    if kind is BOOL:
        return given != 0  # type: ignore[no-any-return]
    if kind is FLOAT:
        return apply("to_float", FLOAT, given)
    # Processors disagree on what a number that does not fit becomes.
    return apply("to_int", INT, np.where(abs(given) < 2.0**31, given, 0.0))  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def _literal(number: float, kind: Kind) -> Value:
    return Value(
        np.asarray(number + 0).astype(kind)[()], kind
    )  # the cache cannot tell -0.0 from 0.0, so neither does this


def alike(*operands: Scalar, at_least: Kind = BOOL) -> list[Value]:
    """As values of one kind, which is the widest of theirs."""
    kinds = [at_least, *map(kind_of, operands)]
    kind = FLOAT if FLOAT in kinds else INT if INT in kinds else BOOL
    return [each if type(each) is Value and each.kind is kind else converted(each, kind) for each in operands]


def apply(operation: str, kind: Kind, *operands: Value) -> Value:
    """Do an operation, or record it."""
    pairs = pairs_of(*operands)
    raws = [each.raw for each in operands]
    for raw in raws:
        if type(raw) is Node:
            return Value(raw.graph.record(operation, kind, *raws), kind, pairs)
    if pairs is not None:
        raws = [pairs.for_each_pair(each) for each in operands]
    return Value(OPERATIONS[operation](*raws), kind, pairs)


def pairs_of(*operands: Value) -> Any:
    found = None
    for each in operands:
        if each.pairs is not None:
            if found is not None and found is not each.pairs:
                raise FormulaError("it mixes two sets of neighbours; take the mean or sum over each by itself")
            found = each.pairs
    return found


def portable(formula: Callable[..., Scalar], *arrays: Any) -> Any:
    """A formula of plain arrays, in single precision. Unlike numpy's own sines, it is the same on every processor."""
    with np.errstate(all="ignore"):
        return formula(*(Value(np.asarray(each, FLOAT)[()], FLOAT) for each in arrays)).raw
