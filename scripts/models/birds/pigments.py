"""Colours and grain, for painting. A colour is sRGB from 0 to 255."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from flock3d.engine.vectors import smoothstep
from scripts.models.model import Array

GRAIN_PERIOD = 256


def rgb(name: str) -> Array:
    return np.array(ImageColor.getrgb(name), float)


def mix(first: Array, second: Array, share: ArrayLike) -> Array:
    """Colours (..., 3), by shares (...)."""
    mixed: Array = first + (second - first) * np.asarray(share)[..., None]
    return mixed


def ramp(start: float, end: float, values: ArrayLike) -> Array:
    shares: Array = smoothstep(start, end, np.asarray(values))
    return shares


def grain(rng: np.random.Generator, coordinates: Array) -> Array:
    """Value noise from -1 to 1, with one feature to each unit of the coordinates."""
    noise: Array = np.interp(coordinates % GRAIN_PERIOD, np.arange(GRAIN_PERIOD), rng.uniform(-1, 1, GRAIN_PERIOD))
    return noise
