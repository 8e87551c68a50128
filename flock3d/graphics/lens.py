"""Depth of field by an accumulation buffer: sharp images from points spread over the aperture are averaged."""

import math
from dataclasses import replace

import numpy as np

from flock3d.geometry.vectors import GOLDEN_ANGLE
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.view import CameraSettings

SAMPLES = (12, 96)  # images, at the least and at the most
PIXELS_PER_SAMPLE = 6.0  # of the area of the blur at infinity


def aperture_samples(settings: CameraSettings, camera: Camera, image_height: int) -> int:
    """How many images the blur needs: 1 if all is sharp."""
    if not settings.f_stop:
        return 1
    blur = _aperture(settings, camera) / (settings.focus or camera.distance) * image_height / (2 * camera.tan_half_fov)
    return int(np.clip(math.pi / 4 * blur**2 / PIXELS_PER_SAMPLE, *SAMPLES))


def through_aperture(settings: CameraSettings, camera: Camera, index: int, count: int) -> Camera:
    """The view from one of `count` points of the aperture, shifted so that the plane of focus stays put."""
    if not settings.f_stop:
        return camera
    # A sunflower's spiral. It starts at the rim and at the middle in turn, so that a shutter's times are not ordered.
    rank = index // 2 if index % 2 else count - 1 - index // 2
    radius = _aperture(settings, camera) / 2 * math.sqrt((rank + 0.5) / count)
    offset = radius * np.array([math.cos(GOLDEN_ANGLE * rank), math.sin(GOLDEN_ANGLE * rank)])
    right, up = camera.shift - offset / ((settings.focus or camera.distance) * camera.tan_half_fov)
    target = camera.eye + np.append(offset, camera.distance) @ camera.axes
    return replace(camera, target=target, shift=(right, up), min_height=-math.inf)


def _aperture(settings: CameraSettings, camera: Camera) -> float:
    """Its diameter, m."""
    return camera.focal_length / (settings.f_stop or math.inf)
