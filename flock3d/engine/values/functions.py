"""numpy's elementwise functions, for values. All are built from IR operations, so no engine needs its own version."""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NoReturn

import numpy as np

from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG
from flock3d.engine.errors import FormulaError
from flock3d.engine.ir import Op
from flock3d.engine.values import elementary, integers
from flock3d.engine.values.casting import astype, cast, dtype_of, promote
from flock3d.engine.values.dispatch import FUNCTIONS, METHODS, UFUNCS
from flock3d.engine.values.operations import apply
from flock3d.engine.values.poison import merge_poison, poison_where
from flock3d.engine.values.scalar import Scalar, Value
from flock3d.engine.values.vector import elementwise

Function = Callable[..., Scalar]

UNROLLED_EXPONENTS = range(1, 9)  # constant exponents that become repeated multiplication


def _by_dtype(
    for_floats: Function, for_integers: Function | None = None, for_bools: Function | None = None
) -> Function:
    """Overload on the widest operand, as numpy does. A missing overload falls back to the next wider one."""

    def function(*operands: Scalar) -> Scalar:
        first, last = operands[0], operands[-1]
        if type(first) is Value and type(last) is Value and first.dtype is FLOAT and last.dtype is FLOAT:
            return for_floats(*operands)
        dtypes = [dtype_of(each) for each in operands]
        if FLOAT in dtypes or for_integers is None:
            return for_floats(*[cast(each, FLOAT) for each in operands])
        if for_bools and set(dtypes) == {BOOL}:
            return for_bools(*promote(*operands))
        return for_integers(*(promote(each, at_least=INT)[0] for each in operands))

    return function


def _operation(op: Op) -> Function:
    return lambda *values: apply(op, values[0].dtype, *values)


def _unsupported(reason: str) -> Function:
    def raise_error(*_: Scalar) -> NoReturn:
        raise FormulaError(reason)

    return raise_error


def _elementary(function: Function) -> Function:
    """Treat an elementary function as one operation, whose result is poison wherever an operand is."""

    def for_floats(*values: Value) -> Scalar:
        result = function(*(each.replace(poison=None) for each in values))
        poison = merge_poison(*(each.poison for each in values))
        return result.replace(poison=poison, has_explicit_infinity=any(each.has_explicit_infinity for each in values))

    return _by_dtype(for_floats)


def _periodic(function: Function) -> Function:
    def for_angle(angle: Value) -> Scalar:
        is_too_large = (abs(angle) > elementary.MAX_ANGLE) & np.isfinite(angle)
        reason = f"an angle is over {elementary.MAX_ANGLE:,} rad, where single precision is too coarse for it"
        return poison_where(_elementary(function)(angle), is_too_large, f"{reason}; take it % (2 * np.pi) first")

    return _by_dtype(for_angle)


def _checked_division(function: Function) -> Function:
    def for_floats(a: Value, b: Value) -> Scalar:
        is_too_large = (abs(a) * 2.0**-elementary.QUOTIENT_BITS > abs(b)) & (b != 0) & np.isfinite(a)
        return poison_where(_elementary(function)(a, b), is_too_large, "a quotient of // or % is over 1e23")

    return for_floats


def _arithmetic(op: Op, for_bools: Function) -> Function:
    return _by_dtype(_operation(op), partial(integers.arithmetic, op), for_bools)


def _comparison(op: Op) -> Function:
    return lambda a, b: apply(op, BOOL, *promote(a, b, at_least=INT))


def _bitwise(op: Op) -> Function:
    return _by_dtype(_NO_FLOATS, partial(integers.bitwise, op), _operation(op))


def _logical(function: Function) -> Function:
    return lambda *operands: function(*(cast(each, BOOL) for each in operands))


def _where(condition: Scalar, x: Scalar, y: Scalar) -> Scalar:
    x, y = promote(x, y)
    return apply(Op.SELECT, x.dtype, cast(condition, BOOL), x, y)


def _extremum(a: Scalar, b: Scalar, is_minimum: bool) -> Scalar:
    """NaN in either operand gives NaN, as in numpy."""
    a, b = promote(a, b)
    result = apply(Op.SELECT, a.dtype, _less(b, a) if is_minimum else _less(a, b), b, a)
    if b.dtype is FLOAT and not (b.is_constant and math.isfinite(b.raw)):
        result = apply(Op.SELECT, FLOAT, apply(Op.EQUAL, BOOL, b, b), result, b)
    return result


_less = _comparison(Op.LESS)
_less_equal = _comparison(Op.LESS_EQUAL)
_equal = _comparison(Op.EQUAL)
_minimum = partial(_extremum, is_minimum=True)
_maximum = partial(_extremum, is_minimum=False)


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    if (a_min is not None or a_max is not None) and (min is not None or max is not None):
        raise FormulaError("np.clip takes its bounds as a_min and a_max, or as min and max, and not both")
    for extremum, bound in ((_maximum, a_min), (_maximum, min), (_minimum, a_max), (_minimum, max)):
        a = a if bound is None else elementwise(extremum, a, bound)
    return a


def _round(value: Value, decimals: Scalar) -> Scalar:
    if dtype_of(decimals) is FLOAT:
        raise FormulaError("np.round takes a whole number of decimals; annotate such an argument with int")
    if value.dtype in (INT, LONG):
        return integers.round_to_multiple(value, cast(10, INT) ** _maximum(-decimals, 0))
    if type(decimals) is not Value and not decimals:
        return np.rint(value)
    if value.dtype is BOOL:
        raise FormulaError("numpy does not round a condition to decimals; leave np.round out")
    scale = cast(10, FLOAT) ** abs(decimals)
    return _where(decimals >= 0, np.rint(value * scale) / scale, np.rint(value / scale) * scale)


