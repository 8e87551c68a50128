import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from flock3d.geometry.bvh import BVH
from tests.helpers import crossings, norm


@given(st.integers(0, 1000), st.integers(1, 40))
def test_the_bvh_finds_what_trying_every_triangle_does(seed, count):
    random = np.random.default_rng(seed)
    corners, paths = random.normal(size=(count, 3, 3)).astype("f4").astype(float), 2 * random.normal(size=(2, 20, 3))
    tree = BVH.of(corners)
    nearest = [
        norm(trimesh.triangles.closest_point(corners, np.tile(each, (count, 1))) - each).min() for each in paths[0]
    ]
    assert norm(tree.offsets(paths[0].T, 99).T) == pytest.approx(nearest)
    assert tree.count_crossings(paths[0].T, paths[1].T)[0].sum() == crossings(paths, corners)
