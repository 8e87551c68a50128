import numpy as np
import pytest

from tests.helpers import start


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
