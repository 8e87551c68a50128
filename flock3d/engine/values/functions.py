"""numpy's elementwise functions, for values. All are made of the few operations, so that no engine needs its own."""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NoReturn

import numpy as np

from flock3d.engine.ir import BOOL, FLOAT, INT, LONG, FormulaError
from flock3d.engine.values import elementary, integers
from flock3d.engine.values.value import (
    ELEMENTWISE,
    OF_VECTORS,
    Scalar,
    Value,
    alike,
    any_poison,
    apply,
    converted,
    elementwise,
    kind_of,
    poisoned,
)

Function = Callable[..., Scalar]

SHORT_PRODUCTS = range(1, 9)  # the constant exponents that are multiplied out


def _by_dtype(of_floats: Function, of_integers: Function | None = None, of_bools: Function | None = None) -> Function:
    """The widest operand picks the version, as in numpy. Where one is left out, the next wider one serves."""

    def function(*operands: Scalar) -> Scalar:
        first, last = operands[0], operands[-1]
        if type(first) is Value and type(last) is Value and first.kind is FLOAT and last.kind is FLOAT:
            return of_floats(*operands)
        kinds = [kind_of(each) for each in operands]
        if FLOAT in kinds or of_integers is None:
            return of_floats(*[converted(each, FLOAT) for each in operands])
        if of_bools and set(kinds) == {BOOL}:
            return of_bools(*alike(*operands))
        return of_integers(*(alike(each, at_least=INT)[0] for each in operands))

    return function


def _operation(name: str) -> Function:
    return lambda *values: apply(name, values[0].kind, *values)


def _refusal(reason: str) -> Function:
    def refuse(*_: Scalar) -> NoReturn:
        raise FormulaError(reason)

    return refuse


def _elementary(function: Function) -> Function:
    """Its result is poison where an operand is, whatever its steps make of them."""

    def of_floats(*values: Value) -> Scalar:
        result = function(*(each.but(poison=None) for each in values))
        poison = any_poison(*(each.poison for each in values))
        return result.but(poison=poison, names_infinity=any(each.names_infinity for each in values))

    return _by_dtype(of_floats)


def _periodic(function: Function) -> Function:
    def of_angle(angle: Value) -> Scalar:
        is_too_large = (abs(angle) > elementary.LARGEST_ANGLE) & np.isfinite(angle)
        reason = f"an angle is over {elementary.LARGEST_ANGLE:,} rad, where single precision is too coarse for it"
        return poisoned(_elementary(function)(angle), is_too_large, f"{reason}; take it % (2 * np.pi) first")

    return _by_dtype(of_angle)


def _divided(function: Function) -> Function:
    def of_floats(a: Value, b: Value) -> Scalar:
        is_too_large = (abs(a) * 2.0**-elementary.QUOTIENT_BITS > abs(b)) & (b != 0) & np.isfinite(a)
        return poisoned(_elementary(function)(a, b), is_too_large, "a quotient of // or % is over 1e23")

    return of_floats


def _arithmetic(name: str, of_bools: Function) -> Function:
    return _by_dtype(_operation(name), partial(integers.arithmetic, name), of_bools)


def _comparison(name: str) -> Function:
    return lambda a, b: apply(name, BOOL, *alike(a, b, at_least=INT))


def _bitwise(name: str) -> Function:
    return _by_dtype(_NO_FLOATS, partial(integers.bitwise, name), _operation(name))


def _logical(function: Function) -> Function:
    return lambda *operands: function(*(converted(each, BOOL) for each in operands))


def _where(condition: Scalar, x: Scalar, y: Scalar) -> Scalar:
    x, y = alike(x, y)
    return apply("select", x.kind, converted(condition, BOOL), x, y)


def _extremum(a: Scalar, b: Scalar, is_least: bool) -> Scalar:
    """NaN in either gives NaN."""
    a, b = alike(a, b)
    result = apply("select", a.kind, _less(b, a) if is_least else _less(a, b), b, a)
    if b.kind is FLOAT and not (b.is_constant and math.isfinite(b.raw)):
        result = apply("select", FLOAT, apply("equal", BOOL, b, b), result, b)
    return result


