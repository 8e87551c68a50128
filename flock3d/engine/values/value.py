"""The numbers and vectors that a formula works on. They look like one row's, and stand for every row's.

In the numpy engine a value holds an array. While a formula is traced it holds a node, and arithmetic is recorded.

Where a result cannot be numpy's, as when an integer overflows, it is *poison*. Like NaN, poison spreads to what is
computed from it, and does no harm in the arm of `np.where` that is not taken.
"""

import inspect
import math
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import lru_cache, reduce
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from flock3d.engine.ir import BOOL, FLOAT, INT, LONG, OPERATIONS, FormulaError, Kind, Node
from flock3d.engine.values.aliasing import check_unaliased, is_augmented_assignment

# For annotations. numpy's hints do not know that its functions hand these back.
Scalar = Any  # a Value, or a plain number
Mask = Any  # a Value that is true or false
Vector = Any  # a Vec

ELEMENTWISE: dict[Any, Callable[..., Any]] = {}  # numpy's ufuncs, as written for scalars in functions.py
OF_VECTORS: dict[Any, Callable[..., Any]] = {}  # its other functions, which are given their arguments as they are

WIDTHS = {BOOL: 0, INT: 1, LONG: 2, FLOAT: 3}  # the order of promotion
LARGEST = {BOOL: 1, INT: 2**31 - 1, LONG: 9 * 10**18, FLOAT: 0}  # LONG's leaves room for the error of a float estimate
TOO_LARGE = "it makes a whole number of NaN, or of a number that is too large"

# Told of each result, its operands, and why it may be poison. It is set only to find the line at fault.
observer: ContextVar[Callable[["Value", tuple[Any, ...], str], None] | None] = ContextVar("observer", default=None)


class _LikeAnArray(NDArrayOperatorsMixin):
    __slots__ = ()

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if "out" in options and is_augmented_assignment():  # of a plain array, which cannot hold a value
            check_unaliased(options.pop("out")[0])
        for keyword in options:
            raise FormulaError(f"the keyword {keyword}= of np.{ufunc.__name__} cannot be used here; leave it out")
        return self.__array_function__(ufunc if method == "__call__" else getattr(ufunc, method), (), operands, {})

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        if function in OF_VECTORS:
            return _called(function, operands, options)
        if function not in ELEMENTWISE:
            known = ", ".join(sorted(each.__name__ for each in (*ELEMENTWISE, *OF_VECTORS)))
            raise FormulaError(f"numpy's {function.__name__} cannot be used here; write it with these: {known}")
        return elementwise(ELEMENTWISE[function], *operands)

    def __bool__(self) -> NoReturn:
        raise FormulaError(
            "it branches on a value that is not known until the step runs. Write np.where(condition, a, b) for `if`; "
            "&, | and ~ for `and`, `or` and `not`; and np.minimum and np.maximum for min and max"
        )

    def __float__(self) -> NoReturn:
        raise FormulaError(
            "it needs a plain number, of a value that is not known until the step runs. "
            "Write np.sqrt, np.sin and np.floor for math.sqrt, math.sin and int; make a vector with flock3d.vec, and "
            "not by filling an array; and loop only a fixed number of times"
        )

    __index__ = __int__ = __float__

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise FormulaError(
            "it puts values into an array, or indexes one with them. Write flock3d.vec(x, y, z) for a vector, "
            "a + b and np.minimum(a, b) to combine values, and np.where to choose"
        )

    def __setitem__(self, *_: Any) -> NoReturn:
        raise FormulaError("it changes a value in place; make a new one with np.where or flock3d.vec(x, y, z)")

    def copy(self) -> Any:
        return self

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, _: Any) -> Any:
        return self.copy()

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return np.clip(self, min, max)

    def astype(self, dtype: Any) -> Any:
        return elementwise(lambda value: _as_dtype(value, np.dtype(dtype)), self)

    def _assign(self, result: Any) -> Any:
        """The end of `+=` and the like."""
        return result


