"""Birds that start perched, and that sit on flat ground."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

from flock3d import Flock3DError
from tests.helpers import fly, perched, start

ON_A_POLE = {"flock.count": 10, "start.perched": True, "poles": [{"perches": 20}]}


@pytest.mark.parametrize("half_side", [6, 28, 100])
def test_birds_sit_scattered_over_a_plane_at_y_0(tmp_path, caplog, half_side):
    corners = half_side * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)])
    trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)]).export(tmp_path / "ground.glb")
    meshes = [{"path": str(tmp_path / "ground.glb"), "perches": 80}]
    sim = start({"flock.count": 80, "start.perched": True, "perching.stop_mode": True, "meshes": meshes})
    assert not caplog.records
    x, y, z = fly(sim, 1).birds.positions.T
    assert perched(sim.frame).all()
    assert y == pytest.approx(0.12)
    reach = min(half_side, 28)
    assert np.histogram2d(x, z, 3, [(-reach, reach)] * 2)[0].min() >= 3
    assert (abs(x - z) < 0.01).sum() + (np.maximum(abs(x), abs(z)) > half_side - 0.01).sum() < 3  # on the mesh's edges
    assert KDTree(np.c_[x, z]).query(np.c_[x, z], 2)[0][:, 1].min() >= 0.8


def test_a_flock_lands_on_the_ground_and_leaves_it():
    meshes = [{"path": "square", "perches": 40}]
    sim = start({"flock.count": 30, "perching.stop_mode": True, "perching.takeoff_rate": 0, "meshes": meshes})
    assert perched(fly(sim, 40)).all()
    sim.set("perching.stop_mode", False)
    assert fly(sim, 6).birds.positions[:, 1].min() > 0.5


def test_they_wait_on_their_perches_until_stop_mode_has_been_on_and_off():
    sim = start(ON_A_POLE)
    seats = sim.frame.birds.positions
    assert (fly(sim, 10).birds.positions == seats).all()
    sim.set("perching.stop_mode", True)
    fly(sim, 0.1)
    sim.set("perching.stop_mode", False)
    assert not perched(fly(sim, 2)).any()


def test_species_get_perches_of_their_own_and_each_seed_others():
    two = ON_A_POLE | {"species.crows": {"count": 10, "model.size": 1.0}}
    frame = start(two).frame
    assert len(np.unique(frame.of_flocks("positions")[:, 0])) == 20
    assert frame.species["crows"].positions[:, 1] - frame.birds.positions[:, 1] == pytest.approx(0.03, abs=1e-5)
    assert (start(two | {"seed": 2}).frame.birds.positions != frame.birds.positions).any()


def test_too_few_perches_are_refused():
    with pytest.raises(Flock3DError, match="each of the 21 birds of 'flock' must have a perch, and 20 are free"):
        start(ON_A_POLE | {"flock.count": 21})
