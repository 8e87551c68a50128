"""A user's panorama as radiance, and the light that it gives."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flock3d.graphics.film import MID_TONE, Colors, to_radiance
from flock3d.graphics.stage.daylight import LUMINANCE, SKY_COLUMNS, SKY_ROWS
from flock3d.graphics.stage.light import Light, ambient_of
from flock3d.graphics.stage.panorama import directions
from flock3d.scene.world.backdrop import Panorama

MAX_RADIANCE = 60_000.0  # fits a half float
LIGHT_ROWS = 128  # the light is taken from a copy with at most so many
SUN_RADIUS = np.radians(9)  # around the brightest point, what outshines the sky is the sun
SUN_CONTRAST = 4.0  # times the mean of the whole panorama


class Backdrop(NamedTuple):
    radiance: Colors  # (rows, columns, 3) half floats, from the top row down
    light: Light


@lru_cache(maxsize=1)
def exposed_backdrop(panorama: Panorama) -> Backdrop:
    """An HDR file is exposed so that its sky is a mid-tone. A finished picture is shown as it is."""
    if panorama.is_linear:
        small = _reduced(panorama.pixels)
        sky = small[len(small) // 4 : (len(small) + 1) // 2] @ LUMINANCE  # from 45° up to the horizon
        gain = MID_TONE / max(float(np.median(sky)), 0.1 * float((small @ LUMINANCE).mean()), 1e-30)
        radiance = panorama.pixels * np.float32(0.85 * gain)
    else:
        radiance = to_radiance(panorama.pixels)
    return Backdrop(radiance.clip(0, MAX_RADIANCE).astype(np.float16), _light_of(_reduced(radiance)))


def _reduced(pixels: Colors) -> Colors:
    """The mean of each block of pixels, which keeps the energy of a small, bright sun."""
    for axis, count in enumerate((LIGHT_ROWS, 2 * LIGHT_ROWS)):
        edges = np.linspace(0, pixels.shape[axis], min(count, pixels.shape[axis]) + 1).astype(int)
        sums = np.add.reduceat(pixels, edges[:-1], axis, dtype=float)
        pixels = sums / np.expand_dims(np.diff(edges), (1 - axis, 2))
    return pixels


def _light_of(radiance: Colors) -> Light:
    """The brightest spot becomes the sun, which casts shadows, and all the rest the ambient light."""
    rows, columns = radiance.shape[:2]
    elevations = np.pi * (0.5 - (np.arange(rows)[:, None] + 0.5) / rows)
    rays = directions(2 * np.pi * ((np.arange(columns) + 0.5) / columns - 0.5), elevations).reshape(-1, 3)
    weights = np.cos(elevations).repeat(columns)
    weights /= weights.sum()
    radiance = radiance.reshape(-1, 3)
    luminance = radiance @ LUMINANCE

    brightest = rays[luminance.argmax()]
    excess = (luminance - SUN_CONTRAST * min(np.median(luminance), MID_TONE)).clip(0)
    sun_shares = (rays @ brightest > np.cos(SUN_RADIUS)) * excess / luminance.clip(1e-9)
    sun = radiance * sun_shares[:, None]
    to_sun = (weights * sun_shares * luminance) @ rays + 1e-12 * brightest
    sunlight = 4 * weights @ sun  # the sphere has 4 pi steradians, and a white surface reflects 1 / pi
    ambient = ambient_of(radiance - sun, rays, weights)
    sky = np.broadcast_to(ambient[3], (SKY_ROWS, SKY_COLUMNS, 3))
    return Light(to_sun / np.linalg.norm(to_sun), np.tile(sunlight, (3, 1)), sky, np.array([0.0, -1]), ambient, 0)
