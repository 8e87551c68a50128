import numpy as np
import pytest

import flock3d

SMALL = {"dt": 0.1, "flock.count": 5, "shot.fps": 24}


def test_a_mark_is_added_timed_dragged_and_deleted(user):
    user.session.open(flock3d.load_scene("boids", SMALL | {"playback.paused": True, "camera.mode": "free"}), "boids")
    user.click("Marks##section")
    user.click("Add mark")
    user.type_into("marks.0.time", "9")
    assert user.scene.marks[0].when == "9 s"
    user.type_into("marks.0.frame", "240")
    grip = np.array(user.on_screen(user.scene.marks[0].position))
    user.drag(grip, grip - (0, 30))
    (mark,) = user.scene.marks
    assert mark.when == "frame 240"
    assert np.array(user.on_screen(mark.position)) == pytest.approx(grip - (0, 30), abs=1)
    user.press("delete")
    assert user.scene.marks == ()


def test_a_scene_whose_mark_is_refused_opens_paused_until_the_mark_is_dropped(user):
    user.session.open(flock3d.load_scene("boids", SMALL | {"marks": [{"frame": 2, "position": [20, 9, 0]}]}), "boids")
    user.io.delta_time = 0.1
    user.wait()
    runner = user.session.runner
    assert (runner.paused, runner.latest.time) == (True, 0)
    assert "the earliest frame that can" in user.session.notifications.current.text
    user.click("Drop the mark")
    user.wait()
    assert (runner.scene.marks, runner.latest.time > 0) == ((), True)
