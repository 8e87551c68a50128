"""The sky, the far ridges, the ground and what grows on it far off."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.bushes import plant_pictures, planted
from flock3d.graphics.gl import Context, Defines, Drawing, Shaders, interleaved
from flock3d.graphics.noise import fractal

RIDGES = ((0.045, 0.8, 1.7), (0.026, 0.58, 1.6), (0.011, 0.36, 0.9))  # far to near: radians high, haze, smoothness
LOWEST_SKY = -0.02  # radians; the ground ends just short of the horizon
RINGS = np.array([0, 0.3, 0.6, 0.85, *np.geomspace(1, 90, 30), 400, 20_000])  # of the ground, in flat radii


class Backdrop:
    def __init__(self, gl: Context, shaders: Shaders) -> None:
        def drawing(vertex: str, fragment: str, points: NDArray[Any], faces: NDArray[Any]) -> Drawing:
            inputs = (gl.buffer(points), "", {"in_direction": 3, "in_haze": 1})
            return Drawing(shaders, vertex, fragment, inputs, gl.buffer(faces))

        random, heights = np.random.default_rng(3), np.append(LOWEST_SKY, np.pi / 2 * np.linspace(0, 1, 24) ** 2)
        self._sky = drawing("backdrop", "sky", *_band(heights[:, None] * np.ones(73), np.zeros(25)))
        self._ridges = []
        for height, haze, smoothness in RIDGES:
            line = fractal(random, (720,), smoothness, 5)
            tops = height * np.clip(0.7 + 0.3 * np.append(line, line[0]), 0.1, None)
            band = _band(np.vstack([np.full(721, LOWEST_SKY), tops]), np.full(2, haze))
            self._ridges.append(drawing("backdrop", "hills", *band))
        points, faces = _band(np.zeros((len(RINGS), 97)), 0 * RINGS)
        # From the outside in, so that a nearer hill is drawn over a farther one.
        self._ground = drawing("ground", "ground", points * RINGS[::-1].repeat(97)[:, None].astype("f4"), faces)
        self._gl, self._shaders, self._pictures = gl, shaders, plant_pictures(gl)
        self._plants: dict[str, tuple[Drawing, int]] = {}

    def draw(self, stage: str, defines: Defines) -> None:
        """Fill the picture."""
        gl = self._gl
        gl.enable_only(moderngl.NOTHING)
        self._sky.render(defines)
        gl.enable_only(moderngl.BLEND)
        for ridge in self._ridges if stage != "sea" else ():
            ridge.render(defines)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._ground.render(defines)

    def draw_plants(self, stage: str, defines: Defines) -> None:
        """They are blended, the farthest first, and only the hills hide them."""
        if stage not in self._plants:
            plants = planted(stage)
            inputs = (self._gl.buffer(plants), "/i", {"in_plant": 4})
            self._plants[stage] = Drawing(self._shaders, "bush", "bush", inputs), len(plants)
        drawing, count = self._plants[stage]
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._pictures.use()
        drawing.render(defines, moderngl.TRIANGLE_STRIP, 4, count)


def _band(elevations: NDArray[Any], hazes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Vertices and faces of rings of directions round the eye, from their elevations, (R, C) radians."""
    around = np.linspace(0, 2 * np.pi, elevations.shape[1])
    directions = np.stack(
        [np.cos(elevations) * np.sin(around), np.sin(elevations), np.cos(elevations) * np.cos(around)]
    )
    vertices = interleaved(directions.reshape(3, -1).T, hazes.repeat(len(around)))
    return vertices, grid_faces(*elevations.shape).astype(np.uint32)
