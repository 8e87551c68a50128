"""The GLSL is current, and is valid for drivers that are stricter than Mesa."""

import itertools
import re
import shutil
import subprocess

import moderngl
import numpy as np
import pytest

from flock3d.core.files.paths import bundled_folder
from flock3d.engine.opengl.sources import expand_includes, shader_source
from flock3d.graphics.frame_uniforms import FrameUniforms
from flock3d.graphics.gl import programs
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.renderer import Renderer
from flock3d.graphics.stage.stage import stage_of
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Camera
from scripts import shader_headers
from tests.helpers import start

EXCLUSIVE_DEFINES = ({"MARSH", "SEA"}, {"WOOD", "STONE", "LEAVES", "SPRAYS"})


@pytest.fixture
def shader_pairs(gl, monkeypatch):
    """The vertex and fragment shader of every draw call that a renderer makes."""
    pairs = set()
    initialize = DrawCall.__init__

    def record(call, *arguments, **options):
        initialize(call, *arguments, **options)
        pairs.add(call.shaders)

    monkeypatch.setattr(DrawCall, "__init__", record)
    frame = start({"meshes": [{}], "flock.count": 1}).frame
    Renderer(gl).draw(frame, Camera((0, 1, 0), 30, 0, 0, 45), (8, 8))
    return sorted(pairs)


def define_combinations(names):
    for count in range(len(names) + 1):
        for defines in itertools.combinations(sorted(names), count):
            if all(len(group.intersection(defines)) <= 1 for group in EXCLUSIVE_DEFINES):
                yield defines


def test_the_generated_headers_are_up_to_date():
    stored = {path: path.read_text("utf-8") for path in shader_headers.FOLDER.iterdir()}
    assert stored == shader_headers.headers(), "run: python -m scripts.shader_headers"


def test_every_shader_compiles_and_links_by_the_reference_compiler_under_all_its_defines(
    shader_pairs, tmp_path, unavailable
):
    if not shutil.which("glslangValidator"):
        unavailable("glslangValidator is needed; Debian has it in glslang-tools")
    folder = bundled_folder("shaders")
    used = {folder / name for vertex, fragment in shader_pairs for name in (f"{vertex}.vert", f"{fragment}.frag")}
    assert used == {*folder.rglob("*.vert"), *folder.rglob("*.frag")}
    for vertex, fragment in shader_pairs:
        for defines in define_combinations(programs.tested_defines(vertex, fragment)):
            (tmp_path / "a.vert").write_text(shader_source(f"{vertex}.vert", *defines), "utf-8")
            (tmp_path / "a.frag").write_text(shader_source(f"{fragment}.frag", *defines), "utf-8")
            command = ["glslangValidator", "-l", "a.vert", "a.frag"]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, f"{vertex} and {fragment} with {defines}: {done.stdout}"
            assert "WARNING" not in done.stdout


def test_a_program_has_variants_only_for_the_defines_in_its_conditionals():
    # scenery/depth.frag tests one; the procedural shaders test theirs with #ifdef, #ifndef, #if and #elif.
    assert programs.tested_defines("scenery/depth", "scenery/depth") == {"ALPHA_TEST"}
    materials = {"WOOD", "STONE", "LEAVES", "SPRAYS"}
    tested = programs.tested_defines("scenery/procedural", "scenery/procedural")
    assert tested == {*materials, "SEA", "HDR", "HIGH_EFFECTS", "SCENERY_SHADOWS"}


def test_the_edges_of_every_smoothstep_rise_since_glsl_defines_no_other():
    """Every variable in an edge is a length or a cosine, so 0.5 can stand in for it."""
    argument = r"((?:[^(),]|\([^()]*\))+)"
    functions = {"mix": lambda start, end, share: start + share * (end - start), "fwidth": abs}
    source = "".join(path.read_text("utf-8") for path in bundled_folder("shaders").rglob("*.*"))
    calls = re.findall(rf"smoothstep\({argument},{argument},", source)
    assert len(calls) == source.count("smoothstep(")
    for edges in calls:
        low, high = (eval(re.sub(r"\b[a-z_][\w.]*+(?!\()", "0.5", edge), functions) for edge in edges)
        assert low < high, edges


@pytest.mark.parametrize(
    "expression",
    ["sky_color(vec3(0, 1, 0))", "haze_at(eye).rgb", "film(vec3(-0.01))", "undo_shoulder(vec3(1))"],
    ids=str,
)
def test_the_light_is_finite_even_just_past_the_ends_of_its_range(gl, expression):
    includes = "\n".join(
        f'#include "{name}.glsl"' for name in ("generated/frame_uniforms", "common/film", "common/lighting")
    )
    text = f"#version 330\n{includes}\nout vec3 color;\nvoid main() {{ color = {expression}; }}"
    # For a power of a negative number Mesa gives a number, and other drivers NaN.
    strict = "#version 330\n#define pow(x, y) ((x) < 0.0 ? uintBitsToFloat(0x7fc00000u) : exp2((y) * log2(x)))"
    program = gl.program(expand_includes(text).replace("#version 330", strict), varyings=["color"])
    frame = start().frame
    result = gl.buffer(reserve=12)
    uniforms = FrameUniforms(gl)
    camera = Camera.of_scene(frame.scene, 1)
    uniforms.bind(stage_of(frame, camera), View(camera, (1, 1), 1), 0)
    gl.simple_framebuffer((1, 1)).use()
    gl.vertex_array(program, []).transform(result, moderngl.POINTS, 1)
    assert np.isfinite(np.frombuffer(result.read(), "f4")).all()
