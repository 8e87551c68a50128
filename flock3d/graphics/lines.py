"""Building arrays of line segments, which `passes/lines.py` draws."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.scene.camera.orbit import Camera

# The columns of a segment: two points in m, display RGBA, and a width in pixels of an image 720 high.
SEGMENT_COLUMNS = {"in_start": 3, "in_end": 3, "in_color": 4, "in_width": 1}
CIRCLE_SEGMENTS = 48
_ANGLES = np.linspace(0, 2 * np.pi, CIRCLE_SEGMENTS + 1)
UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])

Lines = NDArray[np.float32]  # (L, 11), one segment a row
Color = tuple[float, ...]  # display RGB or RGBA, from 0 to 1


def segments(starts: ArrayLike, ends: ArrayLike, color: ArrayLike, width: float) -> Lines:
    """The points, (..., 3), broadcast against each other and against the colours, (..., 4)."""
    columns = [np.asarray(column, np.float32) for column in (starts, ends, color, [width])]
    shape = np.broadcast_shapes(*(column.shape[:-1] for column in columns))
    rows = np.concatenate([np.broadcast_to(column, (*shape, column.shape[-1])) for column in columns], axis=-1)
    return rows.reshape(-1, rows.shape[-1])


def circle(center: ArrayLike, first: ArrayLike, second: ArrayLike, color: ArrayLike, width: float) -> Lines:
    """`first` and `second` are two radius vectors at right angles."""
    points = np.asarray(center) + UNIT_CIRCLE @ np.array([first, second])
    return segments(points[:-1], points[1:], color, width)


def ring(center: ArrayLike, radius: float, camera: Camera, color: ArrayLike, width: float) -> Lines:
    """A circle that faces the camera."""
    right, up, _ = radius * camera.axes
    return circle(center, right, up, color, width)
