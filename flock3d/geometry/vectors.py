"""Many 3D vectors at once. They are stored by component, shape (3, N), which keeps numpy's loops contiguous."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.values.value import portable

Vectors = NDArray[Any]  # (3, N) floats; further axes broadcast
Scalars = NDArray[Any]  # (N,) floats
Indices = NDArray[Any]  # (N,) integers
Mask = NDArray[np.bool_]  # (N,)
Rows = NDArray[Any]  # (N, 3) floats, as users and the GPU take them

TINY = 1e-12
SHORTEST = 1e-5  # the length below which a vector has no direction


def column(vector: ArrayLike) -> Vectors:
    """One vector as (3, 1), to broadcast against many."""
    return np.asarray(vector, np.float32).reshape(3, 1)


def columns(rows: ArrayLike) -> Vectors:
    """(N, 3) as (3, N)."""
    return np.ascontiguousarray(np.asarray(rows, np.float32).reshape(-1, 3).T)


def axis_of(name: str) -> Scalars:
    """The unit vector, (3,), of a name such as "-z"."""
    return np.array([(-1.0 if name[0] == "-" else 1.0) * (axis == name[-1]) for axis in "xyz"])


UP = column((0, 1, 0))
HORIZONTAL = column((1, 0, 1))  # multiply by this to drop the vertical part


def dot(a: Vectors, b: Vectors) -> Scalars:
    product: Scalars = a[0] * b[0] + a[1] * b[1] + a[2] * b[2]  # einsum would add in an order that suits the processor
    return product


def cross(a: Vectors, b: Vectors) -> Vectors:
    product = np.empty((3, *np.broadcast(a[0], b[0]).shape), np.result_type(a, b))
    for axis, (next_axis, last_axis) in enumerate(((1, 2), (2, 0), (0, 1))):
        np.subtract(a[next_axis] * b[last_axis], a[last_axis] * b[next_axis], out=product[axis])
    return product


def turned(matrix: NDArray[Any], vectors: Vectors) -> Vectors:
    """`matrix @ vectors`, with the same bits on any processor."""
    rows = matrix.T.reshape(3, -1, *[1] * (vectors.ndim - 1))  # (3, rows, 1, ...), so one dot takes them all
    return dot(rows, vectors)


def length(vectors: Vectors) -> Scalars:
    lengths: Scalars = np.sqrt(dot(vectors, vectors))
    return lengths


def normalize(vectors: Vectors, otherwise: Vectors | float | Callable[[], Vectors | float] = 0.0) -> Vectors:
    """Unit vectors, with `otherwise` in place of those too short to have a direction. It may be a function."""
    lengths = length(vectors)
    if lengths.min(initial=1) > SHORTEST:
        units: Vectors = vectors / lengths
        return units
    return np.where(lengths > SHORTEST, vectors / lengths.clip(TINY), otherwise() if callable(otherwise) else otherwise)


def truncate(vectors: Vectors, longest: Scalars | float) -> Vectors:
    limited: Vectors = vectors * (longest / (length(vectors) + TINY)).clip(0, 1)
    return limited


def reject(vectors: Vectors, directions: Vectors) -> Vectors:
    """The part of each vector at right angles to its unit direction."""
    part: Vectors = vectors - dot(vectors, directions) * directions
    return part


def left_of(directions: Vectors) -> Vectors:
    """The horizontal unit vector to the left of each direction; +x for a vertical one."""
    return normalize(cross(UP, directions), column((1, 0, 0)))


def rotate_toward(directions: Vectors, sideways: Vectors, radians: Scalars | float) -> Vectors:
    """Turn unit directions toward unit vectors at right angles to them."""
    return normalize(directions * portable(np.cos, radians) + sideways * portable(np.sin, radians))


def minimum_image(offsets: Vectors, period: Vectors) -> Vectors:
    """Offsets the short way round a world that repeats after `period`, (3, 1); all 0 for one that does not."""
    if not period[0, 0]:
        return offsets
    period = period.reshape(3, *[1] * (offsets.ndim - 1))
    short: Vectors = offsets - period * np.rint(offsets / period)
    return short


def fraction(values: Scalars) -> Scalars:
    """What `values % 1` gives, thirty times as fast."""
    part: Scalars = values - np.floor(values)
    return part


def smoothstep(start: Scalars | float, end: Scalars | float, values: Scalars) -> Scalars:
    """0 at `start`, rising smoothly to 1 at `end`."""
    share = ((values - start) / (end - start)).clip(0, 1)
    eased: Scalars = share * share * (3 - 2 * share)
    return eased


def offsets_to_segments(points: Vectors, starts: Vectors, ends: Vectors) -> Vectors:
    """From each of N points to the closest point of each of M segments, (3, N, M)."""
    spans = (ends - starts)[:, None]
    to_starts = starts[:, None] - points[:, :, None]
    along = np.clip(-dot(to_starts, spans) / np.maximum(dot(spans, spans), TINY), 0, 1)
    offsets: Vectors = to_starts + along * spans
    return offsets
