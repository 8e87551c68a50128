"""What a class has to be able to read."""

import itertools

import numpy as np
import pytest

import flock3d
from flock3d.app.window.offscreen import pictures
from flock3d.graphics.arrows import arrows, steering_arrows
from flock3d.graphics.debug_draw import color_of
from flock3d.graphics.director import wanted_camera
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.labels import in_words
from tests.helpers import RULES, fly, frames, start

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SEEN_WITH = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("eyes", SEEN_WITH)
def test_the_three_rules_colours_are_far_apart_with_colour_blindness(eyes):
    seen = [(SEEN_WITH[eyes] @ np.array(color_of(rule)[:3]) ** 2.2).clip(0, 1) ** (1 / 2.2) for rule in RULES]
    assert min(np.linalg.norm(first - second) for first, second in itertools.combinations(seen, 2)) > 0.55


@pytest.mark.usefixtures("gl")
def test_on_the_plain_stage_a_bird_is_large_and_dark_on_a_light_ground():
    alone = {"flock.count": 1, "start.positions": [[0, 13, 0]], "start.velocity": [0, 0, 8], "look.guides": False}
    scene = flock3d.load_scene("boids", alone | {"look.stage": "plain", "camera": {"pitch": 90, "yaw": 0}})
    (picture,) = pictures(scene, [0], (720, 720))
    grey = np.asarray(picture.convert("L"))
    assert np.median(grey) > 235
    assert 18 < np.ptp(np.nonzero(grey < 130)[1]) < 32


def test_the_arrows_add_up_to_their_sum():
    frame = fly(start({"look.selected": 0, "flock.count": 80}), 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("flock3d.graphics.arrows.SLIGHT", -1)
        spans = {each.name: each.span for each in steering_arrows(frame, frame.find(0), frame.steering)}
    assert spans.pop("velocity") == pytest.approx(frame.birds.velocities[0] / 13)
    total = spans.pop("sum")
    assert (sum(spans.values()), np.linalg.norm(total) > 0.05) == (pytest.approx(total, abs=1e-5), True)


@pytest.mark.parametrize("distance", [2, 40, 900])
def test_the_arrows_stay_in_the_picture_and_are_long_from_any_distance(distance):
    frame, size = fly(start({"look.selected": 0, "flock.count": 80}), 1), (960, 720)
    centred = Camera(frame.find(0).position, distance, 0, 30, 45)
    for right, up in [(0, 0), (1.1, 0), (-1.1, 0), (0, 0.8)]:
        camera = centred.moved(-distance * centred.spread * np.array([right, up]) @ centred.axes[:2])
        lines, labels = arrows(frame, camera, size, 15)
        tips = camera.project(np.vstack([each[:, 3:6] for each in lines if each[0, 10] > 1 and len(each) == 3]))[0]
        assert (np.abs(tips) < (4 / 3, 1)).all()
        assert {"sum", "velocity", "cohesion"} <= {label.text for label in labels}
        assert right or up or np.linalg.norm(tips, axis=1).max() > 0.2


@pytest.mark.parametrize("name", ["meadow", "tour", "pole", "boids"])
def test_the_default_view_keeps_the_flock_in_the_picture(name):
    aspect, shares = (1280 - 322) / 720, []
    for frame in frames(start(scene=name), 30, every=60):
        places, _ = wanted_camera(frame, aspect).project(frame.birds.positions)
        shares.append((np.abs(places) < (aspect, 1)).all(axis=1).mean())
    assert np.mean(shares) > 0.96


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("alignment.enabled", False, "alignment off"),
        ("cohesion.radius", 6.0, "cohesion radius 6 m"),
        ("flock.count", 25, "flock size 25"),
        ("predators.count", 2, "predators 2"),
        ("trees.1.height", 9.5, "tree 2 height 9.5 m"),
        ("goal.position", [0, 1.5, 0], "heading position 0, 1.5, 0 m"),
        ("species.terns", None, "no terns"),
        ("obstacles", [{}, {}], "obstacles: 2"),
    ],
)
def test_a_caption_has_plain_words(key, value, words):
    assert in_words(key, value) == words
