"""Compiling shader programs, with a variant for each set of preprocessor defines."""

import re
from functools import cache

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.engine.opengl.sources import shader_source

Defines = tuple[str, ...]

# By the name in GLSL. OpenGL 3.3 cannot give a binding in the shader. Any other sampler uses unit 0.
# Those from 7 up are bound anew for each draw, so samplers that no program has together can share one.
TEXTURE_UNITS = {
    **{"noise": 1, "sky_table": 2, "scenery_map": 3, "bird_map": 4, "contact_shade": 5, "reflection": 6},
    **{"poses": 7, "silhouettes": 8, "views": 8, "ground": 7, "farmland": 8, "panorama": 7, "bloom": 7, "plate": 8},
    **{"bark": 7, "scrub_shade": 9, "cloud_shape": 7, "cloud_light_positive": 8, "cloud_light_negative": 9},
    **{"land_albedo": 10, "land_normal": 11, "land_shape": 12, "horizon_before": 13, "horizon_after": 14},
}
BLOCK_BINDINGS = {"FrameUniforms": 0, "ShadowUniforms": 1}

CONDITIONAL = re.compile(r"^\s*#\s*(?:if|ifdef|ifndef|elif)\b([^/\n]*)", re.MULTILINE)


class ProgramCache:
    """Compiles each variant on first use. Defines that a program never tests make no new variant."""

    def __init__(self, gl: Context) -> None:
        self.gl = gl
        self._programs: dict[tuple[str, str, Defines], moderngl.Program] = {}

    def get(self, vertex: str, fragment: str, defines: Defines) -> moderngl.Program:
        """The program of `shaders/<vertex>.vert` and `shaders/<fragment>.frag`."""
        tested = tested_defines(vertex, fragment)
        key = (vertex, fragment, tuple(name for name in defines if name in tested))
        if key not in self._programs:
            self._programs[key] = self._link(*key)
        return self._programs[key]

    def _link(self, vertex: str, fragment: str, defines: Defines) -> moderngl.Program:
        vertex_source = shader_source(f"{vertex}.vert", *defines)
        fragment_source = shader_source(f"{fragment}.frag", *defines)
        program = self.gl.program(vertex_source, fragment_source)
        for name in TEXTURE_UNITS.keys() & set(program):
            program[name] = TEXTURE_UNITS[name]
        for name in BLOCK_BINDINGS.keys() & set(program):
            program[name].binding = BLOCK_BINDINGS[name]  # type: ignore[union-attr]
        return program


@cache
def tested_defines(vertex: str, fragment: str) -> frozenset[str]:
    """The names in a program's preprocessor conditionals."""
    source = shader_source(f"{vertex}.vert") + shader_source(f"{fragment}.frag")
    conditions = " ".join(CONDITIONAL.findall(source))
    return frozenset(re.findall(r"\w+", conditions)) - {"defined"}
