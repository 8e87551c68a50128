"""The clear sky for each elevation of the sun: Rayleigh and Mie scattering, and ozone, after Hillaire (2020).

Lengths are in km. Radiance is for a sun whose irradiance is 1 above the atmosphere.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from flock3d.graphics.stage.daylight import SKY_COLUMNS, SKY_ROWS, SUNLIT_ALTITUDES, DaylightTable, sky_directions
from flock3d.graphics.stage.panorama import directions

Array = NDArray[np.float64]

EARTH_RADIUS = 6360.0
ATMOSPHERE_DEPTH = 100.0
EYE_ALTITUDE = 0.1
GROUND_ALBEDO = 0.15
SUN_RADIUS = 0.005  # radians
# Coefficients per km, for red, green and blue, and the heights over which they fall by a factor of e.
RAYLEIGH = np.array([6.6, 12.9, 30.0]) * 1e-3
RAYLEIGH_HEIGHT = 8.0
MIE = 0.018
MIE_HEIGHT = 1.2
MIE_ALBEDO = 0.9
MIE_ASYMMETRY = 0.68  # the narrower aureole is too fine for the table, and the sky's shader adds it
OZONE = np.array([1.6, 1.8, 0.1]) * 1e-3
OZONE_ALTITUDE = 25.0
OZONE_HALF_DEPTH = 15.0

SUN_ELEVATIONS = np.array(
    [*range(-10, -4), *np.arange(-4, 4, 0.5), *range(4, 12), *range(12, 30, 3), *range(30, 91, 6)]
)
TRANSMITTANCE_SHAPE = (96, 384)  # altitudes, and zenith angles of the sun
MULTIPLE_SCATTERING_SHAPE = (24, 96)


class Sample(NamedTuple):
    """One step along some rays."""

    altitudes: Array  # (...,) km
    sun_cosines: Array  # (...,) of the sun's zenith angle there
    rayleigh: Array  # (..., 3) the share of the light there that this step scatters toward the eye, before the phase
    mie: Array  # (..., 3)
    transmittance: Array  # (..., 3) from the eye to the end of the step


def bake_daylight() -> DaylightTable:
    sun_cosines = np.sin(np.radians(SUN_ELEVATIONS))
    sunlight = _look_up(_transmittance(), np.array(SUNLIT_ALTITUDES), sun_cosines[:, None])
    skies = np.array([bake_sky(elevation) for elevation in np.radians(SUN_ELEVATIONS)])
    return DaylightTable(SUN_ELEVATIONS, np.log(skies).astype(np.float32), sunlight.astype(np.float32))


def bake_sky(sun_elevation: float) -> Array:
    """(SKY_ROWS / 2, SKY_COLUMNS, 3), from the horizon up."""
    rays = sky_directions()[SKY_ROWS // 2 :]
    to_sun = directions(0, sun_elevation)
    cosines = (rays @ to_sun)[..., None]
    rayleigh_phase = 3 / (16 * np.pi) * (1 + cosines**2)
    mie_phase = (1 - MIE_ASYMMETRY**2) / (4 * np.pi * (1 + MIE_ASYMMETRY**2 - 2 * MIE_ASYMMETRY * cosines) ** 1.5)
    radiance = np.zeros((SKY_ROWS // 2, SKY_COLUMNS, 3))
    for step in _march(np.array(EYE_ALTITUDE), rays, to_sun, steps=48):
        sunlight = _look_up(_transmittance(), step.altitudes, step.sun_cosines)
        diffuse = _look_up(_multiple_scattering(), step.altitudes, step.sun_cosines)
        radiance += sunlight * (step.rayleigh * rayleigh_phase + step.mie * mie_phase)
        radiance += diffuse * (step.rayleigh + step.mie)
    return radiance


@cache
def _transmittance() -> Array:
    """The share of the sunlight that reaches each altitude, for each zenith angle."""
    altitudes, to_sun = _table_axes(TRANSMITTANCE_SHAPE)
    *_, last = _march(altitudes, to_sun, to_sun, steps=96)
    above_horizon = to_sun[..., 1] - _horizon_cosine(altitudes)
    # A ray that has hit the ground has the transmittance of a short path, so only the disc's upper half counts.
    visible_share = np.clip(above_horizon / SUN_RADIUS, 0, 1)
    transmittance: Array = last.transmittance * visible_share[..., None]
    return transmittance


@cache
def _multiple_scattering() -> Array:
    """The radiance of all orders of scattering after the first, which are taken as isotropic."""
    altitudes, to_sun = _table_axes(MULTIPLE_SCATTERING_SHAPE)
    altitudes = altitudes[..., None]
    to_sun = to_sun[..., None, :]
    count = 64
    index = np.arange(count)
    rays = directions(index * np.pi * (3 - np.sqrt(5)), np.arcsin(1 - (2 * index + 1) / count))  # a Fibonacci sphere
    second_order = np.zeros((*MULTIPLE_SCATTERING_SHAPE, count, 3))
    rescattered = np.zeros_like(second_order)
    for step in _march(altitudes, rays, to_sun, steps=20):
        sunlight = _look_up(_transmittance(), step.altitudes, step.sun_cosines)
        second_order += (step.rayleigh + step.mie) * sunlight / (4 * np.pi)
        rescattered += step.rayleigh + step.mie
    hits_ground = rays[:, 1] < _horizon_cosine(altitudes)
    from_ground = GROUND_ALBEDO / np.pi * hits_ground * step.sun_cosines.clip(0)
    second_order += step.transmittance * sunlight * from_ground[..., None]
    geometric_series: Array = second_order.mean(axis=2) / (1 - rescattered.mean(axis=2))
    return geometric_series


def _march(altitudes: Array, rays: Array, to_sun: Array, steps: int) -> Iterator[Sample]:
    """From points on the y axis to the ground or to space, in steps that lengthen."""
    radii = EARTH_RADIUS + altitudes
    rise = radii * rays[..., 1]
    to_space = np.sqrt(rise**2 + (EARTH_RADIUS + ATMOSPHERE_DEPTH) ** 2 - radii**2) - rise
    to_ground = -np.sqrt((rise**2 + EARTH_RADIUS**2 - radii**2).clip(0)) - rise
    lengths = np.where(rays[..., 1] < _horizon_cosine(altitudes), to_ground, to_space)
    transmittance = np.ones(3)
    for share in (np.arange(steps) + 0.5) / steps:
        points = rays * (lengths * share**2)[..., None] + radii[..., None] * np.array([0, 1, 0])
        distances = np.linalg.norm(points, axis=-1)
        heights = (distances - EARTH_RADIUS).clip(0)
        rayleigh, mie, extinction = _coefficients(heights[..., None])
        through_step = np.exp(-extinction * (2 * lengths * share / steps)[..., None])
        path = transmittance * (1 - through_step) / extinction
        transmittance = transmittance * through_step
        yield Sample(heights, (points * to_sun).sum(axis=-1) / distances, path * rayleigh, path * mie, transmittance)


def _coefficients(altitudes: Array) -> tuple[Array, Array, Array]:
    """Rayleigh scattering, Mie scattering and extinction, per km."""
    rayleigh = RAYLEIGH * np.exp(-altitudes / RAYLEIGH_HEIGHT)
    mie = MIE * np.exp(-altitudes / MIE_HEIGHT)
    ozone = OZONE * (1 - abs(altitudes - OZONE_ALTITUDE) / OZONE_HALF_DEPTH).clip(0)
    return rayleigh, mie, rayleigh + mie / MIE_ALBEDO + ozone


def _horizon_cosine(altitudes: Array) -> Array:
    return -np.sqrt(1 - (EARTH_RADIUS / (EARTH_RADIUS + altitudes)) ** 2)


def _table_axes(shape: tuple[int, int]) -> tuple[Array, Array]:
    """A table's altitudes, (rows, 1), and directions to the sun, (1, columns, 3). Both are finest near the horizon."""
    altitudes = 0.002 + 0.99 * ATMOSPHERE_DEPTH * np.linspace(0, 1, shape[0])[:, None] ** 2
    signed = np.linspace(-1, 1, shape[1])[None]
    return altitudes, directions(0, np.arcsin(signed * abs(signed)))


def _look_up(table: Array, altitudes: Array, sun_cosines: Array) -> Array:
    rows = np.sqrt(altitudes / ATMOSPHERE_DEPTH) * (table.shape[0] - 1)
    columns = (1 + np.sign(sun_cosines) * np.sqrt(abs(sun_cosines))) / 2 * (table.shape[1] - 1)
    coordinates = np.array(np.broadcast_arrays(rows, columns))
    return np.stack([map_coordinates(table[..., rgb], coordinates, order=1, mode="nearest") for rgb in range(3)], -1)
