"""Shots and loops of a run with births and deaths."""

from pathlib import Path

import numpy as np
import pytest
from pxr import Usd, UsdGeom

from flock3d import behavior
from flock3d.geometry.models.reading import read_model
from flock3d.io.exports.glb import shot as glb_shot
from tests.helpers import frames, norm, start
from tests.io.exports.helpers import open_shot, write_shot

pytestmark = pytest.mark.usefixtures("in_empty_folder")
SETTINGS = {
    "engine": "numpy",
    "dt": 0.1,
    "flock.count": 5,
    "flock.model.path": "sphere",
    "behaviors.relay.enabled": True,
}
OPTIONS = "boids --set engine=numpy --set dt=0.1 --birds 5 --set behaviors.relay.enabled=true"


@pytest.fixture(autouse=True)
def _relay():
    @behavior
    def relay(bird, until=9.0):
        """At each step one bird is replaced by its child, so the count stays and the order changes."""
        is_oldest = bird.id == bird.kin_of().first_id
        bird.spawn(is_oldest & (bird.time < until))
        bird.remove(is_oldest)


def test_usd_has_each_frame_s_birds_and_moves_none_toward_another_between_frames():
    sim = start(SETTINGS | {"behaviors.relay.until": 0.25})
    seen = list(frames(sim, 0.9))
    assert [len(frame.birds) for frame in seen] == [5, 5, 5, 5, 4, 3, 2, 1, 0, 0]
    write_shot(open_shot(Path("a.usdc"), sim.scene, 10, birds_only=True), seen)
    stage = Usd.Stage.Open("a.usdc")
    birds = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    for number, frame in enumerate(seen, 1):
        assert list(birds.GetIdsAttr().Get(number)) == list(birds.GetIdsAttr().Get(number + 0.9)) == [*frame.birds.ids]
        assert len(birds.GetProtoIndicesAttr().Get(number)) == len(frame.birds)
        at_frame, later = (np.reshape(birds.GetPositionsAttr().Get(number + share), (-1, 3)) for share in (0, 0.9))
        np.testing.assert_array_equal(at_frame, frame.birds.positions)
        assert (norm(later - at_frame) < 0.1 * sim.scene.flock.max_speed).all()
    assert norm(birds.GetAngularVelocitiesAttr().Get(2)).max() > 0


def test_a_glb_has_a_node_for_every_bird_with_a_size_while_it_lives():
    sim = start(SETTINGS)
    seen = list(frames(sim, 0.3))
    write_shot(open_shot(Path("a.glb"), sim.scene, 10, birds_only=True), seen)
    rig = read_model(Path("a.glb")).rig
    for id in range(8):
        sizes = norm(rig.placement(id, rig.animations["flight"], np.arange(4) / 10)[:, :3, 0])
        assert (sizes > 1e-3).tolist() == [id in frame.birds.ids for frame in seen]


def test_a_glb_with_too_many_births_stops_at_once_and_writes_nothing(flock3d, monkeypatch):
    monkeypatch.setattr(glb_shot, "MAX_BIRDS", 7)
    message = flock3d(f"run {OPTIONS} --seconds 5 --fps 10 --alone -o a.glb", status=2)
    assert "8 birds in 50 frames, counting those that are gone" in message
    assert not list(Path().iterdir())


def test_a_loop_stops_at_its_first_birth_and_writes_nothing(flock3d):
    message = flock3d(f"run {OPTIONS} --start 0.5 --seconds 60 --loop -o t.csv", status=2)
    assert "some are born or removed at 0.6 s" in message
    assert not list(Path().iterdir())
