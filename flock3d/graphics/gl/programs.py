"""Building programs and vertex arrays."""

import re
from functools import cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.engine.opengl.sources import set_uniforms, shader_source

Defines = tuple[str, ...]
Size = tuple[int, int]  # width and height, pixels

UNITS = {"noise": 1, "poses": 2, "scenery_map": 3, "bird_map": 4}  # of each sampler; unit 0 is each pass's own
BLOCKS = {"Stage": 0, "Shadows": 1}


def program(gl: Context, vertex: str, fragment: str | None = None, *defines: str) -> moderngl.Program:
    """Compile `shaders/<vertex>.vert` with `shaders/<fragment>.frag`, which by default has the same name."""
    built = gl.program(shader_source(f"{vertex}.vert", *defines), shader_source(f"{fragment or vertex}.frag", *defines))
    for name in UNITS.keys() & set(built):
        built[name] = UNITS[name]
    for name in BLOCKS.keys() & set(built):
        built[name].binding = BLOCKS[name]  # type: ignore[union-attr]
    return built


@cache
def words_in(vertex: str, fragment: str) -> set[str]:
    return set(re.findall(r"\w+", shader_source(f"{vertex}.vert") + shader_source(f"{fragment}.frag")))


class Shaders:
    """Compiles each program when it is first wanted, once for each set of the defines that it mentions."""

    def __init__(self, gl: Context) -> None:
        self.gl = gl
        self._programs: dict[Defines, moderngl.Program] = {}

    def get(self, vertex: str, fragment: str, defines: Defines) -> moderngl.Program:
        key = (vertex, fragment, *(name for name in defines if name in words_in(vertex, fragment)))
        if key not in self._programs:
            self._programs[key] = program(self.gl, *key)
        return self._programs[key]


class Drawing:
    """A pair of shaders, and the floats that feed them: a buffer, "/i" for instances or "", and each input's width."""

    def __init__(
        self,
        shaders: Shaders,
        vertex: str,
        fragment: str,
        inputs: tuple[moderngl.Buffer, str, dict[str, int]] | None = None,
        faces: moderngl.Buffer | None = None,
    ) -> None:
        self._shaders, self._names, self._inputs, self._faces = shaders, (vertex, fragment), inputs, faces
        self._arrays: dict[int, moderngl.VertexArray] = {}

    def under(self, defines: Defines) -> moderngl.VertexArray:
        built = self._shaders.get(*self._names, defines)
        if built.glo not in self._arrays:
            buffer, step, widths = self._inputs or (None, "", {})
            content = [layout(built, buffer, step, **widths)] if buffer and widths.keys() & set(built) else []
            self._arrays[built.glo] = self._shaders.gl.vertex_array(built, content, self._faces)
        return self._arrays[built.glo]

    def render(
        self,
        defines: Defines,
        mode: int = moderngl.TRIANGLES,
        vertices: int = -1,
        instances: int = 1,
        first: int = 0,
        command: tuple[moderngl.Buffer, int] | None = None,
        **uniforms: Any,
    ) -> None:
        """With a `command`, which is one of a buffer's, the GPU says how many to draw."""
        array = self.under(defines)
        set_uniforms(array.program, uniforms)
        if command:
            array.render_indirect(command[0], mode, 1, command[1])
        else:
            array.render(mode, vertices, first, instances)

    def release(self) -> None:
        release(*self._arrays.values())


def interleaved(*arrays: NDArray[Any]) -> NDArray[np.float32]:
    """Arrays of one length, side by side, as a buffer takes them."""
    return np.ascontiguousarray(np.column_stack(arrays), np.float32)


def layout(built: moderngl.Program, buffer: moderngl.Buffer, step: str = "", **widths: int) -> tuple[Any, ...]:
    """How a buffer of floats feeds a program, skipping what it does not read. `step` is "/i" for instances."""
    formats = (f"{width}f" if name in built else f"{width}x4" for name, width in widths.items())
    return (buffer, " ".join(formats) + step, *(name for name in widths if name in built))


def refill(buffer: moderngl.Buffer, values: NDArray[Any]) -> None:
    """Replace a buffer's contents, without waiting for the draws that still read the old ones."""
    buffer.orphan(max(buffer.size, values.nbytes))
    buffer.write(np.ascontiguousarray(values))


def release(*resources: Any) -> None:
    for resource in resources:
        resource.release()
