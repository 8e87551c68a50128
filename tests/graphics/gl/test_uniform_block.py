import moderngl
import numpy as np
import pytest

from flock3d.engine.opengl.sources import expand_includes
from flock3d.graphics.frame_uniforms import FRAME_BLOCK
from flock3d.graphics.gl.programs import BLOCK_BINDINGS
from flock3d.graphics.gl.uniform_block import Member, UniformBlock, UniformBuffer
from flock3d.graphics.passes.shadow_maps import SHADOW_BLOCK


def test_members_are_aligned_by_the_rules_of_std140():
    types = ["float", "vec2", "float", "vec3", "float", "vec3", "vec2", "mat4", "float"]
    dtype = UniformBlock("Block", tuple(Member(each, f"m{index}") for index, each in enumerate(types))).dtype()
    assert [offset for _, offset in dtype.fields.values()] == [0, 8, 16, 32, 44, 48, 64, 80, 144]
    assert dtype.itemsize == 160


@pytest.mark.parametrize(("block", "header"), [(FRAME_BLOCK, "frame_uniforms"), (SHADOW_BLOCK, "shadow_uniforms")])
def test_a_shader_reads_each_member_as_it_was_written(gl, block, header):
    rng = np.random.default_rng(0)
    values = {member.name: rng.random(block.dtype()[member.name].shape, np.float32) for member in block.members}
    outputs = "".join(f"out {member.type} out_{member.name};" for member in block.members)
    copies = "".join(f"out_{name} = {name};" for name in values)
    source = f'#version 330\n#include "generated/{header}.glsl"\n{outputs}\nvoid main() {{ {copies} }}'
    program = gl.program(expand_includes(source), varyings=[f"out_{name}" for name in values])
    program[block.name].binding = BLOCK_BINDINGS[block.name]
    uniforms = UniformBuffer(gl, block)
    uniforms.bind(**values)

    expected = b"".join(value.tobytes() for value in values.values())
    result = gl.buffer(reserve=len(expected))
    gl.simple_framebuffer((1, 1)).use()
    gl.vertex_array(program, []).transform(result, moderngl.POINTS, 1)
    assert result.read() == expected
