"""The shaders pose a creature as the exports do."""

from dataclasses import replace

import moderngl
import numpy as np
import pytest

from flock3d.engine.opengl.sources import expand_includes
from flock3d.graphics.bird_mesh import pose_texture
from flock3d.graphics.instancing.record import bind_records, pack_records
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import clip_traits, gaits
from flock3d.scene.settings.model import Model
from tests.helpers import MIDAIR, ROOMY, frames, start, with_birds

SHADER = """#version 330
#include "generated/frame_uniforms.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
out vec3 position;
out vec3 normal;
void main() { pose_vertex(decode_bird(), position, normal); normal = normalize(normal); }
"""


@pytest.mark.parametrize("name", ["crow", "fish"])
@pytest.mark.parametrize(("effort", "settling"), [(0, 0), (1, 0), (1, 1), (0, 2), (0, 3)])
def test_a_bird_is_drawn_in_the_frame_that_the_export_would_pick(gl, name, effort, settling):
    given = {"wing_phases": 17.3, "efforts": effort, "settling": settling}
    frame = start(positions=[[0, 9, 0]] * 4, velocities=[[0, 0, 8]] * 4).frame
    birds = with_birds(frame, **{key: np.full(4, value, np.float32) for key, value in given.items()}).birds
    creature = load_model(Model(path=name))
    program = gl.program(expand_includes(SHADER), varyings=["position", "normal"])
    piece = creature.levels[0][0]
    clip = creature.clips[round(gaits(birds)[3])]
    program["frame_count"] = piece.poses.shape[1]
    program["clips"] = [(each.first, each.count, *each.pace(0.8, 5.5)) for each in creature.clips]
    pose_texture(gl, piece).use()
    array = gl.vertex_array(program, [])
    result = gl.buffer(reserve=24 * len(piece.poses))
    bind_records(array, gl.buffer(pack_records(birds, np.ones(4), np.ones((4, 4))).tobytes()), 3, per_instance=True)
    gl.simple_framebuffer((1, 1)).use()
    array.transform(result, moderngl.POINTS, len(piece.poses))
    step, share = divmod(clip.phases(birds.wing_phases, clip_traits(birds), 0.8, 5.5)[3] * clip.count, 1)
    ends = np.dstack([piece.poses, piece.pose_normals])[:, clip.first + (int(step) + np.arange(2)) % clip.count]
    drawn = np.frombuffer(result.read(), "f4").reshape(-1, 6)
    wanted = ends[:, 0] * (1 - share) + ends[:, 1] * share
    np.testing.assert_allclose(drawn[:, :3], wanted[:, :3], atol=2e-3)
    assert np.median(np.sum(drawn[:, 3:] * wanted[:, 3:], axis=1)) > 0.97


def test_a_perched_bird_keeps_moving(render):
    sim = start(ROOMY, positions=[MIDAIR], velocities=[[0, 0, 8]])
    sitting = with_birds(sim.frame, settling=np.array([2.0]))
    camera = Camera(MIDAIR, 0.8, 60, 0, 45)
    pictures = [render(replace(sitting, time=time), camera) for time in (0, 1, 3, 10)]
    assert all((np.abs(each - pictures[0]).max(axis=2) > 20).sum() > 200 for each in pictures[1:])


def test_a_bird_passes_through_its_gaits_without_a_jump_and_crouches_before_it_leaves():
    sim = start({"flock.count": 20, "perching": {"stop_mode": True, "min_rest": 1, "takeoff_rate": 2}}, "pole")
    history = [frame.birds for frame in frames(sim, 20)]
    places = np.array([gaits(birds) for birds in history])
    states = np.array([birds.states for birds in history])
    assert np.abs(np.diff(places, axis=0)).max() < 0.35
    lands = (states[:-1] == 1) & (states[1:] == 2)
    leaves = (states[:-1] == 2) & (states[1:] == 3)
    assert leaves.sum() > 5
    assert places[1:][lands] == pytest.approx(3, abs=0.06)
    assert places[:-1][leaves].min() > 4.8
    rises = np.array([birds.headings[:, 1] for birds in history])
    assert rises[(states == 1) & (places > 2.9)].min() > -0.35, "it comes in level, and not nose down"
