"""The projection of a baked panorama, which the bake and the renderer share.

Columns are equal steps of azimuth, from -z toward +x. Rows go upward. Below the horizon they are as fine as the
columns; above it they coarsen toward the zenith, where clouds are large.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

WIDTH = 8192  # texels, 22.8 a degree
ROWS_BELOW = 512  # the horizon; they reach 22.5° down
ROWS_ABOVE = 1024
HEIGHT = ROWS_BELOW + ROWS_ABOVE
LAND_ROWS = 640  # from the bottom, to 6° up
TEXELS_PER_RADIAN = WIDTH / (2 * np.pi)
COARSENING_ANGLE = 0.6251024  # radians up at which a row is twice as coarse; it makes the last row end at the zenith

HORIZON_AZIMUTHS = 16  # for each, a horizon map says how high the sun has to be to reach a texel of land
FIRST_HORIZON_AZIMUTH = np.radians(9.9)  # which gives the default scene's sun a map of its own, and so crisp shadows
DISTANCE_RANGE = (200.0, 200_000.0)  # m; a stored distance is logarithmic between these


def elevation_of_row(rows: ArrayLike) -> NDArray[np.float64]:
    """Radians. Row 0 is the bottom edge, so a texel's centre is at a half."""
    arc = (np.asarray(rows) - ROWS_BELOW) / TEXELS_PER_RADIAN
    return np.asarray(np.where(arc > 0, COARSENING_ANGLE * np.expm1(arc / COARSENING_ANGLE), arc), float)


def row_of_elevation(elevations: ArrayLike) -> NDArray[np.float64]:
    elevations = np.asarray(elevations)
    coarsened = COARSENING_ANGLE * np.log1p(elevations.clip(0) / COARSENING_ANGLE)
    rows: NDArray[np.float64] = ROWS_BELOW + TEXELS_PER_RADIAN * np.where(elevations > 0, coarsened, elevations)
    return rows


def directions(azimuths: ArrayLike, elevations: ArrayLike) -> NDArray[np.float64]:
    """Unit vectors, (..., 3), from angles in radians that broadcast together."""
    horizontal = np.cos(elevations)
    components = (np.sin(azimuths) * horizontal, np.sin(elevations), -np.cos(azimuths) * horizontal)
    return np.stack(np.broadcast_arrays(*components), axis=-1)