_less, _less_equal, _equal = map(_comparison, ("less", "less_equal", "equal"))
_minimum, _maximum = partial(_extremum, is_least=True), partial(_extremum, is_least=False)


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    if (a_min is not None or a_max is not None) and (min is not None or max is not None):
        raise FormulaError("np.clip takes its bounds as a_min and a_max, or as min and max, and not both")
    for extremum, bound in ((_maximum, a_min), (_maximum, min), (_minimum, a_max), (_minimum, max)):
        a = a if bound is None else elementwise(extremum, a, bound)
    return a


def _round(value: Value, decimals: Scalar) -> Scalar:
    if kind_of(decimals) is FLOAT:
        raise FormulaError("np.round takes a whole number of decimals; annotate such an argument with int")
    if value.kind in (INT, LONG):
        return integers.round_to_multiple(value, converted(10, INT) ** _maximum(-decimals, 0))
    if type(decimals) is not Value and not decimals:
        return np.rint(value)
    if value.kind is BOOL:
        raise FormulaError("numpy does not round a condition to decimals; leave np.round out")
    scale = converted(10, FLOAT) ** abs(decimals)
    return _where(decimals >= 0, np.rint(value * scale) / scale, np.rint(value / scale) * scale)


def _float_power(base: Value, exponent: Value) -> Scalar:
    if exponent.is_constant and exponent.raw in SHORT_PRODUCTS:
        return reduce(operator.mul, [base] * int(exponent.raw))
    if exponent.is_constant and exponent.raw == 0.5:
        return np.sqrt(base)
    return _elementary(elementary.power)(base, exponent)


def _add_conditions(a: Value, b: Value) -> Scalar:
    if a.is_uniform and b.is_uniform:
        raise FormulaError("it adds conditions on settings, which Python counts and numpy joins; write | or np.where")
    return apply("or", BOOL, a, b)


def _same(value: Value) -> Value:
    return value


_NO_FLOATS = _refusal("&, | and ~ take conditions; put each comparison in brackets, as in (a < 1) & (b < 2)")
_NO_SIGN = _refusal("numpy gives a condition no sign; write np.where(condition, 1, 0), or ~ for its opposite")

ELEMENTWISE |= {
    np.add: _arithmetic("add", _add_conditions),
    np.subtract: _arithmetic("subtract", _NO_SIGN),
    np.multiply: _arithmetic("multiply", _operation("and")),
    np.divide: _by_dtype(_operation("divide")),
    np.floor_divide: _by_dtype(_divided(elementary.floor_divide), integers.floor_divide),
    np.remainder: _by_dtype(_divided(elementary.remainder), integers.remainder),
    np.power: _by_dtype(_float_power, integers.power),
    np.negative: _by_dtype(lambda a: a * -1, lambda a: a * -1, _NO_SIGN),
    np.positive: _by_dtype(_same, _same, _NO_SIGN),
    np.square: _by_dtype(lambda a: a * a, lambda a: a * a),
    np.sqrt: _by_dtype(_operation("sqrt")),
    np.absolute: _by_dtype(_operation("abs"), lambda a: _maximum(a, -a), _same),
    np.sign: _by_dtype(
        lambda a: _where(a > 0, 1, _where(a < 0, -1, abs(a))),
        lambda a: _where(a > 0, 1, _where(a < 0, -1, 0)),
        _NO_SIGN,
    ),
    np.floor: _by_dtype(_operation("floor"), _same, _same),
    np.ceil: _by_dtype(lambda a: -np.floor(-a), _same, _same),
    np.rint: _by_dtype(_operation("rint")),
    np.less: _less,
    np.less_equal: _less_equal,
    np.greater: lambda a, b: _less(b, a),
    np.greater_equal: lambda a, b: _less_equal(b, a),
    np.equal: _equal,
    np.not_equal: lambda a, b: ~_equal(a, b),
    np.isfinite: _by_dtype(elementary.is_finite),
    np.isnan: lambda a: a != a,
    np.bitwise_and: _bitwise("and"),
    np.bitwise_or: _bitwise("or"),
    np.bitwise_xor: _bitwise("xor"),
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
OF_VECTORS |= {
    np.where: lambda condition, x, y: elementwise(_where, condition, x, y),
    np.clip: _clip,
    np.round: lambda a, decimals=0: elementwise(lambda part: _round(part, decimals), a),
}
