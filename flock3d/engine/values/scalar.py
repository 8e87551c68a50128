"""`Value`: one number for each row, or for each neighbour of each row."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NoReturn, Protocol

import numpy as np

from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, MAX_MAGNITUDE, DType
from flock3d.engine.errors import FormulaError, NeighborLoopError
from flock3d.engine.ir import EVALUATE, Node, Op
from flock3d.engine.values.dispatch import DuckArray

# These are Any because numpy's type hints do not know that its functions return our values.
Scalar = Any  # a Value, or a plain number
Mask = Any  # a Value of dtype BOOL

# Answers `bool(value)`, while `branching.py` follows a path.
decider: ContextVar[Callable[["Value"], bool] | None] = ContextVar("decider", default=None)


class NeighborPairs(Protocol):
    """The result of a search in the numpy engine: a flat list of (row, neighbour) pairs."""

    def expand(self, value: "Value") -> Any:
        """The value's array, with an element for each pair."""


class Value(DuckArray):
    """A scalar of a formula. It is immutable once a formula has it."""

    __slots__ = ("bound", "dtype", "has_explicit_infinity", "is_constant", "is_uniform", "poison", "raw", "search")

    def __init__(self, raw: Any, dtype: DType, search: Node | NeighborPairs | None = None) -> None:
        self.raw = raw  # a numpy scalar, an array or a node
        self.dtype = dtype
        self.search = search  # if there is a number for each neighbour, the search that found them
        self.bound = MAX_MAGNITUDE[dtype]  # on an integer's magnitude; it decides the width and the overflow checks
        self.poison: Mask | None = None  # the rows in which the value is poison; see `poison.py`
        self.is_constant = False  # computed from plain numbers alone
        self.is_uniform = False  # the same in every row: computed from plain numbers and parameters
        self.has_explicit_infinity = False  # computed from an infinity that the formula wrote, such as `np.inf`

    def __repr__(self) -> str:
        return "<known when the step runs>" if isinstance(self.raw, Node) else repr(self.raw)

    def __bool__(self) -> bool:
        decide = decider.get()
        return decide(self) if decide else super().__bool__()

    def __iter__(self) -> NoReturn:
        if self.search is None:
            raise TypeError("one number cannot be looped over")
        raise NeighborLoopError

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Make `isinstance` and `np.isscalar` take the value for the Python number that it stands for."""
        return float if self.dtype is FLOAT else bool if self.dtype is BOOL else int

    def replace(self, **changes: Any) -> "Value":
        """A copy with some attributes changed."""
        new = object.__new__(Value)
        new.raw = self.raw
        new.dtype = self.dtype
        new.search = self.search
        new.bound = self.bound
        new.poison = self.poison
        new.is_constant = self.is_constant
        new.is_uniform = self.is_uniform
        new.has_explicit_infinity = self.has_explicit_infinity
        for name, value in changes.items():
            setattr(new, name, value)
        return new


def is_vector(given: Any) -> bool:
    """Whether it is a `Vec`, which is the only other `DuckArray`, or a sequence that stands for one."""
    if type(given) is Value:
        return False
    return isinstance(given, (DuckArray, tuple, list)) or (isinstance(given, np.ndarray) and given.ndim > 0)


def constant(number: float, dtype: DType) -> Value:
    is_negative = type(number) is float and math.copysign(1, number) < 0
    return _cached_constant(number, dtype, is_negative)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def _cached_constant(number: Any, dtype: DType, _is_negative: bool) -> Value:
    """The sign is an argument only to keep -0.0 and 0.0 apart in the cache."""
    if dtype in (INT, LONG) and abs(number) > MAX_MAGNITUDE[dtype]:
        raise FormulaError(f"the whole number {number} is too large; write it as a float")
    with np.errstate(over="ignore"):
        value = Value(dtype(number), dtype)
    bound = 0 if dtype is FLOAT else abs(int(value.raw))
    return value.replace(is_constant=True, is_uniform=True, has_explicit_infinity=abs(number) == math.inf, bound=bound)


def execute(op: Op, dtype: DType, *operands: Value) -> Value:
    """Evaluate an operation, or record it if an operand is traced. Unlike `apply`, this propagates no attribute."""
    raws = []
    search: Any = None
    graph = None
    for operand in operands:
        raw = operand.raw
        raws.append(raw)
        if operand.search is not None:
            search = common_search(*operands)
        if isinstance(raw, Node):
            graph = raw.graph
    if graph is not None:
        return Value(graph.operation(op, dtype, raws), dtype, search)
    if search is not None:
        raws = [search.expand(operand) for operand in operands]
    return Value(EVALUATE[op](*raws)[()], dtype, search)


def common_search(*values: Value) -> Node | NeighborPairs | None:
    """The one search that the per-neighbour values among these come from; None if all are per row."""
    search = None
    for value in values:
        if value.search is not None:
            if search is not None and search is not value.search:
                raise FormulaError("two sets of neighbours cannot be mixed; take the mean or sum over each by itself")
            search = value.search
    return search


def per_row(*values: Value) -> list[Value]:
    """The same values, after checking that none is per neighbour."""
    if common_search(*values) is not None:
        raise FormulaError(
            "one value is needed here, not one for each neighbour; reduce them with near.mean, sum, min or max"
        )
    return list(values)


def portable(formula: Callable[..., Scalar], *arrays: Any) -> Any:
    """Evaluate a formula on plain arrays in single precision. Unlike numpy's own `sin`, no bit depends on the CPU."""
    with np.errstate(all="ignore"):
        return formula(*(Value(np.asarray(array, FLOAT)[()], FLOAT) for array in arrays)).raw
