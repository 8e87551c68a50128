"""The specks that drift in the sea."""

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache

PARTICLES = 12_000


class ParticlePass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._points = DrawCall(programs, "stage/particles")

    def draw(self, defines: Defines) -> None:
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
        self._points.draw(defines, mode=moderngl.POINTS, vertices=PARTICLES)
