"""The tree as it is drawn, around the skeleton that birds perch on."""

import hashlib

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

from flock3d.geometry.limbs import NONE, curved_limbs, straight_limbs
from flock3d.geometry.scenery import Detail
from flock3d.geometry.shoots import grow_shoots, grow_spurs, grow_stubs
from flock3d.geometry.wood import wood_mesh
from flock3d.scene.world.perches import STANDING_HEIGHT
from flock3d.scene.world.surfaces import scenery_surfaces
from tests.helpers import RELEASED_MEADOW, norm, start


def world_of(seed):
    return start({"flock.count": 1, "trees": [{"seed": seed}]}).frame.world


def test_a_stored_scene_keeps_its_skeleton_and_its_perches():
    world = start(scene=RELEASED_MEADOW).frame.world
    arrays = (world.branches.ends, world.branches.radii, world.perches.positions)
    assert (
        hashlib.sha1(b"".join(np.ascontiguousarray(each).tobytes() for each in arrays)).hexdigest()
        == "768f2736fbf4b6e1e2490a1ad6d06d0e81820795"
    )


@pytest.mark.parametrize("name", ["meadow", "tour"])
def test_there_is_a_perch_for_every_bird(name):
    frame = start(scene=name).frame
    assert len(frame.world.perches) >= len(frame.birds)


def limbs_of(world):
    tree = world.trees[0]
    straight = straight_limbs(tree.starts, tree.ends, tree.radii, tree.end_radii)
    return straight, curved_limbs(straight, world.perches.branches, world.perches.positions.T)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_limbs_curve_and_taper_and_each_is_carried_on_by_one_leader_of_its_own_thickness(seed):
    straight, limbs = limbs_of(world_of(seed))
    bows = norm(limbs.paths - straight.paths).max(axis=1) / straight.lengths
    assert 0.04 < np.median(bows) < bows.max() < 0.75
    assert (np.diff(limbs.radii) < 0).all()
    leaders = np.flatnonzero(limbs.predecessors != NONE)
    parents = limbs.predecessors[leaders]
    assert sorted(parents) == list(range(len(parents))), "all but the last generation"
    assert limbs.paths[leaders, 0] == pytest.approx(limbs.paths[parents, -1], abs=1e-6)
    assert limbs.radii[leaders, 0] == pytest.approx(limbs.radii[parents, -1])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_lateral_starts_inside_older_and_thicker_wood_and_no_spur_passes_through_a_bird(seed):
    world = world_of(seed)
    _, limbs = limbs_of(world)
    perches = world.perches.positions.T
    spurs = grow_spurs(limbs, 500, perches, 0.15)
    assert len(spurs.paths) > 200
    assert KDTree(perches).query(spurs.paths)[0].min() > 0.15
    bearers, along = np.arange(len(limbs.paths)).repeat(201), np.tile(np.linspace(0, 1, 201), len(limbs.paths))
    axes, radii = limbs.at(bearers, along), limbs.radii_at(bearers, along)
    grown = limbs.extended(spurs).extended(grow_stubs(limbs, 100))
    laterals = np.flatnonzero(grown.predecessors == NONE)[1:]
    distances, nearby = KDTree(axes).query(grown.paths[laterals, 0], 40)
    is_parent = (bearers[nearby] < laterals[:, None]) & (radii[nearby] > grown.radii[laterals, :1])
    assert (is_parent & (distances < radii[nearby])).any(axis=1).all()


def test_a_lateral_swells_into_its_parent_and_is_shaded_as_one_surface_with_it():
    """A T, whose stem runs along z from a parent along x."""
    starts, ends = np.array([(-1, 5, 0), (0, 5, 0)]), np.array([(1, 5, 0), (0, 5, 0.8)])
    limbs = straight_limbs(starts, ends, np.array([0.1, 0.05]), np.array([0.1, 0.05]))
    widths, leans = [], []
    for is_gnarled in (False, True):
        wood = wood_mesh(limbs, (1, 1, 1), Detail.LAVISH, is_gnarled)
        x, y, z = (wood.positions - starts[1]).T
        at_fork = (np.abs(x) < 0.09) & (np.hypot(y, z) > 0.1) & (z > 0.115) & (z < 0.135)
        widths.append(np.hypot(x, y)[at_fork].mean())
        leans.append(wood.normals[at_fork, 2].mean())
    assert (widths[0], leans[0]) == pytest.approx((0.05, 0), abs=1e-6)
    assert widths[1] > 0.052
    assert leans[1] > 0.4


@pytest.mark.parametrize(("seed", "detail"), [(1, Detail.NEAR), (2, Detail.NEAR), (3, Detail.LAVISH)])
def test_every_birds_feet_are_on_the_wood_that_is_drawn(seed, detail):
    world = world_of(seed)
    wood = scenery_surfaces(world, detail)["wood"]
    feet = world.perches.positions.T - (0, STANDING_HEIGHT * world.wingspan, 0)
    triangles = wood.positions[wood.faces]
    nearby = KDTree(triangles.mean(axis=1)).query(feet, 40)[1]
    closest = trimesh.triangles.closest_point(triangles[nearby.ravel()], feet.repeat(40, axis=0))
    assert norm(closest.reshape(-1, 40, 3) - feet[:, None]).min(axis=1).max() < 0.02


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shoots_grow_from_wood_into_the_gaps_of_the_crown_and_no_farther(seed):
    tree = world_of(seed).trees[0]
    limbs = straight_limbs(tree.starts, tree.ends, tree.radii, tree.end_radii)
    paths = grow_shoots(limbs).paths
    assert len(paths) > 50
    for index, path in enumerate(paths):
        older_wood = np.vstack([limbs.paths, paths[:index]])
        assert norm(older_wood - path[0]).min() < 1e-6
    tips = paths[:, -1]
    assert KDTree(tree.ends[1:]).query(tips)[0].min() > 0.05 * tree.ends[:, 1].max()
    assert (tips > tree.ends.min(axis=0)).all()
    assert (tips < tree.ends.max(axis=0)).all()


def test_leaves_grow_on_twigs_and_the_wood_faces_outward():
    wood, leaves, _ = scenery_surfaces(world_of(1), Detail.LAVISH).values()
    stalks = leaves.positions[leaves.grain[:, 0] == 0][::50]
    assert KDTree(wood.positions).query(stalks)[0].max() < 0.3, "half the length between a twig's rings"
    first, second, third = np.moveaxis(wood.positions[wood.faces], 1, 0)
    assert ((np.cross(second - first, third - first) * wood.normals[wood.faces[:, 0]]).sum(axis=1) >= 0).mean() > 0.98


def test_a_seedling_and_a_giant_with_no_perches_get_finite_meshes_of_about_the_same_size():
    counts = []
    for height in (1, 100):
        world = start(
            {"flock.count": 1, "world.size": [300] * 3, "trees": [{"height": height, "perches": 0}]}
        ).frame.world
        wood = scenery_surfaces(world, Detail.LAVISH)["wood"]
        assert np.isfinite([wood.positions, wood.normals]).all()
        counts.append(len(wood.faces))
    assert counts[1] == pytest.approx(counts[0], rel=0.05)


@pytest.mark.parametrize("detail", [Detail.EXPORTED, Detail.LAVISH])
def test_a_leaf_of_any_size_runs_from_zero_to_one_along_its_midrib(detail):
    """Its shader trims away whatever lies past the tip."""
    along = scenery_surfaces(world_of(1), detail)["leaves"].grain[:, 0]
    assert (along.min(), along.max()) == (0, 1)
