from functools import cache

import numpy as np
import pytest

from flock3d.graphics.director import Director
from tests.helpers import RELEASED_MEADOW, degrees_between, frames, norm, start

MODES = ["auto", "track", "chase", "predator", "eyes", "orbit"]


@cache
def filmed(mode, seconds=4):
    """Frames and their cameras: one of the free camera, and then some seconds of the mode."""
    sim = start({"flock.count": 30, "look.selected": 7}, RELEASED_MEADOW)
    director = Director()
    shots = [(sim.frame, director.camera(sim.frame, 1.5, 1 / 60))]
    sim.set({"camera": {"mode": mode, "target": None, "distance": None} if mode == "auto" else {"mode": mode}})
    return shots + [(frame, director.camera(frame, 1.5, 1 / 60)) for frame in frames(sim, seconds)]


@pytest.mark.parametrize("mode", MODES)
def test_moves_are_eased_and_never_go_underground(mode):
    cameras = [camera for _, camera in filmed(mode)]
    eyes = np.array([camera.eye for camera in cameras])
    aheads = np.array([camera.axes[2] for camera in cameras])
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
