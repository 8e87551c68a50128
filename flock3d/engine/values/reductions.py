"""numpy's functions of whole vectors."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from flock3d.engine.ir import BOOL, FLOAT, INT, FormulaError, Kind
from flock3d.engine.values.value import OF_VECTORS, Scalar, Value, Vec, Vector, alike, is_vector, pairs_of, vector


def _parts(given: Vector, axis: Any, at_least: Kind) -> list[Scalar]:
    """A neighbour's vector may be thought of as (3,), or as (neighbours, 3)."""
    is_per_neighbor = type(given) is Vec and pairs_of(*given) is not None
    if type(given) is not Vec or (is_per_neighbor and axis == 0):
        raise FormulaError("numpy cannot reduce over neighbours; write near.mean, near.sum, near.min or near.max")
    if axis not in (None, -1, 1 if is_per_neighbor else 0):
        raise FormulaError(f"a vector has no axis {axis}; leave it out")
    return alike(*given, at_least=at_least)


def _reduction(function: Callable[[Scalar, Scalar], Scalar], at_least: Kind = BOOL) -> Callable[..., Scalar]:
    return lambda a, axis=None: reduce(function, _parts(a, axis, at_least))


def _both_vectors(name: str, a: Vector, b: Vector) -> tuple[Vector, Vector]:
    if not (is_vector(a) and is_vector(b)):
        raise FormulaError(f"np.{name} takes two vectors; to scale one, write *")
    return vector(a), vector(b)


def _dot(a: Vector, b: Vector) -> Scalar | Vector:
    if is_vector(a) != is_vector(b):
        return np.multiply(a, b)
    return reduce(np.add, _parts(np.multiply(a, b), None, BOOL))


def _cross(a: Vector, b: Vector) -> Vector:
    (ax, ay, az), (bx, by, bz) = _both_vectors("cross", a, b)
    return Vec(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def _norm(x: Vector, ord: Any = None, axis: Any = None) -> Scalar:
    parts = Vec(*_parts(x, axis, FLOAT))
    if isinstance(ord, Value | str):
        raise FormulaError("the order of a norm must be a plain number; write np.sum(abs(v) ** p) ** (1 / p)")
    if ord in (None, 2):
        return np.sqrt(_dot(parts, parts))
    if ord in (np.inf, -np.inf):
        return np.max(abs(parts)) if ord > 0 else np.min(abs(parts))
    if ord == 0:
        return np.sum(parts != 0) * 1.0
    return np.sum(abs(parts) ** ord) ** (1 / ord)


OF_VECTORS |= {
    np.dot: _dot,
    np.matmul: lambda a, b: _dot(*_both_vectors("matmul", a, b)),
    np.cross: _cross,
    np.linalg.norm: _norm,
    np.sum: _reduction(np.add, at_least=INT),
    np.mean: lambda a, axis=None: reduce(np.add, _parts(a, axis, FLOAT)) / 3,
    np.min: _reduction(np.minimum),
    np.max: _reduction(np.maximum),
    np.any: _reduction(np.logical_or),
    np.all: _reduction(np.logical_and),
}
