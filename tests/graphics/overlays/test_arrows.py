import numpy as np
import pytest

from flock3d.graphics.arrows import steering_arrows, steering_overlay
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, start


def test_the_arrows_add_up_to_their_sum():
    frame = fly(start({"look.selected": 0, "flock.count": 80}), 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("flock3d.graphics.arrows.MIN_LENGTH", -1)
        vectors = {each.name: each.vector for each in steering_arrows(frame, frame.find(0), frame.steering)}
    assert vectors.pop("velocity") == pytest.approx(frame.birds.velocities[0] / 13)
    total = vectors.pop("sum")
    assert np.linalg.norm(total) > 0.05
    assert sum(vectors.values()) == pytest.approx(total, abs=1e-5)


@pytest.mark.parametrize("distance", [2, 40, 900])
def test_the_arrows_stay_in_the_picture_and_are_long_from_any_distance(distance):
    frame = fly(start({"look.selected": 0, "flock.count": 80}), 1)
    size = (960, 720)
    centred = Camera(frame.find(0).position, distance, 0, 30, 45)
    for right, up in [(0, 0), (1.1, 0), (-1.1, 0), (0, 0.8)]:
        camera = centred.moved(-distance * centred.tan_half_fov * np.array([right, up]) @ centred.axes[:2])
        lines, labels = steering_overlay(frame, camera, size, 15)
        tips = camera.project(np.vstack([each[:, 3:6] for each in lines if each[0, 10] > 1 and len(each) == 3]))[0]
        assert (np.abs(tips) < (4 / 3, 1)).all()
        assert {"sum", "velocity", "cohesion"} <= {label.text for label in labels}
        assert right or up or np.linalg.norm(tips, axis=1).max() > 0.2
