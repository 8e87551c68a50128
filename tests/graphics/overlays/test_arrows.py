from itertools import combinations

import numpy as np
import pytest

from flock3d.graphics.arrows import steering_arrows, steering_overlay
from flock3d.graphics.overlays.text_layout import Rect, TextLayout
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, start


def test_the_arrows_add_up_to_their_sum():
    frame = fly(start({"look.selected": 0, "flock.count": 80, "look.all_arrows": True}), 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("flock3d.graphics.arrows.MIN_LENGTH", -1)
        vectors = {each.name: each.vector for each in steering_arrows(frame, frame.find(0), frame.steering)}
    assert vectors.pop("going this way") == pytest.approx(frame.birds.velocities[0] / 13)
    total = vectors.pop("total push")
    assert np.linalg.norm(total) > 0.05
    assert sum(vectors.values()) == pytest.approx(total, abs=1e-5)


@pytest.mark.parametrize("distance", [2, 40, 900])
def test_the_arrows_stay_in_the_picture_and_are_long_from_any_distance(distance):
    frame = fly(start({"look.selected": 0, "flock.count": 80, "look.all_arrows": True}), 1)
    size = (960, 720)
    centred = Camera(frame.find(0).position, distance, 0, 30, 45)
    for right, up in [(0, 0), (1.1, 0), (-1.1, 0), (0, 0.8)]:
        camera = centred.moved(-distance * centred.tan_half_fov * np.array([right, up]) @ centred.axes[:2])
        layout = TextLayout(size, 15)
        lines = steering_overlay(frame, camera, layout)
        tips = camera.project(np.vstack([each[:, 3:6] for each in lines if each[0, 10] > 1 and len(each) == 3]))[0]
        assert (np.abs(tips) < (4 / 3, 1)).all()
        assert len(layout.boxes) >= len(tips) / 6
        assert right or up or np.linalg.norm(tips, axis=1).max() > 0.2


def test_unless_all_are_asked_for_there_are_the_three_strongest_and_the_velocity():
    frame = fly(start({"look.selected": 0, "flock.count": 80}, "meadow"), 1)
    by_strength = sorted(frame.steering.contributions, key=lambda each: -np.linalg.norm(each.granted))
    assert by_strength[3].granted.any()
    names = [arrow.name for arrow in steering_arrows(frame, frame.find(0), frame.steering)]
    assert names == [*(each.name for each in by_strength[:3]), "going this way"]


@pytest.mark.parametrize(("size", "em"), [((960, 720), 15), ((560, 300), 26), ((200, 90), 26)])
def test_no_label_overlaps_another_or_a_card_or_leaves_the_picture(size, em):
    rng = np.random.default_rng(0)
    frame = fly(start({"look.selected": 0, "flock.count": 80, "look.all_arrows": True}, "meadow"), 1)
    for _ in range(25):
        camera = Camera(frame.find(0).position + rng.uniform(-6, 6, 3), 40, *rng.uniform(0, 80, 2), 45)
        corner = rng.uniform(0, size)
        card = Rect(*corner, *(corner + np.divide(size, 3)))
        layout = TextLayout(size, em, [card])
        steering_overlay(frame, camera, layout)
        rects = [box.rect for box in layout.boxes]
        assert len(rects) > 4 or size[0] < 500
        assert all(min(each) >= 0 and each.right <= size[0] and each.bottom <= size[1] for each in rects)
        for first, second in combinations([card, *rects], 2):
            assert (np.minimum(first[2:], second[2:]) <= np.maximum(first[:2], second[:2])).any()
