import numpy as np
import pytest

import flock3d
from flock3d.app.window.offscreen import pictures


@pytest.mark.usefixtures("gl")
def test_on_the_plain_stage_a_bird_is_large_and_dark_on_a_light_ground():
    alone = {"flock.count": 1, "start.positions": [[0, 13, 0]], "start.velocity": [0, 0, 8], "look.guides": False}
    scene = flock3d.load_scene("boids", alone | {"look.stage": "plain", "camera": {"pitch": 90, "yaw": 0}})
    (picture,) = pictures(scene, [0], (720, 720))
    grey = np.asarray(picture.convert("L"))
    assert np.median(grey) > 235
    assert 18 < np.ptp(np.nonzero(grey < 130)[1]) < 32
