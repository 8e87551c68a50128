import numpy as np
import pytest

import flock3d
from flock3d.app.filming import film
from flock3d.graphics.director import Director
from tests.helpers import degrees_between, frames, norm, start

MODES = ["track", "chase", "predator", "eyes", "orbit"]


def filmed(mode, seconds=4):
    """Frames and their cameras: a moment of the free camera, and then of the mode."""
    sim, director = start({"flock.count": 30, "look.selected": 7}, "meadow"), Director()
    shots = [(sim.frame, director.camera(sim.frame, 1.5, 1 / 60))]
    sim.set("camera.mode", mode)
    return shots + [(frame, director.camera(frame, 1.5, 1 / 60)) for frame in frames(sim, seconds)]


@pytest.mark.parametrize("mode", MODES)
def test_moves_are_eased_and_never_go_underground(mode):
    cameras = [camera for _, camera in filmed(mode)]
    eyes, aheads = np.array([camera.eye for camera in cameras]), np.array([camera.axes[2] for camera in cameras])
    assert eyes[:, 1].min() > 0
    assert norm(np.diff(eyes, axis=0)).max() < 0.06 * norm(eyes[0] - cameras[0].target)
    assert degrees_between(aheads[:-1], aheads[1:]).max() < 12
    assert norm(eyes[-1] - eyes[0]) > 1


@pytest.mark.parametrize(
    ("mode", "followed", "within"),
    [
        ("track", lambda frame: frame.birds.positions.mean(axis=0), 3),
        ("chase", lambda frame: frame.birds.positions[7], 0.01),
        ("predator", lambda frame: frame.predators.positions[0], 0.01),
    ],
)
def test_a_following_camera_keeps_its_subject_in_the_middle(mode, followed, within):
    frame, camera = filmed(mode)[-1]
    assert norm(camera.target - followed(frame)) < within


def test_the_birds_own_view_looks_out_along_its_beak():
    frame, camera = filmed("eyes")[-1]
    assert norm(camera.eye - frame.birds.positions[7]) < 0.5 * frame.scene.flock.model.size
    assert degrees_between(camera.axes[2], frame.birds.headings[7]) < 20


@pytest.mark.parametrize("mode", MODES)
def test_orbiting_and_zooming_keep_the_mode_and_flying_off_keeps_the_view(user, mode):
    user.press("p")
    user.session.change({"camera.mode": mode})
    user.wait(200)
    before = user.viewer._cameras[0]
    user.drag((1200, 650), (1170, 650), (1140, 650))
    user.wait(200)
    assert user.scene.camera.mode == mode
    turned = user.viewer._cameras[0]
    assert degrees_between(before.axes[2], turned.axes[2]) == pytest.approx(0 if mode == "eyes" else 16.5, abs=1)
    user.press("right_arrow")
    user.wait(200)
    assert user.scene.camera.mode == ("orbit" if mode == "orbit" else "free")
    assert 0 < norm(user.viewer._cameras[0].eye - turned.eye) < 1


def test_the_camera_eases_through_its_keyframes_until_it_is_moved_by_hand(user):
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
    user.session.change({"camera.keyframes": keyframes})
    user.press("left_arrow")
    assert (user.scene.camera.scripted, len(user.scene.camera.keyframes)) == (False, 3)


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
