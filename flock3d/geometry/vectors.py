"""Many 3D vectors at once. They are stored by component, shape (3, N), which keeps numpy's loops contiguous."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vectors = NDArray[Any]  # (3, N) floats; further axes broadcast
Scalars = NDArray[Any]  # (N,) floats
Indices = NDArray[Any]  # (N,) integers
Mask = NDArray[np.bool_]  # (N,)
Rows = NDArray[Any]  # (N, 3) floats, as users and the GPU take them

TINY = 1e-12


def column(vector: ArrayLike) -> Vectors:
    """One vector as (3, 1), to broadcast against many."""
    return np.asarray(vector, np.float32).reshape(3, 1)


def columns(rows: ArrayLike) -> Vectors:
    """(N, 3) as (3, N)."""
    return np.ascontiguousarray(np.asarray(rows, np.float32).reshape(-1, 3).T)


UP = column((0, 1, 0))
HORIZONTAL = column((1, 0, 1))  # multiply by this to drop the vertical part


def dot(a: Vectors, b: Vectors) -> Scalars:
    product: Scalars = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    return product


def cross(a: Vectors, b: Vectors) -> Vectors:
    return np.stack([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def length(vectors: Vectors) -> Scalars:
    lengths: Scalars = np.sqrt(dot(vectors, vectors))
    return lengths


def unit(vectors: Vectors, otherwise: Vectors | float = 0.0) -> Vectors:
    """Unit vectors, with `otherwise` in place of those too short to have a direction."""
    lengths = length(vectors)
    return np.where(lengths > 1e-5, vectors / np.maximum(lengths, TINY), otherwise)


def limit(vectors: Vectors, longest: Scalars | float) -> Vectors:
    limited: Vectors = vectors * np.minimum(1, longest / np.maximum(length(vectors), TINY))
    return limited


def across(vectors: Vectors, directions: Vectors) -> Vectors:
    """The part of each vector at right angles to its unit direction."""
    part: Vectors = vectors - dot(vectors, directions) * directions
    return part


def level_side(directions: Vectors) -> Vectors:
    """The horizontal unit vector to the left of each direction; +x for a vertical one."""
    return unit(cross(UP, directions), column((1, 0, 0)))


def rotate_toward(directions: Vectors, sideways: Vectors, radians: Scalars | float) -> Vectors:
    """Turn unit directions toward unit vectors at right angles to them."""
    return unit(directions * np.cos(radians) + sideways * np.sin(radians))


def slew(directions: Vectors, wanted: Vectors, most_radians: Scalars | float) -> Vectors:
    """Turn unit directions toward the wanted ones, by at most an angle."""
    aside = across(wanted, directions)
    angle = np.arctan2(length(aside), dot(wanted, directions))
    return rotate_toward(directions, unit(aside, level_side(directions)), np.minimum(angle, most_radians))


def shortest(offsets: Vectors, period: Vectors) -> Vectors:
    """Offsets the short way round a world that repeats after `period`, (3, 1); all 0 for one that does not."""
    if not period[0, 0]:
        return offsets
    period = period.reshape(3, *[1] * (offsets.ndim - 1))
    short: Vectors = offsets - period * np.rint(offsets / period)
    return short


def center_of(points: Vectors, period: Vectors) -> Vectors:
    """(3, 1). In a world that repeats it is the mean round each axis, so a flock astride a seam has it there."""
    center: Vectors = points.mean(axis=1, keepdims=True)
    if period[0, 0]:
        turns = np.exp(2j * np.pi * (points - center) / period).mean(axis=1, keepdims=True)
        center = center + period * np.angle(turns) / (2 * np.pi)
    return center


def smoothstep(start: Scalars | float, end: Scalars | float, values: Scalars) -> Scalars:
    """0 at `start`, rising smoothly to 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    eased: Scalars = share * share * (3 - 2 * share)
    return eased


def offsets_to_segments(points: Vectors, starts: Vectors, ends: Vectors) -> Vectors:
    """From each of N points to the closest point of each of M segments, (3, N, M)."""
    spans = (ends - starts)[:, None]
    to_starts = starts[:, None] - points[:, :, None]
    along = np.clip(-dot(to_starts, spans) / np.maximum(dot(spans, spans), TINY), 0, 1)
    offsets: Vectors = to_starts + along * spans
    return offsets