def _called(function: Any, operands: Any, options: Any) -> Any:
    try:
        return OF_VECTORS[function](*operands, **options)
    except TypeError:
        signature = inspect.signature(OF_VECTORS[function])
        try:
            signature.bind(*operands, **options)
        except TypeError:
            arguments = ", ".join(signature.parameters)
            raise FormulaError(f"numpy's {function.__name__} takes only ({arguments}) here") from None
        raise


def elementwise(function: Callable[..., Scalar], *operands: Any) -> Any:
    for each in operands:
        if type(each) is not Value and is_vector(each):
            return Vec(*(elementwise(function, *parts) for parts in zip(*map(vector, operands), strict=True)))
    result = function(*operands)
    return observed(result, operands) if observer.get() else result


def observed(result: Scalar, operands: tuple[Any, ...], reason: str = "") -> Scalar:
    if observe := observer.get():
        observe(result, operands, reason)
    return result


def _operator(ufunc: Any) -> Callable[..., Any]:
    """It skips numpy's dispatch, which costs more than the operation."""
    return lambda *operands: elementwise(ELEMENTWISE[ufunc], *operands)


def _define_binary(name: str, forward: Callable[..., Any]) -> None:
    setattr(_LikeAnArray, f"__{name}__", forward)
    setattr(_LikeAnArray, f"__r{name}__", lambda b, a: forward(a, b))
    setattr(_LikeAnArray, f"__i{name}__", lambda a, b: a._assign(forward(a, b)))


for _name, _ufunc in {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.divide,
    "floordiv": np.floor_divide,
    "mod": np.remainder,
    "pow": np.power,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "lshift": np.left_shift,
    "rshift": np.right_shift,
}.items():
    _define_binary(_name, _operator(_ufunc))
for _name, _function in {
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "neg": np.negative,
    "abs": np.absolute,
    "invert": np.invert,
}.items():
    setattr(_LikeAnArray, f"__{_name}__", _operator(_function))


