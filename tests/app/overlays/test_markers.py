import numpy as np
import pytest

from flock3d.app.input.viewport import Viewport
from flock3d.app.overlays.markers import predator_pointers
from flock3d.scene.camera.orbit import Camera
from tests.helpers import MIDAIR, staged

VIEWPORT = Viewport(300, (800, 600), Camera(MIDAIR, 100, 0, 0, 45))  # it looks along -z


@pytest.mark.parametrize(
    ("offset", "tip", "direction"),
    [
        ((0, 0, 0), (700, 290), (0, 1)),
        ((300, 0, 0), (1092, 300), (1, 0)),
        ((0, 300, 0), (700, 8), (0, -1)),
        ((-5, 0, 150), (308, 300), (-1, 0)),
    ],
    ids=["from above", "to the right", "overhead", "behind, to the left"],
)
def test_a_predator_is_pointed_at_wherever_it_is(offset, tip, direction):
    ((at, toward, name),) = predator_pointers(staged([(0, 0, 0)], [offset]).frame, VIEWPORT, 15)
    assert (at, toward, name) == (pytest.approx(tip, abs=5), pytest.approx(direction, abs=1e-6), "hawk")


def test_one_that_fills_the_picture_needs_no_pointer():
    assert predator_pointers(staged([(0, 0, 0)], [(0, 0, 95)]).frame, VIEWPORT, 15) == []


def test_the_window_draws_the_pointer_unless_that_is_switched_off(user):
    def orange_pixels():
        return (np.abs(user.look()[:, 330:] - (255, 106, 43)).max(axis=2) < 20).sum()

    assert orange_pixels() > 15
    user.session.change({"look.mark_predators": False})
    assert orange_pixels() == 0
