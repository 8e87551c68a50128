from dataclasses import replace

import numpy as np
import pytest

from flock3d.graphics.quality import HIGH
from flock3d.graphics.stage.stage import stage_of
from flock3d.scene.camera.orbit import Camera
from tests.helpers import start

EMPTY = {"flock.count": 0, "look.guides": False}
SMALL = (160, 120)
BALL = {"flock.model": {"path": "sphere", "size": 2}, "look.sun": [90, 45]}
NOBODY = np.zeros((0, 3))


@pytest.mark.parametrize(
    "thing", [{"trees": [{}]}, {"flock.count": 1, "start.positions": [[0, 4, 0]]}], ids=["tree", "bird"]
)
def test_trees_and_birds_cast_shadows_away_from_the_sun(render, thing):
    # At noon the sun stands over +z. The camera is below whatever casts the shadow.
    camera = Camera(np.array([0, 0, -2.1]), 2, 0, 90, 45)
    noon = EMPTY | {"look.time_of_day": 12}
    darkening = (render(start(noon).frame, camera) - render(start(noon | thing).frame, camera)).sum(axis=2)
    assert (darkening > 40).sum() > 500


def test_an_obstacle_shades_a_bird_and_a_bird_shades_an_obstacle(render):
    here = np.array([0.0, 12, 0])
    sunward = np.array([3, 15, 0])
    aside = np.array([3, 15, -6])
    camera = Camera(here, 2.5, 90, 45, 90)

    def brightness(bird, obstacle):
        sim = start(BALL | {"obstacles": [{"center": obstacle, "radius": 1}]}, positions=[bird])
        return render(sim.frame, camera, SMALL)[56:64, 76:84].mean()

    assert brightness(here, sunward) < 0.8 * brightness(here, aside)
    assert brightness(sunward, here) < 0.8 * brightness(aside, here)


@pytest.mark.parametrize("distance", [2, 3, 5])
def test_a_shadow_darkens_no_pixel_twice(render, distance):
    bare = {"look": {"guides": False, "time_of_day": 12}}
    frame, empty = (start(bare, positions=at, velocities=[[0, 0, 8]] * len(at)).frame for at in ([[0, 5, 0]], NOBODY))
    sun = stage_of(frame, Camera.of_scene(frame.scene, 1)).light.to_light
    camera = Camera(frame.birds.positions[0] - 5 * sun / sun[1], distance, 40, 50, 45)
    shaded, lit = (
        render(each, camera, (640, 480), quality=replace(HIGH, samples=0, high_effects=False))[..., 1]
        for each in (frame, empty)
    )
    darkening = (1 - shaded / lit)[shaded != lit]
    assert len(darkening) > 200
    assert np.ptp(darkening) < 0.03
