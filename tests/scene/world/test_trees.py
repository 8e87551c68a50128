import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from tests.helpers import start


def world_with(**tree):
    return start({"flock.count": 0, "trees": [tree]}).frame.world


def test_a_tree_is_one_piece_of_the_height_and_at_the_place_asked():
    branches = world_with(position=[5, 0, -4], height=11).branches
    assert branches.starts[0].tolist() == [5, 0, -4]
    assert branches.ends[:, 1].max() == pytest.approx(11)
    gaps, parents = KDTree(branches.ends).query(branches.starts[1:])
    assert gaps.max() < 1e-5
    assert (branches.radii[1:] < branches.radii[parents]).all()


def test_each_seed_grows_its_own_tree():
    first, again, other = (
        world_with(seed=seed, height=height).branches for seed, height in ((3, 12), (3, 12.0001), (4, 12))
    )
    assert np.allclose(first.ends, again.ends, atol=1e-3)
    assert not np.allclose(first.ends[:20], other.ends[:20], atol=0.1)


@pytest.mark.parametrize("asked", [0, 1, 10, 160, 300])
def test_a_tree_seats_as_many_as_asked_a_wingspan_apart(asked):
    perches = world_with(perches=asked).perches
    assert len(perches) == asked
    assert pdist(perches.positions.T).min(initial=1) >= 0.8


def test_no_perch_lies_outside_the_box():
    world = world_with(position=[27, 0, 0])
    assert 0 < len(world.perches) < 160
    assert world.perches.positions[0].max() < 28


@pytest.mark.parametrize(("name", "table"), [("meadow", "trees"), ("pole", "poles")])
def test_the_bundled_scenes_seat_all_they_ask_for(name, table):
    frame = start(scene=name).frame
    assert len(frame.world.perches) == frame.scene.get(f"{table}.0.perches")
