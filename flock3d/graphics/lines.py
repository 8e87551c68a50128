"""Smooth lines of any width."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import layout, program, refill
from flock3d.scene.camera.orbit import Camera

Lines = NDArray[Any]  # (L, 11): start and end in m, display RGBA, and width in pixels of a picture 720 high


def segments(starts: ArrayLike, ends: ArrayLike, color: ArrayLike, width: float) -> Lines:
    """Lines between points, (..., 3), which broadcast against each other and against the colours, (..., 4)."""
    parts = [np.asarray(part, np.float32) for part in (starts, ends, color, [width])]
    shape = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    return np.concatenate([np.broadcast_to(part, (*shape, part.shape[-1])) for part in parts], -1).reshape(-1, 11)


def circle(center: ArrayLike, first: ArrayLike, second: ArrayLike, color: ArrayLike, width: float) -> Lines:
    """`first` and `second` are two radii at right angles."""
    turn = np.linspace(0, 2 * np.pi, 49)[:, None]
    points = np.asarray(center) + np.cos(turn) * np.asarray(first) + np.sin(turn) * np.asarray(second)
    return segments(points[:-1], points[1:], color, width)


def ring(center: ArrayLike, radius: float, camera: Camera, color: ArrayLike, width: float) -> Lines:
    """A circle that faces the camera."""
    right, up, _ = radius * camera.axes
    return circle(center, right, up, color, width)


class LinePass:
    def __init__(self, gl: Context) -> None:
        built = program(gl, "screen/line")
        self._lines = gl.buffer(reserve=44, dynamic=True)
        self._strips = gl.vertex_array(
            built, [layout(built, self._lines, "/i", in_start=3, in_end=3, in_color=4, in_width=1)]
        )

    def draw(self, groups: list[Lines]) -> None:
        if count := sum(map(len, groups)):
            refill(self._lines, np.vstack(groups))
            self._strips.render(moderngl.TRIANGLE_STRIP, 4, instances=count)
