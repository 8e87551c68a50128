"""A pair of shaders together with the geometry that they draw."""

from collections.abc import Mapping
from typing import NamedTuple

import moderngl

from flock3d.engine.opengl.sources import set_uniforms
from flock3d.graphics.gl.buffers import VertexStream, release
from flock3d.graphics.gl.programs import Defines, ProgramCache

Uniforms = Mapping[str, object]  # by name; those that a program does not read are ignored

QUAD_VERTICES = 4


class IndirectCommand(NamedTuple):
    """A draw command in a buffer, whose instance count only the GPU knows."""

    buffer: moderngl.Buffer
    slot: int


class DrawCall:
    def __init__(
        self,
        programs: ProgramCache,
        shader: str,
        *streams: VertexStream,
        indices: moderngl.Buffer | None = None,
        fragment_shader: str | None = None,
    ) -> None:
        """`shader` is a path in `shaders/` without its suffix. By default the fragment shader has the same."""
        self._programs = programs
        self.shaders = (shader, fragment_shader or shader)
        self._streams = streams
        self._indices = indices
        self._vertex_arrays: dict[int, moderngl.VertexArray] = {}  # by the OpenGL name of the program's variant

    def vertex_array(self, defines: Defines) -> moderngl.VertexArray:
        program = self._programs.get(*self.shaders, defines)
        if program.glo not in self._vertex_arrays:
            bindings = [binding for stream in self._streams for binding in stream.bindings(program)]
            self._vertex_arrays[program.glo] = self._programs.gl.vertex_array(program, bindings, self._indices)
        return self._vertex_arrays[program.glo]

    def draw(
        self,
        defines: Defines = (),
        uniforms: Uniforms | None = None,
        *,
        mode: int = moderngl.TRIANGLES,
        first: int = 0,
        vertices: int = -1,
        instances: int = 1,
        indirect: IndirectCommand | None = None,
    ) -> None:
        """By default, all vertices once. An indirect command overrides `first`, `vertices` and `instances`."""
        array = self.vertex_array(defines)
        if uniforms:
            set_uniforms(array.program, uniforms)
        if indirect:
            array.render_indirect(indirect.buffer, mode, 1, indirect.slot)
        else:
            array.render(mode, vertices, first, instances)

    def draw_quads(self, defines: Defines = (), uniforms: Uniforms | None = None, count: int = 1) -> None:
        """For vertex shaders that make a quad's corners from gl_VertexID."""
        self.draw(defines, uniforms, mode=moderngl.TRIANGLE_STRIP, vertices=QUAD_VERTICES, instances=count)

    def release(self) -> None:
        release(*self._vertex_arrays.values())
