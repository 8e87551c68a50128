"""A far flock blocks as much light as its birds' meshes do in a picture with 16 times the samples."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from flock3d.graphics.film import to_radiance
from flock3d.graphics.instancing import lod
from flock3d.graphics.quality import HIGH, LOW
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, start, with_birds

SIZE = (160, 96)


@cache
def flock():
    changes = {"flock.count": 4000, "predators.count": 0, "look": {"stage": "meadow", "clouds": 0, "sun": [180, 30]}}
    return fly(start(changes, "murmuration"), 3)


def camera_for(pitch, span_in_pixels):
    center = flock().birds.positions.mean(axis=0).astype(float)
    field_of_view = np.degrees(2 * np.arctan(SIZE[1] / 2 / (span_in_pixels * 45 / flock().scene.flock.model.size)))
    return Camera(center, 45, 20, pitch, field_of_view)


@pytest.fixture(scope="module")
def opacity(gl):
    renderer = Renderer(gl)

    def opacity(frame, camera, quality, scale=1):
        renderer.draw(frame, camera, (scale * SIZE[0], scale * SIZE[1]), quality, birds_only=True)
        alpha = np.asarray(renderer.read_image(transparent=True))[..., 3] / 255
        return alpha.reshape(SIZE[1], scale, SIZE[0], scale).mean(axis=(1, 3))

    return opacity


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["sprites", "layer"])
@pytest.mark.parametrize(("pitch", "span_in_pixels"), [(-50, 1), (-15, 1.5), (-30, 3)])
def test_it_covers_what_its_meshes_would_within_5_percent(opacity, monkeypatch, quality, pitch, span_in_pixels):
    camera = camera_for(pitch, span_in_pixels)
    ours = opacity(flock(), camera, quality)
    monkeypatch.setattr(lod, "MESH_MIN_PIXELS", 0.01)
    monkeypatch.setattr(lod, "LOD_MIN_PIXELS", (1000, 0.01))
    meshes = opacity(flock(), camera, replace(HIGH, samples=0), scale=4)
    assert meshes.sum() > 100
    assert ours.sum() == pytest.approx(meshes.sum(), rel=0.05)


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["sprites", "layer"])
def test_it_does_not_shimmer_as_it_crosses_the_pixels(opacity, quality):
    camera = camera_for(-50, 0.8)
    pixel = 2 * camera.tan_half_fov * camera.distance / SIZE[1] * camera.axes[:2].sum(axis=0)
    moved = [with_birds(flock(), positions=flock().birds.positions + share * pixel) for share in (0, 0.25, 0.5, 0.75)]
    totals = [opacity(frame, camera, quality).sum() for frame in moved]
    assert np.ptp(totals) < 0.01 * np.mean(totals)


@pytest.mark.parametrize(("quality", "within"), [(HIGH, 0.05), (LOW, 0.2)], ids=["hdr", "graded"])
def test_it_darkens_the_sky_in_linear_light(render, opacity, quality, within):
    camera = camera_for(-30, 1)
    nobody = replace(flock(), species={name: birds.empty() for name, birds in flock().species.items()})
    ours, sky = (to_radiance(render(each, camera, SIZE, quality=quality) / 255)[..., 2] for each in (flock(), nobody))
    assert (1 - ours / sky).sum() == pytest.approx(opacity(flock(), camera, quality).sum(), rel=within)
