"""What drivers other than Mesa's would meet."""

import itertools
import re
import shutil
import subprocess
from types import SimpleNamespace

import moderngl
import numpy as np
import pytest

from flock3d.core.files import bundled
from flock3d.engine.errors import ContextError
from flock3d.engine.opengl import context
from flock3d.engine.opengl.sources import with_includes
from flock3d.graphics.frame_uniforms import Stage, light_of
from flock3d.graphics.gl import programs as graphics
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from tests.helpers import start, with_birds

ONE_OF = ({"MARSH", "SEA"}, {"WOOD", "STONE", "LEAVES"})


def test_every_shader_compiles_and_links_by_the_reference_compiler_under_all_its_defines(
    gl, monkeypatch, tmp_path, unavailable
):
    if not shutil.which("glslangValidator"):
        unavailable("glslangValidator is needed; Debian has it in glslang-tools")
    source, asked = graphics.shader_source, []
    monkeypatch.setattr(graphics, "shader_source", lambda name, *defines: asked.append(name) or source(name, *defines))
    frame = start({"meshes": [{}], "trees": [{}]}, positions=[[0, 25, 29]]).frame
    Renderer(gl).draw(with_birds(frame, settling=np.array([2.0])), Camera((0, 25, 29), 1, 0, 0, 45), (400, 400))
    Renderer(gl).draw(frame, Camera((0, 1, 0), 30, 0, 0, 45), (8, 8))
    assert set(asked) == {
        path.relative_to(bundled("shaders")).as_posix()
        for path in bundled("shaders").rglob("*")
        if path.suffix in (".vert", ".frag")
    }
    for pair in sorted(set(zip(asked[::2], asked[1::2], strict=True))):
        conditions = " ".join(re.findall(r"#\s*(?:el)?if\w*(.*)", "".join(map(source, pair))))
        defines = sorted(set(re.findall(r"\b[A-Z_]+\b", conditions)))
        for switches in itertools.product((False, True), repeat=len(defines)):
            chosen = list(itertools.compress(defines, switches))
            if any(len(kinds & set(chosen)) > 1 for kinds in ONE_OF):
                continue
            for name in pair:
                (tmp_path / name).parent.mkdir(exist_ok=True)
                (tmp_path / name).write_text(source(name, *chosen), "utf-8")
            done = subprocess.run(["glslangValidator", "-l", *pair], cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, f"with {chosen}: {done.stdout}"
            assert "WARNING" not in done.stdout


def test_the_edges_of_every_smoothstep_rise_since_glsl_defines_no_other():
    """Each variable in an edge is a length or a cosine, so one half stands for it."""
    argument = r"((?:[^(),]|\([^()]*\))+)"
    functions = {"mix": lambda start, end, share: start + share * (end - start), "fwidth": abs}
    source = "".join(path.read_text("utf-8") for path in bundled("shaders").rglob("*.*"))
    calls = re.findall(rf"smoothstep\({argument},{argument},", source)
    assert len(calls) == source.count("smoothstep(")
    for edges in calls:
        low, high = (eval(re.sub(r"\b[a-z_][\w.]*+(?!\()", "0.5", edge), functions) for edge in edges)
        assert low < high, edges


@pytest.mark.parametrize(
    "expression", ["sky_color(-1.0001 * to_sun)", "haze(eye).rgb", "to_display(vec3(-0.01))"], ids=str
)
def test_the_light_is_a_number_even_just_past_the_ends_of_its_range(gl, expression):
    text = f'#version 330\n#include "common/lighting.glsl"\nout vec3 color;\nvoid main() {{ color = {expression}; }}'
    # Mesa gives a number for a power of a negative one, where other drivers give none.
    strict = "#version 330\n#define pow(x, y) ((x) < 0.0 ? uintBitsToFloat(0x7fc00000u) : exp2((y) * log2(x)))"
    built = gl.program(with_includes(text).replace("#version 330", strict), varyings=["color"])
    frame, result, stage = start().frame, gl.buffer(reserve=12), Stage(gl)
    stage.use(frame, light_of(frame.scene), Camera.of_scene(frame.scene, 1), (1, 1))
    gl.simple_framebuffer((1, 1)).use()
    gl.vertex_array(built, []).transform(result, moderngl.POINTS, 1)
    assert np.isfinite(np.frombuffer(result.read(), "f4")).all()


@pytest.fixture
def open_on(monkeypatch):
    """Opens a context on a server whose EGL devices fail in these ways, or work where there is None."""

    def open_on(devices, display=""):
        def create_context(require, standalone, backend=None, device_index=0):
            if backend is None:
                return "the default backend"
            if device_index >= len(devices):
                raise Exception(f"requested device index {device_index}, but found {len(devices)} devices")
            if devices[device_index]:
                raise Exception(devices[device_index])
            return f"device {device_index}"

        monkeypatch.setattr(moderngl, "create_context", create_context)
        monkeypatch.setattr(context, "sys", SimpleNamespace(platform="linux"))
        monkeypatch.setenv("DISPLAY", display)
        return context.new_context()

    return open_on


def test_each_egl_device_is_tried_and_then_the_display(open_on):
    barred, old = "eglInitialize failed (0x3001)", "Requested OpenGL version 330, got version 210"
    assert open_on([None, None]) == "device 0"
    assert open_on([barred, old, None], ":7") == "device 2"
    assert open_on([barred, barred], ":7") == "the default backend"
    assert open_on(["libEGL.so not loaded"], ":7") == "the default backend"
    with pytest.raises(ContextError, match=r"^eglInitialize failed \(0x3001\); requested .* 2 devices$"):
        open_on([barred, barred])
