from functools import cache

import numpy as np
import pytest

import flock3d
from flock3d.app.filming import film
from flock3d.graphics.camera_modes import wanted_camera
from flock3d.graphics.director import Director
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.files.storage import bundled_scenes
from flock3d.sim.sampling import frames_at
from tests.helpers import norm, start

ASPECT = (1280 - 322) / 720  # beside the panel
LANDS_AT_10 = {"events": [{"time": 10, "set": {"perching.stop_mode": True}}], "predators.count": 0}


def filmed(name, changes, times):
    scene = flock3d.load_scene(name, changes)
    return [(frame, camera) for frame, (camera,) in film(scene, times, lambda _: ASPECT, id)]


@cache
def landing():
    return filmed("meadow", LANDS_AT_10 | {"flock.count": 150, "dt": 1 / 30}, np.arange(300) / 10)


def share_in_view(points, camera):
    places, depths = camera.project(points)
    return ((abs(places) < (ASPECT, 1)).all(axis=1) & (depths > 0)).mean()


def test_every_bundled_scene_has_the_operator_but_for_keyframes_and_the_plain_stage():
    scenes = [flock3d.load_scene(name) for name in bundled_scenes()]
    assert all(
        (each.camera.mode == "auto") != bool(each.camera.keyframes or each.look.stage == "plain") for each in scenes
    )


@pytest.mark.parametrize(("name", "count"), [("meadow", 200), ("boids", 200), ("parallel", 100), ("murmuration", 1500)])
def test_the_flock_stays_in_the_picture_and_is_no_speck_in_it(name, count):
    shots = filmed(name, {"flock.count": count}, range(2, 24))
    assert np.mean([share_in_view(frame.birds.positions, camera) for frame, camera in shots]) > 0.93
    assert np.mean([np.ptp(camera.project(frame.birds.positions)[0], axis=0).max() for frame, camera in shots]) > 0.5


def test_after_s_it_drifts_in_to_the_tree_without_a_jolt():
    eyes = np.array([camera.eye for _, camera in landing()])
    frame, camera = landing()[-1]
    to_tree = norm(eyes - frame.world.perches.positions.mean(axis=1))
    assert to_tree[-1] < 0.65 * to_tree[100] < to_tree[120]
    assert share_in_view(frame.world.perches.positions.T, camera) > 0.95
    assert norm(np.diff(eyes, 2, axis=0)).max() / 0.1**2 < 15, "m/s²"
    assert eyes[:, 1] == pytest.approx(frame.scene.camera.height)


def test_it_lags_behind_the_framing():
    frame, camera = landing()[105]
    assert camera.distance > 1.4 * wanted_camera(frame, ASPECT).distance


@pytest.mark.parametrize("fps", [20, 47])
def test_a_window_at_any_frame_rate_has_the_films_camera_also_after_a_rewind(fps):
    sim = start(LANDS_AT_10 | {"flock.count": 150, "dt": 1 / 30}, "meadow")
    frames = list(frames_at(sim, np.arange(8 * fps + 1) / fps))
    director = Director()
    for played in (frames, frames[5 * fps :]):
        *_, camera = (director.camera(frame, ASPECT, 1 / fps) for frame in played)
        assert norm(camera.eye - landing()[80][1].eye) < 0.1
        assert camera.axes == pytest.approx(landing()[80][1].axes, abs=3e-3)


def test_it_chooses_only_what_is_not_set():
    def camera(**settings):
        ((_, camera),) = filmed("meadow", {"flock.count": 20, "camera": settings}, [1])
        return camera

    assert camera(distance=12).distance == pytest.approx(12, rel=0.1)
    assert camera(target=[1, 20, 3]).target == pytest.approx([1, 20, 3])
    assert camera(target=[1, 20, 3], distance=12).pose == Camera(np.array([1, 20, 3]), 12, 98, -10.5, 42).pose
    assert camera(keyframes=[{"target": [4, 5, 6]}]).target == pytest.approx([4, 5, 6])


@pytest.mark.parametrize("pitch", [30, 90])
def test_looking_down_it_leaves_its_height_and_still_has_the_flock(pitch):
    ((frame, camera),) = filmed("meadow", {"flock.count": 50, "camera.pitch": pitch}, [0])
    assert share_in_view(frame.birds.positions, camera) > 0.9


def test_on_the_plain_stage_it_shows_the_whole_of_a_small_box():
    shots = filmed("boids", {"flock.count": 20, "look.stage": "plain"}, [0, 2])
    assert [camera.pose for _, camera in shots] == [Camera.of_scene(shots[0][0].scene, ASPECT).pose] * 2
