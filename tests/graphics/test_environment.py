import numpy as np
import pytest

from flock3d.graphics.film import to_radiance
from flock3d.scene.camera.orbit import Camera
from tests.helpers import start

EMPTY = {"flock.count": 0, "look.guides": False, "look.clouds": 0}
SMALL = (160, 120)


def skyward(azimuth, elevation):
    return Camera(np.array([0.0, 200, 0]), 1, -azimuth, -elevation, 45)


@pytest.mark.parametrize("sun", [(0, 30), (90, 4), (200, 70), (-60, 15)])
def test_the_sun_is_where_it_is_put(render, sun):
    pixels = render(start(EMPTY | {"look.sun": sun}).frame, skyward(*sun), SMALL).sum(axis=2)
    assert np.argwhere(pixels == pixels.max()).mean(axis=0) == pytest.approx([59.5, 79.5], abs=2)


def test_night_is_dark_and_blue_but_not_black(render):
    day, night = (render(start(EMPTY | {"look.sun": [0, rise]}).frame, size=SMALL) for rise in (40, -30))
    red, _, blue = night.mean(axis=(0, 1))
    assert 15 < night.mean() < 0.4 * day.mean()
    assert blue > 1.3 * red


def test_the_marsh_mirrors_the_sky_and_the_meadow_does_not(render):
    def warmth(stage, azimuth):
        frame = start(EMPTY | {"look.stage": stage, "look.sun": [azimuth, 5]}).frame
        ground = render(frame, Camera(np.array([0.0, 20, 0]), 1, 0, 0, 45), SMALL)[70:, 60:100]
        return to_radiance(np.percentile(ground[..., 0], 90) / 255)

    assert warmth("marsh", 0) / warmth("marsh", 180) > 2 * warmth("meadow", 0) / warmth("meadow", 180)


def test_the_sea_is_blue_every_way_and_brighter_above(render):
    frame = start(EMPTY | {"look.stage": "sea"}).frame
    views = [Camera(np.array([0.0, 15, 0]), 1, 0, pitch, 45) for pitch in (-70, 0)]
    above, level = (render(frame, camera, SMALL).mean(axis=(0, 1)) for camera in views)
    assert min(above[2] / above[0], level[2] / level[0]) > 1.3
    assert above.sum() > 1.3 * level.sum()


def test_dusk_is_darker_and_redder_than_noon(render):
    noon, dusk = (
        render(start(EMPTY | {"look.time_of_day": hour, "look.clouds": 0.5}).frame).mean(axis=(0, 1))
        for hour in (12, 20)
    )
    assert dusk.sum() < 0.85 * noon.sum()
    assert dusk[0] / dusk[2] > 1.2 * noon[0] / noon[2]
