import numpy as np
import pytest

from flock3d import load_scene, measure
from tests.helpers import fly, frames, mean_over, norm, polarization, start


def test_the_murmuration_is_one_dense_sheet_that_keeps_changing():
    sim = start({"flock.count": 15_000}, "murmuration")
    fly(sim, 10)
    moments = list(frames(sim, 60, every=75))
    measured = [measure(frame, shape=True) for frame in moments]
    assert np.mean([each.largest_share for each in measured]) >= 0.85
    assert np.median([each.length_ratio for each in measured]) > 3.5, "a ball"
    assert np.ptp([each.length_ratio for each in measured]) > 2, "always the same shape"
    assert np.mean([polarization(frame) for frame in moments]) > 0.7, "a cloud or a mill"
    assert min(frame.birds.positions[:, 1].min() for frame in moments) > 0


def test_it_goes_by_local_rules_alone():
    scene = load_scene("murmuration")
    assert (scene.roost.gathering, scene.roost.swell, scene.cohesion.whole_flock) == (0, 0, False)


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


@pytest.mark.parametrize("count", [500, 4000])
def test_it_starts_as_dense_at_any_size(count):
    assert measure(start({"flock.count": count}, "murmuration").frame).nearest_distance == pytest.approx(0.92, abs=0.05)
