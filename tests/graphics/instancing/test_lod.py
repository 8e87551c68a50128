from dataclasses import replace

import numpy as np
import pytest

from flock3d.graphics.instancing.lod import LOD_MIN_PIXELS, MESH_MIN_PIXELS, LodParameters, sort_by_lod
from flock3d.graphics.quality import HIGH, MEDIUM
from flock3d.scene.camera.orbit import Camera
from tests.helpers import MIDAIR, ROOMY, start, with_birds

BARE = ROOMY | {"look.guides": False}


def test_over_the_triangle_budget_the_nearest_birds_keep_their_detail():
    birds = start(BARE, positions=MIDAIR - np.outer(np.arange(100), [0, 0, 0.5])).frame.birds
    parameters = LodParameters(
        Camera(MIDAIR, 1, 0, 0, 45), 720, replace(HIGH, triangle_budget=9000), [1000, 100, 10], 1
    )
    order, counts = sort_by_lod(birds, np.full(100, 9.0), parameters)
    assert counts.tolist() == [3, 30, 67, 0]
    assert order[:3].max() < 5


def test_a_near_bird_has_its_hero_mesh_at_high_quality_alone(gl, render):
    frame = start(BARE, positions=[MIDAIR]).frame

    def triangles(quality):
        with gl.query(primitives=True) as query:
            render(frame, Camera(MIDAIR, 1, 0, 0, 45), (160, 120), quality=quality, birds_only=True)
        return query.primitives

    _, medium, _, high = map(triangles, (MEDIUM, MEDIUM, HIGH, HIGH))  # a first picture also measures silhouettes
    assert 1000 < medium < 1400
    assert high > 2 * 5000, "once more for its shadow"


@pytest.mark.parametrize("pixels", [*LOD_MIN_PIXELS, MESH_MIN_PIXELS])
def test_a_bird_does_not_pop_as_its_level_of_detail_changes(render, pixels):
    row = MIDAIR + np.outer(np.arange(-2, 3), [1.3, 0, 0])
    frame, empty = (start(BARE, positions=at, velocities=[[0, 5, 6]] * len(at)).frame for at in (row, row[:0]))

    def ink(span_in_pixels):
        camera = Camera(MIDAIR, 0.8 * 240 / np.tan(np.radians(5)) / span_in_pixels, 0, -30, 10)
        unbiased = replace(HIGH, lod_bias=1)
        drawn, behind = (render(each, camera, (960, 480), quality=unbiased) for each in (frame, empty))
        return np.abs(drawn - behind).sum() / span_in_pixels**2

    assert ink(1.2 * pixels) / ink(0.8 * pixels) == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("pixels", [80, 25, 6, 3, 0.6])
def test_at_every_level_of_detail_a_bird_that_rolls_to_show_its_wings_darkens_the_sky(render, pixels):
    across = min(int(150 / pixels) + 1, 12)
    grid = np.indices((across, across, 1)).reshape(3, -1).T - (across - 1) / 2 * np.array([1, 1, 0])
    bare = BARE | {"flock.model": {"path": "starling", "size": 1}}
    frame = start(bare, positions=MIDAIR + 210.3 / across / pixels * grid, velocities=[[8, 0, 0]] * len(grid)).frame
    camera = Camera(MIDAIR, 120 / np.tan(np.radians(5)) / pixels, 0, 0, 10)
    sky = render(start(bare | {"flock.count": 0}).frame, camera)

    def ink(roll):
        ups = np.tile([0, np.cos(np.radians(roll)), -np.sin(np.radians(roll))], (len(grid), 1))
        return np.abs(render(with_birds(frame, ups=ups), camera) - sky).sum()

    assert ink(80) > 1.5 * ink(30) > 1.5 * 1.8 * ink(0)