class Value(_LikeAnArray):
    """It never changes once a formula has it."""

    __slots__ = ("bound", "is_constant", "is_uniform", "kind", "names_infinity", "pairs", "poison", "raw")

    def __init__(self, raw: Any, kind: Kind, pairs: Any = None) -> None:
        self.raw, self.kind = raw, kind
        self.pairs = pairs  # if there is one for each neighbour, the search that found them
        self.bound: int = LARGEST[kind]  # of an integer's magnitude, which decides its width and its checks
        self.poison: Mask | None = None  # the rows in which it is poison
        self.is_constant = False  # it follows from plain numbers alone
        self.is_uniform = False  # or from those and the parameters
        self.names_infinity = False  # it follows from an infinity that was written as such

    def __repr__(self) -> str:
        return "<known when the step runs>" if type(self.raw) is Node else repr(self.raw)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` and `np.isscalar` then take it for the number that it stands for."""
        return float if self.kind is FLOAT else bool if self.kind is BOOL else int

    def but(self, **changes: Any) -> "Value":
        """A copy with other attributes."""
        new = object.__new__(Value)
        new.raw, new.kind, new.pairs, new.bound = self.raw, self.kind, self.pairs, self.bound
        new.poison, new.is_constant, new.names_infinity = self.poison, self.is_constant, self.names_infinity
        new.is_uniform = self.is_uniform
        for name, value in changes.items():
            setattr(new, name, value)
        return new


class Vec(_LikeAnArray):
    """Three values of one dtype."""

    __slots__ = ("_parts",)

    def __init__(self, x: Scalar, y: Scalar, z: Scalar) -> None:
        are_alike = type(x) is type(y) is type(z) is Value and x.kind is y.kind is z.kind
        self._parts: tuple[Scalar, ...] = (x, y, z) if are_alike else tuple(alike(x, y, z))

    def __repr__(self) -> str:
        return f"vec{self._parts}"

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self._parts)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, axis: int | slice) -> Any:
        if not isinstance(axis, slice):
            return self._parts[axis]
        parts = self._parts[axis]
        return Vec(*parts) if len(parts) == 3 else _Slice(parts)

    x = property(lambda self: self[0])
    y = property(lambda self: self[1])
    z = property(lambda self: self[2])

    def copy(self) -> "Vec":
        copied = object.__new__(Vec)
        copied._parts = self._parts
        return copied

    def _assign(self, result: "Vec") -> "Vec":
        """In place, as in numpy. A constant stays as it is, since it may be a global that every row shares."""
        if all(part.is_constant for part in self):
            check_unaliased(self)
            return result
        self._parts = result._parts
        return self


class _Slice(tuple[Scalar, ...]):
    """It can be unpacked. Its operators would be a tuple's, and not an array's."""

    def _refuse(self, _: object) -> NoReturn:
        raise FormulaError("it does arithmetic on a slice of a vector; write flock3d.vec(v.x, 0, v.z) or the like")

    __add__ = __radd__ = __mul__ = __rmul__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


def vec(x: Scalar, y: Scalar, z: Scalar) -> Vector:
    """A vector, of plain numbers or of a bird's."""
    if any(type(each) is Value for each in (x, y, z)):
        return Vec(x, y, z)
    return Vec(*alike(x, y, z, at_least=FLOAT))


def vector(given: Any) -> Vector:
    """A scalar stands for three of itself."""
    if type(given) is Vec:
        return given
    if not is_vector(given):
        return (given,) * 3
    if len(given) != 3:
        raise FormulaError(f"a vector has three parts, and this has {len(given)}; write flock3d.vec(x, y, z)")
    return Vec(*given)


def is_vector(given: Any) -> bool:
    return isinstance(given, (Vec, tuple, list)) or (isinstance(given, np.ndarray) and given.ndim > 0)


def kind_of(given: Scalar) -> Kind:
    if type(given) is Value:
        return given.kind
    number = _plain(given)
    if type(number) is int:
        return INT if abs(number) <= LARGEST[INT] else LONG
    return BOOL if type(number) is bool else FLOAT


def _plain(given: Any) -> bool | int | float:
    if type(given) in (bool, int, float):
        return given  # type: ignore[no-any-return]
    if is_vector(given) or np.asarray(given).dtype.kind not in "biuf":
        raise FormulaError(f"one number is needed here, not {'a vector' if is_vector(given) else repr(given)}")
    return np.asarray(given).item()  # type: ignore[no-any-return]


def alike(*operands: Scalar, at_least: Kind = BOOL) -> list[Value]:
    """As values of one kind, which is the widest of theirs."""
    kind = at_least
    for each in operands:
        own = each.kind if type(each) is Value else kind_of(each)
        kind = own if WIDTHS[own] > WIDTHS[kind] else kind
    return [each if type(each) is Value and each.kind is kind else converted(each, kind) for each in operands]


def converted(given: Scalar, kind: Kind) -> Value:
    """What does not fit becomes poison."""
    if type(given) is not Value:
        number = _plain(given)
        if kind is FLOAT or type(number) is not float:
            return _constant(number, kind, is_negative=type(number) is float and math.copysign(1, number) < 0)
        given = converted(number, FLOAT)
    if given.kind is kind:
        return given  # type: ignore[no-any-return]
    if given.kind is BOOL:
        return apply("select", kind, given, converted(1, kind), converted(0, kind))
    if kind is BOOL:
        return given != 0  # type: ignore[no-any-return]
    if kind is FLOAT:
        return apply("to_float", FLOAT, given)
    if given.kind is not FLOAT and given.bound <= LARGEST[kind]:
        return truncated(given, kind).but(bound=given.bound)
    fits = abs(given) < 2.0**31 if kind is INT else abs(given) <= LARGEST[LONG]
    # Processors disagree on what a float that does not fit becomes.
    whole: Value = poisoned(truncated(np.where(fits, given, 0), kind), ~fits, TOO_LARGE)
    return whole


def truncated(value: Scalar, kind: Kind) -> Value:
    """As an integer, with no check: a LONG loses its upper bits, and a float has to fit."""
    return value if value.kind is kind else apply("to_int" if kind is INT else "to_long", kind, value)


def _as_dtype(value: Value, dtype: np.dtype[Any]) -> Scalar:
    if dtype in (np.bool_, np.float32, np.float64):
        return converted(value, BOOL if dtype == np.bool_ else FLOAT)
    if dtype.kind not in "iu":
        raise FormulaError(f"it asks for the dtype {dtype}; use float, int or bool")
    whole = converted(value, LONG if dtype.itemsize > 4 or dtype == np.uint32 else INT)
    if dtype in (np.int32, np.int64):
        return whole
    outside = (whole < np.iinfo(dtype).min) | (whole > min(np.iinfo(dtype).max, LARGEST[LONG]))
    return poisoned(whole, outside, f"a number does not fit in {dtype}; use int")


@lru_cache(maxsize=1024)
def _constant(number: float, kind: Kind, is_negative: bool) -> Value:
    """`is_negative` keeps -0.0 and 0.0 apart in the cache."""
    if kind in (INT, LONG) and abs(number) > LARGEST[kind]:
        raise FormulaError(f"the whole number {number} is too large; write it as a float")
    with np.errstate(over="ignore"):
        value = Value(kind(number), kind)
    bound = 0 if kind is FLOAT else abs(int(value.raw))
    return value.but(is_constant=True, is_uniform=True, names_infinity=abs(number) == math.inf, bound=bound)


def apply(operation: str, kind: Kind, *operands: Value) -> Value:
    """Do an operation, or record it."""
    result = _unchecked(operation, kind, *operands)
    is_constant, is_uniform, names_infinity, has_poison = True, True, False, False
    for each in operands:  # in one pass, since the numpy engine spends most of its time here
        is_constant &= each.is_constant
        is_uniform &= each.is_uniform
        names_infinity |= each.names_infinity
        has_poison |= each.poison is not None
    result.is_constant, result.is_uniform = is_constant, is_uniform
    result.names_infinity = names_infinity and kind is FLOAT
    if operation == "select":
        result.bound = max(operands[1].bound, operands[2].bound)
    if has_poison:
        result.poison = _poison_after(operation, *operands)
    return result


def _unchecked(operation: str, kind: Kind, *operands: Value) -> Value:
    raws, pairs, graph = [], None, None
    for each in operands:
        raws.append(each.raw)
        pairs = pairs_of(*operands) if each.pairs is not None else pairs
        graph = each.raw.graph if type(each.raw) is Node else graph
    if graph is not None:
        return Value(graph.record(operation, kind, *raws), kind, pairs)
    if pairs is not None:
        raws = [pairs.for_each_pair(each) for each in operands]
    return Value(OPERATIONS[operation](*raws)[()], kind, pairs)


def poisoned(value: Scalar, condition: Mask | None, reason: str = "") -> Scalar:
    """The same value, but poison where a condition holds."""
    if condition is None or (type(condition.raw) is not Node and condition.poison is None and not condition.raw.any()):
        return value
    poison = any_poison(value.poison, condition.poison, condition.but(poison=None))
    return observed(value.but(poison=poison), (value, condition), reason)


def any_poison(*masks: Mask | None) -> Mask:
    distinct = {id(mask): mask for mask in masks if mask is not None}
    return reduce(lambda a, b: _unchecked("or", BOOL, a, b), distinct.values()) if distinct else None


def _poison_after(operation: str, *operands: Value) -> Mask | None:
    """An operand that cannot affect the result passes none on."""
    none = converted(False, BOOL)
    poisons = [none if each.poison is None else each.poison for each in operands]
    if operation == "select" and poisons[1] is not poisons[2]:
        return any_poison(operands[0].poison, _unchecked("select", BOOL, operands[0], *poisons[1:]))
    either = any_poison(*(each.poison for each in operands))
    if operation not in ("and", "or") or operands[0].kind is not BOOL:
        return either
    for operand, poison in zip(operands, poisons, strict=True):
        is_neutral = operand if operation == "and" else _unchecked("xor", BOOL, operand, converted(True, BOOL))
        either = _unchecked("and", BOOL, either, _unchecked("or", BOOL, is_neutral, poison))
    return either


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
