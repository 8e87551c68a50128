"""Animated meshes in the picture."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

from flock3d.graphics.quality import LOW
from flock3d.scene.camera.orbit import Camera
from tests.animated_files import block, sliding, swinging_arm
from tests.helpers import start

VIEW = {"flock.count": 0, "camera": {"target": [0, 3, 0], "distance": 16, "pitch": 50}, "look.sun": [60, 40]}
SIZE = (160, 120)


@pytest.mark.parametrize("kind", ["rigid", "skinned"])
def test_it_is_drawn_with_its_shadow_like_a_still_mesh_in_that_pose_while_the_camera_rests(render, tmp_path, kind):
    path, faces, vertices_at = swinging_arm(tmp_path / "thing.glb")
    if kind == "rigid":
        bar = block(6, 1, 1, at=(0, 5, 0))
        path, faces = sliding(tmp_path / "thing.glb", bar, [0, 1], [(0, 0, 0), (0, 0, -4)]), bar.faces

        def vertices_at(time):
            return bar.vertices - (0, 0, 4 * time)

    frame = start(VIEW | {"meshes": [{"path": path, "avoid": False}]}).frame
    camera = Camera.of_scene(frame.scene, 4 / 3)
    first, later = (render(replace(frame, time=time), camera, SIZE, quality=LOW) for time in (0, 0.8))
    trimesh.Trimesh(vertices_at(0.8), faces, process=False).export(tmp_path / "still.glb")
    still = start(VIEW | {"meshes": [{"path": str(tmp_path / "still.glb"), "avoid": False}]}).frame
    expected = render(replace(still, time=0.8), camera, SIZE, quality=LOW)

    def differing(a, b):
        return np.count_nonzero(abs(a - b).max(axis=2) > 25)

    assert differing(first, later) > 300
    assert differing(later, expected) < 0.1 * differing(first, later)
