import moderngl
import numpy as np
import pytest
import trimesh

from flock3d.formats.models import load_model
from flock3d.geometry.mesh import SITTING_PITCH
from flock3d.geometry.poses import Pose, posed
from flock3d.graphics.gl import interleaved, layout, with_includes
from flock3d.scene.settings.flight import Model

SHADER = """#version 330
#include "stage.glsl"
#include "bird_instance.glsl"
#include "bird_pose.glsl"
uniform vec4 given;
out vec3 position;
out vec3 normal;
void main() { pose(Bird(vec3(0), 1.0, mat3(1), given.x, given.y, given.z, given.w, vec4(0)), position, normal); }
"""


@pytest.mark.parametrize("flap", [None, True, False], ids=["a bundled bird", "a file that flaps", "a stiff one"])
@pytest.mark.parametrize(
    "pose", [Pose(0.1, 1, 0, 0), Pose(0.7, 0.5, 0.6, 0), Pose(0, 0, 1, 0.4), Pose(0, 0, 1, 1)], ids=str
)
def test_an_exported_pose_is_the_one_that_is_drawn(gl, pose, flap, tmp_path):
    trimesh.creation.icosphere(1).export(tmp_path / "ball.ply")
    model = Model() if flap is None else Model(path=str(tmp_path / "ball.ply"), flap=flap)
    built, ((mesh,), *_) = gl.program(with_includes(SHADER), varyings=["position", "normal"]), load_model(model)
    built["given"], built["sitting_pitch"] = pose, SITTING_PITCH * mesh.is_rigged
    vertices = gl.buffer(
        interleaved(mesh.positions, mesh.normals, mesh.sitting_positions, mesh.sitting_normals, mesh.rig)
    )
    widths = {"in_position": 3, "in_normal": 3, "in_sitting_position": 3, "in_sitting_normal": 3, "in_rig": 2}
    result = gl.buffer(reserve=24 * len(mesh.positions))
    gl.simple_framebuffer((1, 1)).use()
    gl.vertex_array(built, [layout(built, vertices, "", **widths)]).transform(result, moderngl.POINTS)
    np.testing.assert_allclose(
        np.frombuffer(result.read(), "f4").reshape(-1, 6), np.hstack(posed(mesh, pose)), atol=1e-4
    )
