import numpy as np

from flock3d.graphics.quality import LOW, MEDIUM
from flock3d.scene.camera.orbit import Camera
from tests.helpers import start

EMPTY = {"flock.count": 0, "look.guides": False}


def test_the_sky_is_the_same_copied_as_drawn_while_the_camera_tracks(render):
    frame = start(EMPTY).frame
    cameras = [Camera(np.array([x, 9.0, 0]), 30, 0, -10, 45) for x in (0, 5, 10, 15)]
    *_, copied = (render(frame, each, quality=MEDIUM) for each in cameras)
    render(frame, quality=LOW, size=(8, 8))
    assert np.array_equal(copied, render(frame, cameras[-1], quality=MEDIUM))


def test_the_background_is_the_same_copied_as_drawn_and_follows_every_change(render):
    sim = start({"flock.count": 50}, "meadow")
    for change in ({}, {"look.time_of_day": 19}, {"trees.0.height": 8}, {"camera.yaw": 50}, {"look.clouds": 1}):
        before = render(sim.frame, quality=MEDIUM)
        sim.set(change)
        drawn, *copied = (render(sim.frame, quality=MEDIUM) for _ in range(4))
        assert all(np.array_equal(drawn, each) for each in copied)
        assert np.array_equal(drawn, before) == (not change)
