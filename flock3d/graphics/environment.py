"""A scene's stage and its light."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from flock3d.geometry.vectors import Rows
from flock3d.scene.camera.orbit import Point
from flock3d.scene.settings import Scene
from flock3d.scene.world.sun import sun_angles

# By the sun's elevation in degrees, with colours in linear RGB. At night the "sunlight" is the moon's.
DAYLIGHT: dict[float, list[ArrayLike]] = {
    # sunlight, zenith, horizon, sun glow, skylight, shadow strength
    -15: [(0.3, 0.38, 0.55), (0.008, 0.018, 0.07), (0.05, 0.085, 0.18), (0, 0, 0), (0.06, 0.08, 0.16), 0.35],
    -4: [(0, 0, 0), (0.014, 0.022, 0.085), (0.13, 0.1, 0.18), (0.5, 0.13, 0.035), (0.06, 0.065, 0.12), 0],
    0.8: [(0.22, 0.07, 0.03), (0.035, 0.05, 0.16), (0.36, 0.2, 0.25), (1.2, 0.3, 0.04), (0.1, 0.09, 0.15), 0],
    6: [(1.0, 0.5, 0.2), (0.06, 0.11, 0.3), (0.72, 0.48, 0.42), (1.5, 0.55, 0.1), (0.26, 0.26, 0.36), 0.2],
    18: [(1.55, 1.12, 0.66), (0.07, 0.17, 0.46), (0.82, 0.78, 0.76), (1.0, 0.6, 0.22), (0.4, 0.44, 0.56), 0.4],
    38: [(1.4, 1.25, 1.0), (0.05, 0.19, 0.56), (0.56, 0.78, 1.0), (0.5, 0.42, 0.28), (0.42, 0.49, 0.64), 0.45],
    62: [(1.25, 1.2, 1.1), (0.05, 0.2, 0.62), (0.5, 0.76, 1.05), (0.3, 0.28, 0.24), (0.42, 0.5, 0.66), 0.45],
}
NIGHTFALL_ELEVATION = -4  # degrees; with a lower sun, the moon gives the light
FULL_NIGHT_ELEVATION = -15
MOON_ELEVATION = 28
# The same five colours under water, as fractions of the light that falls on the surface.
UNDERWATER = [(0.32, 0.52, 0.56), (0.035, 0.26, 0.36), (0.003, 0.055, 0.14), (0.16, 0.42, 0.42), (0.07, 0.2, 0.3)]
WATER_REFRACTIVE_INDEX = 1.33


class Palette(NamedTuple):
    """Each is (3,) linear RGB."""

    sunlight: Rows
    zenith: Rows
    horizon: Rows
    sun_glow: Rows
    skylight: Rows


class Light(NamedTuple):
    to_sun: Point
    to_light: Point  # to the sun, or by night the moon; refracted under water
    palette: Palette
    shadow_strength: float
    night: float  # from 0 by day to 1


def stage_of(scene: Scene) -> str:
    """The value of `look.stage`, or "page" for a scene of letters."""
    return "page" if scene.text.file else scene.look.stage


def light_of(scene: Scene) -> Light:
    sun_azimuth, sun_elevation = sun_angles(scene)
    table = np.array([np.hstack(row) for row in DAYLIGHT.values()])
    *channels, shadow_strength = (np.interp(sun_elevation, list(DAYLIGHT), column) for column in table.T)
    palette = Palette(*np.reshape(channels, (-1, 3)))
    night = float(np.interp(sun_elevation, (FULL_NIGHT_ELEVATION, NIGHTFALL_ELEVATION), (1, 0)))
    azimuth, elevation = (sun_azimuth + 180, MOON_ELEVATION) if night else (sun_azimuth, sun_elevation)
    if stage_of(scene) == "sea":
        irradiance = (0.55 * palette.sunlight * math.sin(math.radians(elevation)) + palette.skylight).mean()
        palette = Palette(*(np.array(UNDERWATER) * irradiance))
        elevation = math.degrees(math.acos(math.cos(math.radians(elevation)) / WATER_REFRACTIVE_INDEX))
    to_sun = _direction(sun_azimuth, sun_elevation)
    return Light(to_sun, _direction(azimuth, elevation), palette, float(shadow_strength), night)


def _direction(azimuth_degrees: float, elevation_degrees: float) -> Point:
    azimuth = math.radians(azimuth_degrees)
    elevation = math.radians(elevation_degrees)
    horizontal = math.cos(elevation)
    return np.array([math.sin(azimuth) * horizontal, math.sin(elevation), -math.cos(azimuth) * horizontal])
