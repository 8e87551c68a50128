"""numpy's functions that combine the components of a vector: products, norms and reductions."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from flock3d.engine.dtypes import BOOL, FLOAT, INT, DType
from flock3d.engine.errors import FormulaError
from flock3d.engine.values.casting import promote
from flock3d.engine.values.dispatch import FUNCTIONS
from flock3d.engine.values.scalar import Scalar, Value, common_search, is_vector
from flock3d.engine.values.vector import Vec, Vector, as_vector


def _components(given: Vector, axis: Any, at_least: DType) -> list[Scalar]:
    """The components to reduce. For `axis`, a per-neighbour vector counts as (neighbours, 3), and any other as (3,)."""
    is_per_neighbor = type(given) is Vec and common_search(*given) is not None
    if type(given) is not Vec or (is_per_neighbor and axis == 0):
        raise FormulaError("numpy cannot reduce over neighbours; write near.mean, near.sum, near.min or near.max")
    if axis not in (None, -1, 1 if is_per_neighbor else 0):
        raise FormulaError(f"a vector has no axis {axis}; leave it out")
    return promote(*given, at_least=at_least)


def _reduction(function: Callable[[Scalar, Scalar], Scalar], at_least: DType = BOOL) -> Callable[..., Scalar]:
    return lambda a, axis=None: reduce(function, _components(a, axis, at_least))


def _both_vectors(name: str, a: Vector, b: Vector) -> tuple[Vector, Vector]:
    if not (is_vector(a) and is_vector(b)):
        raise FormulaError(f"np.{name} takes two vectors; to scale one, write *")
    return as_vector(a), as_vector(b)


def _dot(a: Vector, b: Vector) -> Scalar | Vector:
    if is_vector(a) != is_vector(b):
        return np.multiply(a, b)
    return reduce(np.add, _components(np.multiply(a, b), None, BOOL))


def _cross(a: Vector, b: Vector) -> Vector:
    (ax, ay, az), (bx, by, bz) = _both_vectors("cross", a, b)
    return Vec(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def _norm(x: Vector, ord: Any = None, axis: Any = None) -> Scalar:
    components = Vec(*_components(x, axis, FLOAT))
    if isinstance(ord, Value | str):
        raise FormulaError("the order of a norm must be a plain number; write np.sum(abs(v) ** p) ** (1 / p)")
    if ord in (None, 2):
        return np.sqrt(_dot(components, components))
    if ord in (np.inf, -np.inf):
        return np.max(abs(components)) if ord > 0 else np.min(abs(components))
    if ord == 0:
        return np.sum(components != 0) * 1.0
    return np.sum(abs(components) ** ord) ** (1 / ord)


FUNCTIONS |= {
    np.dot: _dot,
    np.matmul: lambda a, b: _dot(*_both_vectors("matmul", a, b)),
    np.cross: _cross,
    np.linalg.norm: _norm,
    np.sum: _reduction(np.add, at_least=INT),
    np.mean: lambda a, axis=None: reduce(np.add, _components(a, axis, FLOAT)) / 3,
    np.min: _reduction(np.minimum),
    np.max: _reduction(np.maximum),
    np.any: _reduction(np.logical_or),
    np.all: _reduction(np.logical_and),
}
