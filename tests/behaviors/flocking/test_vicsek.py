import numpy as np
import pytest

from flock3d import measure
from tests.helpers import fly, start


@pytest.mark.parametrize("noise", [0, 2, 6])
def test_a_step_is_the_published_one(noise):
    sim = start({"vicsek.noise": noise}, "vicsek")
    sim.step(20)
    before = sim.frame.birds
    sim.step()
    (places, angles), (new_places, new_angles) = (
        (each.positions[:, ::2].astype(float), np.arctan2(each.headings[:, 2], each.headings[:, 0]))
        for each in (before, sim.frame.birds)
    )
    near = np.linalg.norm((places[:, None] - places + 5) % 10 - 5, axis=2) < 1
    errors = np.angle(np.exp(1j * new_angles) / (near @ np.exp(1j * angles)))
    assert (errors.min(), errors.max(), errors.std()) == pytest.approx(
        (-noise / 2, noise / 2, noise / 12**0.5), rel=0.05, abs=1e-5
    )
    assert (new_places - places + 5) % 10 - 5 == pytest.approx(
        0.03 * np.c_[np.cos(new_angles), np.sin(new_angles)], abs=2e-6
    )


@pytest.mark.parametrize("noise", [0.01, 2, 6.283])
def test_in_three_dimensions_the_error_is_uniform_in_a_cone(noise):
    alone = {"world.flat": False, "world.size": [5, 5, 5], "alignment.radius": 0.001, "flock.count": 4000}
    sim = start(alone | {"vicsek.noise": noise}, "vicsek")
    sim.set_state(velocities=[0, 0.36, 0.48])
    sim.step()
    errors = sim.frame.birds.headings.astype(float) - [0, 0.6, 0.8]
    versines, widest = (errors**2).sum(axis=1) / 2, 1 - np.cos(noise / 2)
    assert np.quantile(versines / widest, [0.1, 0.5, 0.9, 1]) == pytest.approx([0.1, 0.5, 0.9, 1], abs=0.03)
    across = errors @ np.array([[1, 0, 0], [0, 0.8, -0.6]]).T
    assert np.cov(across.T) / across.var() == pytest.approx(np.eye(2), abs=0.08)
    assert abs(across.mean(axis=0)).max() < 0.05 * across.std()


def test_the_widest_noise_leaves_no_order_in_three_dimensions():
    sim = start({"world.flat": False, "world.size": [5, 5, 5], "vicsek.noise": 6.283}, "vicsek")
    assert measure(fly(sim, 5)).polarization < 0.12