def _float_power(base: Value, exponent: Value) -> Scalar:
    if exponent.is_constant and exponent.raw in UNROLLED_EXPONENTS:
        return reduce(operator.mul, [base] * int(exponent.raw))
    if exponent.is_constant and exponent.raw == 0.5:
        return np.sqrt(base)
    return _elementary(elementary.power)(base, exponent)


def _add_bools(a: Value, b: Value) -> Scalar:
    if a.is_uniform and b.is_uniform:
        raise FormulaError(
            "+ between conditions on settings is ambiguous, since Python counts them and numpy takes their `or`; "
            "write | or np.where"
        )
    return apply(Op.OR, BOOL, a, b)


def _identity(value: Value) -> Value:
    return value


_NO_FLOATS = _unsupported("&, | and ~ take conditions; put each comparison in brackets, as in (a < 1) & (b < 2)")
_NO_SIGN = _unsupported(
    "numpy cannot subtract a condition or take its sign; write np.where(condition, 1, 0), or ~ for its opposite"
)

_SCALAR_UFUNCS: dict[Any, Function] = {
    np.add: _arithmetic(Op.ADD, _add_bools),
    np.subtract: _arithmetic(Op.SUBTRACT, _NO_SIGN),
    np.multiply: _arithmetic(Op.MULTIPLY, _operation(Op.AND)),
    np.divide: _by_dtype(_operation(Op.DIVIDE)),
    np.floor_divide: _by_dtype(_checked_division(elementary.floor_divide), integers.floor_divide),
    np.remainder: _by_dtype(_checked_division(elementary.remainder), integers.remainder),
    np.power: _by_dtype(_float_power, integers.power),
    np.negative: _by_dtype(lambda a: a * -1, lambda a: a * -1, _NO_SIGN),
    np.positive: _by_dtype(_identity, _identity, _NO_SIGN),
    np.square: _by_dtype(lambda a: a * a, lambda a: a * a),
    np.sqrt: _by_dtype(_operation(Op.SQRT)),
    np.absolute: _by_dtype(_operation(Op.ABS), lambda a: _maximum(a, -a), _identity),
    np.sign: _by_dtype(
        lambda a: _where(a > 0, 1, _where(a < 0, -1, abs(a))),
        lambda a: _where(a > 0, 1, _where(a < 0, -1, 0)),
        _NO_SIGN,
    ),
    np.floor: _by_dtype(_operation(Op.FLOOR), _identity, _identity),
    np.ceil: _by_dtype(lambda a: -np.floor(-a), _identity, _identity),
    np.rint: _by_dtype(_operation(Op.RINT)),
    np.less: _less,
    np.less_equal: _less_equal,
    np.greater: lambda a, b: _less(b, a),
    np.greater_equal: lambda a, b: _less_equal(b, a),
    np.equal: _equal,
    np.not_equal: lambda a, b: ~_equal(a, b),
    np.isfinite: _by_dtype(elementary.is_finite),
    np.isnan: lambda a: a != a,
    np.bitwise_and: _bitwise(Op.AND),
    np.bitwise_or: _bitwise(Op.OR),
    np.bitwise_xor: _bitwise(Op.XOR),
    np.invert: _by_dtype(_NO_FLOATS, lambda a: a ^ -1, lambda a: a ^ True),
    np.left_shift: _by_dtype(_NO_FLOATS, integers.left_shift),
    np.right_shift: _by_dtype(_NO_FLOATS, integers.right_shift),
    np.logical_and: _logical(np.bitwise_and),
    np.logical_or: _logical(np.bitwise_or),
    np.logical_not: _logical(np.invert),
    np.minimum: _minimum,
    np.maximum: _maximum,
    np.radians: lambda a: a * (np.pi / 180),
    np.deg2rad: np.radians,
    np.degrees: lambda a: a * (180 / np.pi),
    np.rad2deg: np.degrees,
    np.hypot: _elementary(elementary.hypot),
    np.sin: _periodic(elementary.sin),
    np.cos: _periodic(elementary.cos),
    np.tan: _periodic(lambda a: elementary.sin(a) / elementary.cos(a)),
    np.arctan2: _elementary(elementary.arctan2),
    np.arctan: lambda a: np.arctan2(a, 1),
    np.arcsin: _by_dtype(lambda a: np.arctan2(a, np.sqrt((1 - a) * (1 + a)))),
    np.arccos: _by_dtype(lambda a: np.arctan2(np.sqrt((1 - a) * (1 + a)), a)),
    np.exp: _elementary(elementary.exp),
    np.expm1: _elementary(elementary.expm1),
    np.log: _elementary(elementary.log),
    np.tanh: _elementary(elementary.tanh),
}
UFUNCS |= {ufunc: partial(elementwise, function) for ufunc, function in _SCALAR_UFUNCS.items()}
FUNCTIONS |= {
    np.where: lambda condition, x, y: elementwise(_where, condition, x, y),
    np.clip: _clip,
    np.round: lambda a, decimals=0: elementwise(lambda value: _round(value, decimals), a),
}
METHODS[np.ndarray.astype] = lambda a, dtype: elementwise(lambda value: astype(value, np.dtype(dtype)), a)
