"""How numpy's functions and Python's operators reach our implementations, and the errors for those that cannot."""

import inspect
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from flock3d.engine.errors import FormulaError
from flock3d.engine.values.aliasing import check_unaliased, is_augmented_assignment

# From a numpy callable to its implementation. `functions.py` and `reductions.py` fill these in.
UFUNCS: dict[Any, Callable[..., Any]] = {}
FUNCTIONS: dict[Any, Callable[..., Any]] = {}  # the other functions, which may take keywords
METHODS: dict[Any, Callable[..., Any]] = {}  # methods of `np.ndarray` that have no function to stand for them

ARITHMETIC_OPERATORS = {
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
}
# These have no reflected or in-place form.
OTHER_OPERATORS = {
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "neg": np.negative,
    "abs": np.absolute,
    "invert": np.invert,
}


class DuckArray(NDArrayOperatorsMixin):
    """The base of `Value` and `Vec`: numpy's dispatch protocols, and advice for what needs a concrete number."""

    __slots__ = ()

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if "out" in options and is_augmented_assignment():  # `array += value`: the result rebinds the array's name
            check_unaliased(options.pop("out")[0])
        if options:
            keyword = next(iter(options))
            raise FormulaError(f"the keyword {keyword}= of np.{ufunc.__name__} cannot be used here; leave it out")
        function = ufunc if method == "__call__" else getattr(ufunc, method)
        return self.__array_function__(function, (), operands, {})

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        if function in FUNCTIONS:
            return _call_function(function, operands, options)
        if function not in UFUNCS:
            supported = ", ".join(sorted(each.__name__ for each in (*UFUNCS, *FUNCTIONS)))
            raise FormulaError(f"numpy's {function.__name__} cannot be used here; write it with these: {supported}")
        return UFUNCS[function](*operands)

    def __bool__(self) -> bool:
        raise FormulaError(
            "this value is neither true nor false. For a vector, test a component, np.any(v) or np.linalg.norm(v), "
            "and write np.minimum and np.maximum for min and max"
        )

    def __float__(self) -> NoReturn:
        raise FormulaError(
            "a plain number is needed here, but this value is not known until the step runs. "
            "Write np.sqrt, np.sin and np.floor for math.sqrt, math.sin and int; make a vector with flock3d.vec, "
            "not by filling an array; and loop only a fixed number of times"
        )

    __index__ = __int__ = __float__

    def __round__(self, ndigits: int = 0) -> Any:
        return np.round(self, ndigits)

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise FormulaError(
            "a bird's values cannot be put into an array or used to index one. Write flock3d.vec(x, y, z) for a "
            "vector, a + b and np.minimum(a, b) to combine values, and np.where to choose"
        )

    def __setitem__(self, *_: Any) -> NoReturn:
        raise FormulaError("a value cannot be changed in place; make a new one with np.where or flock3d.vec(x, y, z)")

    def copy(self) -> Any:
        return self

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, _: Any) -> Any:
        return self.copy()

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return np.clip(self, min, max)

    def astype(self, dtype: Any) -> Any:
        return METHODS[np.ndarray.astype](self, dtype)

    def _assign(self, result: Any) -> Any:
        """Finish an augmented assignment such as `+=`, and return the object that the name is bound to."""
        return result


def _call_function(function: Any, operands: Any, options: Any) -> Any:
    """Call an implementation. If it lacks an argument that numpy's function has, say which ones it takes."""
    try:
        return FUNCTIONS[function](*operands, **options)
    except TypeError:
        signature = inspect.signature(FUNCTIONS[function])
        try:
            signature.bind(*operands, **options)
        except TypeError:
            arguments = ", ".join(signature.parameters)
            raise FormulaError(f"numpy's {function.__name__} takes only ({arguments}) here") from None
        raise


def _define_operator(name: str, ufunc: Any) -> None:
    """Replace the mixin's operator with one that bypasses numpy's dispatch, which costs more than the operation."""
    setattr(DuckArray, f"__{name}__", lambda *operands: UFUNCS[ufunc](*operands))
    if name in ARITHMETIC_OPERATORS:
        setattr(DuckArray, f"__r{name}__", lambda b, a: UFUNCS[ufunc](a, b))
        setattr(DuckArray, f"__i{name}__", lambda a, b: a._assign(UFUNCS[ufunc](a, b)))


for _name, _ufunc in (ARITHMETIC_OPERATORS | OTHER_OPERATORS).items():
    _define_operator(_name, _ufunc)
