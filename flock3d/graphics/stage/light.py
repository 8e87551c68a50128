"""A scene's light: the sun or the moon, the sky, and the ambient light that the sky and the ground give."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from flock3d.graphics.film import Colors
from flock3d.graphics.stage.daylight import (
    LUMINANCE,
    SKY_COLUMNS,
    SKY_ROWS,
    Daylight,
    daylight,
    interpolate_color,
    sky_directions,
)
from flock3d.graphics.stage.panorama import directions
from flock3d.scene.camera.orbit import Point

NIGHTFALL_ELEVATION = -4  # degrees; with a lower sun, the moon gives the light
FULL_NIGHT_ELEVATION = -12
MOON_ELEVATION = 28
MOONLIGHT = np.array([0.045, 0.058, 0.085])  # of daylight; far more than is true, as in a film's night
OVERCAST_COVERS = (0.6, 1.0)  # between these, cloud takes the sun and greys the sky
OVERCAST_SUNLIGHT = 0.06
OVERCAST_TINT = np.array([0.97, 1.0, 1.07])
WHITE_BALANCE = np.array([[0.22], [0.1], [0]])  # the share of the sun's cast that a camera takes out, by its row
GROUND_ALBEDO = np.array([0.13, 0.14, 0.06])
HAZE_BRIGHTNESS = 1.15  # of the skylight on level ground
WATER_REFRACTIVE_INDEX = 1.33
# Under water, as shares of the light on the surface.
UNDERWATER_SUNLIGHT = np.array([0.30, 0.52, 0.56])
UNDERWATER_SKY = {-1: (0.001, 0.012, 0.035), 0: (0.004, 0.055, 0.125), 0.5: (0.02, 0.15, 0.24), 1: (0.07, 0.3, 0.4)}
UNDERWATER_GLOW = np.array([0.2, 0.5, 0.52])


@dataclass(frozen=True, eq=False)
class Light:
    """Colours are linear RGB: the radiance of a white surface in that light."""

    to_light: Point  # to the sun, or by night the moon; refracted under water
    sunlight: Colors  # (3, 3): on the land, on cumulus and on cirrus
    sky: Colors  # (SKY_ROWS, SKY_COLUMNS, 3) radiance, by `sky_directions`
    sun_bearing: Point  # (2,) the x and z of the level direction that the sky's first column faces
    ambient: Colors  # (4, 3): on a surface, it is the normal's x, y and z, and 1, times these
    night: float  # from 0 by day to 1

    @property
    def haze_light(self) -> Colors:
        light: Colors = HAZE_BRIGHTNESS * (self.ambient[1] + self.ambient[3])
        return light


@lru_cache(maxsize=4)
def outdoor_light(sun: tuple[float, float], cloud_cover: float, is_under_water: bool) -> Light:
    """`sun` is its azimuth and elevation, in degrees."""
    azimuth, elevation = sun
    night = float(np.interp(elevation, (FULL_NIGHT_ELEVATION, NIGHTFALL_ELEVATION), (1, 0)))
    upper_sky, sunlight = _clouded(_with_moon(daylight(elevation), night), cloud_cover)
    sunlight = sunlight + WHITE_BALANCE * ((sunlight @ LUMINANCE)[:, None] - sunlight)
    to_light = directions(*np.radians((azimuth + 180, MOON_ELEVATION) if night else sun))
    on_ground = sunlight[0] * max(to_light[1], 0) + _sky_ambient(np.vstack([0 * upper_sky, upper_sky]))[1::2].sum(0)
    if is_under_water:
        return _underwater(to_light, float(on_ground @ LUMINANCE), night)
    lit_ground = np.broadcast_to(GROUND_ALBEDO * on_ground, upper_sky.shape)
    bearing = directions(math.radians(azimuth), 0)[::2]
    ambient = _turned(_sky_ambient(np.vstack([lit_ground, upper_sky])), bearing)
    return Light(to_light, sunlight, np.vstack([upper_sky[::-1], upper_sky]), bearing, ambient, night)


def ambient_of(radiance: Colors, rays: Colors, weights: Colors) -> Colors:
    """`Light.ambient`, by first-order spherical harmonics, from samples, (N, 3), whose weights, (N,), sum to 1."""
    basis = np.column_stack([2 * rays, np.ones(len(rays))])
    ambient: Colors = (basis.T * weights) @ radiance
    return ambient


def _with_moon(day: Daylight, night: float) -> Daylight:
    moon = daylight(MOON_ELEVATION)
    sky = day.sky + night * MOONLIGHT * moon.sky.mean(axis=1, keepdims=True)
    return Daylight(sky, day.sunlight + night * 1.6 * MOONLIGHT * moon.sunlight)


def _clouded(clear: Daylight, cover: float) -> Daylight:
    overcast = float(np.interp(cover, OVERCAST_COVERS, (0, 1))) ** 2
    luminance = (clear.sky @ LUMINANCE)[..., None]
    grey = OVERCAST_TINT * (0.8 * np.median(luminance) + 0.2 * luminance)
    return Daylight(
        clear.sky + overcast * (grey - clear.sky), clear.sunlight * (1 + overcast * (OVERCAST_SUNLIGHT - 1))
    )


def _underwater(to_sun: Point, surface_light: float, night: float) -> Light:
    exposure = 1.1 * math.sqrt(surface_light)  # the camera makes up for half of any change, in stops
    elevation = math.acos(math.hypot(*to_sun[::2]) / WATER_REFRACTIVE_INDEX)
    azimuth = math.atan2(to_sun[0], -to_sun[2])
    rays = sky_directions()
    water = interpolate_color(rays[..., 1], UNDERWATER_SKY)
    glow = (0.5 + 0.5 * rays @ directions(0, elevation))[..., None] ** 9
    sky = exposure * (water + UNDERWATER_GLOW * glow)
    bearing = directions(azimuth, 0)[::2]
    sunlight = np.tile(exposure * UNDERWATER_SUNLIGHT, (3, 1))
    return Light(directions(azimuth, elevation), sunlight, sky, bearing, _turned(_sky_ambient(sky), bearing), night)


def _sky_ambient(sky: Colors) -> Colors:
    """For a sun toward -z. The table has only the half toward +x, and the other mirrors it."""
    return ambient_of(sky.reshape(-1, 3), sky_directions().reshape(-1, 3) * (0, 1, 1), _solid_angles())


def _turned(ambient: Colors, bearing: Point) -> Colors:
    toward_sun = -ambient[2]
    return np.array([bearing[0] * toward_sun, ambient[1], bearing[1] * toward_sun, ambient[3]])


@cache
def _solid_angles() -> Colors:
    """Each entry's share of a sky table, (SKY_ROWS * SKY_COLUMNS,)."""
    signed = np.linspace(-1, 1, SKY_ROWS + 1)
    areas = np.outer(np.diff(signed * abs(signed)), np.diff(np.arcsin(np.linspace(0, 1, SKY_COLUMNS + 1)))).ravel()
    shares: Colors = areas / areas.sum()
    return shares
