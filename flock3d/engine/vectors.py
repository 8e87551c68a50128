"""Vector algebra, for a formula's `Vec`s and for plain arrays alike.

An array holds its vectors by component, shape (3, N), and further axes broadcast. `geometry/vectors.py` has what
applies to arrays alone. Do not merge the two paths through `normalize`, `left_of` or `rotate_toward`: their last bits
differ, and stored runs depend on both.
"""

# mypy: warn-return-any=False

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from flock3d.engine.values import Mask, Scalar, Value, Vector, portable, vec

Operand = TypeVar("Operand", bound=Any)  # a formula's value gives a value, and an array gives an array

TINY = 1e-12
MIN_LENGTH = 1e-5  # a shorter vector has no direction
UP = vec(0, 1, 0)

_X_COLUMN = np.array([[1], [0], [0]], np.float32)
_UP_COLUMN = np.array([[0], [1], [0]], np.float32)


def dot(a: Operand, b: Any) -> Operand:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]  # einsum's order of addition would depend on the processor


def cross(a: Operand, b: Any) -> Operand:
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        return np.cross(a, b)  # type: ignore[return-value]
    product: Any = np.empty((3, *np.broadcast(a[0], b[0]).shape), np.result_type(a, b))
    for axis, (second, third) in enumerate(((1, 2), (2, 0), (0, 1))):
        np.subtract(a[second] * b[third], a[third] * b[second], out=product[axis])
    return product


def length(vector: Operand) -> Operand:
    return np.sqrt(dot(vector, vector))


def normalize(vector: Operand, otherwise: Any | Callable[[], Any] = 0.0) -> Operand:
    """The unit vector, or `otherwise` for a vector too short to have a direction.

    With arrays, `otherwise` may be a function, which is called only if it is needed.
    """
    size: Any = length(vector)
    if type(size) is Value:  # one division instead of three
        return where(size > MIN_LENGTH, vector * (1 / size), otherwise)
    if size.min(initial=1) > MIN_LENGTH:
        return vector / size
    fallback = otherwise() if callable(otherwise) else otherwise
    return where(size > MIN_LENGTH, vector / size.clip(TINY), fallback)


def truncate(vector: Operand, max_length: Any) -> Operand:
    """Shorten a vector that is longer than `max_length`, which must not be negative."""
    return vector * np.minimum(max_length / (length(vector) + TINY), 1)


def reject(vector: Operand, direction: Any) -> Operand:
    """The component of a vector at right angles to a unit direction."""
    return vector - dot(vector, direction) * direction


def left_of(direction: Operand) -> Operand:
    """The horizontal unit vector to the left of a direction; +x for a vertical one."""
    if isinstance(direction, np.ndarray):
        return normalize(cross(_UP_COLUMN, direction), _X_COLUMN)  # type: ignore[return-value]
    return normalize(vec(direction.z, 0, -direction.x), vec(1, 0, 0))


def rotate_toward(direction: Operand, sideways: Any, radians: Any) -> Operand:
    """Turn a unit direction toward a unit vector at right angles to it."""
    if isinstance(direction, np.ndarray):
        cosine, sine = portable(np.cos, radians), portable(np.sin, radians)
    else:
        cosine, sine = np.cos(radians), np.sin(radians)
    return normalize(direction * cosine + sideways * sine)


def smoothstep(start: Any, end: Any, value: Operand) -> Operand:
    """0 at `start`, rising smoothly to 1 at `end`."""
    t = (value - start) / (end - start)
    t = t.clip(0, 1) if isinstance(t, np.ndarray) else np.clip(t, 0, 1)  # the method is quicker, but a float lacks it
    return t * t * (3 - 2 * t)


def where(condition: Mask, a: Scalar | Vector, b: Scalar | Vector) -> Scalar | Vector:
    """`np.where`, whose own type hints say that it returns an array."""
    return np.where(condition, a, b)


def horizontal(vector: Vector) -> Vector:
    """A formula's vector without its vertical component."""
    return vec(vector.x, 0, vector.z)


def polar_angle(y: Scalar, x: Scalar) -> Scalar:
    """`np.arctan2`, in rad, except that a zero vector gives 0 whatever the signs of its zeros."""
    return np.arctan2(y + 0.0, x + 0.0)


def slew(direction: Vector, target: Vector, max_radians: Scalar) -> Vector:
    """Turn a formula's unit direction toward another, by at most an angle."""
    sideways = reject(target, direction)
    angle = polar_angle(length(sideways), dot(target, direction))
    return rotate_toward(direction, normalize(sideways, left_of(direction)), np.minimum(angle, max_radians))
