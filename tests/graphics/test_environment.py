"""The sun, the stages, and what shadows fall on."""

import numpy as np
import pytest
import trimesh

from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, start

EMPTY = {"flock.count": 0, "look.guides": False, "look.clouds": 0}
SMALL = (160, 120)
BALL = {"flock.model": {"path": "sphere", "size": 2}, "look.sun": [90, 45]}


def skyward(azimuth, elevation):
    return Camera(np.array([0.0, 200, 0]), 1, -azimuth, -elevation, 45)


@pytest.mark.parametrize("sun", [(0, 30), (90, 4), (200, 70), (-60, 15)])
def test_the_sun_is_where_it_is_put(picture, sun):
    pixels = picture(start(EMPTY | {"look.sun": sun}).frame, skyward(*sun), SMALL).sum(axis=2)
    assert np.argwhere(pixels == pixels.max()).mean(axis=0) == pytest.approx([59.5, 79.5], abs=2)


def test_night_is_dark_and_blue_but_not_black(picture):
    day, night = (picture(start(EMPTY | {"look.sun": [0, rise]}).frame, size=SMALL) for rise in (40, -30))
    red, _, blue = night.mean(axis=(0, 1))
    assert 15 < night.mean() < 0.4 * day.mean()
    assert blue > 1.3 * red


def test_an_obstacle_shades_a_bird_and_a_bird_shades_an_obstacle(picture):
    here, sunward, aside = np.array([0.0, 12, 0]), np.array([3, 15, 0]), np.array([3, 15, -6])
    camera = Camera(here, 2.5, 90, 45, 90)

    def brightness(bird, obstacle):
        sim = start(BALL | {"obstacles": [{"center": obstacle, "radius": 1}]}, positions=[bird])
        return picture(sim.frame, camera, SMALL)[56:64, 76:84].mean()

    assert brightness(here, sunward) < 0.8 * brightness(here, aside)
    assert brightness(sunward, here) < 0.8 * brightness(aside, here)


def test_the_marsh_mirrors_the_sky_and_the_meadow_does_not(picture):
    def warmth(stage, azimuth):
        frame = start(EMPTY | {"look.stage": stage, "look.sun": [azimuth, 5]}).frame
        ground = picture(frame, Camera(np.array([0.0, 20, 0]), 1, 0, 0, 45), SMALL)[70:, 60:100]
        return np.percentile(ground[..., 0], 90)

    assert warmth("marsh", 0) - warmth("marsh", 180) > 40 + warmth("meadow", 0) - warmth("meadow", 180)


def test_the_sea_is_blue_every_way_and_brighter_above(picture):
    frame = start(EMPTY | {"look.stage": "sea"}).frame
    views = [Camera(np.array([0.0, 15, 0]), 1, 0, pitch, 45) for pitch in (-70, 0)]
    above, level = (picture(frame, camera, SMALL).mean(axis=(0, 1)) for camera in views)
    assert min(above[2] / above[0], level[2] / level[0]) > 1.3
    assert above.sum() > 1.3 * level.sum()


def test_crowns_stir_as_time_passes(picture):
    sim, camera = start(EMPTY | {"trees": [{"position": [0, 0, 0]}]}), Camera(np.array([0.0, 9, 0]), 9, 0, -30, 45)
    before = picture(sim.frame, camera, SMALL)
    assert 0.02 < (np.abs(picture(fly(sim, 1), camera, SMALL) - before).sum(axis=2) > 30).mean() < 0.7


@pytest.mark.parametrize(("draw", "is_seen"), [("solid", True), ("hidden", True), ("holdout", False)])
def test_only_a_holdout_hides_birds_in_a_transparent_picture(gl, tmp_path, draw, is_seen):
    trimesh.creation.box((4, 4, 0.1)).export(tmp_path / "wall.stl")
    wall = {"path": str(tmp_path / "wall.stl"), "position": [-2, 12, 0], "draw": draw, "avoid": False}
    frame, renderer = start(BALL | {"meshes": [wall]}, positions=[[-2, 12, -3], [2, 12, -3]]).frame, Renderer(gl)
    renderer.draw(frame, Camera(np.array([0.0, 12, 0]), 10, 0, 0, 45), SMALL, birds_only=True)
    alpha = np.asarray(renderer.picture(transparent=True))[..., 3] / 255
    assert alpha[:, 80:].sum() > 200
    assert alpha[:, :80].sum() == pytest.approx(alpha[:, 80:].sum() * is_seen, abs=15)
