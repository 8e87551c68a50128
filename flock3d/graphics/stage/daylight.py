"""The physical sky and sunlight for any elevation of the sun, from a table that `scripts/stages/` computes.

Radiance is exposed as a camera would: the sky is a mid-tone by day, and dims through twilight into night.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.core.files.paths import bundled_folder
from flock3d.graphics.film import Colors
from flock3d.graphics.stage.panorama import directions

DAYLIGHT_FILE = "daylight.npz"
# A sky table has rows from the nadir to the zenith, and columns from the sun's azimuth to the opposite one.
SKY_ROWS = 96
SKY_COLUMNS = 48
SUNLIT_ALTITUDES = (0.3, 2.2, 8.0)  # km: the land, cumulus and cirrus
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
WHITE_BALANCES = {-1: (1.03, 0.985, 1.0), 4: (1.04, 1.005, 0.94), 30: (1.02, 1.0, 0.97)}  # by the sun's elevation
METERED_HEIGHTS = (0.05, 0.6)  # the y of the directions that the exposure is set by
# The sky's radiance, by the sun's elevation.
SKY_EXPOSURE = {-14: 1e-4, -10: 0.008, -7: 0.06, -4: 0.21, -1: 0.35, 3: 0.46, 10: 0.55, 30: 0.65}
# A high sun is dimmed on the land, as by a graduated filter, so that the sky can be light behind dark birds.
# Its blue is dimmed most, or the undimmed sky would give the land a cold cast.
SUN_SHARES = {8: (1.0, 1.0, 1.0), 30: (0.7, 0.655, 0.56), 60: (0.555, 0.495, 0.375)}


class DaylightTable(NamedTuple):
    sun_elevations: NDArray[Any]  # (E,) degrees, rising
    log_skies: Colors  # (E, SKY_ROWS / 2, SKY_COLUMNS, 3), from the horizon up
    sunlight: Colors  # (E, 3, 3) irradiance, at each of SUNLIT_ALTITUDES


class Daylight(NamedTuple):
    sky: Colors  # (SKY_ROWS / 2, SKY_COLUMNS, 3) radiance, from the horizon up
    sunlight: Colors  # (3, 3): the radiance of a white surface that faces the sun, at each of SUNLIT_ALTITUDES


@cache
def sky_directions() -> NDArray[np.float64]:
    """(SKY_ROWS, SKY_COLUMNS, 3), for a sun toward -z. `sky_color` in the shaders inverts this."""
    signed = (2 * np.arange(SKY_ROWS)[:, None] + 1) / SKY_ROWS - 1
    azimuths = 2 * np.arcsin((np.arange(SKY_COLUMNS) + 0.5) / SKY_COLUMNS)
    return directions(azimuths, np.arcsin(signed * abs(signed)))


def daylight(sun_elevation: float) -> Daylight:
    """For a clear sky. The elevation is in degrees."""
    table = _table()
    place = np.interp(sun_elevation, table.sun_elevations, np.arange(len(table.sun_elevations)))
    lower = min(int(place), len(table.sun_elevations) - 2)
    weights = np.array([lower + 1 - place, place - lower])
    sky = np.exp(np.tensordot(weights, table.log_skies[lower : lower + 2], 1))
    sunlight = np.tensordot(weights, table.sunlight[lower : lower + 2], 1) / np.pi

    heights = sky_directions()[SKY_ROWS // 2 :, 0, 1]
    metered = sky[(heights > METERED_HEIGHTS[0]) & (heights < METERED_HEIGHTS[1])] @ LUMINANCE
    wanted = np.exp(np.interp(sun_elevation, list(SKY_EXPOSURE), np.log(list(SKY_EXPOSURE.values()))))
    sun_share = interpolate_color(sun_elevation, SUN_SHARES)
    gain = interpolate_color(sun_elevation, WHITE_BALANCES) * wanted / np.exp(np.log(metered).mean())
    return Daylight(gain * sky, gain * sunlight * sun_share ** np.array([[1], [0.3], [0.3]]))


def interpolate_color(at: float | NDArray[Any], stops: Mapping[Any, tuple[float, float, float]]) -> Colors:
    """(..., 3), between the colours at rising keys."""
    return np.stack([np.interp(at, list(stops), channel) for channel in zip(*stops.values(), strict=True)], axis=-1)


@cache
def _table() -> DaylightTable:
    with np.load(bundled_folder("stages") / DAYLIGHT_FILE) as arrays:
        return DaylightTable(**arrays)
