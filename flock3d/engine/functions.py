"""numpy's functions, for values. All are made of the few operations, so that no engine needs its own."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from flock3d.engine import elementary
from flock3d.engine.operations import BOOL, FLOAT, INT, Kind
from flock3d.engine.values import (
    ELEMENTWISE,
    OF_VECTORS,
    FormulaError,
    Scalar,
    Value,
    Vec,
    Vector,
    alike,
    apply,
    converted,
    kind_of,
    pairs_of,
    vector,
)


def _operation(name: str, at_least: Kind, result: Kind = None) -> Callable[..., Scalar]:
    def function(*operands: Scalar) -> Scalar:
        first, last = operands[0], operands[-1]
        are_floats = type(first) is Value and type(last) is Value and first.kind is FLOAT and last.kind is FLOAT
        values = operands if are_floats else alike(*operands, at_least=at_least)
        return apply(name, result or values[0].kind, *values)

    return function


def _bitwise(name: str, at_least: Kind = BOOL) -> Callable[..., Scalar]:
    def function(a: Scalar, b: Scalar) -> Scalar:
        if FLOAT in (kind_of(a), kind_of(b)):
            raise FormulaError("&, | and ~ take conditions; put each comparison in brackets, as in (a < 1) & (b < 2)")
        return _operation(name, at_least)(a, b)

    return function


def _where(condition: Scalar, a: Scalar, b: Scalar) -> Scalar:
    a, b = alike(a, b)
    return apply("select", a.kind, converted(condition, BOOL), a, b)


def _minimum(a: Scalar, b: Scalar) -> Scalar:
    return _where(b < a, b, a)


def _maximum(a: Scalar, b: Scalar) -> Scalar:
    return _where(a < b, b, a)


def _clip(value: Scalar, a_min: Scalar = None, a_max: Scalar = None) -> Scalar:
    value = value if a_min is None else _maximum(value, a_min)
    return value if a_max is None else _minimum(value, a_max)


def _floor_divide(a: Scalar, b: Scalar) -> Scalar:
    a, b = alike(a, b, at_least=INT)
    if a.kind is FLOAT:
        return np.floor(a / b)
    a, b = a * np.sign(b), _maximum(abs(b), 1)
    quotient: Scalar = apply("quotient", INT, a, b)
    return quotient - (quotient * b > a)


def _power(base: Scalar, exponent: Scalar) -> Scalar:
    if type(exponent) is not Value and exponent in range(1, 9):
        return reduce(np.multiply, [base] * int(exponent))
    if type(exponent) is not Value and exponent == 0.5:
        return np.sqrt(base)
    return elementary.power(*alike(base, exponent, at_least=FLOAT))


def _of_floats(function: Callable[..., Scalar]) -> Callable[..., Scalar]:
    return lambda *operands: function(*alike(*operands, at_least=FLOAT))


def _of_conditions(function: Callable[..., Scalar]) -> Callable[..., Scalar]:
    return lambda *operands: function(*(converted(each, BOOL) for each in operands))


ELEMENTWISE |= {
    np.add: _operation("add", INT),
    np.subtract: _operation("subtract", INT),
    np.multiply: _operation("multiply", INT),
    np.divide: _operation("divide", FLOAT),
    np.floor_divide: _floor_divide,
    np.remainder: lambda a, b: a - b * _floor_divide(a, b),
    np.power: _power,
    np.negative: lambda a: a * -1,
    np.positive: lambda a: a,
    np.square: lambda a: a * a,
    np.sqrt: _operation("sqrt", FLOAT),
    np.absolute: lambda a: apply("abs", FLOAT, a) if kind_of(a) is FLOAT else _maximum(a, -a),
    np.sign: lambda a: converted((a > 0) - (a < 0), kind_of(a)),
    np.floor: _operation("floor", FLOAT),
    np.ceil: lambda a: -np.floor(-a),
    np.rint: _operation("rint", FLOAT),
    np.round: _operation("rint", FLOAT),
    np.less: _operation("less", INT, BOOL),
    np.less_equal: _operation("less_equal", INT, BOOL),
    np.greater: lambda a, b: np.less(b, a),
    np.greater_equal: lambda a, b: np.less_equal(b, a),
    np.equal: _operation("equal", INT, BOOL),
    np.not_equal: lambda a, b: ~np.equal(a, b),
    np.isfinite: lambda a: abs(a) < np.inf,
    np.isnan: lambda a: a != a,
    np.bitwise_and: _bitwise("and"),
    np.bitwise_or: _bitwise("or"),
    np.bitwise_xor: _bitwise("xor"),
    np.invert: lambda a: a ^ (True if kind_of(a) is BOOL else -1),
    np.left_shift: lambda a, b: _bitwise("shift_left", INT)(a, b & 31),
    np.right_shift: lambda a, b: _bitwise("shift_right", INT)(a, b & 31),
    np.logical_and: _of_conditions(np.bitwise_and),
    np.logical_or: _of_conditions(np.bitwise_or),
    np.logical_not: _of_conditions(np.invert),
    np.where: _where,
    np.minimum: _minimum,
    np.maximum: _maximum,
    np.clip: _clip,
    np.radians: lambda a: a * (np.pi / 180),
    np.deg2rad: np.radians,
    np.degrees: lambda a: a * (180 / np.pi),
    np.rad2deg: np.degrees,
    np.hypot: _of_floats(lambda a, b: np.sqrt(a * a + b * b)),
    np.sin: _of_floats(elementary.sin),
    np.cos: _of_floats(elementary.cos),
    np.tan: lambda a: np.sin(a) / np.cos(a),
    np.arctan2: _of_floats(elementary.arctan2),
    np.arctan: lambda a: np.arctan2(a, 1),
    np.arcsin: lambda a: np.arctan2(a, np.sqrt((1 - a) * (1 + a))),
    np.arccos: lambda a: np.arctan2(np.sqrt((1 - a) * (1 + a)), a),
    np.exp: _of_floats(elementary.exp),
    np.expm1: _of_floats(elementary.expm1),
    np.log: _of_floats(elementary.log),
    np.tanh: lambda a: np.sign(a) * -np.expm1(-2 * abs(a)) / (2 + np.expm1(-2 * abs(a))),
}


def _over_parts(function: Callable[[Scalar, Scalar], Scalar]) -> Callable[..., Scalar]:
    def reduced(parts: Vector, axis: Any = None) -> Scalar:
        is_over_neighbors = type(parts) is not Vec or (axis == 0 and pairs_of(*parts) is not None)
        if is_over_neighbors:
            raise FormulaError("numpy cannot reduce over neighbours; write near.mean, near.sum, near.min or near.max")
        return reduce(function, parts)

    return reduced


def _dot(a: Vector, b: Vector) -> Scalar:
    return np.sum(np.multiply(a, b))


def _norm(a: Vector, axis: Any = None) -> Scalar:
    return np.sqrt(_dot(a, a))


def _mean(parts: Vector, axis: Any = None) -> Scalar:
    return np.sum(parts, axis=axis) / 3


def _cross(a: Vector, b: Vector) -> Vector:
    (ax, ay, az), (bx, by, bz) = vector(a), vector(b)
    return Vec(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


OF_VECTORS |= {
    np.dot: _dot,
    np.matmul: _dot,
    np.cross: _cross,
    np.linalg.norm: _norm,
    np.sum: _over_parts(np.add),
    np.mean: _mean,
    np.min: _over_parts(_minimum),
    np.max: _over_parts(_maximum),
    np.any: _over_parts(np.logical_or),
    np.all: _over_parts(np.logical_and),
}
