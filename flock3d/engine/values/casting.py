"""Type promotion and casts, for values and for the plain numbers that meet them."""

from typing import Any

import numpy as np

from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, MAX_MAGNITUDE, PROMOTION_RANK, DType
from flock3d.engine.errors import FormulaError
from flock3d.engine.ir import Op
from flock3d.engine.values.operations import apply
from flock3d.engine.values.poison import poison_where
from flock3d.engine.values.scalar import Scalar, Value, constant, is_vector

OUT_OF_RANGE = "NaN, or a number that is too large, cannot be converted to a whole number"


def dtype_of(given: Scalar) -> DType:
    if type(given) is Value:
        return given.dtype
    number = _python_number(given)
    if type(number) is int:
        return INT if abs(number) <= MAX_MAGNITUDE[INT] else LONG
    return BOOL if type(number) is bool else FLOAT


def promote(*operands: Scalar, at_least: DType = BOOL) -> list[Value]:
    """Cast the operands to the widest of their dtypes."""
    dtype = at_least
    for operand in operands:
        own = operand.dtype if type(operand) is Value else dtype_of(operand)
        if PROMOTION_RANK[own] > PROMOTION_RANK[dtype]:
            dtype = own
    return [each if type(each) is Value and each.dtype is dtype else cast(each, dtype) for each in operands]


def cast(given: Scalar, dtype: DType) -> Value:
    """Convert a value or a plain number. A number that does not fit becomes poison."""
    if type(given) is not Value:
        number = _python_number(given)
        if dtype is FLOAT or type(number) is not float:
            return constant(number, dtype)
        given = constant(number, FLOAT)
    if given.dtype is dtype:
        return given  # type: ignore[no-any-return]
    if given.dtype is BOOL:
        return apply(Op.SELECT, dtype, given, constant(1, dtype), constant(0, dtype))
    if dtype is BOOL:
        return given != 0  # type: ignore[no-any-return]
    if dtype is FLOAT:
        return apply(Op.TO_FLOAT, FLOAT, given)
    if given.dtype is not FLOAT and given.bound <= MAX_MAGNITUDE[dtype]:
        return cast_unchecked(given, dtype).replace(bound=given.bound)
    fits = abs(given) < 2.0**31 if dtype is INT else abs(given) <= MAX_MAGNITUDE[LONG]
    # Processors disagree on the result for a float that does not fit, so none is ever converted.
    integer: Value = poison_where(cast_unchecked(np.where(fits, given, 0), dtype), ~fits, OUT_OF_RANGE)
    return integer


def cast_unchecked(value: Scalar, dtype: DType) -> Value:
    """Convert to INT or LONG with no range check: a LONG loses its upper bits, and a float must fit."""
    return value if value.dtype is dtype else apply(Op.TO_INT if dtype is INT else Op.TO_LONG, dtype, value)


def astype(value: Value, dtype: np.dtype[Any]) -> Scalar:
    """`ndarray.astype`. The result has the closest of our dtypes, and is poison where numpy's would wrap."""
    if dtype in (np.bool_, np.float32, np.float64):
        return cast(value, BOOL if dtype == np.bool_ else FLOAT)
    if dtype.kind not in "iu":
        raise FormulaError(f"the dtype {dtype} cannot be used here; use float, int or bool")
    integer = cast(value, LONG if dtype.itemsize > 4 or dtype == np.uint32 else INT)
    if dtype in (np.int32, np.int64):
        return integer
    limits = np.iinfo(dtype)
    is_outside = (integer < limits.min) | (integer > min(limits.max, MAX_MAGNITUDE[LONG]))
    return poison_where(integer, is_outside, f"a number does not fit in {dtype}; use int")


def _python_number(given: Any) -> bool | int | float:
    if type(given) in (bool, int, float):
        return given  # type: ignore[no-any-return]
    if is_vector(given):
        raise FormulaError("one number is needed here, not a vector")
    if np.asarray(given).dtype.kind not in "biuf":
        raise FormulaError(f"one number is needed here, not {given!r}")
    return np.asarray(given).item()  # type: ignore[no-any-return]
