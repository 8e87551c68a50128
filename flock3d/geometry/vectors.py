"""Arrays of 3D vectors. They are stored by component, shape (3, N), which keeps numpy's loops contiguous.

The algebra that formulas share with them, such as `dot`, `length` and `normalize`, is in `engine/vectors.py`.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import TINY, dot

Vectors = NDArray[Any]  # (3, N) floats; further axes broadcast
Scalars = NDArray[Any]  # (N,) floats
Indices = NDArray[Any]  # (N,) integers
Mask = NDArray[np.bool_]  # (N,)
Rows = NDArray[Any]  # (N, 3) floats, the layout that users and the GPU take


def column(vector: ArrayLike) -> Vectors:
    """One vector as (3, 1), to broadcast against many."""
    return np.asarray(vector, np.float32).reshape(3, 1)


def columns(rows: ArrayLike) -> Vectors:
    """Transpose (N, 3) to contiguous (3, N)."""
    return np.ascontiguousarray(np.asarray(rows, np.float32).reshape(-1, 3).T)


def axis_of(name: str) -> Scalars:
    """The unit vector, (3,), for a name such as "-z"."""
    sign = -1.0 if name[0] == "-" else 1.0
    return np.array([sign * (axis == name[-1]) for axis in "xyz"])


GOLDEN_ANGLE = float(np.pi * (3 - np.sqrt(5)))  # rad; points this far apart round a circle never line up
UP = column((0, 1, 0))
HORIZONTAL = column((1, 0, 1))  # multiply by this to drop the vertical component


def box_corners(low: ArrayLike, high: ArrayLike) -> Rows:
    """(8, 3), between two points, each (3,). Bit k of a corner's number says whether it is high on axis k."""
    return np.where(np.arange(8)[:, None] & [1, 2, 4], high, low)


def apply_matrix(matrix: NDArray[Any], vectors: Vectors) -> Vectors:
    """`matrix @ vectors`, with the same bits on any processor."""
    # (3, rows, 1, ...), so that one dot takes them all.
    rows: Vectors = matrix.T.reshape(3, -1, *[1] * (vectors.ndim - 1))
    return dot(rows, vectors)


def minimum_image(offsets: Vectors, period: Vectors) -> Vectors:
    """The shortest equivalent offsets in a world that wraps after `period`, (3, 1), which is all 0 if it does not."""
    if not period[0, 0]:
        return offsets
    period = period.reshape(3, *[1] * (offsets.ndim - 1))
    shortest: Vectors = offsets - period * np.rint(offsets / period)
    return shortest


def fract(values: Scalars) -> Scalars:
    """`values % 1`, thirty times as fast."""
    fractions: Scalars = values - np.floor(values)
    return fractions


def offsets_to_segments(points: Vectors, starts: Vectors, ends: Vectors) -> Vectors:
    """The offsets, (3, N, M), from each of N points to the closest point of each of M segments."""
    spans = (ends - starts)[:, None]
    to_starts = starts[:, None] - points[:, :, None]
    along = np.clip(-dot(to_starts, spans) / np.maximum(dot(spans, spans), TINY), 0, 1)
    offsets: Vectors = to_starts + along * spans
    return offsets


def sign_continuous(quaternions: NDArray[Any]) -> NDArray[Any]:
    """Of q and -q, give each key the one nearer to the key before, so that interpolation takes the short way."""
    flips = np.where(np.sum(quaternions[1:] * quaternions[:-1], axis=1) < 0, -1, 1)
    continuous: NDArray[Any] = quaternions * np.cumprod([1, *flips])[:, None]
    return continuous
