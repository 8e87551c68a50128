"""The ground out to the horizon: concentric rings, which the vertex shader displaces into hills."""

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import Scalars
from flock3d.graphics.gl.buffers import VertexStream
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.quality import Quality

# In units of the radius within which the ground is level.
FINE_RADII = np.array([0, 0.3, 0.6, 0.85, *np.geomspace(1, 90, 30), 400, 20_000])
COARSE_RADII = np.delete(FINE_RADII, np.s_[5:-2:2])


class TerrainPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._coarse = _rings(programs, COARSE_RADII, segments=48)
        self._fine = _rings(programs, FINE_RADII, segments=96)

    def draw(self, stage: str, quality: Quality, defines: Defines) -> None:
        # The marsh is flat, so it gains less from the fine mesh.
        is_fine = quality.high_effects if stage == "marsh" else quality.detail_textures
        self._gl.enable_only(moderngl.DEPTH_TEST)
        (self._fine if is_fine else self._coarse).draw(defines)


def _rings(programs: ProgramCache, radii: Scalars, segments: int) -> DrawCall:
    azimuths = np.linspace(0, 2 * np.pi, segments + 1)
    directions = np.column_stack([np.sin(azimuths), np.zeros_like(azimuths), np.cos(azimuths)]).astype(np.float32)
    # Outermost first, so that a nearer hill is drawn over a farther one.
    positions = radii[::-1, None, None].astype(np.float32) * directions
    stream = VertexStream(programs.gl.buffer(np.ascontiguousarray(positions)), {"in_position": 3})
    indices = programs.gl.buffer(grid_faces(len(radii), segments + 1).astype(np.uint32))
    return DrawCall(programs, "landscape/terrain", stream, indices)
