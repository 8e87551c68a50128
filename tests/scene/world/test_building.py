"""Moving one thing rebuilds only that, and gives the world that a fresh start would."""

import numpy as np
import pytest
import trimesh
from scipy.spatial.distance import pdist

from flock3d.scene.world import box, building, distance_fields, mesh_perches, perch_layout, perch_sites
from tests.helpers import bits, fly, frames, perched, start

BESIDE = {"flock.count": 200, "obstacles": [{"center": [14, 12, 6], "radius": 3}], "trees": [{"position": [-20, 0, 9]}]}
MOVES = {
    "an obstacle": {"obstacles.0.center": [-3, 14, -2]},
    "a mesh": {"meshes.0.position": [9, 0, -12], "meshes.0.rotation": [0, 70, 0]},
    "a tree": {"trees.0.position": [-14, 0, -9]},
}


def eased(changes, more=None):
    return start(BESIDE | {"events": [{"time": 2, "over": 1, "set": changes}], "dt": 0.05} | (more or {}), "tower")


def forget_caches():
    box.Box.of.cache_clear()
    for module in (building, perch_layout, perch_sites):
        for each in vars(module).values():
            getattr(each, "cache_clear", lambda: None)()


@pytest.mark.parametrize("moved", MOVES)
def test_a_move_finds_no_perches_and_bakes_no_field_anew_and_no_bird_ends_up_inside(moved, monkeypatch):
    sim = eased(MOVES[moved], {"goal": {"weight": 3, "position": [3, 12, -3]}})
    fly(sim, 2)
    for module, name in ((mesh_perches, "_candidates"), (perch_sites, "perches_along"), (distance_fields, "cached")):
        monkeypatch.setattr(module, name, lambda *_, name=name: pytest.fail(f"{name} was called"))
    for frame in frames(sim, 1):
        assert frame.world.is_free(frame.birds.positions.T).all()
    fresh = start(BESIDE | MOVES[moved], "tower").frame.world
    assert np.array_equal(sim.frame.world.perches.positions, fresh.perches.positions)


@pytest.mark.parametrize("moved", MOVES)
def test_no_bit_depends_on_what_is_cached(moved):
    warm, cold = (eased(MOVES[moved], {"perching": {"stop_mode": True, "radius": 30}}) for _ in range(2))
    fly(warm, 2.5), fly(cold, 2)
    for _ in range(10):
        forget_caches()
        cold.step()
    assert bits(cold.frame) == bits(warm.frame)


def test_a_meshs_perches_move_and_turn_with_it_and_its_birds_ride_along():
    sim = start({"flock.count": 60, "dt": 0.05, "perching": {"stop_mode": True, "min_rest": 99}}, "tower")
    before = fly(sim, 15)
    sitting = perched(before)
    sim.set("meshes.0.position", [0.1, 0, 0])
    assert sitting.sum() > 20
    assert sim.frame.birds.positions[sitting] - before.birds.positions[sitting] - (0.1, 0, 0) == pytest.approx(
        0, abs=1e-4
    )
    sim.set("meshes.0.rotation", [0, 90, 0])
    (x, y, z), (ahead, _, aside) = before.world.perches.positions, before.world.perches.facings
    assert sim.frame.world.perches.positions == pytest.approx(np.array([z + 0.1, y, -x]), abs=1e-4)
    assert sim.frame.world.perches.facings == pytest.approx(np.array([aside, 0 * y, -ahead]), abs=1e-4)


def test_a_mesh_that_is_partly_blocked_has_its_perches_elsewhere():
    world = start({"obstacles": [{"center": [5, 14, 0], "radius": 6}], "meshes.0.perches": 60}, "tower").frame.world
    assert (len(world.perches), world.unreachable_perches) == (60, 0)
    assert np.linalg.norm(world.perches.positions.T - (5, 14, 0), axis=1).min() > 6.3


def test_a_plain_far_wider_than_the_box_has_its_perches_in_the_box_and_none_under_a_house(tmp_path):
    trimesh.creation.box([500, 2, 500]).export(tmp_path / "plain.stl")
    trimesh.creation.box([30, 8, 30]).export(tmp_path / "house.stl")
    plain = {"path": str(tmp_path / "plain.stl"), "position": [100, 0, 0], "rotation": [0, 30, 0], "perches": 60}
    world = start({"meshes": [plain, {"path": str(tmp_path / "house.stl"), "position": [0, 4, 0]}]}).frame.world
    points = world.perches.positions
    assert points.shape[1] == 60
    assert not world.box.outside_walls(points).any()
    assert np.abs(points[::2]).max(axis=0).min() > 15
    assert pdist(points.T).min() > 0.99 * world.wingspan


def test_a_ground_that_slides_over_birds_buries_none(tmp_path):
    corners = [(-20, 0, -20), (-20, 0, 20), (20, 25, 20), (20, 25, -20)]
    trimesh.Trimesh(corners, [[0, 1, 2], [0, 2, 3]], process=False).export(tmp_path / "ramp.obj")
    sim = start({"meshes": [{"path": str(tmp_path / "ramp.obj"), "position": [-20, 0, 0]}]})
    for x in range(-19, 0):
        sim.step()
        sim.set("meshes.0.position", [x, 0, 0])
        assert sim.frame.world.is_free(sim.frame.birds.positions.T).all()


def test_letters_stay_on_a_page_that_changes_a_little():
    sim = start(scene="notebook")
    sim.step(5)
    sim.set("text.size", 0.999 * sim.frame.world.page.em)
    assert perched(sim.frame).all()
