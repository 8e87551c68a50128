"""The hill that the meadow lies on. Its crest hides where the live ground meets the baked land.

Lengths are in metres at a stage scale of 1. A larger world gets the same hill, enlarged.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

PLATEAU_RADIUS = 27.0  # the ground is level at y = 0 out to here; a wider top would hide the near fields
BOX_RADIUS = 42.0  # the corners of a box may overhang the shoulder as far as this
HEIGHT = 100.0  # above the valley
SHOULDER_WIDTH = 26.0  # over which the level top rounds into the flank
FLANK_WIDTH = 215.0  # the scale of the tanh by which it falls
FOOT_RADIUS = 380.0  # the baked land fades in from here
LIVE_RADIUS = 520.0  # the live ground goes on under the baked land to here
BAKE_EYE_HEIGHT = 12.0  # above the plateau
MIST_DEPTH = 50.0  # the haze is thicker in the valleys
HORIZON_STEPS = np.array([4, 20, 50, 100, 160, 230, 310, 400.0])


def hill_height(x: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    """Never above 0, so the ground hides no bird in the box."""
    radius = np.hypot(x, z)
    azimuth = np.arctan2(x, np.negative(z))
    # Spurs keep the crest from being a circle.
    spurs = 0.14 * np.sin(2 * azimuth + 0.4) + 0.09 * np.sin(3 * azimuth - 1.0) + 0.05 * np.sin(7 * azimuth + 2.0)
    beyond = (radius - PLATEAU_RADIUS).clip(0) / (1 + spurs)
    heights: NDArray[np.float64] = HEIGHT * np.tanh((SHOULDER_WIDTH - np.hypot(beyond, SHOULDER_WIDTH)) / FLANK_WIDTH)
    return heights


def hill_gradient(x: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    """The rise per metre along x and along z, (..., 2)."""
    step = 0.5
    along_x = hill_height(np.add(x, step), z) - hill_height(np.subtract(x, step), z)
    along_z = hill_height(x, np.add(z, step)) - hill_height(x, np.subtract(z, step))
    return np.stack([along_x, along_z], axis=-1) / (2 * step)


def hill_horizon(x: NDArray[np.float64], z: NDArray[np.float64], bearing: ArrayLike) -> NDArray[np.float64]:
    """The sine of the elevation of the skyline toward a level unit vector, x and z. The sun has to clear it."""
    toward_x, toward_z = np.multiply.outer(bearing, HORIZON_STEPS)
    rises = hill_height(x[:, None] + toward_x, z[:, None] + toward_z) - hill_height(x, z)[:, None]
    slopes = (rises / HORIZON_STEPS).max(axis=1).clip(0)
    sines: NDArray[np.float64] = slopes / np.hypot(slopes, 1)
    return sines


def mist(heights: ArrayLike) -> NDArray[np.float64]:
    """The factor on the haze's density toward a point so many metres above the valley's floor."""
    factors: NDArray[np.float64] = 0.55 + np.exp(-np.clip(heights, 0, None) / MIST_DEPTH)
    return factors
