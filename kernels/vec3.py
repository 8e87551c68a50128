"""Vectors in double precision, as tuples, which stay in registers."""

from typing import Any

import numpy as np

from kernels.jit import inlined

Vec3 = tuple[float, float, float]


@inlined
def read(components: Any, at: int, stride: int) -> Vec3:
    return np.float64(components[at]), np.float64(components[at + stride]), np.float64(components[at + 2 * stride])


@inlined
def write(components: Any, at: int, stride: int, vector: Vec3) -> None:
    components[at], components[at + stride], components[at + 2 * stride] = vector


@inlined
def of(field: Any) -> Vec3:
    """A record's field of three numbers."""
    return field[0], field[1], field[2]


@inlined
def minus(a: Vec3, b: Vec3) -> Vec3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def plus_scaled(a: Vec3, b: Vec3, scale: float) -> Vec3:
    return a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]


@inlined
def scaled(a: Vec3, scale: float) -> Vec3:
    return scale * a[0], scale * a[1], scale * a[2]


@inlined
def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def length(a: Vec3) -> float:
    return np.sqrt(dot(a, a))  # type: ignore[no-any-return]


@inlined
def closest_parameter(offset: Vec3, segment: Vec3) -> float:
    """How far along a segment, from 0 to 1, it comes closest to a point at an offset from its start."""
    return min(max(dot(offset, segment) / (dot(segment, segment) + 1e-300), 0.0), 1.0)


@inlined
def from_segment(offset: Vec3, segment: Vec3) -> Vec3:
    """The vector to that point from the closest point of the segment."""
    return plus_scaled(offset, segment, -closest_parameter(offset, segment))  # type: ignore[no-any-return]
