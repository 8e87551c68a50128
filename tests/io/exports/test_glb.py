from pathlib import Path

import numpy as np
import pytest

from flock3d import Flock3DError
from flock3d.geometry.models.reading import read_model
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, frames, norm, start
from tests.io.exports.helpers import open_shot, write_shot

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_in_a_glb_a_bird_that_is_not_there_has_no_size(tmp_path):
    sim = start({"flock.count": 1, "events": [{"time": 1, "set": {"flock.count": 2}}]})
    write_shot(open_shot(tmp_path / "a.glb", sim.scene, 2), frames(sim, 2, every=30))
    rig = read_model(tmp_path / "a.glb").rig
    placements = rig.placement(1, rig.animations["flight"], np.array([0, 0.5, 1, 2]))
    assert norm(placements[:, :3, 0]) == pytest.approx([0, 0, 0.8, 0.8])
    assert placements[-1, :3, 3] == pytest.approx(fly(sim, 0).birds.positions[1])


def test_a_glb_refuses_a_shifted_lens():
    frame = start({"flock.count": 1}).frame
    with pytest.raises(Flock3DError, match="shifted"), open_shot(Path("a.glb"), frame.scene, 1) as add:
        add(frame, Camera(np.zeros(3), 9, 0, 0, 40, shift=(0.1, 0)))
