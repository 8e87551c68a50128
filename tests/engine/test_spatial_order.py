import numpy as np
import pytest

from flock3d.engine.backends import glsl, llvm


@pytest.mark.parametrize(("engine", "max_side"), [(llvm, 2.6), pytest.param(glsl, 3.2, marks=pytest.mark.gpu)])
def test_in_spatial_order_a_tile_is_about_as_small_as_eight_birds_allow(engine, max_side):
    positions = np.random.default_rng(1).random((3, 8000)).astype(np.float32) * 20
    order = engine.spatial_order(positions)
    assert sorted(order) == list(range(8000))
    assert np.ptp(positions[:, order].reshape(3, -1, 8), axis=2).max(axis=0).mean() < max_side  # their cube's side is 2
