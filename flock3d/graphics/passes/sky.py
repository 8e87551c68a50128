"""The sky dome, and the ridges on the horizon."""

from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.gl.buffers import VertexStream, interleave
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.noise import fractal


class Ridge(NamedTuple):
    height: float  # radians
    fog: float  # from 0 to 1
    smoothness: float  # of its outline


RIDGES = (Ridge(0.045, 0.8, 1.7), Ridge(0.026, 0.58, 1.6), Ridge(0.011, 0.36, 0.9))  # far to near
RIDGE_SEGMENTS = 720
DOME_RINGS = 24
DOME_SEGMENTS = 72
MIN_ELEVATION = -0.02  # radians; the terrain ends just short of the horizon


class SkyPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        # The rings are closest near the horizon, where the colour changes fastest.
        ring_elevations = np.append(MIN_ELEVATION, np.pi / 2 * np.linspace(0, 1, DOME_RINGS) ** 2)
        self._dome = _dome_band(programs, "landscape/sky", ring_elevations[:, None] * np.ones(DOME_SEGMENTS + 1), fog=0)
        rng = np.random.default_rng(3)
        self._ridges = []
        for ridge in RIDGES:
            outline = fractal(rng, (RIDGE_SEGMENTS,), ridge.smoothness, 5)
            crest = ridge.height * np.clip(0.7 + 0.3 * np.append(outline, outline[0]), 0.1, None)
            foot = np.full(RIDGE_SEGMENTS + 1, MIN_ELEVATION)
            self._ridges.append(_dome_band(programs, "landscape/ridge", np.vstack([foot, crest]), ridge.fog))

    def draw(self, stage: str, defines: Defines) -> None:
        self._gl.enable_only(moderngl.NOTHING)
        self._dome.draw(defines)
        self._gl.enable_only(moderngl.BLEND)
        if stage != "sea":
            for ridge in self._ridges:
                ridge.draw(defines)


def _dome_band(programs: ProgramCache, fragment_shader: str, elevations: NDArray[np.float64], fog: float) -> DrawCall:
    """A mesh of directions all around the eye, from their elevations in radians, (rings, segments + 1)."""
    azimuths = np.linspace(0, 2 * np.pi, elevations.shape[1])
    horizontal = np.cos(elevations)
    directions = np.stack([horizontal * np.sin(azimuths), np.sin(elevations), horizontal * np.cos(azimuths)], axis=-1)
    vertices = programs.gl.buffer(interleave(directions.reshape(-1, 3), np.full(elevations.size, fog)))
    indices = programs.gl.buffer(grid_faces(*elevations.shape).astype(np.uint32))
    stream = VertexStream(vertices, {"in_direction": 3, "in_fog": 1})
    return DrawCall(programs, "landscape/dome", stream, indices, fragment_shader=fragment_shader)
