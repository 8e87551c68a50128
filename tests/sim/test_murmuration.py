import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from tests.helpers import fly, frames, mean_over, norm, polarization, start


def largest_group(positions):
    links = KDTree(positions).query_pairs(5, output_type="ndarray")
    labels = connected_components(coo_array((np.ones(len(links)), links.T), (len(positions),) * 2), directed=False)[1]
    return positions[labels == np.bincount(labels).argmax()]


def test_the_murmuration_is_one_dense_sheet_that_keeps_changing():
    sim = start(scene="murmuration")
    fly(sim, 10)
    moments = list(frames(sim, 60, every=75))
    groups = [largest_group(frame.birds.positions) for frame in moments]
    long, _, thin = np.array([np.linalg.svd(group - group.mean(axis=0), compute_uv=False) for group in groups]).T
    assert np.mean([len(group) for group in groups]) >= 0.85 * 10_000
    assert np.median(long / thin) > 3.5, "a ball"
    assert np.ptp(long / thin) > 2, "always the same shape"
    assert np.mean([polarization(frame) for frame in moments]) > 0.7, "a cloud or a mill"
    assert min(frame.birds.positions[:, 1].min() for frame in moments) > 0


def test_a_roost_keeps_the_flock_over_it_at_its_height():
    def strays(weight):
        roost = {"weight": weight, "position": [0, 40, 0], "radius": 15}
        sim = start({"flock.count": 30, "world.boundary": "open", "roost": roost, "dt": 0.05})
        fly(sim, 20)
        offsets = sim.frame.birds.positions - (0, 40, 0)
        return mean_over(sim, lambda frame: norm(frame.birds.positions[:, ::2]).mean(), 10), offsets[:, 1].mean()

    (out, up), (control_out, control_up) = strays(1), strays(0)
    assert out < 25 < 80 < control_out
    assert up == pytest.approx(0, abs=3)
    assert control_up < -10
