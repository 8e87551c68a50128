"""Hiding birds and resizing them changes those birds in the picture, and nothing else."""

from dataclasses import replace

import numpy as np
import pytest

from flock3d.app.filming import film
from flock3d.engine.opengl.device import use_drawing_context
from flock3d.graphics.overlays.trails import Trails
from flock3d.graphics.quality import HIGH, LOW, MEDIUM
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.keys import with_changes
from flock3d.scene.world.perches import STANDING_HEIGHT
from tests.helpers import GPU, bits, fly, frames, start, with_birds

ENGINES = pytest.mark.parametrize("engine", ["numba", GPU])
SIZE = (160, 120)


@pytest.fixture(autouse=True)
def drawn_from_the_engines_buffers(gl, request):
    if request.node.get_closest_marker("gpu"):
        with use_drawing_context(gl):
            yield
    else:
        yield


def changed(frame, changes):
    return replace(frame, scene=with_changes(frame.scene, changes))


def hiding(frame, ids):
    return changed(frame, {"look.hidden": list(ids)})


@ENGINES
@pytest.mark.parametrize("mode", ["auto", "chase"])
def test_no_bit_of_the_flight_or_of_the_cameras_path_changes(engine, mode):
    def flown(changes):
        scene = start({"engine": engine, "flock.count": 30, "camera.mode": mode} | changes, "meadow").scene
        shot = film(scene, [0.11, 0.5], lambda _: 1.5, lambda _: None)
        return [(bits(frame), camera.pose) for frame, (camera,) in shot]

    later = {"time": 0.2, "set": {"look.hidden": [0, 1], "flock.model.display_scale": 0.5}}
    assert flown({"look.hidden": [0, 7], "flock.model.display_scale": 3, "events": [later]}) == flown({})


@ENGINES
@pytest.mark.parametrize("quality", [MEDIUM, replace(LOW, triangle_budget=9000)], ids=["meshes", "over budget"])
def test_only_the_hidden_birds_pixels_change(render, engine, quality):
    frame = start({"engine": engine, "flock.count": 60, "world.size": [6, 6, 6]}).frame
    camera = Camera(frame.birds.positions[9], 2, 30, 10, 60)
    everyone, others, alone = (
        render(hiding(frame, ids), camera, SIZE, quality=quality, birds_only=True)
        for ids in ([], [9], set(range(60)) - {9})
    )
    differs = (everyone != others).any(axis=2)
    assert differs.sum() > 50
    assert others.any(axis=2).sum() > 200
    assert not (differs & ~alone.any(axis=2)).any()


@ENGINES
@pytest.mark.parametrize(
    ("stage", "quality", "count", "distance"),
    [("meadow", HIGH, 40, 12), ("marsh", MEDIUM, 40, 12), ("plain", LOW, 40, 12), ("sea", LOW, 3100, 45)],
    ids=["shadows", "reflections", "paint", "coverage"],
)
def test_a_hidden_flock_leaves_no_trace(render, engine, stage, quality, count, distance):
    settings = {"engine": engine, "flock.count": count, "world.size": [8, 4, 8], "look.stage": stage}
    frame = start(settings | {"look.selected": 3}).frame
    nobody = replace(frame, species={name: birds.empty() for name, birds in frame.species.items()})
    camera = Camera(np.array([0, 1.0, 0]), distance, 0, 20, 45)
    shown, hidden, empty = (
        render(each, camera, SIZE, quality=quality) for each in (frame, hiding(frame, range(count)), nobody)
    )
    assert (shown != empty).any(axis=2).sum() > 30
    assert np.array_equal(hidden, empty)


def test_a_hidden_bird_has_no_trail():
    trails = Trails()
    for frame in frames(start({"flock.count": 2, "look.trails": 1}), 0.2):
        trails.observe(frame)
    (both,), (first,), (second,) = (trails.lines(hiding(frame, ids)) for ids in ([], [1], [0]))
    assert len(first) == len(second) == len(both) / 2 > 0


def test_a_hidden_letter_is_not_drawn(render):
    frame = fly(start(scene="notebook"), 0)
    hidden = hiding(frame, frame.birds.ids)
    assert render(frame, size=SIZE, birds_only=True).any()
    assert not render(hidden, size=SIZE, birds_only=True).any()


@pytest.mark.parametrize("scale", [0.5, 3])
def test_a_resized_bird_stands_on_the_same_spot(render, scale):
    frame = start({"flock.count": 1, "flock.model": {"path": "crow", "size": 1}}).frame
    pose = {"positions": [[0, 5 + STANDING_HEIGHT, 0]], "headings": [[1, 0, 0]], "ups": [[0, 1, 0]], "settling": [2]}
    frame = with_birds(frame, **{name: np.array(values, np.float32) for name, values in pose.items()})
    level_with_the_perch = Camera(np.array([0, 5.0, 0]), 20, 0, 0, 6)

    def rows(frame):
        image = render(frame, level_with_the_perch, (100, 300), birds_only=True)
        return np.flatnonzero(image.any(axis=(1, 2)))

    usual, resized = rows(frame), rows(changed(frame, {"flock.model.display_scale": scale}))
    assert 0 < usual[-1] - 149.5 < 7, "its toes grip a little below"
    assert resized[-1] - 149.5 == pytest.approx(scale * (usual[-1] - 149.5), abs=2)
    assert len(resized) == pytest.approx(scale * len(usual), abs=4)
