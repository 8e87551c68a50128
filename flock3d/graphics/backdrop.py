"""The sky, the far hills and the ground."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.gl import Context, interleaved, layout, program
from flock3d.graphics.noise import fractal

RIDGES = ((0.045, 0.8, 1.7), (0.026, 0.58, 1.6), (0.011, 0.36, 0.9))  # far to near: radians high, haze, smoothness


class Backdrop:
    def __init__(self, gl: Context) -> None:
        random = np.random.default_rng(3)
        sky = _band(np.pi / 2 * np.linspace(0, 1, 24)[:, None] ** 2 * np.ones(73), np.zeros(24))
        ground = _band(-np.pi / 2 * np.linspace(0, 1, 4)[:, None] ** 2 * np.ones(73), np.zeros(4))
        ridges = [(fractal(random, (720,), smooth, 5), height, haze) for height, haze, smooth in RIDGES]
        hills = [
            _band(np.outer([0, 1], height * np.clip(0.7 + 0.3 * np.append(line, line[0]), 0.1, None)), np.full(2, haze))
            for line, height, haze in ridges
        ]

        def arrays(bands: list[tuple[Any, Any]], fragment: str, define: str) -> list[moderngl.VertexArray]:
            built = program(gl, "backdrop", fragment, define)
            return [
                gl.vertex_array(built, [layout(built, gl.buffer(points), in_direction=3, in_haze=1)], gl.buffer(faces))
                for points, faces in bands
            ]

        self._gl, self._ridges = gl, arrays(hills, "hills", "")
        self._layers = {
            fine: [*arrays([sky], "sky", define), *self._ridges, *arrays([ground], "ground", define)]
            for fine, define in ((False, ""), (True, "FINE"))
        }

    def draw(self, fine: bool) -> None:
        """Fill the picture. `fine` adds clouds and grass."""
        for layer in self._layers[fine]:
            self._gl.enable_only(moderngl.BLEND if layer in self._ridges else moderngl.NOTHING)
            layer.render()


def _band(elevations: NDArray[Any], hazes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Vertices and faces of rings of directions round the eye, from their elevations, (R, C) radians."""
    around = np.linspace(0, 2 * np.pi, elevations.shape[1])
    directions = np.stack(
        [np.cos(elevations) * np.sin(around), np.sin(elevations), np.cos(elevations) * np.cos(around)]
    )
    vertices = interleaved(directions.reshape(3, -1).T, hazes.repeat(len(around)))
    return vertices, grid_faces(*elevations.shape).astype(np.uint32)
