import numpy as np
import pytest

import flock3d
from flock3d.app.filming import film
from tests.helpers import norm


def test_the_camera_eases_through_its_keyframes():
    keyframes = [{"time": 1}, {"time": 2, "yaw": 270, "field_of_view": 20}, {"time": 3, "distance": 10}]
    scene = flock3d.load_scene(
        "boids", {"flock.count": 0, "camera": {"yaw": 0, "distance": 50, "keyframes": keyframes}}
    )
    poses = np.array(
        [(c.yaw % 360, c.field_of_view, c.distance) for _, (c,) in film(scene, np.arange(41) / 10, lambda _: 1.5, id)]
    )
    assert poses[::10] == pytest.approx(
        np.array([(0, 45, 50), (0, 45, 50), (270, 20, 50), (270, 20, 10), (270, 20, 10)])
    )
    turns = np.diff(poses[10:21, 0])
    assert 0 < max(turns[0], turns[-1]) < turns[5] / 4


@pytest.mark.parametrize("fps", [24, 25, 100])
def test_a_film_meets_every_keyframe_though_it_lies_between_two_steps(fps):
    times = np.arange(12) / fps
    targets = np.random.default_rng(0).uniform(5, 6, (12, 3))
    keyframes = [
        {"time": time, "target": target} for time, target in zip(times.tolist(), targets.tolist(), strict=True)
    ]
    scene = flock3d.load_scene("boids", {"flock.count": 0, "camera.keyframes": keyframes})
    filmed_targets = [camera.target for _, (camera,) in film(scene, times, lambda _: 1.5, id)]
    assert norm(filmed_targets - targets).max() < 1e-9
