"""The vector algebra that formulas share."""

import numpy as np

from flock3d.engine.values.integers import wrapping
from flock3d.engine.values.value import Mask, Scalar, Vector, vec

TINY = 1e-12
SHORTEST = 1e-5  # the length below which a vector has no direction
UP = vec(0, 1, 0)


def dot(a: Vector, b: Vector) -> Scalar:
    return np.dot(a, b)


def cross(a: Vector, b: Vector) -> Vector:
    return np.cross(a, b)


def where(condition: Mask, a: Scalar | Vector, b: Scalar | Vector) -> Scalar | Vector:
    return np.where(condition, a, b)


def length(vector: Vector) -> Scalar:
    return np.sqrt(dot(vector, vector))


def level(vector: Vector) -> Vector:
    """Without its vertical part."""
    return vec(vector.x, 0, vector.z)


def normalize(vector: Vector, otherwise: Vector | float = 0.0) -> Vector:
    """`otherwise` stands in for a vector too short to have a direction."""
    size = length(vector)
    return where(size > SHORTEST, vector * (1 / size), otherwise)


def truncate(vector: Vector, longest: Scalar) -> Vector:
    return vector * np.minimum(longest / (length(vector) + TINY), 1)


def reject(vector: Vector, direction: Vector) -> Vector:
    """The part at right angles to a unit direction."""
    return vector - dot(vector, direction) * direction


def left_of(direction: Vector) -> Vector:
    """The level unit vector to the left of a direction; +x for a vertical one."""
    return normalize(vec(direction.z, 0, -direction.x), vec(1, 0, 0))


def rotate_toward(direction: Vector, sideways: Vector, radians: Scalar) -> Vector:
    """Turn a unit direction toward a unit vector at right angles to it."""
    return normalize(direction * np.cos(radians) + sideways * np.sin(radians))


def angle_of(across: Scalar, along: Scalar) -> Scalar:
    """rad. It is 0 for a vector of no length, where `np.arctan2` would go by the signs of the zeros."""
    return np.arctan2(across + 0.0, along + 0.0)


def slew(direction: Vector, wanted: Vector, most_radians: Scalar) -> Vector:
    """Turn a unit direction toward another, by at most an angle."""
    aside = reject(wanted, direction)
    angle = angle_of(length(aside), dot(wanted, direction))
    return rotate_toward(direction, normalize(aside, left_of(direction)), np.minimum(angle, most_radians))


def smoothstep(start: Scalar, end: Scalar, value: Scalar) -> Scalar:
    """0 at `start`, rising smoothly to 1 at `end`."""
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def scramble(bits: Scalar) -> Scalar:
    """A hash of a whole number, in which each bit given sways all 32. The constants are Wellons's "lowbias32"."""
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B), (16, 1)):
        bits = wrapping("multiply", bits ^ ((bits >> shift) & ((1 << (32 - shift)) - 1)), factor)
    return bits


def share_of(bits: Scalar) -> Scalar:
    """A number from 0 up to 1, from the upper 24 of 32 bits."""
    return ((bits >> 8) & 0xFFFFFF) * 2.0**-24
