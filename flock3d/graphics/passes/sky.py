"""The sky, the far ridges, the ground and what grows on it far off."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.gl.programs import Defines, Drawing, Shaders, interleaved
from flock3d.graphics.noise import fractal
from flock3d.graphics.passes.billboards import plant_pictures, planted

RIDGES = ((0.045, 0.8, 1.7), (0.026, 0.58, 1.6), (0.011, 0.36, 0.9))  # far to near: radians high, haze, smoothness
LOWEST_SKY = -0.02  # radians; the ground ends just short of the horizon
RINGS = np.array([0, 0.3, 0.6, 0.85, *np.geomspace(1, 90, 30), 400, 20_000])  # of the ground, in flat radii


class Backdrop:
    def __init__(self, gl: Context, shaders: Shaders) -> None:
        def drawing(vertex: str, fragment: str, points: NDArray[Any], faces: NDArray[Any]) -> Drawing:
            inputs = (gl.buffer(points), "", {"in_direction": 3, "in_haze": 1})
            return Drawing(shaders, vertex, fragment, inputs, gl.buffer(faces))

        random, heights = np.random.default_rng(3), np.append(LOWEST_SKY, np.pi / 2 * np.linspace(0, 1, 24) ** 2)
        self._sky = drawing("landscape/dome", "landscape/sky", *_band(heights[:, None] * np.ones(73), np.zeros(25)))
        self._ridges = []
        for height, haze, smoothness in RIDGES:
            line = fractal(random, (720,), smoothness, 5)
            tops = height * np.clip(0.7 + 0.3 * np.append(line, line[0]), 0.1, None)
            band = _band(np.vstack([np.full(721, LOWEST_SKY), tops]), np.full(2, haze))
            self._ridges.append(drawing("landscape/dome", "landscape/ridge", *band))
        self._grounds = []  # coarse, and fine
        for rings, sides in ((np.delete(RINGS, np.s_[5:-2:2]), 49), (RINGS, 97)):
            points, faces = _band(np.zeros((len(rings), sides)), 0 * rings)
            # From the outside in, so that a nearer hill is drawn over a farther one.
            points *= rings[::-1].repeat(sides)[:, None].astype("f4")
            self._grounds.append(drawing("landscape/terrain", "landscape/terrain", points, faces))
        self._gl, self._shaders, self._pictures = gl, shaders, plant_pictures(gl)
        self._plants: dict[str, Drawing] = {}

    def draw_sky(self, stage: str, defines: Defines) -> None:
        """Fill the picture."""
        gl = self._gl
        gl.enable_only(moderngl.NOTHING)
        self._sky.render(defines)
        gl.enable_only(moderngl.BLEND)
        for ridge in self._ridges if stage != "sea" else ():
            ridge.render(defines)

    def draw_ground(self, defines: Defines) -> None:
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self._grounds[("LAVISH" if "MARSH" in defines else "FINE") in defines].render(defines)  # a marsh is flat

    def draw_plants(self, stage: str, defines: Defines) -> None:
        """They are blended, the farthest first, and only the hills hide them."""
        if stage not in self._plants:
            # Not as instances, each of which costs a software renderer as much as a draw.
            plants = planted(stage)
            faces = (4 * np.arange(len(plants))[:, None] + [0, 1, 2, 2, 1, 3]).astype(np.uint32)
            inputs = (self._gl.buffer(plants.repeat(4, axis=0)), "", {"in_plant": 4})
            self._plants[stage] = Drawing(
                self._shaders, "landscape/billboard", "landscape/billboard", inputs, self._gl.buffer(faces)
            )
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._pictures.use()
        self._plants[stage].render(defines)


def _band(elevations: NDArray[Any], hazes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Vertices and faces of rings of directions round the eye, from their elevations, (R, C) radians."""
    around = np.linspace(0, 2 * np.pi, elevations.shape[1])
    directions = np.stack(
        [np.cos(elevations) * np.sin(around), np.sin(elevations), np.cos(elevations) * np.cos(around)]
    )
    vertices = interleaved(directions.reshape(3, -1).T, hazes.repeat(len(around)))
    return vertices, grid_faces(*elevations.shape).astype(np.uint32)
