import numpy as np
import pytest

from flock3d.graphics.overlays.box import wall_patches
from tests.helpers import norm, start

WHITE = (1, 1, 1, 1)


def patches_for(position):
    return wall_patches(start().frame.world.box, np.array([position], float), WHITE)


@pytest.mark.parametrize(
    ("bird", "wall"), [((27, 10, 3), (28, 10, 3)), ((5, 9, -27), (5, 9, -28)), ((0, 25, 0), (0, 26, 0))]
)
def test_a_wall_lights_up_beside_a_bird_that_comes_close(bird, wall):
    (lines,) = patches_for(bird)
    middles = (lines[:, :3] + lines[:, 3:6]) / 2
    assert norm(np.average(middles, axis=0, weights=lines[:, 9]) - wall) < 0.4


def test_it_is_brighter_for_a_closer_bird_and_dark_for_one_in_the_middle():
    (close,), (farther,) = patches_for((27.5, 10, 0)), patches_for((25, 10, 0))
    assert close[:, 9].max() > 2 * farther[:, 9].max()
    assert patches_for((0, 13, 0)) == []
